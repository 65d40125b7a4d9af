package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"example.org/varicat/study"
)

// twoTrials shows one item to observe and one to classify.
const twoTrials = `
dimensions: [u, v]
categories: [one, two]
items: [{name: first, at: [1, 1], category: one}, {name: second, at: [0, 1], category: two}]
phases:
  - {name: watch, items: [second], observe: true}
  - {name: learn, items: [first], feedback: true}
browser:
  consent: "<b>Bold</b> & <img src=x>"
  calibrate: false
  code: ABC123
  timing: {feedback: 50, gap: 0, observe: 50}
  `

var stimuli = []struct{ kind, settings, probe, want string }{
	{
		"line", "features: {length: {dimension: u, to: [100, 200]}, angle: 30}",
		// 200 cos 30° by 200 sin 30°
		"(({width, height}) => [width, height].map(Math.round))(document.querySelector('line').getBBox())", "173,100",
	},
	{
		"grating", "features: {angle: {dimension: u, to: [0, 90]}, frequency: 10, size: 201, contrast: 1}",
		// Upright bars: white in the center and still light below it, dark half a cycle to the right, gray in the corner.
		"[[100, 100], [100, 110], [110, 100], [0, 0]].map(([x, y]) => document.querySelector('canvas').getContext('2d').getImageData(x, y, 1, 1).data[0])", "255,248,8,128",
	},
	{"tone", "features: {pitch: {dimension: u, to: [400, 800]}}", "pitches.slice(-2)", "400,800"},
	{
		"shape", "features: {form: {dimension: u, values: [dial, triangle]}, color: steelblue, angle: {dimension: u, values: [60, 0]}, size: 100, number: 2, brightness: 0.5}",
		"[...document.querySelectorAll('#center path')].map((p) => p.getAttribute('fill') + Math.round(p.getBBox().height) + p.ownerSVGElement.style.filter)",
		"steelblue87brightness(0.5),steelblue87brightness(0.5)",
	},
	{"cues", `cues: {u: "Sore <throat>", v: Fever}`, "[...document.querySelectorAll('.cues li')].map((li) => li.textContent)", "Fever,Sore <throat>"},
	{"image", `images: "{item}.png"`, "(({naturalWidth, src}) => [naturalWidth, src.includes('first')])(document.querySelector('#center img'))", "120,false"},
}

func gradient(t *testing.T, width int) []byte {
	img := image.NewRGBA(image.Rect(0, 0, width, 80))
	for i := range width * 80 {
		img.Set(i%width, i/width, color.RGBA{uint8(i % width * 2), uint8(i / width * 3), 160, 255})
	}
	var file bytes.Buffer
	must(t, png.Encode(&file, img))
	return file.Bytes()
}

func TestEachKindOfStimulus(t *testing.T) {
	t.Parallel()
	devices := []device{desktop}
	if *screenshots != "" {
		devices = append(devices, phone)
	}
	for _, d := range devices {
		t.Run(d.name, func(t *testing.T) {
			shared := newBrowser(t, d)
			for _, s := range stimuli {
				t.Run(s.kind, func(t *testing.T) {
					b, l := &browser{t, shared.ctx, d}, newLab(t)
					l.write("study.yaml", []byte(twoTrials+"stimulus: "+s.kind+"\n  "+s.settings))
					l.write("first.png", gradient(t, 120))
					l.write("second.png", gradient(t, 80))
					l.start()
					b.open(l.url())
					b.refuseErrors()
					b.pauseAt("observe", "feedback")
					b.await("consent")
					if text := b.text("main p"); text != "<b>Bold</b> & <img src=x>" {
						t.Errorf("the consent text became %q", text)
					}
					b.agree()
					if s.kind == "tone" {
						b.await("sound")
						b.click("#play")
						b.pass("sound")
					}
					b.pass("instructions")
					b.await("observe")
					b.goOn()
					b.pass("instructions")
					b.await("trial")
					if got := b.eval(s.probe); got != s.want {
						t.Errorf("drew %s, not %s", got, s.want)
					}
					b.answer("a")
					b.await("feedback")
					b.goOn()
					b.await("finished")
					checkTwoTrials(t, b, l, s.kind)
				})
			}
		})
	}
}

func checkTwoTrials(t *testing.T, b *browser, l *lab, kind string) {
	rows := l.export()
	if len(rows) != 2 || rows[0]["rt"] != "" || number(t, rows[0]["stimulus_ms"]) < 33 || rows[1]["response_label"] != "A" {
		t.Fatalf("exported %v", rows)
	}
	want := map[bool]string{true: "880", false: "220"}[rows[1]["response"] == "one"]
	if got := b.eval("pitches"); kind != "tone" && got != want {
		t.Errorf("the feedback tone was %q Hz, not %s", got, want)
	}
}

// TestEveryBuiltInStudyStarts takes each as far as its first feedback, by touch.
func TestEveryBuiltInStudyStarts(t *testing.T) {
	t.Parallel()
	shared := newBrowser(t, tablet)
	for _, name := range study.Builtins() {
		if name == "variability-triad" { // it has no feedback; see TestTriad
			continue
		}
		t.Run(name, func(t *testing.T) {
			b, l := &browser{t, shared.ctx, tablet}, serve(t, quick(t, name))
			b.open(l.url())
			b.refuseErrors()
			b.pauseAt("feedback")
			b.pass("consent")
			b.until("document.body.dataset.screen !== 'consent'")
			if b.eval("document.body.dataset.screen") == "calibration" {
				b.calibrate(4)
			}
			b.pass("instructions")
			b.await("trial")
			b.answer("a")
			b.await("feedback")
			if rows := l.export("--unfinished"); len(rows) != 1 || !strings.Contains(b.text("#feedback"), " "+rows[0]["category_label"]+".") {
				t.Errorf("the page says %q, and the export %v", b.text("#feedback"), rows)
			}
		})
	}
}

func TestResearchersPage(t *testing.T) {
	t.Parallel()
	b, l := newBrowser(t, desktop), serve(t, quick(t, "variability"))
	for i := range 6 {
		p := newParticipant(l)
		must(t, p.join(fmt.Sprint("id", i)))
		must(t, p.run(learner(t, i)))
	}
	b.open(l.url() + "researcher#wrong")
	b.await("secret")
	b.press(l.secret() + "\r")
	b.await("researcher")
	if tiles := strings.Fields(b.text(".tiles")); tiles[0] != "6" || b.eval("document.querySelectorAll('polyline').length") != "4" {
		t.Errorf("the page says %q", b.text("main"))
	}
	for _, d := range []device{{"desktop-long", 1280, 1150, false}, {"phone-long", 390, 1600, true}} {
		b.become(d, 1)
		b.open(l.url() + "researcher#" + l.secret())
		b.await("researcher")
	}
	if address := run(b, chromedp.Location()); strings.Contains(address, "#") {
		t.Errorf("the secret stays in the address %s", address)
	}

	b.become(desktop, 1)
	b.open(b.eval("document.querySelector('a').href"))
	b.pass("consent")
	b.calibrate(4)
	b.pass("instructions")
	b.await("trial")
	b.press("a")
	b.awaitTrial(2)
	if people := l.export("--table", "people", "--unfinished", "--repeats"); len(people) != 6 {
		t.Errorf("the preview was exported: %v", people)
	}
}

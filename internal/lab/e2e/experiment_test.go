package e2e

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func number(t testing.TB, text string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(text, 64)
	must(t, err)
	return x
}

const lineWidth = "document.querySelector('#center > svg line').getBoundingClientRect().width"

func (b *browser) addUp() {
	for range 3 {
		b.await("sum")
		var x, y int
		_, err := fmt.Sscanf(b.text(".sum"), "%d + %d", &x, &y)
		must(b.t, err)
		b.eval("document.querySelector('form').id = 'answered'")
		b.press(fmt.Sprint(x+y, "\r"))
		b.until("!document.getElementById('answered')")
	}
}

// TestWholeExperiment takes all 166 trials by key presses, through every mishap that must cost none of them.
func TestWholeExperiment(t *testing.T) {
	t.Parallel()
	b := newBrowser(t, desktop)
	s := quick(t, "variability")
	s.Browser.Code, s.Browser.Redirect = "C0DE", "https://example.org/done?who={id}"
	l := serve(t, s)
	b.open(l.url() + "?PROLIFIC_PID=abc123&STUDY_ID=x")
	b.agree()
	b.calibrate(4)
	b.pass("instructions")

	reload := func() {
		run(b, chromedp.Reload())
		b.pass("resume")
	}
	var keys, widths []string
	for n := 1; n <= 166; n++ {
		if n == 121 {
			b.addUp()
			b.pass("instructions")
		}
		b.awaitTrial(n)
		key := []string{"a", "b", "B"}[n%3] // a capital is what Caps Lock sends
		switch n {
		case 1:
			b.picture("trial")
			b.hold("a")
			b.press("x")
		case 5:
			b.eval("[dispatchEvent(new Event('blur')), dispatchEvent(new Event('focus'))]")
		case 30:
			reload()
			b.awaitTrial(n)
		case 60, 130, 164:
			l.kill()
		case 80:
			b.become(desktop, 2)
			b.eval("dispatchEvent(new Event('resize'))")
		}
		keys, widths = append(keys, strings.ToLower(key)), append(widths, b.eval(lineWidth))
		b.press(key)
		switch n {
		case 60: // with feedback the page waits for the server, and takes no second answer
			b.until("!document.getElementById('trouble').hidden")
			b.picture("offline")
			b.press("b")
			if feedback := b.text("#feedback"); feedback != "" {
				t.Fatalf("feedback %q came before the answer was saved", feedback)
			}
			l.start()
		case 80:
			b.calibrate(4)
		case 135: // without feedback it ran on, and its queue outlives the page
			b.awaitTrial(n + 1)
			run(b, chromedp.Navigate("about:blank"))
			l.start()
			b.open(l.url() + "?PROLIFIC_PID=abc123")
			b.pass("resume")
		case 166:
			b.until("!document.getElementById('trouble').hidden && document.body.dataset.screen === 'blank'")
			if strings.Contains(b.text("body"), "C0DE") {
				t.Fatal("the code came before the last trials were saved")
			}
			l.start()
		}
	}
	b.await("finished")
	if code, link := b.text("#code"), b.eval("document.querySelector('a').href"); code != "C0DE" || link != "https://example.org/done?who=abc123" {
		t.Errorf("code %q and link %q", code, link)
	}
	checkExperiment(t, l, keys, widths)
}

func checkExperiment(t *testing.T, l *lab, keys, widths []string) {
	rows := l.export()
	if len(rows) != 166 {
		t.Fatalf("%d trials", len(rows))
	}
	shown := map[string]int{}
	for i, r := range rows {
		shown[r["phase"]+" "+r["block"]+" "+r["item"]]++
		label := strings.ToUpper(keys[i])
		if r["trial"] != strconv.Itoa(i+1) || r["key"] != keys[i] || r["response_label"] != label || !strings.Contains(r["naming"], r["response"]+"="+label) {
			t.Errorf("trial %d, answered with %s, is %v", i+1, keys[i], r)
		}
		// 100 pixels of the paper are 33.25 mm, at 4 CSS pixels to the millimeter.
		if want := number(t, r["x_length"]) * 0.3325 * 4; math.Abs(number(t, widths[i])-want) > 0.1 {
			t.Errorf("trial %d: the line was %s wide, not %g", i+1, widths[i], want)
		}
		if learning := i < 120; r["feedback"] != strings.ToUpper(strconv.FormatBool(learning)) || learning && number(t, r["feedback_ms"]) < 33 || number(t, r["rt"]) <= 0 {
			t.Errorf("trial %d has the wrong feedback or times: %v", i+1, r)
		}
	}
	if len(shown) != 166 {
		t.Errorf("some block repeats an item: %v", shown)
	}
	if rows[4]["focus_lost"] != "1" || rows[29]["reloads"] != "1" || number(t, rows[59]["feedback_delay_ms"]) < 100 || rows[80]["zoom"] != "2" || rows[9]["sound"] != "TRUE" {
		t.Errorf("a mishap went unrecorded:\n%v\n%v\n%v\n%v", rows[4], rows[29], rows[59], rows[80])
	}
	p := l.export("--table", "people", "--ids")[0]
	if p["sums_right"] != "3" || p["recruiting_id"] != "abc123" || p["reloads"] != "2" || p["zoom_changes"] != "1" || p["focus_lost"] != "1" {
		t.Errorf("the person is %v", p)
	}
	l.kill()
	if log := l.log.String(); strings.Contains(log, "abc123") || strings.Contains(log, l.secret()) {
		t.Errorf("the log tells too much:\n%s", log)
	}
}

func TestReloadDuringFeedbackShowsItAgain(t *testing.T) {
	t.Parallel()
	b := newBrowser(t, desktop)
	s := quick(t, "variability")
	s.Browser.Timing.Feedback, s.Browser.Calibrate = nil, new(false)
	l := serve(t, s)
	b.open(l.url())
	b.pauseAt("feedback")
	b.pass("consent", "instructions")
	b.awaitTrial(1)
	b.press("a")
	b.await("feedback")
	before := b.text("#feedback") + b.eval(lineWidth)
	checkLayout(b)
	run(b, chromedp.Reload())
	b.pauseAt("feedback")
	b.pass("resume")
	b.await("feedback")
	after := b.text("#feedback") + b.eval(lineWidth)
	b.press("b")
	b.goOn()
	b.awaitTrial(2)
	b.until("JSON.parse(Object.values(localStorage)[0]).queue.length === 0")
	rows := l.export("--unfinished")
	// The paper's 2000 ms, less half a frame.
	if before != after || len(rows) != 1 || rows[0]["key"] != "a" || number(t, rows[0]["feedback_ms"]) < 1983 {
		t.Fatalf("saw %q, then %q, and saved %v", before, after, rows)
	}
	verdict := map[bool]string{true: "Right!", false: "Wrong!"}[rows[0]["response"] == rows[0]["category"]]
	if want := verdict + " The correct answer is " + rows[0]["category_label"] + "."; !strings.HasPrefix(after, want) {
		t.Errorf("the feedback was %q, not %q", after, want)
	}

	// The next person at this computer is not made to go on with another's record.
	run(b, chromedp.Reload())
	b.await("resume")
	b.click("#other")
	b.await("consent")
	b.click("#decline")
	b.await("declined")
	if people := l.export("--table", "people", "--unfinished"); len(people) != 1 {
		t.Errorf("declining left a record: %v", people)
	}
}

// checkLayout compares the screen with the paper's: the line in the center, the
// prompt at top left and the feedback at bottom left.
func checkLayout(b *browser) {
	for selector, place := range map[string]string{
		"#center line": "Math.hypot(x + width / 2 - innerWidth / 2, y + height / 2 - innerHeight / 2) < 1",
		"#prompt":      "x < 50 && y < 50",
		"#feedback":    "x < 50 && y + height > innerHeight - 50",
	} {
		if b.eval(fmt.Sprintf("(({x, y, width, height}) => %s)(document.querySelector(%q).getBoundingClientRect())", place, selector)) != "true" {
			b.t.Errorf("%s is not at %s", selector, place)
		}
	}
}

// TestDurationsAtAnyRefreshRate gives the page's clock the frames of made-up screens.
func TestDurationsAtAnyRefreshRate(t *testing.T) {
	t.Parallel()
	b := newBrowser(t, desktop)
	b.open(serve(t, quick(t, "variability")).url())
	b.eval("import('./static/clock.js').then((clock) => (window.clock = clock))")
	b.until("window.clock")
	for _, hertz := range []float64{30, 59.94, 60, 75, 144, 240} {
		for _, ms := range []float64{50, 505, 2000} {
			b.eval(fmt.Sprintf(`((frames) => {
				window.end = null;
				window.requestAnimationFrame = (callback) => callback(++frames * 1000 / %g);
				clock.frameAt(%g).then((time) => (window.end = time));
			})(0)`, hertz, ms))
			b.until("window.end")
			if got := number(t, b.eval("end")); math.Abs(got-ms) > 500/hertz+1e-9 {
				t.Errorf("at %g Hz, %g ms lasted %g, which is not the nearest frame", hertz, ms, got)
			}
		}
	}
}

func TestTriad(t *testing.T) {
	t.Parallel()
	for _, d := range []device{desktop, tablet} {
		t.Run(d.name, func(t *testing.T) {
			b, l := newBrowser(t, d), serve(t, quick(t, "variability-triad"))
			b.open(l.url())
			b.refuseErrors()
			b.pass("consent")
			b.calibrate(4.5)
			const place = "document.querySelector('.examples').getBoundingClientRect().y"
			b.pass("instructions")
			b.await("together")
			before := b.eval(place)
			b.click("#next")
			b.await("trial")
			if after := b.eval(place); after != before {
				t.Errorf("the examples jumped from %s to %s", before, after)
			}
			if lines, labels := b.eval("document.querySelectorAll('#center line').length"), b.text(".examples"); lines != "3" || !strings.Contains(labels, "A") || !strings.Contains(labels, "B") {
				t.Errorf("%s lines, labeled %q", lines, labels)
			}
			b.answer("b")
			b.await("finished")
			rows := l.export()
			if len(rows) != 3 || rows[0]["response"] != "" || rows[1]["feedback"] != "TRUE" || rows[2]["item"] != "N6" || rows[2]["response_label"] != "B" {
				t.Errorf("exported %v", rows)
			}
		})
	}
}

func TestSmallWindowIsCaughtBeforeTheStart(t *testing.T) {
	t.Parallel()
	b := newBrowser(t, phone)
	s := quick(t, "variability")
	s.Phases[0].Blocks, s.Phases[0].Trials = 1, 1
	l := serve(t, s)
	b.open(l.url())
	b.pauseAt("feedback")
	b.pass("consent")
	b.await("calibration")
	b.pinch(2)
	b.calibrate(3) // that is 6 without the pinch, and the longest line is then 698 wide
	b.await("pinched")
	b.pinch(1)
	b.await("too-small")
	if text := b.text("main"); !strings.Contains(text, "sideways") {
		t.Errorf("the advice is %q", text)
	}
	if people := l.export("--table", "people", "--unfinished"); len(people) != 0 {
		t.Errorf("a place was taken: %v", people)
	}
	b.become(sideways, 1)
	b.await("instructions")
	b.pinch(2)
	b.eval("document.getElementById('next').click()")
	b.await("pinched")
	b.pinch(1)
	b.await("trial")
	b.answer("a")
	b.await("feedback")
	b.goOn()
	b.await("sum")
	if rows := l.export("--unfinished"); len(rows) != 1 || rows[0]["key"] != "touch" || rows[0]["px_per_mm"] != "6" {
		t.Errorf("exported %v", rows)
	}
}

func TestLinkWithoutItsID(t *testing.T) {
	t.Parallel()
	b := newBrowser(t, phone)
	s := quick(t, "variability")
	s.Browser.Redirect = "https://example.org/credit?survey_code={id}"
	l := serve(t, s)
	for _, query := range []string{"", "?sona_id=%SURVEY_CODE%"} {
		b.open(l.url() + query)
		b.await("failure")
		if text := b.text("main"); !strings.Contains(text, "id is missing") {
			t.Errorf("for %q the page says %q", query, text)
		}
	}
}

package e2e

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"example.org/varicat/internal/checks"
)

var screenshots = flag.String("screenshots", "", "save a picture of every screen in this `folder`")

// patience bounds each wait. It is long so that only a hang, never a busy machine, runs it out.
const patience = 90 * time.Second

// device is a kind of screen.
type device struct {
	name          string
	width, height int64
	touch         bool
}

var (
	desktop  = device{"desktop", 1280, 720, false}
	phone    = device{"phone", 390, 750, true}
	sideways = device{"sideways", 844, 350, true}
	tablet   = device{"tablet", 1180, 740, true}
)

// browser is a headless Chromium with an empty profile.
type browser struct {
	t   *testing.T
	ctx context.Context
	device
}

func newBrowser(t *testing.T, d device) *browser {
	t.Helper()
	path := checks.Program(t, "chromium")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	must(t, chromedp.Do(ctx))
	b := &browser{t: t, ctx: ctx}
	b.become(d, 1)
	return b
}

func run[T any](b *browser, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, stop := context.WithTimeout(b.ctx, patience)
	defer stop()
	result, err := chromedp.Run(ctx, action)
	must(b.t, err)
	return result
}

func (b *browser) become(d device, pixelRatio float64) {
	options := []chromedp.EmulateViewportOption{chromedp.EmulateScale(pixelRatio)}
	if d.touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	b.device = d
	run(b, chromedp.EmulateViewport(d.width, d.height, options...))
}

func (b *browser) pinch(scale float64) {
	_, err := chromedp.Call(b.ctx, emulation.SetPageScaleFactor, emulation.SetPageScaleFactorParams{PageScaleFactor: scale})
	must(b.t, err)
	b.until(fmt.Sprint("visualViewport.scale === ", scale))
}

func (b *browser) open(url string) {
	run(b, chromedp.Navigate("about:blank"))
	run(b, chromedp.Navigate(url))
}

func (b *browser) eval(script string) string {
	b.t.Helper()
	return run(b, chromedp.Evaluate[string]("String("+script+")"))
}

func (b *browser) text(selector string) string {
	return b.eval(fmt.Sprintf("document.querySelector(%q)?.innerText ?? ''", selector))
}

// until waits for an expression to be true. It outlasts a reload.
func (b *browser) until(condition string) {
	b.t.Helper()
	for start := time.Now(); time.Since(start) < patience; time.Sleep(10 * time.Millisecond) {
		if ok, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")")); ok && err == nil {
			return
		}
	}
	b.t.Fatalf("never true: %s\nthe page is at %s, and says:\n%s", condition, b.eval("JSON.stringify(document.body.dataset)"), b.text("body"))
}

// await waits for a screen, and takes its picture.
func (b *browser) await(screen string) {
	b.t.Helper()
	b.until(fmt.Sprintf("document.body?.dataset.screen === %q", screen))
	b.picture(screen)
}

func (b *browser) awaitTrial(n int) {
	b.t.Helper()
	b.until(fmt.Sprintf("document.body?.dataset.screen === 'trial' && document.body.dataset.trial === '%d'", n))
}

// pauseAt withholds frames from the page on screens that would pass by
// themselves, until goOn, so that a slow test cannot miss one.
func (b *browser) pauseAt(screens ...string) {
	b.eval(fmt.Sprintf(`((request) => {
		window.paused = new Set(%q.split(" "));
		window.requestAnimationFrame = (callback) => request(function tick(time) {
			paused.has(document.body.dataset.screen) ? request(tick) : callback(time);
		});
	})(requestAnimationFrame.bind(window))`, strings.Join(screens, " ")))
}

func (b *browser) goOn() { b.eval("paused.delete(document.body.dataset.screen)") }

// listen notes the pitch of each tone that is started, and the page's audio.
func (b *browser) listen() {
	b.eval(`(window.pitches = [], OscillatorNode.prototype.start = function (...args) {
		pitches.push(this.frequency.value);
		AudioScheduledSourceNode.prototype.start.apply(this, args);
	}, window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } })`)
}

// agree gives consent, and waits for that click to have unlocked the sound.
func (b *browser) agree() {
	b.t.Helper()
	b.listen()
	b.pass("consent")
	b.until("window.audio?.state === 'running'")
}

func (b *browser) picture(name string) {
	if *screenshots != "" {
		name = strings.ReplaceAll(fmt.Sprintf("%s %s %s.png", b.name, b.t.Name(), name), "/", " ")
		must(b.t, os.WriteFile(filepath.Join(*screenshots, name), run(b, chromedp.CaptureScreenshot()), 0o600))
	}
}

func (b *browser) click(selector string) {
	b.t.Helper()
	if b.touch {
		run(b, chromedp.Tap(chromedp.CSS(selector)))
	} else {
		run(b, chromedp.Click(chromedp.CSS(selector)))
	}
}

// pass clicks through a screen.
func (b *browser) pass(screens ...string) {
	b.t.Helper()
	for _, screen := range screens {
		b.await(screen)
		if b.touch {
			time.Sleep(500 * time.Millisecond) // or this and the tap before may be one double tap, which the page ignores
		}
		b.click("#next")
	}
}

func (b *browser) press(keys string) { run(b, chromedp.KeyEvent(keys)) }

// hold sends what a key sends while it is held down.
func (b *browser) hold(key string) {
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: key, AutoRepeat: new(true)})
	must(b.t, err)
}

// answer gives the answer with the given key, by a tap on its button where there is one.
func (b *browser) answer(key string) {
	b.t.Helper()
	if b.touch {
		b.click(fmt.Sprintf("#controls button:nth-child(%d)", 1+slices.Index([]string{"a", "b"}, key)))
	} else {
		b.press(key)
	}
}

// calibrate matches the card as on a screen with the given density.
func (b *browser) calibrate(pxPerMM float64) {
	b.t.Helper()
	b.await("calibration")
	b.eval(fmt.Sprintf("Object.assign(document.querySelector('input'), {value: %g}).dispatchEvent(new Event('input'))", pxPerMM))
	b.press("\t\t\r") // past the + button; a tap could miss on a pinched page
}

// refuseErrors fails the test if the page throws, or breaks its security policy.
func (b *browser) refuseErrors() {
	b.eval(`["error", "securitypolicyviolation"].map((type) => addEventListener(type, (e) => (document.title = "FAILED " + (e.message ?? e.violatedDirective))))`)
	b.t.Cleanup(func() {
		if title := b.eval("document.title"); strings.HasPrefix(title, "FAILED") {
			b.t.Error(title)
		}
	})
}

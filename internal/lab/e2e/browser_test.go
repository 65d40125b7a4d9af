package e2e

import (
	"bytes"
	_ "embed"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

var screenshots = flag.String("screenshots", "", "save a picture of every screen in this `folder`")

//go:embed testdata/probe.js
var probe string

var scenarios = []func(*browser){
	wholeExperiment, reloadDuringFeedback, triad, theManualsStudy, otherQuestions, underWayInFormat1, // experiment_test.go
	eachKindOfStimulus, crowdedScreens, equalAndStillButtons, rightToLeft, usersTextStaysText, // stimuli_test.go
	durationsOnMadeUpScreens, durationsOnRealFrames, deadlinesAndDelays, oneToneAtATime, // timing_test.go
	smallWindow, heldTap, turningThePhone, suspendedSound, safarisZoom, safari15, // devices_test.go
	linkWithoutItsID, pastedPreviewLink, sharedComputer, idParameterInMidStudy, twoTabsAndBack, refusedEntries, // people_test.go
	researchersPage,
}

// TestBrowsers runs every scenario in each browser. To run one: -run Browsers/firefox/heldTap
func TestBrowsers(t *testing.T) {
	var running sync.WaitGroup // all at once, as they mostly wait
	for _, e := range engines {
		running.Go(func() {
			t.Run(e.name, func(t *testing.T) {
				s, all := e.start(t), scenarios
				if e.name == "chromium" { // one needs its emulation, and the other would be the same in any browser
					all = append(slices.Clip(all), highContrast, everyBuiltInStudyStarts)
				}
				for _, scenario := range all {
					name := filepath.Ext(runtime.FuncForPC(reflect.ValueOf(scenario).Pointer()).Name())[1:]
					(&browser{t: t, engine: e, session: s}).run(name, scenario)
				}
			})
		})
	}
	running.Wait()
}

// device is a kind of screen. A touch screen is a frame of its size, as no window of Firefox or WebKit can be so narrow.
type device struct{ width, height int }

var (
	desktop  = device{} // the whole window, with keys and a mouse
	phone    = device{375, 553}
	sideways = device{844, 340}
	tablet   = device{1180, 740}
)

// browser is a person's browser, for the length of one scenario.
type browser struct {
	t *testing.T
	engine
	session
	touch  bool
	origin string

	mu     sync.Mutex
	setup  string // runs before each page
	faults []string
}

func (b *browser) run(name string, scenario func(*browser)) {
	b.t.Run(name, func(t *testing.T) { scenario(&browser{t: t, engine: b.engine, session: b.session}) })
}

func (b *browser) post(path string, body object) {
	b.t.Helper()
	must(b.t, b.call("POST", path, body, nil))
}

// onLoad adds to the script that runs before each page.
func (b *browser) onLoad(script string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.setup += script + ";\n"
}

// visit opens a lab's page through a proxy, which puts the probe before it and lets it be framed.
// Each visit has an origin of its own, and so an empty storage. An error in the page fails the test.
func (b *browser) visit(l *lab, d device, link string) {
	b.t.Helper()
	addr, mux := l.addr, http.NewServeMux()
	mux.Handle("/", &httputil.ReverseProxy{
		Rewrite:        func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", addr },
		ModifyResponse: addProbe,
		ErrorHandler:   func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	})
	mux.HandleFunc("/probe/frame", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><body style="margin: 0; background: gray"><iframe style="border: 0" width=%d height=%d></iframe>`, d.width, d.height)
	})
	mux.HandleFunc("/probe/script", func(w http.ResponseWriter, _ *http.Request) {
		b.mu.Lock()
		defer b.mu.Unlock()
		w.Header().Set("Content-Type", "text/javascript")
		w.Header().Set("Cache-Control", "no-store")
		fmt.Fprint(w, probe, b.setup)
	})
	mux.HandleFunc("/probe/fault", func(_ http.ResponseWriter, r *http.Request) {
		message, _ := io.ReadAll(r.Body)
		b.mu.Lock()
		defer b.mu.Unlock()
		b.faults = append(b.faults, string(message))
	})
	proxy := httptest.NewServer(mux)
	b.t.Cleanup(func() {
		_ = b.call("POST", "/url", object{"url": "about:blank"}, nil)
		proxy.Close()
		if b.faults != nil {
			b.t.Errorf("the page had errors: %q", b.faults)
		}
	})
	if b.origin, b.touch = proxy.URL, d != desktop; b.touch {
		b.onLoad("probe.touchScreen()")
	}
	b.open(link)
}

func addProbe(r *http.Response) error {
	if !strings.HasPrefix(r.Header.Get("Content-Type"), "text/html") {
		return nil
	}
	page, err := io.ReadAll(r.Body)
	page = bytes.Replace(page, []byte("<title>"), []byte(`<script src="/probe/script"></script><title>`), 1)
	r.Body = io.NopCloser(bytes.NewReader(page))
	r.Header.Set("Content-Length", strconv.Itoa(len(page)))
	r.Header.Set("Content-Security-Policy", strings.Replace(r.Header.Get("Content-Security-Policy"), "frame-ancestors 'none'", "frame-ancestors 'self'", 1))
	return err
}

// open loads a link anew, as if its tab had been closed. The link is what follows the first slash.
func (b *browser) open(link string) {
	b.t.Helper()
	if !b.touch {
		b.post("/url", object{"url": "about:blank"})
		b.post("/url", object{"url": b.origin + "/" + link})
		return
	}
	b.post("/url", object{"url": b.origin + "/probe/frame"})
	b.eval(fmt.Sprintf("new Promise((onload) => Object.assign(document.querySelector('iframe'), {onload, src: %q}).focus())", "/"+link))
	b.post("/frame", object{"id": 0})
}

// become changes the size of a touch screen, and waits until the page has heard of it.
func (b *browser) become(d device) {
	b.t.Helper()
	b.eval(fmt.Sprintf(`new Promise((done) => {
		if (innerWidth === %d && innerHeight === %d) return done();
		addEventListener("resize", () => setTimeout(done), {once: true});
		Object.assign(frameElement, {width: %[1]d, height: %[2]d});
	})`, d.width, d.height))
}

func (b *browser) try(script string) (result string, err error) {
	err = b.call("POST", "/execute/sync", object{"script": "return Promise.resolve(" + script + ").then(String)", "args": []any{}}, &result)
	return result, err
}

func (b *browser) eval(script string) string {
	b.t.Helper()
	result, err := b.try(script)
	must(b.t, err)
	return result
}

// expect checks the value of a script.
func (b *browser) expect(script, want string) {
	b.t.Helper()
	if got := b.eval(script); got != want {
		b.t.Errorf("%s is %q, not %q", script, got, want)
	}
}

func (b *browser) text(selector string) string {
	b.t.Helper()
	return strings.TrimSpace(b.eval(fmt.Sprintf("document.querySelector(%q)?.innerText ?? ''", selector)))
}

// says checks that a part of the page has a text.
func (b *browser) says(selector, want string) {
	b.t.Helper()
	if got := b.text(selector); !strings.Contains(got, want) {
		b.t.Errorf("%s says %q, not %q", selector, got, want)
	}
}

// until waits for an expression to be true. It outlasts a reload.
func (b *browser) until(condition string) {
	b.t.Helper()
	if !comesTrue(func() bool { result, _ := b.try("Boolean(" + condition + ")"); return result == "true" }) {
		b.picture("stuck")
		b.t.Fatalf("never true: %s\nthe page is at %s, and says:\n%s", condition, b.eval("JSON.stringify({...document.body.dataset})"), b.text("body"))
	}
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

// pauseAt withholds frames from screens that would pass by themselves, until goOn. It must come before the page is opened.
func (b *browser) pauseAt(screens ...string) {
	b.onLoad(fmt.Sprintf("probe.paused = new Set(%q.split(' '))", strings.Join(screens, " ")))
}

func (b *browser) goOn() { b.eval("probe.paused.delete(document.body.dataset.screen)") }

// saved waits until the server has all that the page recorded.
func (b *browser) saved() {
	b.t.Helper()
	b.until("Object.values(localStorage).every((memory) => JSON.parse(memory).queue.length === 0)")
}

func (b *browser) screenshot() (png []byte) {
	must(b.t, b.call("GET", "/screenshot", nil, &png))
	return png
}

func (b *browser) picture(name string) {
	if *screenshots != "" && b.name != "webkit" { // whose driver can hang on a screenshot
		name = strings.ReplaceAll(fmt.Sprintf("%s %s %s.png", b.t.Name(), name, b.eval("innerWidth + 'x' + innerHeight")), "/", " ")
		must(b.t, os.WriteFile(filepath.Join(*screenshots, strings.TrimPrefix(name, "TestBrowsers ")), b.screenshot(), 0o600))
	}
}

func (b *browser) point(actions ...object) {
	b.t.Helper()
	kind := map[bool]string{true: "touch", false: "mouse"}[b.touch]
	b.post("/actions", object{"actions": []object{{"type": "pointer", "id": kind, "parameters": object{"pointerType": kind}, "actions": actions}}})
}

// tap presses the middle of an element for so many milliseconds.
func (b *browser) tap(selector string, ms int) {
	b.t.Helper()
	var x, y int
	_, err := fmt.Sscanf(b.eval(fmt.Sprintf(`((element) => {
		element.scrollIntoView({block: "nearest"});
		const {x, y, width, height} = element.getBoundingClientRect();
		return [x + width / 2, y + height / 2].map(Math.round);
	})(document.querySelector(%q))`, selector)), "%d,%d", &x, &y)
	must(b.t, err)
	b.point(object{"type": "pointerMove", "x": x, "y": y, "duration": 0},
		object{"type": "pointerDown", "button": 0}, object{"type": "pause", "duration": ms}, object{"type": "pointerUp", "button": 0})
}

func (b *browser) read() { b.until("!document.body.classList.contains('unread')") }

// click waits until the screen could have been read. On a touch screen it holds the tap, as people do.
func (b *browser) click(selector string) {
	b.t.Helper()
	b.read()
	// On a busy machine a tap can last so long that the browser makes no click of it.
	b.eval("[window.unclicked = true]")
	comesTrue(func() bool {
		b.tap(selector, map[bool]int{true: 150}[b.touch])
		for start := time.Now(); time.Since(start) < 5*time.Second; time.Sleep(15 * time.Millisecond) {
			if unclicked, _ := b.try("window.unclicked"); unclicked != "true" {
				return true
			}
		}
		return false
	})
}

// pass clicks through screens.
func (b *browser) pass(screens ...string) {
	b.t.Helper()
	for _, screen := range screens {
		b.await(screen)
		b.eval("window.pressed = document.getElementById('next')")
		b.click("#next")
		b.until("!window.pressed?.isConnected || document.body.dataset.screen === 'blank'")
	}
}

const enter = "\ue007"

func (b *browser) press(keys string) {
	b.t.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	b.post("/actions", object{"actions": []object{{"type": "key", "id": "keys", "actions": actions}}})
}

// answer chooses the first or the second category, by a tap or by the key a or b.
func (b *browser) answer(key string) {
	b.t.Helper()
	if b.touch {
		b.tap(fmt.Sprintf("#controls button:nth-child(%d)", 1+key[0]-'a'), 150)
	} else {
		b.press(key)
	}
}

// calibrate matches the card as on a screen with the given density.
func (b *browser) calibrate(pxPerMM float64) {
	b.t.Helper()
	b.await("calibration")
	b.eval(fmt.Sprintf("Object.assign(document.querySelector('input'), {value: %g}).dispatchEvent(new Event('input'))", pxPerMM))
	b.pass("calibration")
}

func (b *browser) checkSound() {
	b.t.Helper()
	b.await("sound")
	b.click("#play")
	b.until("!document.getElementById('next').disabled")
	b.pass("sound")
}

// checkLayout checks the screen as it is, and then on other touch screens.
func (b *browser) checkLayout(others ...device) {
	b.t.Helper()
	screen := b.eval("document.body.dataset.screen")
	for i := range len(others) + 1 {
		if i > 0 {
			b.become(others[i-1])
			b.picture(screen)
		}
		b.expect("document.body.dataset.screen", screen)
		if faults := b.eval("probe.layoutFaults()"); faults != "" {
			b.t.Errorf("%s at %s: %s", screen, b.eval("[innerWidth, innerHeight]"), faults)
		}
	}
}

// serveText serves a study file, beside files that come in pairs of a name and its content.
func serveText(t *testing.T, text string, files ...string) *lab {
	l := newLab(t)
	l.write("study.yaml", []byte(text))
	for pair := range slices.Chunk(files, 2) {
		l.write(pair[0], []byte(pair[1]))
	}
	l.start()
	return l
}

func number(t testing.TB, text string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(text, 64)
	must(t, err)
	return x
}

// checkRows compares the first rows of a table with the values wanted in them.
func checkRows(t *testing.T, rows []row, want ...row) {
	t.Helper()
	if len(rows) < len(want) {
		t.Fatalf("%d rows, not %d: %v", len(rows), len(want), rows)
	}
	for i, values := range want {
		for column, value := range values {
			if got, ok := rows[i][column]; !ok || got != value {
				t.Errorf("row %d: %s is %q, not %q", i+1, column, got, value)
			}
		}
	}
}

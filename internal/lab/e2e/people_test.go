package e2e

import (
	"fmt"
	"strings"
)

func linkWithoutItsID(b *browser) {
	b.visit(serveText(b.t, threeTests+`redirect: "https://example.org/credit?survey_code={id}"`), phone, "")
	for _, link := range []string{"", "?sona_id=%SURVEY_CODE%"} {
		b.open(link)
		b.await("failure")
		b.says("main", "id is missing")
	}
}

func pastedPreviewLink(b *browser) {
	l := serveText(b.t, threeTests+"calibrate: false")
	b.visit(l, desktop, "researcher#"+l.secret())
	b.await("researcher")
	preview := b.eval(`document.querySelector('a[href*="#preview"]').href`)
	b.open("")
	b.await("consent")
	b.post("/url", object{"url": preview})
	b.until("document.getElementById('preview')")
	b.pass("consent", "instructions")
	b.awaitTrial(1)
	b.press("a")
	b.awaitTrial(2)
	if people := l.export("--table", "people", "--unfinished", "--repeats"); len(people) != 0 {
		b.t.Errorf("the preview was exported: %v", people)
	}
}

func sharedComputer(b *browser) {
	l := serveText(b.t, threeTests+"calibrate: false")
	b.visit(l, desktop, "?id=first")
	b.pass("consent", "instructions")
	b.awaitTrial(1)
	b.press("a")
	b.awaitTrial(2)

	// The next person finds the page still open, and then opens the same link.
	b.eval("probe.wait(20)")
	b.press("b")
	b.await("who")
	b.onLoad("probe.wait(20)")
	b.open("?id=first")
	b.await("who")
	b.says("main", "Participant id: first")
	b.read()
	b.press(enter)
	b.click("#other")
	b.await("not-yours")
	if rows := l.export("--unfinished"); len(rows) != 1 {
		b.t.Errorf("the first person has %v", rows)
	}
	b.click("#back")
	b.pass("who")
	b.awaitTrial(2)

	// Without an id, the next person may begin, but only after confirming it.
	b.open("")
	b.pass("consent")
	b.await("instructions")
	b.open("")
	b.await("resume")
	b.click("#other")
	b.await("new")
	b.open("")
	b.await("resume")
	b.click("#other")
	b.await("new")
	b.click("#other")
	b.await("consent")
	b.click("#decline")
	b.await("declined")
	if people := l.export("--table", "people", "--unfinished"); len(people) != 2 {
		b.t.Errorf("declining left a record: %v", people)
	}
}

func idParameterInMidStudy(b *browser) {
	l := serveText(b.t, threeTests+"calibrate: false")
	links := []string{"", "?participant=early"}
	b.visit(l, desktop, "")
	for _, link := range links {
		b.open(link)
		b.pass("consent", "instructions")
		b.awaitTrial(1)
		b.press("a")
		b.awaitTrial(2)
	}
	l.kill()
	l.write("study.yaml", []byte(threeTests+"calibrate: false\n  id_parameter: pid"))
	l.start()
	for _, link := range links {
		b.open(link)
		b.pass("resume")
		for n := 2; n <= 3; n++ {
			b.awaitTrial(n)
			b.press("a")
		}
		b.await("finished")
	}
	checkRows(b.t, l.export("--table", "people", "--ids"), row{"recruiting_id": "", "trials": "3"}, row{"recruiting_id": "early", "trials": "3"})
}

func twoTabsAndBack(b *browser) {
	l := serve(b.t, quick(b.t, "shj"))
	b.visit(l, desktop, "?id=7")
	b.pass("consent", "instructions")
	b.awaitTrial(1)
	b.press("a")
	b.awaitTrial(2)

	var first string
	var second struct{ Handle string }
	must(b.t, b.call("GET", "/window", nil, &first))
	must(b.t, b.call("POST", "/window/new", object{"type": "window"}, &second))
	toFront := func(handle string) { b.post("/window", object{"handle": handle}) }
	defer func() {
		toFront(second.Handle)
		must(b.t, b.call("DELETE", "/window", nil, nil))
		toFront(first)
	}()
	toFront(second.Handle)
	b.open("?id=7")
	b.pass("resume")
	b.awaitTrial(2)
	b.press("b")
	b.awaitTrial(3)
	b.saved()

	toFront(first)
	b.await("elsewhere")
	b.press("a")
	b.pass("elsewhere", "resume")
	b.awaitTrial(3)
	toFront(second.Handle)
	b.await("elsewhere")
	toFront(first)
	b.post("/url", object{"url": b.origin + "/researcher"})
	b.post("/back", object{})
	b.pass("resume")
	b.awaitTrial(3)
	b.press("a")
	b.awaitTrial(4)

	var keys string
	for _, r := range l.export("--unfinished", "--repeats") {
		keys += fmt.Sprint(r["trial"], r["key"])
	}
	if keys != "1a2b3a" {
		b.t.Errorf("the trials and their keys are %s", keys)
	}
}

func refusedEntries(b *browser) {
	l := serveText(b.t, threeTests+"calibrate: false")
	// The page is spoiled so that an event is too long, and then an answer has an impossible time.
	b.onLoad(`{
		const push = Array.prototype.push;
		Array.prototype.push = function (...entries) {
			if (entries[0]?.event?.kind === "input") entries[0].event.value = "é".repeat(200);
			if (entries[0]?.answer?.key === "b") entries[0].answer.rt = -1;
			return push.apply(this, entries);
		};
		navigator.sendBeacon = (_, fault) => (window.fault = fault);
	}`)
	b.visit(l, desktop, "")
	b.pass("consent", "instructions")
	b.awaitTrial(1)
	b.press("a")
	b.awaitTrial(2)
	b.press("a")
	b.awaitTrial(3)
	b.press("b")
	b.until("window.fault?.includes('could not read')")

	// A page can have run ahead before it heard of the refusal.
	b.onLoad(`for (const [name, text] of Object.entries(localStorage)) {
		const memory = JSON.parse(text);
		memory.queue?.push({answer: {number: 4, choice: 0, key: "ahead", rt: 1, zoom: 1}}, {event: {id: "x", trial: 3, kind: "zoom", value: "2", time: 0}});
		localStorage.setItem(name, JSON.stringify(memory));
	}`)
	b.open("")
	b.pass("resume")
	b.awaitTrial(3)
	b.press("a")
	b.await("finished")

	checkRows(b.t, l.export(), row{"key": "a"}, row{"key": "a"}, row{"key": "a"})
	values := map[string]string{}
	for _, r := range l.export("--table", "events") {
		values[r["event"]] += r["value"]
	}
	for _, want := range []string{`400 {"event"`, strings.Repeat(`\u00e9`, 200), `400 {"answer"`, `"rt":-1`, `409 {"answer":{"number":4`} {
		if !strings.Contains(values["refused"], want) {
			b.t.Errorf("the refused entries lack %s: %s", want, values["refused"])
		}
	}
	if values["window"] == "" || values["zoom"] != "2" {
		b.t.Errorf("the later events are %q", values)
	}
	if l.kill(); strings.Count(l.log.String(), `as "refused"`) != 1 {
		b.t.Errorf("the server said:\n%s", &l.log)
	}
}

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// newTab opens another tab of the same browser.
func (b *browser) newTab() *browser {
	ctx, stop := chromedp.NewContext(b.ctx)
	b.t.Cleanup(stop)
	must(b.t, chromedp.Do(ctx))
	tab := &browser{t: b.t, ctx: ctx}
	tab.become(b.device, 1)
	return tab
}

func (b *browser) toFront() {
	_, err := chromedp.Call(b.ctx, page.BringToFront, struct{}{})
	must(b.t, err)
}

func TestTwoTabsAndBackMakeOneRecord(t *testing.T) {
	t.Parallel()
	first, l := newBrowser(t, desktop), serve(t, quick(t, "shj"))
	link := l.url() + "?id=7"
	first.open(link)
	first.pass("consent", "instructions")
	first.awaitTrial(1)
	first.press("a")
	first.awaitTrial(2)

	second := first.newTab()
	second.open(link)
	second.pass("resume")
	second.awaitTrial(2)
	first.toFront()
	first.await("elsewhere")
	first.press("a")
	second.toFront()
	second.press("b")
	second.awaitTrial(3)

	first.toFront()
	first.pass("elsewhere", "resume")
	first.awaitTrial(3)
	second.until("document.body?.dataset.screen === 'elsewhere'")
	run(first, chromedp.Navigate(l.url()+"researcher"))
	first.eval("history.back()")
	first.pass("resume")
	first.awaitTrial(3)
	first.press("a")
	first.awaitTrial(4)

	var keys string
	for _, r := range l.export("--unfinished", "--repeats") {
		keys += r["trial"] + r["key"]
	}
	if keys != "1a2b3a" {
		t.Errorf("the trials and their keys are %s", keys)
	}
}

func TestADoubleClickSkipsNoScreen(t *testing.T) {
	t.Parallel()
	b, l := newBrowser(t, desktop), serve(t, quick(t, "shj"))
	b.open(l.url())
	b.pass("consent")
	b.await("instructions")
	b.eval("document.getElementById('next').dispatchEvent(new MouseEvent('click', {detail: 2}))")
	if screen := b.eval("document.body.dataset.screen"); screen != "instructions" {
		t.Errorf("the second click went on to %s", screen)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	t.Parallel()
	const markup = `<i>x</i> &amp; $& "'`
	b, s := newBrowser(t, desktop), quick(t, "shj")
	s.Phases[0].Blocks, s.Phases[0].Trials, s.Phases[0].Criterion = 1, 1, nil
	s.Title, s.Phases[0].Name, s.Browser.Phases, s.Effects = markup, markup, nil, nil
	for i := range s.Conditions {
		s.Conditions[i].Name = fmt.Sprint("=", i, markup)
	}
	texts := s.Browser
	texts.Consent, texts.Instructions, texts.Prompt, texts.Debriefing, texts.Code = markup, markup, markup, markup, markup
	texts.Redirect = "https://example.org/done?who={id}&ok=1"
	l := serve(t, s)
	check := func(screen string) {
		b.await(screen)
		if text := b.text("main"); !strings.Contains(text, markup) || b.eval("document.querySelector('main i')") != "null" {
			t.Errorf("%s says %q", screen, text)
		}
	}
	b.open(l.url() + "?id=%3D1%2B1%26ok%3D0%23%22%3Ci%3E")
	for _, screen := range []string{"consent", "instructions"} {
		check(screen)
		b.click("#next")
	}
	check("trial")
	b.press("a")
	check("finished")
	const id = `=1+1&ok=0#"<i>`
	if back := b.eval("[...new URL(document.querySelector('a').href).searchParams]"); back != "who,"+id+",ok,1" {
		t.Errorf("the way back has %s", back)
	}
	if r := l.export("--ids")[0]; r["recruiting_id"] != "'"+id || r["phase"] != markup || !strings.HasPrefix(r["condition"], "'=") {
		t.Errorf("exported %v", r)
	}
	b.open(l.url() + "researcher#" + l.secret())
	check("researcher")
}

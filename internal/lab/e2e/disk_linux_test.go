package e2e

import (
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// TestDiskThatTakesNoMore lets the running server's files grow no further, and then lifts the limit.
func TestDiskThatTakesNoMore(t *testing.T) {
	t.Parallel()
	b, researcher := newBrowser(t, phone), newBrowser(t, desktop)
	l := serve(t, quick(t, "shj"))
	limit := func(bytes uint64) {
		must(t, unix.Prlimit(l.server.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	b.open(l.url())
	b.pass("consent", "instructions")
	b.awaitTrial(1)
	limit(1)
	b.answer("b")
	b.until("document.getElementById('trouble').textContent.includes('cannot save')")
	b.picture("full")
	researcher.open(l.url() + "researcher#" + l.secret())
	researcher.await("researcher")
	if alarm, feedback := researcher.text(".alarm"), b.text("#feedback"); !strings.Contains(alarm, "free space") || feedback != "" {
		t.Errorf("the researcher is told %q, and the participant %q", alarm, feedback)
	}
	limit(unix.RLIM_INFINITY)
	b.awaitTrial(2)
	b.open(l.url())
	b.await("resume")
	if rows := l.export("--unfinished"); len(rows) != 1 || rows[0]["response_label"] != "B" {
		t.Errorf("exported %v", rows)
	}
}

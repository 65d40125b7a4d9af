package wine

import (
	"bufio"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	_ "modernc.org/sqlite"

	"example.org/varicat/internal/lab/task"
)

type server struct {
	*process
	url string
}

func (f folder) serve(study, db string) server {
	f.Helper()
	p := f.windows("serve --addr 127.0.0.1:0 --db", db, study)
	p.Stdout = nil
	out, err := p.StdoutPipe()
	f.must(err)
	f.must(p.Start())
	line, _ := bufio.NewReader(out).ReadString('\n')
	url, ok := strings.CutPrefix(strings.TrimSpace(line), "Participants: ")
	if !ok {
		p.ends(0, "a link for participants")
	}
	return server{p, url}
}

func (s server) stop() {
	s.Helper()
	s.must(s.Process.Signal(os.Interrupt)) // Wine makes Ctrl-C of it
	s.ends(0, "Stopped.")
}

func (s server) request(method, path, token, body string) []byte {
	s.Helper()
	request, err := http.NewRequestWithContext(s.Context(), method, s.url+path, strings.NewReader(body))
	s.must(err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		s.Fatalf("%s: %s %s %v", path, response.Status, reply, err)
	}
	return reply
}

// post makes a request of the one participant's page.
func (s server) post(path, body string) (state task.State) {
	s.Helper()
	s.must(json.Unmarshal(s.request(http.MethodPost, "api/"+path, strings.Repeat("a", 64), body), &state))
	return state
}

// answer takes as many milliseconds as the trial's number.
func (s server) answer(trial int) task.State {
	s.Helper()
	return s.post("save", fmt.Sprintf(`{"entries": [{"answer": {"number": %d, "choice": 0, "key": "a", "rt": %[1]d, "zoom": 1}}]}`, trial))
}

// private reports whether a file is closed to others. Wine keeps an access list as a Unix mode:
// an entry for the user sets the bits of owner and group, and one for everyone those of others too.
func (f folder) private(name string) bool {
	f.Helper()
	info, err := os.Stat(f.path(name))
	f.must(err)
	return info.Mode().Perm()&0o007 == 0
}

func (f folder) arePrivate(stem string, endings ...string) {
	f.Helper()
	for _, ending := range endings {
		if !f.private(stem + ending) {
			f.Errorf("others can open %s", stem+ending)
		}
	}
}

func TestAStudyFromServeToExport(t *testing.T) {
	f := newFolder(t)
	const db = "my data/étude.db"
	f.must(os.Mkdir(f.path("my data"), 0o777))
	s := f.serve("variability", `my data\étude.db`)
	s.request(http.MethodGet, "static/trials/ask.js", "", "")
	s.post("join", `{"id": "Zoë", "wording": 1}`)
	for trial := 1; trial <= 5; trial++ {
		s.answer(trial)
	}
	f.arePrivate(db, "", "-wal", "-shm", ".secret")
	f.windows("serve variability --addr 127.0.0.1:0 --db", db).ends(1, "another varicat serve is using this database")

	f.must(s.Process.Kill())
	s.ends(-1)
	f.must(os.Chmod(f.path(db+"-wal"), 0o644)) // as an earlier release left it
	s = f.serve("variability", f.windowsPath(db))
	trials := 6
	for s.answer(trials).Ending == nil {
		trials++
	}
	f.arePrivate(db, "", "-wal", "-shm", ".secret")
	downloaded := s.request(http.MethodGet, "api/researcher/export?table=trials", strings.TrimSpace(f.read(db+".secret")), "")
	meanwhile := f.windows("export --db", db).ends(0)
	s.stop()
	if left := f.list("my data"); !slices.Equal(left, []string{"étude.db", "étude.db.secret"}) {
		t.Errorf("the server left %q", left)
	}

	want := f.linux("export --db", db)
	f.agree(meanwhile, want)
	f.agree(string(downloaded), want)
	rows := f.rows(f.windows("export --ids -o ids --db", db).ends(0))
	if len(rows) != 1+trials {
		t.Errorf("%d rows for %d trials", len(rows)-1, trials)
	}
	rt, id := slices.Index(rows[0], "rt"), slices.Index(rows[0], "recruiting_id")
	for i, row := range rows[1:] {
		if row[rt] != strconv.Itoa(i+1) || row[id] != "Zoë" {
			t.Errorf("trial %d is %q", i+1, row)
		}
	}
	f.arePrivate("ids/", "trials.csv", "report.html", "run.json")
	if f.windows("export -o shared --db", db).ends(0); f.private("shared/trials.csv") {
		t.Error("an export without ids is private too")
	}
}

func TestAnOldDatabaseItsCopyAndItsSecretBecomePrivate(t *testing.T) {
	f := newFolder(t)
	dump, err := os.ReadFile("../../lab/testdata/version1.sql")
	f.must(err)
	db, err := sql.Open("sqlite", f.path("old.db"))
	f.must(err)
	_, err = db.Exec(string(dump))
	f.must(errors.Join(err, db.Close()))
	f.write("old.db.secret", strings.Repeat("s", 20))
	f.write("study.yaml", f.linux("export --study --db old.db"))
	want := f.linux("export --unfinished --db old.db")

	f.agree(f.windows("export --unfinished --db old.db").ends(0), want)
	s := f.serve("study.yaml", "old.db")
	f.arePrivate("old.db", "", "-wal", "-shm", ".secret", ".format1")
	s.stop()
	for _, name := range []string{"old.db", "old.db.format1"} {
		f.agree(f.windows("export --unfinished --db", name).ends(0), want)
	}
}

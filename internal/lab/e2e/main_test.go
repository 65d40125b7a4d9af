// Package e2e tests varicat serve and varicat export as a user runs them: as
// processes, with real browsers and real kills.
package e2e

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.org/varicat/cli"
	"example.org/varicat/models"
	"example.org/varicat/study"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"varicat": func() { cli.Main(models.All()...) }})
}

// lab is a folder with a study, and the server that runs it.
type lab struct {
	t         testing.TB
	dir, addr string
	server    *exec.Cmd
	log       bytes.Buffer // read it only when the server has ended
}

func newLab(t testing.TB) *lab {
	l := &lab{t: t, dir: t.TempDir(), addr: "127.0.0.1:0"}
	t.Cleanup(l.kill)
	return l
}

// quick returns a built-in study with durations too short for a person.
func quick(t testing.TB, name string) *study.Study {
	s, err := study.Builtin(name)
	must(t, err)
	s.Browser.Timing = study.Timing{Feedback: new(50), Gap: new(0), Observe: new(50)}
	return s
}

func serve(t testing.TB, s *study.Study) *lab {
	text, err := s.Marshal()
	must(t, err)
	l := newLab(t)
	l.write("study.yaml", text)
	l.start()
	return l
}

func (l *lab) write(name string, data []byte) {
	must(l.t, os.WriteFile(filepath.Join(l.dir, name), data, 0o600))
}

// start starts the server, on the same port as before if it has run.
func (l *lab) start() {
	l.t.Helper()
	l.server = exec.Command("varicat", "serve", "study.yaml", "--addr", l.addr)
	l.server.Dir, l.server.Stderr = l.dir, &l.log
	out, err := l.server.StdoutPipe()
	must(l.t, err)
	must(l.t, l.server.Start())
	line, _ := bufio.NewReader(out).ReadString('\n')
	addr, ok := strings.CutPrefix(line, "Participants: http://")
	if !ok {
		l.kill()
		l.t.Fatalf("the server did not start: %s", &l.log)
	}
	l.addr = strings.TrimSuffix(addr, "/\n")
}

func (l *lab) kill() {
	if l.server != nil {
		_ = l.server.Process.Kill()
		_ = l.server.Wait()
		l.server = nil
	}
}

func (l *lab) url() string { return "http://" + l.addr + "/" }

func (l *lab) secret() string {
	data, err := os.ReadFile(filepath.Join(l.dir, "varicat.db.secret"))
	must(l.t, err)
	return strings.TrimSpace(string(data))
}

func (l *lab) varicat(input []byte, args ...string) []byte {
	l.t.Helper()
	var messages bytes.Buffer
	cmd := exec.Command("varicat", args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = l.dir, bytes.NewReader(input), &messages
	out, err := cmd.Output()
	if err != nil {
		l.t.Fatalf("varicat %s: %v\n%s", args, err, &messages)
	}
	return out
}

type row map[string]string

func (l *lab) export(args ...string) []row {
	l.t.Helper()
	return rowsOf(l.t, l.varicat(nil, append([]string{"export"}, args...)...))
}

func rowsOf(t testing.TB, table []byte) (rows []row) {
	records, err := csv.NewReader(bytes.NewReader(table)).ReadAll()
	must(t, err)
	for _, record := range records[1:] {
		r := row{}
		for i, name := range records[0] {
			r[name] = record[i]
		}
		rows = append(rows, r)
	}
	return rows
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Package e2e tests that the long commands give the same bytes however their
// work is spread: as processes, with real kills and a real Slurm cluster.
package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"example.org/varicat/cli"
	"example.org/varicat/model"
	"example.org/varicat/models"
)

const (
	stallVariable     = "VARICAT_TEST_STALL"
	elsewhereVariable = "VARICAT_TEST_ELSEWHERE" // a folder in which to run instead
	patience          = 90 * time.Second         // for what takes a second on an idle machine
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"varicat": func() {
		_ = os.Chdir(os.Getenv(elsewhereVariable)) // fails if it is not set
		cli.Main(append(models.All(), stalling())...)
	}})
}

// stalling is the prototype model, except that it can hold a run in the middle
// of its work. The one process that gets to create the file named by
// stallVariable writes its Slurm task there, and waits for a signal.
func stalling() model.Model {
	m := models.Prototype()
	build := m.New
	stall := sync.OnceFunc(func() {
		file, err := os.OpenFile(os.Getenv(stallVariable), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return
		}
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		fmt.Fprintf(file, "%s_%s", os.Getenv("SLURM_ARRAY_JOB_ID"), os.Getenv("SLURM_ARRAY_TASK_ID"))
		file.Close()
		<-ctx.Done()
		time.Sleep(100 * time.Millisecond) // so that the command's own handler has run
	})
	m.Name = "stalling"
	m.New = func(t *model.Task, v model.Values) model.Learner {
		if os.Getenv(stallVariable) != "" && doingUnits() {
			stall()
		}
		return build(t, v)
	}
	return m
}

// doingUnits is false while a command prepares its units, for which recover builds learners too.
func doingUnits() bool {
	stacks := make([]byte, 1<<16)
	return bytes.Contains(stacks[:runtime.Stack(stacks, true)], []byte("job.(*Batch).compute"))
}

// longCommands has a small run of each. The first unit of each does not stall, and a later one does.
var longCommands = map[string]string{
	"fit":       "fit trials.csv -m gcm,stalling --set lapse=0.02",
	"fit-means": "fit --means means.csv --study study.yaml -m gcm,stalling --set lapse=0.02 --set gcm.gamma=1",
	"phenomena": "phenomena study.yaml -m gcm,stalling,alcove,adaptive-exemplar --samples 4",
	"sweep":     "sweep study.yaml -m gcm,stalling,adaptive-exemplar --vary lapse=0.01,0.03,0.1 -n 70",
	"power":     "power study.yaml -m gcm,stalling --item T3 --category B --participants 5,10 -n 500",
	"recover":   "recover study.yaml -m gcm,stalling --set lapse=0.02 --set gcm.gamma=1 -n 5",
}

// workdir is a folder with the inputs of the long commands.
type workdir struct {
	*testing.T
	dir string
}

func newWorkdir(t *testing.T, name string) workdir {
	d := workdir{t, filepath.Join(t.TempDir(), name)}
	d.must(os.CopyFS(d.dir, os.DirFS("testdata/inputs")))
	return d
}

func (d workdir) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d workdir) path(names ...string) string { return filepath.Join(d.dir, filepath.Join(names...)) }

func (d workdir) read(names ...string) string {
	d.Helper()
	content, err := os.ReadFile(d.path(names...))
	d.must(err)
	return string(content)
}

func (d workdir) write(path, content string) {
	d.Helper()
	d.must(os.WriteFile(path, []byte(content), 0o700))
}

// unitFiles lists the files of kept work in a result folder.
func (d workdir) unitFiles(out string) []string {
	names, err := fs.Glob(os.DirFS(d.path(out)), "unfinished-*/*.units")
	d.must(err)
	for i, name := range names {
		names[i] = d.path(out, name)
	}
	return names
}

func (d workdir) waitFor(what string, happened func() bool) {
	d.Helper()
	for start := time.Now(); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience {
			d.Fatalf("waited in vain for %s", what)
		}
	}
}

// process is one run of varicat in a workdir.
type process struct {
	workdir
	cmd            *exec.Cmd
	stdout, stderr bytes.Buffer // read them only after wait
}

// command prepares a run with the words of line, and then more as they are.
func (d workdir) command(line string, more ...string) *process {
	ctx, cancel := context.WithTimeout(d.Context(), patience)
	d.Cleanup(cancel)
	p := &process{workdir: d, cmd: exec.CommandContext(ctx, "varicat", append(strings.Fields(line), more...)...)}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = d.dir, &p.stdout, &p.stderr
	return p
}

func (p *process) with(variable, value string) *process {
	p.cmd.Env = append(p.cmd.Environ(), variable+"="+value)
	return p
}

func (p *process) start() *process {
	p.Helper()
	p.must(p.cmd.Start())
	return p
}

// stall starts the run, and returns once it, or a task of its, has stalled.
func (p *process) stall() (task string) {
	p.Helper()
	sign := filepath.Join(p.TempDir(), "stalled")
	p.with(stallVariable, sign).start()
	p.waitFor("the stall", func() bool {
		content, _ := os.ReadFile(sign)
		task = string(content)
		return task != ""
	})
	return task
}

// ends runs the process to its end, and checks its status (−1 if killed) and what it said.
func (p *process) ends(status int, says ...string) *process {
	p.Helper()
	if p.cmd.Process == nil {
		p.start()
	}
	_ = p.cmd.Wait()
	said := p.stderr.String()
	if got := p.cmd.ProcessState.ExitCode(); got != status || slices.ContainsFunc(says, func(s string) bool { return !strings.Contains(said, s) }) {
		p.Fatalf("%q ended with %d, want %d and the words %q; it said:\n%s", p.cmd.Args, got, status, says, said)
	}
	return p
}

// results holds standard output and each file of a result folder, by name.
type results map[string]string

// results fails if the folder holds a folder, such as one of unfinished work.
func (p *process) results(out string) results {
	p.Helper()
	entries, err := os.ReadDir(p.path(out))
	p.must(err)
	all := results{"standard output": p.stdout.String()}
	for _, entry := range entries {
		all[entry.Name()] = p.read(out, entry.Name())
	}
	if strings.Count(all["standard output"], "\n") < 2 || all["run.json"] == "" || all["report.html"] == "" {
		p.Fatalf("%q left only %q", p.cmd.Args, slices.Sorted(maps.Keys(all)))
	}
	return all
}

func (p *process) gave(want results, out string) {
	p.Helper()
	got := p.results(out)
	if len(got) != len(want) {
		p.Errorf("%q left %q, want %q", p.cmd.Args, slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
	for name := range want {
		if got[name] != want[name] {
			p.Errorf("%q gave other bytes in %s", p.cmd.Args, name)
		}
	}
}

// plain gives the results of one undisturbed thread.
func (d workdir) plain(line string) results {
	d.Helper()
	return d.command(line + " --jobs 1 -o plain").ends(0).results("plain")
}

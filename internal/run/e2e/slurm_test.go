package e2e

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"example.org/varicat/internal/checks"
)

// TestSlurm runs itself again beside a private cluster. It never uses a cluster that it finds.
func TestSlurm(t *testing.T) {
	if conf := os.Getenv("VARICAT_PRIVATE_SLURM"); conf == "" || conf != os.Getenv("SLURM_CONF") {
		runBesideCluster(t)
		return
	}
	for name, line := range longCommands {
		t.Run(name, func(t *testing.T) { sameBytesWithATaskCanceled(newWorkdir(t, `it's "a" 100%j $HOME; x`), line) })
	}
	for name, test := range map[string]func(workdir){
		"Ctrl-C": ctrlCCancelsTheArray, "lost terminal": aLostArrayIsFoundAgain,
		"failing tasks": failingTasksAreGivenUp, "refused": aRefusedJobLeavesNothing, "held": aHeldTaskIsNamed,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(newWorkdir(t, `back\slash`))
		})
	}
}

func runBesideCluster(t *testing.T) {
	const unavailable = 77
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	said, err := exec.Command(checks.Program(t, "bash"), "../../../.ci/with-slurm", self, "-test.run=^TestSlurm$", "-test.v", "-test.parallel=3").CombinedOutput()
	exit, _ := errors.AsType[*exec.ExitError](err)
	if exit != nil && exit.ExitCode() == unavailable {
		checks.Lacks(t, "a private Slurm cluster: "+string(said))
	}
	if t.Logf("%s", said); err != nil || !strings.Contains(string(said), "--- PASS: TestSlurm ") {
		t.Fatalf("the tests on Slurm did not pass: %v", err)
	}
}

// tool runs one of Slurm's tools, and returns the words that it printed.
func (d workdir) tool(name string, args ...string) []string {
	d.Helper()
	said, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		d.Fatalf("%s %q: %v: %s", name, args, err, said)
	}
	return strings.Fields(string(said))
}

func (d workdir) stateOf(task string) string {
	d.Helper()
	return strings.Join(d.tool("squeue", "--noheader", "--states=all", "--jobs="+task, "--format=%T"), " ")
}

// Each task takes a whole node, so this needs the cluster to itself.
func sameBytesWithATaskCanceled(d workdir, line string) {
	const out, comment = "out `id` %A $(id) *", `it's-"$HOME"-%j`
	want := d.plain(line)
	p := d.command(line+" --slurm 2 --sbatch=--time=7 --sbatch=-c2", "--sbatch=--comment "+comment, "-o", out)
	task := p.stall()
	if got := d.tool("squeue", "--noheader", "--jobs="+task, "--format=%l %k"); !slices.Equal(got, []string{"7:00", comment}) {
		d.Errorf("the task has the time limit and comment %q", got)
	}
	job, index, _ := strings.Cut(task, "_")
	if nodes := d.tool("squeue", "--noheader", "--states=all", "--jobs="+job, "--sort=N", "--format=%N"); !slices.Equal(nodes, []string{"node1", "node2"}) {
		d.Errorf("the tasks ran on %q", nodes)
	}
	d.tool("scancel", task)
	p.ends(0, "Submitted tasks 1-2 of 2", "Results are missing from task "+index, "Submitted task "+index+" of 2")
	p.gave(want, out)
	d.waitFor("an empty queue", func() bool { return len(d.tool("squeue", "--noheader")) == 0 })
	if entries, _ := os.ReadDir(d.path("..")); len(entries) != 1 {
		d.Errorf("files went astray: %v", entries)
	}
}

func ctrlCCancelsTheArray(d workdir) {
	p := d.command(quick + " --slurm 3 -o out")
	task := p.stall()
	d.waitFor("a kept unit", func() bool { return len(d.unitFiles("out")) > 0 })
	d.must(p.cmd.Process.Signal(syscall.SIGINT))
	p.ends(130, "Canceled job", "the same command resumes")
	d.waitFor("the task's end", func() bool { return d.stateOf(task) == "CANCELLED" }) //nolint:misspell // Slurm's word
	d.command(quick+" -o out").ends(0, "Reusing").gave(d.plain(quick), "out")
}

func aLostArrayIsFoundAgain(d workdir) {
	const line = quick + " --slurm 1 -o out"
	lost := d.command(line)
	task := lost.stall()
	d.waitFor("the job's record", func() bool {
		found, _ := fs.Glob(os.DirFS(d.dir), "out/unfinished-*/slurm.json")
		return len(found) > 0
	})
	d.must(lost.cmd.Process.Signal(syscall.SIGHUP))
	lost.ends(-1)
	again := d.command(line)
	log, err := os.Create(d.path("again.log"))
	d.must(err)
	defer log.Close()
	again.cmd.Stderr = log
	again.start()
	d.waitFor("the job to be found", func() bool { return strings.Contains(d.read("again.log"), "submitted earlier, is still in the queue") })
	if said := d.read("again.log"); strings.Contains(said, "Submitted") || d.stateOf(task) != "RUNNING" {
		d.Errorf("the task was not left to run:\n%s", said)
	}
	d.tool("scancel", task)
	again.ends(0).gave(d.plain(quick), "out")
}

func aHeldTaskIsNamed(d workdir) {
	p := d.command(quick + " --slurm 1 -o out")
	log, err := os.Create(d.path("held.log"))
	d.must(err)
	defer log.Close()
	p.cmd.Stderr = log
	task := p.stall()
	job, _, _ := strings.Cut(task, "_")
	d.tool("scontrol", "requeuehold", "State=SpecialExit", task)
	d.waitFor("the note", func() bool { return strings.Contains(d.read("held.log"), "scontrol release "+job) })
	d.must(p.cmd.Process.Signal(syscall.SIGINT))
	p.ends(130)
}

// The tasks lack their input here, as when it is on a disk that only the login node has.
func failingTasksAreGivenUp(d workdir) {
	p := d.command(quick+" --slurm 1 -o out", "--sbatch=--export=ALL,"+elsewhereVariable+"="+d.TempDir())
	p.ends(1, "task 1 failed 3 times", "study.yaml")
	if n := strings.Count(p.stderr.String(), "Submitted task 1"); n != 3 || p.stdout.Len() > 0 {
		d.Errorf("%d submissions, and the output %q", n, &p.stdout)
	}
}

func aRefusedJobLeavesNothing(d workdir) {
	d.command(quick+" --slurm 2 -o out --sbatch=--partition=none").ends(1, "the job was refused", "partition")
	if _, err := os.Stat(d.path("out")); err == nil {
		d.Error("the folder was left")
	}
}

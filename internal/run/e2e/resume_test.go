package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestSameBytesHoweverTheWorkIsSpread(t *testing.T) {
	for name, line := range longCommands {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newWorkdir(t, "work")
			want := d.plain(line)
			if got := d.command(line).ends(0).stdout.String(); got != want["standard output"] {
				t.Errorf("without -o, it printed\n%s", got)
			}
			d.command(line+" --jobs 5 -o threads").ends(0).gave(want, "threads")
			d.command(line+" -o scalar").with("GODEBUG", "cpu.avx2=off").ends(0).gave(want, "scalar")
			d.command(line+" -o narrow").with("GODEBUG", "cpu.avx512f=off").ends(0).gave(want, "narrow")

			var shards []*process
			for i := 1; i <= 3; i++ {
				shards = append(shards, d.command(fmt.Sprintf("%s -o shards --shard %d/3", line, i)).start())
			}
			for _, shard := range shards {
				if shard.ends(0, "is done").stdout.Len() > 0 {
					t.Errorf("a shard printed %q", &shard.stdout)
				}
			}
			merge := d.command(line + " -o shards").ends(0)
			if kept, total := merge.reused(); kept == 0 || kept != total {
				t.Errorf("the shards did %d of %d units", kept, total)
			}
			merge.gave(want, "shards")

			killed := d.command(line + " --jobs 1 -o killed")
			killed.stall()
			d.waitFor("a kept unit", func() bool { return len(d.unitFiles("killed")) > 0 })
			d.must(killed.cmd.Process.Kill())
			killed.ends(-1)
			resumed := d.command(line + " -o killed").ends(0)
			if kept, total := resumed.reused(); kept == 0 || kept == total {
				t.Errorf("the killed run had done %d of %d units", kept, total)
			}
			resumed.gave(want, "killed")
		})
	}
}

// reused gives the numbers of units that a run said it found, and needed.
func (p *process) reused() (kept, total int) {
	_, rest, _ := strings.Cut(p.stderr.String(), "Reusing")
	_, _ = fmt.Sscanf(rest, "%d of %d", &kept, &total) // none, if it said nothing
	return kept, total
}

const quick = "phenomena study.yaml -m gcm,stalling,prototype --samples 2"

func TestCtrlCKeepsTheFinishedUnits(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Go cannot send Ctrl-C on Windows")
	}
	t.Parallel()
	d := newWorkdir(t, "work")
	stopped := d.command(quick + " --jobs 1 -o out")
	stopped.stall()
	d.must(stopped.cmd.Process.Signal(os.Interrupt))
	stopped.ends(130, "Kept 1 of 3 units of work in out; the same command resumes.")
	d.command(quick+" -o out").ends(0, "Reusing 1 of 3").gave(d.plain(quick), "out")
}

func TestAnotherRunReusesNothing(t *testing.T) {
	changes := map[string]func(workdir, *process){
		"other input files": func(d workdir, _ *process) {
			d.write(d.path("items.csv"), strings.Replace(d.read("items.csv"), "180", "181", 1)) // the study file names it
		},
		"other settings": func(_ workdir, p *process) { p.cmd.Args = append(p.cmd.Args, "--set", "gcm.gamma=2") },
		"seed 1":         func(_ workdir, p *process) { p.cmd.Args = append(p.cmd.Args, "--seed", "2") },
		"another build": func(d workdir, p *process) {
			path, err := exec.LookPath("varicat")
			d.must(err)
			program, err := os.ReadFile(path)
			d.must(err)
			p.cmd.Path = d.path(filepath.Base(path))
			d.write(p.cmd.Path, string(program)+"rebuilt")
		},
	}
	for cause, change := range changes {
		t.Run(cause, func(t *testing.T) { // not in parallel: a fork would keep the new program's file busy
			d := newWorkdir(t, "work")
			d.command(quick + " -o out --shard 1/1").ends(0)
			refused, forced := d.command(quick+" -o out"), d.command(quick+" -o out --force")
			change(d, refused)
			change(d, forced)
			refused.ends(1, "unfinished work of a different run ("+cause)
			if kept, _ := forced.ends(0).reused(); kept > 0 {
				t.Errorf("reused %d units", kept)
			}
			forced.results("out")
		})
	}
}

func TestDamagedAndMissingUnitsAreRedone(t *testing.T) {
	t.Parallel()
	d := newWorkdir(t, "work")
	d.command(quick + " -o out --shard 1/3").ends(0)
	torn := d.unitFiles("out")[0]
	content, err := os.ReadFile(torn)
	d.must(err)
	d.write(torn, string(content[:len(content)-1]))
	d.command(quick + " -o out --shard 2/3").ends(0)
	d.command(quick+" -o out").ends(0, "Reusing 1 of 3").gave(d.plain(quick), "out")
}

func TestShardsOfStandardInputMerge(t *testing.T) {
	t.Parallel()
	d := newWorkdir(t, "work")
	piped := func(flags, data string) *process {
		p := d.command("fit - -m guess,prototype " + flags)
		p.cmd.Stdin = strings.NewReader(data)
		return p
	}
	data := d.read("trials.csv")
	piped("-o out --shard 1/2", data).ends(0)
	piped("-o out", strings.Replace(data, ",A,A,", ",A,B,", 1)).ends(1, "files that have changed")
	piped("-o out", data).ends(0, "Reusing 3 of 6").gave(piped("-o plain", data).ends(0).results("plain"), "out")
}

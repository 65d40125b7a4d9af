package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// The folders in testdata have format 1, and must never be edited. To keep them
// small, the figures and the report were deleted.
func TestAFolderOfVersion1StillOpens(t *testing.T) {
	t.Parallel()
	d := newWorkdir(t, "work")
	d.must(os.CopyFS(d.path("old"), os.DirFS("testdata/version1")))
	d.write(d.path("old", "notes.txt"), "mine")
	if got := d.command("compare old/fits.csv").ends(0).stdout.String(); !strings.Contains(got, "\ngcm,") || !strings.Contains(got, "\nguess,") {
		t.Errorf("compare printed\n%s", got)
	}
	got := d.command("predict trials.csv -m gcm --fits old/fits.csv").ends(0).stdout.String()
	if strings.Count(got, "\n") != strings.Count(d.read("trials.csv"), "\n") {
		t.Errorf("predict printed\n%s", got)
	}
	d.command("models -o old").ends(1, `results of a different run (another command, "fit")`)
	left := d.command("models -o old --force").ends(0).results("old")
	if _, stale := left["fits.csv"]; stale || left["notes.txt"] != "mine" {
		t.Error("--force must replace the old run's files, and no others")
	}
}

func TestUnfinishedWorkOfVersion1IsSparedButNotReused(t *testing.T) {
	t.Parallel()
	d := newWorkdir(t, "work")
	d.must(os.CopyFS(d.path("old"), os.DirFS("testdata/version1-unfinished")))
	d.command("fit trials.csv -m gcm,guess -o old").ends(1, "unfinished work of a different run (another build")
	if len(d.unitFiles("old")) != 1 {
		t.Error("the work is gone")
	}
}

// Release 0.2.0 wrote these folders from timed.csv, which is simulated. Of draws.csv
// and population.csv the first rows are kept. Expected values are from the tables.
func TestFoldersOfInferAndOfTimedFitsStillOpen(t *testing.T) {
	t.Parallel()
	d := newWorkdir(t, "work")
	d.must(os.CopyFS(d.dir, os.DirFS("testdata/version1-0.2.0")))
	prints := func(p *process, pattern string) {
		t.Helper()
		if got := p.stdout.String(); !regexp.MustCompile(pattern).MatchString(got) {
			t.Errorf("%q printed\n%s\nwithout %s", p.cmd.Args, got, pattern)
		}
	}
	prints(d.command("compare infer").ends(0, "gcm accounts best"), `\ngcm,-45\.763901.*\nguess,-86\.001464\d*,-40\.237563`)

	// Only B is known on the second trial, so P(A) is half of the first person's lapse.
	replay := d.command("predict timed.csv -m gcm --fits infer --depends c~phase")
	prints(replay.ends(0, "c[learning]=0.137 to 0.5959, c[transfer]=0.013 to 0.2697"), `\ngcm-main-1,main,learning,1,2,.*,0\.166391\d*,0\.833608`)
	prints(d.command("power study.yaml -m guess --fits infer --item T3 --category B --participants 5 -n 250").ends(0), `\nguess,`)

	timed := d.command("predict timed.csv --fits fit --depends c~phase")
	prints(timed.ends(0, "c[transfer]=0.00562 to 0.6775", "threshold=0.1117 to 2.626", "t0=0 to 0.4794"), `,predicted_rt,`)

	d.command("models -o infer").ends(1, `results of a different run (another command, "infer")`)
	if left := d.command("models -o infer --force").ends(0).results("infer"); left["population.csv"] != "" {
		t.Error("--force must replace the old run's files")
	}
}

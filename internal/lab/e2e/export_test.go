package e2e

import (
	"database/sql"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// version1 is a folder with the database that the first release wrote. Three
// simulated people are in it: one finished, one not, and a repeat of the first.
func version1(t *testing.T) (*lab, func(query string)) {
	l := newLab(t)
	change := func(query string) {
		db, err := sql.Open("sqlite", filepath.Join(l.dir, "varicat.db"))
		must(t, err)
		_, err = db.Exec(query)
		must(t, errors.Join(err, db.Close()))
	}
	dump, err := os.ReadFile("../testdata/version1.sql")
	must(t, err)
	change(string(dump))
	return l, change
}

func (l *lab) messages(args ...string) string {
	cmd := exec.Command("varicat", args...)
	cmd.Dir = l.dir
	out, _ := cmd.CombinedOutput()
	return string(out)
}

func TestExportOfVersion1(t *testing.T) {
	l, _ := version1(t)
	for args, want := range map[string]row{
		"": {
			"participant": "pkjsgvc4ehe", "trial": "2", "item": "S", "physical_length": "100", "category": "short", "response": "short", "feedback": "TRUE",
			"rt": "602", "response_label": "A", "onset_ms": "3000", "gap_ms": "500", "stimulus_ms": "2622", "feedback_ms": "2000", "focus_lost": "1", "recruiting_id": "",
		},
		"--table people --unfinished --ids":           {"naming": "short=B, long=A", "finished": "FALSE", "trials": "3", "recruiting_id": "sim-2"},
		"--table people --unfinished --repeats --ids": {"recruiting_id": "sim-2"},
	} {
		got := l.export(strings.Fields(args)...)[1]
		for column, value := range want {
			if got[column] != value {
				t.Errorf("export %s: %s is %q, not %q", args, column, got[column], value)
			}
		}
	}
	if x := number(t, l.export()[1]["x_length"]); math.Abs(x-math.Log(100)) > 1e-12 {
		t.Errorf("a length of 100 on a log scale is %g", x)
	}
	if id := l.export("--ids")[0]["recruiting_id"]; id != "'=1+2" {
		t.Errorf("a spreadsheet would run %s", id)
	}
	for args, want := range map[string]int{"": 7, "--unfinished": 10, "--repeats": 7, "--unfinished --repeats": 11, "--table sums": 1, "--table events": 1} {
		if rows := l.export(strings.Fields(args)...); len(rows) != want {
			t.Errorf("export %s has %d rows, not %d", args, len(rows), want)
		}
	}
	for args, want := range map[string]string{
		"":             "Repeats of a recruiting id: 1, left out; add --repeats to include them.\nUnfinished: 1, left out; add --unfinished",
		"--study":      "consent: Simulated people only.\n",
		"--wording 2":  "no wording 2; choose from: 1",
		"--table sum":  `did you mean "sums"`,
		"--table sums": "pkjsgvc4ehe,1,transfer,41,33,60,FALSE,2500",
	} {
		if got := l.messages(strings.Fields("export " + args)...); !strings.Contains(got, want) {
			t.Errorf("export %s says %s", args, got)
		}
	}
}

func TestExportOfOtherDataKeepsAnEarlierFolder(t *testing.T) {
	l, change := version1(t)
	l.export("-o", "out")
	l.export("-o", "out")
	change("UPDATE people SET finished = 1 WHERE id = 2")
	if got := l.messages("export", "-o", "out"); !strings.Contains(got, "--force") {
		t.Errorf("export says %s", got)
	}
}

func TestIDsInAFolderArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("on Windows a mode says nothing of who can read a file")
	}
	l, _ := version1(t)
	l.export("--ids", "-o", "out")
	for _, name := range []string{"trials.csv", "report.html"} {
		if info, err := os.Stat(filepath.Join(l.dir, "out", name)); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s is %v: %v", name, info, err)
		}
	}
}

func TestADatabaseThatLacksTrialsIsRefused(t *testing.T) {
	l, change := version1(t)
	change("DELETE FROM trials WHERE person = 1 AND number = 7")
	if got := l.messages("export"); !strings.Contains(got, "lacks trials of pkjsgvc4ehe") {
		t.Errorf("export says %s", got)
	}
}

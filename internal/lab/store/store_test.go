package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fresh(t *testing.T) *Store {
	s, err := Open(filepath.Join(t.TempDir(), "odd name #1 %41.db"))
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	_, err = s.AddWording("the study", noon)
	must(t, err)
	return s
}

func join(t *testing.T, s *Store, token, id string) Person {
	_, err := s.Join([]byte(token), Person{RecruitingID: id, Wording: 1})
	must(t, err)
	p, err := s.Find([]byte(token))
	must(t, err)
	return p
}

func trial(n int) Record { return Record{Trials: []Trial{{Answer: Answer{Number: n}}}} }

func TestCommitsAreSynced(t *testing.T) {
	var mode string
	var synchronous, full int
	must(t, fresh(t).conn.QueryRowContext(t.Context(), "SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync").Scan(&mode, &synchronous, &full))
	if mode != "wal" || synchronous != 2 || full != 1 { // 2 is FULL
		t.Errorf("journal_mode %s, synchronous %d, fullfsync %d", mode, synchronous, full)
	}
}

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("on Windows a file has the permissions of its folder")
	}
	files, err := os.ReadDir(filepath.Dir(fresh(t).path))
	must(t, err)
	for _, f := range files {
		if info, _ := f.Info(); info.Mode().Perm() != 0o600 || len(files) != 4 {
			t.Errorf("%s, one of %d files, has mode %v", f.Name(), len(files), info.Mode())
		}
	}
}

func TestSecondServerIsRefused(t *testing.T) {
	s := fresh(t)
	for range 2 { // a refused one must not take the lock away
		if _, err := Open(s.path); err == nil || !strings.Contains(err.Error(), "another varicat serve") {
			t.Errorf("got %v", err)
		}
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	for setup, want := range map[string]string{
		"":                      "not a database of varicat",
		"CREATE TABLE mine (x)": "not a database of varicat",
		fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = 99", applicationID): "version 99",
	} {
		path := filepath.Join(t.TempDir(), "other.db")
		if setup == "" {
			must(t, os.WriteFile(path, []byte(strings.Repeat("a,b\n", 100)), 0o600))
		} else {
			db, err := sql.Open("sqlite", path)
			must(t, err)
			_, err = db.Exec(setup)
			must(t, errors.Join(err, db.Close()))
		}
		before, _ := os.ReadFile(path)
		_, writing := Open(path)
		_, reading := OpenReader(path)
		after, _ := os.ReadFile(path)
		if !strings.Contains(fmt.Sprint(writing), want) || !strings.Contains(fmt.Sprint(reading), want) || string(before) != string(after) {
			t.Errorf("%q: %v; %v", setup, writing, reading)
		}
	}
}

func TestOneFailureDoesNotSpoilItsGroup(t *testing.T) {
	s := fresh(t)
	p := join(t, s, "token", "")
	var group errgroup.Group
	failed := make([]bool, 200)
	for i := range failed {
		group.Go(func() error {
			failed[i] = s.Save(p, trial(1+i/2), nil) != nil // each trial twice
			return nil
		})
	}
	must(t, group.Wait())
	for i := 0; i < len(failed); i += 2 {
		if failed[i] == failed[i+1] {
			t.Errorf("the two saves of trial %d failed: %v", 1+i/2, failed[i:i+2])
		}
	}
}

func TestOnlyAnIDThatHasFinishedMakesARepeat(t *testing.T) {
	s := fresh(t)
	want := []Person{
		{RecruitingID: "x", Trials: 3},
		{RecruitingID: "x", Trials: 9, Finished: true, EarlierTrials: 3},
		{RecruitingID: "y", Trials: 9, Finished: true},
		{RecruitingID: "x", Trials: 1, EarlierTrials: 12, Repeat: true},
		{RecruitingID: "x", Trials: 9, Finished: true, EarlierTrials: 13, Repeat: true},
		{Trials: 9, Finished: true},
		{Trials: 9, Finished: true},
	}
	for i, p := range want {
		p.ID = join(t, s, fmt.Sprint(i), p.RecruitingID).ID
		must(t, s.Save(p, Record{}, nil))
	}
	people, err := s.People()
	must(t, err)
	for i, p := range people {
		if p.Repeat != want[i].Repeat || p.EarlierTrials != want[i].EarlierTrials || i > 0 && p.Pseudonym == people[i-1].Pseudonym {
			t.Errorf("person %d is %+v", i, p)
		}
	}
}

// The clock here is synctest's, so no real time passes.
func TestTheMainFileKeepsUpWithABusyServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := fresh(t)
		p := join(t, s, "token", "")
		for n := 1; n <= 10; n++ {
			must(t, s.Save(p, trial(n), nil))
			time.Sleep(300 * time.Millisecond)
		}
		synctest.Wait()
		data, err := os.ReadFile(s.path)
		must(t, err)
		path := filepath.Join(t.TempDir(), "copy.db")
		must(t, os.WriteFile(path, data, 0o600))
		copied, err := OpenReader(path)
		must(t, err)
		defer copied.Close()
		record, err := copied.Record(p.ID)
		if len(record.Trials) < 7 || err != nil { // the last three are less than a second old
			t.Errorf("a copy without the log has %d trials: %v", len(record.Trials), err)
		}
	})
}

func TestStartOverCannotDeleteRealPeople(t *testing.T) {
	s := fresh(t)
	join(t, s, "token", "")
	if s.StartOver(nil) == nil {
		t.Error("no error")
	}
}

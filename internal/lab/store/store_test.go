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
	must(t, s.Join([]byte(token), Person{RecruitingID: id, Wording: 1}, noon, func(map[Cell]int) Cell { return Cell{} }))
	p, err := s.Find([]byte(token))
	must(t, err)
	return p
}

func trial(n int) Record { return Record{Trials: []Trial{{Answer: Answer{Number: n}}}} }

func TestCommitsAreSynced(t *testing.T) {
	var mode string
	var synchronous, full int
	must(t, fresh(t).db.QueryRow("SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync").Scan(&mode, &synchronous, &full))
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
			failed[i] = s.Save(p, trial(1+i/2), nil, noon) != nil // each trial twice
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

func TestOnlyAnIDThatHasAnsweredMakesARepeat(t *testing.T) {
	s := fresh(t)
	for i, id := range []string{"x", "x", "x", "", ""} {
		p := join(t, s, fmt.Sprint(i), id)
		if p.Trials = min(i, 1); i > 0 { // the first never began
			must(t, s.Save(p, trial(1), nil, noon))
		}
	}
	people, err := s.People()
	must(t, err)
	for i, p := range people {
		if p.Repeat != (i == 2) || i > 0 && p.Pseudonym == people[i-1].Pseudonym {
			t.Errorf("person %d is %+v", i, p)
		}
	}
}

func TestStartOverCannotDeleteRealPeople(t *testing.T) {
	s := fresh(t)
	join(t, s, "token", "")
	if s.StartOver(nil) == nil {
		t.Error("no error")
	}
}

package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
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
	p, err := s.Join([]byte(token), Person{RecruitingID: id, Wording: 1})
	must(t, err)
	return p
}

// answer saves n more trials.
func answer(t *testing.T, s *Store, p *Person, n int) {
	t.Helper()
	var more Record
	for range n {
		p.Trials++
		more.Trials = append(more.Trials, trial(p.Trials).Trials...)
	}
	var err error
	p.Practice, err = s.Save(*p, more, nil)
	must(t, err)
}

// held lists how many trials each person has in the file.
func held(t *testing.T, path string) (trials []int) {
	t.Helper()
	r, err := OpenReader(path)
	must(t, err)
	defer r.Close()
	people, err := r.People()
	must(t, err)
	for _, p := range people {
		record, err := r.Record(p.ID)
		must(t, err)
		trials = append(trials, len(record.Trials))
	}
	return trials
}

func trial(n int) Record { return Record{Trials: []Trial{{Answer: Answer{Number: n}}}} }

func TestCommitsAreSynced(t *testing.T) {
	var mode string
	var synchronous, full int
	must(t, fresh(t).commit(func(c *connection) error {
		if mode != "" { // the second call is for the private copy
			return nil
		}
		return c.scan("SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync", &mode, &synchronous, &full)
	}))
	if mode != "wal" || synchronous != 2 || full != 1 { // 2 is FULL
		t.Errorf("journal_mode %s, synchronous %d, fullfsync %d", mode, synchronous, full)
	}
}

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("on Windows a mode says nothing of who can read a file")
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
			p := p
			p.Trials = 100
			_, err := s.Save(p, trial(1+i/2), nil) // each trial twice
			failed[i] = err != nil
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

func TestPracticeIsWhatCameFirstInTime(t *testing.T) {
	s := fresh(t)
	records := map[string]*Person{}
	for _, step := range []struct {
		record, id string
		trials     int
		finishes   bool
		want       Practice
	}{
		{"a", "Mü7", 3, false, Practice{}},
		{"b", "mÜ7 ", 9, true, Practice{3, false}}, // begins again in another browser
		{"c", "other", 9, true, Practice{}},
		{"a", "", 6, true, Practice{9, true}},  // and then finishes the first record
		{"b", "", 0, true, Practice{3, false}}, // which changes nothing of the second
		{"d", "MÜ7", 0, false, Practice{18, true}},
		{"e", "idle", 0, false, Practice{}},
		{"f", "idle", 9, true, Practice{}},
		{"e", "", 9, true, Practice{9, true}},
		{"g", "", 9, true, Practice{}}, // people without ids have nothing in common
		{"h", "", 9, true, Practice{}},
	} {
		if records[step.record] == nil {
			records[step.record] = new(join(t, s, step.record, step.id))
		}
		p := records[step.record]
		p.Finished = step.finishes
		answer(t, s, p, step.trials)
		stored, err := s.Find([]byte(step.record))
		if p.Practice != step.want || stored != *p || err != nil {
			t.Errorf("after %+v the person is %+v, and stored as %+v: %v", step, *p, stored, err)
		}
	}
}

func TestFieldsKeepTheirTypeAndTheirFirstValue(t *testing.T) {
	s := fresh(t)
	p := join(t, s, "token", "")
	first := []Field{{0, "age", 31.0}, {0, "remark", "12\n\"ü\""}, {0, "skipped", nil}, {1, "late", true}, {2, "late", false}}
	for _, fields := range [][]Field{first, {{0, "age", 99}}} {
		_, err := s.Save(p, Record{Fields: fields}, nil)
		must(t, err)
	}
	if record, err := s.Record(p.ID); !reflect.DeepEqual(record.Fields, first) {
		t.Errorf("got %v: %v", record.Fields, err)
	}
}

// The clock here is synctest's, so no real time passes.
func TestTheMainFileKeepsUpWithABusyServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := fresh(t)
		p := join(t, s, "token", "")
		for range 10 {
			answer(t, s, &p, 1)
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

func TestStartOverKeepsWhatWasSetAside(t *testing.T) {
	s := fresh(t)
	p := join(t, s, "token", "")
	answer(t, s, &p, 4)
	_, err := s.SetAside(p.Pseudonym, true)
	must(t, errors.Join(err, s.StartOver(nil)))
	if now, kept := held(t, s.path), held(t, s.path+".earlier-design"); now != nil || !reflect.DeepEqual(kept, []int{4}) {
		t.Errorf("the database has %v, and the copy %v", now, kept)
	}
}

func TestASlowDiskIsNoticed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := fresh(t)
		time.Sleep(time.Minute)
		idle, stalled := s.Stalled(), false
		wait := sync.OnceFunc(func() { time.Sleep(time.Minute); stalled = s.Stalled() })
		must(t, s.commit(func(*connection) error { wait(); return nil }))
		if synctest.Wait(); idle || !stalled || s.Stalled() {
			t.Errorf("stalled before a slow write: %t; during it: %t; after it: %t", idle, stalled, s.Stalled())
		}
	})
}

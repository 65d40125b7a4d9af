package server

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"modernc.org/sqlite"

	"example.org/varicat/internal/lab/task"
	"example.org/varicat/study"
)

func TestAChangedDesignIsRefusedOnceSomeoneHasBegun(t *testing.T) {
	r := newRig(t)
	r.enter(1, "", r.PreviewKey())
	r.upload(1, answers(1, 3, 0))
	longer := variability(t)
	longer.Phases[0].Blocks = 11
	must(t, r.restart(longer)) // previews do not bind the design
	r.enter(2, "", "")
	for want, change := range map[string]func(*study.Study){
		"phases[learning].blocks was 11, and is now 12": func(s *study.Study) { s.Phases[0].Blocks = 12 },
		"items[N6].at was [190], and is now [191]":      func(s *study.Study) { s.Conditions[1].Items[11].At[0] = 191 },
		"timing.feedback was 2000, and is now 1000":     func(s *study.Study) { s.Browser.Timing.Feedback = new(1000) },
		"keys was [a, b], and is now [f, j]":            func(s *study.Study) { s.Browser.Keys = []string{"f", "j"} },
	} {
		changed := longer.Clone()
		change(changed)
		if err := r.restart(changed); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("for %s: %v", want, err)
		}
	}
	must(t, r.restart(longer))
}

func TestPeopleKeepTheWordingThatTheyBeganWith(t *testing.T) {
	r := newRig(t)
	before := r.enter(1, "", "").Trials[0].Instructions
	fixed := variability(t)
	fixed.Browser.Instructions, fixed.Browser.Consent, fixed.Browser.Code = "New words.", "New consent.", "NEW"
	must(t, r.restart(fixed))
	must(t, r.restart(fixed))
	early, late := r.upload(1, "{}"), r.enter(2, "", "")
	if early.Wording != 1 || early.Trials[0].Instructions != before || late.Wording != 2 || late.Trials[0].Instructions != "New words." {
		t.Errorf("the first person has %+v, and the second %+v", early, late)
	}
	if config := parse[task.Config](t, r.request("/api/study?wording=1", "", "")); !strings.HasPrefix(config.Consent, "This is a study of how people learn") {
		t.Errorf("the first consent became %q", config.Consent)
	}
	if code := r.upload(1, answers(1, 166, 0)).Ending.Code; code != "NEW" {
		t.Errorf("the code is %s", code)
	}
}

// TestAFullDiskIsToldToBoth caps the file's pages, which gives the error of a full disk.
func TestAFullDiskIsToldToBoth(t *testing.T) {
	var writer sqlite.ExecQuerierContext
	sqlite.RegisterConnectionHook(func(conn sqlite.ExecQuerierContext, dsn string) error {
		if strings.Contains(dsn, t.Name()) && strings.Contains(dsn, "_synchronous") {
			writer = conn
		}
		return nil
	})
	r := newRig(t)
	limit := func(pages int) {
		_, err := writer.ExecContext(context.Background(), fmt.Sprint("PRAGMA max_page_count = ", pages), nil)
		must(t, err)
	}
	r.enter(1, "", "")
	limit(1)
	w := r.request("/api/save", token(1), answers(1, 119, 0))
	if w.Code != http.StatusInsufficientStorage || !strings.Contains(w.Body.String(), "disk is full") || r.upload(1, "{}").Done != 0 {
		t.Fatalf("the participant is told %d: %s", w.Code, w.Body)
	}
	if len(r.notes) != 1 || !strings.Contains(r.notes[0], "disk is full") || r.overview().Trouble != r.notes[0] {
		t.Errorf("the researcher is told %q and %q", r.notes, r.overview().Trouble)
	}
	limit(100000)
	r.clock = r.clock.Add(time.Minute)
	if done := r.upload(1, answers(1, 119, 0)).Done; done != 119 || r.overview().Trouble != "" {
		t.Errorf("with room again, %d trials are saved", done)
	}
}

// frozen goes on with a database as a release wrote it. Never change its file.
func frozen(t *testing.T, file string) *rig {
	r := newRig(t)
	r.stop()
	must(t, os.Remove(r.path))
	dump, err := os.ReadFile("../testdata/" + file)
	must(t, err)
	db, err := sql.Open("sqlite", r.path)
	must(t, err)
	_, err = db.Exec(string(dump))
	must(t, err)
	var text []byte
	must(t, errors.Join(db.QueryRow("SELECT text FROM studies").Scan(&text), db.Close()))
	s, err := study.Parse(file, text)
	must(t, err)
	must(t, r.restart(s))
	return r
}

func TestVersion1(t *testing.T) {
	r := frozen(t, "version1.sql")
	if first, second := r.upload(1, "{}"), r.upload(2, "{}"); first.Ending == nil || second.Done != 3 || second.Feedback == nil {
		t.Errorf("resumed at %+v and %+v", first, second)
	}
	r.upload(2, answers(4, 7, 0))
	csv := r.request("/api/researcher/export?table=trials", testSecret, "").Body.String()
	if rows := strings.Count(csv, "\n") - 1; rows != 14 {
		t.Errorf("exported\n%s", csv)
	}
}

// Its study has every kind of order and sample. Each person resumes only if their seed still deals what it did.
func TestVersion2(t *testing.T) {
	r := frozen(t, "version2.sql")
	for person, done := range map[int]int{1: 0, 2: 0, 3: 5, 4: 0, 5: 2} {
		if state := r.upload(person, "{}"); (state.Ending != nil) != (done == 0) || done > 0 && state.Done != done {
			t.Errorf("person %d resumes at %+v", person, state)
		}
	}
	if st := r.overview(); st.Total.Finished != 2 || st.leftOut != (leftOut{SetAside: 1, Restarts: 1}) {
		t.Errorf("the page has %+v", st)
	}
	people := r.table("people")
	var lengths, ratings []string
	for _, row := range r.exported() {
		if row["participant"] == people[0]["participant"] {
			lengths, ratings = append(lengths, row["x_length"]), append(ratings, row["confidence"])
		}
	}
	const shown = "300 100 300 166.10413 147.46996 136.42591 209.66616 237.20473 213.12911 166.10413 147.46996 136.42591 237.20473 209.66616 213.12911 200" // as the page was told
	if strings.Join(lengths, " ") != shown || strings.Join(ratings, "") != "2" {
		t.Errorf("the first person has the lengths %v and the ratings %q", lengths, ratings)
	}
	if len(people) != 2 || people[0]["q_age"] != "21" || people[0]["q_remark"] != "no" || people[1]["q_remark"] != "" {
		t.Errorf("the people are %v", people)
	}
}

func TestVersion2WithEveryKindOfEventAndField(t *testing.T) {
	r := frozen(t, "version2-events.sql")
	if r.upload(1, "{}").Ending == nil {
		t.Error("the person has not finished")
	}
	for table, columns := range map[string]map[string]string{
		"events": {
			"event": "input,window,calibration,check-failed,break,focus-lost,held,focus-back,reload,zoom,refused",
			"value": `keyboard,1280x800,4,1,4000,,hidden,,,2,409 {"answer":{"number":9}}`,
		},
		"trials": {
			"response": "short,,short,long", "timed_out": "FALSE,TRUE,FALSE,FALSE", "holds": "0,1,0,0",
			"fixation_ms": "501,502,,", "mask_ms": "101,102,,", "typicality": ",,5,2", "typicality_rt": ",,803,804",
			"old": ",,TRUE,FALSE", "old_rt": ",,703,704", "studied": ",,TRUE,FALSE",
		},
		"people": {"check_attempts": "2", "q_hand": "right", "q_effort": "3", "holds": "1", "window": "1280x800"},
	} {
		rows := r.table(table)
		for column, want := range columns {
			var cells []string
			for _, row := range rows {
				cells = append(cells, row[column])
			}
			if got := strings.Join(cells, ","); got != want {
				t.Errorf("%s of %s is %s, want %s", column, table, got, want)
			}
		}
	}
}

func TestSetsMayBeNamedInMidStudy(t *testing.T) {
	r := newRig(t)
	r.enter(1, "", "")
	r.upload(1, answers(1, 166, 0))
	s := variability(t)
	s.Sets = map[string][]string{"border": {"N6"}}
	must(t, r.restart(s))
	for _, row := range r.exported() {
		if (row["item_sets"] == "border") != (row["item"] == "N6") {
			t.Fatalf("a row is %v", row)
		}
	}
}

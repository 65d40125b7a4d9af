package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
)

// Reader reads a database, whether or not a server is writing to it.
type Reader struct{ db *sql.DB }

// OpenReader opens the database at path. It never creates or changes one.
func OpenReader(path string) (*Reader, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, os.ErrNotExist):
		return nil, fmt.Errorf("there is no database %s; give --db the file that varicat serve wrote", path)
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; give --db the file that varicat serve wrote", path)
	}
	db, err := connect(path, "mode=ro&_busy_timeout=5000", 4)
	if err != nil {
		return nil, err
	}
	if err := checkVersion(db); err != nil {
		db.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Reader{db}, nil
}

// Close closes the database.
func (r *Reader) Close() error { return r.db.Close() }

// Wordings lists the versions of the study file, oldest first.
func (r *Reader) Wordings() (all []Wording, err error) {
	var w Wording
	err = each(r.db, "SELECT wording, text FROM studies ORDER BY 1", nil, []any{&w.Number, &w.Text}, func() { all = append(all, w) })
	return all, err
}

// Images returns the study's images by their paths.
func (r *Reader) Images() (map[string][]byte, error) {
	images := map[string][]byte{}
	var path string
	var data []byte
	err := each(r.db, "SELECT path, data FROM images", nil, []any{&path, &data}, func() { images[path] = data })
	return images, err
}

// People lists everyone but the previews, in order of arrival.
func (r *Reader) People() ([]Person, error) { return r.people("repeat FROM roster ORDER BY id") }

// ErrUnknown is the error of Find for a token that nobody has.
var ErrUnknown = errors.New("unknown participant")

// Find returns the person who holds a token. It does not work out Repeat.
func (r *Reader) Find(tokenHash []byte) (Person, error) {
	found, err := r.people("false FROM people WHERE token_hash = ?", tokenHash)
	if err != nil {
		return Person{}, err
	}
	if len(found) == 0 {
		return Person{}, ErrUnknown
	}
	return found[0], nil
}

func (r *Reader) people(rest string, args ...any) (all []Person, err error) {
	var p Person
	err = each(r.db, "SELECT id, pseudonym, recruiting_id, preview, condition, naming, seed, wording, started, last_seen, trials, finished, "+rest, args,
		[]any{&p.ID, &p.Pseudonym, &p.RecruitingID, &p.Preview, &p.Condition, &p.Naming, &p.Seed, &p.Wording, &p.Started, &p.LastSeen, &p.Trials, &p.Finished, &p.Repeat},
		func() { all = append(all, p) })
	return all, err
}

// Record returns all that is held of a person, each kind in order.
func (r *Reader) Record(person int64) (Record, error) {
	var all Record
	var t Trial
	var s Sum
	var e Event
	args := []any{person}
	err := errors.Join(
		each(r.db, `SELECT number, phase, block, item, category, response, feedback, key, rt, onset, gap, px_per_mm, zoom, sound, saved,
			stimulus_time, feedback_delay, feedback_time FROM trials WHERE person = ? ORDER BY number`, args,
			[]any{&t.Number, &t.Phase, &t.Block, &t.Item, &t.Category, &t.Response, &t.Feedback, &t.Key, &t.RT, &t.Onset, &t.Gap, &t.PxPerMM, &t.Zoom, &t.Sound,
				&t.Saved, &t.StimulusTime, &t.FeedbackDelay, &t.FeedbackTime},
			func() { all.Trials = append(all.Trials, t) }),
		each(r.db, "SELECT number, phase, a, b, answer, rt FROM sums WHERE person = ? ORDER BY number", args,
			[]any{&s.Number, &s.Phase, &s.A, &s.B, &s.Answer, &s.RT}, func() { all.Sums = append(all.Sums, s) }),
		each(r.db, "SELECT id, trial, kind, value, time FROM events WHERE person = ? ORDER BY time, id", args,
			[]any{&e.ID, &e.Trial, &e.Kind, &e.Value, &e.Time}, func() { all.Events = append(all.Events, e) }))
	return all, err
}

// Scores counts right answers by block, over everyone but previews and repeats.
func (r *Reader) Scores() (all []Score, err error) {
	var s Score
	err = each(r.db, `SELECT condition, phase, block, sum(response = category), count(*) FROM roster CROSS JOIN trials ON person = id
		WHERE NOT repeat AND category != '' AND response != '' GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`, nil,
		[]any{&s.Condition, &s.Phase, &s.Block, &s.Right, &s.Answers}, func() { all = append(all, s) })
	return all, err
}

type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
}

// each scans every row of a query into the same places, and calls visit after each.
func each(q querier, query string, args, into []any, visit func()) error {
	rows, err := q.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		visit()
	}
	return rows.Err()
}

package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
)

// Reader reads a database, whether or not a server is writing to it.
type Reader struct {
	db    *sql.DB
	reads *statements
}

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
	return &Reader{db, newStatements(db)}, nil
}

// Close closes the database.
func (r *Reader) Close() error { return r.db.Close() }

// Wordings lists the versions of the study file, oldest first.
func (r *Reader) Wordings() (all []Wording, err error) {
	var w Wording
	err = r.reads.each("SELECT wording, text FROM studies ORDER BY 1", nil, []any{&w.Number, &w.Text}, func() { all = append(all, w) })
	return all, err
}

// Images returns the study's images by their paths.
func (r *Reader) Images() (map[string][]byte, error) {
	images := map[string][]byte{}
	var path string
	var data []byte
	err := r.reads.each("SELECT path, data FROM images", nil, []any{&path, &data}, func() { images[path] = data })
	return images, err
}

// People lists everyone but the previews, in order of arrival.
//
// Someone who starts again in another browser has a second record. Of an id's
// finished records the one that began first counts, so breaking off costs nobody
// their data, and nobody can displace a record by giving its id afterwards.
func (r *Reader) People() ([]Person, error) {
	all, err := r.people("NOT preview ORDER BY id")
	latest := map[string]*Person{}
	for i := range all {
		p := &all[i]
		if before := latest[p.RecruitingID]; before != nil && p.RecruitingID != "" {
			p.Repeat, p.EarlierTrials = before.Repeat || before.Finished, before.EarlierTrials+before.Trials
		}
		latest[p.RecruitingID] = p
	}
	return all, err
}

// ErrUnknown is the error of Find for a token that nobody has.
var ErrUnknown = errors.New("unknown participant")

// Find returns the person who holds a token. It works out neither Repeat nor EarlierTrials.
func (r *Reader) Find(tokenHash []byte) (Person, error) {
	found, err := r.people("token_hash = ?", tokenHash)
	if err != nil {
		return Person{}, err
	}
	if len(found) == 0 {
		return Person{}, ErrUnknown
	}
	return found[0], nil
}

func (r *Reader) people(where string, args ...any) (all []Person, err error) {
	var p Person
	err = r.reads.each("SELECT id, pseudonym, recruiting_id, preview, condition, naming, seed, wording, started, last_seen, trials, finished FROM people WHERE "+where, args,
		[]any{&p.ID, &p.Pseudonym, &p.RecruitingID, &p.Preview, &p.Condition, &p.Naming, &p.Seed, &p.Wording, &p.Started, &p.LastSeen, &p.Trials, &p.Finished},
		func() { all = append(all, p) })
	return all, err
}

// Record returns all that is held of a person, each kind in order.
func (r *Reader) Record(person int64) (Record, error) { return r.record(person, "true") }

// RecordOf returns p's record up to p.Trials, though more may have come since.
// If brief, it has only the first and the last of these trials.
func (r *Reader) RecordOf(p Person, brief bool) (Record, error) {
	which, want := "number <= ?2", p.Trials
	if brief {
		which, want = "number IN (min(1, ?2), ?2)", min(p.Trials, 2)
	}
	all, err := r.record(p.ID, which, p.Trials)
	if err == nil && len(all.Trials) < want {
		err = fmt.Errorf("the database lacks trials of %s, as if it was copied while being written; stop the server and copy it again", p.Pseudonym)
	}
	return all, err
}

func (r *Reader) record(person int64, whichTrials string, more ...any) (Record, error) {
	var all Record
	var t Trial
	var s Sum
	var e Event
	args := []any{person}
	err := errors.Join(
		r.reads.each(`SELECT number, phase, block, item, category, response, feedback, key, rt, onset, gap, px_per_mm, zoom, sound, saved,
			stimulus_time, feedback_delay, feedback_time FROM trials WHERE person = ?1 AND `+whichTrials+" ORDER BY number", append(args, more...),
			[]any{&t.Number, &t.Phase, &t.Block, &t.Item, &t.Category, &t.Response, &t.Feedback, &t.Key, &t.RT, &t.Onset, &t.Gap, &t.PxPerMM, &t.Zoom, &t.Sound,
				&t.Saved, &t.StimulusTime, &t.FeedbackDelay, &t.FeedbackTime},
			func() { all.Trials = append(all.Trials, t) }),
		r.reads.each("SELECT number, phase, a, b, answer, rt FROM sums WHERE person = ? ORDER BY number", args,
			[]any{&s.Number, &s.Phase, &s.A, &s.B, &s.Answer, &s.RT}, func() { all.Sums = append(all.Sums, s) }),
		r.reads.each("SELECT id, trial, kind, value, time FROM events WHERE person = ? ORDER BY time, id", args,
			[]any{&e.ID, &e.Trial, &e.Kind, &e.Value, &e.Time}, func() { all.Events = append(all.Events, e) }))
	return all, err
}

// Scores counts a person's right answers by block, over the trials from first to last.
func (r *Reader) Scores(person int64, first, last int) (all []Score, err error) {
	var s Score
	err = r.reads.each(`SELECT phase, block, sum(response = category), count(*) FROM trials
		WHERE person = ? AND number BETWEEN ? AND ? AND category != '' AND response != '' GROUP BY 1, 2`, []any{person, first, last},
		[]any{&s.Phase, &s.Block, &s.Right, &s.Answers}, func() { all = append(all, s) })
	return all, err
}

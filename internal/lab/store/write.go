package store

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"strings"
	"time"
)

// ActiveFor is how long someone who has gone quiet keeps a place in the balance.
const ActiveFor = 15 * time.Minute

// StartOver empties a database that holds nothing but previews, and stores the
// images of a new design.
func (s *Store) StartOver(images map[string][]byte) error {
	return s.commit(func(t *transaction) error {
		// The foreign keys refuse this if anyone real has begun.
		if _, err := t.Exec("DELETE FROM people WHERE preview; DELETE FROM studies; DELETE FROM images"); err != nil {
			return err
		}
		for path, data := range images {
			if err := t.exec("INSERT INTO images VALUES (?, ?)", path, data); err != nil {
				return err
			}
		}
		return nil
	})
}

// AddWording stores a version of the study file, and returns its number.
func (s *Store) AddWording(text string, now time.Time) (number int, err error) {
	err = s.commit(func(t *transaction) error {
		return t.QueryRow("INSERT INTO studies (added, text) VALUES (?, ?) RETURNING wording", now.UnixMilli(), text).Scan(&number)
	})
	return number, err
}

// Join adds a person, unless the token has one already. Of p it reads
// RecruitingID, Preview, Seed and Wording. The person goes to the cell that
// choose picks, given how many finished or active people each cell has.
func (s *Store) Join(tokenHash []byte, p Person, now time.Time, choose func(filled map[Cell]int) Cell) error {
	return s.commit(func(t *transaction) error {
		if err := t.QueryRow("SELECT id FROM people WHERE token_hash = ?", tokenHash).Scan(&p.ID); !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		filled, err := t.filled(p.Preview, now)
		if err != nil {
			return err
		}
		cell := choose(filled)
		return t.exec(`INSERT INTO people (token_hash, pseudonym, recruiting_id, preview, condition, naming, seed, wording, started, last_seen)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			tokenHash, "p"+strings.ToLower(rand.Text()[:10]), p.RecruitingID, p.Preview, cell.Condition, cell.Naming, p.Seed, p.Wording, now.UnixMilli(), now.UnixMilli())
	})
}

// filled counts the people in each cell. Previews are balanced among
// themselves, so that a few of them show every condition.
func (t *transaction) filled(preview bool, now time.Time) (map[Cell]int, error) {
	from := "roster WHERE (finished OR last_seen > ?) AND NOT repeat"
	if preview {
		from = "people WHERE last_seen > ? AND preview"
	}
	filled := map[Cell]int{}
	var cell Cell
	var n int
	err := each(t, "SELECT condition, naming, count(*) FROM "+from+" GROUP BY 1, 2", []any{now.Add(-ActiveFor).UnixMilli()},
		[]any{&cell.Condition, &cell.Naming, &n}, func() { filled[cell] = n })
	return filled, err
}

// Save adds to a person's record, all or nothing, and notes p.Trials and
// p.Finished. What was saved first stands: a second trial or sum of the same
// number is an error, and a second timing or event is ignored.
func (s *Store) Save(p Person, more Record, timings []Timing, now time.Time) error {
	return s.commit(func(t *transaction) error {
		var err error
		exec := func(query string, args ...any) {
			if err == nil {
				err = t.exec(query, args...)
			}
		}
		for _, r := range more.Trials {
			exec("INSERT INTO trials VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL)",
				p.ID, r.Number, r.Phase, r.Block, r.Item, r.Category, r.Response, r.Feedback,
				r.Key, r.RT, r.Onset, r.Gap, r.PxPerMM, r.Zoom, r.Sound, now.UnixMilli())
		}
		for _, r := range timings {
			exec(`UPDATE trials SET stimulus_time = ?, feedback_delay = ?, feedback_time = ?
				WHERE person = ? AND number = ? AND stimulus_time IS NULL AND feedback_time IS NULL`,
				r.StimulusTime, r.FeedbackDelay, r.FeedbackTime, p.ID, r.Number)
		}
		for _, r := range more.Sums {
			exec("INSERT INTO sums VALUES (?, ?, ?, ?, ?, ?, ?)", p.ID, r.Number, r.Phase, r.A, r.B, r.Answer, r.RT)
		}
		for _, r := range more.Events {
			exec("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", p.ID, r.ID, r.Trial, r.Kind, r.Value, r.Time)
		}
		exec("UPDATE people SET trials = ?, finished = ?, last_seen = ? WHERE id = ?", p.Trials, p.Finished, now.UnixMilli(), p.ID)
		return err
	})
}

package store

import (
	"crypto/rand"
	"strings"
	"time"
)

// StartOver empties a database that holds nothing but previews, and stores the
// images of a new design.
func (s *Store) StartOver(images map[string][]byte) error {
	return s.commit(func(t *statements) error {
		// The foreign keys refuse this if anyone real has begun.
		if err := t.exec("DELETE FROM people WHERE preview; DELETE FROM studies; DELETE FROM images"); err != nil {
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
	err = s.commit(func(t *statements) error {
		return t.each("INSERT INTO studies (added, text) VALUES (?, ?) RETURNING wording", []any{now.UnixMilli(), text}, []any{&number}, func() {})
	})
	return number, err
}

// Join adds a person and returns their ID, which is 0 if the token has one
// already. Of p it reads RecruitingID, Preview, Cell, Seed, Wording and Started.
func (s *Store) Join(tokenHash []byte, p Person) (id int64, err error) {
	err = s.commit(func(t *statements) error {
		id = 0
		return t.each(`INSERT INTO people (token_hash, pseudonym, recruiting_id, preview, condition, naming, seed, wording, started, last_seen)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (token_hash) DO NOTHING RETURNING id`,
			[]any{tokenHash, "p" + strings.ToLower(rand.Text()[:10]), p.RecruitingID, p.Preview, p.Condition, p.Naming, p.Seed, p.Wording, p.Started, p.Started},
			[]any{&id}, func() {})
	})
	return id, err
}

// Save adds to a person's record, all or nothing, and notes p.Trials, p.Finished
// and p.LastSeen. What was saved first stands: a second trial or sum of the same
// number is an error, and a second timing or event is ignored.
func (s *Store) Save(p Person, more Record, timings []Timing) error {
	return s.commit(func(t *statements) error {
		var err error
		exec := func(query string, args ...any) {
			if err == nil {
				err = t.exec(query, args...)
			}
		}
		for _, r := range more.Trials {
			exec("INSERT INTO trials VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL)",
				p.ID, r.Number, r.Phase, r.Block, r.Item, r.Category, r.Response, r.Feedback,
				r.Key, r.RT, r.Onset, r.Gap, r.PxPerMM, r.Zoom, r.Sound, p.LastSeen)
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
		exec("UPDATE people SET trials = ?, finished = ?, last_seen = ? WHERE id = ?", p.Trials, p.Finished, p.LastSeen, p.ID)
		return err
	})
}

package task

import (
	"net/url"
	"strings"

	"example.org/varicat/internal/lab/store"
)

// These are what the server and the page say to each other. The page's side is
// types.js. None of them has the name of an item, a category, a phase or a condition.

// Config is what anyone may know of the study.
type Config struct {
	Database     string         `json:"database"`
	Wording      int            `json:"wording"`
	Title        string         `json:"title"`
	Consent      string         `json:"consent"`
	Prompt       string         `json:"prompt"`
	Right        string         `json:"right"`
	Wrong        string         `json:"wrong"`
	Labels       []string       `json:"labels"`
	Keys         []string       `json:"keys"`
	Kind         string         `json:"kind"`
	Sound        bool           `json:"sound"`
	Calibrate    bool           `json:"calibrate"`
	Timing       map[string]int `json:"timing"`
	Room         Room           `json:"room"`
	IDParameters []string       `json:"idParameters"`
	NeedsID      bool           `json:"needsId"`
}

// Room is an area in the study's pixels.
type Room struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Look is the kind of a stimulus, and the value of each of its features.
type Look map[string]any

// State is where a participant stands.
type State struct {
	Wording  int       `json:"wording"`
	Done     int       `json:"done"`
	Trials   []Trial   `json:"trials"`
	Feedback *Feedback `json:"feedback,omitempty"`
	Ending   *Ending   `json:"ending,omitempty"`
}

// Trial is a trial to be shown.
type Trial struct {
	Number       int       `json:"number"`
	Mode         string    `json:"mode"` // feedback, test, observe or together
	Look         Look      `json:"look"`
	Progress     string    `json:"progress"`
	Label        string    `json:"label,omitempty"` // only where no answer is asked
	Examples     []Example `json:"examples,omitempty"`
	Sums         []Problem `json:"sums,omitempty"`
	Instructions string    `json:"instructions,omitempty"`
}

// Example is a labeled stimulus that stays on the screen.
type Example struct {
	Look  Look   `json:"look"`
	Label string `json:"label"`
}

// Problem is an addition problem.
type Problem struct {
	Number int `json:"number"`
	A      int `json:"a"`
	B      int `json:"b"`
}

// Feedback belongs to the last saved trial.
type Feedback struct {
	Trial Trial  `json:"trial"`
	Label string `json:"label"`
	Right bool   `json:"right"`
}

// Ending is told only to someone whose every trial is saved.
type Ending struct {
	Debriefing string `json:"debriefing"`
	Code       string `json:"code"`
	Redirect   string `json:"redirect"`
}

// Entry is one thing that the page has recorded.
type Entry struct {
	Answer *Answer       `json:"answer,omitempty"`
	Timing *store.Timing `json:"timing,omitempty"`
	Sum    *Sum          `json:"sum,omitempty"`
	Event  *store.Event  `json:"event,omitempty"`
}

// Answer completes a trial.
type Answer struct {
	store.Answer
	Choice *int `json:"choice"` // index into the labels; nil where no answer is asked
}

// Sum answers a Problem.
type Sum struct {
	Number int     `json:"number"`
	Answer int     `json:"answer"`
	RT     float64 `json:"rt"`
}

// Config returns the public part of the task.
func (t *Task) Config(database string) Config {
	b := t.browser
	parameters := []string{"PROLIFIC_PID", "sona_id", "survey_code", "participant", "id"}
	if b.IDParameter != "" {
		parameters = []string{b.IDParameter}
	}
	return Config{
		Database: database, Wording: t.Wording, Title: b.Title, Consent: b.Consent, Prompt: b.Prompt, Right: b.Right, Wrong: b.Wrong,
		Labels: b.Labels, Keys: b.Keys, Kind: b.Stimulus, Sound: *b.Sound, Calibrate: *b.Calibrate,
		Timing: map[string]int{"feedback": *b.Timing.Feedback, "gap": *b.Timing.Gap, "observe": *b.Timing.Observe},
		Room:   t.room, IDParameters: parameters, NeedsID: b.IDParameter != "" || strings.Contains(b.Redirect, "{id}"),
	}
}

// Complete adds the completion code and the way back to the recruiting site.
func (t *Task) Complete(e *Ending, recruitingID string) {
	id := strings.ReplaceAll(url.QueryEscape(recruitingID), "+", "%20") // in a path, + is not a space
	e.Code, e.Redirect = t.browser.Code, strings.ReplaceAll(t.browser.Redirect, "{id}", id)
}

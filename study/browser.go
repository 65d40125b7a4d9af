package study

import (
	"cmp"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"

	"example.org/varicat/internal/format/yamlfile"
)

const (
	maxDuration = 600_000 // milliseconds
	maxSums     = 100
	maxPoints   = 9
)

// Browser says how people meet a study in a web browser. What is left out gets
// a default when the study is served. Only then is it checked against the items
// and phases, so that it never stands in the way of simulating a changed design.
type Browser struct {
	Language string `yaml:"language"` // a BCP 47 tag, such as de

	Title        string `yaml:"title"` // for participants, as the study's own may give the question away
	Consent      string `yaml:"consent"`
	Instructions string `yaml:"instructions"`
	Debriefing   string `yaml:"debriefing"`
	Prompt       string `yaml:"prompt"`
	Right        string `yaml:"right"` // feedback, in which {label} stands for the correct answer
	Wrong        string `yaml:"wrong"`
	Minutes      int    `yaml:"minutes"` // the expected length, for the first screen

	Labels         []string `yaml:"labels"` // what participants call the categories
	Keys           []string `yaml:"keys"`   // one for each label
	Counterbalance *bool    `yaml:"counterbalance"`

	Stimulus  string             `yaml:"stimulus,lower"` // line, grating, tone, shape, dots, cues, image or audio
	Features  map[string]Feature `yaml:"features"`
	Cues      map[string]string  `yaml:"cues"`    // the words for each dimension
	Images    string             `yaml:"images"`  // a path with {item}, from the study file's folder
	Audio     string             `yaml:"audio"`   // likewise
	Shuffle   *bool              `yaml:"shuffle"` // deal the dimensions to the features anew for each person
	Calibrate *bool              `yaml:"calibrate"`
	Sound     *bool              `yaml:"sound"` // feedback has a tone

	Timing   Timing                  `yaml:"timing"`
	Ask      []string                `yaml:"ask"`            // the questions of a trial, in order: category, confidence, typicality or old
	Points   int                     `yaml:"points"`         // of the scales of confidence and typicality
	Breaks   int                     `yaml:"breaks"`         // a break follows every so many trials of a phase
	Progress string                  `yaml:"progress,lower"` // blocks, bar or none
	Phases   map[string]BrowserPhase `yaml:"phases"`         // by name

	Check         []Question `yaml:"check"`         // of the first instructions
	Questionnaire []Question `yaml:"questionnaire"` // after the last trial

	IDParameter string `yaml:"id_parameter"` // the part of the link that holds the recruiting id
	Code        string `yaml:"code"`         // shown on completion
	Redirect    string `yaml:"redirect"`     // offered on completion; {id} stands for the recruiting id

	Words map[string]string `yaml:"words"` // of buttons, headings and notices, by name
}

// Feature sets one property of the stimuli, such as a line's angle.
type Feature struct {
	// Source is the name of a dimension, or else a value for all stimuli.
	Source string `yaml:"dimension,required,scalar"`
	// To and From, each two numbers, map the dimension linearly. From defaults to its range.
	From []float64 `yaml:"from"`
	To   []float64 `yaml:"to"`
	// Values stand for the dimension's distinct values, in rising order.
	Values []string `yaml:"values"`
}

// Timing holds durations in milliseconds.
type Timing struct {
	Feedback *int `yaml:"feedback"`
	Gap      *int `yaml:"gap"`     // of blank screen before each stimulus
	Observe  *int `yaml:"observe"` // of a trial without a response

	// For these, 0 is none.
	Fixation *int `yaml:"fixation"`
	Stimulus *int `yaml:"stimulus"`
	Mask     *int `yaml:"mask"`
	Deadline *int `yaml:"deadline"` // for the first answer, from the stimulus's onset
	Delay    *int `yaml:"delay"`    // from the last answer to the feedback
}

// BrowserPhase is what the browser adds to a phase.
type BrowserPhase struct {
	Sums         int      `yaml:"sums"`         // addition problems before the phase
	Instructions *string  `yaml:"instructions"` // read before the phase; empty for none
	Together     bool     `yaml:"together"`     // its items are observed side by side, and stay through the next phase
	Timing       Timing   `yaml:"timing"`       // what differs from the study's
	Ask          []string `yaml:"ask"`          // in place of the study's
}

func (s *Study) checkBrowser() error {
	b := s.Browser
	if b == nil {
		return nil
	}
	return yamlfile.At(cmp.Or(b.checkLanguage(), b.checkResponses(), b.checkProcedure(), b.checkPhases(), b.checkForms(), b.checkRedirect()), "browser")
}

func (b *Browser) checkLanguage() error {
	if _, err := language.Parse(cmp.Or(b.Language, "en")); err != nil {
		return yamlfile.Errorf("language", "%.60q is not a language's code; give one such as de, he or pt-BR", b.Language)
	}
	return nil
}

func (b *Browser) checkResponses() error {
	if b.Labels != nil && b.Counterbalance == nil {
		return yamlfile.Errorf("labels", `add "counterbalance: true" if the labels are arbitrary and may trade places between people, or "counterbalance: false" if they mean something`)
	}
	if err := checkList("labels", b.Labels, 0, maxCategories, func(label string) string { return label }); err != nil {
		return err
	}
	if err := checkList("keys", b.Keys, 0, maxCategories, strings.ToLower); err != nil {
		return err
	}
	return yamlfile.Each("keys", b.Keys, func(key string) error {
		arrows := []string{"arrowleft", "arrowright", "arrowup", "arrowdown"}
		if utf8.RuneCountInString(key) != 1 && !slices.Contains(arrows, strings.ToLower(key)) {
			return errors.New("a key is one character, such as f, or one of: " + strings.Join(arrows, ", "))
		}
		return nil
	})
}

func (b *Browser) checkProcedure() error {
	switch kinds := []string{"blocks", "bar", "none"}; {
	case b.Progress != "" && !slices.Contains(kinds, b.Progress):
		return yamlfile.Unknown("progress", "progress", b.Progress, kinds)
	case b.Points != 0 && (b.Points < 2 || b.Points > maxPoints):
		return yamlfile.Errorf("points", "points is %d; give 2 to %d, so that each has a key", b.Points, maxPoints)
	case b.Breaks < 0:
		return yamlfile.Errorf("breaks", "breaks is %d; give the number of trials between two breaks", b.Breaks)
	case b.Minutes < 0:
		return yamlfile.Errorf("minutes", "minutes is %d; give the time that the study takes", b.Minutes)
	}
	return yamlfile.At(b.Timing.check(), "timing")
}

func (t Timing) check() error {
	// Less than a frame cannot be shown, and is likely to have been meant as seconds.
	const frame = 16
	check := func(key string, ms *int, least int, zeroIsNone bool) error {
		if n := given(ms, least); n < least && (n != 0 || !zeroIsNone) || n > maxDuration {
			return yamlfile.Errorf(key, "%s is %d; give milliseconds from %d to %d (2 seconds are 2000)", key, n, least, maxDuration)
		}
		return nil
	}
	return cmp.Or(
		check("feedback", t.Feedback, frame, false), check("gap", t.Gap, 0, true), check("observe", t.Observe, frame, false),
		check("fixation", t.Fixation, frame, true), check("stimulus", t.Stimulus, frame, true), check("mask", t.Mask, frame, true),
		check("deadline", t.Deadline, 100, true), check("delay", t.Delay, frame, true),
	)
}

func (b *Browser) checkPhases() error {
	for _, name := range slices.Sorted(maps.Keys(b.Phases)) {
		p := b.Phases[name]
		err := yamlfile.At(p.Timing.check(), "timing")
		if p.Sums < 0 || p.Sums > maxSums {
			err = yamlfile.Errorf("sums", "sums is %d; give a number from 0 to %d", p.Sums, maxSums)
		}
		if err != nil {
			return yamlfile.At(err, "phases", name)
		}
	}
	return nil
}

func (b *Browser) checkRedirect() error {
	if b.Redirect == "" {
		return nil
	}
	u, err := url.Parse(b.Redirect)
	switch {
	case err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http":
		return yamlfile.Errorf("redirect", "redirect must be a whole web address that begins with https://")
	case strings.ContainsAny(strings.ReplaceAll(b.Redirect, "{id}", ""), "{}") || strings.Contains(b.Redirect, "survey_code=XXX"):
		return yamlfile.Errorf("redirect", "redirect has a placeholder that would not be filled in; write {id} where the participant's id belongs")
	}
	return nil
}

package trials

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"example.org/varicat/internal/format/phrase"
)

const mostNotes = 12 // a folder of files can repeat one note many times

// usualEarly is how many trials a shuffled order may take to show two categories.
const usualEarly = 8

// Summary is what Read understood. Every trial is counted in just one of
// Scored, Outside, NoResponse, Stray and Early.
type Summary struct {
	Files, Trials int
	Feedback      int // trials that showed a label

	Scored     int
	Outside    int // not meeting Options.Score
	NoResponse int
	Stray      int // with a response that is no category
	Early      int // before feedback had shown the learner two categories

	Notes    []string // on what was skipped, joined or respelled
	Unusable []error  // one for each participant who was left out

	headline string
	strays   []string
	hasty    []string // people with many Early trials
	scoreAll bool
	scoring  bool // a model will be scored, so the first trials matter
}

// score decides which of a person's trials count in a likelihood. Someone with
// no feedback in the table was taught outside it, so has no first trials to spare.
func (s *Summary) score(p Person, taught bool) {
	trials, before := p.Trials, *s
	first, choice := None, false
	for i := range trials {
		t := &trials[i]
		if t.Restart {
			first, choice = None, !taught || s.scoreAll
		}
		kind := &s.Scored
		switch {
		case t.Omitted:
			kind = &s.Outside
		case t.Response == None:
			kind = &s.NoResponse
		case t.Response == stray:
			kind = &s.Stray
		case !choice:
			kind = &s.Early
		}
		*kind++
		t.Scored, t.Response = kind == &s.Scored, max(t.Response, None)
		if t.Shown != None {
			s.Feedback++
			first, choice = t.Shown, choice || first != None && first != t.Shown
		}
	}
	s.Trials += len(trials)
	if early, all := s.Early-before.Early, s.Early-before.Early+s.Scored-before.Scored; early > max(all/20, min(usualEarly, all/4)) {
		s.hasty = append(s.hasty, p.ID)
	}
}

func (s *Summary) describe(t *Table, strays []string, needs Needs) {
	s.strays, s.scoring = strays, needs.Stimuli
	s.headline = fmt.Sprintf("Read %s of %s from %s.\n", english.Plural(s.Trials, "trial", ""), english.Plural(len(t.People), "participant", ""), english.Plural(s.Files, "file", ""))
	if len(t.Dimensions) > 0 {
		s.headline += fmt.Sprintf("Dimensions: %s. ", phrase.List(t.Dimensions))
	}
	s.headline += fmt.Sprintf("Categories: %s. ", phrase.List(t.Categories))
	if t.FeedbackKnown {
		s.headline += fmt.Sprintf("Feedback on %s.", english.Plural(s.Feedback, "trial", ""))
	} else {
		s.headline += "Feedback not given."
	}
}

// String gives the summary in a few lines for a person to check.
func (s *Summary) String() string {
	lines := []string{s.headline}
	var reasons []string
	add := func(n int, why string) {
		if n > 0 {
			reasons = append(reasons, humanize.Comma(int64(n))+" "+why)
		}
	}
	add(s.Outside, "outside --score")
	add(s.NoResponse, "with no response")
	add(s.Stray, "with a response that is no category: "+strings.Join(s.strays, ", "))
	if s.scoring {
		add(s.Early, "before feedback had shown two categories")
	}
	switch why := strings.Join(reasons, "; "); {
	case s.scoring && why == "":
		lines = append(lines, "All trials are scored.")
	case s.scoring:
		lines = append(lines, fmt.Sprintf("Scored: %s. Not scored: %s.", humanize.Comma(int64(s.Scored)), why))
	case why != "":
		lines = append(lines, fmt.Sprintf("Not counted: %s.", why))
	}
	for _, note := range s.Notes[:min(len(s.Notes), mostNotes)] {
		lines = append(lines, note+".")
	}
	if more := len(s.Notes) - mostNotes; more > 0 {
		lines = append(lines, fmt.Sprintf("(%s more.)", english.Plural(more, "note", "")))
	}
	for _, err := range s.Unusable {
		lines = append(lines, fmt.Sprintf("Left out %v.", err))
	}
	return strings.Join(lines, "\n")
}

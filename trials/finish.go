package trials

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/sheet"
)

// finish settles what could only be known after the last row.
func (r *reader) finish(ctx context.Context, files []*dataFile) (*Table, error) {
	r.roster.flush()
	people := r.roster.people
	if err := r.checkRows(len(files)); err != nil {
		return nil, err
	}
	if err := cmp.Or(r.checkNameless(files), r.checkCodes(), r.checkCounts()); err != nil {
		return nil, err
	}
	unknown := r.feedback.unknown()
	if unknown != "" && r.Experience != "" && !r.feedback.said && r.feedback.odd == "" {
		r.notef("Took no trial to have had feedback, as the data do not say, so models start from %s and are taught nothing more; if some had, add --feedback-on", r.Experience)
		unknown = ""
	}
	if unknown != "" && r.Needs.Feedback {
		return nil, fmt.Errorf("%s, and a model that learns needs to know. %s", unknown, r.feedbackAdvice())
	}
	if unknown != "" && (r.feedback.said || r.feedback.odd != "") {
		r.notef("%s; it was not used", unknown)
	}
	names, index, err := r.labels.settle(people, unknown == "" && !r.feedback.flagged)
	if err != nil {
		return nil, err
	}
	if r.first.has(correct) && len(names) != 2 {
		return nil, fmt.Errorf("--map correct=%s can stand in only with two categories, and these data have %s; name the two with --categories, or map both the category and the response",
			r.mapped[correct], cmp.Or(phrase.List(names), "none"))
	}
	if r.Needs.Chance && r.labels.guessed && len(names) > 2 {
		return nil, fmt.Errorf("the responses are %s, and nothing says which of them are categories, so chance is unknown; list them, such as --categories %s,%s",
			phrase.List(names), names[0], names[1])
	}
	for _, word := range r.labels.doubtful(index) {
		r.notef("Took %q as missing; if it is a category, list it in --categories", word)
	}
	t := &Table{Dimensions: r.stimuli.names(), Categories: names, FeedbackKnown: unknown == "", Sets: r.sets.members(&r.ids), kept: r.kept, mapped: r.textRoles()}
	for _, k := range r.kept {
		k.respell()
	}
	r.summary.Notes = append(r.summary.Notes, r.stimuli.settle(people)...)
	r.respell(r.labels.respelled(names, index))
	if len(r.Cues) > 0 {
		if err := r.cues.settle(t, people); err != nil {
			return nil, err
		}
	}
	if r.Experience != "" && len(t.Dimensions) > 0 {
		read := func(ctx context.Context, s *sheet.Sheet) error { return readExperience(ctx, s, t) }
		if err := r.withSheet(ctx, new(sheet.Opener), &dataFile{path: r.Experience}, read); err != nil {
			return nil, err
		}
		r.notef("Read %s of experience", english.Plural(len(t.Experience), "item", ""))
	}
	if len(r.Sort) > 0 {
		if err := r.sort(); err != nil {
			return nil, err
		}
	}
	if err := r.admitAll(ctx, t, index); err != nil {
		return nil, err
	}
	if len(t.People) == 0 {
		return nil, noUsablePerson(r.summary.Unusable)
	}
	r.summary.describe(t, r.labels.unknownResponses(index), r.Needs)
	r.noteRows()
	r.summary.Notes = append(r.summary.Notes, r.fileNotes...)
	return t, r.checkTable(t)
}

// checkRows refuses rules that can only be slips, and data with no rows.
func (r *reader) checkRows(files int) error {
	notes, err := r.opener.Check()
	if err != nil {
		return err
	}
	r.summary.Notes = append(r.summary.Notes, notes...)
	for _, f := range []*sheet.Filter{r.where, r.feedback.rules, r.score} {
		notes, err := f.Check()
		if err != nil {
			return err
		}
		r.summary.Notes = append(r.summary.Notes, notes...)
	}
	switch {
	case len(r.roster.people) > 0:
		return nil
	case r.rows == 0 && files > 1:
		return fmt.Errorf("none of the %d files holds a trial", files)
	case r.dropped > 0:
		return fmt.Errorf("no trial meets --where '%s'", strings.Join(r.Where, "' and '"))
	}
	return fmt.Errorf("%s has a header but no trials", r.first.sheet.Name)
}

func (r *reader) respell(changes []string) {
	people := r.roster.people
	changes = slices.Concat(changes, r.roster.respelled,
		r.conditions.unify(people, textFields[condition], false),
		r.phases.unify(people, textFields[phase], false),
		r.blocks.unify(people, textFields[block], false),
		r.ids.unify(people, textFields[item], true))
	if len(changes) > 0 {
		r.notef("Read %s", phrase.List(changes))
	}
}

// admitAll gives the trials their final labels, checks that they make sense, and adds the people to t.
func (r *reader) admitAll(ctx context.Context, t *Table, index []int) error {
	in := r.inspect(t, index)
	for _, p := range r.roster.people {
		r.relabel(t, p, index)
		people, err := in.see(p)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		for _, p := range people {
			r.admit(t, p)
		}
	}
	err := in.conclude()
	t.AsIs = r.asIs()
	return err
}

// admit adds a person to t, unless they cannot be used.
func (r *reader) admit(t *Table, p *person) {
	taught := false
	for i := 0; i < len(p.trials) && !taught; i++ {
		taught = p.trials[i].Shown != None
	}
	if err := r.checkUsable(p, taught); err != nil {
		r.summary.Unusable = append(r.summary.Unusable, fmt.Errorf("participant %q: %w", p.id, err))
		return
	}
	person := Person{ID: p.id, Trials: p.trials}
	if r.counts != nil {
		person.Trials = r.expand(p.trials)
	}
	r.summary.score(person, taught)
	t.People = append(t.People, person)
}

// relabel gives a person's trials their final labels.
func (r *reader) relabel(t *Table, p *person, index []int) {
	for i := range p.trials {
		trial := &p.trials[i]
		if !t.FeedbackKnown {
			trial.Shown = None
		}
		withFeedback := trial.Shown != None
		if r.labels.relabel(trial, index); withFeedback && trial.Shown == None && !r.feedback.flagged {
			r.unlabeled++
		}
	}
}

// checkUsable says why a person's data cannot serve the caller.
func (r *reader) checkUsable(p *person, taught bool) error {
	if p.fault != nil {
		return p.fault
	}
	if r.Needs.Feedback && !r.Needs.Untaught && !taught {
		if r.roster.droppedTraining[p.id] != nil {
			return errors.New("--where leaves no trial with feedback to learn from; to learn from all trials and count only some, use --score instead")
		}
		if r.Needs.Responses && r.Experience == "" {
			return errors.New("no trial has both feedback and a category, so there is nothing to learn from; for what people knew before, add --experience")
		}
	}
	return nil
}

func noUsablePerson(faults []error) error {
	if len(faults) == 1 {
		return faults[0]
	}
	return fmt.Errorf("none of the %d participants can be used; for one, %w", len(faults), faults[0])
}

// checkTable refuses a table that cannot serve the caller at all.
func (r *reader) checkTable(t *Table) error {
	s := &r.summary
	answered := s.Scored + s.Early + s.Stray
	switch {
	case r.Needs.Responses && s.Stray*10 > answered:
		return fmt.Errorf("%d of %d responses are no category: %s. The categories are: %s. Turn keys into categories with --recode, such as --recode f=%s; "+
			"name categories that are never the right answer with --categories; or leave rows out with --where",
			s.Stray, answered, strings.Join(s.strays, ", "), phrase.List(t.Categories), slices.Concat(t.Categories, []string{"A"})[0])
	case r.Needs.Responses && answered == 0 && len(r.Score) > 0:
		return fmt.Errorf("no trial with a response meets --score '%s'", strings.Join(r.Score, "' and '"))
	case r.Needs.Responses && answered == 0:
		return errors.New("no trial has a response; if they are in another column, add --map response=COLUMN")
	case r.Needs.Stimuli && len(t.Categories) < 2:
		return errors.New("the data name fewer than two categories; list them all, such as --categories A,B")
	}
	return nil
}

// noteRows tells of what was left out or joined, and of what looks amiss.
func (r *reader) noteRows() {
	var lost, nameless []string
	crossing := 0
	for _, p := range r.roster.people {
		if p.crosses {
			crossing++
		}
		if sheet.Missing(p.id) {
			nameless = append(nameless, p.id)
		}
		if p.lostTraining && r.Needs.Stimuli {
			lost = append(lost, p.id)
		}
	}
	s, unmatched, silent := &r.summary, r.labels.unmatched(), 0
	if !r.Needs.Stimuli || !r.Needs.Responses {
		s.hasty = nil
	}
	if s.NoResponse*10 > s.Trials && s.Scored > 0 && r.labels.chosen() == 1 {
		silent = s.NoResponse
	}
	for _, note := range []struct {
		n    int
		text string
	}{
		{r.dropped, "--where left out " + english.Plural(r.dropped, "row", "")},
		{len(lost), "--where drops earlier training of " + english.Plural(len(lost), "participant", "") + ", which no model will have seen; --score would keep it"},
		{crossing, "The condition changes within " + english.Plural(crossing, "participant", "") + "; for a fresh learner there add --restart, and for different people --map participant=CONDITION+ID"},
		{len(nameless), "Took " + phrase.List(nameless) + " as a participant's id; if the id is missing there, leave those rows out with --where"},
		{r.unplaced, "There are no coordinates for " + english.Plural(r.unplaced, "trial", "") + ", first at " + r.firstUnplaced},
		{r.blank, "Skipped " + english.Plural(r.blank, "row", "") + " with no stimulus, category or response"},
		{r.unlabeled, "Feedback is true but there is no category on " + english.Plural(r.unlabeled, "trial", "") + ", so nothing is learned there"},
		{r.roster.splits, "--split found " + english.Plural(r.roster.splits, "more participant", "")},
		{r.retried, "Took a second try at a trial as a trial of its own, on " + english.Plural(r.retried, "row", "")},
		{r.labels.lists, "Took the first of several responses on " + english.Plural(r.labels.lists, "trial", "")},
		{len(unmatched), "--recode matched no response " + phrase.List(unmatched)},
		{len(s.hasty), "Over 5% of the responses of " + phrase.List(s.hasty) + " come before feedback had shown two categories, as in blocked training; --score all would score them"},
		{silent, "Every response is the same; if no response was an answer too, name its category, such as --recode =B"},
		{r.roster.joined, "Joined " + english.Plural(r.roster.joined, "later session", "") + " to the first, in the order of the files"},
		{len(r.roster.alike), "Kept apart as different people: " + phrase.List(r.roster.alike)},
	} {
		if note.n > 0 {
			r.notef("%s", note.text)
		}
	}
}

func (r *reader) notef(format string, args ...any) {
	r.summary.Notes = append(r.summary.Notes, fmt.Sprintf(format, args...))
}

package trials

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/sheet"
)

// This file has the signs in the categories and responses.

// answers gathers them over everyone.
type answers struct {
	byCategory []categoryUse
	responses  int
	strays     int

	// Where the responses are all 0 and 1, one is the category called 1, or else None.
	one         int
	onOne       share // responses of 1 where that is right
	onOthers    share
	early, late share // responses of 1, in the halves of each person's trials

	twins map[string]*extraRows // by phase

	categoryVaries, responseVaries int   // stimuli of one person
	wrongEarly, wrongLate          share // in the halves of a person's trials
	varying                        *Trial
	stimuli                        map[stimulusKey]stimulusUse
}

type categoryUse struct {
	first                 *Trial
	right, taught         int
	chosen, chosenRightly int
}

// extraRows counts the responses that adjoin another row of the same trial, by the look of it.
type extraRows struct {
	share
	first *Trial

	// Those with the same stimulus and response as a row beside them, and the wrong ones of those.
	echoes, wrongEchoes int
}

type stimulusUse struct {
	category, response             int
	categoryVaries, responseVaries bool
}

func (a *answers) see(in *inspection, p *person) {
	var twins *extraRows
	for i := range p.trials {
		t := &p.trials[i]
		if i == 0 || t.Phase != p.trials[i-1].Phase {
			if twins = a.twins[t.Phase]; twins == nil {
				twins = &extraRows{}
				a.twins[t.Phase] = twins
			}
		}
		if t.Shown != None {
			a.byCategory[t.Shown].taught++
		}
		if t.Category != None {
			use := &a.byCategory[t.Category]
			if use.right++; use.first == nil {
				use.first = t
			}
		}
		if t.Response == None {
			continue
		}
		a.seeResponse(t, 2*i < len(p.trials))
		if t.Response != stray && in.origin(t).answered {
			twins.see(in, t, p.trials[max(i-1, 0):min(i+2, len(p.trials))])
		}
	}
	if a.responseVaries <= 20+a.categoryVaries/20 { // past that, the matter is settled
		a.seeStimuli(p)
	}
}

func (a *answers) seeResponse(t *Trial, early bool) {
	if a.responses++; t.Response == stray {
		a.strays++
	} else if a.byCategory[t.Response].chosen++; t.Response == t.Category {
		a.byCategory[t.Response].chosenRightly++
	}
	if a.one == None || t.Category == None {
		return
	}
	side, half := &a.onOthers, &a.late
	if t.Category == a.one {
		side = &a.onOne
	}
	if early {
		half = &a.early
	}
	side.add(t.Response == a.one)
	half.add(t.Response == a.one)
}

// see looks for a row around t with its stimulus, and with no response or just the same one.
func (w *extraRows) see(in *inspection, t *Trial, around []Trial) {
	twin, echo := false, false
	for i := range around {
		if other := &around[i]; other != t && sameStimulus(t, other) && hasStimulus(t) {
			echo = echo || other.Response == t.Response
			twin = twin || other.Response == t.Response && other.RT == t.RT || other.Response == stray || !in.origin(other).answered
		}
	}
	if w.add(twin); w.first == nil && (twin || echo) {
		w.first = t
	}
	if echo {
		if w.echoes++; t.Category != None && t.Response != t.Category {
			w.wrongEchoes++
		}
	}
}

// show is true if nearly every response has a twin, or if every one is said twice, errors too.
func (w *extraRows) show(byVaricat bool) bool {
	return w.yes >= 2*leastRows && w.rate() >= 0.9 || w.echoes == w.of && w.wrongEchoes >= 2*leastRows && !byVaricat
}

func (a *answers) seeStimuli(p *person) {
	clear(a.stimuli)
	// In a test, the responses may vary even so, or else a learner may have settled on them.
	judged := func(t *Trial) bool {
		return t.Category != None && t.Response >= 0 && hasStimulus(t) && (t.Shown != None || t.Phase == p.trials[0].Phase)
	}
	total := 0
	for i := range p.trials {
		if judged(&p.trials[i]) {
			total++
		}
	}
	for i, n := 0, 0; i < len(p.trials); i++ {
		t := &p.trials[i]
		if t.Restart {
			clear(a.stimuli)
		}
		if !judged(t) {
			continue
		}
		if n++; 2*n <= total {
			a.wrongEarly.add(t.Response != t.Category)
		} else {
			a.wrongLate.add(t.Response != t.Category)
		}
		key := keyOf(t)
		use, seen := a.stimuli[key]
		if !seen {
			use = stimulusUse{category: t.Category, response: t.Response}
		}
		if t.Category != use.category && !use.categoryVaries {
			if use.categoryVaries, a.categoryVaries = true, a.categoryVaries+1; a.varying == nil {
				a.varying = t
			}
		}
		if t.Response != use.response && !use.responseVaries {
			use.responseVaries, a.responseVaries = true, a.responseVaries+1
		}
		a.stimuli[key] = use
	}
}

// checkExtraRows finds a phase in which nearly every response has another row of the same stimulus beside it.
func (in *inspection) checkExtraRows() error {
	var found *extraRows
	for _, twins := range in.answers.twins {
		if twins.show(in.writtenByVaricat()) && (found == nil || twins.first.row < found.first.row) {
			found = twins
		}
	}
	if found == nil || in.counts != nil {
		in.excused[signRows] = in.excused[signRows] || in.counts != nil
		return nil
	}
	return in.stop(signRows, "%s: the stimulus repeats on adjoining rows, with one response among them, and so for %d rows. "+
		"If each trial has several rows, such as fixation and feedback, keep one with %s; if each row is a trial, add --as-is rows", in.at(found.first), max(found.yes, found.echoes), in.whereFor(found.first))
}

// whereFor suggests the rule that keeps rows like t's, from an unmapped column of a few words that changes there.
func (r *reader) whereFor(t *Trial) string {
	for _, c := range r.setting(t).file.unmapped {
		if i, here := slices.BinarySearch(c.changes, t.row); here && i+2 < len(c.values) && c.changes[i+1] == t.row+1 {
			value := c.values[i+1]
			if _, number := sheet.ParseNumber(value); !number && len(value) < 40 && slices.Contains(c.values[i+2:], value) {
				return "--where, such as --where '" + c.name + "=" + value + "'"
			}
		}
	}
	return "--where 'COLUMN=VALUE'"
}

// checkAccuracy finds responses of 0 and 1 that are mostly 1 whatever the category.
func (in *inspection) checkAccuracy() error {
	a := &in.answers
	all, least := share{a.onOne.yes + a.onOthers.yes, a.onOne.of + a.onOthers.of}, min(a.onOne.rate(), a.onOthers.rate())
	common := a.onOne.of*5 > all.of*3 // and so is its response
	if a.one == None || common || least < 0.6 || all.above(0.5) < 2.2 || least < 0.7 && a.onOne.exceeds(a.onOthers) > 2 {
		return nil
	}
	if in.writtenByVaricat() && a.late.exceeds(a.early) < 3 { // a biased model does this, but not more and more
		in.excused[signAccuracy] = true
		return nil
	}
	column, one := in.first.name(response), in.table.Categories[a.one]
	return in.stop(signAccuracy, "%s is %s on %.0f%% of the trials whose category is %[2]s, and on %.0[4]f%% of the others. If it says whether the answer was right, add %[5]s; "+
		"if it is the category chosen, add --as-is accuracy", column, one, 100*a.onOne.rate(), 100*a.onOthers.rate(), flagFor("--map", "correct="+column))
}

// checkSwapped finds a right answer that varies for a stimulus while the response never does.
func (in *inspection) checkSwapped() error {
	a := &in.answers
	chosen := 0
	for _, use := range a.byCategory {
		chosen += min(use.chosen, 1)
	}
	if a.categoryVaries < leastRows || a.responseVaries*50 > a.categoryVaries || chosen < 2 || in.counts != nil {
		in.excused[signSwapped] = in.excused[signSwapped] || in.counts != nil && a.categoryVaries >= leastRows
		return nil
	}
	if in.writtenByVaricat() && a.wrongEarly.exceeds(a.wrongLate) < 3 { // a model without noise does this, but not less and less
		in.excused[signSwapped] = true
		return nil
	}
	truth, answer := in.first.name(category), in.first.name(response)
	return in.stop(signSwapped, "%s: %s varies for one person and stimulus, as it does in %d cases, while %s stays the same. If the two columns are swapped, swap them back in the file, or if they are so in every row, add %s; "+
		"if feedback was probabilistic and nobody wavered, add --as-is swapped", in.at(a.varying), truth, a.categoryVaries, answer, flagFor("--map", "category="+answer+",response="+truth))
}

func (in *inspection) writtenByVaricat() bool {
	return !slices.ContainsFunc(in.settings, func(s setting) bool { return !s.file.byVaricat })
}

// checkCategories finds a category that is likelier a code for "none".
func (in *inspection) checkCategories() error {
	a, names := &in.answers, in.table.Categories
	if len(names) < 3 || a.strays*10 > a.responses {
		return nil
	}
	total, taught := 0, 0
	for _, use := range a.byCategory {
		total, taught = total+use.right, taught+use.taught
	}
	for k, use := range a.byCategory {
		others := slices.Delete(slices.Clone(names), k, k+1)
		rare := use.right*10 <= total
		// A program may write its code in both columns.
		unchosen := use.chosen == 0 && (a.responses >= 3*leastRows || rare) || rare && use.chosen == use.right && use.chosenRightly == use.right
		untaught := use.taught == 0 && use.chosen == 0 && a.responses >= 30 && (taught > 0 || !in.table.FeedbackKnown)
		scarce := use.right*100 < total && use.chosen == 0 && a.responses >= 100
		isCode := unlike(names[k], others) || names[k] == "0" && (use.taught == 0 || use.right*20 <= total) && use.chosen == 0 && a.responses > 0
		switch {
		case use.right == 0 || !unchosen || !isCode && !untaught && !scarce:
		case len(in.Categories) > 0 || !isCode && in.writtenByVaricat():
			in.excused[signCategory] = true
		default:
			return in.stop(signCategory, "%s: the category %q is unlike the others (%s): it is on %d of %d trials, and nobody chooses it elsewhere. If it means that there is no category, add %s; "+
				"if it is one, add %s", in.at(use.first), names[k], phrase.List(others), use.right, total,
				flagFor("--missing", in.first.name(category)+"="+names[k]), flagFor("--categories", strings.Join(names, ",")))
		}
	}
	return nil
}

// unlike is true of a label of another kind than the others: a sign among words,
// a word among numbers, or a number among words or far from the other numbers.
func unlike(label string, others []string) bool {
	numbers, least, most := 0, math.Inf(1), math.Inf(-1)
	for _, other := range others {
		if x, ok := sheet.ParseNumber(other); ok {
			numbers, least, most = numbers+1, min(least, x), max(most, x)
		}
	}
	isSign := func(text string) bool {
		return !strings.ContainsFunc(text, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
	}
	x, isNumber := sheet.ParseNumber(label)
	switch {
	case !isNumber:
		return numbers == len(others) || isSign(label) && !slices.ContainsFunc(others, isSign)
	case numbers == 0:
		return true
	}
	return x < 0 && least >= 0 || x > most+2*(most-least) || x < least-2*(most-least) || x >= 9 && most < 9 && x > most+1
}

// categoryOne gives the category that a response of 1 or true names, if all responses are such truth values.
func (l *labels) categoryOne(index []int) int {
	one := None
	for i, word := range l.list {
		key := sheet.Key(word.text)
		switch {
		case l.answers[i] == 0 || word.missing:
		case key == "1" || key == "true":
			one = max(index[i], None)
		case key != "0" && key != "false":
			return None
		}
	}
	return one
}

package trials

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"example.org/varicat/internal/format/sheet"
)

// This file has the signs in a person's trial numbers.

// countsThrough is true if the numbers rise from the first row to the last, which settles the order.
func countsThrough(p *person) bool {
	if p.unnumbered {
		return false
	}
	for i := 1; i < len(p.trials); i++ {
		if p.trials[i].Number <= p.trials[i-1].Number {
			return false
		}
	}
	return true
}

// part is a stretch of an experiment within which no trial number comes twice.
type part struct {
	condition, phase, block string
	session                 *spelling
	learner                 int
}

// numbering follows a person's trials since they last began anew.
type numbering struct {
	trials   []*Trial
	parts    []part
	from     int
	latest   map[part]int // in trials
	numbers  map[part]map[int]bool
	through  bool // the numbers have run on from one phase or block into the next
	distinct map[string]bool
}

func (n *numbering) reset(i int) {
	n.from, n.through = i, false
	n.latest, n.numbers, n.distinct = map[part]int{}, map[part]map[int]bool{}, map[string]bool{}
}

func (n *numbering) add(i int) {
	t, here := n.trials[i], n.parts[i]
	if i > n.from {
		before := n.trials[i-1]
		n.through = n.through || t.Number > before.Number && (t.Phase != before.Phase || t.Block != before.Block)
	}
	if n.numbers[here] == nil {
		n.numbers[here], n.distinct[t.Block] = map[int]bool{}, true
	}
	n.latest[here], n.numbers[here][t.Number] = i, true
}

// retraces is true if most of the next trials have the places of earlier ones.
func (n *numbering) retraces(i int) bool {
	var seen share
	for j := i; j < min(i+10, len(n.trials), 2*i-n.from); j++ {
		seen.add(n.numbers[n.parts[j]][n.trials[j].Number])
	}
	return seen.yes*2 >= seen.of && (seen.yes > 1 || seen.of < 2 || n.trials[i].Number <= n.trials[n.from].Number)
}

// partsOf gives the part that each trial is in.
func (in *inspection) partsOf(p *person, keep func(*Trial) bool) (trials []*Trial, parts []part) {
	learner := 0
	trials, parts = in.trials[:0], in.parts[:0]
	for i := range p.trials {
		t := &p.trials[i]
		if t.Restart {
			learner++
		}
		if keep(t) {
			trials, parts = append(trials, t), append(parts, part{t.Condition, t.Phase, t.Block, in.setting(t).session, learner})
		}
	}
	in.trials, in.parts = trials, parts
	return trials, parts
}

// checkNumbers explains each step back in a person's trial numbers, or stops.
func (in *inspection) checkNumbers(p *person) error {
	if err := cmp.Or(in.checkSessions(p), in.checkConditions(p), in.checkCounters(p)); err != nil {
		return err
	}
	n := &numbering{}
	if n.trials, n.parts = in.partsOf(p, func(t *Trial) bool { return in.origin(t).numbered }); len(n.trials) == 0 {
		return in.checkReturn(p)
	}
	if at := shuffled(n.trials); at > 0 {
		return in.disordered(p, n.trials[at], n.trials[at-1])
	}
	if inNewParts(n.trials, n.parts) {
		return nil
	}
	if tied := ties(n.trials, n.parts); tied*3 >= len(n.trials) && tied >= leastRows {
		return in.unsorted(p, n.trials[1], "they follow the trial numbers, across phases or blocks", "--sort with the columns of phases and blocks, such as --sort 'phase=train<test,block'")
	}
	n.reset(0)
	for i, t := range n.trials {
		var err error
		latest, resumed := n.latest[n.parts[i]]
		switch {
		case !resumed:
		case t.Number > n.trials[latest].Number:
			if before := n.trials[i-1]; latest < i-1 && t.Number <= before.Number && before.Phase == t.Phase && before.Condition == t.Condition && before.Block != t.Block {
				err = in.unsorted(p, t, fmt.Sprintf("block %s goes on after block %s", t.Block, before.Block), "--sort "+in.first.name(block)+","+in.first.name(trialNumber))
			}
		case latest == i-1 && t.Number == n.trials[latest].Number:
			err = in.repeated(p, n.trials[latest], t)
		case n.retraces(i):
			err = in.retraced(p, n, i)
			n.reset(i)
		default:
			err = in.disordered(p, t, n.trials[latest])
		}
		if err != nil {
			return err
		}
		n.add(i)
	}
	return nil
}

// inNewParts is the quick way through most people: their numbers go back only where a new part begins.
func inNewParts(trials []*Trial, parts []part) bool {
	seen := map[part]bool{parts[0]: true}
	for i := 1; i < len(trials); i++ {
		switch same := parts[i] == parts[i-1]; {
		case same && trials[i].Number <= trials[i-1].Number, !same && seen[parts[i]]:
			return false
		case !same:
			seen[parts[i]] = true
		}
	}
	return true
}

// ties counts the adjoining trials of different parts with one number.
func ties(trials []*Trial, parts []part) (n int) {
	for i := 1; i < len(trials); i++ {
		if trials[i].Number == trials[i-1].Number && parts[i] != parts[i-1] {
			n++
		}
	}
	return n
}

// numberedName is a session such as 2 or day2. Longer numbers are dates or ids.
var numberedName = regexp.MustCompile(`^(\D*)(\d{1,3})$`)

// sessionOrder compares two sessions by their numbers. It is 0 if those do not tell.
func sessionOrder(first, second *spelling) int {
	a, b := numberedName.FindStringSubmatch(sheet.Plain(first.text)), numberedName.FindStringSubmatch(sheet.Plain(second.text))
	if a == nil || b == nil || a[1] != b[1] {
		return 0
	}
	x, _ := strconv.Atoi(a[2]) // they are digits
	y, _ := strconv.Atoi(b[2])
	return x - y
}

// checkSessions looks at the trials where the session changes.
func (in *inspection) checkSessions(p *person) error {
	for i := 1; i < len(p.trials); i++ {
		before, t := &p.trials[i-1], &p.trials[i]
		if from, to := in.setting(before).session, in.setting(t).session; from != to {
			in.excused[signSessions], in.excused[signRows] = true, in.excused[signRows] || t.Number == before.Number
			if sessionOrder(from, to) > 0 {
				return in.unsorted(p, t, fmt.Sprintf("session %s comes after session %s", to.text, from.text), flagFor("--sort", in.first.name(session)))
			}
		}
	}
	return nil
}

// counterName is what programs call their count of trials. By its values alone it could as well number the stimuli.
var counterName = regexp.MustCompile(`(?i)(^|\.)(trial[ _.]?(n|no|nr|num|number|index|idx|count)|thisn)$`)

// checkCounters finds an unmapped column of trial numbers that has each number once, and goes back.
func (in *inspection) checkCounters(p *person) error {
	f := in.setting(&p.trials[0]).file
	for _, c := range f.unmapped {
		if !c.isCounter || p.joined {
			continue
		}
		number := func(i int) int32 { return c.numbers[p.trials[i].row-f.firstRow] }
		back, numbers := 0, make([]int32, len(p.trials))
		for i := range p.trials {
			if numbers[i] = number(i); back == 0 && i > 0 && numbers[i] < numbers[i-1] && !p.trials[i].Restart {
				back = i
			}
		}
		if slices.Sort(numbers); back > 0 && len(slices.Compact(numbers)) == len(p.trials) {
			return in.unsorted(p, &p.trials[back], fmt.Sprintf("%s %d comes after %d", c.name, number(back), number(back-1)), flagFor("--sort", c.name))
		}
	}
	return nil
}

// shuffled finds a step back in numbers that count once through all the trials, or returns 0.
func shuffled(trials []*Trial) int {
	back, least, most := 0, math.MaxInt, math.MinInt
	for i, t := range trials {
		if least, most = min(least, t.Number), max(most, t.Number); back == 0 && i > 0 && t.Number < trials[i-1].Number {
			back = i
		}
	}
	// Some rows may have been dropped, as for having no response.
	if span := most - least + 1; span < len(trials) || span > len(trials)+len(trials)/4 {
		return 0
	}
	taken := make([]bool, most-least+1)
	for _, t := range trials {
		if taken[t.Number-least] {
			return 0
		}
		taken[t.Number-least] = true
	}
	return back
}

func (in *inspection) disordered(p *person, t, before *Trial) error {
	return in.unsorted(p, t, fmt.Sprintf("trial %d comes after trial %d", t.Number, before.Number),
		flagFor("--sort", in.first.name(trialNumber))+", with any column of sessions or blocks before it")
}

// unsorted is the error for rows that are not in the order run.
func (in *inspection) unsorted(p *person, t *Trial, what, fix string) error {
	return in.stop(signOrder, "%s: the rows of participant %q seem not to be in the order run: %s. To put them in order, add %s; if they are in order, add --as-is order",
		in.at(t), p.id, what, fix)
}

// repeated judges two adjoining rows with one trial number. A second try after an error is a trial of its own.
func (in *inspection) repeated(p *person, before, t *Trial) error {
	erred := before.Category != None && before.Response != None && before.Response != before.Category
	if t.Response != None && erred && sameStimulus(before, t) && (t.Response != before.Response || t.RT != before.RT && !math.IsNaN(t.RT)) {
		in.retried++
		return nil
	}
	if in.counts != nil {
		return nil
	}
	return in.stop(signRows, "%s: trial %d of participant %q has a second row. If each trial has several, keep one with --where, and bring values down to it with --fill; "+
		"if the row was saved twice, delete it; if each row is a trial, add --as-is rows", in.at(t), t.Number, p.id)
}

// retraced judges numbers that start again in a part that the person has been
// through. Training and test may take turns, and count afresh each time.
func (in *inspection) retraced(p *person, n *numbering, i int) error {
	t, before := n.trials[i], n.trials[i-1]
	_, err := strconv.Atoi(t.Block)
	takesTurns := t.Phase != before.Phase || t.Condition != before.Condition || t.Block != before.Block && err != nil
	if takesTurns && !in.Split && !n.through && !in.origin(t).returns && (err != nil || len(n.distinct) == 1) && in.setting(t).file == in.setting(before).file {
		in.noteCycle(p, t)
		return nil
	}
	return in.startsAgain(p, t, fmt.Sprintf("the trial numbers start again at %d", t.Number))
}

func (in *inspection) noteCycle(p *person, t *Trial) {
	if len(in.cycling) == 0 {
		in.cycle = t
	}
	if len(in.cycling) == 0 || in.cycling[len(in.cycling)-1] != p {
		in.cycling = append(in.cycling, p)
	}
}

// checkCycles stops if phases take turns for only some people, who are then likelier two with one id.
func (in *inspection) checkCycles() error {
	if len(in.cycling) == 0 || len(in.cycling)*2 > len(in.roster.people) {
		return nil
	}
	return in.startsAgain(in.cycling[0], in.cycle, "the phases start again, as they do not for others")
}

// checkReturn is checkNumbers for trials without numbers. It finds a person who
// comes back to their first part, after other people's rows or after several blocks.
func (in *inspection) checkReturn(p *person) error {
	trials, parts := in.partsOf(p, func(*Trial) bool { return true })
	grouped := in.roster.runs*2*leastRows <= len(in.origins)
	from, blocks := 0, 1 // since the last start: its place, and how many blocks have followed one another
	for i := 1; i < len(trials); i++ {
		t, before, what := trials[i], trials[i-1], ""
		first := parts[i] == parts[from]
		if t.Block != before.Block {
			a, errA := strconv.Atoi(before.Block)
			b, errB := strconv.Atoi(t.Block)
			if first && errB == nil && blocks > 2 && i-from >= 2*blocks {
				what = "the blocks start again at " + t.Block
			}
			if blocks++; blocks == 1 || errA != nil || errB != nil || b != a+1 && t.Phase == before.Phase && parts[i].session == parts[i-1].session {
				blocks = 0
			}
		}
		if first && in.origin(t).returns && grouped && i-from >= 2*leastRows {
			what = "the rows begin again after other people's"
		}
		if first && what == "" && t.Phase != before.Phase {
			if in.Split {
				what = "the phases start again"
			} else {
				in.noteCycle(p, t)
			}
		}
		if what != "" {
			if err := in.startsAgain(p, t, what); err != nil {
				return err
			}
			from, blocks = i, 1
		}
	}
	return nil
}

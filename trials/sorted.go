package trials

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.org/varicat/internal/format/phrase"
)

// This file has the signs of sorted rows that trial numbers do not show.

// checkBlocks finds blocks in the order 1, 10, 11, 2: through the experiment, or within a phase.
func (in *inspection) checkBlocks(p *person) error {
	var before *Trial
	trials, parts := in.partsOf(p, func(t *Trial) bool { // the first of each stretch
		begins := before == nil || t.Block != before.Block || t.Phase != before.Phase || t.Restart || in.origin(t).setting != in.origin(before).setting
		before = t
		return begins && t.Block != ""
	})
	if at := scrambled(trials, parts, len(p.trials)); at != nil && p.unnumbered {
		return in.unsorted(p, at, "the blocks do not follow one another", flagFor("--sort", in.first.name(block))+", and after it any column of trial numbers or times")
	}
	for _, byPhase := range []bool{false, true} {
		var groups [][]*Trial // the first trial of each block
		places, seen := map[part]int{}, map[part]bool{}
		for i, t := range trials {
			here := parts[i]
			if here.condition = ""; !byPhase {
				here.phase = ""
			}
			if seen[here] {
				continue
			}
			seen[here], here.block = true, ""
			if _, known := places[here]; !known {
				places[here], groups = len(groups), append(groups, nil)
			}
			groups[places[here]] = append(groups[places[here]], t)
		}
		for _, blocks := range groups {
			if len(blocks) < 3 || !slices.IsSortedFunc(blocks, func(a, b *Trial) int { return strings.Compare(a.Block, b.Block) }) {
				continue
			}
			for i := 1; i < len(blocks); i++ {
				if a, b := blocks[i-1].Block, blocks[i].Block; len(a) > len(b) && in.natural(a, b) > 0 {
					return in.unsorted(p, blocks[i], fmt.Sprintf("block %s comes after block %s, as when blocks are sorted as text", b, a), in.blockSort(trials))
				}
			}
		}
	}
	return nil
}

// scrambled finds the first step back in numbered blocks that go back as often as every few rows, or only go back.
func scrambled(trials []*Trial, parts []part, rows int) (first *Trial) {
	back, on := 0, 0
	for i := 1; i < len(trials); i++ {
		if trials[i].Block == trials[i-1].Block || parts[i].learner != parts[i-1].learner || parts[i].session != parts[i-1].session {
			continue
		}
		a, errA := strconv.Atoi(trials[i-1].Block)
		b, errB := strconv.Atoi(trials[i].Block)
		switch {
		case errA != nil || errB != nil:
			return nil
		case b > a:
			on++
		case trials[i].Phase == trials[i-1].Phase && trials[i].Condition == trials[i-1].Condition:
			back, first = back+1, cmp.Or(first, trials[i])
		}
	}
	if back >= leastRows && (on == 0 || back*2*leastRows > rows) {
		return first
	}
	return nil
}

// blockSort is the flag that puts blocks in order. If they count afresh in each phase, it needs the phases too.
func (in *inspection) blockSort(trials []*Trial) string {
	var phases []string
	first, afresh := trials[0], false
	for _, t := range trials {
		if !slices.Contains(phases, t.Phase) && len(phases) < 30 {
			phases = append(phases, t.Phase)
			afresh = afresh || t.Phase != first.Phase && t.Block == first.Block
		}
	}
	if afresh {
		return flagFor("--sort", in.first.name(phase)+"="+strings.Join(phases, "<")+","+in.first.name(block)) + ", with the phases in the order run"
	}
	return flagFor("--sort", in.first.name(block))
}

// checkItemOrder finds training in which each stimulus's trials all come
// together, or which follows a coordinate or the response time. Training that
// is blocked by category shuffles its items, and passes.
func (in *inspection) checkItemOrder(p *person) error {
	if in.counts != nil || !p.unnumbered {
		return nil
	}
	trials := in.trials[:0]
	for i := range p.trials {
		if t := &p.trials[i]; in.teaches(t) {
			trials = append(trials, t)
		}
	}
	in.trials = trials
	for _, byPhase := range []bool{false, true} {
		for rest, n := trials, 0; len(rest) > 0; rest = rest[n:] {
			for n = 1; n < len(rest) && !rest[n].Restart && (!byPhase || rest[n].Phase == rest[0].Phase); {
				n++
			}
			if what := in.follows(rest[:n]); what != "" {
				return in.unsorted(p, rest[0], what, "--sort COLUMN, with a column of trial numbers or times")
			}
		}
	}
	return nil
}

// teaches is true of a trial whose place matters to a model. Where nobody knows
// of feedback no model learns, but a table that is written out may get to one.
func (in *inspection) teaches(t *Trial) bool {
	return t.Shown != None || !in.table.FeedbackKnown && in.Needs.Order && t.Category != None
}

// follows says what the order of these trials follows, if anything.
func (in *inspection) follows(trials []*Trial) string {
	if len(trials) < 3*leastRows {
		return ""
	}
	seen, together := map[stimulusKey]bool{}, true
	for i := 0; i < len(trials) && together; i++ {
		if i == 0 || !sameStimulus(trials[i], trials[i-1]) {
			key := keyOf(trials[i])
			together, seen[key] = !seen[key], true
		}
	}
	if together && len(seen) >= leastRows && len(seen)*2 <= len(trials) {
		return "all the trials of each stimulus come together"
	}
	for d, name := range in.table.Dimensions {
		if isSorted(trials, func(t *Trial) float64 { return t.X[d] }) {
			return "they follow " + name
		}
	}
	steps := map[float64]bool{} // times that rise by a rule are a clock's
	for i := 1; i < 2*leastRows; i++ {
		steps[math.Round((trials[i].RT-trials[i-1].RT)*1e6)] = true
	}
	if len(steps) > 2 && isSorted(trials, func(t *Trial) float64 { return t.RT }) {
		return "they follow the response time"
	}
	return ""
}

// isSorted is true of values that move one way only, in more steps than chance would give.
func isSorted(trials []*Trial, value func(*Trial) float64) bool {
	up, down := 0, 0
	for i := 1; i < len(trials) && (up == 0 || down == 0); i++ {
		if a, b := value(trials[i-1]), value(trials[i]); b > a {
			up++
		} else if b < a {
			down++
		}
	}
	return min(up, down) == 0 && max(up, down) >= 3*leastRows-1
}

// phaseOrder gathers the evidence that phases were sorted by name, which puts
// "test" before "training". A real pretest is answered at about chance.
type phaseOrder struct {
	settled bool // someone's phases are in the order of their trial numbers, or not of their names
	person  *person
	at      *Trial   // where that person's training begins
	phases  []string // that person's
	ends    bool     // with training, so that nothing tests it
	blocks  bool     // their numbers run through the phases, but not in this order

	before, early, late share // right answers before training, at its start, and in the rest of it
}

func (o *phaseOrder) see(p *person) {
	var phases []string
	var starts []int
	for i := range p.trials {
		if name := p.trials[i].Phase; i == 0 || name != phases[len(phases)-1] {
			if i > 0 && strings.ToLower(name) < strings.ToLower(phases[len(phases)-1]) {
				o.settled = true
				return
			}
			phases, starts = append(phases, name), append(starts, i)
		}
	}
	if len(phases) < 2 || o.settled {
		return
	}
	if at := blocksGoBack(p.trials, starts); at > 0 && !o.blocks {
		o.person, o.at, o.phases, o.blocks = p, &p.trials[at], phases, true
	}
	taught := func(t Trial) bool { return t.Shown != None }
	training := slices.IndexFunc(p.trials, taught)
	if training < starts[1] || p.trials[training].Restart {
		return
	}
	if o.person == nil {
		o.person, o.at, o.phases, o.ends = p, &p.trials[training], phases, slices.ContainsFunc(p.trials[starts[len(starts)-1]:], taught)
	}
	labels := map[stimulusKey]int{}
	for i := training; i < len(p.trials); i++ {
		if t := &p.trials[i]; t.Shown != None && hasStimulus(t) {
			labels[keyOf(t)] = t.Shown
		}
	}
	for i := range p.trials {
		t, tally := &p.trials[i], &o.before
		truth, known := t.Category, t.Category != None
		if !known {
			truth, known = labels[keyOf(t)]
		}
		if i >= training+2*leastRows {
			tally, known = &o.late, t.Shown != None && known
		} else if i >= training {
			tally = &o.early
		}
		if known && t.Response >= 0 {
			tally.add(t.Response == truth)
		}
	}
}

// blocksGoBack finds the start of a later phase whose blocks lead up to the first one's, or returns 0.
func blocksGoBack(trials []Trial, starts []int) int {
	first, err := strconv.Atoi(trials[0].Block)
	for k := 1; k < len(starts) && err == nil && first > 1; k++ {
		end := len(trials)
		if k+1 < len(starts) {
			end = starts[k+1]
		}
		from, errFrom := strconv.Atoi(trials[starts[k]].Block)
		to, errTo := strconv.Atoi(trials[end-1].Block)
		if errFrom == nil && errTo == nil && from < first && (to == first-1 || to == first && first > 2) {
			return starts[k]
		}
	}
	return 0
}

func (in *inspection) checkPhases() error {
	o := &in.phases
	if o.settled || o.person == nil {
		return nil
	}
	what := fmt.Sprintf("the phases are in the order of their names (%s)", phrase.List(o.phases))
	chance := 1 / float64(max(len(in.table.Categories), 2))
	switch learned := o.before.above(chance) > 3 && 2*o.before.rate() > chance+o.late.rate(); {
	case o.blocks:
		return in.unsorted(o.person, o.at, what+", and not of their blocks", flagFor("--sort", in.first.name(block)))
	case learned && (o.ends || o.before.exceeds(o.early) > 1):
		what += fmt.Sprintf(", and %.0f%% of the answers before any feedback are right", 100*o.before.rate())
	case o.ends && o.before.of == 0:
		what += ", so the training comes last"
	default:
		return nil
	}
	others := slices.DeleteFunc(slices.Clone(o.phases), func(name string) bool { return name == o.at.Phase })
	return in.unsorted(o.person, o.at, what, flagFor("--sort", in.first.name(phase)+"="+strings.Join(append([]string{o.at.Phase}, others...), "<"))+", with the phases in the order run")
}

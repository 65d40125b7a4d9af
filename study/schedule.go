package study

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"example.org/varicat/internal/run/seed"
)

// Schedule deals the trials of one condition, a block at a time. Simulations
// and the browser experiment both run on it. The same seed and the same scores
// give the same blocks, in every release: a stored experiment resumes from its seed.
type Schedule struct {
	phases     []Phase
	decks      [][]int // by phase: the items of one pass, as listed
	categoryOf []int   // by item, from 1; 0 for none
	categories int     // counting none as one
	problems   problems

	random rand.PCG
	route  []int  // the participant's phases, in order
	at     int    // the place in route
	phase  *Phase // there; nil at the end
	deck   []int
	block  int
	streak int // blocks or answers in a row that met the criterion

	shuffled []int // the pass that is being dealt
	dealt    int   // how much of it is gone
	drawn    []int
	rank     []int // by category: its place in a blocked pass
	planned  []int // the trials that are left of a phase with Stay
	eligible int   // the phase's trials so far that could have had feedback
	labeled  []bool
}

// Block is one block of a Schedule. It is valid until the next.
type Block struct {
	Phase   int   // index into Study.Phases
	Number  int   // within the phase, from 1
	Items   []int // indices into Condition.Items, in the order shown
	Restart bool  // it begins a problem, and is not the participant's first block

	feedback bool
	labeled  []bool // nil unless the trials differ
}

// Labeled reports whether the block's i-th trial shows its item's category, if that has one.
func (b *Block) Labeled(i int) bool { return b.feedback && (b.labeled == nil || b.labeled[i]) }

// Schedule returns the schedule of s.Conditions[condition]. The study must be valid.
func (s *Study) Schedule(condition int) *Schedule {
	c := s.Conditions[condition]
	sc := &Schedule{phases: s.Phases, categories: len(s.Categories) + 1}
	for _, phase := range s.Phases {
		sc.decks = append(sc.decks, phase.Deck(c))
	}
	if slices.ContainsFunc(s.Phases, func(p Phase) bool { return p.Blocked || p.Stay != nil || p.FeedbackShare > 0 }) {
		for _, item := range c.Items {
			sc.categoryOf = append(sc.categoryOf, slices.Index(s.Categories, item.Category)+1)
		}
	}
	sc.problems = newProblems(s, sc.decks)
	return sc
}

// Start begins a new participant.
func (sc *Schedule) Start(participantSeed uint64) {
	seed.Start(&sc.random, participantSeed)
	sc.route = sc.problems.appendOrder(sc.route[:0], sc.Order(participantSeed))
	sc.enter(0)
}

func (sc *Schedule) enter(at int) {
	sc.at, sc.block, sc.streak, sc.eligible = at, 0, 0, 0
	sc.shuffled, sc.dealt = sc.shuffled[:0], 0
	if sc.phase = nil; at < len(sc.route) {
		sc.phase, sc.deck = &sc.phases[sc.route[at]], sc.decks[sc.route[at]]
	}
}

// Next deals the next block, or reports that the study is over.
func (sc *Schedule) Next() (b Block, more bool) {
	if sc.phase != nil && sc.finished() {
		sc.enter(sc.at + 1)
	}
	p := sc.phase
	if p == nil {
		return b, false
	}
	sc.block++
	b.Items = sc.deal(p)
	b.Phase, b.Number, b.Restart, b.feedback = sc.route[sc.at], sc.block, p.Restart && sc.block == 1 && sc.at > 0, p.Feedback
	if p.FeedbackShare > 0 {
		b.labeled = sc.label(p, b.Items)
	}
	return b, true
}

// Score tells the schedule the share of right answers in the block just dealt.
// Only a phase with a criterion of accuracy needs it.
func (sc *Schedule) Score(accuracy float64) {
	if c := sc.phase.Criterion; c != nil && c.InARow == 0 {
		sc.extendStreak(accuracy >= c.Accuracy)
	}
}

// Answer tells the schedule whether a trial that has a right answer got it. It reports
// whether that ends the phase, so that the rest of the block must not be shown.
// Only a phase with a criterion of answers in a row needs it.
func (sc *Schedule) Answer(right bool) (ends bool) {
	c := sc.phase.Criterion
	if c == nil || c.InARow == 0 {
		return false
	}
	sc.extendStreak(right)
	return sc.streak >= c.InARow
}

func (sc *Schedule) extendStreak(met bool) {
	if sc.streak++; !met {
		sc.streak = 0
	}
}

func (sc *Schedule) finished() bool {
	p := sc.phase
	return sc.block == p.Blocks || p.Criterion != nil && sc.streak >= cmp.Or(p.Criterion.InARow, p.Criterion.Blocks)
}

func (sc *Schedule) deal(p *Phase) []int {
	if p.Stay != nil {
		n := cmp.Or(p.Trials, len(sc.deck))
		if sc.block == 1 {
			sc.planned = sc.inRuns(sc.draw(p, n*p.Blocks), *p.Stay)
		}
		items := sc.planned[:n:n]
		sc.planned = sc.planned[n:]
		return items
	}
	if p.Blocked && sc.block == 1 {
		sc.rank = sc.permutation(sc.categories)
	}
	if p.Trials == 0 {
		sc.newPass(p)
		return sc.shuffled
	}
	return sc.draw(p, p.Trials)
}

// draw takes trials from the pass, and begins another when it runs out.
func (sc *Schedule) draw(p *Phase, trials int) []int {
	sc.drawn = sc.drawn[:0]
	for range trials {
		if sc.dealt == len(sc.shuffled) {
			sc.newPass(p)
		}
		sc.drawn = append(sc.drawn, sc.shuffled[sc.dealt])
		sc.dealt++
	}
	return sc.drawn
}

func (sc *Schedule) newPass(p *Phase) {
	sc.shuffled, sc.dealt = append(sc.shuffled[:0], sc.deck...), 0
	if !p.Listed {
		shuffle(&sc.random, sc.shuffled)
	}
	if p.Blocked {
		slices.SortStableFunc(sc.shuffled, func(a, b int) int { return sc.rank[sc.categoryOf[a]] - sc.rank[sc.categoryOf[b]] })
	}
}

// label picks the trials of a block that get feedback, so that the phase has had
// its share at the end of every block, to the nearest trial.
func (sc *Schedule) label(p *Phase, items []int) []bool {
	var places []int
	for i, item := range items {
		if sc.categoryOf[item] != 0 {
			places = append(places, i)
		}
	}
	due := func() int { return int(math.Round(p.FeedbackShare * float64(sc.eligible))) }
	before := due()
	sc.eligible += len(places)
	shuffle(&sc.random, places)
	sc.labeled = append(sc.labeled[:0], make([]bool, len(items))...)
	for _, i := range places[:due()-before] {
		sc.labeled[i] = true
	}
	return sc.labeled
}

package analysis

import (
	"cmp"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"example.org/varicat/stats"
	"example.org/varicat/trials"
)

// Cell is what people did at one item, or in one block, of a condition and phase.
type Cell struct {
	Condition, Phase, Name string

	X        []float64 // of an item; nil unless it is the same on every trial
	Category int       // likewise, or trials.None

	outcomes int
	counts   []int // for each person, the count of each outcome
	person   int   // the last one counted

	ending  []int // the counts of those for whom this block was the phase's last
	carried []int // and of those who ended before it
}

// People is the number of people who responded.
func (c *Cell) People() int { return len(c.counts) / c.outcomes }

// N is the number of responses.
func (c *Cell) N() int { return sum(c.counts) }

// Share is the proportion of all responses that had an outcome, with an interval
// that allows for differences between people.
func (c *Cell) Share(outcome int) (float64, stats.Interval) {
	counts := slices.Concat(c.counts, c.carried)
	k, n := make([]int, len(counts)/c.outcomes), make([]int, len(counts)/c.outcomes)
	for i := range n {
		k[i], n[i] = counts[i*c.outcomes+outcome], sum(counts[i*c.outcomes:][:c.outcomes])
	}
	return float64(sum(k)) / float64(sum(n)), stats.PooledInterval(k, n)
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}

// tally counts outcomes by cell. People must come one after another.
type tally struct {
	outcomes int
	cells    []*Cell
	index    map[[3]string]*Cell
}

func newTally(outcomes int) *tally { return &tally{outcomes: outcomes, index: map[[3]string]*Cell{}} }

func (y *tally) add(person int, t *trials.Trial, name string, outcome int) *Cell {
	key := [3]string{t.Condition, t.Phase, name}
	c := y.index[key]
	if c == nil {
		c = &Cell{Condition: t.Condition, Phase: t.Phase, Name: name, X: t.X, Category: t.Category, outcomes: y.outcomes, person: -1}
		y.index[key], y.cells = c, append(y.cells, c)
	}
	if c.person != person {
		c.person, c.counts = person, append(c.counts, make([]int, y.outcomes)...)
	}
	c.counts[len(c.counts)-y.outcomes+outcome]++
	if c.Category != t.Category {
		c.Category = trials.None
	}
	if !slices.Equal(c.X, t.X) {
		c.X = nil
	}
	return c
}

// sorted orders the cells by condition, by phase as first met, and then by name,
// with N2 before N10, or by place.
func (y *tally) sorted(byPlace bool) []*Cell {
	phases := map[string]int{}
	for _, c := range y.cells {
		if _, met := phases[c.Phase]; !met {
			phases[c.Phase] = len(phases)
		}
	}
	natural := collate.New(language.Und, collate.Numeric)
	compare := func(a, b string) int { return cmp.Or(natural.CompareString(a, b), cmp.Compare(a, b)) }
	slices.SortStableFunc(y.cells, func(a, b *Cell) int {
		switch {
		case a.Condition != b.Condition:
			return compare(a.Condition, b.Condition)
		case a.Phase != b.Phase:
			return phases[a.Phase] - phases[b.Phase]
		case byPlace:
			return slices.Compare(a.X, b.X)
		}
		return compare(a.Name, b.Name)
	})
	return y.cells
}

// counts is true of the trials that an analysis uses.
func counts(t *trials.Trial) bool { return t.Response != trials.None && !t.Omitted }

// anyTrial tells whether some trial has a property.
func anyTrial(t *trials.Table, has func(*trials.Trial) bool) bool {
	for _, person := range t.People {
		for i := range person.Trials {
			if has(&person.Trials[i]) {
				return true
			}
		}
	}
	return false
}

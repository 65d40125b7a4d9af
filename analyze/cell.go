package analyze

import (
	"bytes"
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"example.org/varicat/stats"
	"example.org/varicat/trials"
)

// Cell is what people did at one item or set, or in one block, of a condition and phase.
type Cell struct {
	Condition, Phase, Name string

	X        []float64 // of an item; nil unless it is the same on every trial
	Category int       // likewise, or trials.None

	categories int
	rows       []int   // for each person: their place, right and judged answers, and choices of each category
	carried    []score // the last blocks of those who ended before this one
}

// score is one person's right answers among those that could be judged.
type score struct{ person, right, judged int }

const scoreSize = 3 // at the start of a row

// Counts is what one person did in a cell.
type Counts struct {
	Person        int   // their place in the table
	Choices       []int // of each category
	Right, Judged int   // among the responses on trials that have a category
}

// N is the number of responses.
func (c Counts) N() (total int) {
	for _, count := range c.Choices {
		total += count
	}
	return total
}

// Each gives the people who responded, in the table's order.
func (c *Cell) Each() iter.Seq[Counts] {
	return func(yield func(Counts) bool) {
		for row := range slices.Chunk(c.rows, scoreSize+c.categories) {
			if !yield(Counts{Person: row[0], Right: row[1], Judged: row[2], Choices: row[scoreSize:]}) {
				return
			}
		}
	}
}

// People is the number of people who responded.
func (c *Cell) People() int { return len(c.rows) / (scoreSize + c.categories) }

// N is the number of responses.
func (c *Cell) N() (total int) {
	for own := range c.Each() {
		total += own.N()
	}
	return total
}

// Share is the mean over people of the share of their responses that chose a category,
// with its interval. Pooling would overweigh the slow learners, who respond more often.
func (c *Cell) Share(category int) (float64, stats.Interval) {
	k, n := make([]int, 0, c.People()), make([]int, 0, c.People())
	for own := range c.Each() {
		k, n = append(k, own.Choices[category]), append(n, own.N())
	}
	return stats.GroupShare(k, n)
}

// Accuracy is like Share, for right answers. In a block it takes in the people who are Carried.
func (c *Cell) Accuracy() (float64, stats.Interval) {
	scores := slices.Clone(c.carried)
	for own := range c.Each() {
		if own.Judged > 0 {
			scores = append(scores, score{own.Person, own.Right, own.Judged})
		}
	}
	if len(scores) == 0 {
		return math.NaN(), stats.ProportionInterval(0, 0)
	}
	slices.SortFunc(scores, func(a, b score) int { return a.person - b.person })
	var k, n []int
	for i, s := range scores {
		if i == 0 || s.person != scores[i-1].person { // someone with several tasks is still one person
			k, n = append(k, 0), append(n, 0)
		}
		k[len(k)-1] += s.right
		n[len(n)-1] += s.judged
	}
	return stats.GroupShare(k, n)
}

// Observed is the share of right answers among the responses really made, pooled over people.
func (c *Cell) Observed() float64 {
	right, judged := 0, 0
	for own := range c.Each() {
		right, judged = right+own.Right, judged+own.Judged
	}
	return float64(right) / float64(judged)
}

// Carried tells whether anyone ended the task before this block.
func (c *Cell) Carried() bool { return len(c.carried) > 0 }

// tally counts responses by cell. People must come one after another.
type tally struct {
	categories int
	cells      []*Cell
	index      map[part]map[string]*Cell

	part  part             // of the trial before
	named map[string]*Cell // its cells
}

func newTally(t *trials.Table) *tally {
	return &tally{categories: len(t.Categories), index: map[part]map[string]*Cell{}}
}

func (y *tally) add(person int, t *trials.Trial, name string) *Cell {
	if here := (part{t.Condition, t.Phase}); y.named == nil || here != y.part {
		if y.index[here] == nil {
			y.index[here] = map[string]*Cell{}
		}
		y.part, y.named = here, y.index[here]
	}
	c := y.named[name]
	if c == nil {
		c = &Cell{Condition: t.Condition, Phase: t.Phase, Name: name, X: t.X, Category: t.Category, categories: y.categories}
		y.named[name], y.cells = c, append(y.cells, c)
	}
	size := scoreSize + y.categories
	if len(c.rows) == 0 || c.rows[len(c.rows)-size] != person {
		c.rows = append(c.rows, make([]int, size)...)
		c.rows[len(c.rows)-size] = person
	}
	row := c.rows[len(c.rows)-size:]
	row[scoreSize+t.Response]++
	if t.Category != trials.None {
		row[1], row[2] = row[1]+one(t.Response == t.Category), row[2]+1
	}
	if c.Category != t.Category {
		c.Category = trials.None
	}
	if !slices.Equal(c.X, t.X) {
		c.X = nil
	}
	return c
}

func one(is bool) int {
	if is {
		return 1
	}
	return 0
}

func naturalOrder() *collate.Collator { return collate.New(language.Und, collate.Numeric) }

// sorted orders the cells by condition, by phase as first met, and then by name,
// with N2 before N10, or by place.
func (y *tally) sorted(byPlace bool) []*Cell {
	phases, byPart := map[string]int{}, map[part][]*Cell{}
	for _, c := range y.cells {
		if _, met := phases[c.Phase]; !met {
			phases[c.Phase] = len(phases)
		}
		byPart[part{c.Condition, c.Phase}] = append(byPart[part{c.Condition, c.Phase}], c)
	}
	parts := slices.Collect(maps.Values(byPart))
	natural := naturalOrder()
	slices.SortFunc(parts, func(a, b []*Cell) int {
		return cmp.Or(natural.CompareString(a[0].Condition, b[0].Condition), cmp.Compare(a[0].Condition, b[0].Condition), phases[a[0].Phase]-phases[b[0].Phase])
	})
	for _, cells := range parts {
		sortCells(cells, byPlace, natural)
	}
	return slices.Concat(parts...)
}

// sortCells works out what each cell is sorted by just once, as stimuli that are
// drawn afresh make a cell of every trial.
func sortCells(cells []*Cell, byPlace bool, natural *collate.Collator) {
	type entry struct {
		place float64
		name  []byte
		cell  *Cell
	}
	entries := make([]entry, len(cells))
	var buffer collate.Buffer
	for i, c := range cells {
		if entries[i].cell = c; !byPlace {
			entries[i].name = natural.KeyFromString(&buffer, c.Name)
		} else if len(c.X) > 0 {
			entries[i].place = c.X[0]
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if order := cmp.Or(cmp.Compare(a.place, b.place), bytes.Compare(a.name, b.name)); order != 0 {
			return order
		}
		if order := slices.Compare(a.cell.X, b.cell.X); byPlace && order != 0 {
			return order
		}
		return cmp.Compare(a.cell.Name, b.cell.Name)
	})
	for i := range entries {
		cells[i] = entries[i].cell
	}
}

// part is a phase of a condition.
type part struct{ condition, phase string }

// counts is true of the trials that an analysis uses.
func counts(t *trials.Trial) bool { return t.Response != trials.None && !t.Omitted }

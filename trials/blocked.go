package trials

import (
	"cmp"
	"slices"

	"example.org/varicat/internal/format/phrase"
)

// categoryOrder gathers the evidence that rows without trial numbers were sorted by category.
// Blocked training looks the same, unless the order of the categories differs between people or
// blocks, or people soon give one answer only, and are then caught out by the new category.
type categoryOrder struct {
	order   []int   // of the categories, as the first person met them
	person  *person // the first whose answered training is sorted as a whole
	at      *Trial  // where that person's second category begins
	whole   share   // of people, those whose training is
	inParts share   // of people, those whose every block is
	stale   share   // of the first answers to a new category, those that name the one before
	settled share   // of the answers to the first category, soon after its start, those that name it
}

// runsOf gives the first trial of each category, or nil if a category comes back.
func runsOf(trials []*Trial) (starts []*Trial) {
	for i, t := range trials {
		if i > 0 && t.Category == trials[i-1].Category {
			continue
		}
		if slices.ContainsFunc(starts, func(s *Trial) bool { return s.Category == t.Category }) {
			return nil
		}
		starts = append(starts, t)
	}
	return starts
}

// agrees is true if these categories come in the one order that all before had.
func (o *categoryOrder) agrees(starts []*Trial) bool {
	order := make([]int, len(starts))
	for i, t := range starts {
		order[i] = t.Category
	}
	if o.order == nil && len(order) > 1 {
		o.order = order
	}
	return len(order) > 1 && slices.Equal(order, o.order)
}

// seeCategories looks at one person. It stops at once if a category's rows cut across their phases or blocks.
func (in *inspection) seeCategories(p *person) error {
	o := &in.categoryOrder
	if in.counts != nil || !p.unnumbered {
		return nil
	}
	trials, parts := in.partsOf(p, func(t *Trial) bool { return in.teaches(t) && t.Category != None && t.Response != None })
	if len(trials) < 4*leastRows {
		return nil
	}
	starts := runsOf(trials)
	whole := len(starts)*leastRows <= len(trials) && o.agrees(starts)
	each, stretches, seen := true, 0, map[part]bool{}
	for from, to := 0, 0; from < len(trials); from = to {
		for to = from; to < len(trials) && parts[to] == parts[from]; {
			to++
		}
		stretches, seen[parts[from]] = stretches+1, true
		each = each && o.agrees(runsOf(trials[from:to]))
	}
	o.inParts.add(each)
	if o.whole.add(whole); !whole {
		return nil
	}
	if stretches > len(seen)+1 {
		return in.sortedByCategory(p, starts[1], "and the phases or blocks start again with each")
	}
	o.person, o.at = cmp.Or(o.person, p), cmp.Or(o.at, starts[1])
	for i, t := range starts[1:] {
		o.stale.add(t.Response == starts[i].Category)
	}
	for _, t := range trials[leastRows : 3*leastRows] {
		o.settled.add(t.Response == starts[0].Category)
	}
	return nil
}

func (in *inspection) checkCategoryOrder() error {
	switch o := &in.categoryOrder; {
	case o.whole.of < len(in.roster.people)/2:
	case o.whole.rate() == 1 && (o.stale.of < leastRows || min(o.stale.rate(), o.settled.rate()) < 0.9):
		return in.sortedByCategory(o.person, o.at, "and nobody's has another order")
	case o.inParts.rate() == 1 && o.whole.yes == 0:
		in.notef("Took the training to be blocked, as every block has the categories in the order %s; if the rows were sorted instead, put them back with --sort and a column of times", in.categoriesMet())
	}
	return nil
}

func (in *inspection) sortedByCategory(p *person, t *Trial, more string) error {
	return in.unsorted(p, t, "they seem sorted by category, as the training has one category after another ("+in.categoriesMet()+"), "+more, "--sort COLUMN, with a column of trial numbers or times")
}

func (in *inspection) categoriesMet() string {
	var names []string
	for _, category := range in.categoryOrder.order {
		names = append(names, in.table.Categories[category])
	}
	return phrase.List(names)
}

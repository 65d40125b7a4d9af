package sim

import (
	"context"

	"example.org/varicat/model"
)

// Choice is how learners classify one item in one phase.
type Choice struct {
	Condition, Phase, Item string
	Category               string // the item's, if it has exactly one
	P                      []Mean // of choosing each category
}

// Items simulates learners, and gives each item's choice probabilities, averaged
// over a learner's trials in a phase and then over learners. It averages the
// probabilities, not responses drawn from them, so the error comes from trial order alone.
func (d *Design) Items(ctx context.Context, v model.Values, o Options) ([]Choice, error) {
	k := len(d.study.Categories)
	layouts, totals := make([]itemLayout, len(d.conditions)), make([][]moments, len(d.conditions))
	for i, c := range d.conditions {
		layouts[i] = d.layOutItems(c)
	}
	err := inChunks(ctx, d, v, o, func(ctx context.Context, l *learner, part chunk) ([]moments, error) {
		layout := &layouts[part.index]
		tally := itemTally{layout: layout, k: k, sums: make([]float64, len(layout.rows)*(k+1)), means: make([]moments, len(layout.rows)*k)}
		for n := part.from; n < part.to; n++ {
			if err := l.run(ctx, part.seedOf(o.Seed, n), tally.see); err != nil {
				return nil, err
			}
			tally.finish()
		}
		return tally.means, nil
	}, func(c *condition, part []moments) error {
		totals[c.index] = mergeAll(totals[c.index], part)
		return nil
	})
	if err != nil {
		return nil, err
	}
	var choices []Choice
	for i, layout := range layouts {
		for row, choice := range layout.rows {
			for _, m := range totals[i][row*k : (row+1)*k] {
				choice.P = append(choice.P, m.result())
			}
			if choice.P[0].Learners > 0 {
				choices = append(choices, choice)
			}
		}
	}
	return choices, nil
}

// itemLayout gives a row to each name in each phase that asks for responses.
type itemLayout struct {
	rows  []Choice
	rowOf [][]int // by phase, then item; nil for a phase of observation
}

func (d *Design) layOutItems(c *condition) itemLayout {
	layout := itemLayout{rowOf: make([][]int, len(c.decks))}
	for p, phase := range d.study.Phases {
		if phase.Observe {
			continue
		}
		inDeck, named := make([]bool, len(c.Items)), map[string]int{}
		for _, i := range c.decks[p] {
			inDeck[i] = true
		}
		layout.rowOf[p] = make([]int, len(c.Items))
		for i, item := range c.Items {
			if !inDeck[i] {
				continue
			}
			row, seen := named[item.Name]
			if seen {
				layout.rows[row].Category = ""
			} else {
				row, named[item.Name] = len(layout.rows), len(layout.rows)
				layout.rows = append(layout.rows, Choice{Condition: c.Name, Phase: phase.Name, Item: item.Name, Category: item.Category})
			}
			layout.rowOf[p][i] = row
		}
	}
	return layout
}

type itemTally struct {
	layout *itemLayout
	k      int
	sums   []float64 // of the present learner, by row: the trials, then K probabilities
	means  []moments
}

func (t *itemTally) see(b *block) {
	rowOf, k, sums, p := t.layout.rowOf[b.phase], t.k, t.sums, b.p
	if rowOf == nil {
		return
	}
	for i, item := range b.items {
		at := rowOf[item] * (k + 1)
		sums[at]++
		for c := range k {
			sums[at+1+c] += p[i*k+c]
		}
	}
}

func (t *itemTally) finish() {
	for row := range t.layout.rows {
		sums := t.sums[row*(t.k+1) : (row+1)*(t.k+1)]
		if sums[0] == 0 {
			continue
		}
		for c, sum := range sums[1:] {
			t.means[row*t.k+c].add(sum / sums[0])
		}
	}
	clear(t.sums)
}

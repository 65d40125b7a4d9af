package plan

import (
	"context"
	"fmt"
	"math"
	"slices"

	"example.org/varicat/internal/analysis"
	"example.org/varicat/internal/job"
	"example.org/varicat/internal/seed"
	"example.org/varicat/sim"
	"example.org/varicat/trials"
)

const batchPeople = 1000 // in a unit of work

// PowerOptions says which effect is sought, and how.
type PowerOptions struct {
	Item, Category string
	Alpha          float64
	People         int // simulated for each model, over all conditions
	Seed           uint64
}

// batch is some people of one condition.
type batch struct {
	Shares          []float64
	WithoutFeedback bool // the item has such trials, and only they count
}

// Power simulates a pool for each population. Each person's values are drawn from its learners.
func Power(ctx context.Context, d *sim.Design, populations []Population, o PowerOptions) ([]*Pool, error) {
	probe, err := probeItem(ctx, d, populations[0], o)
	if err != nil {
		return nil, err
	}
	o.Item, o.Category = probe.Item, probe.Category
	conditions := d.Study().Conditions
	each := (o.People-1)/len(conditions) + 1
	type unit struct{ population, condition, from, to int }
	var units []unit
	var names []string
	for p, population := range populations {
		for c, condition := range conditions {
			for from := 0; from < each; from += batchPeople {
				u := unit{p, c, from, min(from+batchPeople, each)}
				units, names = append(units, u), append(names, fmt.Sprintf("%s/%s/%d-%d", population.Name(), condition.Name, u.from+1, u.to))
			}
		}
	}
	batches, err := job.Units(ctx, "simulating people", names, func(ctx context.Context, i int) (batch, error) {
		u := units[i]
		return simulateBatch(ctx, d, populations[u.population], o, u.condition, u.from, u.to)
	})
	if err != nil {
		return nil, err
	}
	pools := make([]*Pool, len(populations))
	for p, own := range slices.Collect(slices.Chunk(batches, len(batches)/len(populations))) {
		pools[p] = &Pool{Item: o.Item, Category: o.Category, Chance: probe.Chance, alpha: o.Alpha, seed: seed.Named(o.Seed, "experiments", populations[p].Name())}
		if pools[p].fill(own, len(conditions)); pools[p].Share.Learners < 2 {
			return nil, fmt.Errorf("the study ends before people respond to %s", o.Item)
		}
	}
	return pools, nil
}

// probeItem tries the test on people who meet every item, so that a wrong name is refused at once.
func probeItem(ctx context.Context, d *sim.Design, p Population, o PowerOptions) (*analysis.ItemTest, error) {
	s := d.Study().Clone()
	for i := range s.Phases {
		s.Phases[i].Trials, s.Phases[i].Blocks, s.Phases[i].Criterion = 0, 1, nil
	}
	whole, t := sim.New(s), d.Table()
	for c := range s.Conditions {
		person, err := dealt(ctx, whole, p.Learners[0], o.Seed, c)
		if err != nil {
			return nil, err
		}
		t.People = append(t.People, person)
	}
	return analysis.TestItem(t, o.Item, o.Category)
}

func simulateBatch(ctx context.Context, d *sim.Design, p Population, o PowerOptions, condition, from, to int) (batch, error) {
	own := seed.Named(o.Seed, "power", p.Name())
	draws := seed.Named(own, "values", d.Study().Conditions[condition].Name)
	t := d.Table()
	for n := from; n < to; n++ {
		v := p.Learners[seed.Nth(draws, n)%uint64(len(p.Learners))]
		person, err := d.Person(ctx, v, own, condition, n)
		if err != nil {
			return batch{}, err
		}
		var met []trials.Trial
		for i := range person.Trials {
			if trial := &person.Trials[i]; trial.Item == o.Item && trial.Response != trials.None {
				met = append(met, *trial)
			}
		}
		if met != nil {
			t.People = append(t.People, trials.Person{Trials: met})
		}
	}
	b := batch{Shares: slices.Repeat([]float64{math.NaN()}, to-from)}
	if len(t.People) == 0 {
		return b, nil
	}
	test, err := analysis.TestItem(t, o.Item, o.Category)
	if err != nil {
		return b, err
	}
	copy(b.Shares, test.Shares)
	b.WithoutFeedback = test.WithoutFeedback
	return b, nil
}

func (p *Pool) fill(batches []batch, conditions int) {
	withoutFeedback := slices.ContainsFunc(batches, func(b batch) bool { return b.WithoutFeedback })
	p.shares = make([][]float64, conditions)
	for i, b := range batches {
		if b.WithoutFeedback != withoutFeedback { // in one table with the others, these trials would not count
			b.Shares = slices.Repeat([]float64{math.NaN()}, len(b.Shares))
		}
		c := i / (len(batches) / conditions)
		p.shares[c] = append(p.shares[c], b.Shares...)
	}
	p.Share = meanOf(slices.DeleteFunc(slices.Concat(p.shares...), math.IsNaN))
}

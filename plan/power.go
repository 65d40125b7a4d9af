package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/varicat/analyze"
	"example.org/varicat/internal/run/job"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/model"
	"example.org/varicat/sim"
	"example.org/varicat/trials"
)

const batchPeople = 1000 // in a unit of work

// PowerOptions says which effect is sought, and how. The first four are those of an [analyze.Question].
type PowerOptions struct {
	Item, Category  string
	Phase, Contrast string
	Alpha           float64
	People          int // simulated for each model, over all conditions
	Seed            uint64
}

// Power simulates a pool for each population. Each person's values are drawn from its learners.
func Power(ctx context.Context, d *sim.Design, populations []Population, o PowerOptions) ([]*Pool, error) {
	if !(o.Alpha > 0 && o.Alpha < 1) {
		return nil, fmt.Errorf("alpha must be above 0 and below 1, not %v", o.Alpha)
	}
	measure, paired, err := probe(ctx, d, populations[0], o)
	if err = cmp.Or(err, checkPeople(o.People)); err != nil {
		return nil, err
	}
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
	batches, err := job.Units(ctx, "simulating people", names, func(ctx context.Context, i int) ([]float64, error) {
		u := units[i]
		return simulateShares(ctx, d, populations[u.population], measure, o.Seed, u.condition, u.from, u.to)
	})
	if err != nil {
		return nil, err
	}
	pools := make([]*Pool, len(populations))
	for p, own := range slices.Collect(slices.Chunk(batches, len(batches)/len(populations))) {
		pool := &Pool{Measure: measure, paired: paired, alpha: o.Alpha, seed: seed.Named(o.Seed, "experiments", populations[p].Name())}
		for ofCondition := range slices.Chunk(own, len(own)/len(conditions)) {
			pool.shares = append(pool.shares, slices.Concat(ofCondition...))
		}
		// People who share a learner are not independent, if the learners are a random draw too.
		var cluster []func(n int) int
		for _, condition := range conditions {
			if populations[p].Drawn > 0 && len(populations[p].Learners) > 1 {
				cluster = append(cluster, learnerOf(populations[p], o.Seed, condition.Name))
			}
		}
		if pool.describe(cluster); slices.ContainsFunc(pool.Means, func(m sim.Mean) bool { return m.Learners < 2 }) {
			return nil, fmt.Errorf("the study ends before people respond to %s", cmp.Or(measure.Item, "the trials of every level"))
		}
		pools[p] = pool
	}
	return pools, nil
}

// probe puts the question to people who meet every item, so that a wrong name is refused at once.
func probe(ctx context.Context, d *sim.Design, p Population, o PowerOptions) (m *analyze.Measure, paired bool, err error) {
	if o.Contrast == "" && o.Category == "" {
		return nil, false, errors.New("name a category to test against chance, or a contrast")
	}
	s := d.Study().Clone()
	for i := range s.Phases {
		if s.Phases[i].Trials, s.Phases[i].Criterion = 0, nil; !strings.EqualFold(o.Contrast, "block") {
			s.Phases[i].Blocks = 1
		}
	}
	const each = 16 // in a condition, as feedback may come on only some trials
	whole, t := d.Variant(s), d.Table()
	for n := range each * len(s.Conditions) {
		person, err := simulatePerson(ctx, whole, p.Learners[0], o.Seed, n)
		if err != nil {
			return nil, false, err
		}
		t.People = append(t.People, person)
	}
	if m, err = analyze.NewMeasure(t, analyze.Question{Item: o.Item, Category: o.Category, Phase: o.Phase, Contrast: o.Contrast}); err != nil {
		return nil, false, err
	}
	paired, err = m.Within(t)
	return m, paired, err
}

// learnerOf says which of a population's learners person n of a condition is.
func learnerOf(p Population, runSeed uint64, condition string) func(n int) int {
	draws := seed.Named(runSeed, "power", p.Name(), "values", condition)
	return func(n int) int { return int(seed.Nth(draws, n) % uint64(len(p.Learners))) }
}

// simulateShares gives each person's share at each level.
func simulateShares(ctx context.Context, d *sim.Design, p Population, m *analyze.Measure, runSeed uint64, condition, from, to int) (shares []float64, err error) {
	who := learnerOf(p, runSeed, d.Study().Conditions[condition].Name)
	err = d.SomeTrials(ctx, func(n int) *model.Values { return &p.Learners[who(n)] }, seed.Named(runSeed, "power", p.Name()), condition, from, to,
		func(phase, item string) bool { return m.Covers(&trials.Trial{Phase: phase, Item: item}) },
		func(own []trials.Trial) { shares = append(shares, m.Shares(own)...) })
	return shares, err
}

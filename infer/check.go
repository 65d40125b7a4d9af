package infer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.org/varicat/compare"
	"example.org/varicat/internal/run/job"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/trials"
)

// Outcome is the verdict on one simulated group.
type Outcome struct {
	Leader int  // the model with the highest evidence
	Clear  bool // its lead over every other is clear, and all fits converged
}

// Check simulates groups from each posterior on the table's own trials, and fits all the
// models to each, roughly. It gives the verdicts by the model that made the group.
func Check(ctx context.Context, t *trials.Table, posteriors []*Posterior, groups int, o Options) ([][]Outcome, error) {
	var specs []model.Spec
	var names []string
	for _, p := range posteriors {
		specs = append(specs, p.Spec)
		for n := range groups {
			names = append(names, fmt.Sprintf("%s/%d", p.Spec.Model.Name, n+1))
		}
	}
	outcomes, err := job.Units(ctx, "checking the verdict", names, func(ctx context.Context, i int) (Outcome, error) {
		own := o
		own.Seed, own.Rough = seed.Named(o.Seed, "check", names[i]), true
		group, err := posteriors[i/groups].simulate(ctx, t, own)
		if err != nil {
			return Outcome{}, err
		}
		refits, err := Group(ctx, group, specs, own)
		if err != nil {
			return Outcome{}, fmt.Errorf("the simulated group %s: %w", names[i], err)
		}
		c := compare.Models(logEvidences(refits))
		return Outcome{c.Leader(), c.Clear() && !slices.ContainsFunc(refits, func(p *Posterior) bool { return !p.Converged })}, nil
	})
	if err != nil {
		return nil, err
	}
	return slices.Collect(slices.Chunk(outcomes, groups)), nil
}

// logEvidences lays the evidence of some fits to one group out by person and then by model, for package compare.
func logEvidences(posteriors []*Posterior) [][]float64 {
	all := make([][]float64, len(posteriors[0].People))
	for _, p := range posteriors {
		for i := range all {
			all[i] = append(all[i], p.People[i].LogEvidence)
		}
	}
	return all
}

// simulate returns the table that was fitted, with the responses of [Posterior.NewPeople].
func (p *Posterior) simulate(ctx context.Context, t *trials.Table, o Options) (*trials.Table, error) {
	const tries = 20 // a draw far out in a tail may break the model down
	group, random := *t, seed.Rand(o.Seed, "group")
	group.People = make([]trials.Person, len(t.People))
	for try := 1; ; try++ {
		var err error
		for i, v := range p.NewPeople(random) {
			if err == nil {
				group.People[i], _, err = likelihood.NewReplay(t, t.People[i]).Following(o.Depends).Simulate(ctx, v, random.Uint64())
			}
		}
		if !errors.Is(err, model.ErrTooExtreme) || try == tries {
			return &group, err
		}
	}
}

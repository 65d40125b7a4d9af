// Package infer fits a model to a whole group at once: each person has their own
// values, which are drawn from a distribution that is learned from everybody.
// It needs nothing of a model but its likelihood. docs/inference.md gives the
// statistical model and the sampler.
package infer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.org/varicat/internal/run/job"
	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/trials"
)

// What a fit must reach, at an effort of 1, and how long a chain may try.
const (
	Chains     = 4
	wantedESS  = 400
	wantedRhat = 1.02
	mostSweeps = 10_000
	// leastWork is people times sweeps, over all chains. In a small group one person sways
	// the rest, so that their evidence needs more draws; and there those are cheap.
	leastWork = 96_000
	// exactEnough spares that work. It is a Monte Carlo error so small that even a tail which the chains have missed will not matter.
	exactEnough = 0.015
)

// Options says how to fit. The zero Options is the usual fit.
type Options struct {
	Seed uint64
	// Effort multiplies the effective draws that are wanted, and the limit on sweeps; 0 means 1.
	Effort int
	// Holdout is the share of each person's scored trials, the last ones, that
	// the fit does not see and is then scored on.
	Holdout float64
	// Depends makes parameters follow columns of the table.
	Depends *likelihood.Depends
	// Rough settles for a quarter of the effective draws, for a caller that fits many simulated groups.
	Rough bool
}

// wanted is where the chains stop.
func (o Options) wanted() Convergence {
	if o.Rough {
		return Convergence{1 + 4*(wantedRhat-1), wantedESS / 4 * float64(max(o.Effort, 1))}
	}
	return Convergence{wantedRhat, wantedESS * float64(max(o.Effort, 1))}
}

func (o Options) limit() int {
	if o.Rough {
		return mostSweeps / 8 * max(o.Effort, 1)
	}
	return mostSweeps * max(o.Effort, 1)
}

// fitting is one model's chains.
type fitting struct {
	*hierarchy
	chains [Chains]*chainState
	goal   int // sweeps that each chain is to reach in the next round; 0 in the first
}

// Group fits each spec to all the people of the table, who must be two or more.
// The chains of all models run in parallel, and the result does not depend on the cores.
func Group(ctx context.Context, t *trials.Table, specs []model.Spec, o Options) ([]*Posterior, error) {
	fits, err := prepare(t, specs, o)
	if err != nil {
		return nil, err
	}
	if err := smoothRandom(ctx, t, fits, o); err != nil {
		return nil, err
	}
	for round, running := 1, fits; len(running) > 0; round++ {
		if err := advance(ctx, t, running, round, o); err != nil {
			return nil, err
		}
		running = slices.DeleteFunc(slices.Clone(running), func(f *fitting) bool { return !f.plan(o) })
		for _, f := range running {
			poolSurveys(f.chains[:])
		}
		if err := smoothRough(ctx, t, running, round, o); err != nil {
			return nil, err
		}
	}
	posteriors := make([]*Posterior, len(fits))
	err = job.Stream(ctx, "summing up", len(fits), func(ctx context.Context, i int) (*Posterior, error) {
		return fits[i].posterior(ctx, t, o)
	}, func(i int, p *Posterior) error {
		posteriors[i] = p
		return nil
	})
	return posteriors, err
}

// prepare checks every model against every person before any long work.
func prepare(t *trials.Table, specs []model.Spec, o Options) ([]*fitting, error) {
	if len(t.People) < 2 {
		return nil, errors.New("a group needs at least two people, and the data have one; fit serves a single person")
	}
	replays, tasks := make([]*likelihood.Replay, len(t.People)), make([]*model.Task, len(t.People))
	for i, own := range t.People {
		l, _, err := likelihood.New(t, own, likelihood.Options{Holdout: o.Holdout, Depends: o.Depends})
		if err != nil {
			return nil, fmt.Errorf("participant %q: %w; leave them out with --where", own.ID, err)
		}
		replays[i], tasks[i] = l.Replay, new(*l.Task())
	}
	model.ShareSpread(tasks...) // so that a place means the same value for everyone
	var fits []*fitting
	for _, spec := range specs {
		h, err := newHierarchy(o.Depends.Free(spec), tasks[0], o.Depends)
		if err != nil {
			return nil, err
		}
		for i, own := range t.People {
			p, err := h.newPerson(own, replays[i])
			if err != nil {
				return nil, fmt.Errorf("participant %q: %w", own.ID, err)
			}
			h.people = append(h.people, p)
		}
		fits = append(fits, &fitting{hierarchy: h})
	}
	return fits, nil
}

// advance runs one round of all the chains. In the first, each goes on until it
// has its own part of the effective draws, so that shards can do nearly all the work.
func advance(ctx context.Context, t *trials.Table, fits []*fitting, round int, o Options) error {
	var names []string
	for _, f := range fits {
		for n := range Chains {
			names = append(names, fmt.Sprintf("%s/%d", f.spec.Model.Name, n+1))
		}
	}
	label := "sampling"
	if round > 1 {
		label = fmt.Sprintf("sampling, round %d", round)
	}
	states, err := job.Units(ctx, label, names, func(ctx context.Context, i int) (*chainState, error) {
		f := fits[i/Chains]
		state, limit, enough := f.chains[i%Chains], f.goal, func(*chainState) bool { return false }
		if state == nil {
			state = f.newState()
		}
		if state.Changed == state.Sweeps {
			limit = state.Sweeps + min(o.limit()/2, 1008*max(o.Effort, 1))
			enough = func(s *chainState) bool {
				return f.convergence(s).ESS >= o.wanted().ESS/Chains || s.Changed == 0 && slices.ContainsFunc(s.People, func(m memberState) bool { return m.rough() })
			}
		}
		if state.Sweeps == 0 && f.random() { // everyone will be smoothed again, which needs only a rough idea of the group
			limit = 2 * firstWindow
		}
		c, err := f.newChain(t, state, names[i], o)
		if err == nil {
			err = c.run(ctx, limit, enough)
		}
		if err == nil {
			err = c.each(ctx, func(m *member) error { return m.checkPossible(ctx, t) })
		}
		return state, err
	})
	for i, state := range states {
		fits[i/Chains].chains[i%Chains] = state
	}
	return err
}

// checkPossible refuses a person for whom the chain has found no place that allows all their
// responses. Their evidence is 0, and what stands in for that in a sum would decide the verdict.
func (m *member) checkPossible(ctx context.Context, t *trials.Table) error {
	if m.Smooth != nil {
		return nil
	}
	terms, err := m.likelihood.Terms(ctx, m.values(m.Z, m.Choice, m.point))
	if place := m.likelihood.Impossible(terms); err == nil && place >= 0 {
		err = likelihood.ImpossibleError(t, &m.Trials[place])
	}
	if err != nil {
		return fmt.Errorf("%s, for participant %q: %w", m.h.spec.Model.Name, m.ID, err)
	}
	return nil
}

// plan sets the goal of the next round, or reports false if there is to be none.
func (f *fitting) plan(o Options) bool {
	if f.goal = 2 * warmUp; f.chains[0].Sweeps < warmUp {
		return true
	}
	got, wanted := f.settle(), o.wanted()
	shortest, changed, total := f.chains[0].Sweeps, 0, 0
	for _, c := range f.chains {
		from := max(c.Changed, c.Settled)
		shortest, changed, total = min(shortest, c.Sweeps), max(changed, from), total+c.Sweeps-from
	}
	lack := max(wanted.ESS/got.ESS, (got.Rhat-1)/(wanted.Rhat-1))
	if lack <= 1 && !o.Rough && f.spec.Model.New != nil { // a model in R or Python is never cheap
		if _, errors, _ := f.evidence(); slices.Max(errors) > exactEnough {
			lack = float64(leastWork*max(o.Effort, 1)) / float64(total*len(f.people))
		}
	}
	if lack <= 1 || shortest >= o.limit() {
		return false
	}
	// It counts from the latest change of any chain, or all of them might be past it already.
	f.goal = min(changed+int(float64(total/Chains)*min(max(lack, 1.15), 1.5)), o.limit())
	return true
}

// settle gives the convergence. A chain that was held by a rough likelihood, before that was smoothed, can be slow
// to find the others. So the earlier half of such chains counts as warm-up, if that more than doubles the
// effective draws. Any other chain that lay elsewhere may have found a second peak, which must not be dropped.
func (f *fitting) settle() Convergence {
	if f.chains[0].Changed == 0 {
		return f.convergence(f.chains[:]...)
	}
	var halves [Chains]chainState
	var later []*chainState
	for i, c := range f.chains {
		halves[i] = *c
		halves[i].Settled, later = c.Sweeps/2, append(later, &halves[i])
	}
	whole, half := f.convergence(f.chains[:]...), f.convergence(later...)
	if half.ESS <= 2*whole.ESS {
		return whole
	}
	for i, c := range f.chains {
		c.Settled = halves[i].Settled
	}
	return half
}

func (c Convergence) meets(wanted Convergence) bool {
	return c.Rhat <= wanted.Rhat && c.ESS >= wanted.ESS
}

// convergence is the worst of all the group's quantities.
func (h *hierarchy) convergence(chains ...*chainState) Convergence {
	worst, draws := perfect(), drawsOf(chains)
	_, quantities := h.quantities()
	for _, of := range quantities {
		worst = worst.worse(diagnose(draws.of(of)))
	}
	return worst
}

// draws is the group's parameters after the warm-up, by chain and then by iteration.
type draws [][][]float64

// drawsOf thins the longer chains evenly to the length of the shortest.
func drawsOf(chains []*chainState) draws {
	n := chains[0].Sweeps
	for _, c := range chains {
		n = min(n, c.Sweeps-c.discarded())
	}
	all := make(draws, len(chains))
	for i, c := range chains {
		kept := c.Draws[c.discarded():]
		for j := range n {
			all[i] = append(all[i], kept[j*len(kept)/n])
		}
	}
	return all
}

// of gives one quantity, by chain and then by iteration.
func (d draws) of(quantity func(draw []float64) float64) [][]float64 {
	values := make([][]float64, len(d))
	for i, chain := range d {
		values[i] = make([]float64, len(chain))
		for j, draw := range chain {
			values[i][j] = quantity(draw)
		}
	}
	return values
}

package likelihood

import (
	"math/rand/v2"
	"slices"

	"example.org/varicat/internal/engine/choice"
	"example.org/varicat/internal/engine/lockstep"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/model"
)

// learners are the particles of a filter. Each has a stream of its own, so that
// settings which are near each other meet much the same random numbers.
type learners interface {
	tune(from, to model.Values) bool
	reset(own uint64)
	// predict sets K probabilities for each of the first learners, as far as p goes.
	predict(s model.Stimulus, rule *choice.Rule, p []float64) bool
	// copy makes one learner like another, between predict and teach.
	copy(to, from int)
	// teach ends the trial for the learners that have predicted it.
	teach(traits model.Traits, f model.Feedback)
	// lend returns learner n, until the next call.
	lend(n int) model.Learner
}

// newLearners builds n learners, in groups if the model can run them so.
func newLearners(t *model.Task, v model.Values, n int) learners {
	all := &separate{streams: make([]rand.PCG, n), row: make([]float64, len(t.Categories))}
	for i := range n {
		all.each = append(all.each, model.NewLearner(t, v, &all.streams[i]))
		if i == 0 && n%lockstep.Size == 0 {
			if g := newGrouped(all.each[0], n); g != nil {
				return g
			}
		}
	}
	return all
}

// separate is any learners, one by one.
type separate struct {
	each    []model.Learner
	streams []rand.PCG

	stimulus model.Stimulus
	shown    int // how many have predicted it
	row      []float64
}

func (a *separate) tune(from, to model.Values) bool {
	return !slices.ContainsFunc(a.each, func(l model.Learner) bool { return !model.Retune(l, from, to) })
}

func (a *separate) reset(own uint64) {
	for i, l := range a.each {
		seed.Start(&a.streams[i], seed.Nth(own, i))
		l.Reset()
	}
}

func (a *separate) predict(s model.Stimulus, rule *choice.Rule, p []float64) bool {
	k := len(a.row)
	a.stimulus, a.shown = s, len(p)/k
	for i, l := range a.each[:a.shown] {
		l.Predict(s, p[i*k:][:k:k])
	}
	return rule.Apply(p)
}

func (a *separate) copy(to, from int) {
	a.each[to].(model.Sampler).CopyState(a.each[from])
	a.each[to].Predict(a.stimulus, a.row) // Learn may use what that works out
}

func (a *separate) teach(traits model.Traits, f model.Feedback) {
	for _, l := range a.each[:a.shown] {
		traits.Teach(l, a.stimulus, f)
	}
}

func (a *separate) lend(n int) model.Learner { return a.each[n] }

// grouped is learners in lockstep.
type grouped struct {
	one    model.Learner // which holds the values
	groups []lockstep.Particles
	trials []lockstep.Trial
}

// newGrouped returns nil unless the learner can make groups of particles.
func newGrouped(one model.Learner, n int) *grouped {
	maker, ok := one.(lockstep.Learner)
	if !ok {
		return nil
	}
	g := &grouped{one: one, groups: make([]lockstep.Particles, n/lockstep.Size), trials: make([]lockstep.Trial, n/lockstep.Size)}
	for i := range g.groups {
		if g.groups[i], ok = maker.Lockstep(&g.trials[i]).(lockstep.Particles); !ok {
			return nil
		}
	}
	return g
}

func (g *grouped) tune(from, to model.Values) bool { return model.Retune(g.one, from, to) }

func (g *grouped) reset(own uint64) {
	for i, group := range g.groups {
		for n := range lockstep.Size {
			seed.Start(&g.trials[i].Random[n], seed.Nth(own, i*lockstep.Size+n))
		}
		group.Reset()
	}
}

func (g *grouped) predict(s model.Stimulus, rule *choice.Rule, p []float64) bool {
	k := len(rule.Columns)
	for i, group := range g.groups {
		for n := range lockstep.Size {
			g.trials[i].Stimulus[n] = s.ID
		}
		if group.Predict(rule.Columns); !rule.Choose(lockstep.Size) {
			return false
		}
		rule.Rows(p[i*lockstep.Size*k:], lockstep.Size)
	}
	return true
}

func (g *grouped) copy(to, from int) {
	g.groups[to/lockstep.Size].Copy(to%lockstep.Size, g.groups[from/lockstep.Size], from%lockstep.Size)
}

func (g *grouped) teach(traits model.Traits, f model.Feedback) {
	if !traits.Responses {
		f.Response = model.None
	}
	for i := 0; i < len(g.groups) && f.Category != model.None; i++ {
		trial := &g.trials[i]
		for n := range lockstep.Size {
			trial.Label[n], trial.Response[n] = float64(f.Category), float64(f.Response)
		}
		g.groups[i].Learn()
	}
}

func (g *grouped) lend(n int) model.Learner { return g.groups[n/lockstep.Size].Lend(n % lockstep.Size) }

package plan

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.org/varicat/fit"
	"example.org/varicat/internal/run/job"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/model"
	"example.org/varicat/models"
	"example.org/varicat/sim"
	"example.org/varicat/study"
)

const (
	scoringLearners = 2 * 32 // learners that score a design, from the two models in turn
	// keptLearning is the part of their accuracy above chance that each model's learners must keep.
	keptLearning = 0.75
)

// scorer scores designs on the same learners, each with the same stream of trial orders.
type scorer struct {
	written *sim.Design
	pair    []Population
	aic     bool
	seed    uint64
	axes    [2]int     // free parameters, by model
	least   [2]float64 // accuracy, by model
}

// candidate is a design, with the results of the scorer's learners on it.
type candidate struct {
	study     *study.Study
	targets   []*target
	accuracy  [2]float64
	shortfall float64 // of accuracy; 0 if the task can be learned

	mimics     []fit.Place
	confusions []float64
}

func newScorer(ctx context.Context, written *sim.Design, pair []Population, o RecoverOptions) (*scorer, error) {
	p := &scorer{written: written, pair: pair, aic: o.AIC, seed: seed.Named(o.Seed, "design")}
	for side, population := range pair {
		space, err := written.Space(population.Spec)
		if err != nil {
			return nil, err
		}
		p.axes[side] = len(space.Axes())
	}
	ctx, _, stop := job.Stage(ctx, "simulating the study", 1)
	defer stop()
	c, err := p.simulate(ctx, written.Study())
	if err != nil {
		return nil, err
	}
	chance := 1 / float64(len(written.Study().Categories))
	for side, accuracy := range c.accuracy {
		if accuracy > chance+leastLearning {
			p.least[side] = chance + keptLearning*(accuracy-chance)
		}
	}
	return p, nil
}

// each does some work for n of the learners, on the cores that the search has.
func each(ctx context.Context, n int, work func(i int) error) error {
	return job.Stream(ctx, "", n, func(_ context.Context, i int) (struct{}, error) { return struct{}{}, work(i) }, func(int, struct{}) error { return nil })
}

// simulate takes the learners through a design, and fits nothing yet.
func (p *scorer) simulate(ctx context.Context, s *study.Study) (*candidate, error) {
	d, c := p.written.Variant(s), &candidate{study: s, targets: make([]*target, scoringLearners), mimics: make([]fit.Place, scoringLearners), confusions: make([]float64, scoringLearners)}
	guess, err := d.Values(model.Spec{Model: models.Guess()})
	if err != nil {
		return nil, err
	}
	paced := slices.ContainsFunc(s.Phases, func(phase study.Phase) bool { return phase.Criterion != nil })
	err = each(ctx, scoringLearners/2, func(n int) (err error) {
		var order *session
		for side := 0; side < 2 && err == nil; side++ {
			learner := p.pair[side].learner(n)
			if traits := learner.Traits(); paced || traits.Random || traits.Responses {
				order, err = newSession(ctx, d, learner, p.seed, n)
			} else if order == nil { // any learner meets the same order, so the quickest finds it
				order, err = newSession(ctx, d, guess, p.seed, n)
			}
			if err == nil {
				c.targets[2*n+side], err = newTarget(ctx, order, learner, p.pair[1-side].Spec, p.axes[side]-p.axes[1-side])
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, t := range c.targets {
		c.accuracy[i%2] += t.behavior(t.p).accuracy / (scoringLearners / 2)
	}
	c.shortfall = max(0, p.least[0]-c.accuracy[0]) + max(0, p.least[1]-c.accuracy[1])
	return c, nil
}

// keep takes a mimic for one learner, if it is better than the one known.
func (p *scorer) keep(ctx context.Context, c *candidate, i int, found fit.Place) error {
	if c.mimics[i].X == nil || found.Loss < c.mimics[i].Loss {
		c.mimics[i], c.confusions[i] = found, c.targets[i].confusion(ctx, found, p.aic)
	}
	return ctx.Err()
}

// refit looks all over the rival's range for better mimics. Without it a search
// would favor the designs in which following the old ones happens to fail.
func (p *scorer) refit(ctx context.Context, c *candidate, own uint64) error {
	const borrowed = 8
	known := slices.Clone(c.mimics)
	return each(ctx, scoringLearners, func(i int) error {
		random := seed.Rand(seed.Nth(own, i))
		var starts []fit.Place
		for range borrowed {
			if other := 2*random.IntN(scoringLearners/2) + i%2; other != i && known[other].X != nil {
				starts = append(starts, known[other])
			}
		}
		return p.keep(ctx, c, i, c.targets[i].mimic(ctx, random, starts...))
	})
}

// beats reports whether next is the better design. It gives up on one that is
// behind after any quarter of the learners, which saves most of the fits.
func (p *scorer) beats(ctx context.Context, next, current *candidate, random *rand.Rand) (bool, error) {
	const quarter = scoringLearners / 4
	if next.shortfall > current.shortfall {
		return false, nil
	}
	easier := next.shortfall < current.shortfall
	lead, first := 0.0, random.IntN(scoringLearners)
	for from := first; from < first+scoringLearners; from += quarter {
		err := each(ctx, quarter, func(n int) error {
			i := (from + n) % scoringLearners
			return p.keep(ctx, next, i, next.targets[i].mimic(ctx, nil, current.mimics[i]))
		})
		for n := range quarter {
			lead += current.confusions[(from+n)%scoringLearners] - next.confusions[(from+n)%scoringLearners]
		}
		if err != nil || lead <= 0 && !easier {
			return false, err
		}
	}
	if err := p.refit(ctx, next, random.Uint64()); err != nil || easier || floats.Sum(next.confusions) < floats.Sum(current.confusions) {
		return true, err
	}
	// The better mimics may fit the current design better too, whose score would else be out of reach.
	return false, each(ctx, scoringLearners, func(i int) error { return p.keep(ctx, current, i, current.targets[i].mimic(ctx, nil, next.mimics[i])) })
}

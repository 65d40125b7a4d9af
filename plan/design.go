package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.org/varicat/internal/run/job"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/sim"
	"example.org/varicat/study"
)

const (
	mostTrials    = 20_000
	randomDesigns = 8
)

// DesignOptions says where [Design] may look, and how its result is checked.
type DesignOptions struct {
	// Within is the range of each dimension's stimuli; by default, the study's.
	Within map[string][2]float64
	Trials int // the most for one person; 0 means as many as the study has
	Steps  int // of the search that goes furthest
	// KeepTraining leaves the items that have a category where they are.
	KeepTraining bool
	// Servable, if set, says why a browser cannot show a study. If it can show the
	// study as written, the search keeps to designs that it can show too.
	Servable func(*study.Study) error
	RecoverOptions
}

// Outcome is how a design does on fresh learners.
type Outcome struct {
	Trials    int   // for one person, at most
	Confusion Score // the share of all people who are given to the wrong model
	// Mistaken is, for each of the two models, the share of its people whom the other fits better.
	Mistaken [2]sim.Mean
	// Accuracy is that of both models' learners, in the later half of the study.
	Accuracy sim.Mean

	wrong []float64 // by person
}

// Designs sets a search's result beside the study as written, and beside random
// designs that are as easy to learn and keep to the same limits.
type Designs struct {
	Study                  *study.Study // the one found
	Written, Random, Found Outcome
}

// Check says why no design can keep to the options, or returns nil.
func (o DesignOptions) Check(s *study.Study) error {
	_, _, err := o.starts(s)
	return err
}

// starts gives one or two of the conditions, for searches to begin with.
func (o DesignOptions) starts(s *study.Study) (*bounds, []*study.Study, error) {
	if o.Trials < 0 || o.Trials > mostTrials {
		return nil, nil, fmt.Errorf("a design has from 1 to %d trials, not %d", mostTrials, o.Trials)
	}
	b, err := newBounds(s, o)
	if err != nil {
		return nil, nil, err
	}
	starts := make([]*study.Study, min(len(s.Conditions), 2))
	for i := range starts {
		if starts[i], err = b.start(s, i*len(s.Conditions)/len(starts)); err != nil {
			return nil, nil, err
		}
	}
	return b, starts, nil
}

// Design moves the stimuli, and blocks between the phases, so that fits seldom
// take a learner of one model for a learner of the other. The design that it
// finds has one condition. The search meets half of each population, and
// [Recover] then measures the result on the other half.
func Design(ctx context.Context, d *sim.Design, a, b Population, o DesignOptions) (*Designs, error) {
	limits, starts, err := o.starts(d.Study())
	if err = cmp.Or(err, checkPeople(o.People)); err != nil {
		return nil, err
	}
	searched, fresh := halves([]Population{a, b})
	p, err := newScorer(ctx, d, searched, o.RecoverOptions)
	if err != nil {
		return nil, err
	}
	random, err := p.randomWalk(ctx, limits, starts[0], seed.Rand(o.Seed, "random design"))
	if err != nil {
		return nil, err
	}
	for _, start := range random[len(starts):] {
		starts = append(starts, start.Study())
	}
	found, err := p.best(ctx, limits, starts, o.Steps)
	if err != nil {
		return nil, err
	}
	found.Title = fmt.Sprintf("A design to tell %s from %s", a.Name(), b.Name())
	found.Description = "Found by varicat design on simulated learners."
	all := &Designs{Study: found}
	if all.Written, err = measure(ctx, "testing the study", fresh, o.RecoverOptions, d); err != nil {
		return nil, err
	}
	if all.Random, err = measure(ctx, "testing random designs", fresh, o.RecoverOptions, random...); err != nil {
		return nil, err
	}
	if all.Found, err = measure(ctx, "testing the new design", fresh, o.RecoverOptions, d.Variant(found)); err != nil {
		return nil, err
	}
	for _, outcome := range []*Outcome{&all.Written, &all.Random, &all.Found} {
		outcome.Confusion = scoreOf(outcome.wrong, all.Found.wrong, -1)
	}
	return all, nil
}

// best searches from each start. A search soon settles on a layout of the
// categories, good or not, so the worse half drops out after each round.
func (p *scorer) best(ctx context.Context, b *bounds, starts []*study.Study, steps int) (*study.Study, error) {
	rounds := []int{steps / 5, steps / 5, steps - 2*(steps/5)}
	current := make([]*candidate, len(starts))
	for round, steps := range rounds {
		label := fmt.Sprintf("searching, round %d of %d", round+1, len(rounds))
		ends, err := searchAll(ctx, label, p.seed, len(current), steps, func(ctx context.Context, i int, random *rand.Rand, step func()) (c *candidate, err error) {
			if c = current[i]; c == nil {
				if c, err = p.begin(ctx, starts[i], random); err != nil {
					return nil, err
				}
			}
			return p.climb(ctx, b, c, steps, random, step)
		})
		if err != nil {
			return nil, err
		}
		slices.SortStableFunc(ends, func(a, b *candidate) int {
			return cmp.Or(cmp.Compare(a.shortfall, b.shortfall), cmp.Compare(floats.Sum(a.confusions), floats.Sum(b.confusions)))
		})
		current = ends[:(len(ends)+1)/2]
	}
	if current[0].shortfall > 0 {
		return nil, errors.New("no design that was tried within these ranges and trials can be learned nearly as well as the study; allow wider ranges or more trials")
	}
	return current[0].study.Clone(), nil
}

// begin refits twice, so that each learner gets to try the others' mimics.
func (p *scorer) begin(ctx context.Context, start *study.Study, random *rand.Rand) (*candidate, error) {
	c, err := p.simulate(ctx, start)
	for n := 0; n < 2 && err == nil; n++ {
		err = p.refit(ctx, c, random.Uint64())
	}
	return c, err
}

// climb keeps each move that helps, until next to nobody is confused.
func (p *scorer) climb(ctx context.Context, b *bounds, current *candidate, steps int, random *rand.Rand, step func()) (*candidate, error) {
	const enough = 0.001 * scoringLearners
	for n := 0; n < steps && (current.shortfall > 0 || floats.Sum(current.confusions) > enough); n++ {
		step()
		if next := p.neighbor(ctx, b, current, 1, random); next != nil {
			if better, err := p.beats(ctx, next, current, random); err != nil {
				return nil, err
			} else if better {
				current = next
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return current, nil
}

// neighbor makes some moves. It is nil if none is allowed, or if a model breaks down in the result.
func (p *scorer) neighbor(ctx context.Context, b *bounds, from *candidate, moves int, random *rand.Rand) *candidate {
	s := from.study
	for range moves {
		s = cmp.Or(b.move(s, random), s)
	}
	if s == from.study {
		return nil
	}
	c, _ := p.simulate(ctx, s)
	return c
}

// randomWalk keeps all moves that leave the task as easy to learn as it must be, and gives designs from along the way.
func (p *scorer) randomWalk(ctx context.Context, b *bounds, start *study.Study, random *rand.Rand) (designs []*sim.Design, err error) {
	const moves, between, before = 4, 10, 20 // moves in a stride; strides between two designs, and before those
	const strides = before + between*randomDesigns
	ctx, step, stop := job.Stage(ctx, "drawing random designs", strides)
	defer stop()
	current, err := p.simulate(ctx, start)
	for n := 1; n <= strides && err == nil; n, err = n+1, ctx.Err() {
		step()
		if next := p.neighbor(ctx, b, current, moves, random); next != nil && next.shortfall <= current.shortfall {
			current = next
		}
		if n > before && n%between == 0 {
			designs = append(designs, p.written.Variant(current.study))
		}
	}
	return designs, err
}

// measure scores designs by real refits.
func measure(ctx context.Context, label string, pair []Population, o RecoverOptions, designs ...*sim.Design) (Outcome, error) {
	recovery, err := recoverIn(ctx, label, designs, pair, o)
	if err != nil {
		return Outcome{}, err
	}
	var outcome Outcome
	for _, d := range designs {
		outcome.Trials = max(outcome.Trials, longest(d.Study()))
	}
	var accuracies []float64
	for side, p := range pair {
		outcome.Mistaken[side] = recovery.Mistaken(side, 1-side)
		outcome.wrong = append(outcome.wrong, recovery.outcomes(side, 1-side, 0, 1)...)
		for n := range o.People {
			s, err := newSession(ctx, designs[n%len(designs)], p.learner(n), o.Seed, n)
			if err != nil {
				return outcome, err
			}
			predicted, err := predict(ctx, s.replay, p.learner(n), seed.Nth(o.Seed, n))
			if err != nil {
				return outcome, err
			}
			accuracies = append(accuracies, s.behavior(predicted).accuracy)
		}
	}
	outcome.Accuracy = meanOf(accuracies)
	return outcome, nil
}

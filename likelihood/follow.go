package likelihood

import (
	"context"
	"fmt"

	"example.org/varicat/internal/engine/choice"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/model"
)

// followOne fills p and terms.
func (l *Likelihood) followOne(ctx context.Context, v model.Values) error {
	return l.each(ctx, []model.Values{v}, func(_ int, strengths []float64) error { return l.choose(ctx, v, strengths) })
}

// findTerms fills terms, in which a model that breaks down may leave NaN.
func (l *Likelihood) findTerms(ctx context.Context, v model.Values, strengths []float64) error {
	if !l.usual(v) {
		return l.choose(ctx, v, strengths)
	}
	l.take(v, strengths).Terms(l.terms[l.skip:], choice.Gain(v, v.Model().Gain))
	return nil
}

// usual reports whether one choice rule is all that lies between the strengths and the terms.
func (l *Likelihood) usual(v model.Values) bool {
	return l.cells == nil && !v.Timed() && !v.Traits().Random
}

func (l *Likelihood) take(v model.Values, strengths []float64) *choice.Responses {
	if l.chosen == nil {
		l.chosen = choice.NewResponses(len(l.task.Categories), l.Places(), l.responses)
	}
	l.chosen.Take(strengths, v.Floats("bias"))
	return l.chosen
}

// choose fills p and terms from the strengths. A random learner has none, and is followed here.
func (l *Likelihood) choose(ctx context.Context, v model.Values, strengths []float64) error {
	k, gain := len(l.task.Categories), v.Model().Gain
	if l.rule.Columns == nil {
		l.rule = choice.New(v, gain, choice.Tile)
	}
	for n := range l.runs {
		if l.runs[n].begin(v).Traits().Random {
			if err := l.followParticles(ctx, n, v, nil); err != nil {
				return err
			}
			continue
		}
		for _, s := range l.runs[n].stretches {
			choice.Set(&l.rule, v.In(s.cell), gain)
			l.rule = l.rule.WithoutLapse()
			p := l.p[s.from*k : s.to*k]
			if copy(p, strengths[s.from*k:]); !l.rule.Apply(p) {
				return v.TooExtreme()
			}
			l.observation(v).terms(v.In(s.cell), l.scored[s.scoredFrom:s.scoredTo], l.p, l.terms[s.scoredFrom:s.scoredTo])
		}
	}
	return nil
}

// followLearner takes run n trial by trial.
func (l *Likelihood) followLearner(ctx context.Context, n int, v model.Values, strengths []float64) error {
	own, k := &l.runs[n], len(l.task.Categories)
	runner, cell := l.runners[n], own.stretches[0].cell
	if l.runners[n] = nil; runner != nil && isTuner(runner.Learner()) && runner.Tune(v.In(cell)) {
		runner.Reset()
	} else {
		runner = model.NewRunner(own.Task, v.In(cell))
	}
	for _, s := range own.stretches {
		if err := ctx.Err(); err != nil {
			return err
		}
		if s.cell != cell && !runner.Tune(v.In(s.cell)) {
			if !v.Model().Static {
				return l.cannotChange(v, s)
			}
			runner = model.NewRunner(own.Task, v.In(s.cell))
		}
		cell = s.cell
		runner.Follow(own.Steps[s.from-own.first:s.to-own.first], l.responses[s.from:s.to], strengths[s.from*k:])
	}
	l.runners[n] = runner
	return nil
}

func isTuner(l model.Learner) bool {
	_, is := l.(model.Tuner)
	return is
}

func (l *Likelihood) cannotChange(v model.Values, s stretch) error {
	return fmt.Errorf("%s cannot change these parameters in mid-learning, as on trial %d of participant %q; add --restart with the column if a fresh learner starts there",
		v.Model().Name, l.person.Trials[s.from].Number, l.person.ID)
}

// followParticles follows run n trial by trial, and shows the particles to see, which may be nil.
func (l *Likelihood) followParticles(ctx context.Context, n int, v model.Values, see func(Particle)) error {
	own, k, observed := &l.runs[n], len(l.task.Categories), l.observation(v)
	f, cell := l.filters[n], own.stretches[0].cell
	size := 1
	if v.In(cell).Traits().Random && !l.single {
		size = particles * max(l.options.Effort, 1)
	}
	if l.filters[n] = nil; f == nil || !isTuner(f.learners.lend(0)) || !f.tune(v.In(cell)) {
		f = newFilter(own.Task, v.In(cell), size)
	}
	if l.options.Fresh {
		l.options.Seed = seed.Nth(l.options.Seed, 0)
	}
	f.reset(seed.Nth(l.streamOf(l.options.Seed), n))
	for _, s := range own.stretches {
		if s.cell != cell && !f.tune(v.In(s.cell)) {
			if !v.Model().Static || size > 1 {
				return l.cannotChange(v, s)
			}
			f = newFilter(own.Task, v.In(s.cell), size)
			f.reset(0)
		}
		cell = s.cell
		lapse, next := f.values.Float("lapse"), s.scoredFrom
		for place := s.from; place < s.to; place++ {
			if err := ctx.Err(); err != nil {
				return err
			}
			step := own.Steps[place-own.first]
			if err := f.predict(step, l.p[place*k:][:k]); err != nil {
				return err
			}
			for i := 0; see != nil && i < len(f.weights); i++ {
				see(Particle{place, f.weights[i], f.values, f.p[i*k:][:k], own.Task, f.learners.lend(i)})
			}
			if next < s.scoredTo && l.scored[next] == place {
				observed.particleTerms(f.values, place, f.p, f.terms)
				l.terms[next] = f.weigh(1-lapse, lapse*observed.guess(v, place))
				next++
			}
			f.teach(step, l.responses[place])
		}
	}
	l.filters[n] = f
	return nil
}

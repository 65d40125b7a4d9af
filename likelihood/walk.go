package likelihood

import (
	"context"

	"example.org/varicat/internal/engine/lba"
	"example.org/varicat/model"
)

// Particle is a learner that stands for the person on one trial, before its feedback.
// A random model has many, weighted by the person's earlier responses, and any other has one.
type Particle struct {
	Place  int
	Weight float64      // those of a trial sum to 1
	Values model.Values // as they are on this trial
	P      []float64    // the model's probabilities, before lapses and before any accumulator

	task    *model.Task   // to which the learner's facts refer
	learner model.Learner // nil if the model has none
}

// Walk takes a model through the person's trials, and lends each trial's particles to see.
func (l *Likelihood) Walk(ctx context.Context, v model.Values, see func(Particle)) error {
	if v.Model().New != nil {
		for n := range l.runs {
			if err := l.followParticles(ctx, n, v, see); err != nil {
				return err
			}
		}
		return nil
	}
	if err := l.followOne(ctx, v); err != nil {
		return err
	}
	k := len(l.task.Categories)
	l.eachStretch(func(s stretch) {
		for place := s.from; place < s.to; place++ {
			see(Particle{Place: place, Weight: 1, Values: v.In(s.cell), P: l.p[place*k:][:k]})
		}
	})
	return nil
}

// followRaces sets p to the probabilities of the choices that the accumulators make, before lapses.
func (l *Likelihood) followRaces(ctx context.Context, v model.Values) error {
	k := len(l.task.Categories)
	p, wins, choosers := make([]float64, len(l.p)), make([]float64, k), map[lba.Race]func([]float64){}
	err := l.Walk(ctx, v, func(one Particle) {
		race := lba.New(one.Values)
		if choosers[race] == nil {
			choosers[race] = race.Chooser(k)
		}
		copy(wins, one.P)
		choosers[race](wins)
		for c, share := range wins {
			p[one.Place*k+c] += one.Weight * share
		}
	})
	copy(l.p, p)
	return err
}

// MedianTimes gives each trial's median response time without lapses, in the unit of
// the trials, for values that are Timed. For a random learner it is that of the particles' mean.
func (l *Likelihood) MedianTimes(ctx context.Context, v model.Values) ([]float64, error) {
	if err := l.followOne(ctx, v); err != nil {
		return nil, err
	}
	k, times := len(l.task.Categories), make([]float64, len(l.responses))
	l.eachStretch(func(s stretch) {
		race := lba.New(v.In(s.cell))
		for place := s.from; place < s.to; place++ {
			times[place] = race.Median(l.p[place*k:][:k]) / v.Model().TimeUnit.Seconds()
		}
	})
	return times, nil
}

package likelihood

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.org/varicat/internal/engine/lockstep"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/model"
)

const (
	pooledRuns = 8
	wantedSD   = 0.3 // so that few results pass 0.5, although their SD is itself estimated
)

// Rescore is Log for a random learner, on random numbers that no search has met.
// It pools several runs of the filter, with more particles if they disagree, and
// estimates the SD of the result.
func (l *Likelihood) Rescore(ctx context.Context, v model.Values) (log, sd float64, err error) {
	first, most := l.multiples(v)
	if log, sd, err = l.pool(ctx, v, first); err != nil || sd <= wantedSD {
		return log, sd, err
	}
	// So few runs may well understate the variance by half.
	return l.pool(ctx, v, int(min(math.Ceil(2*float64(first)*sd*sd/(wantedSD*wantedSD)), float64(most))))
}

// multiples says how many times a search's particles the runs of Rescore have, at first and at most. With few stimuli
// they are needed most, and cheap if they are pruned or run in lockstep. The most take a few seconds for 300 trials.
func (l *Likelihood) multiples(v model.Values) (first, most int) {
	const fewDimensions, fewStimuli = 8, 32
	if !v.Timed() && len(l.task.Dimensions) <= fewDimensions && l.task.Training <= fewStimuli {
		v = v.In(l.runs[0].stretches[0].cell)
		if v.Traits().RandomStart {
			return 32, 192
		}
		if _, inGroups := newLearners(l.runs[0].Task, v, lockstep.Size).(*grouped); inGroups {
			return 12, 96
		}
	}
	return 4, 24
}

func (l *Likelihood) pool(ctx context.Context, v model.Values, multiple int) (log, sd float64, err error) {
	fresh, logs := l.Likelihood(l.options), make([]float64, pooledRuns)
	fresh.skip, fresh.options.Effort = l.skip, multiple*max(l.options.Effort, 1)
	for i := range logs {
		fresh.options.Seed = seed.Nth(seed.Nth(l.options.Seed, multiple), i)
		if logs[i], err = fresh.Log(ctx, v); err != nil {
			return 0, 0, err
		}
	}
	// A mean of lognormal numbers is near lognormal (Fenton 1960). One run makes up
	// most of it when they differ widely, and then pooling gains little.
	variance := stat.Variance(logs, nil)
	variance += math.Log((1 + (pooledRuns-1)*math.Exp(-variance)) / pooledRuns)
	return floats.LogSumExp(logs) - math.Log(pooledRuns), math.Sqrt(max(variance, 0)), nil
}

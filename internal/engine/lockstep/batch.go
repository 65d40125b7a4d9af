package lockstep

import (
	"errors"

	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// batchSize is as many learners as a kernel takes at once. With more, their state would not stay in the fastest cache.
const batchSize = 32

// Batcher does the work of a [model.Batcher] for a learner whose group is a [Tuner]. Its zero value is ready.
type Batcher struct {
	group     Tuner
	trial     *Trial
	strengths [][]float64
}

// Batch declines fewer settings than the given number, which are quicker one by one.
func (b *Batcher) Batch(learner Learner, fewest int, run model.Run, settings []model.Values, p [][]float64) error {
	if len(settings) < fewest {
		return errors.ErrUnsupported
	}
	if b.group == nil {
		trial := newTrial(run.Task, batchSize)
		group, suits := learner.Lockstep(trial).(Tuner)
		if !suits {
			return errors.ErrUnsupported
		}
		*b = Batcher{group, trial, trial.Rows(len(run.Task.Categories))}
	}
	for from := 0; from < len(settings); from += batchSize {
		to := min(from+batchSize, len(settings))
		if !b.run(run, settings[from:to], p[from:to]) {
			return errors.ErrUnsupported
		}
	}
	return nil
}

func (b *Batcher) run(run model.Run, settings []model.Values, p [][]float64) bool {
	t := b.trial
	t.Learners = vec.Padded(len(settings))
	for n := range t.Learners {
		if !b.group.Tune(n, settings[min(n, len(settings)-1)]) {
			return false
		}
	}
	b.group.Reset()
	for i, step := range run.Steps {
		showAll(t.Labels(), t.X, run.Task.Stimuli[step.Stimulus], float64(step.Label))
		b.group.Predict(b.strengths)
		if handOut(p, i, b.strengths); step.Label != model.None {
			b.group.Learn()
		}
	}
	return true
}

//vec:kernel showAll
func showAllGo(labels []float64, stimuli [][]float64, x []float64, label float64) {
	for i := range labels {
		labels[i] = label
		for d := range x {
			stimuli[d][i] = x[d]
		}
	}
}

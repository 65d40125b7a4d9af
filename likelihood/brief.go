package likelihood

import (
	"context"
	"errors"
	"slices"

	"example.org/varicat/model"
)

// brief is a run as a [model.Batcher] gets it. It leaves out each trial that repeats
// an earlier one's stimulus when nothing has been learned in between.
type brief struct {
	model.Run
	kept    int   // the first trials, of which none is left out
	sources []int // for each later one, the step that stands for it
}

func newBrief(whole model.Run, v model.Values) *brief {
	b := &brief{Run: whole, kept: len(whole.Steps)}
	if b.Task = whole.Task.Given(v); v.Traits().Unlabeled {
		return b
	}
	b.Steps, b.Responses = nil, nil
	latest, learned := make([]int, len(b.Task.Stimuli)), 0 // counted in steps, from 1
	for i, step := range whole.Steps {
		if step.Label != model.None || latest[step.Stimulus] <= learned {
			b.Steps, b.Responses = append(b.Steps, step), append(b.Responses, whole.Responses[i])
			latest[step.Stimulus] = len(b.Steps)
		} else {
			b.kept = min(b.kept, i)
		}
		if step.Label != model.None {
			learned = len(b.Steps)
		}
		if i >= b.kept {
			b.sources = append(b.sources, latest[step.Stimulus]-1)
		}
	}
	return b
}

// batch fills p as if the run were whole.
func (b *brief) batch(ctx context.Context, runner *model.Runner, settings []model.Values, p [][]float64) error {
	if b.sources != nil && slices.ContainsFunc(settings, func(v model.Values) bool { return v.Traits().Unlabeled }) {
		return errors.ErrUnsupported
	}
	k := len(b.Task.Categories)
	for n := range p {
		p[n] = p[n][:len(b.Steps)*k]
	}
	if err := runner.Batch(ctx, b.Run, settings, p); err != nil {
		return err
	}
	for _, strengths := range p {
		strengths = strengths[:(b.kept+len(b.sources))*k]
		for i, source := range slices.Backward(b.sources) {
			for c := range k {
				strengths[(b.kept+i)*k+c] = strengths[source*k+c]
			}
		}
	}
	return nil
}

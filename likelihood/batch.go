package likelihood

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"example.org/varicat/model"
)

// A batch has at most so many settings, and so many strengths. More would gain a learner too little to be worth the memory.
const mostSettings, mostStrengths = 64, 1 << 22

// batch is some settings, with what the model predicts under each.
type batch struct {
	settings  []model.Values
	strengths [][]float64 // by setting: K for each trial
	numbers   []float64   // of all the strengths

	// For one run.
	values []model.Values
	parts  [][]float64
}

// batches are shared by all people, so that they stay in the processor's cache.
var batches = sync.Pool{New: func() any { return new(batch) }}

// each lends the strengths of every setting to do, in order. Those of a random learner are not filled in.
// Neighbors that differ only in what the engine adds are learned once.
func (l *Likelihood) each(ctx context.Context, settings []model.Values, do func(n int, strengths []float64) error) error {
	b, size := batches.Get().(*batch), len(l.p)
	defer batches.Put(b)
	var starts [mostSettings + 1]int // of each group of neighbors
	for next := 0; next < len(settings); {
		for b.settings = b.settings[:0]; next < len(settings) && len(b.settings) < min(mostSettings, 1+mostStrengths/size); {
			v := settings[next]
			starts[len(b.settings)], b.settings = next, append(b.settings, v)
			for next++; next < len(settings) && l.sameStrengths(v, settings[next]); {
				next++
			}
		}
		starts[len(b.settings)], b.numbers = next, slices.Grow(b.numbers[:0], len(b.settings)*size)[:len(b.settings)*size]
		b.strengths = slices.AppendSeq(b.strengths[:0], slices.Chunk(b.numbers, size))
		for n := range l.runs {
			if err := l.predictRun(ctx, n, b); err != nil {
				return err
			}
		}
		for i, strengths := range b.strengths {
			for n := starts[i]; n < starts[i+1]; n++ {
				if err := do(n, strengths); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (l *Likelihood) sameStrengths(a, b model.Values) bool {
	for cell := range max(len(l.firsts), 1) {
		if a, b := a.In(cell), b.In(cell); !a.SameLearner(b) || !l.choosesApart(a) {
			return false
		}
	}
	return true
}

// choosesApart reports whether the model's strengths owe nothing to gain, bias and lapse; see [model.Tuner].
func (l *Likelihood) choosesApart(v model.Values) bool {
	if v.Batched() {
		return v.Model().Gain == ""
	}
	traits := v.Traits()
	return !traits.Unlabeled && !traits.Responses && !traits.Random && isTuner(l.runner(0, v).Learner())
}

// runner returns the one that run n has, whatever its values, or else a new one.
func (l *Likelihood) runner(n int, v model.Values) *model.Runner {
	if l.runners[n] == nil {
		l.runners[n] = model.NewRunner(l.runs[n].Task, v)
	}
	return l.runners[n]
}

// predictRun fills in the strengths of run n: for all settings at once, where the model or its learner can.
func (l *Likelihood) predictRun(ctx context.Context, n int, b *batch) error {
	if err := l.batchRun(ctx, n, b); !errors.Is(err, errors.ErrUnsupported) {
		return cmp.Or(err, ctx.Err())
	}
	for i, v := range b.settings {
		if l.runs[n].begin(v).Traits().Random {
			continue
		}
		if err := l.followLearner(ctx, n, v, b.strengths[i]); err != nil {
			return err
		}
	}
	return nil
}

func (l *Likelihood) batchRun(ctx context.Context, n int, b *batch) error {
	own, k := &l.runs[n], len(l.task.Categories)
	first := own.begin(b.settings[0])
	if !first.Batched() && (l.once || first.Traits().Random || !isBatcher(l.runner(n, first).Learner())) {
		return errors.ErrUnsupported
	}
	b.values, b.parts = b.values[:0], b.parts[:0]
	for i, v := range b.settings {
		b.values, b.parts = append(b.values, own.begin(v)), append(b.parts, b.strengths[i][own.first*k:][:len(own.Steps)*k])
		for _, s := range own.stretches[1:] {
			switch {
			case s.cell == own.stretches[0].cell || b.values[i].SameLearner(v.In(s.cell)):
			case v.Batched():
				return l.cannotChange(v, s)
			default:
				return errors.ErrUnsupported
			}
		}
	}
	if !first.Batched() {
		if l.briefs[n] == nil {
			l.briefs[n] = newBrief(own.Run, first)
		}
		return l.briefs[n].batch(ctx, l.runners[n], b.values, b.parts)
	}
	run := own.Run
	run.Task = run.Task.Given(first)
	if err := first.Model().Batch(ctx, run, b.values, b.parts); err != nil {
		return fmt.Errorf("participant %q: %w", l.person.ID, err)
	}
	return nil
}

func isBatcher(l model.Learner) bool {
	_, is := l.(model.Batcher)
	return is
}

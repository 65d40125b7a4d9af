package models

import (
	"context"
	"errors"
	"slices"

	"example.org/varicat/model"
	"example.org/varicat/model/memory"
	"example.org/varicat/vec"
)

// similarityTable is the GCM for a person who meets few stimuli many times. It
// works out each similarity once, and keeps each category's summed similarity to
// every stimulus up to date, so that a trial only looks it up.
type similarityTable struct {
	examples *memory.Clusters // as they are after the last trial
	center   [][]float64      // by example, then dimension
	stimuli  [][]float64      // by dimension, then stimulus

	shown, stored, label []int // by trial: the stimulus, and the example and category that it adds to, or None
	lessons              int   // trials up to the last with feedback

	similarity [][]float64 // by example, then stimulus
	sums       [][]float64 // by category, then stimulus
	early      [][]float64 // the part of sums that the lessons look up
}

// mostCells bounds the numbers that a learner keeps for its Batch.
const mostCells = 1 << 20

// Batch serves learners who neither forget nor teach themselves.
func (l *gcm) Batch(_ context.Context, run model.Run, settings []model.Values, p [][]float64) error {
	t := run.Task
	if len(t.Stimuli) > len(run.Steps)/2 || len(t.Stimuli)*(t.Pairs+len(t.Experience)) > mostCells {
		return errors.ErrUnsupported
	}
	if l.table == nil {
		l.table = newSimilarityTable(run)
	}
	for n, v := range settings {
		if l.Tune(v); l.retained < 1 || l.unlabeled > 0 || !l.table.fill(l) {
			return errors.ErrUnsupported
		}
		l.table.sum(l, p[n])
	}
	return nil
}

func newSimilarityTable(run model.Run) *similarityTable {
	task, k := run.Task, len(run.Task.Categories)
	t := &similarityTable{examples: memory.New(task, 0)}
	for range 2 { // each at half strength: a new example moves others, so only the second round finds their final places
		t.shown, t.stored, t.label = nil, nil, nil
		for i, step := range run.Steps {
			at := model.None
			if step.Label != model.None {
				at, _ = t.examples.Add(task.Stimulus(step), step.Label, .5)
				t.lessons = i + 1
			}
			t.shown, t.stored, t.label = append(t.shown, step.Stimulus), append(t.stored, at), append(t.label, step.Label)
		}
	}
	for j := range t.examples.Founder {
		t.center = append(t.center, task.Stimuli[t.examples.Founder[j]])
	}
	for _, known := range task.Experience {
		t.center = append(t.center, known.X)
	}
	width := vec.Padded(len(task.Stimuli))
	t.stimuli = byDimensionOf(append(slices.Clip(task.Stimuli), slices.Repeat(task.Stimuli[:1], width-len(task.Stimuli))...), len(task.Dimensions))
	t.similarity, t.sums = vec.Grid(len(t.center), width, width), vec.Grid(k, width, width)
	for _, sums := range t.sums {
		t.early = append(t.early, sums[:vec.Padded(1+slices.Max(t.shown[:max(t.lessons, 1)]))])
	}
	return t
}

// example gives the category and the final strength of an example. The items of experience come last.
func (t *similarityTable) example(l *gcm, j int) (category int, strength float64) {
	if n := len(t.examples.Strength); j >= n {
		known := l.task.Experience[j-n]
		return known.Category, l.experience * known.Count
	}
	return int(t.examples.Category[j]), t.examples.Strength[j]
}

// fill reports false if a similarity is so small that it needs logarithms.
func (t *similarityTable) fill(l *gcm) bool {
	for j, row := range t.similarity {
		k, _ := t.example(l, j)
		vec.Distances(row, t.center[j], l.attention, t.stimuli, l.r, l.p)
		if l.c[k]*vec.Largest(row) > 600 {
			return false
		}
		vec.Exps(row, row, -l.c[k])
	}
	return true
}

// sum gives every trial's log(background + Σ m η).
func (t *similarityTable) sum(l *gcm, p []float64) {
	sumFrom := func(first int) {
		for _, sums := range t.sums {
			fill(sums, l.background)
		}
		for j := first; j < len(t.similarity); j++ {
			k, strength := t.example(l, j)
			addTo(t.sums[k], t.similarity[j], strength)
		}
	}
	sumFrom(len(t.examples.Strength))
	lookUpAndAdd(t, t.shown[:t.lessons], p)
	sumFrom(0)
	k := len(t.sums)
	for c, sums := range t.sums {
		for i := t.lessons; i < len(t.shown); i++ {
			p[i*k+c] = sums[t.shown[i]]
		}
	}
	vec.Logs(p, p)
}

//vec:kernel addTo
func addToGo(sums, x []float64, scale float64) {
	for i := range sums {
		sums[i] += scale * x[i]
	}
}

//vec:kernel lookUpAndAdd
func lookUpAndAddGo(t *similarityTable, shown []int, p []float64) {
	for trial := range shown {
		first := trial * len(t.early)
		for k := range t.early {
			p[first+k] = t.early[k][shown[trial]]
		}
		if t.label[trial] != model.None {
			sums, similarity := t.early[t.label[trial]], t.similarity[t.stored[trial]]
			for i := range sums {
				sums[i] += similarity[i]
			}
		}
	}
}

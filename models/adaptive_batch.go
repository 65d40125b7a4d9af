package models

import (
	"context"
	"errors"
	"math"
	"slices"

	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// adaptiveBatch takes one person's trials with several settings in one layer. It
// serves where no parameter has a part in where the clusters lie, so that this is worked out once.
type adaptiveBatch struct {
	layer  *layer
	each   int           // clusters of one setting
	first  [][]int       // by setting, as respond takes it
	groups [][][]float64 // by setting, then category: its part of the layer's activations

	// By trial.
	x       [][]float64
	label   []float64
	centers [][][]float64 // nil before the first cluster

	retained, experience float64 // with which the centers were worked out
}

// A batch serves up to mostClusters for one setting. It holds as many settings as fill the lanes, beyond which more gain nothing.
const mostClusters, lanes, mostSettings = 64, 32, 16

// unfounded is the center of a cluster that is yet to be founded. Its activation is 0, so it learns nothing.
const unfounded = math.MaxFloat64

// Batch serves prototypes and a few exemplars.
func (l *adaptive) Batch(_ context.Context, run model.Run, settings []model.Values, p [][]float64) error {
	most := len(run.Task.Categories)
	if l.reach == 0 {
		most = run.Task.Pairs + len(run.Task.Experience)
	}
	if !l.version.placesAlike || most > mostClusters || len(run.Steps)*len(l.s0)*max(most, lanes) > mostCells {
		return errors.ErrUnsupported
	}
	var gammas [mostSettings]float64
	for n := 0; len(settings) > 0; settings, p = settings[n:], p[n:] {
		for n = 0; n < len(settings) && (n == 0 || n < len(l.batch.first)); n++ {
			if l.Tune(settings[n]); l.unlabeled > 0 {
				return errors.ErrUnsupported
			}
			if b := l.batch; b == nil || b.retained != l.retained || b.experience != l.experience {
				if n > 0 {
					break
				}
				l.batch = l.placeClusters(run)
			}
			l.batch.layer.tune(n*l.batch.each, (n+1)*l.batch.each, l)
			gammas[n] = l.gamma
		}
		l.batch.run(gammas[:n], p[:n])
	}
	return nil
}

// placeClusters goes through the trials for the clusters' centers alone, and makes room for several settings.
func (l *adaptive) placeClusters(run model.Run) *adaptiveBatch {
	c := l.clusters
	replay := func(before func(moved bool)) {
		l.Reset()
		moved := true
		for _, step := range run.Steps {
			before(moved)
			n := len(c.Strength)
			if step.Label == model.None {
				l.strengths.fade()
			} else if !l.known {
				l.strengths.Learn(run.Task.Stimulus(step), model.Feedback{Category: step.Label})
			}
			moved = len(c.Strength) > n || l.reach > 0 && step.Label != model.None && !l.known
		}
	}
	replay(func(bool) {})
	each := len(c.Strength)
	settings := min(max(lanes/max(each, 1), 1), mostSettings)
	size := vec.Padded(settings * each)
	b := &adaptiveBatch{layer: newLayer(len(l.s0), size), each: each, retained: l.retained, experience: l.experience}
	b.layer.category = append(slices.Repeat(c.Category, settings), make([]float64, size-settings*each)...)
	b.layer.tune(0, size, l)
	for n := range settings {
		b.first = append(b.first, slices.Clone(c.First))
		for k := range b.first[n] {
			b.first[n][k] += n * each
		}
		b.groups = append(b.groups, nil)
		for k := range run.Task.Categories {
			b.groups[n] = append(b.groups[n], c.Of(k, b.layer.activation[n*each:]))
		}
	}
	for _, step := range run.Steps {
		b.x, b.label = append(b.x, run.Task.Stimuli[step.Stimulus]), append(b.label, float64(step.Label))
	}
	var centers [][]float64
	replay(func(moved bool) {
		if moved && len(c.Strength) > 0 {
			centers = vec.Grid(len(l.s0), size, size)
			for d, row := range centers {
				fill(row, unfounded)
				for _, first := range b.first {
					for k := range run.Task.Categories {
						copy(row[first[k]:], c.Of(k, c.Center[d]))
					}
				}
			}
		}
		b.centers = append(b.centers, centers)
	})
	return b
}

// run leaves the usual trials to a kernel, and takes the others one at a time.
func (b *adaptiveBatch) run(gammas []float64, p [][]float64) {
	l, k := b.layer, len(b.groups[0])
	l.activation = l.activation[:vec.Padded(len(gammas)*b.each)]
	l.resetWidths()
	matching := slices.Min(gammas) == 1 && slices.Max(gammas) == 1
	for t := 0; t < len(b.x); t++ {
		switch {
		case b.centers[t] == nil:
			for n := range p {
				clear(p[n][t*k:][:k])
			}
			continue
		case !matching:
			activate(l, b.x[t], b.centers[t])
		default:
			if t += int(takeTrials(b, t, p)); t == len(b.x) {
				return
			}
		}
		for n, gamma := range gammas {
			l.respond(b.first[n], gamma, p[n][t*k:][:k])
		}
		if b.label[t] != model.None {
			adaptToLabel(l, b.label[t])
		}
	}
}

// takeTrialsGo goes on from a trial, with a gamma of 1, and returns how many trials it finished.
// It stops, with the clusters activated, at one that needs logarithms.
//
//vec:kernel takeTrials
func takeTrialsGo(b *adaptiveBatch, from int, p [][]float64) float64 {
	l, finished := b.layer, 0.0
	for later := range len(b.x) - from {
		t := from + later
		activateGo(l, b.x[t], b.centers[t])
		for n := range p {
			groups, strengths := b.groups[n], p[n]
			for k := range groups {
				own, total := groups[k], 0.0
				if len(own) == 1 {
					total = own[0]
				} else {
					total = vec.Sum(own)
				}
				if vec.Min(total-faint, strong-total) > 0 {
					strengths[t*len(groups)+k] = total
				} else {
					return finished
				}
			}
		}
		if b.label[t] != model.None {
			adaptToLabelGo(l, b.label[t])
		}
		finished++
	}
	return finished
}

package models

import (
	"context"
	"math"

	"example.org/varicat/internal/engine/lockstep"
	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// alcoveGroup is many learners with r = q = 1. The last index of each list is the learner.
// High learning rates magnify rounding, so it keeps to the very operations of one learner.
// Its sums therefore take the nodes four at a time, as a vec.Lanes does, and
// the last four are filled up with nodes that are never active.
type alcoveGroup struct {
	one   *alcove
	trial *lockstep.Trial

	nodes        [][]float64 // by dimension, then node
	count, fours int

	weights   [][][]float64 // by category, then node
	attention [][]float64

	// For the latest stimulus.
	activation [][]float64 // by node: A, and after feedback the error's slope in d
	errors     [][]float64 // by category: o, and after feedback t − o

	c, rateWeights, rateAttention []float64
	firstAttention                [][]float64
}

// Lockstep serves small networks. One large one fills the lanes.
func (l *alcove) Lockstep(trial *lockstep.Trial) lockstep.Group {
	const most = 100 // nodes
	dims, count := len(l.nodes), len(l.activation)
	if l.r != 1 || l.q != 1 || count > most {
		return nil
	}
	rates, fours := trial.Rows(3), (count+3)/4
	g := &alcoveGroup{
		one: l, trial: trial, nodes: vec.Grid(dims, 4*fours, 4*fours), count: count, fours: fours,
		attention: trial.Rows(dims), activation: trial.Rows(4 * fours), errors: trial.Rows(len(l.weights)),
		c: rates[0], rateWeights: rates[1], rateAttention: rates[2], firstAttention: trial.Rows(dims),
	}
	copyGrid(g.nodes, 0, l.nodes)
	for range l.weights {
		g.weights = append(g.weights, trial.Rows(4*fours))
	}
	for n := range trial.Learners {
		g.copyValues(n)
	}
	return g
}

func (l *alcove) Batch(_ context.Context, run model.Run, settings []model.Values, p [][]float64) error {
	return l.batcher.Batch(l, 6, run, settings, p)
}

func (g *alcoveGroup) Tune(n int, v model.Values) bool {
	g.one.Tune(v)
	g.copyValues(n)
	return g.one.r == 1 && g.one.q == 1
}

func (g *alcoveGroup) copyValues(n int) {
	g.c[n], g.rateWeights[n], g.rateAttention[n] = g.one.c, g.one.rateWeights, g.one.rateAttention
	for d, first := range g.one.firstAttention {
		g.firstAttention[d][n] = first
	}
}

func (g *alcoveGroup) Reset() {
	for _, weights := range g.weights {
		clearGrid(weights)
	}
	clearGrid(g.activation)
	copyGrid(g.attention, 0, g.firstAttention)
}

func (g *alcoveGroup) Predict(p [][]float64) { alcovesRespond(g, g.trial.X, g.trial.Labels(), p) }

func (g *alcoveGroup) Learn() { alcovesDescend(g, g.trial.X, g.trial.Labels()) }

//vec:kernel alcovesRespond
func alcovesRespondGo(l *alcoveGroup, x [][]float64, learners []float64, p [][]float64) {
	for i := range learners {
		for j := range l.count {
			distance := 0.0
			for d := range x {
				distance += math.Abs(l.nodes[d][j]-x[d][i]) * l.attention[d][i]
			}
			l.activation[j][i] = vec.Exp(-distance * l.c[i])
		}
	}
	for k := range p {
		w, a := l.weights[k], l.activation
		for i := range learners {
			var s0, s1, s2, s3 float64
			for four := range l.fours {
				j := 4 * four
				s0 += w[j][i] * a[j][i]
				s1 += w[j+1][i] * a[j+1][i]
				s2 += w[j+2][i] * a[j+2][i]
				s3 += w[j+3][i] * a[j+3][i]
			}
			o := (s0 + s2) + (s1 + s3)
			p[k][i], l.errors[k][i] = o, o
		}
	}
}

//vec:kernel alcovesDescend
func alcovesDescendGo(l *alcoveGroup, x [][]float64, labels []float64) {
	category := 0.0
	for k := range l.errors {
		errors := l.errors[k]
		for i := range labels {
			e := humbleError(errors[i], false)
			if labels[i] == category {
				e = humbleError(errors[i], true)
			}
			errors[i] = e
		}
		category++
	}
	for i := range labels {
		rate := l.rateWeights[i]
		for j := range l.count {
			a, slope := l.activation[j][i], 0.0
			for k := range l.errors {
				weights, e := l.weights[k][j], l.errors[k][i]
				w := weights[i]
				slope += e * w
				weights[i] = bounded(w + rate*e*a)
			}
			l.activation[j][i] = slope * a
		}
	}
	for d := range x {
		h, blame := l.nodes[d], l.activation
		for i := range labels {
			var s0, s1, s2, s3 float64
			for four := range l.fours {
				j, here := 4*four, x[d][i]
				s0 += math.Abs(here-h[j]) * blame[j][i]
				s1 += math.Abs(here-h[j+1]) * blame[j+1][i]
				s2 += math.Abs(here-h[j+2]) * blame[j+2][i]
				s3 += math.Abs(here-h[j+3]) * blame[j+3][i]
			}
			l.attention[d][i] = notBelowZero(l.attention[d][i] - l.rateAttention[i]*l.c[i]*((s0+s2)+(s1+s3)))
		}
	}
}

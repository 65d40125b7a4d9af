package models

import (
	"context"
	"math"

	"example.org/varicat/internal/engine/lockstep"
	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// sustainGroup is many learners. The last index of each list is the learner. It has
// as many clusters as the learner with the most, and the others' spare ones are never active.
type sustainGroup struct {
	one   *sustain
	trial *lockstep.Trial

	// By cluster, then dimension or category.
	center, weights [][][]float64
	label           [][]float64 // −1 where there is none
	most            int
	counts          [lockstep.Size]int
	tuning, share   [][]float64

	// For the latest stimulus.
	x, activation [][]float64 // by dimension; by cluster
	winner, won   []float64
	distance      [][]float64

	r, beta, eta []float64
}

// Lockstep serves any task. It gains most where the clusters are too few to fill the lanes.
func (l *sustain) Lockstep(trial *lockstep.Trial) lockstep.Group {
	dims, lists := len(l.x), trial.Rows(5)
	g := &sustainGroup{
		one: l, trial: trial, tuning: trial.Rows(dims), share: trial.Rows(dims), x: trial.Rows(dims), distance: trial.Rows(dims),
		winner: lists[0], won: lists[1], r: lists[2], beta: lists[3], eta: lists[4],
	}
	fill(g.r, l.r)
	fill(g.beta, l.beta)
	fill(g.eta, l.eta)
	g.makeRoom()
	return g
}

func (l *sustain) Batch(_ context.Context, run model.Run, settings []model.Values, p [][]float64) error {
	return l.batcher.Batch(l, 3, run, settings, p)
}

func (g *sustainGroup) makeRoom() {
	dims, k := len(g.x), len(g.one.weights)
	rows := vec.Grid(2+dims+k, len(g.r), len(g.r))
	fill(rows[0], -1)
	g.label, g.activation = append(g.label, rows[0]), append(g.activation, rows[1])
	g.center, g.weights = append(g.center, rows[2:2+dims]), append(g.weights, rows[2+dims:])
}

func (g *sustainGroup) Tune(n int, v model.Values) bool {
	g.r[n], g.beta[n], g.eta[n] = v.Float("r"), v.Float("beta"), v.Float("eta")
	return true
}

func (g *sustainGroup) Reset() {
	for j, labels := range g.label[:g.most] {
		fill(labels, -1)
		clearGrid(g.weights[j])
	}
	for d := range g.tuning {
		setOnes(g.tuning[d])
		fill(g.share[d], 1/float64(len(g.tuning)))
	}
	g.most, g.counts = 0, [lockstep.Size]int{}
}

func (g *sustainGroup) Predict(p [][]float64) {
	sustainsCompete(g, g.trial.X, g.trial.Labels())
	for n := range g.trial.Labels() {
		for k, weights := range g.weights[int(g.winner[n])] {
			p[k][n] = weights[n] * g.won[n]
		}
	}
}

//vec:kernel sustainsCompete
func sustainsCompeteGo(l *sustainGroup, x [][]float64, learners []float64) {
	for i := range learners {
		for d := range x {
			l.x[d][i] = l.one.rescaled(x[d][i], d)
		}
		l.won[i] = 0
		for j := range l.most {
			a, center := 0.0, l.center[j]
			for d := range center {
				a += vec.Exp(-math.Abs(l.x[d][i]-center[d][i])*l.tuning[d][i]) * l.share[d][i]
			}
			if a = vec.Max(a, 1e-300); l.label[j][i] < 0 {
				a = 0
			}
			l.activation[j][i], l.won[i] = a, vec.Max(a, l.won[i])
		}
	}
	for i := range learners {
		l.winner[i] = 0
		behind := 1.0 // until the winner
		for j := range l.most {
			if l.activation[j][i] >= l.won[i]-sustainTie {
				behind = 0
			}
			l.winner[i] += behind
		}
	}
	for i := range learners {
		perA, rivals := 1/l.won[i], 0.0
		for j := range l.most {
			rival := vec.Pow(l.activation[j][i]*perA, l.beta[i])
			if l.label[j][i] >= 0 {
				rivals += rival
			}
		}
		l.won[i] /= vec.Max(rivals, 0.5) // which only a learner without clusters is below
	}
}

func (g *sustainGroup) Learn() {
	for n, label := range g.trial.Labels() {
		winner, won, eta := int(g.winner[n]), g.won[n], g.eta[n]
		if g.label[winner][n] != label {
			winner, won = competeAgain(g.recruit(n, label), winner, g.activation[winner][n], won, g.beta[n])
		}
		for k, weights := range g.weights[winner] {
			weights[n] = sustainWeight(weights[n], won, eta, oneIf(float64(k) == label))
		}
		for d, center := range g.center[winner] {
			offset := g.x[d][n] - center[n]
			center[n] += eta * offset
			g.distance[d][n] = math.Abs(offset)
		}
	}
	sustainsTune(g, g.trial.Labels())
}

// recruit puts a cluster of one learner at the stimulus, and returns its place.
func (g *sustainGroup) recruit(n int, label float64) int {
	j := g.counts[n]
	if j == len(g.label) {
		g.makeRoom()
	}
	g.counts[n], g.most, g.label[j][n] = j+1, max(g.most, j+1), label
	for d, center := range g.center[j] {
		center[n] = g.x[d][n]
	}
	return j
}

//vec:kernel sustainsTune
func sustainsTuneGo(l *sustainGroup, learners []float64) {
	for i := range learners {
		top := -math.MaxFloat64
		for d := range l.tuning {
			lambda := sustainTuning(l.tuning[d][i], l.distance[d][i], l.eta[i])
			l.tuning[d][i], l.share[d][i] = lambda, vec.Log(lambda)
			top = vec.Max(l.share[d][i], top)
		}
		total := 0.0
		for d := range l.share {
			l.share[d][i] = vec.Exp(l.r[i] * (l.share[d][i] - top))
			total += l.share[d][i]
		}
		for d := range l.share {
			l.share[d][i] /= total
		}
	}
}

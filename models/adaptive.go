package models

import (
	"math"

	"example.org/varicat/vec"
)

// This file is the equations of Sakamoto, Love & Jones (2006), in which each cluster
// learns its own width. Lengths are counted in units of the first width s0:
// z = (x − center)/s0 and u = width/s0. In one dimension a is the paper's
// activation times s0·√(2π), which cancels in the choice rule.

// layer is some clusters. No cluster's equations mention another, so they may belong
// to several learners, and each has its own copy of the parameters.
type layer struct {
	width, perS0           [][]float64 // by dimension, then cluster; the width is u
	category, rate, target []float64

	// For the latest stimulus.
	activation []float64   // a
	slope      [][]float64 // by dimension: (z² − u²)/u³
	squares    []float64   // Σ z²/u²
	logs       []float64   // −log a, if it was needed
	ones       []float64
}

// activateOne is Equation 1, a = Π exp(−z²/2u²)/u. It also leaves the slopes that Equation 3 needs.
func (l *layer) activateOne(x []float64, center [][]float64, i int) float64 {
	squares, height := 0.0, 1.0
	for d := range x {
		z, perU := (x[d]-center[d][i])*l.perS0[d][i], 1/l.width[d][i]
		ratio := vec.Min(square(z*perU), 1e150) // z²/u², which stops where a has long been 0
		squares += ratio
		height *= perU
		l.slope[d][i] = (ratio - 1) * perU // (z² − u²)/u³
	}
	l.squares[i] = squares
	return height * vec.Exp(-0.5*squares)
}

//vec:kernel activate
func activateGo(l *layer, x []float64, center [][]float64) {
	for i := range l.activation {
		l.activation[i] = l.activateOne(x, center, i)
	}
}

// adaptWidth is Equation 3, a step down the error ½(t − a)² of Equation 2:
// Δu = rate (t − a) a (z² − u²)/u³.
func (l *layer) adaptWidth(i int, a, rate, t float64) {
	push := rate * a * (t - a)
	for d := range l.width {
		widths := l.width[d]
		u := widths[i]
		// Equation 3 alone can step below zero, so a step at most halves a width.
		widths[i] = vec.Min(vec.Max(u+push*l.slope[d][i], vec.Max(0.5*u, 1/ceiling)), ceiling)
	}
}

// aim is t: the target for a cluster of the true category, and 0 for the others.
func (l *layer) aim(i int, label float64) float64 {
	t := 0.0
	if l.category[i] == label {
		t = l.target[i]
	}
	return t
}

//vec:kernel adaptToLabel
func adaptToLabelGo(l *layer, label float64) {
	for i := range l.activation {
		l.adaptWidth(i, l.activation[i], l.rate[i], l.aim(i, label))
	}
}

// adaptToBeliefGo is a share of the step that is expected if each cluster's category is the true one with the given probability.
//
//vec:kernel adaptToBelief
func adaptToBeliefGo(l *layer, belief []float64, share float64) {
	for i := range l.activation {
		l.adaptWidth(i, l.activation[i], share*l.rate[i], belief[i]*l.target[i])
	}
}

const faint, strong = 1e-290, 1e100 // outside these a sum of activations may have lost its digits

// respond gives P_k ∝ (Σ a over the clusters of k)^gamma, for a learner whose
// category k has the clusters from first[k] up to first[k+1].
func (l *layer) respond(first []int, gamma float64, p []float64) {
	for k := range p {
		own := l.activation[first[k]:first[k+1]]
		if p[k] = sum(own); !(p[k] > faint && p[k] < strong) && len(own) > 0 {
			l.respondInLogs(first, gamma, p)
			return
		}
	}
	if gamma != 1 {
		vec.Logs(p, p)
		vec.Softmax(p, gamma)
	}
}

// respondInLogs is for a stimulus so far from a category that its activations underflow.
func (l *layer) respondInLogs(first []int, gamma float64, p []float64) {
	takeLogs(l)
	for k := range p {
		switch own := l.logs[first[k]:first[k+1]]; len(own) {
		case 0:
			p[k] = math.Inf(-1)
		case 1:
			p[k] = -own[0]
		default:
			p[k] = vec.LogSumExp(own, l.ones, 1)
		}
	}
	vec.Softmax(p, gamma)
}

// takeLogsGo also mends any a that overflowed.
//
//vec:kernel takeLogs
func takeLogsGo(l *layer) {
	for i := range l.activation {
		logA := -0.5 * l.squares[i]
		for d := range l.width {
			logA -= vec.Log(l.width[d][i])
		}
		l.logs[i] = -logA
		mended := vec.Min(vec.Exp(logA), ceiling)
		if l.activation[i] < strong {
			mended = l.activation[i]
		}
		l.activation[i] = mended
	}
}

package models

import (
	"math"

	"example.org/varicat/internal/engine/lockstep"
	"example.org/varicat/model"
	"example.org/varicat/model/param"
	"example.org/varicat/vec"
)

// ALCOVE is Kruschke's exemplar network, which learns what to attend to.
func ALCOVE() model.Model {
	first := param.Attention("attention before learning", true)
	first.Initial = true
	return model.Model{
		Name: "alcove", Summary: "a network of exemplars that learns its weights and its attention from errors",
		Source: "Kruschke (1992), Psychological Review, 99, 22-44",
		Doc: `There is a node h for each distinct training stimulus, from the start.

    d  = (Σ attention · |x − h|^r)^(1/r)   over the dimensions
    A  = exp(−c · d^q)
    o  = Σ w · A                           over the nodes, for each category
    P  ∝ exp(phi · o)

The teacher is humble: its target t is max(1, o) for the true category and
min(−1, o) for the others. The weights w, which start at 0, and the attention
both step down the error ½ Σ (t − o)². Attention is not allowed below 0, and
need not sum to 1 once it has been learned.

catlearn's slpALCOVE gives the same numbers for r = q = 1. For other powers it
still uses that case's attention rule, which is then not the gradient.`,
		Params: []model.Param{
			param.Exponent("r", "the metric: 1 is city-block, 2 Euclidean", 1),
			param.Exponent("q", "the gradient: 1 is exponential, 2 Gaussian", 1),
			first,
			param.Sensitivity("q", 3.25),
			param.Positive("phi", "how strongly choices follow the outputs", 2, .1, 20),
			param.Rate("rate_weights", "learning rate of the weights", .03, .001, 1),
			param.Rate("rate_attention", "learning rate of attention", .0033, 1e-4, 2),
		},
		Gain: "phi", Rugged: true,
		New: newALCOVE,
	}
}

type alcove struct {
	nodes     [][]float64 // by dimension, then node
	weights   [][]float64 // by category, then node
	attention []float64

	// For the latest stimulus, by node: d^q, A, and the error's slope in d^r.
	distance, activation, blame []float64
	output, errors              []float64 // by category: o, and t − o

	c, r, q                    float64
	rateWeights, rateAttention float64
	firstAttention             []float64

	batcher lockstep.Batcher
}

func newALCOVE(t *model.Task, v model.Values) model.Learner {
	byNode, byCategory := vec.Grid(3, t.Foreseen, t.Foreseen), vec.Grid(2, len(t.Categories), len(t.Categories))
	l := &alcove{
		nodes: trainingStimuli(t), weights: vec.Grid(len(t.Categories), t.Foreseen, t.Foreseen), attention: make([]float64, len(t.Dimensions)),
		distance: byNode[0], activation: byNode[1], blame: byNode[2], output: byCategory[0], errors: byCategory[1],
	}
	l.Tune(v)
	l.Reset()
	return l
}

func (l *alcove) Tune(v model.Values) bool {
	l.c, l.r, l.q, l.firstAttention = v.Float("c"), v.Float("r"), v.Float("q"), v.Floats("attention")
	l.rateWeights, l.rateAttention = v.Float("rate_weights"), v.Float("rate_attention")
	return true
}

func (l *alcove) Reset() {
	clearGrid(l.weights)
	copy(l.attention, l.firstAttention)
}

func (l *alcove) Predict(s model.Stimulus, p []float64) { alcoveRespond(l, s.X, p) }

//vec:kernel alcoveRespond
func alcoveRespondGo(l *alcove, x, p []float64) {
	vec.Distances(l.distance, x, l.attention, l.nodes, l.r, l.q)
	vec.Exps(l.activation, l.distance, -l.c)
	for k := range p {
		o := vec.Dot(l.weights[k], l.activation)
		p[k] = o
		l.output[k] = o
		l.errors[k] = humbleError(o, false) // until Learn knows the true category
	}
}

// humbleError is t − o, for the true category or another.
func humbleError(o float64, taught bool) float64 {
	e := vec.Min(-1-o, 0)
	if taught {
		e = vec.Max(1-o, 0)
	}
	return e
}

func (l *alcove) Learn(s model.Stimulus, f model.Feedback) {
	l.errors[f.Category] = humbleError(l.output[f.Category], true)
	alcoveDescend(l, s.X)
}

// alcoveDescendGo steps down the error. With g = A Σ (t − o) w, from the old weights:
//
//	Δw = rate_weights (t − o) A
//	Δattention = −rate_attention c (q/r) Σ g d^(q−r) |x − h|^r
//
//vec:kernel alcoveDescend
func alcoveDescendGo(l *alcove, x []float64) {
	for i := range l.activation {
		a, g := l.activation[i], 0.0
		for k := range l.errors {
			weights, e := l.weights[k], l.errors[k]
			g += e * weights[i]
			weights[i] = bounded(weights[i] + l.rateWeights*e*a)
		}
		l.blame[i] = g * a
	}
	if l.q != l.r {
		for i := range l.blame {
			slope := vec.Pow(l.distance[i], 1-l.r/l.q) // d^(q−r)
			if l.distance[i] < 1e-300 {                // the stimulus is on the node, where there is no slope to follow
				slope = 0
			}
			l.blame[i] *= slope
		}
	}
	rate := l.rateAttention * l.c * (l.q / l.r)
	for d := range x {
		nodes, here, r := l.nodes[d], x[d], l.r
		var sum vec.Lanes
		for i := range nodes {
			sum[i%4] += l.blame[i] * vec.Raise(math.Abs(here-nodes[i]), r)
		}
		l.attention[d] = notBelowZero(l.attention[d] - rate*sum.Sum())
	}
}

func notBelowZero(x float64) float64 { return vec.Min(vec.Max(x, 0), ceiling) }

func (l *alcove) State(facts []model.Fact) []model.Fact {
	return byDimension(facts, "attention", model.None, l.attention)
}

package models

import (
	"math"

	"example.org/varicat/internal/engine/lockstep"
	"example.org/varicat/model"
	"example.org/varicat/model/param"
	"example.org/varicat/vec"
)

// SUSTAIN is the supervised form of the clustering network of Love, Medin & Gureckis.
func SUSTAIN() model.Model {
	eta := param.Rate("eta", "learning rate", .092327, .001, 1)
	eta.Allowed = model.Between(0, 1)
	return model.Model{
		Name: "sustain", Summary: "a network that recruits a new cluster whenever it is surprised",
		Source: "Love, Medin & Gureckis (2004), Psychological Review, 111, 309-332",
		Doc: `Each dimension is rescaled to run from 0 to 1 over the training stimuli, and test
values are held within that. With μ = |x − center|, and a tuning λ for each
dimension that starts at 1:

    A = Σ λ^r exp(−λμ) / Σ λ^r             over the dimensions
    H = A^(beta+1) / Σ A^beta              for the most active cluster alone
    P ∝ exp(d · w · H)

If the winner was recruited for another category, a new cluster is put at the
stimulus and the competition is run again. Then the winner learns, with a humble
target t of max(1, wH) for the true category and min(0, wH) for the others:

    Δcenter = eta (x − center)
    Δλ      = eta · exp(−λμ) (1 − λμ)
    Δw      = eta (t − wH) H

The earliest cluster wins a tie. The defaults are the values that fit the six
problems of Shepard, Hovland and Jenkins in the source.

catlearn's slpSUSTAIN differs. It trains a new cluster on the outputs of the old
winner, it recruits when the two smallest outputs tie (so with three categories
even right answers recruit), and it does not recruit where a cluster of that
category already lies. The authors' own code does none of these.`,
		Distinct: []string{"r"},
		Params: []model.Param{
			param.Rate("r", "attentional focus", 9.01245, .1, 30),
			param.Rate("beta", "competition between clusters", 1.252233, .05, 30),
			param.Positive("d", "how strongly choices follow the outputs", 16.924073, .5, 100),
			eta,
		},
		Gain: "d", Rugged: true,
		New: newSUSTAIN,
	}
}

// sustain pads its centers, activations and rivals to whole vectors, since the ends of lists are slow.
type sustain struct {
	center  [][]float64 // by dimension, then cluster
	weights [][]float64 // by category, then cluster
	label   []int
	tuning  []float64 // λ
	share   []float64 // λ^r / Σ λ^r

	// For the latest stimulus.
	x          []float64 // rescaled
	activation []float64 // A
	rivals     []float64 // (A/the winner's A)^beta
	winner     int
	won        float64   // H
	distance   []float64 // the winner's μ

	low, perRange []float64
	r, beta, eta  float64

	batcher lockstep.Batcher
}

func newSUSTAIN(t *model.Task, v model.Values) model.Learner {
	// It can recruit on every trial, but seldom needs more than a few clusters for each item.
	dims, room := len(t.Dimensions), vec.Padded(min(t.Lessons, max(4*t.Pairs, 256)))
	byDimension, byCluster := vec.Grid(6, dims, dims), vec.Grid(2, 0, room)
	l := &sustain{
		center: vec.Grid(dims, 0, room), weights: vec.Grid(len(t.Categories), 0, room), label: make([]int, 0, room),
		tuning: byDimension[0], share: byDimension[1], x: byDimension[2], distance: byDimension[3], low: byDimension[4], perRange: byDimension[5],
		activation: byCluster[0], rivals: byCluster[1],
	}
	for d := range dims {
		if low, high := t.Low[d], t.High[d]; high > low {
			l.low[d], l.perRange[d] = low, 1/(high-low)
		}
	}
	l.Reset()
	l.Tune(v)
	return l
}

func (l *sustain) Tune(v model.Values) bool {
	l.r, l.beta, l.eta = v.Float("r"), v.Float("beta"), v.Float("eta")
	l.focus()
	return true
}

func (l *sustain) Reset() {
	for d := range l.center {
		l.center[d], l.tuning[d], l.share[d] = l.center[d][:0], 1, 1/float64(len(l.center))
	}
	for k := range l.weights {
		l.weights[k] = l.weights[k][:0]
	}
	l.winner = 0
	l.label, l.activation, l.rivals = l.label[:0], l.activation[:0], l.rivals[:0]
}

func (l *sustain) Predict(s model.Stimulus, p []float64) {
	for d, x := range s.X {
		l.x[d] = l.rescaled(x, d)
	}
	clear(p)
	if len(l.label) > 0 {
		l.compete()
		for k := range p {
			p[k] = l.weights[k][l.winner] * l.won
		}
	}
}

func (l *sustain) rescaled(x float64, d int) float64 {
	return vec.Min(vec.Max((x-l.low[d])*l.perRange[d], 0), 1)
}

// sustainActivateGo gives A = Σ λ^r exp(−λμ) / Σ λ^r.
//
//vec:kernel sustainActivate
func sustainActivateGo(l *sustain) {
	for i := range l.activation {
		a := 0.0
		for d := range l.x {
			a += l.share[d] * vec.Exp(-l.tuning[d]*math.Abs(l.x[d]-l.center[d][i]))
		}
		l.activation[i] = vec.Max(a, 1e-300)
	}
}

// sustainOutputGo gives H = A^(beta+1) / Σ A^beta for the winner's A, in a form that cannot underflow.
//
//vec:kernel sustainOutput
func sustainOutputGo(l *sustain, a float64, rivals []float64) float64 {
	perA := 1 / a
	for i := range l.activation {
		l.rivals[i] = vec.Pow(l.activation[i]*perA, l.beta)
	}
	return a / vec.Sum(rivals)
}

const sustainTie = 1e-13 // so that rounding does not break a true tie

// compete finds the winner and its output H.
func (l *sustain) compete() {
	sustainActivate(l)
	top := vec.Largest(l.activation[:len(l.label)])
	l.won = sustainOutput(l, top, l.rivals[:len(l.label)])
	l.winner = firstAtLeast(l.activation, top-sustainTie)
}

func (l *sustain) Learn(_ model.Stimulus, f model.Feedback) {
	if len(l.label) == 0 || l.label[l.winner] != f.Category {
		l.recruit(f.Category)
	}
	for k, weights := range l.weights {
		weights[l.winner] = sustainWeight(weights[l.winner], l.won, l.eta, oneIf(k == f.Category))
	}
	for d, x := range l.x {
		offset := x - l.center[d][l.winner]
		l.center[d][l.winner] += l.eta * offset
		l.distance[d] = math.Abs(offset)
	}
	sustainTune(l)
}

// sustainWeight takes the step Δw = eta (t − wH) H. taught is 1 for the true category, and else 0.
func sustainWeight(w, h, eta, taught float64) float64 {
	target := vec.Min(w*h, 0)
	if taught == 1 {
		target = vec.Max(w*h, 1)
	}
	return w + eta*(target-w*h)*h
}

// sustainTuning takes the step Δλ = eta · exp(−λμ) (1 − λμ).
func sustainTuning(lambda, mu, eta float64) float64 {
	return lambda + eta*vec.Exp(-lambda*mu)*(1-lambda*mu)
}

//vec:kernel sustainTune
func sustainTuneGo(l *sustain) {
	for i := range l.tuning {
		l.tuning[i] = sustainTuning(l.tuning[i], l.distance[i], l.eta)
	}
	l.focus()
}

// focus works out λ^r / Σ λ^r.
func (l *sustain) focus() {
	vec.Logs(l.share, l.tuning)
	vec.Softmax(l.share, l.r)
}

// recruit puts a cluster at the stimulus.
func (l *sustain) recruit(category int) {
	n := len(l.label)
	l.label, l.activation, l.rivals = append(l.label, category), padded(l.activation, n+1), padded(l.rivals, n+1)
	for d, x := range l.x {
		l.center[d] = padded(l.center[d], n+1)
		l.center[d][n] = x
	}
	for k := range l.weights {
		l.weights[k] = append(l.weights[k], 0)
	}
	l.winner, l.won = competeAgain(n, l.winner, l.activation[l.winner], l.won, l.beta)
}

// competeAgain gives the winner and its H once cluster n has been recruited, from the earlier winner's
// A and H. The new cluster's A is 1, so it wins unless an earlier one lies there too.
func competeAgain(n, winner int, a, h, beta float64) (int, float64) {
	if n == 0 {
		return 0, 1
	}
	if a < 1-sustainTie {
		winner = n
	}
	return winner, 1 / (1 + vec.Pow(a, beta)*a/h) // a^(beta+1)/H is the others' Σ A^beta
}

func (l *sustain) State(facts []model.Fact) []model.Fact {
	facts = append(facts, fact("clusters", model.None, model.None, float64(len(l.label))))
	return byDimension(facts, "tuning", model.None, l.tuning)
}

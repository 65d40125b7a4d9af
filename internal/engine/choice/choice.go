// Package choice is the one place where gain, bias and lapse are applied.
package choice

import (
	"math"
	"math/rand/v2"

	"example.org/varicat/vec"
)

// Rule turns what a learner predicts into the probabilities of its responses.
type Rule struct {
	gain         float64   // 0 if the learner gives strengths
	bias         []float64 // by category
	keep, chance float64   // 1 − lapse, and lapse/K

	Columns [][]float64 // by category, then trial, so that a vector holds several trials
}

// Values is the part of a model.Values that a Rule reads.
type Values interface {
	Float(name string) float64
	Floats(name string) []float64
}

// Tile is the number of trials that suits a Rule which is applied to rows.
const Tile = 128

// New returns a rule that takes so many trials at a time. gain names a parameter, or is empty.
func New[V Values](v V, gain string, trials int) Rule {
	r := Rule{Columns: vec.Grid(len(v.Floats("bias")), trials, trials)}
	r.set(v.Floats("bias"), v.Float("lapse"), Gain(v, gain))
	return r
}

// Set gives a rule other values.
func Set[V Values](r *Rule, v V, gain string) {
	r.set(v.Floats("bias"), v.Float("lapse"), Gain(v, gain))
}

// Gain is the value of the parameter of that name, or 0 if the name is empty.
func Gain[V Values](v V, gain string) float64 {
	if gain == "" {
		return 0
	}
	return v.Float(gain)
}

func (r *Rule) set(bias []float64, lapse, gain float64) {
	r.gain, r.bias, r.keep, r.chance = gain, bias, 1-lapse, lapse/float64(len(bias))
}

// WithoutLapse returns the rule of a participant who never lapses.
func (r Rule) WithoutLapse() Rule {
	r.keep, r.chance = 1, 0
	return r
}

// Draw picks a category with the given probabilities, and never one that has none.
func Draw(random *rand.PCG, p []float64) int {
	u, picked := float64(random.Uint64()>>11)/(1<<53), 0
	for k, share := range p {
		if share > 0 {
			picked = k
		}
		if u -= share; u < 0 {
			break
		}
	}
	return picked
}

// Choose works on the first trials of the columns. It reports false if a strength is negative or not finite.
func (r *Rule) Choose(trials int) bool {
	first := r.Columns[0][:trials]
	respond(r, first)
	return !math.IsNaN(vec.Dot(first, first))
}

// Apply is Choose for the rows of many trials.
func (r *Rule) Apply(p []float64) bool {
	categories, tile := len(r.bias), len(r.Columns[0])
	for ; len(p) > 0; p = p[min(len(p), tile*categories):] {
		trials := min(tile, len(p)/categories)
		for k, column := range r.Columns {
			gather(column[:trials], p[k:], categories)
		}
		if !r.Choose(trials) {
			return false
		}
		r.Rows(p, trials)
	}
	return true
}

// Rows writes the first trials of the columns as rows.
func (r *Rule) Rows(p []float64, trials int) {
	for k, column := range r.Columns {
		scatter(column[:trials], p[k:], len(r.Columns))
	}
}

func gather(column, rows []float64, stride int) {
	at := 0
	for i := range column {
		column[i] = rows[at]
		at += stride
	}
}

func scatter(column, rows []float64, stride int) {
	at := 0
	for _, x := range column {
		rows[at] = x
		at += stride
	}
}

// respondGo gives P = (1 − lapse) bias · strength / Σ bias · strength + lapse/K.
// A faulty strength makes its whole trial NaN.
//
//vec:kernel respond
func respondGo(r *Rule, trials []float64) {
	if r.gain != 0 {
		for i := range trials {
			top := -math.MaxFloat64
			for k := range r.Columns {
				top = vec.Max(r.Columns[k][i], top)
			}
			for k := range r.Columns {
				column := r.Columns[k]
				column[i] = vec.Exp(r.gain * (column[i] - top))
			}
		}
	}
	for i := range trials {
		total, guess := 0.0, 0.0
		for k := range r.Columns {
			total += r.bias[k] * checked(r.Columns[k][i])
		}
		if total == 0 { // with nothing to go on, the bias alone decides
			total = 1
			guess = 1
		}
		for k := range r.Columns {
			column := r.Columns[k]
			column[i] = r.keep*(r.bias[k]*(column[i]+guess)/total) + r.chance
		}
	}
}

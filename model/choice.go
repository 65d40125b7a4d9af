package model

import (
	"math"

	"example.org/varicat/vec"
)

// Softmax turns evidence e into shares in proportion to exp(gain × e), without
// overflow. Evidence of −Inf is none at all; if there is no other, all shares
// are 0. The gain must be above 0.
func Softmax(e []float64, gain float64) {
	exponentiate(e, len(e), gain)
	total := 0.0
	for _, x := range e {
		total += x
	}
	for i := range e {
		e[i] /= max(total, 1) // the largest is 1, unless all are 0
	}
}

// exponentiate turns every k numbers of evidence into strengths, the largest of
// which is 1. All the exponentials are taken in one go.
func exponentiate(e []float64, k int, gain float64) {
	for from := 0; from < len(e); from += k {
		row, top := e[from:from+k], -math.MaxFloat64
		for _, x := range row {
			top = max(top, x)
		}
		for c := range row {
			row[c] -= top
		}
	}
	vec.Exps(e, e, gain)
}

// choiceRule turns what a learner predicts into the probabilities of its responses.
type choiceRule struct {
	gain  float64   // 0 if the learner gives strengths
	bias  []float64 // by category
	lapse float64
}

func newChoiceRule(v Values) choiceRule {
	rule := choiceRule{bias: v.Floats("bias"), lapse: v.Float("lapse")}
	if v.model.Gain != "" {
		rule.gain = v.Float(v.model.Gain)
	}
	return rule
}

// apply works on the rows of many trials. It reports false if a strength is negative or not finite.
func (r *choiceRule) apply(p []float64) bool {
	bias, k := r.bias, len(r.bias)
	if r.gain != 0 {
		exponentiate(p, k, r.gain)
	}
	keep, chance := 1-r.lapse, r.lapse/float64(k)
	for from := 0; from < len(p); from += k {
		row, total := p[from:][:k], 0.0
		for c, b := range bias {
			weighted := float64(row[c] * b)
			if !(weighted >= 0) {
				return false
			}
			row[c], total = weighted, total+weighted
		}
		if total == 0 { // nothing to go on
			for c, b := range bias {
				row[c], total = b, total+b
			}
		} else if total > math.MaxFloat64 {
			return false
		}
		for c, weighted := range row {
			row[c] = float64(keep*(weighted/total)) + chance
		}
	}
	return true
}

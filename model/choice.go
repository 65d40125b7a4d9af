package model

import (
	"math"

	"example.org/varicat/vec"
)

const tile = 40 // trials that the choice rule takes at a time; few, as a fit builds many rules

// choiceRule turns what a learner predicts into the probabilities of its responses.
type choiceRule struct {
	gain         float64   // 0 if the learner gives strengths
	bias         []float64 // by category
	keep, chance float64   // 1 − lapse, and lapse/K

	columns [][]float64 // by category, then trial, so that a vector holds several trials
}

func newChoiceRule(v Values) choiceRule {
	bias, lapse := v.Floats("bias"), v.Float("lapse")
	r := choiceRule{bias: bias, keep: 1 - lapse, chance: lapse / float64(len(bias))}
	if v.model.Gain != "" {
		r.gain = v.Float(v.model.Gain)
	}
	return r.withRoom(tile)
}

// withRoom returns the rule with columns of its own.
func (r *choiceRule) withRoom(trials int) choiceRule {
	own := *r
	own.columns = columns(len(r.bias), trials)
	return own
}

func columns(count, length int) [][]float64 {
	cells, all := make([]float64, count*length), make([][]float64, count)
	for i := range all {
		all[i] = cells[i*length:][:length]
	}
	return all
}

// choose works on the first trials of the columns. It reports false if a strength is negative or not finite.
func (r *choiceRule) choose(trials int) bool {
	first := r.columns[0][:trials]
	respond(r, first)
	return !math.IsNaN(vec.Dot(first, first))
}

// apply is choose for the rows of many trials.
func (r *choiceRule) apply(p []float64) bool {
	categories := len(r.bias)
	for ; len(p) > 0; p = p[min(len(p), tile*categories):] {
		trials := min(tile, len(p)/categories)
		for k, column := range r.columns {
			gather(column[:trials], p[k:], categories)
		}
		if !r.choose(trials) {
			return false
		}
		for k, column := range r.columns {
			scatter(column[:trials], p[k:], categories)
		}
	}
	return true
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
func respondGo(r *choiceRule, trials []float64) {
	const notANumber = 0x7ff8 << 48
	switch r.gain {
	case 0:
	default:
		for i := range trials {
			top := -math.MaxFloat64
			for k := range r.columns {
				top = vec.Max(r.columns[k][i], top)
			}
			for k := range r.columns {
				column := r.columns[k]
				column[i] = vec.Exp(r.gain * (column[i] - top))
			}
		}
	}
	for i := range trials {
		total, guess := 0.0, 0.0
		for k := range r.columns {
			strength := r.columns[k][i]
			if strength < 0 {
				strength = math.Float64frombits(notANumber)
			}
			total = math.FMA(r.bias[k], strength, total)
		}
		if total > math.MaxFloat64 {
			total = math.Float64frombits(notANumber)
		}
		if total == 0 { // with nothing to go on, the bias alone decides
			total = 1
			guess = 1
		}
		for k := range r.columns {
			column := r.columns[k]
			column[i] = math.FMA(r.keep, r.bias[k]*(column[i]+guess)/total, r.chance)
		}
	}
}

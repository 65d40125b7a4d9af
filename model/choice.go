package model

import (
	"math"

	"example.org/varicat/vec"
)

// Normalize turns strengths, none negative, into probabilities in proportion to
// them. If all are 0 it gives chance.
func Normalize(p []float64) {
	total := 0.0
	for _, x := range p {
		total += x
	}
	if total == 0 {
		chance(p)
		return
	}
	for k := range p {
		p[k] /= total
	}
}

// Softmax turns evidence e into probabilities in proportion to exp(scale × e),
// without overflow. Evidence of −Inf is none at all; if no category has any, it
// gives chance. The scale must be above 0.
func Softmax(e []float64, scale float64) {
	top := math.Inf(-1)
	for _, x := range e {
		top = vec.Max(x, top)
	}
	if math.IsInf(top, -1) {
		chance(e)
		return
	}
	vec.Exps(e, e, top, scale)
	Normalize(e)
}

func chance(p []float64) {
	for k := range p {
		p[k] = 1 / float64(len(p))
	}
}

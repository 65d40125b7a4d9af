package models

import (
	"math"

	"example.org/varicat/model"
)

// Prototype is the standard prototype model.
func Prototype() model.Model {
	return model.Model{
		Name: "prototype", Summary: "similarity to the mean of each category",
		Source: "Reed (1972), Cognitive Psychology, 3, 382-407; Smith & Minda (1998), Journal of Experimental Psychology: Learning, Memory, and Cognition, 24",
		Doc: `A category's prototype m is the mean of its members so far.

    d = (Σ attention · |x − m|^r)^(1/r)    over the dimensions
    P ∝ exp(−c · d^p)

It has no gamma, which would only multiply c.`,
		Params: similarityParams(),
		Gain:   "c",
		New: func(t *model.Task, v model.Values) model.Learner {
			return &prototype{similarity: newSimilarity(t, v, math.Inf(1))}
		},
	}
}

type prototype struct{ similarity }

func (l *prototype) Predict(s model.Stimulus, p []float64) {
	distances := l.distances(s)
	for k := range p {
		p[k] = math.Inf(-1)
		for _, distance := range l.of(k, distances) { // one, once the category has a member
			p[k] = -distance
		}
	}
}

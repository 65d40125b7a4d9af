package models

import (
	"math"

	"example.org/varicat/model"
)

// BoundLinear is the general linear classifier.
func BoundLinear() model.Model {
	return model.Model{
		Name: "bound-linear", Summary: "a straight boundary at any angle", Source: generalRecognition,
		Doc: `The general linear classifier, for two categories. It learns nothing.

    P(second category) = Φ(intercept + Σ slope · x)  over the dimensions

This is probit regression, and with lapse=0 it gives the coefficients of R's glm.
The noise is in the size of the slopes: across the boundary its SD is
1/√(Σ slope²). A fit counts one parameter more than there are dimensions.`,
		Params: polynomialParams(func(model.Values) []float64 { return nil }),
		Static: true, Suits: suitsBound(1, math.MaxInt),
		New: func(_ *model.Task, v model.Values) model.Learner {
			return &polynomial{intercept: v.Float("intercept"), slope: v.Floats("slope")}
		},
	}
}

// polynomialParams returns slope and intercept. They are in the stimuli's units,
// but their defaults and ranges are those of the slope and the height at the mean
// stimulus, where a search can move one without spoiling the others.
func polynomialParams(curveOf func(model.Values) []float64) []model.Param {
	return []model.Param{{
		Name: "slope", Doc: "weight of each dimension", Shape: model.PerDimension(), Default: 1, Allowed: model.AnyNumber(), From: -30, To: 30,
		Unit: &model.Unit{
			Doc:   "/ spread, at the mean",
			Scale: func(t *model.Task, _ model.Values, d int) float64 { return 1 / t.Spread[d] },
			Origin: func(t *model.Task, v model.Values, d int) float64 {
				return -curveSlope(curveOf(v), t.Mean, d)
			},
		},
	}, {
		Name: "intercept", Doc: "the constant", Allowed: model.AnyNumber(), From: -30, To: 30,
		Unit: &model.Unit{
			Doc:   "at the mean",
			Scale: func(*model.Task, model.Values, int) float64 { return 1 },
			Origin: func(t *model.Task, v model.Values, _ int) float64 {
				return -(&polynomial{slope: v.Floats("slope"), curve: curveOf(v)}).at(t.Mean)
			},
		},
	}}
}

type polynomial struct {
	static
	intercept float64
	slope     []float64
	curve     []float64 // for each pair of dimensions d ≤ e; nil for a straight bound
}

func (l *polynomial) at(x []float64) float64 {
	h, curve := l.intercept+dot(x, l.slope), l.curve
	for d := 0; len(curve) > 0; d++ {
		h += x[d] * dot(x[d:], curve)
		curve = curve[len(x)-d:]
	}
	return h
}

func (l *polynomial) Predict(s model.Stimulus, p []float64) { p[1], p[0] = normal(l.at(s.X)) }

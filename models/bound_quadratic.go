package models

import "example.org/varicat/model"

// BoundQuadratic is the general quadratic classifier.
func BoundQuadratic() model.Model {
	curve := model.Param{
		Name: "curve", Doc: "weight of each square and product", Allowed: model.AnyNumber(), From: -30, To: 30,
		Shape: model.Shape{Doc: "per pair of dimensions", Elements: func(t *model.Task) (names []string) {
			for _, pair := range products(len(t.Dimensions)) {
				names = append(names, t.Dimensions[pair[0]]+"."+t.Dimensions[pair[1]])
			}
			return names
		}},
		Unit: &model.Unit{Doc: "/ spread²", Scale: func(t *model.Task, _ model.Values, i int) float64 {
			pair := products(len(t.Dimensions))[i]
			return 1 / (t.Spread[pair[0]] * t.Spread[pair[1]])
		}},
	}
	return model.Model{
		Name: "bound-quadratic", Summary: "a curved boundary, such as an ellipse or a pair of criteria", Source: generalRecognition,
		Doc: `The general quadratic classifier, for two categories. It learns nothing.

    P(second category) = Φ(intercept + Σ slope · x + Σ curve · x · x′)

The last sum has each square and each product of two dimensions once. As in
bound-linear, the noise is in the size of the weights. On D dimensions a fit
counts (D + 1)(D + 2)/2 parameters. It takes at most 8 dimensions.`,
		Params: append([]model.Param{curve}, polynomialParams(func(v model.Values) []float64 { return v.Floats("curve") })...),
		Static: true, Suits: suitsBound(1, 8),
		New: func(_ *model.Task, v model.Values) model.Learner {
			return &polynomial{intercept: v.Float("intercept"), slope: v.Floats("slope"), curve: v.Floats("curve")}
		},
	}
}

// products lists the pairs of dimensions d ≤ e.
func products(dims int) [][2]int {
	pairs := make([][2]int, 0, dims*(dims+1)/2)
	for d := range dims {
		for e := d; e < dims; e++ {
			pairs = append(pairs, [2]int{d, e})
		}
	}
	return pairs
}

// curveSlope gives the slope along one dimension that the squares and products have at x.
func curveSlope(curve, x []float64, along int) float64 {
	if curve == nil {
		return 0
	}
	slope := 0.0
	for i, pair := range products(len(x)) {
		for side, d := range pair {
			if d == along {
				slope += curve[i] * x[pair[1-side]]
			}
		}
	}
	return slope
}

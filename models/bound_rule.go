package models

import (
	"math"
	"slices"

	"example.org/varicat/model"
)

// BoundRule is a criterion on one dimension.
func BoundRule() model.Model {
	along := func(t *model.Task, v model.Values, _ int) int {
		return slices.Index(t.Dimensions, v.Choice("dimension"))
	}
	criterion, noise := criterionAndNoise(model.Shape{}, along)
	return model.Model{
		Name: "bound-rule", Summary: "a criterion on one dimension", Source: generalRecognition,
		Doc: `A decision bound of general recognition theory, for two categories. It learns
nothing, so fit it to trials in which people have settled on a strategy.

    P(above) = Φ((x − criterion)/noise)

A fit tries each dimension and each side, and counts two parameters.`,
		Params: []model.Param{
			{Name: "dimension", Doc: "the dimension that the rule uses", Choices: func(t *model.Task) []string { return t.Dimensions }},
			categoryChoice("above", "the category above the criterion"),
			criterion, noise,
		},
		Static: true, Suits: suitsBound(1, math.MaxInt),
		New: func(t *model.Task, v model.Values) model.Learner {
			return &rule{dimension: along(t, v, 0), above: slices.Index(t.Categories, v.Choice("above")), criterion: v.Float("criterion"), noise: v.Float("noise")}
		},
	}
}

type rule struct {
	static
	dimension, above int
	criterion, noise float64
}

func (l *rule) Predict(s model.Stimulus, p []float64) {
	p[l.above], p[1-l.above] = normal((s.X[l.dimension] - l.criterion) / l.noise)
}

package models

import (
	"slices"
	"strings"

	"example.org/varicat/model"
)

// BoundConjunctive is a rule with a criterion on each of two dimensions.
func BoundConjunctive() model.Model {
	along := func(t *model.Task, v model.Values, element int) int {
		names, pairs := dimensionPairs(t)
		return pairs[slices.Index(names, v.Choice("dimensions"))][element]
	}
	both := model.Shape{Doc: "first and second dimension", Elements: func(*model.Task) []string { return []string{"first", "second"} }}
	criterion, noise := criterionAndNoise(both, along)
	return model.Model{
		Name: "bound-conjunctive", Summary: "a criterion on each of two dimensions, both of which must be met", Source: generalRecognition,
		Doc: `A decision bound for two categories, one of which has a quadrant to itself. It
learns nothing.

    P(inside) = Π Φ(±(x − criterion)/noise)          over the two dimensions

A fit tries each pair of dimensions, each quadrant and each category, and counts
four parameters. It takes from 2 to 8 dimensions.`,
		Params: []model.Param{
			{Name: "dimensions", Doc: "the two dimensions that the rule uses", Choices: func(t *model.Task) []string {
				names, _ := dimensionPairs(t)
				return names
			}},
			{Name: "quadrant", Doc: "the side of each criterion that is inside", Choices: model.OneOf("high-high", "high-low", "low-high", "low-low")},
			categoryChoice("inside", "the category of the quadrant"),
			criterion, noise,
		},
		Static: true, Suits: suitsBound(2, 8),
		New: func(t *model.Task, v model.Values) model.Learner {
			l := &conjunction{inside: slices.Index(t.Categories, v.Choice("inside")), criterion: v.Floats("criterion")}
			for i, side := range strings.Split(v.Choice("quadrant"), "-") {
				l.dimension[i], l.signedNoise[i] = along(t, v, i), v.Floats("noise")[i]
				if side == "low" {
					l.signedNoise[i] *= -1
				}
			}
			return l
		},
	}
}

func dimensionPairs(t *model.Task) (names []string, pairs [][2]int) {
	for d, first := range t.Dimensions {
		for e := d + 1; e < len(t.Dimensions); e++ {
			names, pairs = append(names, first+"+"+t.Dimensions[e]), append(pairs, [2]int{d, e})
		}
	}
	return names, pairs
}

type conjunction struct {
	static
	inside      int
	dimension   [2]int
	criterion   []float64
	signedNoise [2]float64
}

func (l *conjunction) Predict(s model.Stimulus, p []float64) {
	inside, outside := 1.0, 0.0
	for i, d := range l.dimension {
		met, missed := normal((s.X[d] - l.criterion[i]) / l.signedNoise[i])
		inside, outside = inside*met, outside+inside*missed
	}
	p[l.inside], p[1-l.inside] = inside, min(outside, 1)
}

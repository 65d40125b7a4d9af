package models

import (
	"math"

	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// Bayes is the closing conjecture of Sakamoto, Love & Jones (2006): a learner
// with a prior on how variable a category is.
func Bayes() model.Model {
	nu := positive("nu", "how many observations the prior is worth", 19.55, .1, 1000)
	nu.Allowed = model.Between(1e-6, 1e6)
	return model.Model{
		Name: "bayes", Summary: "a prior on each category's variability, which the members outweigh",
		Source: "conjectured by " + sakamoto,
		Doc: `On each dimension a category is normal, with a flat prior on its mean and a
scaled inverse-χ² prior on its variance. After n members with the sum of squared
deviations SS, the next follows Student's t with nu + n − 1 degrees of freedom,
centered on the members' mean, with

    scale² = (nu · s0² + SS)/(nu + n − 1) · (1 + 1/n)
    P      ∝ (n · Π t(x))^gamma            over the dimensions

The defaults, with s0 = 25.97 pixels on the study variability, were fitted to the
paper's two human results: .12 before learning and .69 after. That shows that such
a prior exists, and no more.`,
		Params: []model.Param{length("s0", "the SD that a category is expected to have", 25.97/paperSpread, .01, 10), nu, gamma(true)},
		Gain:   "gamma",
		New: func(t *model.Task, v model.Values) model.Learner {
			l := &bayes{s0: v.Floats("s0"), nu: v.Float("nu"), categories: make([]belief, len(t.Categories))}
			for k := range l.categories {
				l.categories[k] = belief{members: newMembers(len(l.s0)), next: newStudent(len(l.s0))}
			}
			return l
		},
	}
}

type bayes struct {
	categories []belief
	s0         []float64
	nu         float64
}

type belief struct {
	members
	logCount float64
	next     student
}

func (l *bayes) Predict(s model.Stimulus, p []float64) {
	for k := range p {
		p[k] = math.Inf(-1)
		if c := &l.categories[k]; c.count > 0 {
			p[k] = c.logCount + logStudent(&c.next, s.X)
		}
	}
}

func (l *bayes) Learn(s model.Stimulus, f model.Feedback) {
	c := &l.categories[f.Category]
	c.add(s.X)
	df := l.nu + (c.count - 1)
	for d, s0 := range l.s0 {
		c.next.center[d] = c.mean[d]
		c.next.scale2[d] = (l.nu*s0*s0 + c.squares[d]) / df * (1 + 1/c.count)
	}
	c.next.settle(df)
	c.logCount = vec.Log(c.count)
}

func (l *bayes) Reset() {
	for k := range l.categories {
		l.categories[k].reset()
	}
}

// State gives the scale and the center of each category's t distribution.
func (l *bayes) State(facts []model.Fact) []model.Fact {
	for k, c := range l.categories {
		if c.count == 0 {
			continue
		}
		for d, scale2 := range c.next.scale2 {
			facts = append(facts, fact("width", k, d, math.Sqrt(scale2)))
		}
		facts = byDimension(facts, "center", k, c.mean)
	}
	return facts
}

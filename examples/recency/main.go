// Command recency is varicat with one more model: prototypes that favor recent members.
package main

import (
	"math"

	"example.org/varicat/cli"
	"example.org/varicat/model"
	"example.org/varicat/models"
)

func main() { cli.Main(append(models.All(), recencyModel())...) }

func recencyModel() model.Model {
	return model.Model{
		Name:    "recency",
		Summary: "prototypes that move toward each new member",
		Params: []model.Param{
			{Name: "rate", Doc: "how far a prototype moves", Default: .3, Allowed: model.Between(0, 1), From: .01, To: 1},
			{Name: "width", Doc: "how far similarity reaches", Default: 1, Allowed: model.Positive(), From: .05, To: 10, Log: true,
				Shape: model.PerDimension(), Unit: model.Spreads()},
			{Name: "gamma", Doc: "how strongly choices follow similarity", Default: 1, Allowed: model.Positive(), From: .1, To: 10, Fixed: true},
		},
		Gain: "gamma",
		New: func(t *model.Task, v model.Values) model.Learner {
			k := len(t.Categories)
			return &recency{rate: v.Float("rate"), width: v.Floats("width"), seen: make([]bool, k), center: make([]float64, k*len(t.Dimensions))}
		},
	}
}

type recency struct {
	rate          float64
	width, center []float64 // center holds each category's prototype, end to end
	seen          []bool
}

func (l *recency) Reset() { clear(l.seen) }

func (l *recency) Predict(s model.Stimulus, p []float64) {
	for k := range p {
		p[k] = math.Inf(-1) // no evidence for a category without members
		if l.seen[k] {
			p[k] = 0
			for d, x := range s.X {
				p[k] -= math.Abs(x-l.center[k*len(s.X)+d]) / l.width[d]
			}
		}
	}
}

func (l *recency) Learn(s model.Stimulus, f model.Feedback) {
	center := l.center[f.Category*len(s.X):]
	if !l.seen[f.Category] {
		l.seen[f.Category] = true
		copy(center, s.X)
	}
	for d, x := range s.X {
		center[d] += l.rate * (x - center[d])
	}
}

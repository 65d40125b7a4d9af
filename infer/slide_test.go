package infer

import (
	"math"
	"testing"

	"example.org/varicat/internal/run/seed"
	"example.org/varicat/likelihood"
	"example.org/varicat/stats"
)

// Without people the posterior is the prior, so draws from it must still be that after some slides.
func TestSlidesKeepThePrior(t *testing.T) {
	h := new(hierarchy)
	h.addAxis("c", []*likelihood.Predictor{{Name: "group", Levels: []string{"a", "b"}}, {Name: "cue", Levels: []string{"x", "y", "z"}, Within: true}})
	h.addAxis("gamma", nil)
	h.blocks = h.newBlocks()
	c := &chain{chainState: &chainState{Slide: []float64{.3, -.2}, Sweeps: 1e9, SlideStep: .5}, h: h, random: seed.Rand(1), priorSDs: h.priorSDs()}
	squares, moved := make([]stats.Moments, h.size()), 0
	const draws = 20_000
	for range draws {
		first := make([]float64, h.size())
		for j, sd := range c.priorSDs {
			if first[j] = sd * c.random.NormFloat64(); j >= h.sigmas {
				first[j] = math.Abs(first[j])
			}
		}
		c.Theta = first
		for range 8 {
			if err := c.slide(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		for j, x := range c.Theta {
			squares[j].Add(x * x / (c.priorSDs[j] * c.priorSDs[j]))
		}
		if c.Theta[0] != first[0] {
			moved++
		}
	}
	for j, own := range squares {
		if math.Abs(own.Mean-1) > 4*math.Sqrt(2./draws) || moved < draws/2 {
			t.Errorf("element %d has %.3f times its prior's mean square, after %d of %d draws moved", j, own.Mean, moved, draws)
		}
	}
}

package infer

import (
	"context"
	"math"
	"slices"

	"example.org/varicat/stats"
)

// adapt refits the proposals to the latest draws.
func (c *chain) adapt(ctx context.Context, draws [][]float64) error {
	n := len(c.Theta)
	if n > 0 {
		points, weights, guess := make([]point, len(draws)), slices.Repeat([]float64{1}, len(draws)), make([]float64, n*n)
		for i, draw := range draws {
			points[i].Z = draw[:n]
		}
		spread := newCloud(points, weights, guess, 0).covariance
		for i := range n { // half of the last estimate, in case the chain has hardly moved
			guess[i*n+i] = spread[i*n+i] + .5/c.Precision[i*n+i]
		}
		fitted := newCloud(points, weights, guess, float64(4*n))
		c.Center, c.Precision = fitted.mean, fitted.precision()
	}
	err := c.each(ctx, func(m *member) error {
		return m.adapt(ctx, c.h.typicalPrior(m.person, draws), c.Rates, min(1+len(draws)/firstWindow, 5))
	})
	if len(draws) > 2*firstWindow {
		c.shareMoves(draws)
		c.aimSlide([][][]float64{c.Draws[c.Sweeps/3:]})
	}
	return err
}

// typicalPrior has the mean and the variance of a person's prior, taken over some draws of the group.
func (h *hierarchy) typicalPrior(p *person, draws [][]float64) prior {
	typical, means, variances := h.newPrior(), make([]stats.Moments, len(h.coords)), make([]float64, len(h.coords))
	for _, draw := range draws {
		h.setPrior(typical, p, draw)
		for q, sd := range typical.sd {
			means[q].Add(typical.mean[q])
			variances[q] += sd * sd
		}
	}
	for q, mean := range means {
		typical.mean[q], typical.sd[q] = mean.Mean, math.Sqrt((variances[q]+mean.Squares)/mean.N)
	}
	return typical
}

// shareMoves gives more moves to the blocks that mix slowly, and spends on all about as much as on the people.
func (c *chain) shareMoves(latest [][]float64) {
	const fewest, most = .15, 5
	n, budget, spent := float64(len(c.members)), 0.0, 0.0
	for _, m := range c.members {
		budget += float64(m.Particles+m.Steps) / n
	}
	var times stats.Moments
	for b := range c.Rates {
		time := times.Mean // for the last block, which has all elements
		if b < len(c.h.scales) {
			time = 1
			for _, i := range c.h.blocks[b].elements {
				time = max(time, float64(len(latest))/max(diagnose(draws{latest}.of(element(i))).ESS, 1))
			}
			times.Add(time)
		}
		c.Rates[b] *= math.Pow(time, .7)
		for _, m := range c.members {
			cost := 1.0
			if m.Ways[b] == staying {
				cost = .2
			}
			spent += c.Rates[b] * cost / n
		}
	}
	for b, rate := range c.Rates {
		c.Rates[b] = min(max(rate*.9*min(max(budget, 4), 9)/spent, fewest), most)
	}
}

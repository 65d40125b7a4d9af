package infer

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// This file updates the group's parameters, in two ways. Gibbs steps hold the people
// still, and are quick where each person's data say much. Where they say little, or
// sigma is small, the people must move along with the group, which transport does.

// leastSigma keeps densities finite. The prior has a thousandth of its mass below it.
const leastSigma = 1e-3

// gibbs draws the group's parameters given the people.
func (c *chain) gibbs() {
	h, theta := c.h, c.Theta
	for q, coord := range h.coords {
		n, variance := coord.to-coord.from, theta[h.sigmas+coord.scale]*theta[h.sigmas+coord.scale]
		g := newGaussian(n)
		for _, m := range c.members {
			x := m.design[coord.from:coord.to]
			for a := range n {
				floats.AddScaled(g.factor[a*n:(a+1)*n], x[a]/variance, x)
				g.mean[a] += x[a] * m.Z[q] / variance
			}
		}
		for a, sd := range c.priorSDs[coord.from:coord.to] {
			g.factor[a*n+a] += 1 / (sd * sd)
		}
		g.factorize()
		g.solve(g.mean)
		g.draw(theta[coord.from:coord.to], c.random)
	}
	c.setPriors()
	for s, scale := range h.scales {
		squares, sigma := 0.0, &theta[h.sigmas+s]
		for _, m := range c.members {
			for _, q := range scale.coords {
				squares += (m.Z[q] - m.here.mean[q]) * (m.Z[q] - m.here.mean[q])
			}
		}
		// The proposal is the posterior under a flat prior, so the half-normal decides alone.
		chiSquare := distuv.ChiSquared{K: float64(len(c.members)*len(scale.coords) - 1), Src: c.random}
		for range 3 {
			next := math.Sqrt(squares / chiSquare.Rand())
			if next > leastSigma && accept((*sigma**sigma-next*next)/(2*sigmaPrior*sigmaPrior), c.random) {
				*sigma = next
			}
		}
	}
	c.drawShares()
	c.setPriors()
}

func (c *chain) setPriors() {
	cases := c.h.cases(c.Shares)
	for _, m := range c.members {
		c.h.setPrior(m.here.prior, m.person, c.Theta)
		m.here.cases, m.here.ready = cases, false
	}
}

// drawShares draws each word's shares from their Dirichlet posterior.
func (c *chain) drawShares() {
	shares, stride := c.Shares, 1
	for _, w := range c.h.words {
		own := shares[:len(w.Choices)]
		clear(own)
		for _, m := range c.members {
			own[m.Choice/stride%len(own)]++
		}
		for i, count := range own {
			own[i] = distuv.Gamma{Alpha: 1 + count, Beta: 1, Src: c.random}.Rand()
		}
		floats.Scale(1/floats.Sum(own), own)
		shares, stride = shares[len(own):], stride*len(own)
	}
}

// cases gives the group's share of each way to pick the words.
func (h *hierarchy) cases(shares []float64) []float64 {
	cases, stride := slices.Repeat([]float64{1}, h.space.Cases()), 1
	for _, w := range h.words {
		for i := range cases {
			cases[i] *= shares[i/stride%len(w.Choices)]
		}
		shares, stride = shares[len(w.Choices):], stride*len(w.Choices)
	}
	return cases
}

// newBlocks has each SD with its means, and then all together.
func (h *hierarchy) newBlocks() (blocks []block) {
	var all block
	for s, scale := range h.scales {
		b := block{elements: []int{h.sigmas + s}, coords: scale.coords}
		for _, q := range scale.coords {
			for j := h.coords[q].from; j < h.coords[q].to; j++ {
				b.elements = append(b.elements, j)
			}
		}
		blocks, all = append(blocks, b), block{append(all.elements, b.elements...), append(all.coords, b.coords...)}
	}
	if len(blocks) > 1 {
		blocks = append(blocks, all)
	}
	return blocks
}

// move proposes new values for one block of theta, with the people moving along.
func (c *chain) move(ctx context.Context, b int, measure bool) error {
	block, n := c.h.blocks[b].elements, len(c.Theta)
	g, from, to := newGaussian(len(block)), make([]float64, len(block)), make([]float64, len(block))
	for a, i := range block { // the block given the rest, if theta were normal
		row := c.Precision[i*n : (i+1)*n]
		for j := range row {
			g.mean[a] -= row[j] * (c.Theta[j] - c.Center[j])
		}
		for k, j := range block {
			g.factor[a*len(block)+k] = row[j]
		}
		from[a] = c.Theta[i]
	}
	g.factorize()
	g.solve(g.mean)
	floats.Add(g.mean, from)
	logRatio, next := g.propose(to, from, c.Steps[b], c.random), slices.Clone(c.Theta)
	narrow := false // then a person who stayed would hold the group fast
	for a, i := range block {
		narrow = narrow || i >= c.h.sigmas && min(from[a], to[a]) < .4*c.Center[i]
		if next[i] = to[a]; i >= c.h.sigmas && next[i] <= leastSigma {
			return nil
		}
		logRatio += (from[a]*from[a] - to[a]*to[a]) / (2 * c.priorSDs[i] * c.priorSDs[i])
	}
	return c.tryMove(ctx, next, logRatio, &c.Steps[b], func(m *member) error { return m.follow(ctx, b, measure, narrow) })
}

// tryMove has each person work out their part in a move of theta, decides on it, and adapts the size of its step.
func (c *chain) tryMove(ctx context.Context, next []float64, logRatio float64, step *float64, follow func(*member) error) error {
	err := c.each(ctx, func(m *member) error {
		c.h.setPrior(m.there.prior, m.person, next)
		m.there.cases, m.there.ready = m.here.cases, false
		return follow(m)
	})
	if err != nil {
		return err
	}
	for _, m := range c.members {
		logRatio += m.transport.logRatio
	}
	if adapt(step, logRatio, .35, c.Sweeps); !accept(logRatio, c.random) {
		return nil
	}
	c.Theta = next
	for _, m := range c.members {
		m.here, m.there = m.there, m.here
		if next := &m.transport.next; m.transport.moves {
			m.moveTo(next.z[0], next.choice[0], next.logLik[0])
			m.own = -1
		}
	}
	return nil
}

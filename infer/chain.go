package infer

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"example.org/varicat/internal/run/job"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/likelihood"
	"example.org/varicat/trials"
)

const (
	explorations  = 8  // sweeps that only look for each person's peaks
	firstWindow   = 16 // sweeps before the proposals are first refitted; each window is twice the last
	longestWindow = 1000
	warmUp        = 112 // the first three windows
	mostBatches   = 256
)

// chainState is all that a chain needs to go on. It is plain data.
type chainState struct {
	Sweeps        int
	Changed       int // the sweep at which the warm-up began again, or 0
	Settled       int // the warm-up lasts at least until this sweep
	Theta, Shares []float64
	People        []memberState

	// A normal approximation of theta's posterior, and each block's step in it.
	Center, Precision, Steps []float64
	Rates                    []float64 // by block: its moves in a sweep

	Slide     []float64 // by axis: the direction of a slide, or nil if none is needed
	SlideStep float64

	Draws     [][]float64 // by sweep: Theta, then Shares
	Batches   []batch     // of BatchSize sweeps each
	BatchSize int
}

// batch is what some sweeps in a row have to say of the people.
type batch struct {
	Inverse []float64 // by person: the log of the sum of 1/p(responses | group)
	Z       []float64 // by person, then coordinate, after the last sweep
	Choices []int
}

// chain is one Markov chain, of particles for each person within Gibbs steps for the group.
type chain struct {
	*chainState
	h        *hierarchy
	members  []*member
	random   *rand.Rand
	priorSDs []float64
}

func (h *hierarchy) newState() *chainState {
	n, blocks := len(h.coords), len(h.blocks)
	s := &chainState{Theta: make([]float64, h.size()), Steps: slices.Repeat([]float64{.5}, blocks), Rates: slices.Repeat([]float64{1}, blocks), SlideStep: .5, BatchSize: 2}
	floats.AddConst(1, s.Theta[h.sigmas:]) // with mu 0 and sigma 1, people are spread evenly over the ranges
	for _, w := range h.words {
		s.Shares = append(s.Shares, slices.Repeat([]float64{1 / float64(len(w.Choices))}, len(w.Choices))...)
	}
	for range h.people {
		s.People = append(s.People, memberState{
			Z: make([]float64, n), LogLik: math.Inf(-1), Near: survey{Whole: flatSite(n)}, Far: survey{Whole: flatSite(n)}, Particles: 8, Steps: min(n, 2), Step: .5, Ways: make([]int, blocks), Ridges: make([][][]float64, blocks),
		})
	}
	return s
}

// newChain takes up a state. Its random numbers depend on its name, on how far it has come and on each person's id.
func (h *hierarchy) newChain(t *trials.Table, state *chainState, name string, o Options) (*chain, error) {
	own := seed.Named(o.Seed, "infer", name, strconv.Itoa(state.Sweeps))
	c := &chain{chainState: state, h: h, random: seed.Rand(own), priorSDs: h.priorSDs()}
	for i, p := range h.people {
		l, _, err := p.likelihoods(t, o)
		if err != nil {
			return nil, err
		}
		c.members = append(c.members, newMember(h, p, &state.People[i], l, seed.Rand(own, p.ID)))
	}
	c.setPriors()
	return c, nil
}

func (p *person) likelihoods(t *trials.Table, o Options) (fitted, held *likelihood.Likelihood, err error) {
	return likelihood.New(t, p.Person, likelihood.Options{Holdout: o.Holdout, Depends: o.Depends, Seed: o.Seed})
}

// each works on all the people, on the cores that the chain has.
func (c *chain) each(ctx context.Context, work func(*member) error) error {
	return job.Each(ctx, len(c.members), func(i int) error { return work(c.members[i]) })
}

// start finds the people's peaks: first over the whole of the ranges, and then where the group seems to lie.
func (c *chain) start(ctx context.Context) error {
	for sweep := range explorations {
		if err := c.each(ctx, func(m *member) error { return m.closeIn(ctx) }); err != nil {
			return err
		}
		for _, m := range c.members {
			if sweep == explorations/2 {
				m.Far = m.Near
				m.Far.Points = slices.Clone(m.Near.Points)
			}
		}
		if sweep >= explorations/2 {
			c.gibbs()
		}
	}
	n := len(c.Theta)
	c.Center, c.Precision = slices.Clone(c.Theta), make([]float64, n*n)
	for i := range n {
		c.Precision[i*n+i] = 2 * float64(len(c.members))
	}
	for _, m := range c.members {
		if m.Near.Points = nil; math.IsInf(m.LogLik, -1) {
			_, err := m.likelihood.Log(ctx, m.values(m.Z, m.Choice, m.point))
			return fmt.Errorf("participant %q: %w", m.ID, err)
		}
	}
	return nil
}

// resume fits the sites to the points that the chains have pooled.
func (c *chain) resume(ctx context.Context) error {
	return c.each(ctx, func(m *member) error {
		if m.Smooth == nil {
			m.fitNear(c.h.typicalPrior(m.person, c.Draws[c.Sweeps/2:]))
		}
		return nil
	})
}

// run sweeps until it has enough, which it asks now and then, or has reached a limit.
// The proposals are refitted ever more seldom, so that the chain settles (Roberts & Rosenthal 2007).
func (c *chain) run(ctx context.Context, limit int, enough func(*chainState) bool) error {
	begin := c.resume
	if c.Sweeps == 0 {
		begin = c.start
	}
	if err := begin(ctx); err != nil {
		return err
	}
	for window, asked, done := c.Sweeps, c.Sweeps, c.Sweeps >= limit; !done; {
		if err := c.sweep(ctx); err != nil {
			return err
		}
		if done = c.Sweeps >= limit; c.Sweeps >= max(c.Changed+2*warmUp, asked+asked/10) {
			asked, done = c.Sweeps, done || enough(c.chainState)
		}
		if since := c.Sweeps - window; since >= min(window+firstWindow, longestWindow) || done && since >= 2*warmUp {
			if err := c.adapt(ctx, c.Draws[window:]); err != nil {
				return err
			}
			window = c.Sweeps
		}
	}
	return nil
}

func (c *chain) sweep(ctx context.Context) error {
	chances := make([]float64, len(c.h.scales))
	for s, scale := range c.h.scales {
		chances[s] = c.Rates[s] * float64(len(scale.coords))
	}
	err := c.each(ctx, func(m *member) error {
		if err := m.resample(ctx); err != nil {
			return err
		}
		if c.Sweeps%max(4, min(c.Sweeps/32, 12)) == 0 && m.Smooth == nil {
			if err := m.watch(ctx); err != nil {
				return err
			}
		}
		if c.every(4) && m.Smooth == nil {
			m.sampleSlopes(ctx)
		}
		for range m.redraws() {
			if err := m.redraw(ctx, pick(chances, m.random)); err != nil {
				return err
			}
		}
		return m.walk(ctx, c.Sweeps)
	})
	if err != nil {
		return err
	}
	c.gibbs()
	least := 0
	if c.every(2) { // then each block has a move that measures
		least = 1
	}
	for b, rate := range c.Rates {
		for n := range max(int(rate+c.random.Float64()), least) {
			if err := c.move(ctx, b, n < least); err != nil {
				return err
			}
		}
	}
	if c.Slide != nil && c.random.Float64() < 4*c.SlideStep*c.SlideStep { // short slides are seldom worth their cost
		err = c.slide(ctx)
	}
	c.record()
	return err
}

// every spaces out what only serves to adapt the proposals, whose windows double. It holds
// on one sweep in so many, and later on 16 sweeps of a window.
func (c *chain) every(sweeps int) bool {
	window := min(1<<bits.Len(uint(c.Sweeps-c.Changed))/2, longestWindow)
	return c.Sweeps%max(sweeps, window/16) == 0
}

// record keeps the sweep's draw. Of the people it keeps a bounded number of batches, merging pairs as the chain grows.
func (c *chain) record() {
	if c.Sweeps%c.BatchSize == 0 && len(c.Batches) == mostBatches {
		for i := range mostBatches / 2 {
			first, second := c.Batches[2*i], c.Batches[2*i+1]
			for p := range second.Inverse {
				second.Inverse[p] = logAdd(first.Inverse[p], second.Inverse[p])
			}
			c.Batches[i] = second
		}
		c.Batches, c.BatchSize = c.Batches[:mostBatches/2], 2*c.BatchSize
	}
	if c.Sweeps%c.BatchSize == 0 {
		c.Batches = append(c.Batches, batch{Inverse: slices.Repeat([]float64{math.Inf(-1)}, len(c.members))})
	}
	b := &c.Batches[len(c.Batches)-1]
	b.Z, b.Choices = b.Z[:0], b.Choices[:0]
	for p, m := range c.members {
		b.Inverse[p], b.Z, b.Choices = logAdd(b.Inverse[p], -m.logEvidence), append(b.Z, m.Z...), append(b.Choices, m.Choice)
	}
	c.Draws = append(c.Draws, slices.Concat(c.Theta, c.Shares))
	c.Sweeps++
}

func logAdd(a, b float64) float64 { return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b))) }

// discarded is the number of sweeps that count as warm-up. It grows with the chain, in case that settled late.
func (s *chainState) discarded() int { return max(s.Changed+warmUp, s.Sweeps/6, s.Settled) }

// kept returns the whole batches after the warm-up.
func (s *chainState) kept() []batch {
	return s.Batches[(s.discarded()+s.BatchSize-1)/s.BatchSize : s.Sweeps/s.BatchSize]
}

package infer

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Parameters trade off, as c does with gamma where only their product matters. If people are alike, the whole
// group must then move along that ridge at once. Ranges are on log scales, so it is straight
// among the places u. Among the probits, where the other moves are made, it is curved.

// aimSlide finds the mu that has mixed worst, and how the place of each has changed with its place.
func (c *chain) aimSlide(latest draws) {
	const slow = 8 // sweeps for an effective draw
	var places [][]float64
	var times []float64
	for _, a := range c.h.axes {
		own := latest.of(func(draw []float64) float64 { return phi(draw[c.h.coords[a.coord].from]) })
		places, times = append(places, own[0]), append(times, float64(len(own[0]))/max(diagnose(own).ESS, 1))
	}
	if len(times) < 2 || slices.Max(times) < slow && c.SlideStep < 1 {
		c.Slide = nil
		return
	}
	slowest := places[floats.MaxIdx(times)]
	c.Slide = make([]float64, len(places))
	for i, own := range places {
		c.Slide[i] = stat.Covariance(own, slowest, nil) / (stat.StdDev(slowest, nil) + 1e-9)
	}
}

// slide shifts the typical person's places. Each SD and effect is scaled with the slope of Φ⁻¹, and
// people keep their standard scores, so that everyone's places shift by nearly the same.
func (c *chain) slide(ctx context.Context) error {
	h, next, length := c.h, slices.Clone(c.Theta), 2*c.SlideStep*c.random.NormFloat64()
	logRatio := 0.0
	for i, a := range h.axes {
		mu := h.coords[a.coord].from
		place := phi(next[mu]) + length*c.Slide[i]
		if !(place > 0 && place < 1) {
			return nil
		}
		next[mu] = distuv.UnitNormal.Quantile(place)
		logScale := (next[mu]*next[mu] - c.Theta[mu]*c.Theta[mu]) / 2
		for _, j := range h.elementsOf(i) {
			if logRatio += logScale; j != mu { // the Jacobian
				next[j] *= math.Exp(logScale)
			}
		}
	}
	if slices.Min(next[h.sigmas:]) <= leastSigma {
		return nil
	}
	for j, sd := range c.priorSDs {
		logRatio += (c.Theta[j]*c.Theta[j] - next[j]*next[j]) / (2 * sd * sd)
	}
	return c.tryMove(ctx, next, logRatio, &c.SlideStep, func(m *member) error {
		t := &m.transport
		for q, z := range m.Z {
			t.next.z[0][q] = m.there.mean[q] + (z-m.here.mean[q])*m.there.sd[q]/m.here.sd[q]
		}
		t.moves, t.next.choice[0] = true, m.Choice
		err := m.score(ctx, t.next.z[:], t.next.choice[:], t.next.logLik[:])
		t.logRatio = t.next.logLik[0] - m.LogLik
		return err
	})
}

// elementsOf lists the elements of theta that belong to an axis. Its scales, and so their blocks, are in a row.
func (h *hierarchy) elementsOf(axis int) (elements []int) {
	end := len(h.scales)
	if axis+1 < len(h.axes) {
		end = h.coords[h.axes[axis+1].coord].scale
	}
	for _, b := range h.blocks[h.coords[h.axes[axis].coord].scale:end] {
		elements = append(elements, b.elements...)
	}
	return elements
}

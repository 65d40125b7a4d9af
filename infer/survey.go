package infer

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	explorers           = 48  // particles in a step of exploration
	mostPoints          = 500 // of a survey
	nearPeaks, farPeaks = 5, 3
	// The far survey's prior has SDs that are so many times the group's, but larger by no more than so much.
	farTimes, farMore = 2.5, 0.4
	farShare          = 0.15 // of their height, that its sites get in a proposal
	// wantedOdds are those of the fresh particles' weight to that of the person's own place. People get enough particles for them.
	wantedOdds                     = 1.5
	fewestParticles, mostParticles = 2, 12
)

// survey is what is known of one person's posterior under some prior. It is plain data.
type survey struct {
	Points []point // a weighted sample
	Whole  site
	Peaks  []site
}

// fit fits at most so many peaks to the points. With 0 it only takes their mean and covariance.
func (s *survey) fit(under prior, peaks int, random *rand.Rand) {
	if n := len(under.mean); n > 0 && len(s.Points) > 0 {
		before := newGaussian(n)
		s.Whole.times(under, &before)
		s.Points = thin(s.Points, mostPoints, random)
		s.Whole, s.Peaks = fitSites(s.Points, under, before.inverse(), peaks, random)
	}
}

func (s *survey) fade(keep float64) {
	for i := range s.Points {
		s.Points[i].Weight *= keep
	}
}

// explore adds fresh particles under some prior to a survey. Their weights are flattened
// until they are worth a quarter of them, so that no lucky one takes all.
func (m *member) explore(ctx context.Context, s *survey, under prior) error {
	from := &proposal{prior: under, cases: m.here.cases}
	from.prepare(s.Peaks)
	if err := m.weigh(ctx, from, explorers); err != nil {
		return err
	}
	flattened := make([]float64, explorers)
	for power := 1.0; ; power *= .7 {
		floats.ScaleTo(flattened, power, m.weights[1:])
		if normalize(flattened); floats.Dot(flattened, flattened) < 4./explorers || power < 1e-6 {
			break
		}
	}
	for r, weight := range flattened {
		if weight > 1e-4 && !math.IsInf(m.logs[r+1], -1) {
			s.Points = append(s.Points, m.particle(r+1, weight))
		}
	}
	return nil
}

// closeIn is one step of the search for the person's peaks from afar, before the chain begins.
func (m *member) closeIn(ctx context.Context) error {
	m.Near.fade(.5)
	if err := m.explore(ctx, &m.Near, m.here.prior); err != nil {
		return err
	}
	m.Near.fit(m.here.prior, 0, m.random)
	normalize(m.weights)
	picked := pick(m.weights, m.random)
	m.moveTo(m.z[picked], m.choices[picked], m.logs[picked])
	m.Peaks, m.here.ready = m.Near.Peaks, false
	return nil
}

// fitNear refits the near survey, and proposes from both.
func (m *member) fitNear(typical prior) {
	m.Near.fit(typical, nearPeaks, m.random)
	m.Peaks, m.here.ready = slices.Concat(m.Near.Peaks, m.Far.Peaks), false
	for k := len(m.Near.Peaks); k < len(m.Peaks); k++ {
		m.Peaks[k].LogWeight += math.Log(farShare)
	}
}

// poolSurveys gives every chain the points of all, so that a peak which one has found is open to the others.
func poolSurveys(chains []*chainState) {
	for i := range chains[0].People {
		var all []point
		for _, c := range chains {
			c.People[i].Near.fade(1 / float64(len(chains)))
			all = append(all, c.People[i].Near.Points...)
		}
		for _, c := range chains {
			c.People[i].Near.Points = slices.Clone(all)
		}
	}
}

// adapt refits the sites, given the group's typical prior, and spends more on a person who seldom moves.
func (m *member) adapt(ctx context.Context, typical prior, rates []float64, explorations int) error {
	if m.Smooth != nil {
		return nil
	}
	wide := prior{typical.mean, slices.Clone(typical.sd)}
	for q, sd := range wide.sd {
		wide.sd[q] = min(farTimes*sd, sd+farMore)
	}
	m.Far.fade(.5)
	for range explorations {
		if err := m.explore(ctx, &m.Far, wide); err != nil {
			return err
		}
	}
	m.Far.fit(wide, farPeaks, m.random)
	m.fitNear(typical)
	m.Near.fade(.7) // a peak that the next window does not visit is still remembered

	fresh := min(m.fresh/m.sweeps, .95)
	efficiency := fresh / (1 - fresh) / float64(m.Particles)
	m.Particles, m.Steps = int(min(max(wantedOdds/(efficiency+1e-9), fewestParticles), mostParticles)), 0
	if efficiency*float64(m.Particles) < 1 && len(m.Z) > 0 {
		m.Steps = max(2, len(m.Z)/3)
	}
	m.chooseWays(typical, rates)
	m.own, m.sweeps, m.fresh = -1, 0, 0
	return nil
}

package infer

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.org/varicat/internal/run/job"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/likelihood"
	"example.org/varicat/trials"
)

// A model with a high learning rate can be chaotic for a person: the least change of a parameter gives quite
// other predictions. Their likelihood is then a lottery with needle-thin prizes, and no chain leaves the best
// that it has drawn. The group's distribution is smooth, so it only ever meets the likelihood's local
// average. For such a person all chains therefore use one estimate of that average, by importance sampling.
//
// A random learner's likelihood is itself an estimate, and a costly one, so no chain meets it. Everyone is smoothed
// before the chains start, and again once they have found the group. Each draw has a particle filter with random
// numbers of its own, and as that is unbiased, so is the average (Tran, Scharth, Pitt & Kohn 2013).

const (
	// A place is sharp if it lies this much log-likelihood above its two neighbors, at a step of at most 0.08% of a range.
	sharpness, neighborStep = 1.0, 0.002
	// A person is rough if this share of a chain's places are sharp.
	roughShare = 0.08
	// The sample grows until it is worth enoughDraws equal ones, or has mostDraws.
	enoughDraws, mostDraws = 300, 40_000
	// drawsByCoordinate takes the place of mostDraws for a random learner.
	drawsByCoordinate = 800
)

// smoothed stands in for a rough likelihood. It is plain data.
type smoothed struct {
	Sites              []site  // their sum is the likelihood's local average
	Points             []point // a weighted sample of the person's posterior
	LogEvidence, Error float64 // under the prior that it was sampled with
	Provisional        bool    // nothing was yet known of the group
}

func (s *smoothed) logLik(z []float64, choice int) float64 {
	var heights [8]float64
	own := heights[:0]
	for k := range s.Sites {
		if s.Sites[k].Choice == choice {
			own = append(own, s.Sites[k].logHeight(z))
		}
	}
	if len(own) == 0 {
		return math.Inf(-1)
	}
	return normalize(own)
}

// watch counts whether the person's place is sharp. A random learner's always is, by the noise of its particles.
func (m *member) watch(ctx context.Context) error {
	for n, side := range []float64{neighborStep, -neighborStep} {
		for q, z := range m.Z {
			m.z[n][q] = z + side*math.Cos(2.4*float64(q)) // a direction that no ridge is likely to share
		}
		m.choices[n] = m.Choice
	}
	logs := make([]float64, 2)
	err := m.score(ctx, m.z[:2], m.choices, logs)
	if m.Watched++; m.LogLik-(logs[0]+logs[1])/2 > sharpness || m.h.random() {
		m.Sharp++
	}
	return err
}

// random reports whether the model is a random learner with something to fit.
func (h *hierarchy) random() bool { return len(h.coords) > 0 && h.space.Defaults().Traits().Random }

func (s *memberState) rough() bool {
	if s.Smooth != nil {
		return s.Smooth.Provisional
	}
	return s.Sharp >= max(3, roughShare*s.Watched)
}

// smoothRandom sets up the chains of random learners, with everyone smoothed.
func smoothRandom(ctx context.Context, t *trials.Table, fits []*fitting, o Options) error {
	random := slices.DeleteFunc(slices.Clone(fits), func(f *fitting) bool { return !f.random() })
	for _, f := range random {
		for n := range f.chains {
			f.chains[n] = f.newState()
		}
	}
	return smoothRough(ctx, t, random, 0, o)
}

// smoothRough smooths the people whom some chain has found rough, or in round 0 everyone.
// After the first round their chains warm up again.
func smoothRough(ctx context.Context, t *trials.Table, fits []*fitting, round int, o Options) error {
	type unit struct {
		*fitting
		person int
	}
	var units []unit
	var names []string
	for _, f := range fits {
		for i, p := range f.people {
			if round == 0 || slices.ContainsFunc(f.chains[:], func(c *chainState) bool { return c.People[i].rough() }) {
				units, names = append(units, unit{f, i}), append(names, f.spec.Model.Name+"/"+p.ID)
			}
		}
	}
	if units == nil {
		return nil
	}
	all, err := job.Units(ctx, fmt.Sprintf("smoothing, round %d", round), names, func(ctx context.Context, i int) (*smoothed, error) {
		return units[i].smooth(ctx, t, units[i].person, o)
	})
	for i, s := range all {
		for _, c := range units[i].chains {
			if s == nil || s.Sites == nil {
				continue
			}
			m := &c.People[units[i].person]
			m.Smooth, m.Peaks, m.Particles, m.Steps = s, s.Sites, fewestParticles, 0
			if round == 1 { // later, the few who are left have done the draws little harm
				c.Changed = c.Sweeps
			}
			m.Near.Points, m.Far.Points = nil, nil
			m.LogLik = s.logLik(m.Z, m.Choice)
			clear(m.Ridges)
			clear(m.Ways)
		}
	}
	return err
}

// smooth samples a person's posterior under a group that is a little wider than all chains have found it.
func (f *fitting) smooth(ctx context.Context, t *trials.Table, i int, o Options) (*smoothed, error) {
	const widening = 1.3
	var latest [][]float64
	var peaks []site
	for _, c := range f.chains {
		latest, peaks = append(latest, c.Draws[c.Sweeps/2:]...), append(peaks, c.People[i].Peaks...)
	}
	p, first, most := f.people[i], f.chains[0], mostDraws
	if first.Sweeps == 0 {
		latest = [][]float64{first.Theta}
	}
	l, _, err := p.likelihoods(t, o)
	if err != nil {
		return nil, err
	}
	m := newMember(f.hierarchy, p, new(first.People[i]), l, seed.Rand(o.Seed, "smooth", f.spec.Model.Name, p.ID))
	typical, wide := f.typicalPrior(p, latest), f.typicalPrior(p, latest)
	floats.Scale(widening, wide.sd)
	if f.random() {
		m.Smooth, most = nil, drawsByCoordinate*len(f.coords)
		m.likelihood = l.Likelihood(likelihood.Options{Seed: seed.Nth(o.Seed, first.Sweeps), Fresh: true})
	}
	sizes := []int{most / 16, most / 8, most / 4, most}
	if first.Sweeps == 0 {
		if err := m.scout(ctx, t, &proposal{prior: wide, cases: f.cases(first.Shares)}); err != nil {
			return nil, err
		}
		peaks, sizes = m.Peaks, sizes[1:3]
	}
	s, g := &smoothed{Provisional: first.Sweeps == 0}, newGaussian(len(f.coords))
	for k := range peaks { // what the chains have found is tried about evenly, so that a narrow peak is measured and not cut
		peaks[k].LogWeight = -peaks[k].times(wide, &g) - math.Log(float64(len(peaks)))
	}
	for _, most := range sizes { // each sample improves the proposal of the next
		from := &proposal{prior: wide, cases: f.cases(first.Shares)}
		broad := slices.Clone(s.Sites)
		for k := range broad {
			broad[k].LogWeight -= s.LogEvidence
		}
		from.prepare(slices.Concat(peaks, broad))
		points, logs, err := m.sample(ctx, from, most*max(o.Effort, 1))
		if err != nil {
			return nil, err
		}
		if s.fit(points, logs, wide, m); len(points) < most { // it was worth enough
			break
		}
	}
	for n := range s.Points {
		s.Points[n].Weight *= math.Exp(typical.logDensity(s.Points[n].Z) - wide.logDensity(s.Points[n].Z))
	}
	return s, nil
}

// scout finds the peak of a person whom no chain has met.
func (m *member) scout(ctx context.Context, t *trials.Table, from *proposal) error {
	m.here, m.Z = from, slices.Clone(m.Z)
	for range 2 + 2*len(m.Z) {
		if err := m.closeIn(ctx); err != nil {
			return err
		}
	}
	const effort = 16 // so that no response is impossible for want of particles
	sure := *m
	sure.likelihood = m.likelihood.Likelihood(likelihood.Options{Effort: effort})
	return sure.checkPossible(ctx, t)
}

// sample draws particles with the logs of their importance weights, until they are worth enough.
func (m *member) sample(ctx context.Context, from *proposal, most int) (points []point, logs []float64, err error) {
	sum, squares := math.Inf(-1), math.Inf(-1)
	for len(points) < most && !(2*sum-squares > math.Log(enoughDraws)) {
		if err := m.weigh(ctx, from, explorers); err != nil {
			return nil, nil, err
		}
		for r := 1; r <= explorers; r++ {
			log := max(m.weights[r], -1e300)
			points, logs = append(points, m.particle(r, 0)), append(logs, log)
			sum, squares = logAdd(sum, log), logAdd(squares, 2*log)
		}
	}
	return points, logs, nil
}

// fit cuts the largest weights down, as they are luck (Ionides 2008): a few for the height of
// the sites, and more for their shape. So a rough person's evidence errs on the low side.
func (s *smoothed) fit(points []point, logs []float64, under prior, m *member) {
	sorted, root := slices.Sorted(slices.Values(logs)), math.Sqrt(float64(len(logs)))
	cut := func(largest float64) (weights []float64, logEvidence float64) {
		top := sorted[len(sorted)-1-int(largest)]
		for _, log := range logs {
			weights = append(weights, min(log, top))
		}
		return weights, logMean(weights)
	}
	weighted := func(weights []float64) []point {
		for n, weight := range weights {
			points[n].Weight = weight
		}
		return thin(slices.Clone(points), mostPoints, m.random)
	}
	weights, logEvidence := cut(root / 8)
	s.LogEvidence = logEvidence
	_, lower := cut(root/8 + math.Sqrt(root/8)) // the count above a height varies by its root
	s.Points, s.Error = slices.Clone(weighted(weights)), max(logEvidence-lower, 1/math.Sqrt(enoughDraws))
	if m.h.random() { // its sample is small, and may be worth far less than enough
		uncut, _ := cut(0)
		s.Error = max(s.Error, floats.Norm(uncut, 2))
	}
	weights, _ = cut(root)
	s.Sites = fitSmooth(weighted(weights), under, m.random)
	for k := range s.Sites {
		s.Sites[k].LogWeight += logEvidence
	}
}

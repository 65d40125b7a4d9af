package infer

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// memberState is one person in one chain. It is plain data.
type memberState struct {
	Z      []float64
	Choice int
	LogLik float64

	Watched, Sharp float64   // how many of the places were looked at, and how many of those were sharp
	Smooth         *smoothed // if set, it stands in for the likelihood

	// Near is learned from the chain itself. Far is learned under a much wider group, and so knows
	// the peaks that the chain would seldom find and then be slow to leave.
	Near, Far survey
	Peaks     []site        // of both
	Particles int           // fresh ones in each sweep
	Steps     int           // local ones in each sweep
	Step      float64       // their size
	Ways      []int         // by block of the group's parameters: how the person moves along
	Ridges    [][][]float64 // by block, and then by its coordinate
}

// member updates one person, given the group.
type member struct {
	*memberState
	*person
	h          *hierarchy
	likelihood *likelihood.Likelihood
	random     *rand.Rand

	here, there *proposal // under the group as it is, and as it is proposed
	whole       gaussian  // the site Whole times the prior

	// The latest particles. The first is the person's own place.
	z             [][]float64
	choices       []int
	logs, weights []float64
	settings      []model.Values
	point         []float64

	logEvidence float64 // the latest estimate of p(responses | group)

	// Since the sites were last fitted.
	own           int     // the place among the near survey's points of the person's own, or −1
	sweeps, fresh float64 // fresh sums the fresh particles' share of the weight
	transport     transport
}

func newMember(h *hierarchy, p *person, state *memberState, l *likelihood.Likelihood, random *rand.Rand) *member {
	n := len(h.coords)
	return &member{
		memberState: state, person: p, h: h, likelihood: l, random: random, here: &proposal{prior: h.newPrior()}, there: &proposal{prior: h.newPrior()}, whole: newGaussian(n),
		z: vec.Grid(explorers+1, n, n), choices: make([]int, explorers+1), point: make([]float64, len(p.loadings)), own: -1,
		transport: transport{next: place{z: [1][]float64{make([]float64, n)}}, back: place{z: [1][]float64{make([]float64, n)}}, noise: make([][ways]float64, len(h.blocks))},
	}
}

// score gives the log-likelihoods of some places.
func (m *member) score(ctx context.Context, z [][]float64, choices []int, logs []float64) error {
	m.settings = m.settings[:0]
	for i := range z {
		if m.Smooth != nil {
			logs[i] = m.Smooth.logLik(z[i], choices[i])
		} else {
			m.settings = append(m.settings, m.values(z[i], choices[i], m.point))
		}
	}
	return m.likelihood.Logs(ctx, m.settings, logs)
}

// weigh draws fresh particles, after the person's own place, and leaves the log of each one's importance weight in weights.
func (m *member) weigh(ctx context.Context, from *proposal, fresh int) error {
	copy(m.z[0], m.Z)
	m.choices[0] = m.Choice
	for r := 1; r <= fresh; r++ {
		m.choices[r] = from.draw(m.z[r], m.random)
	}
	m.logs, m.weights = slices.Grow(m.logs[:0], fresh+1)[:fresh+1], m.weights[:0]
	m.logs[0] = m.LogLik
	if err := m.score(ctx, m.z[1:fresh+1], m.choices[1:], m.logs[1:]); err != nil {
		return err
	}
	for r, log := range m.logs {
		m.weights = append(m.weights, log+from.logRatio(m.z[r], m.choices[r]))
	}
	return nil
}

func (m *member) particle(r int, weight float64) point {
	return point{slices.Clone(m.z[r]), m.choices[r], weight, m.logs[r]}
}

// resample is conditional importance sampling (Gunawan et al. 2020): the person's own
// place competes with fresh particles. As it is among them, the inverse of their mean
// weight is an unbiased estimate of 1/p(responses | group), except in unlucky sweeps.
func (m *member) resample(ctx context.Context) error {
	m.here.prepare(m.Peaks)
	if err := m.weigh(ctx, m.here, m.Particles); err != nil {
		return err
	}
	m.logEvidence = logMean(m.weights)
	m.sweeps, m.fresh = m.sweeps+1, m.fresh+1-m.weights[0]
	// To propose a fresh one moves the person more often than to draw from all (Liu 1996).
	picked := 1 + pick(m.weights[1:], m.random)
	if m.random.Float64()*(1-m.weights[picked]) >= floats.Sum(m.weights[1:]) {
		picked = 0
	}
	if m.Smooth == nil {
		m.remember(picked)
	}
	m.moveTo(m.z[picked], m.choices[picked], m.logs[picked])
	if len(m.Peaks) == 0 || m.logEvidence > m.here.logEvidence-unlucky {
		return nil
	}
	err := m.weigh(ctx, m.here, explorers)
	m.logEvidence = logMean(m.weights)
	return err
}

// An estimate of the log evidence that lies so far below the sites' is made again with many particles.
// If a few were all unlucky, that one sweep would otherwise outweigh thousands.
const unlucky = 7

// logMean normalizes some log weights, and returns the log of their mean.
func logMean(weights []float64) float64 { return normalize(weights) - math.Log(float64(len(weights))) }

// remember adds the latest particles to the near survey.
func (m *member) remember(picked int) {
	for r, weight := range m.weights {
		if r == 0 && m.own >= 0 {
			m.Near.Points[m.own].Weight += weight // so that a place which holds the chain counts as one point
		} else if weight > 1e-3 || r == picked {
			if m.Near.Points = append(m.Near.Points, m.particle(r, weight)); r == picked {
				m.own = len(m.Near.Points) - 1
			}
		}
	}
}

func (m *member) moveTo(z []float64, choice int, logLik float64) {
	copy(m.Z, z)
	m.Choice, m.LogLik = choice, logLik
}

// manyCoordinates are too many for whole particles to be accepted often.
const manyCoordinates = 10

// redraws is how many a sweep has. With many coordinates they must do the work of the particles.
func (m *member) redraws() int {
	if n := len(m.Z); n >= manyCoordinates && m.Steps > 0 {
		return n
	}
	return min(len(m.Z), 1)
}

// redraw proposes one of the person's coordinates from the group, afresh or nearby, along their ridge. That frees
// someone who has gone where the sites give little weight, such as far out where a parameter no longer matters.
func (m *member) redraw(ctx context.Context, b int) error {
	n := m.random.IntN(len(m.h.blocks[b].coords))
	q, next := m.h.blocks[b].coords[n], &m.transport.next
	z := next.z[0]
	copy(z, m.Z)
	step, old := []float64{1, 1, .3}[m.random.IntN(3)], (m.Z[q]-m.here.mean[q])/m.here.sd[q]
	e := math.Sqrt(1-step*step)*old + step*m.random.NormFloat64()
	if z[q] = m.here.mean[q] + e*m.here.sd[q]; m.Ridges[b] != nil {
		floats.AddScaled(z, phi(z[q])-phi(m.Z[q]), m.Ridges[b][n])
	}
	next.choice[0] = m.Choice
	if err := m.score(ctx, next.z[:], next.choice[:], next.logLik[:]); err != nil {
		return err
	}
	if accept(next.logLik[0]-m.LogLik+m.here.logDensity(z)-m.here.logDensity(m.Z)+(e*e-old*old)/2, m.random) {
		m.moveTo(z, m.Choice, next.logLik[0])
		m.own = -1
	}
	return nil
}

// walk takes local steps, for a person whose posterior the sites describe badly.
func (m *member) walk(ctx context.Context, sweep int) error {
	if m.Steps > 0 {
		m.Near.Whole.times(m.here.prior, &m.whole)
	}
	next, logs := m.z[1], m.logs[:1]
	for range m.Steps {
		logRatio := m.whole.propose(next, m.Z, m.Step, m.random)
		m.choices[1] = m.Choice
		if err := m.score(ctx, m.z[1:2], m.choices[1:], logs); err != nil {
			return err
		}
		logRatio += logs[0] + m.here.logDensity(next) - m.LogLik - m.here.logDensity(m.Z)
		if adapt(&m.Step, logRatio, .3, sweep); accept(logRatio, m.random) {
			m.moveTo(next, m.Choice, logs[0])
			m.own = -1
		}
	}
	return nil
}

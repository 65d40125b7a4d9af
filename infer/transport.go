package infer

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.org/varicat/vec"
)

// This file moves one person along with a move of the group. That lies between the centered
// and the non-centered form of a hierarchical model (Papaspiliopoulos, Roberts & Sköld 2007).
// If the person's move changes their fit just as foreseen, the group moves as if they were integrated out.

// The ways to move. Each person takes, for each block, the one that has upset the decisions least.
const (
	// byProposal keeps the random numbers that would have proposed the person's place.
	byProposal = iota
	// byRidge keeps their standard scores on the block's coordinates, and moves the others so that
	// the predictions change least. It suits a likelihood that is rough across a ridge and smooth along it.
	byRidge
	// staying costs no likelihood, and suits a person whose data pin them down.
	staying
	ways
)

// fallback is how readily a person stays after all, when moving would lose them their fit.
const fallback = 0.1

// transport is one person's part in a move of the group.
type transport struct {
	next, back place
	moves      bool
	logRatio   float64

	noise  [][ways]float64 // by block: the summed squares of what each way has added to the decision
	slopes []slopes
}

// place is a setting of one person, with the log of its part in the ratio of Metropolis and Hastings.
type place struct {
	z        [1][]float64
	choice   [1]int
	logLik   [1]float64
	logRatio float64
}

// block is some elements of theta that move together, with the coordinates that they govern.
type block struct{ elements, coords []int }

// follow works out the person's part in a move of one block. If it is to
// measure, it tries every way. If it must move, staying is only the fallback.
func (m *member) follow(ctx context.Context, b int, measure, mustMove bool) error {
	t, way := &m.transport, m.Ways[b]
	stay := m.there.logDensity(m.Z) - m.here.logDensity(m.Z)
	if way == staying && mustMove {
		way = byProposal
	}
	ratios := [ways]float64{staying: stay}
	for other := range staying {
		to := &t.back // which is free until the way is taken
		if other == way {
			to = &t.next
		} else if !measure {
			continue
		}
		if err := m.carry(ctx, to, other, b, m.here, m.there); err != nil {
			return err
		}
		ratios[other] = to.logRatio
	}
	if measure {
		m.measure(b, ratios)
	}
	if t.moves, t.logRatio = false, stay; way == staying {
		return nil
	}
	// The choice between moving and staying enters the ratio, with the one that the way back would face.
	move := t.next.logRatio
	chance := stayChance(stay, move)
	if t.moves = m.random.Float64() >= chance; t.moves {
		back := stayChance(m.here.logDensity(t.next.z[0])-m.there.logDensity(t.next.z[0]), -move)
		t.logRatio = move + math.Log((1-back)/(1-chance))
		return nil
	}
	if err := m.carry(ctx, &t.back, way, b, m.there, m.here); err != nil {
		return err
	}
	t.logRatio = stay + math.Log(stayChance(-stay, t.back.logRatio)/chance)
	return nil
}

func stayChance(stay, move float64) float64 {
	return 1 / (1 + vec.Exp(min(move, 0)-min(stay, 0))/fallback)
}

// carry takes the person from their place under one setting of the group to a place under another.
func (m *member) carry(ctx context.Context, p *place, way, b int, from, to *proposal) error {
	z := p.z[0]
	switch way {
	case byProposal:
		from.prepare(m.Peaks)
		to.prepare(m.Peaks)
		p.choice[0], p.logRatio = from.transport(z, m.Z, m.Choice, to, m.random)
	case byRidge:
		copy(z, m.Z)
		stretch := 1.0
		for n, q := range m.h.blocks[b].coords {
			z[q] = to.mean[q] + (m.Z[q]-from.mean[q])*to.sd[q]/from.sd[q]
			if stretch *= to.sd[q] / from.sd[q]; m.Ridges[b] != nil {
				floats.AddScaled(z, phi(z[q])-phi(m.Z[q]), m.Ridges[b][n])
			}
		}
		p.choice[0], p.logRatio = m.Choice, to.logDensity(z)-from.logDensity(m.Z)+math.Log(stretch)
	}
	err := m.score(ctx, p.z[:], p.choice[:], p.logLik[:])
	p.logRatio += p.logLik[0] - m.LogLik
	return err
}

// measure adds how far each way is from the ratio that the sites foresee for an integrated person.
func (m *member) measure(b int, ratios [ways]float64) {
	const most = 9 // a move is lost either way
	for way, ratio := range ratios {
		miss := ratio - (m.there.logEvidence - m.here.logEvidence)
		m.transport.noise[b][way] += vec.Min(miss*miss, most)
	}
}

// slopes is how the log of each trial's term changes with each coordinate, at one place.
type slopes struct {
	z        []float64
	products []float64 // of two coordinates' slopes, summed over trials
	trace    float64
}

// sampleSlopes takes them at the person's place.
func (m *member) sampleSlopes(ctx context.Context) {
	const step = 1e-6
	n, z := len(m.Z), slices.Clone(m.Z)
	columns := make([][]float64, n+1)
	for q := n; q >= 0; q-- {
		if copy(z, m.Z); q < n {
			z[q] += step
		}
		terms, err := m.likelihood.Terms(ctx, m.values(z, m.Choice, m.point))
		if err != nil {
			return // the sweep meets a lasting error again
		}
		columns[q] = slices.Clone(terms)
		for i := 0; q < n && i < len(terms); i++ {
			columns[q][i] = (terms[i] - columns[n][i]) / (step * (terms[i] + 1e-6))
		}
	}
	s := slopes{z: slices.Clone(m.Z), products: make([]float64, n*n)}
	for a := range n {
		for b := range n {
			s.products[a*n+b] = vec.Dot(columns[a], columns[b])
		}
		s.trace += s.products[a*n+a]
	}
	m.transport.slopes = append(m.transport.slopes, s)
}

// ridge gives, for each coordinate of a block, how all others must change with its place Φ(z) for the
// predictions to change least. It regresses the one's slopes on the others', which the prior holds back.
func ridge(samples []slopes, coords []int, p prior) [][]float64 {
	n := len(p.sd)
	traces := make([]float64, len(samples))
	for i, s := range samples {
		traces[i] = s.trace
	}
	usual, normal, ridges := quantile(traces, .75), newGaussian(n), vec.Grid(len(coords), n, n)
	for _, s := range samples {
		weight := min(usual/(s.trace+1e-300), 1) / float64(len(samples)) // so that one wild place does not decide
		floats.AddScaled(normal.factor, weight, s.products)
		for i, q := range coords {
			density := max(math.Exp(-s.z[q]*s.z[q]/2)/math.Sqrt(2*math.Pi), 1e-6)
			floats.AddScaled(ridges[i], -weight/density, s.products[q*n:(q+1)*n])
		}
	}
	for _, q := range coords {
		for a := range n {
			normal.factor[a*n+q], normal.factor[q*n+a] = 0, 0
		}
		for _, row := range ridges {
			row[q] = 0
		}
	}
	for a, sd := range p.sd {
		normal.factor[a*n+a] += 1 / (sd * sd)
	}
	if !normal.factorize() {
		return nil
	}
	for _, row := range ridges {
		normal.solve(row)
	}
	return ridges
}

// chooseWays ends a window of adaptation.
func (m *member) chooseWays(typical prior, rates []float64) {
	t := &m.transport
	for b, noise := range t.noise {
		noise[staying] *= .7 * max(rates[b], 1) // staying is cheap, but it is what slows a block that needs many moves
		m.Ways[b] = floats.MinIdx(noise[:])
		if len(t.slopes) > 0 {
			m.Ridges[b] = ridge(t.slopes, m.h.blocks[b].coords, typical)
		}
	}
	clear(t.noise)
	t.slopes = nil
}

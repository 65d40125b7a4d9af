package infer

import (
	"math/rand/v2"

	"example.org/varicat/vec"
)

// groupShare of a person's proposals come from the group's distribution, which finds peaks that the sites lack.
const groupShare = 0.1

// A site that was fitted on a slope goes on rising where the likelihood does not, and under a wide
// group would take all proposals. Its log share is therefore cut by overshoot × its height above Top.
const overshoot = 3

// proposal is a mixture near one person's posterior under one setting of the
// group: each of their sites times the prior, and the prior itself.
type proposal struct {
	prior
	cases []float64 // the group's share of each case of words

	ready       bool // what follows is up to date
	sites       []site
	parts       []gaussian // by site, and then the prior
	shares      []float64
	logEvidence float64 // the log of the sum of the sites' shares: a guess at p(responses | group)

	density, e []float64 // scratch
}

// prepare works the mixture out, unless the prior and the sites are as they were.
func (p *proposal) prepare(sites []site) {
	if p.ready {
		return
	}
	n := len(p.mean)
	for len(p.parts) <= len(sites) {
		p.parts, p.e = append(p.parts, newGaussian(n)), make([]float64, n)
	}
	p.ready, p.sites, p.shares = true, sites, p.shares[:0]
	for k := range sites {
		s := &sites[k]
		share := s.LogWeight + s.times(p.prior, &p.parts[k])
		excess := s.logHeight(p.parts[k].mean) - s.LogWeight - s.Top
		p.shares = append(p.shares, share-overshoot*max(excess, 0))
	}
	own := 1.0
	if len(sites) > 0 {
		p.logEvidence, own = normalize(p.shares), groupShare
	}
	for k := range p.shares {
		p.shares[k] *= 1 - own
	}
	p.shares = append(p.shares, own)
	last := &p.parts[len(sites)]
	clear(last.factor)
	copy(last.mean, p.mean)
	for q, sd := range p.sd {
		last.factor[q*n+q] = 1 / sd
	}
}

// draw sets z, and returns its case of words.
func (p *proposal) draw(z []float64, random *rand.Rand) int {
	k := pick(p.shares, random)
	p.parts[k].draw(z, random)
	if k == len(p.sites) {
		return pick(p.cases, random)
	}
	return p.sites[k].Choice
}

// logRatio is the log of the prior's density over the proposal's. It leaves in density each part's share of the latter, up to a factor.
func (p *proposal) logRatio(z []float64, choice int) float64 {
	logPrior, total := p.logDensity(z), p.shares[len(p.sites)]
	p.density = p.density[:0]
	for k := range p.sites {
		own := 0.0
		if p.sites[k].Choice == choice {
			own = p.shares[k] * vec.Exp(min(p.parts[k].logDensity(z, p.e)-logPrior, 600)) / p.cases[choice]
		}
		p.density, total = append(p.density, own), total+own
	}
	p.density = append(p.density, p.shares[len(p.sites)])
	return -vec.Log(total)
}

// transport finds random numbers that would have drawn z from p, and draws next from
// another proposal with the same. It returns next's case, and the change in logRatio.
// A change of site upsets a move, so it happens only as often as the shares need: from one that lost to one that gained.
func (p *proposal) transport(next, z []float64, choice int, to *proposal, random *rand.Rand) (int, float64) {
	before := p.logRatio(z, choice)
	k := pick(p.density, random)
	p.parts[k].standardize(p.e, z)
	if random.Float64()*p.shares[k] > to.shares[k] {
		p.density = p.density[:len(p.sites)]
		for j := range p.density {
			p.density[j] = max(to.shares[j]-p.shares[j], 0)
		}
		k = pick(p.density, random)
		choice = to.sites[k].Choice
	}
	to.parts[k].place(next, p.e)
	return choice, to.logRatio(next, choice) - before
}

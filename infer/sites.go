package infer

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.org/varicat/vec"
)

// This file learns the shape of a person's likelihood from the points that the sampler has met.

// blunting multiplies the precision of the sites that propose, as tails that are too thin cost more than tails that are too wide.
const blunting = 0.9

// point is a place with its weight in a sample of one person's posterior.
type point struct {
	Z              []float64
	Choice         int
	Weight, LogLik float64
}

// thin resamples a long list down to about so many points.
func thin(points []point, size int, random *rand.Rand) []point {
	if len(points) <= size {
		return points
	}
	total := 0.0
	for _, p := range points {
		total += p.Weight
	}
	unit, kept, reached := total/float64(size), points[:0], random.Float64()
	for _, p := range points {
		reached += p.Weight / unit
		if copies := math.Floor(reached); copies > 0 {
			p.Weight, reached = copies*unit, reached-copies
			kept = append(kept, p)
		}
	}
	return kept
}

// cloud is a weighted mean and covariance.
type cloud struct {
	weight, effective float64 // the sum of the weights, and the number of equal points that they are worth
	mean, covariance  []float64
}

// newCloud pulls the covariance toward a guess that is worth so many points.
func newCloud(points []point, weights []float64, guess []float64, worth float64) cloud {
	n := len(points[0].Z)
	c := cloud{weight: floats.Sum(weights), mean: make([]float64, n), covariance: make([]float64, n*n)}
	c.effective = c.weight * c.weight / floats.Dot(weights, weights)
	for i, p := range points {
		floats.AddScaled(c.mean, weights[i]/c.weight, p.Z)
	}
	own, d := c.effective/(c.effective+worth), make([]float64, n)
	for i, p := range points {
		if w := weights[i] / c.weight; w > 1e-9 {
			floats.SubTo(d, p.Z, c.mean)
			for a, x := range d {
				row := c.covariance[a*n : (a+1)*n]
				for b, y := range d {
					row[b] += own * w * x * y
				}
			}
		}
	}
	floats.AddScaled(c.covariance, 1-own, guess)
	return c
}

// precision returns the inverse of the covariance, which the guess keeps positive definite.
func (c cloud) precision() []float64 {
	g := newGaussian(len(c.mean))
	copy(g.factor, c.covariance)
	g.factorize()
	return g.inverse()
}

func (c cloud) gaussian() gaussian {
	g := gaussian{mean: c.mean, factor: c.precision()}
	g.factorize()
	return g
}

// site divides the cloud by the prior under which it was sampled. Where the cloud
// is wider than the prior, the site is flat. Its precision is multiplied by a power.
func (c cloud) site(p prior, power float64) site {
	n := len(c.mean)
	s, scaled := flatSite(n), mat.NewSymDense(n, nil)
	for a := range n {
		for b := a; b < n; b++ {
			scaled.SetSym(a, b, c.covariance[a*n+b]/(p.sd[a]*p.sd[b]))
		}
	}
	var eigen mat.EigenSym
	var vectors mat.Dense
	if !eigen.Factorize(scaled, true) {
		return s
	}
	eigen.VectorsTo(&vectors)
	for k, variance := range eigen.Values(nil) {
		excess := power * max(1/max(variance, 1e-10)-1, 0)
		for a := range n {
			for b := range n {
				s.Precision[a*n+b] += excess * vectors.At(a, k) * vectors.At(b, k) / (p.sd[a] * p.sd[b])
			}
		}
	}
	for a := range n { // so that the site times the prior has the cloud's mean
		s.Linear[a] = dot(s.Precision[a*n:(a+1)*n], c.mean) + (c.mean[a]-p.mean[a])/(p.sd[a]*p.sd[a])
	}
	return s
}

// fitSites returns one site for a whole sample, and some for its peaks, whose sum has the height of the
// likelihood. Before is the covariance that was expected of the sample.
func fitSites(points []point, p prior, before []float64, most int, random *rand.Rand) (whole site, peaks []site) {
	all := newCloud(points, weightsOf(points), before, float64(len(p.mean)))
	peaks = sitesByChoice(points, all, p, blunting, func(own cloud, points []point) []cloud {
		if most == 0 {
			return []cloud{own}
		}
		return fitMixture(own, points, p, most, random)
	})
	calibrate(peaks, points)
	return all.site(p, 1), peaks
}

// fitSmooth returns a few broad sites that go by where the points lie, and not by their heights. Their evidence under the prior is 1.
func fitSmooth(points []point, p prior, random *rand.Rand) []site {
	n := len(p.mean)
	before := make([]float64, n*n)
	for q, sd := range p.sd {
		before[q*n+q] = sd * sd / 100
	}
	return sitesByChoice(points, newCloud(points, weightsOf(points), before, 1), p, 1, func(own cloud, points []point) []cloud {
		m := newMixture(own, points, p)
		for len(m.peaks) < min(int(own.effective/float64(8*(n+1))), 3) {
			m.addPeak(weightsOf(points), .5, 12, random)
		}
		return m.peaks
	})
}

// sitesByChoice has split turn the cloud of each case of words into peaks, unless it is rare.
func sitesByChoice(points []point, all cloud, p prior, power float64, split func(cloud, []point) []cloud) (sites []site) {
	byChoice, g := map[int][]point{}, newGaussian(len(p.mean))
	for _, pt := range points {
		byChoice[pt.Choice] = append(byChoice[pt.Choice], pt)
	}
	for _, choice := range slices.Sorted(maps.Keys(byChoice)) {
		own := byChoice[choice]
		if floats.Sum(weightsOf(own)) < .01*all.weight {
			continue
		}
		for _, c := range split(newCloud(own, weightsOf(own), all.covariance, float64(len(p.mean))), own) {
			s := c.site(p, power)
			s.Choice, s.LogWeight = choice, math.Log(c.weight/all.weight)-s.times(p, &g)
			sites = append(sites, s)
		}
	}
	return sites
}

func weightsOf(points []point) []float64 {
	weights := make([]float64, len(points))
	for i := range points {
		weights[i] = points[i].Weight
	}
	return weights
}

// calibrate scales some sites so that their sum has the height of the likelihood, on average over the points.
func calibrate(sites []site, points []point) {
	sum, total, top := 0.0, 0.0, math.Inf(-1)
	var heights []float64
	for _, pt := range points {
		heights, top = heights[:0], max(top, pt.LogLik)
		for k := range sites {
			if sites[k].Choice == pt.Choice {
				heights = append(heights, sites[k].logHeight(pt.Z))
			}
		}
		if len(heights) > 0 {
			sum, total = sum+pt.Weight*(pt.LogLik-normalize(heights)), total+pt.Weight
		}
	}
	for k := range sites {
		sites[k].LogWeight += sum / total
		sites[k].Top = top + float64(len(sites[k].Linear))/4 - sites[k].LogWeight // the more coordinates, the further any point lies below the peak
	}
}

// pick draws an index in proportion to the weights.
func pick(weights []float64, random *rand.Rand) int {
	left, picked := random.Float64()*floats.Sum(weights), 0
	for i, w := range weights {
		if w > 0 {
			picked = i
		}
		if left -= w; left < 0 {
			break
		}
	}
	return picked
}

// normalize turns log weights into shares, and returns the log of their sum.
func normalize(weights []float64) float64 {
	top := floats.Max(weights)
	if math.IsInf(top, -1) {
		clear(weights)
		weights[0] = 1
		return top
	}
	total := 0.0
	for i, w := range weights {
		weights[i] = vec.Exp(w - top)
		total += weights[i]
	}
	floats.Scale(1/total, weights)
	return top + vec.Log(total)
}

package infer

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.org/varicat/vec"
)

// mostRegressed is the most coordinates for which regress is worth its cost, which grows with their fourth power.
const mostRegressed = 16

// mixture is some normal peaks that are being fitted to a sample of one person's posterior.
type mixture struct {
	whole  cloud
	peaks  []cloud
	points []point
	prior  prior

	shapes  []gaussian
	weights [][]float64 // by peak and point: the point's weight, shared among the peaks
	misses  []float64   // by point: the log of the posterior over the mixture, less its mean
}

func newMixture(whole cloud, points []point, p prior) *mixture {
	return &mixture{whole: whole, peaks: []cloud{whole}, points: points, prior: p, misses: make([]float64, len(points))}
}

// addPeak starts one at a point that is picked by some chances, and refits all by rounds of
// expectation and maximization. Each is pulled toward a share of the whole's covariance.
func (m *mixture) addPeak(chances []float64, share float64, rounds int, random *rand.Rand) {
	guess := slices.Clone(m.whole.covariance)
	floats.Scale(share, guess)
	m.peaks = append(m.peaks, cloud{weight: m.whole.weight / float64(len(m.peaks)+1), mean: m.points[pick(chances, random)].Z, covariance: guess})
	for range rounds {
		m.assign()
		for k := range m.peaks {
			m.peaks[k] = newCloud(m.points, m.weights[k], guess, float64(len(m.whole.mean)))
		}
	}
}

// fitMixture starts from the cloud of all the points. As long as that misses the heights of
// the posterior, and the points suffice, it adds a peak where the mixture falls short.
func fitMixture(whole cloud, points []point, p prior, most int, random *rand.Rand) []cloud {
	const closeEnough, wholeShare = .1, .1
	n := len(whole.mean)
	m, lack := newMixture(whole, points, p), make([]float64, len(points))
	for m.assign() > closeEnough && len(m.peaks) < min(int(whole.effective/(3*float64(n+1))), most) {
		for i, pt := range points {
			lack[i] = pt.Weight * math.Exp(m.misses[i])
		}
		m.addPeak(lack, .2, 3, random)
	}
	if len(m.peaks) > 1 { // the whole keeps a share, to cover what the peaks miss
		m.peaks = append(m.peaks, whole)
		m.peaks[len(m.peaks)-1].weight *= wholeShare
	}
	if n <= mostRegressed {
		m.regress()
	}
	total := 0.0
	for _, c := range m.peaks {
		total += c.weight
	}
	for k := range m.peaks {
		m.peaks[k].weight = max(m.peaks[k].weight/total, 1e-3) * whole.weight
	}
	return m.peaks
}

// assign shares the points among the peaks, and returns the mean square of the misses.
func (m *mixture) assign() (meanSquare float64) {
	const most = 3 // so that a cliff does not drag a whole peak
	m.shapes = m.shapes[:0]
	for k, c := range m.peaks {
		if m.shapes = append(m.shapes, c.gaussian()); k == len(m.weights) {
			m.weights = append(m.weights, make([]float64, len(m.points)))
		}
		m.shapes[k].logDet += math.Log(c.weight)
	}
	mean, total, e, shares := 0.0, 0.0, make([]float64, len(m.prior.mean)), make([]float64, len(m.peaks))
	for i, pt := range m.points {
		for k := range shares {
			shares[k] = m.shapes[k].logDensity(pt.Z, e)
		}
		m.misses[i] = max(pt.LogLik, -1e9) + m.prior.logDensity(pt.Z) - normalize(shares)
		mean, total = mean+pt.Weight*m.misses[i], total+pt.Weight
		for k, share := range shares {
			m.weights[k][i] = pt.Weight*share + 1e-100
		}
	}
	for i, pt := range m.points {
		m.misses[i] = min(max(m.misses[i]-mean/total, -most), most)
		meanSquare += pt.Weight * m.misses[i] * m.misses[i] / total
	}
	return meanSquare
}

// regress improves a mixture that was fitted to where the points lie, by the heights of the
// posterior there, which say much more if it is smooth. Each peak is multiplied by the quadratic
// that best mends the mixture's log density where that peak is responsible (Salimans & Knowles 2013).
func (m *mixture) regress() {
	const rounds = 4
	n := len(m.whole.mean)
	columns := vec.Grid((n+1)*(n+2)/2+1, len(m.points), len(m.points))
	for range rounds {
		m.assign()
		for k := range m.peaks {
			m.peaks[k].tilt(&m.shapes[k], m.points, m.weights[k], m.misses, columns)
		}
	}
}

// tilt multiplies a cloud by the exponential of a quadratic that is fitted to some misses, by ridge regression.
// Columns is room for the quadratic's terms and then the misses, by point.
func (c *cloud) tilt(shape *gaussian, points []point, weights, misses []float64, columns [][]float64) {
	n, size, sum := len(c.mean), len(columns)-1, floats.Sum(weights)
	if !(sum > 1e-9) {
		return
	}
	effective := sum * sum / floats.Dot(weights, weights)
	e, used := make([]float64, n), 0
	for i, pt := range points {
		w := weights[i] / sum * effective
		if w < 1e-3 {
			continue
		}
		shape.standardize(e, pt.Z)
		root, next := math.Sqrt(w), 1+n
		columns[0][used], columns[size][used] = root, root*misses[i]
		for a, x := range e {
			columns[1+a][used], columns[next][used] = root*x, root*(1-x*x)/2
			for b, y := range e[a+1:] {
				columns[next+1+b][used] = -root * x * y
			}
			next += n - a
		}
		used++
	}
	product := func(a, b int) float64 { return vec.Dot(columns[a][:used], columns[b]) }
	normal, squares := newGaussian(size), product(size, size)
	for a := range size {
		for b := a; b < size; b++ {
			normal.factor[a*size+b] = product(a, b)
		}
		normal.mean[a] = product(a, size)
		normal.factor[a*size+a] += 1 + 10*squares/effective // the rougher the likelihood, the less its heights are trusted
	}
	normal.factorize()
	normal.solve(normal.mean)
	for fitted := normal.mean; !c.multiply(shape, fitted[0], fitted[1:n+1], fitted[n+1:]); {
		floats.Scale(.5, fitted)
	}
}

// multiply applies exp(level + slope·e − (e·curve·e − trace curve)/2), where e is standardized
// and curve is given by its upper triangle. It refuses one that more than doubles a variance.
func (c *cloud) multiply(shape *gaussian, level float64, slope, curve []float64) bool {
	n := len(slope)
	g, margin := newGaussian(n), newGaussian(n)
	for a := range n {
		level += curve[0] / 2
		curve = curve[copy(g.factor[a*n+a:(a+1)*n], curve):]
	}
	copy(margin.factor, g.factor)
	for a := range n {
		g.factor[a*n+a]++
		margin.factor[a*n+a] += .5
	}
	if !margin.factorize() {
		return math.IsNaN(level) // then there is nothing to be had
	}
	g.factorize()
	copy(g.mean, slope)
	c.weight *= math.Exp(min(max(level+g.solve(g.mean)/2-g.logDet, -2), 2))
	c.mean, c.covariance = make([]float64, n), g.inverse()
	shape.place(c.mean, g.mean)
	for range 2 { // U⁻¹ covariance U⁻ᵀ, a row at a time
		for a := range n {
			shape.backSolve(c.covariance[a*n : (a+1)*n])
		}
		for a := range n {
			for b := range a {
				c.covariance[a*n+b], c.covariance[b*n+a] = c.covariance[b*n+a], c.covariance[a*n+b]
			}
		}
	}
	return true
}

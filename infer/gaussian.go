package infer

import (
	"math"
	"math/rand/v2"

	"example.org/varicat/vec"
)

// gaussian is a normal distribution, by its mean and the Cholesky factor U of its
// precision UᵀU. The sampler makes millions of these, each of a few dimensions,
// for which a general library's overhead would be most of the time.
type gaussian struct {
	mean   []float64
	factor []float64 // upper triangular, by rows
	logDet float64   // of U
}

func newGaussian(n int) gaussian {
	return gaussian{mean: make([]float64, n), factor: make([]float64, n*n)}
}

// factorize turns the precision that is in factor into U. It reports false if that is not positive definite.
func (g *gaussian) factorize() bool {
	n, u, det := len(g.mean), g.factor, 1.0
	g.logDet = 0
	for i := range n {
		row := u[i*n : (i+1)*n]
		for k := range i {
			above := u[k*n : (k+1)*n]
			for j := i; j < n; j++ {
				row[j] -= above[i] * above[j]
			}
		}
		if !(row[i] > 0) {
			return false
		}
		root := math.Sqrt(row[i])
		for j := i; j < n; j++ {
			row[j] /= root
		}
		if det *= root; det > 1e200 || det < 1e-200 {
			g.logDet, det = g.logDet+math.Log(det), 1
		}
	}
	g.logDet += vec.Log(det)
	return true
}

// solve replaces b by the precision's inverse times b, and returns the product of the two.
func (g *gaussian) solve(b []float64) (squares float64) {
	n := len(b)
	for i := range b {
		b[i] /= g.factor[i*n+i]
		for j := i + 1; j < n; j++ {
			b[j] -= g.factor[i*n+j] * b[i]
		}
		squares += b[i] * b[i]
	}
	g.backSolve(b)
	return squares
}

// inverse returns the inverse of the precision.
func (g *gaussian) inverse() []float64 {
	n := len(g.mean)
	inverse := make([]float64, n*n)
	for i := range n {
		inverse[i*n+i] = 1
		g.solve(inverse[i*n : (i+1)*n])
	}
	return inverse
}

func (g *gaussian) backSolve(b []float64) {
	n := len(b)
	for i := n - 1; i >= 0; i-- {
		row := g.factor[i*n : (i+1)*n]
		b[i] = (b[i] - dot(row[i+1:], b[i+1:])) / row[i]
	}
}

// standardize sets e to U(x − mean), which is standard normal if x has this distribution. It returns e·e.
func (g *gaussian) standardize(e, x []float64) (squares float64) {
	n := len(x)
	for i := range n {
		sum := 0.0
		for j := i; j < n; j++ {
			sum += g.factor[i*n+j] * (x[j] - g.mean[j])
		}
		e[i], squares = sum, squares+sum*sum
	}
	return squares
}

// place undoes standardize.
func (g *gaussian) place(x, e []float64) {
	copy(x, e)
	g.backSolve(x)
	for i := range x {
		x[i] += g.mean[i]
	}
}

func (g *gaussian) draw(x []float64, random *rand.Rand) {
	for i := range x {
		x[i] = random.NormFloat64()
	}
	g.place(x, x)
}

// logDensity leaves out the same constant as a prior's. E is scratch.
func (g *gaussian) logDensity(x, e []float64) float64 { return g.logDet - g.standardize(e, x)/2 }

// propose moves x to next by a step from 0 to 1, where 1 forgets x altogether. It
// leaves a Student's t with this mean and scale unchanged, whose tails let a chain
// leave a place that the gaussian gives no weight to (Grumitt, Karamanis & Seljak
// 2024). It returns the log of the ratio that Metropolis and Hastings need.
func (g *gaussian) propose(next, x []float64, step float64, random *rand.Rand) float64 {
	const freedom = 8
	before, chiSquare := g.standardize(next, x), 0.0
	for range freedom + len(x) {
		e := random.NormFloat64()
		chiSquare += e * e
	}
	keep, noise := math.Sqrt(1-step*step), step*math.Sqrt((freedom+before)/chiSquare)
	for i := range next {
		next[i] = keep*next[i] + noise*random.NormFloat64()
	}
	after := dot(next, next)
	g.place(next, next)
	return float64(freedom+len(x)) / 2 * math.Log((freedom+after)/(freedom+before))
}

// dot is over the length of a.
func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

// site is a normal stand-in for one person's likelihood, or for one of its peaks:
// log g(z) = Linear·z − z·Precision·z/2. Times any prior it gives a gaussian near
// the person's posterior under that prior, so it stays useful as the group moves.
// It shapes proposals, and the posterior does not depend on how good it is.
type site struct {
	Precision, Linear []float64
	Choice            int     // the case of words that it is for
	LogWeight         float64 // added to log g
	Top               float64 // the most that log g can be, to go by the likelihoods that were met
}

func flatSite(n int) site {
	return site{Precision: make([]float64, n*n), Linear: make([]float64, n), Top: math.MaxFloat64}
}

func (s *site) logHeight(z []float64) float64 {
	height := s.LogWeight
	for q, x := range z {
		height += x * (s.Linear[q] - dot(z, s.Precision[q*len(z):])/2)
	}
	return height
}

// times sets g to the site times a prior, and returns the log of that product's integral.
func (s *site) times(p prior, g *gaussian) float64 {
	n, atMean, volume := len(p.mean), 0.0, 1.0
	copy(g.factor, s.Precision)
	for q := range n {
		pull := dot(s.Precision[q*n:(q+1)*n], p.mean)
		g.mean[q] = s.Linear[q] - pull
		g.factor[q*n+q] += 1 / (p.sd[q] * p.sd[q])
		atMean, volume = atMean+p.mean[q]*(s.Linear[q]-pull/2), volume*p.sd[q]
	}
	g.factorize() // a site's precision is never negative, and a prior's is positive
	squares := g.solve(g.mean)
	for q := range n {
		g.mean[q] += p.mean[q]
	}
	return atMean + squares/2 - g.logDet - vec.Log(volume)
}

// adapt moves a step of propose toward the size at which a share of the proposals is accepted.
func adapt(step *float64, logRatio, share float64, sweep int) {
	accepted := 0.0
	if !math.IsNaN(logRatio) {
		accepted = math.Exp(min(logRatio, 0))
	}
	*step = min(max(*step*math.Exp((accepted-share)/math.Sqrt(float64(sweep+4))), .05), 1)
}

func accept(logRatio float64, random *rand.Rand) bool { return logRatio > -random.ExpFloat64() }

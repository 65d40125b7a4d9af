// Package search finds the lowest point of a function on the unit cube, faces
// included.
//
// It descends from independent starts until they stop finding new optima. Only
// if they do not, or the surface is known to be rugged, does it search
// by random steps. Gonum's optimizers have no bounds, and optima on a face are common here.
package search

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Func is the function to minimize, at any number of points. The search asks for many at once,
// as they are often cheaper together. They are points of the cube, which it must
// not keep. A value may be +Inf but not NaN.
type Func func(xs [][]float64) []float64

// Point is a place in the cube with its value.
type Point struct {
	X     []float64
	Value float64
}

func (f Func) at(x []float64) Point { return f.atEach([][]float64{x})[0] }

func (f Func) atEach(xs [][]float64) []Point {
	points := make([]Point, len(xs))
	for i, value := range f(xs) {
		points[i] = Point{xs[i], value}
	}
	return points
}

func byValue(a, b Point) int { return cmp.Compare(a.Value, b.Value) }

// Search is one search in progress.
type Search struct {
	F Func
	// Quick, if set, is F to within about the Tolerance. It need not have slopes.
	Quick  Func
	Guess  []float64 // where the first start is; its length is the cube's dimension
	Random *rand.Rand
	// Tolerance is the difference up to which two values are the same optimum.
	Tolerance float64
	// Effort multiplies the length of the search; at least 1.
	Effort int
	// Rugged says that F may have narrow valleys which a dozen descents would give no sign of.
	Rugged bool
	// Doubt, if set, reports whether it may have them after all, given the best end of those descents.
	Doubt func(Point) bool
	// Residuals, if set, are those of F, which is then taken to be costly and
	// noisy: the search only descends, by Squares.
	Residuals Residuals
	// Noisy says that F is costly and has no slopes. There are then two starts, whatever
	// the Effort, which is better spent on lessening the noise.
	Noisy bool

	ends  []Point // of the starts, best first
	rough bool
}

const (
	firstStarts  = 3  // enough to tell a hopeless search from a promising one
	fewestStarts = 12 // they find, 93 times in 100, a valley that drains a fifth of the cube
	mostStarts   = 20 // descents, before the surface counts as rugged
	nicheStarts  = 6  // descents from the lowest niches
	// unseenShare ends the descents: the expected share of the cube that leads to
	// optima not yet found (Boender & Rinnooy Kan 1987).
	unseenShare = 0.07
	// noisyShare is how far apart, as a share of their value, two ends in one valley of a noisy surface may be.
	noisyShare = 0.1
)

// Begin makes the first few starts, and returns the best value so far.
func (s *Search) Begin() float64 {
	switch {
	case len(s.Guess) == 0:
		s.add(s.F.at(nil))
	case s.Noisy:
		s.noisyStart(s.Guess)
	default:
		s.starts(firstStarts * s.Effort)
	}
	return s.ends[0].Value
}

// Finish makes as many starts as the surface needs, and polishes the best. Begin need not come first.
func (s *Search) Finish() {
	if s.ends == nil && (len(s.Guess) == 0 || s.Noisy) {
		s.Begin()
	}
	switch {
	case len(s.Guess) == 0:
	case s.Noisy:
		s.noisyStart(RandomPoint(s.Random, len(s.Guess)))
	case s.Rugged && s.Residuals == nil:
		s.searchRugged()
	default:
		if s.starts(fewestStarts * s.Effort); !s.settled() {
			s.starts(mostStarts * s.Effort)
		}
		if s.Residuals == nil && (!s.settled() || s.Doubt != nil && s.Doubt(s.ends[0])) {
			s.searchRugged()
		}
		if s.Residuals == nil {
			s.ends[0] = Polish(s.F, s.ends[0].X, s.Tolerance)
		}
	}
}

func (s *Search) searchRugged() {
	quick := s.Quick
	if quick == nil {
		quick = s.F
	}
	n := searchNiches(quick, s.Random, slices.Clone(s.Guess), s.ends, 20*s.Tolerance, s.Effort)
	s.F.together(min(len(n.all), nicheStarts*s.Effort), func(i int, f Func) { s.descend(f, f.at(n.all[i].X)) })
	s.ends[0] = descend(s.F, s.ends[0], always(s.Tolerance*1e-5), true)
	s.rough = n.couldBeat(s.ends[0].Value)
}

// Rough reports whether the surface jumps about so, somewhere, that a longer search might well end lower.
func (s *Search) Rough() bool { return s.rough }

// starts brings their number up to a total. The first is from the guess. Each other one is
// from the best of a few random points, which spares it most plateaus.
func (s *Search) starts(total int) {
	made := len(s.ends)
	s.F.together(total-made, func(n int, f Func) {
		xs := [][]float64{slices.Clone(s.Guess)}
		if made+n > 0 {
			xs = scatter(s.Random, 1+3*len(s.Guess), len(s.Guess))
		}
		s.descend(f, slices.MinFunc(f.atEach(xs), byValue))
	})
}

func (s *Search) noisyStart(guess []float64) {
	end, noise := crossEntropy(s.F, s.Random, guess)
	if s.add(end); finite(noise) {
		s.Tolerance = max(s.Tolerance, noise)
	}
}

func (s *Search) descend(f Func, from Point) {
	if s.Residuals != nil {
		s.add(Squares(s.Residuals, from.X, s.Tolerance, math.Inf(1)))
	} else {
		s.add(descend(f, from, always(s.Tolerance/100), false))
	}
}

func (s *Search) add(p Point) {
	s.ends = append(s.ends, p)
	slices.SortStableFunc(s.ends, byValue)
}

func (s *Search) settled() bool {
	starts, optima := float64(len(s.ends))/float64(s.Effort), float64(len(s.Optima()))
	return starts >= fewestStarts && optima*(optima+1) < unseenShare*starts*(starts-1) && s.Within(s.ends[0].Value) > 1
}

// Optima lists the distinct optima found, best first.
func (s *Search) Optima() []Point {
	optima := []Point{s.ends[0]}
	for _, p := range s.ends {
		if p.Value > optima[len(optima)-1].Value+s.Tolerance {
			optima = append(optima, p)
		}
	}
	return optima
}

// Starts is the number of independent starts made.
func (s *Search) Starts() int { return len(s.ends) }

// Within counts the starts that ended no more than the tolerance above a value.
func (s *Search) Within(value float64) int {
	n, tolerance := 0, s.Tolerance
	if s.Residuals != nil {
		tolerance = max(tolerance, noisyShare*value)
	}
	for n < len(s.ends) && s.ends[n].Value <= value+tolerance {
		n++
	}
	return n
}

// Descend goes quickly downhill from x, to well within the tolerance if the
// surface is smooth. It gives up once it is too slow to get down to the goal.
func Descend(f Func, x []float64, tolerance, goal float64) Point {
	return descend(f, f.at(x), func(value float64) float64 { return max(tolerance, value-goal) / 100 }, false)
}

func always(enough float64) func(float64) float64 { return func(float64) float64 { return enough } }

// Polish finds the bottom near x with all the precision that there is. Slopes
// and a simplex take turns, since a kink stops the one and a narrow valley the other.
func Polish(f Func, x []float64, tolerance float64) Point {
	const rounds = 4
	p := f.at(x)
	for range rounds {
		p = descend(f, p, always(tolerance*1e-7), true)
		next := simplex(f, p, tolerance/100)
		gain := p.Value - next.Value
		if p = next; !(gain > tolerance/100) {
			break
		}
	}
	return p
}

// RandomPoint draws a point evenly from the cube.
func RandomPoint(random *rand.Rand, dims int) []float64 {
	x := make([]float64, dims)
	for i := range x {
		x[i] = random.Float64()
	}
	return x
}

// scatter is n random points, of which some lie on a face, as many optima do.
func scatter(random *rand.Rand, n, dims int) [][]float64 {
	xs := make([][]float64, n)
	for i := range xs {
		xs[i] = RandomPoint(random, dims)
		for d, u := range xs[i] {
			xs[i][d] = clamp(1.1*u - .05)
		}
	}
	return xs
}

func clamp(u float64) float64 { return min(max(u, 0), 1) }

func finite(x float64) bool { return !math.IsInf(x, 0) && !math.IsNaN(x) }

// toward returns the point a + t(b − a).
func toward(a, b []float64, t float64) []float64 {
	x := make([]float64, len(a))
	for i := range x {
		x[i] = a[i] + t*(b[i]-a[i])
	}
	return x
}

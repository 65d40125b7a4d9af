package search

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// This file searches a rugged surface, where slopes say little. It keeps the lowest point of each
// neighborhood, or niche, and tries random steps from those that promise most.

const (
	generation = 32 // points at a time
	mostNiches = 160
	// jitterStep is so short that only a jump or chaos changes a value by much.
	jitterStep = 5e-4
)

type niche struct {
	Point
	jitter   float64 // the change over one jitterStep
	measured bool
	tries    float64 // steps from it; a gain cancels some
	promise  float64 // the lowest is next
}

// niches has no two within the radius of each other. Its values are counted in a unit, such as 1 of log-likelihood.
type niches struct {
	all          []niche // lowest first
	radius, unit float64
	f            Func
	random       *rand.Rand
}

// searchNiches makes from 2,000 evaluations for one axis to 12,000 for ten or more, at an effort of 1.
func searchNiches(f Func, random *rand.Rand, guess []float64, known []Point, unit float64, effort int) *niches {
	dims := len(guess)
	n, rounds := &niches{radius: .025 * float64(min(dims, 16)), unit: unit, f: f, random: random}, 64+3*min(dims*dims, 100)
	sample := f.atEach(append(scatter(random, rounds/8*generation*effort-1, dims), guess))
	n.add(slices.Concat(known, sample))
	n.walk(isolated(sample, generation*effort), rounds/5)
	rounds = (rounds - rounds/8 - rounds/5) * effort
	for round := range rounds {
		n.breed(1 - float64(round)/float64(rounds))
	}
	return n
}

func (n *niches) add(points []Point) {
	for _, p := range points {
		near := func(other niche) bool { return squaredDistance(p.X, other.X) < n.radius*n.radius }
		at := len(n.all)
		for at > 0 && n.all[at-1].Value > p.Value {
			at--
		}
		if at == mostNiches || slices.ContainsFunc(n.all[:at], near) {
			continue
		}
		own := niche{Point: p}
		if i := slices.IndexFunc(n.all[at:], near); i >= 0 && finite(n.all[at+i].Value) {
			was := &n.all[at+i]
			own.jitter, own.tries = was.jitter, was.tries*math.Exp((p.Value-was.Value)/n.unit)
		}
		n.all = slices.Insert(n.all[:at+len(slices.DeleteFunc(n.all[at:], near))], at, own)
		n.all = n.all[:min(len(n.all), mostNiches)]
	}
}

// isolated picks, from the lower half of the points, those that lie farthest from any lower one (Preuss 2010).
// One on the rim of a narrow valley may be too high to earn a niche, but nothing near it is lower.
func isolated(points []Point, count int) (picked []Point) {
	slices.SortStableFunc(points, byValue)
	count = min(count, len(points)/2)
	order, room := make([]int, len(points)/2), make([]float64, len(points)/2)
	for i := range order {
		order[i], room[i] = i, math.Inf(1)
		for _, lower := range points[:i] {
			room[i] = min(room[i], squaredDistance(points[i].X, lower.X))
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(room[b], room[a]) })
	for _, i := range order[:count] {
		picked = append(picked, points[i])
	}
	return picked
}

// walk takes each of some points downhill by random steps, however high it lies.
func (n *niches) walk(points []Point, steps int) {
	for step := range steps {
		xs := make([][]float64, len(points))
		for i, p := range points {
			xs[i] = n.stepFrom(p.X, between(.1, .03, float64(step)/float64(steps))*math.Exp(n.random.NormFloat64()/2))
		}
		next := n.f.atEach(xs)
		n.add(next)
		for i, p := range next {
			points[i] = slices.MinFunc([]Point{points[i], p}, byValue)
		}
	}
}

// breed makes one generation. As the share of the search that is left falls, it takes shorter steps, from fewer niches.
func (n *niches) breed(left float64) {
	const mostMeasured, alongRidge = 12, 0.3
	var xs [][]float64
	var measuring []*niche
	for i := range n.all {
		own := &n.all[i]
		if n.rate(own, left); !own.measured && len(xs) < mostMeasured {
			xs, measuring = append(xs, n.stepFrom(own.X, jitterStep)), append(measuring, own)
		}
	}
	for len(xs) < generation {
		parent := &n.all[0]
		for i := range n.all {
			if n.all[i].promise < parent.promise {
				parent = &n.all[i]
			}
		}
		parent.tries++
		n.rate(parent, left)
		x, size := parent.X, between(between(5e-4, .008, left), between(.08, .2, left), n.random.Float64())
		if n.random.Float64() < alongRidge {
			x, size = toward(x, n.all[n.random.IntN(min(len(n.all), 16))].X, 6*size*n.random.NormFloat64()), .15*size
		}
		xs = append(xs, n.stepFrom(x, size))
	}
	children := n.f.atEach(xs)
	for i, own := range measuring {
		if own.measured = true; finite(children[i].Value - own.Value) {
			own.jitter = math.Abs(children[i].Value - own.Value)
		}
		if children[i].Value > own.Value-n.unit { // so small a gain is not worth another measurement
			children[i].Value = math.Inf(1)
		}
	}
	n.add(slices.DeleteFunc(children, func(p Point) bool { return !finite(p.Value) }))
}

// rate sets a niche's promise. Where values jitter, a step may well land far lower. Where they
// do not, a descent will find the bottom. And each try in vain makes the next less hopeful.
func (n *niches) rate(own *niche, left float64) {
	hope := -6 * left
	if n.jitters(own) {
		hope = min(own.jitter/n.unit, 30) / (1 + own.tries/30) * min(2*left, 1)
	}
	own.promise = own.Value + n.unit*((.5+4.5*left)*math.Log(3+own.tries)-hope)
}

func (n *niches) jitters(own *niche) bool { return own.jitter > n.unit/4 }

// couldBeat reports whether some niche jitters, and lies so low, that more tries might well find a value below the given one.
// The margin is from fits to real people, of which it then misses under 1 in 100 that end 2 or more short.
func (n *niches) couldBeat(value float64) bool {
	return slices.ContainsFunc(n.all, func(own niche) bool { return n.jitters(&own) && own.Value-own.jitter < value+6*n.unit })
}

func (n *niches) stepFrom(x []float64, size float64) []float64 {
	next := make([]float64, len(x))
	for d, u := range x {
		next[d] = clamp(u + size*n.random.NormFloat64())
	}
	return next
}

// between goes from a to b on a log scale.
func between(a, b, share float64) float64 { return a * math.Exp(share*math.Log(b/a)) }

func squaredDistance(a, b []float64) (sum float64) {
	for d, u := range a {
		sum += (u - b[d]) * (u - b[d])
	}
	return sum
}

package search

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// crossEntropy is the cross-entropy method (Rubinstein & Kroese 2004), for a costly
// function with noise. Each generation is drawn around the mean of the best quarter
// of the last, so luck averages out where it would mislead a search that keeps its
// best point. It returns that mean, with the median value of the last generation,
// and how far the lowest value lay below the median.
func crossEntropy(f Func, random *rand.Rand, guess []float64) (end Point, scatter float64) {
	dims := len(guess)
	size, generations := 8+4*dims, 4+dims+dims*dims/10 // a covariance has about dims² numbers to learn
	members := []Point{f.at(slices.Clone(guess))}
	for len(members) < 3*size/2 {
		members = append(members, f.at(RandomPoint(random, dims)))
	}
	var mean []float64
	var steps [][]float64 // their scatter is the covariance of the next generation
	for generation := 0; ; generation++ {
		slices.SortStableFunc(members, byValue)
		best, earlier := members[:size/4], mean
		mean = make([]float64, dims)
		for _, p := range best {
			floats.AddScaled(mean, 1/float64(len(best)), p.X)
		}
		if median := members[len(members)/2].Value; generation == generations {
			for d := range mean {
				mean[d] = clamp(mean[d]) // against rounding
			}
			return Point{mean, median}, median - members[0].Value
		}
		// As in CMA-ES, steps from the earlier mean keep the search wide along a slope.
		if earlier == nil {
			earlier = mean
		}
		steps = steps[max(0, len(steps)-len(best)):]
		for _, p := range best {
			steps = append(steps, floats.SubTo(make([]float64, dims), p.X, earlier))
		}
		members = members[:0]
		for range size {
			x := slices.Clone(mean)
			for _, step := range steps {
				floats.AddScaled(x, random.NormFloat64()/math.Sqrt(float64(len(steps))), step)
			}
			for d := range x {
				x[d] = clamp(x[d] + leastScatter*random.NormFloat64())
			}
			members = append(members, f.at(x))
		}
	}
}

// leastScatter keeps a generation from collapsing onto a line or a face of the cube.
const leastScatter = 0.01

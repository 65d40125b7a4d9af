package plan

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.org/varicat/analyze"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/sim"
)

const experiments = 40_000 // drawn from a pool

// Pool is what many simulated people did. Experiments of any size are drawn from it.
type Pool struct {
	*analyze.Measure
	paired     bool       // the contrast is within people
	Means      []sim.Mean // of people's shares, by level
	Conditions []sim.Mean // the first of those in each condition; NaN in one that lacks it
	// Effect is the mean less chance, or the first of two levels less the second.
	// With more levels it is the root of the means' sum of squares around their own mean.
	Effect sim.Mean

	shares  [][]float64 // by condition, then by person and level; NaN where a person has none
	weights []float64   // by level: how Effect moves with each mean
	alpha   float64
	seed    uint64
}

// NoEffect tells whether the effect is within Monte Carlo error of none.
func (p *Pool) NoEffect() bool {
	return math.Abs(p.Effect.Value) <= (2+math.Sqrt(float64(max(len(p.Levels)-1, 1))))*p.Effect.SE
}

// describe sums the shares up. By condition, cluster says which people are alike; nil if none are.
func (p *Pool) describe(cluster []func(n int) int) {
	k := len(p.Levels)
	column := func(shares []float64, level int) sim.Mean {
		var present []float64
		for own := range slices.Chunk(shares, k) {
			if !math.IsNaN(own[level]) {
				present = append(present, own[level])
			}
		}
		return meanOf(present)
	}
	all, means := slices.Concat(p.shares...), make([]float64, k)
	for level := range k {
		p.Means = append(p.Means, column(all, level))
		means[level] = p.Means[level].Value
	}
	for _, shares := range p.shares {
		p.Conditions = append(p.Conditions, column(shares, 0))
	}
	switch k {
	case 1:
		p.weights, p.Effect.Value = []float64{1}, means[0]-p.Chance
	case 2:
		p.weights, p.Effect.Value = []float64{1, -1}, means[0]-means[1]
	default:
		floats.AddConst(-floats.Sum(means)/float64(k), means)
		p.weights, p.Effect.Value = means, floats.Norm(means, 2)
		floats.Scale(1/max(p.Effect.Value, 1e-300), p.weights)
	}
	p.Effect.SE = p.effectError(cluster)
}

// effectError adds up how far each person, or each cluster of people, moves the effect.
func (p *Pool) effectError(cluster []func(n int) int) float64 {
	var moves []float64
	for c, shares := range p.shares {
		for n := range len(shares) / len(p.Levels) {
			at := len(moves)
			if cluster != nil {
				at = cluster[c](n)
			}
			moves = append(moves, make([]float64, max(0, at+1-len(moves)))...)
			for level, mean := range p.Means {
				if share := shares[n*len(p.Levels)+level]; !math.IsNaN(share) {
					moves[at] += p.weights[level] * (share - mean.Value) / float64(mean.Learners)
				}
			}
		}
	}
	return floats.Norm(moves, 2) * math.Sqrt(float64(len(moves))/float64(len(moves)-1))
}

// Curve is how often experiments find the effect, by their number of people.
type Curve []Finding

// Finding is how often experiments of one size find the effect.
type Finding struct {
	Power        sim.Mean // the share with p below alpha, on either side
	Above, Below float64  // its parts in which the effect was positive, and negative; NaN with more than two levels
	Untested     float64  // the share that gave no test, and so found nothing
}

// Needed gives the fewest people from whom on the power is at least the target.
// As responses are few, a handful of people may have more power than one more.
func (c Curve) Needed(target float64) (people int, reached bool) { return c.needed(target, 0) }

// NeededWithin bounds Needed by a 95% Monte Carlo interval. Most is 0 if the curve ends before it.
func (c Curve) NeededWithin(target float64) (fewest, most int) {
	const z95 = 1.96
	fewest, _ = c.needed(target, z95)
	if people, reached := c.needed(target, -z95); reached {
		most = people
	}
	return fewest, most
}

// needed adds z times its error to each power.
func (c Curve) needed(target, z float64) (people int, reached bool) {
	people = len(c)
	for people > 2 && c[people-1].Power.Value+z*c[people-1].Power.SE >= target {
		people--
	}
	return people, people < len(c)
}

// Curve draws experiments of up to most people, who are dealt in turn to the
// conditions. Each grows by one person at a time and is tested at every size.
func (p *Pool) Curve(ctx context.Context, most int) (Curve, error) {
	e, tallies, k := p.newExperiment(most), make([]tally, most+1), len(p.Levels)
	people := len(p.shares[0]) / k // in each condition
	var source rand.PCG
	random := rand.New(&source)
	for i := range experiments {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		seed.Start(&source, seed.Nth(p.seed, i))
		e.reset()
		for n, condition := 1, 0; n <= most; n++ {
			from := p.shares[condition]
			if condition++; condition == len(p.shares) {
				condition = 0
			}
			e.add(from[k*random.IntN(people):][:k])
			if deviation, complete := e.deviation(); complete {
				found, tested := e.finds()
				if tallies[n].add(deviation, found, p.Effect.Value+deviation > 0); tested {
					tallies[n].tested++
				}
			}
		}
	}
	curve := make(Curve, most+1)
	for n := range curve {
		if curve[n] = tallies[n].finding(p.Effect.SE); k > 2 {
			curve[n].Above, curve[n].Below = math.NaN(), math.NaN()
		}
	}
	return curve, nil
}

// tally sums up the experiments of one size.
type tally struct {
	above, below, tested float64
	// Sums of how far an experiment's effect is from the pool's: squared, over all, and over those that found the effect.
	squares, all, found float64
}

func (t *tally) add(deviation float64, found, above bool) {
	t.squares += deviation * deviation
	t.all += deviation
	if !found {
		return
	}
	if t.found += deviation; above {
		t.above++
	} else {
		t.below++
	}
}

func (t *tally) finding(poolSE float64) Finding {
	power := shareOf(t.above+t.below, experiments)
	if t.squares > 0 { // the pool's own effect is uncertain too, and moves the power by this slope
		slope := (t.found - power.Value*t.all) / t.squares
		power.SE = math.Hypot(power.SE, slope*poolSE)
	}
	return Finding{power, t.above / experiments, t.below / experiments, 1 - t.tested/experiments}
}

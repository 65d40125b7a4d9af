package lba

import (
	"sync"

	"example.org/varicat/internal/engine/gauss"
	"example.org/varicat/vec"
)

// accumulators is a list of accumulators, each with its mean rate and a time since the race began.
// For each, arrive gives the density of arriving then, and the probability of still being on the way.
type accumulators struct {
	start, threshold  float64
	mean, time        []float64
	density, survival []float64

	responses []int // for Densities
}

var pool = sync.Pool{New: func() any { return new(accumulators) }}

// accumulators returns an empty list, which goes back to the pool.
func (r Race) accumulators() *accumulators {
	a := pool.Get().(*accumulators)
	a.start, a.threshold, a.mean, a.time, a.responses = r.Start, r.Threshold, a.mean[:0], a.time[:0], a.responses[:0]
	return a
}

// add appends the accumulators of one race.
func (a *accumulators) add(r *Race, p []float64, time float64) {
	for _, share := range p {
		a.mean, a.time = append(a.mean, r.Drift+r.Gain*share), append(a.time, time)
	}
}

func (a *accumulators) run() {
	if n := len(a.mean); len(a.density) < n {
		a.density, a.survival = make([]float64, n), make([]float64, n)
	}
	arrive(a)
}

// wins is the density of one accumulator's winning the race of those from first to before end.
func (a *accumulators) wins(winner, first, end int) float64 {
	joint := a.density[winner]
	for rival := first; rival < end; rival++ {
		if rival != winner {
			joint *= a.survival[rival]
		}
	}
	return joint
}

// arriveGo is Equations 2 and 1 of Brown & Heathcote, divided by the probability of a rate above 0.
//
//vec:kernel arrive
func arriveGo(a *accumulators) {
	for i := range a.mean {
		// To arrive just then, the rate must be from near to far above its mean, depending on where it started.
		speed := 1 / a.time[i]
		near, width := a.threshold*speed-a.mean[i], a.start*speed
		far := near + width
		normalNear, normalFar := gauss.Density(near), gauss.Density(far)
		tailNear, tailFar := normalNear*gauss.Mills(near), normalFar*gauss.Mills(far)

		belowNear, between := tailNear, tailFar-tailNear // Φ(near), and Φ(far) − Φ(near)
		if far > 0 {
			between = 1 - tailFar - tailNear
		}
		if near > 0 {
			belowNear, between = 1-tailNear, tailNear-tailFar
		}
		// The means of φ(z) and of z φ(z) from near to far. Where the differences would cancel, Taylor's series gives them.
		height, moment := between/width, (normalNear-normalFar)/width
		if width < 1e-4 {
			height = normalNear * (1 - width*(near/2-width*(near*near-1)/6))
			moment = normalNear * (near - width*((near*near-1)/2-width*near*(near*near-3)/6))
		}
		a.density[i] = vec.Max(a.mean[i]*height+moment, 0) * speed
		a.survival[i] = belowNear + far*height - moment
	}
	for i := range a.mean {
		stuck := gauss.Density(a.mean[i]) * gauss.Mills(a.mean[i]) // the probability of a rate below 0
		if a.mean[i] < 0 {
			stuck = 1 - stuck
		}
		a.density[i] /= 1 - stuck
		a.survival[i] = vec.Max(a.survival[i]-stuck, 0) / (1 - stuck)
	}
}

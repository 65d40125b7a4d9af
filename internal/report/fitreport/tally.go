package fitreport

import (
	"math"
)

// The two ways in which a model is set against people.
const (
	replayed = iota
	freeRunning
)

// spot is one point of a figure.
type spot struct {
	panel
	at [2]float64
}

type panel struct{ condition, phase string }

// sums holds rates at one spot: the people's, then two ways for each model. A
// rate has a number for each category, or just one for accuracy.
type sums struct {
	trials    float64
	rates     [][]float64
	variances [][]float64 // like rates: of the count that a model would give
}

// tally keeps spots in the order met, so that figures keep their bytes.
type tally struct {
	spots []spot
	sums  map[spot]*sums
}

func (t *tally) at(s spot, models, size int) *sums {
	if t.sums[s] == nil {
		if t.sums == nil {
			t.sums = map[spot]*sums{}
		}
		t.spots, t.sums[s] = append(t.spots, s), &sums{}
		for range 1 + 2*models {
			t.sums[s].rates, t.sums[s].variances = append(t.sums[s].rates, make([]float64, size)), append(t.sums[s].variances, make([]float64, size))
		}
	}
	return t.sums[s]
}

func (t *tally) merge(other tally) {
	for _, s := range other.spots {
		t.add(s, other.sums[s], 1)
	}
}

func (t *tally) add(s spot, from *sums, weight float64) {
	to := t.at(s, len(from.rates)/2, len(from.rates[0]))
	to.trials += weight * from.trials
	for i, rate := range from.rates {
		for k, x := range rate {
			to.rates[i][k] += weight * x
			to.variances[i][k] += weight * weight * from.variances[i][k]
		}
	}
}

// meanOfCurves weighs people alike, and carries each one's last point to the end of the
// curve. Otherwise the late points would be those of a few slow learners.
func meanOfCurves(people []tally) (all tally) {
	for _, own := range people {
		for _, s := range own.spots {
			all.add(s, own.sums[s], 1/own.sums[s].trials)
		}
	}
	for _, own := range people {
		last := map[panel]spot{}
		for _, s := range own.spots {
			last[s.panel] = s
		}
		for _, s := range all.spots {
			if end, has := last[s.panel]; has && s.at[0] > end.at[0] {
				all.add(s, own.sums[end], 1/own.sums[end].trials)
			}
		}
	}
	return all
}

func (s *sums) people(k int) float64 { return s.rates[0][k] / s.trials }

func (s *sums) model(m, way, k int) float64 { return s.rates[1+2*m+way][k] / s.trials }

// sd is how much the people's rate would vary if a model were right.
func (s *sums) sd(m, way, k int) float64 {
	return math.Sqrt(max(s.variances[1+2*m+way][k], 0)) / s.trials
}

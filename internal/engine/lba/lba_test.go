package lba

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"example.org/varicat/internal/checks"
)

func density(r Race, p []float64, response int, time float64) float64 {
	one := []float64{0}
	r.Densities(one, func(int) ([]float64, int, float64) { return p, response, time })
	return one[0]
}

func TestDensitiesMatchRtdists(t *testing.T) {
	var reference struct {
		Cases []struct {
			P                                        []float64
			Response                                 int
			RT, Drift, Start, Threshold, T0, Density float64
			Gain                                     float64 `json:"drift_gain"`
		}
	}
	text, err := os.ReadFile("testdata/rtdists.json")
	if err != nil || json.Unmarshal(text, &reference) != nil || len(reference.Cases) == 0 {
		t.Fatal("cannot read the cases", err)
	}
	worst := 0.0
	for _, c := range reference.Cases {
		got := density(Race{c.Start, c.Threshold, c.Drift, c.Gain, c.T0}, c.P, c.Response-1, c.RT)
		if worst = max(worst, math.Abs(got/c.Density-1)); !(worst < 1e-9) {
			t.Fatalf("%+v: got %v", c, got)
		}
	}
	t.Logf("worst relative error %.2g", worst)
}

// Without a range of starts, the time is Threshold over a truncated normal rate.
func TestNoStartRange(t *testing.T) {
	const want = 0.25183045163870516 // φ(1/.8 − 2) / .8² / Φ(2) × (Φ(1/.8 − 1) − Φ(−1)) / Φ(1), from R
	for _, start := range []float64{0, 1e-13} {
		if got := density(Race{start, 1, 1, 1, .2}, []float64{1, 0}, 0, 1); math.Abs(got/want-1) > 1e-11 {
			t.Errorf("start %v: got %v, want %v", start, got, want)
		}
	}
}

// byTime integrates the density of a response up to a time, by the trapezoid rule on a log scale.
func byTime(r Race, p []float64, response int, until, step float64) (sum float64) {
	for t, weight := until-r.T0, step/2; t > 1e-3; t, weight = t*math.Exp(-step), step {
		sum += weight * t * density(r, p, response, r.T0+t)
	}
	return sum
}

func TestChoicesAndMedianAgreeWithTheDensity(t *testing.T) {
	checks.Property(t, func(t *rapid.T) {
		in := func(name string, from, to float64) float64 { return rapid.Float64Range(from, to).Draw(t, name) }
		r := Race{in("start", 0, 5), in("threshold", .1, 10), in("drift", -2, 5), in("gain", 0, 10), in("t0", 0, 1)}
		p := rapid.SliceOfN(rapid.Float64Range(1e-9, 1), 2, 3).Draw(t, "p")
		floats.Scale(1/floats.Sum(p), p)
		direct, quick, half := slices.Clone(p), slices.Clone(p), 0.0
		r.Choices(direct)
		r.Chooser(len(p))(quick)
		for k := range p {
			half += byTime(r, p, k, r.Median(p), .002)
			if want := byTime(r, p, k, 1e7, .03); !(math.Abs(direct[k]/want-1) < 1e-5 && math.Abs(quick[k]/want-1) < 1e-5) {
				t.Errorf("category %d wins with %v, or interpolated %v; want %v", k, direct[k], quick[k], want)
			}
		}
		if !(math.Abs(half-.5) < 1e-4) {
			t.Errorf("%v of the responses come before the median", half)
		}
	})
}

func TestDrawsFollowTheDensity(t *testing.T) {
	const draws, until = 100_000, 0.9
	r, p, random := Race{.8, .7, -.5, 3, .2}, []float64{.6, .3, .1}, rand.New(rand.NewPCG(1, 2))
	early := make([]float64, len(p))
	for range draws {
		if response, time := r.Draw(random, p); time < until {
			early[response] += 1. / draws
		}
	}
	for k, got := range early {
		if want := byTime(r, p, k, until, .002); math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/draws) {
			t.Errorf("category %d: %v of the draws, want %v", k, got, want)
		}
	}
}

// The series and the differences must meet where one takes over from the other.
func TestSmallStartRanges(t *testing.T) {
	p := []float64{.8, .2}
	for _, time := range []float64{.125, 1, 8} {
		series, differences := density(Race{time * .9999999999e-4, 1, 1, 2, 0}, p, 1, time), density(Race{time * 1.0000000001e-4, 1, 1, 2, 0}, p, 1, time)
		if math.Abs(series/differences-1) > 1e-9 {
			t.Errorf("at %v: %v and %v", time, series, differences)
		}
	}
}

func BenchmarkDensitiesOf300Trials(b *testing.B) {
	r, p, dst := Race{.5, 1, 1, 2, .2}, []float64{.7, .3}, make([]float64, 300)
	for b.Loop() {
		r.Densities(dst, func(i int) ([]float64, int, float64) { return p, i % 2, .4 + float64(i%16)/16 })
	}
}

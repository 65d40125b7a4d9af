package plan

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"example.org/varicat/analyze"
	"example.org/varicat/internal/checks"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/stats"
)

// normalPool has levels with these means and an SD of 1, between or within people.
func normalPool(paired bool, means ...float64) *Pool {
	const people = 20_000
	p, random := &Pool{Measure: &analyze.Measure{Levels: make([]string, len(means))}, paired: paired, alpha: .05}, seed.Rand(1)
	for condition := range means {
		var shares []float64
		for range people {
			for level, mean := range means {
				if !paired && level != condition {
					mean = math.NaN()
				}
				shares = append(shares, mean+distuv.UnitNormal.Quantile(random.Float64()))
			}
		}
		p.shares = append(p.shares, shares)
	}
	p.describe(nil)
	return p
}

// The powers are those of R's power.t.test(n = 20, delta = .8, strict = TRUE), and of its paired
// form with n = 40, delta = .5 and sd = sqrt(2). At this size Welch's test is within .002 of Student's.
func TestPowerOfContrasts(t *testing.T) {
	for name, c := range map[string]struct {
		pool *Pool
		want float64
	}{
		"between": {normalPool(false, .8, 0), .6934}, "within": {normalPool(true, 0, .5), .5874},
		"none between": {normalPool(false, 0, 0), .05}, "none within": {normalPool(true, 0, 0), .05},
		"none among three": {normalPool(false, 0, 0, 0), .05}, "none among three within": {normalPool(true, 0, 0, 0), .05},
	} {
		got := must(c.pool.Curve(t.Context(), 40))[40].Power
		if near(t, name, got.Value, c.want, 3*got.SE+.002); c.pool.NoEffect() != (c.want == .05) {
			t.Errorf("%s: the effect is %+v", name, c.pool.Effect)
		}
	}
}

func TestCriticalValuesAgreeWithP(t *testing.T) {
	checks.Property(t, func(t *rapid.T) {
		e := (&Pool{Measure: &analyze.Measure{Levels: make([]string, 6)}, alpha: rapid.Float64Range(.001, .9).Draw(t, "alpha")}).newExperiment(0)
		f := stats.F{DF1: rapid.Float64Range(1, 5).Draw(t, "df1"), DF2: rapid.Float64Range(1, 60).Draw(t, "df2")}
		for f.Statistic = .01; f.Statistic < 200; f.Statistic *= 1.01 {
			if e.significant(f) != (f.P() < e.alpha) {
				t.Fatalf("%+v has p %v", f, f.P())
			}
		}
	})
}

func TestExperimentsWithoutATestAreCounted(t *testing.T) {
	pool := normalPool(false, 9, 0, 0)
	if curve := must(pool.Curve(t.Context(), 6)); curve[5].Untested != 1 || curve[6].Untested > .001 { // 3 in 20,000 draw one person twice
		t.Errorf("two people at each level are needed, but got %+v", curve[5:])
	}
	for person := range slices.Chunk(pool.shares[0], 3) {
		person[0] = 9
	}
	if got := must(pool.Curve(t.Context(), 6))[6]; got.Untested != 1 || got.Power.Value != 0 {
		t.Errorf("a level at ceiling gives %+v", got)
	}
}

package infer

import (
	"slices"
	"testing"

	"example.org/varicat/internal/run/seed"
)

// The first chain found a rough person early, and needed long afterwards. The others found them late.
func TestEveryRoundAdvancesSomeChain(t *testing.T) {
	f := &fitting{hierarchy: &hierarchy{people: make([]*person, 10)}}
	f.addAxis("c", nil)
	for n := range f.chains {
		f.chains[n] = &chainState{Changed: 600, Sweeps: 850, Draws: slices.Repeat([][]float64{{0, 1}}, 850)} // far from converged
	}
	f.chains[0].Changed = 224
	if !f.plan(Options{}) || !slices.ContainsFunc(f.chains[:], func(c *chainState) bool { return c.Sweeps < f.goal }) {
		t.Errorf("the goal is %d, which every chain has passed", f.goal)
	}
}

func TestMoreEffortDoesNotRaiseTheBar(t *testing.T) {
	if o := (Options{Effort: 4}); !(Convergence{1.01, 500}).meets(o.Enough()) || o.wanted().ESS != 1600 {
		t.Errorf("%+v is enough, and %+v wanted", o.Enough(), o.wanted())
	}
}

func TestAChainThatJoinsLateLengthensTheWarmUpOnlyAfterSmoothing(t *testing.T) {
	for _, c := range []struct {
		late, changed, warmUp int
		converged             bool
	}{{0, 50, 200, true}, {500, 50, 600, true}, {500, 0, 200, false}} {
		f, random := &fitting{hierarchy: new(hierarchy)}, seed.Rand(1)
		f.addAxis("c", nil)
		for n := range f.chains {
			f.chains[n] = &chainState{Sweeps: 1200, Changed: c.changed}
			for sweep := range 1200 {
				draw := []float64{random.NormFloat64(), random.Float64()}
				if n == 0 && sweep < c.late {
					draw[0] += 10
				}
				f.chains[n].Draws = append(f.chains[n].Draws, draw)
			}
		}
		if got := f.settle(); got.meets(Options{}.Enough()) != c.converged || f.chains[1].discarded() != c.warmUp {
			t.Errorf("%+v: got %+v after a warm-up of %d", c, got, f.chains[1].discarded())
		}
	}
}

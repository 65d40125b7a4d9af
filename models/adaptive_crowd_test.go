package models

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.org/varicat/internal/crowd"
	"example.org/varicat/model"
)

// randomTrials draws items that are taught three times, the first of them in two
// categories, and then tested along with a probe.
func randomTrials(random *rand.Rand, dims, categories int, far float64) (training, test []trial) {
	for i := range 3 * categories {
		x := make([]float64, dims)
		for d := range x {
			x[d] = 10 * random.NormFloat64()
		}
		training, test = append(training, trial{x, i % categories}), append(test, probe(x...))
	}
	training = append(training, trial{training[0].x, 1})
	return slices.Repeat(training, 3), append(test, probe(slices.Repeat([]float64{far}, dims)...))
}

func TestCrowdAgreesWithLearnersOneByOne(t *testing.T) {
	for _, c := range []struct {
		model            model.Model
		settings         string
		dims, categories int
		far              float64
		abreast          bool // to the end
	}{
		{AdaptiveExemplar(), "", 1, 2, 5, true},
		{AdaptiveExemplar(), "lapse=.1 bias=.2,.3,.5", 3, 3, 5, true},
		{AdaptiveExemplar(), "centers=known", 2, 4, 5, true},
		{AdaptivePrototype(), "centers=known", 2, 2, 5, true},
		{AdaptiveCluster(), "centers=known", 1, 3, 5, true},
		{AdaptiveExemplar(), "", 1, 2, 1e5, false}, // the probe's activations underflow
		{AdaptiveExemplar(), "gamma=2", 1, 2, 5, false},
		{AdaptivePrototype(), "", 1, 2, 5, false},
	} {
		t.Run(fmt.Sprint(c.model.Name, " ", c.settings, " ", c.far), func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			training, test := randomTrials(random, c.dims, c.categories, c.far)
			task, listed, v := prepare(t, c.model, c.settings, c.categories, slices.Concat(training, test))
			together, alone := model.NewRunner(task, v), model.NewRunner(task, v)
			for range 2 { // the second crowd must not remember the first
				steps, got := make([][]model.Step, crowd.Size), grid(crowd.Size, c.categories*len(listed), c.categories*len(listed))
				for n := range steps {
					own := slices.Clone(listed)
					random.Shuffle(len(training), func(i, j int) { own[i], own[j] = own[j], own[i] })
					steps[n] = own
				}
				if err := together.RunNew(steps, got); err != nil {
					t.Fatal(err)
				}
				for n := range steps {
					want := make([]float64, len(got[n]))
					alone.Reset()
					if err := alone.Run(steps[n], want); err != nil {
						t.Fatal(err)
					}
					for i := range want {
						near(t, fmt.Sprint("learner ", n, ", cell ", i), got[n][i], want[i], 1e-13)
					}
				}
			}
			if abreast := together.Abreast() > 1; abreast != c.abreast {
				t.Errorf("ran abreast: %v, want %v", abreast, c.abreast)
			}
		})
	}
}

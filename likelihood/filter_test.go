package likelihood_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mathext"

	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/stats"
)

// coin draws its probability of the first category once, evenly.
type coin struct {
	parameter
	random  *rand.Rand
	first   float64
	lessons *int
}

func (l *coin) UseRandom(random *rand.Rand)           { l.random = random }
func (l *coin) CopyState(from model.Learner)          { l.first = from.(*coin).first }
func (l *coin) Reset()                                { l.first = l.random.Float64() }
func (l *coin) Predict(_ model.Stimulus, p []float64) { p[0], p[1] = l.first, 1-l.first }
func (l *coin) Learn(model.Stimulus, model.Feedback)  { *l.lessons++ }

// The first responses prune the very learners that the later ones need. The likelihood is a beta function.
func TestPruningLeavesTheLikelihoodUnbiased(t *testing.T) {
	const seeds, trials = 2500, 18
	table, lessons := tableOf(strings.Repeat("A", trials), "AAAAAAAAABBBBBBBBB"), 0
	m := small("coin", model.Traits{Random: true, RandomStart: true}, func(int) learner { return &coin{lessons: &lessons} })
	var ratio stats.Moments
	for seed := range uint64(seeds) {
		l, _, _ := likelihood.New(table, table.People[0], likelihood.Options{Seed: seed})
		ratio.Add(math.Exp(must(l.Log(t.Context(), must(l.Values(model.Spec{Model: m}.With("lapse", "0")))))) / mathext.Beta(10, 10))
	}
	if se := math.Sqrt(ratio.Squares) / seeds; !(math.Abs(ratio.Mean-1) < 4*se && se < .01) {
		t.Errorf("the estimates are %v ± %v times the likelihood", ratio.Mean, se)
	}
	if share := float64(lessons) / (seeds * trials * 128); share > .7 {
		t.Errorf("pruning left a share of %v of the work", share)
	}
}

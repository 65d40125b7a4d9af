package fit_test

import (
	"math"
	"strings"
	"testing"

	"example.org/varicat/fit"
	"example.org/varicat/model"
	"example.org/varicat/models"
	"example.org/varicat/sim"
	"example.org/varicat/study"
)

const threeCategories = `
dimensions: [x]
categories: [A, B, C]
items:
  - {name: a, at: [0], category: A}
  - {name: b, at: [1], category: B}
  - {name: c, at: [3], category: C}
phases:
  - {name: learning, items: training, blocks: 5, feedback: true}
  - {name: test, items: all, blocks: 1, feedback: false}
`

func small() *sim.Design { return sim.New(must(study.Parse("small.yaml", []byte(threeCategories)))) }

func tested(item string, n float64, p ...float64) fit.Observed {
	return fit.Observed{Conditions: []string{small().Study().Conditions[0].Name}, Phase: "test", Item: item, P: p, N: n}
}

// A guesser's best share is the pooled one by likelihood, and the plain mean by least squares.
func TestMeansOfAGuesser(t *testing.T) {
	spec, gap := model.Spec{Model: models.Guess()}, math.NaN()
	r := must(fit.Means(t.Context(), small(), []fit.Observed{tested("a", 30, .5, gap, gap), tested("b", 10, .1, gap, gap)}, spec, fit.Options{Intervals: true}))
	logLik := func(p float64) float64 { return 16*math.Log(p) + 24*math.Log(1-p) }
	bias := parameter(r.Estimate, "bias.A")
	near(t, "bias", bias.Number, .4, 1e-4)
	near(t, "log-likelihood", r.LogLik, logLik(.4), 1e-6)
	near(t, "BIC", r.BIC(), 2*math.Log(40)-2*logLik(.4), 1e-5)
	near(t, "loss at the interval's end", logLik(.4)-logLik(bias.High), 3.841/2, .01)
	if r.Learners != 1 || !parameter(r.Estimate, "bias.B").Flat {
		t.Errorf("order cannot matter, and nothing tells B from C, yet %+v", r)
	}

	r = must(fit.Means(t.Context(), small(), []fit.Observed{tested("a", 0, .5, .2, .3), tested("b", 0, .1, .2, .7)}, spec, fit.Options{}))
	near(t, "bias", parameter(r.Estimate, "bias.A").Number, .3, 1e-4)
	near(t, "squared error", r.SSE, 4*.2*.2, 1e-8)
	if !math.IsNaN(r.LogLik) {
		t.Errorf("means without counts have a likelihood of %v", r.LogLik)
	}
}

func TestMeansRecoverALearningCurve(t *testing.T) {
	d, spec := small(), model.Spec{Model: models.ALCOVE(), Set: map[string]string{"c": "1", "rate_attention": "0", "lapse": "0"}}
	truth := must(d.Values(spec.With("phi", "3").With("rate_weights", ".15")))
	for _, n := range []float64{0, 500} {
		var means []fit.Observed
		for _, a := range must(d.Blocks(t.Context(), truth, sim.Options{Learners: 2000, Seed: 9})) {
			means = append(means, fit.Observed{Conditions: []string{a.Condition}, Phase: a.Phase, Block: a.Block, P: []float64{a.Correct.Value}, N: n})
		}
		r := must(fit.Means(t.Context(), d, means, spec, fit.Options{Seed: 1}))
		near(t, "phi", parameter(r.Estimate, "phi").Number, 3, .15)
		near(t, "rate", parameter(r.Estimate, "rate_weights").Number, .15, .01)
		if r.SSE > 1e-4 || r.Learners == 1 || r.Agree < 2 {
			t.Errorf("%+v", r)
		}
	}
}

func TestMeansRefusals(t *testing.T) {
	guess := model.Spec{Model: models.Guess()}
	for want, c := range map[string]struct {
		means []fit.Observed
		o     fit.Options
	}{
		"no means":             {},
		"3 shares":             {means: []fit.Observed{tested("a", 0, .5)}},
		"no simulated learner": {means: []fit.Observed{tested("z", 0, .5, .2, .3)}},
		"column n":             {[]fit.Observed{tested("a", 0, .5, .2, .3)}, fit.Options{Intervals: true}},
	} {
		if _, err := fit.Means(t.Context(), small(), c.means, guess, c.o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}

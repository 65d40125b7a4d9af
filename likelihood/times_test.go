package likelihood_test

import (
	"math"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"example.org/varicat/fit"
	"example.org/varicat/internal/engine/lba"
	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/models"
	"example.org/varicat/sim"
	"example.org/varicat/study"
	"example.org/varicat/trials"
)

func timed(m model.Model, unit time.Duration) model.Spec {
	m.TimeUnit = unit
	return model.Spec{Model: m}.With("lapse", "0.2")
}

func withTimes(table *trials.Table, times ...float64) *likelihood.Likelihood {
	for i, rt := range times {
		table.People[0].Trials[i].RT = rt
	}
	l, _, _ := likelihood.New(table, table.People[0], likelihood.Options{Effort: 50})
	return l
}

var usualRace = lba.Race{Start: .5, Threshold: 1, Drift: 1, Gain: 2, T0: .2}

func density(r lba.Race, p []float64, response int, time float64) float64 {
	one := []float64{0}
	r.Densities(one, func(int) ([]float64, int, float64) { return p, response, time })
	return one[0]
}

func wins(p float64) float64 {
	row := []float64{p, 1 - p}
	usualRace.Choices(row)
	return row[0]
}

func TestTermsOfTimes(t *testing.T) {
	for _, m := range []model.Model{tallyModel(), batchedTallyModel()} {
		l := withTimes(tableOf("AA---", "BAABA"), 700, 150, math.NaN(), 2000, 0)
		v, late := must(l.Values(timed(m, time.Millisecond))), 2.75/3.5
		want := []float64{
			.8*density(usualRace, []float64{.5, .5}, 1, .7) + .2/2/2,
			.2 / 2 / 2, // before t0, only a lapse
			.8*wins(late) + .2/2,
			.8*density(usualRace, []float64{late, 1 - late}, 1, 2) + .2/2/2,
			.8*wins(late) + .2/2,
		}
		if got := must(l.Terms(t.Context(), v)); !floats.EqualApprox(got, want, 1e-12) {
			t.Errorf("got %v, want %v", got, want)
		}
		if got := firstColumn(must(l.Predict(t.Context(), v))); !floats.EqualApprox(got[:3], []float64{.5, .8*wins(.7) + .1, want[2]}, 1e-6) {
			t.Errorf("the choices have the probabilities %v", got)
		}
		peak := must(l.Peaks(t.Context(), []model.Values{v}, likelihood.Over{Lapses: []float64{0, 1}}))[0]
		log, lapse := peak.Log, peak.Lapse
		at := func(lapse float64) float64 {
			return must(l.Log(t.Context(), must(l.Values(timed(m, time.Millisecond).Fix(model.Value{Name: "lapse", Number: lapse})))))
		}
		if math.Abs(log-at(lapse)) > 1e-9 || at(lapse-.01) > log || at(lapse+.01) > log {
			t.Errorf("the lapse %v, with %v, is not the best", lapse, log)
		}
	}
}

// The race is run for each particle, and not on their mean.
func TestTimesOfARandomLearner(t *testing.T) {
	l := withTimes(tableOf("--", "AA"), .6, 1)
	v := must(l.Values(timed(hunchModel(), time.Second)))
	term := func(p, rt float64) float64 { return .8*density(usualRace, []float64{p, 1 - p}, 0, rt) + .1 }
	holdsA := term(.75, .6) / (term(.75, .6) + term(.25, .6))
	if got, want := must(l.Terms(t.Context(), v))[1], holdsA*term(.75, 1)+(1-holdsA)*term(.25, 1); math.Abs(got-want) > .003 {
		t.Errorf("density %v, want %v", got, want)
	}
	if got, want := must(l.Predict(t.Context(), v))[2], .8*(holdsA*wins(.75)+(1-holdsA)*wins(.25))+.1; math.Abs(got-want) > .005 {
		t.Errorf("probability %v, want %v", got, want)
	}
}

func TestT0IsSearchedUpToTheLowerQuartile(t *testing.T) {
	l := withTimes(tableOf("AAAAA", "AAAAA"), 900, 10, 400, 800, 700)
	space := must(l.Space(timed(tallyModel(), time.Millisecond)))
	top := make([]float64, len(space.Axes()))
	floats.AddConst(1, top)
	if got := space.At(0, top).Float("t0"); got != .4 {
		t.Errorf("up to %v", got)
	}
}

// If people come from the density f, the mean of g/f over their trials is 1 for any density g within its bounds.
func TestSimulatedTimesFollowTheLikelihood(t *testing.T) {
	design := sim.New(must(study.Load("variability")))
	for _, m := range []model.Model{tallyModel(), stickyModel()} {
		v, sum, n := must(design.Values(timed(m, time.Millisecond))), [2]float64{}, 0.0
		for i := range 200 {
			person := must(design.Person(t.Context(), v, 1, 0, i))
			l, _, _ := likelihood.New(design.Table(), person, likelihood.Options{})
			for j, term := range must(l.Terms(t.Context(), v)) {
				trial := person.Trials[l.Places()[j]]
				if n++; trial.RT < 800 {
					sum[trial.Response] += 1 / .8 / term
				}
			}
		}
		if math.Abs(sum[0]/n-1) > .1 || math.Abs(sum[1]/n-1) > .1 {
			t.Errorf("%s: the means are %v and %v", m.Name, sum[0]/n, sum[1]/n)
		}
	}
}

func TestAFitFindsTheAccumulatorThatMadeTheTimes(t *testing.T) {
	design, spec := sim.New(must(study.Load("rule-based"))), model.Spec{Model: models.Prototype()}
	spec = must(design.Values(spec)).Spec() // only the accumulator and the lapse are left to find
	spec.Model.TimeUnit = time.Second
	truth := must(design.Values(spec.With("drift_gain", "3").With("t0", "0.35").With("lapse", "0.02")))
	person := must(design.Person(t.Context(), truth, 1, 0, 0))
	found := must(fit.Person(t.Context(), design.Table(), person, spec.With("lapse", "0.02"), fit.Options{Intervals: true}))
	for _, p := range found.Parameters {
		if !p.Free {
			continue
		}
		if want, margin := truth.Float(p.Name), (p.High-p.Low)/4; want < p.Low-margin || want > p.High+margin { // about 3 standard errors
			t.Errorf("%s is from %v to %v, and was %v", p.Name, p.Low, p.High, want)
		}
	}
	if found.K != 5 {
		t.Errorf("k is %d", found.K)
	}
}

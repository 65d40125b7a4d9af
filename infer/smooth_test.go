package infer_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"example.org/varicat/infer"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/model"
	"example.org/varicat/trials"
)

// shaky chooses the first category with the probability x. If it is random, it is sure on each
// trial, of the first category that often. Both have the same likelihood.
type shaky struct {
	x, first float64
	random   *rand.Rand
}

func (l *shaky) Tune(v model.Values) bool              { l.x = v.Float("x"); return true }
func (l *shaky) UseRandom(random *rand.Rand)           { l.random = random }
func (l *shaky) CopyState(from model.Learner)          { l.first = from.(*shaky).first }
func (l *shaky) Predict(_ model.Stimulus, p []float64) { p[0], p[1] = l.first, 1-l.first }
func (l *shaky) Learn(model.Stimulus, model.Feedback)  { l.Reset() }
func (l *shaky) Reset() {
	if l.first = l.x; l.random != nil {
		l.first = math.Floor(l.x + l.random.Float64())
	}
}

func shakySpec(name string, random bool) model.Spec {
	return model.Spec{Model: model.Model{
		Name: name, Params: []model.Param{{Name: "x", Default: .5, Allowed: model.Between(0, 1), From: .01, To: .99}},
		Traits: func(model.Values) model.Traits { return model.Traits{Random: random} },
		New: func(_ *model.Task, v model.Values) model.Learner {
			return &shaky{x: v.Float("x"), first: v.Float("x")}
		},
	}}.With("lapse", "0.02")
}

func TestARandomLearnerAgreesWithItsExactTwin(t *testing.T) {
	t.Parallel()
	table, random := &trials.Table{Dimensions: []string{"d"}, Categories: []string{"A", "B"}, FeedbackKnown: true}, seed.Rand(1)
	for n, second := range []float64{.1, .15, .2, .3, .35, .5} {
		person := trials.Person{ID: strconv.Itoa(n)}
		for i := range 60 {
			person.Trials = append(person.Trials, trials.Trial{X: []float64{1}, Shown: i % 2, Response: int(second + random.Float64()), Scored: true})
		}
		table.People = append(table.People, person)
	}
	both := must(infer.Group(t.Context(), table, []model.Spec{shakySpec("exact", false), shakySpec("random", true)}, infer.Options{Seed: 1}))
	gap := 0.0
	for i, exact := range both[0].People {
		gap += both[1].People[i].LogEvidence - exact.LogEvidence
	}
	if se := math.Hypot(both[0].EvidenceError, both[1].EvidenceError); !(math.Abs(gap) < 3*se && se < .25) {
		t.Errorf("the log evidence is off by %v, with a Monte Carlo error of %v", gap, se)
	}
	got, want := both[1].Parameters[0], both[0].Parameters[0]
	if math.Abs(got.Mu-want.Mu) > want.MuSD/4 || math.Abs(got.Sigma-want.Sigma) > want.SigmaSD/4 || !both[1].Converged {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

package plan

import (
	"math"
	"strings"
	"testing"

	"example.org/varicat/model"
	"example.org/varicat/models"
	"example.org/varicat/sim"
	"example.org/varicat/study"
)

// must panics, which fails the test, on an error that the test is not about.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func builtin(name string) *sim.Design { return sim.New(must(study.Builtin(name))) }

func parsed(text string) *sim.Design { return sim.New(must(study.Parse("test", []byte(text)))) }

// spec takes names and values in turn.
func spec(m model.Model, set ...string) model.Spec {
	s := model.Spec{Model: m}
	for i := 0; i < len(set); i += 2 {
		s = s.With(set[i], set[i+1])
	}
	return s
}

// alike is a population in which everyone has the defaults.
func alike(d *sim.Design, s model.Spec) Population {
	return Population{Spec: s, Learners: []model.Values{must(d.Values(s))}}
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestOptionsLeftEmptyAreRefused(t *testing.T) {
	d := parsed(plane)
	p := alike(d, spec(models.GCM()))
	_, err := Recover(t.Context(), d, []Population{p}, RecoverOptions{})
	refused(t, err, "2 or more")
	_, err = Design(t.Context(), d, p, p, DesignOptions{})
	refused(t, err, "2 or more")
	_, err = Teach(t.Context(), d, []Population{p}, TeachOptions{Trials: 4})
	refused(t, err, "2 or more")
	_, err = Power(t.Context(), d, []Population{p}, PowerOptions{Item: "T", Category: "a", People: 100})
	refused(t, err, "alpha must be")
}

// plane has two dimensions, three categories and a test item.
const plane = `
dimensions: [size, angle]
categories: [a, b, c]
items:
  - {name: A1, at: [20, 20], category: a}
  - {name: A2, at: [30, 25], category: a, count: 2}
  - {name: B1, at: [70, 20], category: b}
  - {name: B2, at: [90, 40], category: b}
  - {name: C1, at: [40, 70], category: c}
  - {name: C2, at: [60, 90], category: c}
  - {name: T, at: [50, 45]}
phases:
  - {name: learning, items: training, blocks: 4, feedback: true}
  - {name: transfer, items: all, blocks: 2, feedback: false}
browser: {stimulus: line, features: {length: size, angle: angle}}
`

// If each design set its own range, these models would not notice how far apart the two items are.
func TestEveryDesignMeetsTheSameLearner(t *testing.T) {
	const pair = `
dimensions: [x]
categories: [a, b]
items: [{name: A, at: [0], category: a}, {name: B, at: [100], category: b}]
phases: [{name: learning, items: training, blocks: 6, feedback: true}]
`
	d, ctx := parsed(pair), t.Context()
	closer := must(study.Parse("closer", []byte(strings.NewReplacer("[0]", "[49]", "[100]", "[51]").Replace(pair))))
	for _, m := range []model.Model{models.SUSTAIN(), models.Rational()} {
		learners := alike(d, spec(m))
		g := must(NewGrid(d, []model.Spec{spec(m)}, []Axis{{"apart", []string{"0", "-98"}}}))
		curves := must(Sweep(ctx, g, sim.Options{Learners: 20}, (*sim.Design).Blocks))
		p := must(newScorer(ctx, d, []Population{learners, learners}, RecoverOptions{}))
		lesson := func(d *sim.Design) float64 {
			return must(Teach(ctx, d, []Population{learners}, TeachOptions{Trials: 6, People: 2})).Exams[0].Written.Value
		}
		for command, accuracy := range map[string][2]float64{
			"sweep":  {curves[0][5].Correct.Value, curves[1][5].Correct.Value},
			"design": {must(p.simulate(ctx, d.Study())).accuracy[0], must(p.simulate(ctx, closer)).accuracy[0]},
			"teach":  {lesson(d), lesson(d.Variant(closer))},
		} {
			if !(accuracy[1] < accuracy[0]-0.01) {
				t.Errorf("%s, %s: %v when the items are far apart, and %v when they nearly touch", command, m.Name, accuracy[0], accuracy[1])
			}
		}
	}
}

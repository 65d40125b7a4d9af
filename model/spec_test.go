package model

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.org/varicat/internal/checks"
)

func toy() Model {
	return Model{
		Name: "toy",
		Params: []Param{
			{Name: "s0", Shape: PerDimension(), Default: .5, Allowed: Positive(), From: .1, To: 10, Log: true, Unit: Spreads()},
			{Name: "attention", Shape: PerDimension(), SumsToOne: true, Allowed: Between(0, 1), Unit: &Unit{SearchScale: func(t *Task, _ Values, d int) float64 { return 1 / t.Spread[d] }}},
			{Name: "rate", Default: 1, Allowed: NonNegative(), From: 0, To: 2, Fixed: true},
			{Name: "side", Choices: OneOf("left", "right")},
		},
		Aliases: []Alias{{Name: "half", For: "rate", Allowed: Positive(), Convert: func(x float64, _ Values) float64 { return 2 * x }}},
		New:     func(*Task, Values) Learner { return fixed{} },
	}
}

type fixed struct{}

func (fixed) Reset()                          {}
func (fixed) Learn(Stimulus, Feedback)        {}
func (fixed) Predict(_ Stimulus, p []float64) { p[0], p[1] = .8, .2 }

// toyTask has spreads of 1, 10 and 100.
func toyTask() *Task {
	t, _ := NewTask([]string{"x", "y", "z"}, []string{"A", "B"}, []Showing{
		{[]float64{0, 0, 0}, 0, 1}, {[]float64{2, 20, 200}, 1, 1}, {[]float64{0, 0, 0}, 0, 1}, {[]float64{9, 9, 9}, None, 1},
	})
	return t
}

func specOf(settings string) Spec {
	s := Spec{Model: toy(), Set: map[string]string{}}
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		s.Set[name] = value
	}
	return s
}

func closeTo(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) < 1e-7 })
}

func TestValues(t *testing.T) {
	for _, c := range []struct {
		settings, name string
		want           []float64
	}{
		{"", "s0", []float64{.5, 5, 50}},
		{"s0=2", "s0", []float64{2, 2, 2}},
		{"s0=1,2,3 s0.y=7", "s0", []float64{1, 7, 3}},
		{"attention.x=.5", "attention", []float64{.5, .25, .25}},
		{"attention=1", "attention", []float64{1. / 3, 1. / 3, 1. / 3}},
		{"attention=.33,.33,.33", "attention", []float64{1. / 3, 1. / 3, 1. / 3}},
		{"half=3", "rate", []float64{6}},
	} {
		v, err := specOf(c.settings).Values(toyTask())
		if err != nil || !closeTo(v.Floats(c.name), c.want) {
			t.Errorf("%q gives %v, %v; want %s = %v", c.settings, v.All(), err, c.name, c.want)
		}
	}
}

func TestBadSettingsSayWhatIsAllowed(t *testing.T) {
	for settings, want := range map[string]string{
		"rat=1":              `did you mean "rate"`,
		"s0.w=1":             "s0.x, s0.y, s0.z",
		"s0=0":               "must be above 0",
		"s0=1,2":             "one for each of s0.x, s0.y, s0.z",
		"s0=1e-200":          "its size must be",
		"rate=0,5":           "write decimals with a point",
		"rate=nan":           "give a number",
		"attention=.5,.5,.5": "must sum to 1",
		"bias=.8":            "as in bias.A=.8",
		"bias.A=1":           "leave nothing",
		"lapse=2":            "from 0 to 1",
		"side=rigth":         `did you mean "right"`,
		"half=1 rate=1":      "give only one",
	} {
		if _, err := specOf(settings).Values(toyTask()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v; want %q", settings, err, want)
		}
	}
}

func TestCountingParameters(t *testing.T) {
	alike := specOf("")
	alike.Alike = true
	for _, c := range []struct {
		spec Spec
		want string
	}{
		{specOf(""), "s0.x s0.y s0.z attention.x attention.y lapse"},
		{specOf("s0.y=1 attention.x=.2 lapse=0"), "s0.x s0.z attention.y"},
		{specOf("s0=1 attention.x=.2 attention.z=.2 lapse=0"), ""},
		{Spec{Model: toy(), Set: specOf("s0=1 attention=1").Set, Free: []string{"bias"}, Range: map[string][2]float64{"rate": {1, 2}}}, "rate bias.A lapse"},
		{alike, "s0.x lapse"},
	} {
		space, err := c.spec.Space(toyTask())
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(space.Axes(), " "); got != c.want || space.Cases() != 2 {
			t.Errorf("%v has the axes %q and %d cases; want %q and 2", c.spec.Set, got, space.Cases(), c.want)
		}
	}
}

func TestChoiceThatLooksLikeANumber(t *testing.T) {
	m := Model{Params: []Param{{Name: "above", Choices: OneOf("0", "1")}}}
	if v, err := (Spec{Model: m}).With("above", "1.0").Values(toyTask()); err != nil || v.Choice("above") != "1" {
		t.Errorf("above=1.0 gives %v (error: %v)", v.All(), err)
	}
}

func TestLocateUndoesAtAndPinningKeepsValues(t *testing.T) {
	checks.Property(t, func(t *rapid.T) {
		spec := Spec{Model: toy(), Free: []string{"bias", "rate"}}
		if rapid.Bool().Draw(t, "ranged") {
			spec.Range = map[string][2]float64{"attention.y": {.1, .6}, "s0.x": {3, 4}}
		}
		space, err := spec.Space(toyTask())
		if err != nil {
			t.Fatal(err)
		}
		n := len(space.Axes())
		point := rapid.SliceOfN(rapid.Float64Range(0, .99), n, n).Draw(t, "point")
		v := space.At(1, point)
		if back := space.Locate(v); !closeTo(back, point) {
			t.Fatalf("Locate gives %v", back)
		}
		if a := v.Floats("attention"); math.Abs(a[0]+a[1]+a[2]-1) > 1e-12 {
			t.Fatalf("attention is %v", a)
		}
		pinned, err := v.Spec().Values(toyTask())
		if err != nil || !slices.Equal(pinned.All(), v.All()) {
			t.Fatalf("pinned %v as %v, %v", v.All(), pinned.All(), err)
		}
	})
}

func TestSpreadIsSharedAsTheRootOfTheMeanVariance(t *testing.T) {
	pair := func(distance float64) *Task {
		task, _ := NewTask([]string{"x", "still"}, []string{"A", "B"}, []Showing{{[]float64{0, .1}, 0, 1}, {[]float64{distance, .1}, 1, 5}})
		return task
	}
	a, b := pair(2), pair(14)
	ShareSpread(a, b)
	if want := []float64{5, 5}; !closeTo(a.Spread, want) || !closeTo(b.Spread, want) {
		t.Errorf("spreads are %v and %v, want %v", a.Spread, b.Spread, want)
	}
}

func TestBiasThenLapse(t *testing.T) {
	task := toyTask()
	v, err := specOf("bias=.25,.75 lapse=.1").Values(task)
	if err != nil {
		t.Fatal(err)
	}
	p := make([]float64, 4)
	err = NewRunner(task, v).Run([]Step{{0, None}, {0, None}}, p)
	a := .9*(.2/(.2+.15)) + .05
	if err != nil || !closeTo(p, []float64{a, 1 - a, a, 1 - a}) {
		t.Errorf("got %v, %v; want %v for A", p, err, a)
	}
}

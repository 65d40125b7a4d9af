package fitreport

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.org/varicat/fit"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/internal/report/verdict"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/internal/tables/fittable"
	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/models"
	"example.org/varicat/trials"
)

// pressesA meets these categories in two blocks, and always says A.
func pressesA(categories ...int) *trials.Table {
	person := trials.Person{ID: "p"}
	for i, k := range categories {
		block := []string{"1", "2"}[2*i/len(categories)]
		person.Trials = append(person.Trials, trials.Trial{Number: i, Block: block, X: []float64{float64(k)}, Category: k, Shown: k, Scored: true})
	}
	return &trials.Table{Dimensions: []string{"x"}, Categories: []string{"A", "B"}, People: []trials.Person{person}, FeedbackKnown: true}
}

func TestCurvesOfAGuesser(t *testing.T) {
	r := fit.Result{Participant: "p", Model: "guess", N: 8}
	for name, x := range map[string]float64{"bias.A": .8, "bias.B": .2, "lapse": 0} {
		r.Parameters = append(r.Parameters, fit.Parameter{Value: model.Value{Name: name, Number: x}})
	}
	grid, err := verdict.Arrange(fittable.Rows([]fit.Result{r}, nil))
	if err != nil {
		t.Fatal(err)
	}
	figures, err := People(t.Context(), pressesA(0, 1, 0, 0, 1, 1, 0, 1), grid, models.All(), nil, 1)
	if err != nil {
		t.Fatal(err)
	}
	figures = slices.DeleteFunc(figures, func(f *figure.Figure) bool { return !strings.HasPrefix(f.Name, "learning") })
	if len(figures) != 2 || figures[1].Name != "learning-free-running" || len(figures[0].Panels) != 1 || len(figures[1].Panels) != 1 {
		t.Fatal(figures)
	}
	want := map[string][]float64{"people": {.75, .25}, "guess": {.75*.8 + .25*.2, .25*.8 + .75*.2}}
	for _, p := range slices.Concat(figures[0].Panels, figures[1].Panels) {
		for _, s := range p.Series {
			if !slices.EqualFunc(s.Y, want[s.Name], func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
				t.Errorf("%s, %s: got %v, want %v", p.Title, s.Name, s.Y, want[s.Name])
			}
		}
	}
}

func TestTheGapIsThatOfTheModelsDrawn(t *testing.T) {
	var curve tally
	s := curve.at(spot{}, 2, 1)
	s.trials, s.rates = 10, [][]float64{{0}, {6}, {7.5}, {1}, {9}} // the people, then each model replayed and free-running
	if got := gap(curve, curve.spots, []string{"drawn", ""}); !strings.HasSuffix(got, " 0.15.") {
		t.Error(got)
	}
}

func TestFreshOrdersKeepBlocksAndFirstTrials(t *testing.T) {
	data, random := pressesA(0, 0, 1, 0, 1, 1, 0, 1, 0, 1, 0, 1), seed.Rand(1)
	person, moved := data.People[0], map[int]bool{}
	stretches := newLayout(data).curveSpots(person)
	for range 20 {
		_, order := likelihood.NewReplay(data, person).Reordered(random, func(a, b int) bool { return stretches[a] == stretches[b] })
		for i, was := range order {
			trial := person.Trials[was]
			if trial.Number != i {
				moved[i] = true
			}
			if trial.Block != person.Trials[i].Block {
				t.Fatalf("trial %d left its block", trial.Number)
			}
		}
	}
	if len(moved) != 9 || moved[0] || moved[1] || moved[2] {
		t.Errorf("the trials that moved are %v, want all but the first three", moved)
	}
}

func TestBlocksKeepTheirNumbers(t *testing.T) {
	for blocks, want := range map[string][]float64{"5 5 6 8": {5, 5, 6, 8}, "0 1": {0, 1}, "1 2 1 2": {1, 2, 3, 4}, "a b b": {1, 2, 2}} {
		data := pressesA(make([]int, len(want))...)
		for i, block := range strings.Fields(blocks) {
			data.People[0].Trials[i].Block = block
		}
		for i, s := range newLayout(data).curveSpots(data.People[0]) {
			if s.at[0] != want[i] {
				t.Errorf("blocks %s: trial %d is at %v, want %v", blocks, i+1, s.at[0], want[i])
			}
		}
	}
}

func TestParameterIsNamedOnce(t *testing.T) {
	values := []model.Value{{Name: "c"}, {Name: "attention.size"}, {Name: "attention.angle"}}
	for name, want := range map[string][]string{"c": {""}, "attention": {"size", "angle"}} {
		if p, _ := spread(model.Param{Name: name}, values); p.Y.Label != name || !slices.Equal(p.X.Names, want) {
			t.Errorf("%s has the axes %q and %q", name, p.X.Names, p.Y.Label)
		}
	}
}

func TestCurvesCarryFinishersForward(t *testing.T) {
	curve := func(rights ...float64) (own tally) {
		for i, right := range rights {
			own.add(spot{at: [2]float64{float64(i)}}, &sums{trials: 10, rates: [][]float64{{right}}, variances: [][]float64{{0}}}, 1)
		}
		return own
	}
	all := meanOfCurves([]tally{curve(6, 10), curve(4, 5, 6)})
	for i, want := range []float64{.5, .75, .8} {
		if got := all.sums[all.spots[i]].people(0); math.Abs(got-want) > 1e-12 {
			t.Errorf("point %d is %v, want %v", i+1, got, want)
		}
	}
}

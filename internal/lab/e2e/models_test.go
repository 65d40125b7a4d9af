package e2e

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"example.org/varicat/internal/seed"
	"example.org/varicat/model"
	"example.org/varicat/models"
)

// learner returns the n-th simulated participant of the variability study. It is
// the paper's exemplar model, and like a person it knows only lengths and labels.
func learner(t testing.TB, n int) mind {
	s := quick(t, "variability")
	var showings []model.Showing
	for _, c := range s.Conditions {
		for _, item := range c.Items {
			showings = append(showings, model.Showing{X: item.At, Label: slices.Index(s.Categories, item.Category), Times: 10})
		}
	}
	task, _ := model.NewTask(s.DimensionNames(), []string{"A", "B"}, showings)
	task.Spread = []float64{71.73} // of one condition's training lines, which gives the paper's parameters
	all := models.All()
	m := all[slices.IndexFunc(all, func(m model.Model) bool { return m.Name == "adaptive-exemplar" })]
	values, err := model.Spec{Model: m}.Values(task)
	must(t, err)
	l, random := m.New(task, values), seed.Rand(1, fmt.Sprint(n))
	return func(length float64) (int, func(int)) {
		x, p := []float64{length}, make([]float64, 2)
		stimulus := model.Stimulus{X: x, ID: slices.IndexFunc(task.Stimuli, func(y []float64) bool { return y[0] == length })}
		l.Predict(stimulus, p)
		choice := 0
		if random.Float64() >= p[0] {
			choice = 1
		}
		return choice, func(label int) { l.Learn(stimulus, model.Feedback{Category: label}) }
	}
}

func TestFiftySimulatedParticipantsShowThePapersEffect(t *testing.T) {
	l := serve(t, quick(t, "variability"))
	var group errgroup.Group
	for n := range 50 {
		p, m := newParticipant(l), learner(t, n)
		group.Go(func() error {
			if err := p.join(fmt.Sprint("simulated", n)); err != nil {
				return err
			}
			return p.run(m)
		})
	}
	must(t, group.Wait())

	cells := map[string]int{}
	for _, p := range l.export("--table", "people") {
		cells[p["condition"]+" "+p["naming"]]++
	}
	for _, n := range cells {
		if len(cells) != 4 || n < 12 || n > 13 {
			t.Fatalf("fifty people were dealt as %v", cells)
		}
	}
	// The server draws the trial orders, but each learner's luck is seeded, and
	// the model's .69 hardly depends on the order.
	test := rowsOf(t, l.varicat(l.varicat(nil, "export"), "analyze", "-", "--item", "N6", "--category", "high"))[0]
	t.Log(test)
	if math.Abs(number(t, test["estimate"])-0.69) > 0.1 || test["n"] != "50" || number(t, test["p"]) > 0.01 {
		t.Errorf("the test of N6 gives %v", test)
	}
}

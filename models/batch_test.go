package models

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// modeltest checks a Batch with the usual parameters free. Here the others are too, over all their
// range, and the Batch may not decline.
func TestBatchesEqualLearners(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var showings []model.Showing
	for i := range 120 {
		item := random.IntN(12 + i/100*5)
		s := model.Showing{X: []float64{float64(item % 4), float64(item / 4)}, Label: item % 3, Times: 1}
		if i%7 == 3 || i >= 100 {
			s.Label = model.None
		}
		showings = append(showings, s)
	}
	task, steps := model.NewTask([]string{"x", "y"}, []string{"A", "B", "C"}, showings)
	task.Experience = []model.Example{{X: []float64{0, 0}, Category: 0, Count: 2}, {X: []float64{.5, 3}, Category: 2, Count: 1}}
	for _, spec := range []model.Spec{
		{Model: GCM(), Free: []string{"background", "r", "c.A"}},
		{Model: Prototype(), Free: []string{"decay", "r", "p"}},
		{Model: Density(), Free: []string{"decay"}},
		{Model: Density(), Set: map[string]string{"covariance": "pooled"}},
		{Model: Density(), Set: map[string]string{"covariance": "diagonal", "experience": "0"}},
		{Model: Bayes(), Free: []string{"decay"}},
		{Model: AdaptivePrototype(), Set: map[string]string{"experience": "0"}},
		{Model: AdaptivePrototype(), Free: []string{"decay", "gamma"}},
		{Model: AdaptivePrototype(), Set: map[string]string{"centers": "known"}},
		{Model: AdaptiveExemplar(), Free: []string{"gamma"}},
		{Model: AdaptiveExemplar(), Set: map[string]string{"centers": "known"}},
		{Model: SUSTAIN()},
	} {
		space, err := spec.Space(task)
		if err != nil {
			t.Fatal(err)
		}
		runner, run := model.NewRunner(task, space.Defaults()), model.Run{Task: task.Given(space.Defaults()), Steps: steps}
		for _, size := range []int{4, 8, 3, 37} {
			settings, got := make([]model.Values, size), vec.Grid(size, 3*len(steps), 3*len(steps))
			for n := range settings {
				point := make([]float64, len(space.Axes()))
				for i := range point {
					point[i] = random.Float64()
				}
				settings[n] = space.At(0, point)
			}
			if err := runner.Batch(t.Context(), run, settings, got); errors.Is(err, errors.ErrUnsupported) {
				t.Fatalf("%s declines %v", spec.Model.Name, spec.Set)
			}
			for n, v := range settings {
				l, want := model.NewLearner(task, v, nil), make([]float64, 3)
				for i, step := range steps {
					l.Predict(task.Stimulus(step), want)
					v.Traits().Teach(l, task.Stimulus(step), model.Feedback{Category: step.Label})
					want, row := shares(v, want), shares(v, got[n][3*i:][:3])
					for k := range row {
						if near(t, spec.Model.Name, row[k], want[k], 1e-9); t.Failed() {
							t.Fatalf("on trial %d, with %v", i+1, v.All())
						}
					}
				}
			}
		}
	}
}

// shares turns what a learner predicts into probabilities.
func shares(v model.Values, p []float64) []float64 {
	if v.Model().Gain == "" {
		vec.Logs(p, p)
	}
	vec.Softmax(p, 1)
	if sum(p) == 0 {
		fill(p, 1/float64(len(p)))
	}
	return p
}

// With high rates ALCOVE is chaotic, so a fit could not be repeated if a group rounded otherwise than one learner.
func TestAGroupOfALCOVEsHasTheBitsOfOne(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for _, items := range []int{3, 8, 13, 30} {
		var showings []model.Showing
		for range 300 {
			item := random.IntN(items)
			showings = append(showings, model.Showing{X: []float64{float64(item), float64(item * item % 7)}, Label: random.IntN(4) - 1, Times: 1})
		}
		task, steps := model.NewTask([]string{"x", "y"}, []string{"A", "B", "C"}, showings)
		space, _ := model.Spec{Model: ALCOVE(), Free: []string{"attention"}}.Space(task)
		settings, got := make([]model.Values, 41), vec.Grid(41, 3*len(steps), 3*len(steps))
		for n := range settings {
			point := make([]float64, len(space.Axes()))
			for i := range point {
				point[i] = random.Float64()
			}
			settings[n] = space.At(0, point)
		}
		if err := model.NewRunner(task, settings[0]).Batch(t.Context(), model.Run{Task: task, Steps: steps}, settings, got); err != nil {
			t.Fatal(err)
		}
		for n, v := range settings {
			want := make([]float64, 3*len(steps))
			if model.NewRunner(task, v).Follow(steps, nil, want); !slices.Equal(got[n], want) {
				t.Fatalf("with %d items, setting %d differs", items, n)
			}
		}
	}
}

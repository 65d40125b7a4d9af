package plan

import (
	"reflect"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"example.org/varicat/internal/checks"
	"example.org/varicat/model"
	"example.org/varicat/models"
	"example.org/varicat/sim"
)

func sweepItems(t *testing.T, d *sim.Design, learners int, specs []model.Spec, axes ...Axis) [][]sim.Choice {
	return must(Sweep(t.Context(), must(NewGrid(d, specs, axes)), sim.Options{Learners: learners, Seed: 1}, (*sim.Design).Items))
}

// The expected values are from a separate implementation of the paper's equations.
func TestApartOnThePapersStudy(t *testing.T) {
	specs := []model.Spec{spec(models.AdaptivePrototype(), "centers", "known"), spec(models.AdaptiveExemplar(), "centers", "known")}
	results := sweepItems(t, builtin("variability"), 2000, specs, Axis{"apart", []string{"-20", "0"}})
	for i, want := range []float64{.17, .68, .45, .69} {
		for _, c := range results[i] {
			if c.Item == "N6" {
				near(t, "P(high) in "+c.Condition, c.P[1].Value, want, .01)
			}
		}
	}
}

func TestTheLearnerKeepsItsDefaults(t *testing.T) {
	d, gcm := builtin("variability"), spec(models.GCM())
	grid := must(NewGrid(d, []model.Spec{gcm}, []Axis{{"apart", []string{"-60", "300"}}, {"spread.high", []string{"0.1", "1"}}}))
	for _, p := range grid.Points {
		if got, want := p.Values.All(), must(d.Values(gcm)).All(); !slices.Equal(got, want) {
			t.Errorf("at %s: %v, want %v", grid.Place(p.At), got, want)
		}
	}
}

func TestASmallerSweepGetsMoreLearners(t *testing.T) {
	// A learner in each condition is 2 × 166 trials × 23 items of work.
	for points, want := range map[int]int{1: 50_000, 2: 50_000, 9: 11_000, 200: 1000} {
		axis := Axis{Name: "apart"}
		for i := range points {
			axis.Values = append(axis.Values, strconv.Itoa(i))
		}
		for _, specs := range [][]model.Spec{{spec(models.GCM())}, {spec(models.GCM()), spec(models.ALCOVE())}} {
			if got := must(NewGrid(builtin("variability"), specs, []Axis{axis})).Learners; got != want {
				t.Errorf("%d points of %d models get %d learners, want %d", points, len(specs), got, want)
			}
		}
	}
}

func TestAPointIsTheSameInAnyGridAndInASimulation(t *testing.T) {
	d, gcm := parsed(plane), spec(models.GCM())
	swept := sweepItems(t, d, 20, []model.Spec{spec(models.Prototype()), gcm},
		Axis{"apart.a.c", []string{"5", "0"}}, Axis{"spread.b", []string{"1"}}, Axis{"c", []string{"0.3", "0.1"}})
	alone := must(d.Items(t.Context(), must(d.Values(gcm.With("c", "0.1"))), sim.Options{Learners: 20, Seed: 1}))
	if !reflect.DeepEqual(swept[len(swept)-1], alone) {
		t.Errorf("the sweep gives %v, and the simulation %v", swept[len(swept)-1], alone)
	}
}

func TestChangesMoveOnlyWhatTheyName(t *testing.T) {
	written := parsed(plane).Study()
	checks.Property(t, func(rt *rapid.T) {
		s := written.Clone()
		for _, item := range s.Conditions[0].Items {
			item.At[0] += rapid.Float64Range(-10, 10).Draw(rt, "jitter")
		}
		before := s.Clone().Conditions[0]
		amount, factor := rapid.Float64Range(-20, 100).Draw(rt, "apart"), rapid.Float64Range(0, 4).Draw(rt, "spread")
		if apart("a", "b")(s, amount) != nil || spread("a")(s, factor) != nil {
			rt.Fatal("refused")
		}
		after := s.Conditions[0]
		distance := func(x, y []float64) float64 { return floats.Distance(x, y, 2) }
		near(t, "the gain in distance", distance(categoryMean(after, "a"), categoryMean(after, "b"))-distance(categoryMean(before, "a"), categoryMean(before, "b")), amount, 1e-9)
		near(t, "b's move", distance(categoryMean(after, "b"), categoryMean(before, "b")), max(amount, -amount)/2, 1e-9)
		near(t, "a's spread", distance(after.Items[0].At, after.Items[1].At), factor*distance(before.Items[0].At, before.Items[1].At), 1e-9)
		if !reflect.DeepEqual(after.Items[4:], before.Items[4:]) {
			rt.Error("c or the test item moved")
		}
	})
}

func TestImpossibleGridsAreRefused(t *testing.T) {
	many := make([]string, 101)
	for i := range many {
		many[i] = model.Value{Number: float64(i + 1)}.String()
	}
	for _, c := range []struct {
		study, want string
		axes        []Axis
	}{
		{"variability", "would meet or cross", []Axis{{"apart", []string{"0", "-135"}}}},
		{"variability", "factor of 0 or more", []Axis{{"spread.low", []string{"-1"}}}},
		{"variability", "whole number", []Axis{{"blocks.learning", []string{"2.5"}}}},
		{"variability", "must be above 0", []Axis{{"c", []string{"1", "0"}}}},
		{"variability", `did you mean "apart"`, []Axis{{"aprat", []string{"1"}}}},
		{"variability", "10201 points", []Axis{{"c", many}, {"gamma", many}}},
		{"variability", "varied twice", []Axis{{"c", many[:1]}, {"c", many[:2]}}},
		{"variability", "choose one", []Axis{{"c", many[:1]}, {"gcm.c", many[:2]}}},
		{"shj", "the same mean", []Axis{{"apart", []string{"1"}}}},
	} {
		_, err := NewGrid(builtin(c.study), []model.Spec{spec(models.GCM())}, c.axes)
		refused(t, err, c.want)
	}
}

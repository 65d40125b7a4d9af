package models

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"example.org/varicat/model"
)

type divaVector struct {
	Parameters struct{ Rate, Beta, Phi float64 }
	Options    struct {
		Categories, Hidden int
		Outputs            string
	}
	First struct {
		Encoder  [][]float64
		Decoders [][][]float64
	} `json:"initial_state"`
	Trials []struct {
		Stimulus []float64
		Category int
		Feedback bool
	}
	Probabilities [][]float64                         // catlearn's: a softmax of phi/error
	Ratios        struct{ Probabilities [][]float64 } `json:"published_variant"`
}

func TestDIVAMatchesItsVectors(t *testing.T) {
	for _, name := range []string{"binary", "continuous"} {
		var want divaVector
		content, err := os.ReadFile("testdata/diva-" + name + ".json")
		if err == nil {
			err = json.Unmarshal(content, &want)
		}
		if err != nil || len(want.Trials) == 0 {
			t.Fatal(err)
		}
		var trials []trial
		for _, one := range want.Trials {
			trials = append(trials, probe(one.Stimulus...))
			if one.Feedback {
				trials[len(trials)-1].label = one.Category - 1
			}
		}
		task, steps, v := prepare(t, DIVA(), fmt.Sprintf("rate=%v beta=%v hidden=%d", want.Parameters.Rate, want.Parameters.Beta, want.Options.Hidden), want.Options.Categories, trials)
		if v.Choice("outputs") != want.Options.Outputs {
			t.Fatalf("%s stimuli get %s outputs", name, v.Choice("outputs"))
		}
		l, p := model.NewLearner(task, v, rand.NewPCG(1, 1)).(*diva), make([]float64, want.Options.Categories)
		first := want.First.Encoder
		copy(l.weights, slices.Concat(slices.Concat(first[:1], byDimensionOf(first[1:], want.Options.Hidden), slices.Concat(want.First.Decoders...))...))
		for i, step := range steps {
			l.Predict(task.Stimulus(step), p)
			softmax := slices.Clone(p)
			floats.Scale(want.Parameters.Phi*floats.Sum(l.focus), softmax)
			total := floats.LogSumExp(softmax)
			for k := range p {
				if got := math.Exp(softmax[k] - total); !(math.Abs(got-want.Probabilities[i][k]) < 1e-9) {
					t.Fatalf("%s, trial %d: %v by catlearn's rule, want %v", name, i+1, got, want.Probabilities[i][k])
				}
				if name == "binary" {
					near(t, fmt.Sprint("the ratio on trial ", i+1), p[k]/floats.Sum(p), want.Ratios.Probabilities[i][k], 1e-9)
				}
			}
			v.Traits().Teach(l, task.Stimulus(step), model.Feedback{Category: step.Label})
		}
	}
}

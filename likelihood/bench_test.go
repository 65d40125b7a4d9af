package likelihood_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/models"
	"example.org/varicat/trials"
)

// BenchmarkLogs times one evaluation of a simulated person who meets 32 items 15 times each, at settings from all over the search ranges.
func BenchmarkLogs(b *testing.B) {
	random, person := rand.New(rand.NewPCG(1, 1)), trials.Person{ID: "simulated"}
	items := make([][]float64, 32)
	for i := range items {
		items[i] = []float64{random.NormFloat64() + float64(i%2), random.NormFloat64()}
	}
	for range 15 {
		for _, i := range random.Perm(len(items)) {
			person.Trials = append(person.Trials, trials.Trial{X: items[i], Category: i % 2, Shown: i % 2, Response: random.IntN(2), Scored: true})
		}
	}
	table := &trials.Table{Dimensions: []string{"x", "y"}, Categories: []string{"A", "B"}, People: []trials.Person{person}, FeedbackKnown: true}
	for _, m := range models.All() {
		l := likelihood.NewReplay(table, person).Likelihood(likelihood.Options{})
		space, err := l.Space(model.Spec{Model: m})
		if err != nil { // the model does not suit these stimuli
			continue
		}
		for _, size := range []int{1, 32} {
			b.Run(fmt.Sprint(m.Name, "/", size), func(b *testing.B) {
				settings, logs, x := make([]model.Values, size), make([]float64, size), make([]float64, len(space.Axes()))
				for b.Loop() {
					for n := range settings {
						for i := range x {
							x[i] = random.Float64()
						}
						settings[n] = space.At(0, x)
					}
					if err := l.Logs(b.Context(), settings, logs); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/setting")
			})
		}
	}
}

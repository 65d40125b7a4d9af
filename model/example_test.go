package model_test

import (
	"fmt"
	"log"

	"example.org/varicat/model"
	"example.org/varicat/models"
)

// A Runner takes one learner through trials of your own. The probe is 1 from A's
// exemplar and 3 from B's, so P(A) = e⁻¹/(e⁻¹ + e⁻³).
func ExampleRunner() {
	task, steps := model.NewTask([]string{"size"}, []string{"A", "B"}, []model.Showing{
		{X: []float64{0}, Label: 0, Times: 1},
		{X: []float64{4}, Label: 1, Times: 1},
		{X: []float64{1}, Label: model.None, Times: 1},
	})
	values, err := model.Spec{Model: models.GCM(), Set: map[string]string{"c": "1", "lapse": "0"}}.Values(task)
	if err != nil {
		log.Fatal(err)
	}
	p := make([]float64, len(steps)*len(task.Categories))
	if err := model.NewRunner(task, values).Run(steps, p); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f\n", p[4:])
	// Output: [0.8808 0.1192]
}

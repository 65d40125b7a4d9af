package plan_test

import (
	"context"
	"fmt"
	"log"

	"example.org/varicat/model"
	"example.org/varicat/models"
	"example.org/varicat/plan"
	"example.org/varicat/sim"
	"example.org/varicat/study"
)

// Moving the paper's categories 20 pixels closer reverses its effect.
func Example() {
	s, err := study.Load("variability")
	if err != nil {
		log.Fatal(err)
	}
	exemplar := model.Spec{Model: models.AdaptiveExemplar()}.With("centers", "known")
	grid, err := plan.NewGrid(sim.New(s), []model.Spec{exemplar}, []plan.Axis{{Name: "apart", Values: []string{"-20", "0"}}})
	if err != nil {
		log.Fatal(err)
	}
	results, err := plan.Sweep(context.Background(), grid, sim.Options{Learners: 200, Seed: 1}, (*sim.Design).Items)
	if err != nil {
		log.Fatal(err)
	}
	for i, choices := range results {
		for _, c := range choices {
			if c.Condition == "C1" && c.Item == "N6" {
				fmt.Printf("%s: P(high) = %.2f\n", grid.Place(grid.Points[i].At), c.P[1].Value)
			}
		}
	}
	// Output:
	// apart=-20: P(high) = 0.45
	// apart=0: P(high) = 0.69
}

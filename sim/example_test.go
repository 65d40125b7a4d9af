package sim_test

import (
	"context"
	"fmt"
	"log"

	"example.org/varicat/model"
	"example.org/varicat/models"
	"example.org/varicat/sim"
	"example.org/varicat/study"
)

// The exemplar version of the paper's model puts the border item in the
// variable category with the probability that the paper reports.
func Example() {
	s, err := study.Load("variability")
	if err != nil {
		log.Fatal(err)
	}
	design := sim.New(s)
	values, err := design.Values(model.Spec{Model: models.AdaptiveExemplar()}.With("centers", "known"))
	if err != nil {
		log.Fatal(err)
	}
	choices, err := design.Items(context.Background(), values, sim.Options{Learners: 1000, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range choices {
		if c.Item == "N6" {
			fmt.Printf("%s: P(%s) = %.2f\n", c.Condition, s.Categories[1], c.P[1].Value)
		}
	}
	// Output:
	// C1: P(high) = 0.69
	// C2: P(high) = 0.69
}

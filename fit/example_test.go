package fit_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"strings"

	"example.org/varicat/fit"
	"example.org/varicat/model"
	"example.org/varicat/models"
	"example.org/varicat/trials"
)

// This person says B to one in four of the small stimuli, and to three in four
// of the large. A linear bound is then probit regression, so its slope is the z score of .75.
func ExamplePeople() {
	const file = "participant,x_size,category,response\n" +
		"p1,-1,A,A\np1,1,B,B\np1,-1,A,B\np1,1,B,B\np1,-1,A,A\np1,1,B,A\np1,-1,A,A\np1,1,B,B\n"
	ctx := context.Background()
	table, _, err := trials.Read(ctx, []string{"trials.csv"}, trials.Options{
		Open: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(file)), nil },
	})
	if err != nil {
		log.Fatal(err)
	}
	specs := []model.Spec{{Model: models.Guess()}, model.Spec{Model: models.BoundLinear()}.With("lapse", "0")}
	results, err := fit.People(ctx, table, specs, fit.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range results {
		if r.Failure != "" {
			log.Fatal(r.Failure)
		}
		p := r.Parameters[0]
		fmt.Printf("%s, %s: %s = %.2f, log-likelihood %.2f, BIC %.2f\n", r.Participant, r.Model, p.Name, p.Number, r.LogLik, r.BIC())
	}
	// Output:
	// p1, guess: bias.A = 0.50, log-likelihood -5.55, BIC 13.17
	// p1, bound-linear: slope.size = 0.67, log-likelihood -4.50, BIC 13.16
}

// Package plan answers questions about a study before it is run: how predictions
// change with parameters and design ([Sweep]), how many people an effect needs
// ([Power]), what a fit can find out ([Recover]), which stimuli tell two models
// apart ([Design]), and which training teaches best ([Teach]).
//
// Learners get their values on the study as written, and keep them however the
// design changes.
package plan

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"example.org/varicat/sim"
)

// checkPeople refuses a number from which no error can be had, such as that of options left empty.
func checkPeople(n int) error {
	if n < 2 {
		return fmt.Errorf("a plan needs 2 or more simulated people, not %d", n)
	}
	return nil
}

// meanOf gives the mean of independent simulations, with its Monte Carlo error.
func meanOf(values []float64) sim.Mean {
	mean, sd := stat.MeanStdDev(values, nil)
	if len(values) > 1 && sd < 1e-14*math.Abs(mean) { // they differ by rounding alone
		sd = 0
	}
	return sim.Mean{Value: mean, SE: stat.StdErr(sd, float64(len(values))), Learners: len(values)}
}

// shareOf gives the share of n independent simulations, with its binomial error.
func shareOf(count float64, n int) sim.Mean {
	p := count / float64(n)
	return sim.Mean{Value: p, SE: math.Sqrt(p * (1 - p) / float64(n)), Learners: n}
}

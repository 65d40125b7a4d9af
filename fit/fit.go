// Package fit finds the parameter values under which a model best accounts for
// data: for each person by maximum likelihood, or for a group's means by simulation.
package fit

import (
	"context"
	"math"

	"example.org/varicat/internal/run/job"
	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/trials"
)

// Options says how to fit. The zero Options is the usual fit.
type Options struct {
	Seed uint64
	// Effort multiplies the length of the search; 0 means 1.
	Effort int
	// Holdout is the share of each person's scored trials, the last ones, that
	// the fit does not see and is then scored on.
	Holdout float64
	// Intervals asks for 95% intervals from the profile likelihood.
	Intervals bool
	// Depends gives a person a value for each level of a column that changes within them.
	Depends *likelihood.Depends
}

// Result is one model's fit to one person. It is plain data.
type Result struct {
	Participant, Model string
	// Condition is the person's. If they were in several, it has them all, joined by +.
	Condition string
	// Failure says why there is no fit. If it is set, nothing below is.
	Failure string

	Estimate
	N      int // trials fitted
	LogLik float64
	// TrialsID is a fingerprint of the fitted trials and their responses. Two
	// likelihoods can be compared only if it is the same.
	TrialsID string
	// OneResponse is set if the person gave the same response on every fitted trial.
	OneResponse bool

	HeldOut       int     // trials held out
	HeldOutLogLik float64 // −Inf if the fit makes one of their responses impossible
}

// AIC is Akaike's information criterion.
func (r *Result) AIC() float64 { return aic(r.LogLik, r.K) }

// BIC is the Bayesian information criterion.
func (r *Result) BIC() float64 { return bic(r.LogLik, r.K, float64(r.N)) }

func aic(logLik float64, k int) float64 { return 2*float64(k) - 2*logLik }

func bic(logLik float64, k int, n float64) float64 { return float64(k)*math.Log(n) - 2*logLik }

// Estimate is the best values that a search found, and how far to trust them.
type Estimate struct {
	Parameters []Parameter // all of the model's, in order
	K          int         // how many numbers were free
	Assumes    string      // as model.Values.Assumes gives it

	// Starts is the number of independent starts, and Agree how many of them ended at the best fit.
	Starts, Agree int
	// Rough is set if the likelihood is chaotic or has jumps, at places that are so good that a longer search might well beat the fit.
	Rough bool
	// Sharpness is the most log-likelihood that is lost when one parameter moves by 0.1%.
	// It is 0 for means, whose score comes from fresh trial orders anyway.
	Sharpness float64
	// OrderLoss is the log-likelihood that is lost, on the test trials, when the training comes in other orders.
	OrderLoss float64
	// Noise is, for a random learner, the SD of the log-likelihood over fresh random numbers.
	Noise float64
}

// Parameter is one value of an Estimate.
type Parameter struct {
	model.Value
	Free bool
	// AtBound is set if it lies at an end of its search range, and Confined if
	// the model also allows values past that end.
	AtBound, Confined bool
	// Flat is set if the other parameters can make up for moving it by a tenth of its range.
	Flat bool
	// Low and High bound its 95% interval, within the search range. They are NaN
	// unless intervals were asked for.
	Low, High float64
}

// Sharp reports whether the optimum is so narrow that it probably fits noise.
func (e *Estimate) Sharp() bool { return e.Sharpness > 0.5 }

// OrderBound reports whether the fit holds only for the one order in which the person met the trials.
func (e *Estimate) OrderBound() bool { return e.OrderLoss > 5 }

// Spec returns the spec that fixes the model at the estimate.
func (e *Estimate) Spec(m model.Model) model.Spec {
	values := make([]model.Value, len(e.Parameters))
	for i, p := range e.Parameters {
		values[i] = p.Value
	}
	return model.Spec{Model: m}.Fix(values...)
}

// People fits every spec to every person of the table, in parallel, and returns
// the results by person and then by spec. A fit that fails costs no other: its
// Result says why.
func People(ctx context.Context, t *trials.Table, specs []model.Spec, o Options) ([]Result, error) {
	var names []string
	for _, person := range t.People {
		for _, spec := range specs {
			names = append(names, spec.Model.Name+"/"+person.ID)
		}
	}
	return job.Units(ctx, "fitting", names, func(ctx context.Context, i int) (Result, error) {
		person, spec := t.People[i/len(specs)], specs[i%len(specs)]
		result, err := Person(ctx, t, person, spec, o)
		if err != nil {
			result = Result{Participant: person.ID, Model: spec.Model.Name, Failure: err.Error()}
		}
		return result, ctx.Err()
	})
}

package fit

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"example.org/varicat/internal/run/seed"
	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/trials"
)

// Person fits a model to one of the table's people, by maximum likelihood on the
// trials that are marked Scored. The result depends on the seed, the person's ID
// and the model's name, and on nobody else in the table.
func Person(ctx context.Context, t *trials.Table, person trials.Person, spec model.Spec, o Options) (Result, error) {
	spec = o.Depends.Free(spec)
	l, held, err := likelihood.New(t, person, likelihood.Options{Holdout: o.Holdout, Depends: o.Depends, Seed: o.Seed, Effort: o.Effort})
	if err != nil {
		return Result{}, err
	}
	if err := l.CheckLevels(spec); err != nil {
		return Result{}, err
	}
	taught := slices.ContainsFunc(person.Trials, func(trial trials.Trial) bool { return trial.Shown != trials.None })
	if !taught && !spec.Model.Static && t.Experience == nil {
		return Result{}, errors.New("no trial has both feedback and a category, so there is nothing to learn from")
	}
	best, err := personProblem(ctx, l).solve(spec, seed.Rand(o.Seed, "fit", person.ID, spec.Model.Name), o.Effort)
	if err != nil {
		return Result{}, err
	}
	r := Result{Participant: person.ID, Condition: conditionOf(person), Model: spec.Model.Name, N: len(l.Places()), TrialsID: l.Fingerprint(spec.Model), OneResponse: l.OneResponse()}
	var values model.Values
	if r.Estimate, values, err = best.estimate(o.Intervals); err != nil {
		return Result{}, err
	}
	if !best.noisy {
		r.Sharpness = best.sharpness()
	}
	var impossible int
	if r.LogLik, impossible, err = exactLog(ctx, l, values); err != nil {
		return Result{}, err
	}
	if impossible >= 0 {
		return Result{}, likelihood.ImpossibleError(t, &person.Trials[impossible])
	}
	if best.noisy { // the search has favored the values that its own random numbers flatter
		if r.LogLik, r.Noise, err = l.Rescore(ctx, values); err != nil {
			return Result{}, err
		}
	}
	if r.OrderLoss, err = orderLoss(ctx, l, person, values, seed.Rand(o.Seed, "orders", person.ID)); err != nil {
		return Result{}, err
	}
	if held != nil {
		r.HeldOut = len(held.Places())
		if r.HeldOutLogLik, impossible, err = exactLog(ctx, held, values); best.noisy && impossible < 0 && err == nil {
			r.HeldOutLogLik, _, err = held.Rescore(ctx, values)
		}
	}
	return r, err
}

func conditionOf(person trials.Person) string {
	var names []string
	seen := map[string]bool{"": true}
	for i := range person.Trials {
		if name := person.Trials[i].Condition; !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return strings.Join(names, "+")
}

func personProblem(ctx context.Context, l *likelihood.Likelihood) *problem {
	return &problem{
		ctx: ctx, space: l.Space, person: l, unit: 1,
		loss: func(v model.Values) (float64, error) {
			log, err := l.Log(ctx, v)
			return -log, err
		},
	}
}

// exactLog is the log-likelihood. If a response is impossible it is −Inf, and that trial's place is not −1.
func exactLog(ctx context.Context, l *likelihood.Likelihood, v model.Values) (log float64, impossible int, err error) {
	terms, err := l.Terms(ctx, v)
	if impossible = l.Impossible(terms); err != nil || impossible >= 0 {
		return math.Inf(-1), impossible, err
	}
	log, err = l.Log(ctx, v)
	return log, -1, err
}

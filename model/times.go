package model

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Timed reports whether the model accounts for response times too; see Model.TimeUnit.
func (v Values) Timed() bool { return v.model.TimeUnit != 0 }

// Raced reports whether accumulators turn the model's probabilities into its responses.
// Unlike Timed, it stays so after BeforeRace.
func (v Values) Raced() bool { return v.Timed() || v.model.beforeRace }

// BeforeRace gives the values of the model alone: without its accumulator, and without the lapses that follow that.
func (v Values) BeforeRace() Values {
	alone := *v.model
	alone.TimeUnit, alone.beforeRace = 0, true
	v.model, v.entries = &alone, slices.Clone(v.entries)
	v.find("lapse").numbers = []float64{0}
	return v
}

// accumulator lists the parameters of the linear ballistic accumulator, whose rates have an SD of 1.
func accumulator(unit time.Duration) []Param {
	const withoutData = 0.5 // seconds
	return []Param{
		{Name: "start", Doc: "the highest point at which an accumulator starts", Default: 0.5, Allowed: Between(0, 1000), To: 5},
		{Name: "threshold", Doc: "the way from there to a response", Default: 1, Allowed: Between(0.001, 1000), From: 0.1, To: 10, Log: true},
		{Name: "drift", Doc: "mean rate, per second, of a category with a probability of 0", Default: 1, Allowed: Between(-5, 100), From: -2, To: 5},
		{Name: "drift_gain", Doc: "what a probability of 1 adds to that rate", Default: 2, Allowed: Between(0, 100), To: 10},
		{Name: "t0", Doc: "seconds that are spent outside the decision", Default: 0.2, Allowed: Between(0, 1000), To: 1, Unit: &Unit{
			Doc:         "seconds",
			Scale:       func(*Task, Values, int) float64 { return 1 },
			SearchScale: func(t *Task, _ Values, _ int) float64 { return cmp.Or(t.FastTime*unit.Seconds(), withoutData) },
		}},
	}
}

// checkTimed refuses a model whose own names the accumulator would take.
func (m Model) checkTimed() error {
	if m.TimeUnit == 0 {
		return nil
	}
	for _, p := range accumulator(m.TimeUnit) {
		if slices.ContainsFunc(m.Params, func(own Param) bool { return own.Name == p.Name }) {
			return fmt.Errorf("%s has a parameter %s, as the accumulator behind it does; rename the model's", m.Name, p.Name)
		}
	}
	return nil
}

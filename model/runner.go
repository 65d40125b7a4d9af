package model

import (
	"fmt"
	"slices"
)

// Runner takes a learner through trials. It is the one loop behind simulation
// and likelihood, and the one place where bias and lapse are applied.
type Runner struct {
	model   *Model
	task    *Task
	learner Learner
	bias    []float64 // nil if all responses are alike
	lapse   float64

	// A learner that has not changed predicts each stimulus once.
	clock       int   // trials run so far, over all learners
	predictedAt []int // by stimulus: the clock after it was last predicted
}

// NewRunner builds a learner with the given values.
func NewRunner(t *Task, v Values) *Runner {
	if v.Assumes() != "" {
		withKey := *t
		withKey.Members = t.members
		t = &withKey
	}
	r := &Runner{model: v.model, task: t, learner: v.model.New(t, v), lapse: v.Float("lapse"), predictedAt: make([]int, len(t.Stimuli))}
	if bias := v.Floats("bias"); slices.Min(bias) != slices.Max(bias) {
		r.bias = bias
	}
	return r
}

// Reset starts a new learner.
func (r *Runner) Reset() { r.learner.Reset() }

// State appends what the learner has learned to facts, if it is an [Inspector].
func (r *Runner) State(facts []Fact) []Fact {
	if inspector, ok := r.learner.(Inspector); ok {
		return inspector.State(facts)
	}
	return facts
}

// Run takes the learner through the steps. For step i it sets p[i*K:(i+1)*K] to
// the probabilities of the K responses, before that step's feedback.
func (r *Runner) Run(steps []Step, p []float64) error {
	k := len(r.task.Categories)
	p = p[:len(steps)*k]
	start := r.clock
	changedAt := start
	for i, step := range steps {
		row := p[i*k : (i+1)*k : (i+1)*k]
		s := Stimulus{X: r.task.Stimuli[step.Stimulus], ID: step.Stimulus}
		if step.Label != None && !r.model.Static {
			r.learner.Predict(s, row)
			r.learner.Learn(s, Feedback{Category: step.Label})
			changedAt = start + i + 1
		} else if at := r.predictedAt[s.ID]; at > changedAt {
			copy(row, p[(at-1-start)*k:])
		} else {
			r.learner.Predict(s, row)
			r.predictedAt[s.ID] = start + i + 1
		}
	}
	r.clock += len(steps)
	return r.respond(p, k)
}

// respond turns the model's probabilities into those of a response.
func (r *Runner) respond(p []float64, k int) error {
	if r.bias != nil {
		for row := range slices.Chunk(p, k) {
			for c, b := range r.bias {
				row[c] *= b
			}
			Normalize(row)
		}
	}
	keep, chance := 1-r.lapse, r.lapse/float64(k)
	for i, x := range p {
		if !(x >= 0 && x <= 1) {
			return fmt.Errorf("%s gave %v as a probability, so its parameters are too extreme for these stimuli; try values nearer the defaults", r.model.Name, x)
		}
		p[i] = keep*x + chance
	}
	return nil
}

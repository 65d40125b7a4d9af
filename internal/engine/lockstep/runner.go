package lockstep

import (
	"math/rand/v2"

	"example.org/varicat/internal/engine/choice"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// Runner is a model.Runner for a group.
type Runner struct {
	group Group
	trial *Trial
	rule  choice.Rule
	x     [][]float64 // by dimension, then stimulus

	responds  bool
	responses [Size]rand.PCG
}

// NewRunner returns nil unless the learner's task and values, which are given, suit a group.
func NewRunner(learner Learner, t *model.Task, v model.Values) *Runner {
	r := &Runner{trial: newTrial(t, Size), responds: v.Traits().Responses}
	if r.group = learner.Lockstep(r.trial); r.group == nil {
		return nil
	}
	r.rule, r.x = choice.New(v, v.Model().Gain, Size), vec.Grid(len(t.Dimensions), len(t.Stimuli), len(t.Stimuli))
	for i, stimulus := range t.Stimuli {
		for d, x := range stimulus {
			r.x[d][i] = x
		}
	}
	return r
}

// Seed starts the streams of learner n: the model's own, and that of the responses.
func (r *Runner) Seed(n int, own, responses uint64) {
	seed.Start(&r.trial.Random[n], own)
	seed.Start(&r.responses[n], responses)
}

// Run takes new learner n through steps[n] and fills p[n], as a model.Runner would
// to within rounding. All get feedback on the same trials. It reports false if they
// have to be run one by one after all.
func (r *Runner) Run(steps *[Size][]model.Step, p *[Size][]float64) bool {
	r.group.Reset()
	for i, first := range steps[0] {
		r.show(steps, i)
		r.trial.Feedback = first.Label != model.None
		if r.group.Predict(r.rule.Columns); !r.rule.Choose(Size) {
			return false
		}
		handOut(p[:], i, r.rule.Columns)
		for n, k := 0, len(r.rule.Columns); r.responds && n < Size; n++ {
			r.trial.Response[n] = float64(choice.Draw(&r.responses[n], p[n][i*k:][:k]))
		}
		if r.trial.Feedback {
			r.group.Learn()
		}
	}
	return true
}

// show sets up every learner's trial i.
func (r *Runner) show(steps *[Size][]model.Step, i int) {
	t := r.trial
	for n := range steps {
		step := steps[n][i]
		t.Stimulus[n], t.Label[n] = step.Stimulus, float64(step.Label)
	}
	for d, all := range r.x {
		x := (*[Size]float64)(t.X[d])
		for n := range x {
			x[n] = all[t.Stimulus[n]]
		}
	}
}

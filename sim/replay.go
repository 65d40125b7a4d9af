package sim

import (
	"context"
	"errors"
	"sync"

	"example.org/varicat/model"
	"example.org/varicat/trials"
)

// Replay is one person's trials, ready for models to go through in the order
// that the person did. It is safe for concurrent use.
type Replay struct {
	// One of each for every fresh learner.
	tasks []*model.Task
	steps [][]model.Step

	feedbackKnown bool
}

// NewReplay prepares one of the table's people, who must have a trial.
func NewReplay(t *trials.Table, person trials.Person) *Replay {
	showings, starts := make([]model.Showing, len(person.Trials)), []int{0}
	for i := range person.Trials {
		trial := &person.Trials[i]
		showings[i] = model.Showing{X: trial.X, Label: trial.Shown, Times: 1}
		if trial.Restart && i > 0 {
			starts = append(starts, i)
		}
	}
	whole, steps := model.NewTask(t.Dimensions, t.Categories, showings)
	if len(starts) == 1 {
		return &Replay{tasks: []*model.Task{whole}, steps: [][]model.Step{steps}, feedbackKnown: t.FeedbackKnown}
	}
	r := &Replay{feedbackKnown: t.FeedbackKnown}
	for i, end := range append(starts[1:], len(showings)) {
		task, steps := model.NewTask(t.Dimensions, t.Categories, showings[starts[i]:end])
		task.Mean, task.Spread = whole.Mean, whole.Spread
		r.tasks, r.steps = append(r.tasks, task), append(r.steps, steps)
	}
	return r
}

// Check says why a model cannot do the person's trials, or returns nil.
func (r *Replay) Check(m model.Model) error {
	switch task := r.tasks[0]; {
	case len(task.Dimensions) == 0:
		return errors.New("the trials have no stimulus coordinates")
	case len(task.Categories) < 2:
		return errors.New("the trials have fewer than two categories")
	case !m.Static && !r.feedbackKnown:
		return errors.New(m.Name + " learns, and nothing says which trials showed feedback")
	}
	return checkAll(m, r.tasks)
}

// Space returns the values that a fit may try for this person.
func (r *Replay) Space(spec model.Spec) (*model.Space, error) {
	if err := r.Check(spec.Model); err != nil {
		return nil, err
	}
	return spec.Space(r.tasks[0])
}

// Values gives each parameter the value that was set, or else its default for this person.
func (r *Replay) Values(spec model.Spec) (model.Values, error) { return defaults(r.Space(spec)) }

// Predict gives the probability of each of the K responses on each trial, before
// that trial's feedback: trial i has p[i*K:(i+1)*K].
func (r *Replay) Predict(ctx context.Context, v model.Values) (p []float64, err error) {
	_, err = r.Run(ctx, v, func(part []float64) { p = append(p, part...) })
	return p, err
}

// buffers spare a fit, which replays thousands of times, from allocating each time.
var buffers = sync.Pool{New: func() any { return new([]float64) }}

// Run is Predict without the list of all trials. It lends the probabilities to
// see, some trials at a time, and returns the last learner as it was at the end.
func (r *Replay) Run(ctx context.Context, v model.Values, see func(p []float64)) (*model.Runner, error) {
	buffer := buffers.Get().(*[]float64)
	defer buffers.Put(buffer)
	var runner *model.Runner
	for i, task := range r.tasks {
		runner = model.NewRunner(task, v)
		for steps := r.steps[i]; len(steps) > 0; steps = steps[min(batch, len(steps)):] {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			part := steps[:min(batch, len(steps))]
			size := len(part) * len(task.Categories)
			if len(*buffer) < size {
				*buffer = make([]float64, size)
			}
			if err := runner.Run(part, *buffer); err != nil {
				return nil, err
			}
			see((*buffer)[:size])
		}
	}
	return runner, nil
}

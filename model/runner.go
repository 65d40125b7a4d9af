package model

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.org/varicat/internal/engine/choice"
	"example.org/varicat/internal/run/seed"
)

// ErrTooExtreme is wrapped by the error of values under which a model breaks down.
// A search takes such values as a poor fit, and stops at any other error.
var ErrTooExtreme = errors.New("its parameters are too extreme for these stimuli; try values nearer the defaults")

// Runner takes a learner through trials. It is the loop behind simulation
// and likelihood, and it applies gain, bias and lapse.
type Runner struct {
	values  Values
	traits  Traits
	task    *Task
	learner Learner
	rule    choice.Rule
	random  rand.PCG

	// A learner that has not changed predicts each stimulus once.
	version     int // goes up whenever the learner may have changed
	predictions []prediction
}

// prediction says where the latest prediction for a stimulus is.
type prediction struct{ version, at int }

// NewRunner builds a learner with the given values.
func NewRunner(t *Task, v Values) *Runner {
	r := &Runner{values: v, traits: v.Traits(), task: t, predictions: make([]prediction, len(t.Stimuli))}
	r.learner, r.rule = NewLearner(t, v, &r.random), choice.New(v, v.model.Gain, choice.Tile)
	return r
}

// NewLearner builds a learner that is ready for its first trial. A random one draws from the source.
func NewLearner(t *Task, v Values, source rand.Source) Learner {
	l := v.model.New(t.Given(v), v)
	if v.Traits().Random {
		l.(Sampler).UseRandom(rand.New(source))
		l.Reset()
	}
	return l
}

// Learner returns the learner, as the model's New built it.
func (r *Runner) Learner() Learner { return r.learner }

// Traits returns the learner's traits.
func (r *Runner) Traits() Traits { return r.traits }

// Seed starts the stream of a random learner. Call it before Reset.
func (r *Runner) Seed(own uint64) { seed.Start(&r.random, own) }

// Reset starts a new learner.
func (r *Runner) Reset() { r.learner.Reset() }

// Tune gives the learner other values of the same model, and keeps what it has
// learned. It reports false if the learner cannot take them, and the Runner is then spent.
func (r *Runner) Tune(v Values) bool {
	if !Retune(r.learner, r.values, v) {
		return false
	}
	r.values, r.traits = v, v.Traits()
	choice.Set(&r.rule, v, v.model.Gain)
	return true
}

// Retune takes a learner from one setting to another, or reports false. Any
// learner can be taken to values that differ only in gain, bias and lapse.
func Retune(l Learner, from, to Values) bool {
	if tuner, ok := l.(Tuner); ok {
		return from.sameWords(to) && from.Traits().Random == to.Traits().Random && tuner.Tune(to)
	}
	return from.SameLearner(to)
}

// Batch hands a run to a learner that is a [Batcher], unless the settings have other words than it.
// Afterward the Runner needs Tune and Reset before its next trial.
func (r *Runner) Batch(ctx context.Context, run Run, settings []Values, p [][]float64) error {
	batcher, is := r.learner.(Batcher)
	if !is || slices.ContainsFunc(settings, func(v Values) bool { return !r.values.sameWords(v) }) {
		return errors.ErrUnsupported
	}
	return batcher.Batch(ctx, run, settings, p)
}

// State appends what the learner has learned to facts, if it is an [Inspector]. The Runner may be nil.
func (r *Runner) State(facts []Fact) []Fact {
	if r == nil {
		return facts
	}
	if inspector, ok := r.learner.(Inspector); ok {
		return inspector.State(facts)
	}
	return facts
}

// Run takes the learner through the steps. For step i it sets p[i*K:(i+1)*K] to
// the probabilities of the K responses, before that step's feedback. A learner
// that needs its responses draws them from its own stream.
func (r *Runner) Run(steps []Step, p []float64) error {
	if r.traits.Responses {
		return r.Respond(steps, p, func(_ int, p []float64) int { return choice.Draw(&r.random, p) })
	}
	r.Follow(steps, nil, p)
	return r.choose(p[:len(steps)*len(r.task.Categories)])
}

// Respond is Run for a simulated participant, whose response on step i, or None, respond picks.
func (r *Runner) Respond(steps []Step, p []float64, respond func(i int, p []float64) int) error {
	k := len(r.task.Categories)
	for i, step := range steps {
		s, row := r.task.Stimulus(step), p[i*k:][:k:k]
		r.learner.Predict(s, row)
		if err := r.choose(row); err != nil {
			return err
		}
		r.traits.Teach(r.learner, s, Feedback{Category: step.Label, Response: respond(i, row)})
	}
	return nil
}

// Follow is Run for a real participant, whose responses are given. It leaves in p
// what the learner predicts, as gain, bias and lapse belong to the likelihood.
func (r *Runner) Follow(steps []Step, responses []int, p []float64) {
	k, static := len(r.task.Categories), r.values.model.Static
	r.version++
	for i, step := range steps {
		if static || step.Label == None && !r.traits.Unlabeled {
			r.predict(step, p, i*k)
			continue
		}
		r.version++
		s, f := r.task.Stimulus(step), Feedback{Category: step.Label, Response: None}
		if r.traits.Responses {
			f.Response = responses[i]
		}
		r.learner.Predict(s, p[i*k:][:k:k])
		if step.Label != None {
			r.learner.Learn(s, f)
		} else {
			r.learner.(Observer).Observe(s, f)
		}
	}
}

// predict fills the row that starts at p[at], on a trial that teaches nothing.
func (r *Runner) predict(step Step, p []float64, at int) {
	k := len(r.task.Categories)
	row, latest := p[at:][:k:k], &r.predictions[step.Stimulus]
	if latest.version == r.version {
		copy(row, p[latest.at:])
		return
	}
	*latest = prediction{r.version, at}
	r.learner.Predict(r.task.Stimulus(step), row)
}

func (r *Runner) choose(p []float64) error {
	if !r.rule.Apply(p) {
		return r.values.TooExtreme()
	}
	return nil
}

// TooExtreme is the error of values under which the model gave no probability.
func (v Values) TooExtreme() error {
	return fmt.Errorf("%s gave no probability, so %w", v.model.Name, ErrTooExtreme)
}

// Teach ends a trial that a learner with these traits has just predicted.
func (t Traits) Teach(l Learner, s Stimulus, f Feedback) {
	if !t.Responses {
		f.Response = None
	}
	if f.Category != None {
		l.Learn(s, f)
	} else if t.Unlabeled {
		l.(Observer).Observe(s, f)
	}
}

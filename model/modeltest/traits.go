package modeltest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"example.org/varicat/internal/engine/choice"
	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// checkInterfaces holds a learner to the methods that its traits call for.
func checkInterfaces(m model.Model, s session) error {
	task, _ := s.task()
	v, err := s.values(m, task, nil)
	if err != nil {
		return err
	}
	traits, learner := v.Traits(), m.New(task.Given(v), v)
	if _, is := learner.(model.Observer); traits.Unlabeled && !is {
		return errors.New("a learner with the trait Unlabeled must be a model.Observer")
	}
	if _, is := learner.(model.Sampler); traits.Random && !is {
		return errors.New("a learner with the trait Random must be a model.Sampler")
	}
	if traits.RandomStart && !traits.Random {
		return errors.New("a learner with the trait RandomStart must have the trait Random too")
	}
	return nil
}

// checkOrderFree reverses the trials, and then asks about every stimulus.
func checkOrderFree(m model.Model, s session) error {
	runner, task, steps, err := s.runner(m, nil)
	if err != nil || !runner.Traits().OrderFree {
		return err
	}
	var after [2][]float64
	for i := range after {
		restart(runner)
		trials := slices.Clone(steps)
		for id := range task.Stimuli {
			trials = append(trials, model.Step{Stimulus: id, Label: model.None})
		}
		p, err := run(runner, task, trials)
		if err != nil {
			return err
		}
		after[i] = p[len(steps)*s.categories:]
		slices.Reverse(steps)
	}
	if !near(after[0], after[1], 1e-7) {
		return errors.New("it has the trait OrderFree, but the reversed trials teach it something else")
	}
	return nil
}

// checkCopy copies a random learner in mid-learning into one that has learned something else.
func checkCopy(m model.Model, s session) error {
	original, task, steps, err := s.runner(m, nil)
	if err != nil || !original.Traits().Random {
		return err
	}
	other, _, _, _ := s.runner(m, nil)
	other.Seed(99)
	other.Reset()
	half := len(steps) / 2
	_, err = run(original, task, steps[:half])
	_, otherErr := run(other, task, steps[half/2:])
	if err := errors.Join(err, otherErr); err != nil {
		return err
	}
	other.Learner().(model.Sampler).CopyState(original.Learner())
	original.Seed(7)
	other.Seed(7)
	if original.Traits().RandomStart { // it must not matter
		other.Seed(8)
	}
	want, err := run(original, task, steps[half:]) // first, so that any state they share shows
	got, otherErr := run(other, task, steps[half:])
	if err := errors.Join(err, otherErr); err != nil || slices.Equal(got, want) {
		return err
	}
	return errors.New("after CopyState, it differs from the learner that it copied, although it has the same random numbers or the trait RandomStart")
}

// checkTune takes a learner from other values to the session's, and then gives it those again in mid-learning.
func checkTune(m model.Model, s session) error {
	want, err := s.predict(m, nil)
	if err != nil {
		return err
	}
	runner, task, steps, err := s.runner(m, func(space *model.Space) model.Values {
		random, point := rand.New(rand.NewPCG(3, 4)), make([]float64, len(space.Axes()))
		for i := range point {
			point[i] = .3 + .3*random.Float64()
		}
		return space.At(0, point)
	})
	if err != nil {
		return err
	}
	if _, is := runner.Learner().(model.Tuner); !is {
		return nil
	}
	v, _ := s.values(m, task, nil)
	if _, err := run(runner, task, steps); err != nil || !runner.Tune(v) {
		return err
	}
	restart(runner)
	half := len(steps) / 2
	got, err := run(runner, task, steps[:half])
	if err != nil {
		return err
	}
	if !slices.Equal(got, want[:len(got)]) {
		return errors.New("after Tune and Reset it differs from a new learner")
	}
	if !runner.Tune(v) {
		return errors.New("its Tune refuses the values that it has")
	}
	if got, err = run(runner, task, steps[half:]); err == nil && !near(got, want[half*s.categories:], 1e-9) {
		return errors.New("its Tune loses what it has learned")
	}
	return err
}

// checkChoiceApart gives a Tuner another gain and lapse.
func checkChoiceApart(m model.Model, s session) error {
	runner, task, steps, err := s.runner(m, nil)
	if err != nil {
		return err
	}
	_, tunes := runner.Learner().(model.Tuner)
	if traits := runner.Traits(); !tunes || traits.Unlabeled || traits.Responses || traits.Random {
		return nil
	}
	v, _ := s.values(m, task, nil)
	other := v.Spec().Fix(model.Value{Name: "lapse", Number: .37})
	if m.Gain != "" {
		other = other.Fix(model.Value{Name: m.Gain, Number: 1.7 * v.Float(m.Gain)})
	}
	run := model.Run{Task: task, Steps: steps, Responses: responsesTo(task, steps)}
	space, err := other.Space(task) // an error means that the model does not allow those values
	if err == nil && !slices.Equal(trialByTrial(run, v), trialByTrial(run, space.Defaults())) {
		return errors.New("it is a Tuner, but its Gain or lapse changes what Predict gives; leave those to the engine")
	}
	return nil
}

// checkBatch compares the probabilities of a whole run with the learner's, in batches of several sizes.
func checkBatch(m model.Model, s session) error {
	task, steps := s.task()
	first, err := s.values(m, task, nil)
	if err != nil {
		return err
	}
	settings, random := []model.Values{first}, rand.New(rand.NewPCG(5, 6))
	for range 10 {
		v, _ := s.values(m, task, func(space *model.Space) model.Values {
			point := make([]float64, len(space.Axes()))
			for i := range point {
				point[i] = .1 + .4*random.Float64()
			}
			return space.At(0, point)
		})
		settings = append(settings, v)
	}
	batch := m.Batch
	if batch == nil {
		batch = model.NewRunner(task, first).Batch
	}
	run := model.Run{Task: task.Given(first), Steps: steps, Responses: responsesTo(task, steps)}
	for _, settings := range [][]model.Values{settings, settings[1:], settings[:1]} {
		got := vec.Grid(len(settings), len(steps)*s.categories, len(steps)*s.categories)
		if err := batch(context.Background(), run, settings, got); errors.Is(err, errors.ErrUnsupported) {
			continue
		} else if err != nil {
			return err
		}
		for n, v := range settings {
			want, rule := trialByTrial(run, v), choice.New(v, m.Gain, choice.Tile)
			if rule.Apply(got[n]) != rule.Apply(want) || !near(got[n], want, 1e-9) {
				return fmt.Errorf("setting %d of a Batch differs from the learner: %v", n+1, v.All())
			}
		}
	}
	return nil
}

func trialByTrial(run model.Run, v model.Values) []float64 {
	k := len(run.Task.Categories)
	p, learner := make([]float64, len(run.Steps)*k), model.NewLearner(run.Task, v, rand.NewPCG(1, 1))
	for i, step := range run.Steps {
		learner.Predict(run.Task.Stimulus(step), p[i*k:][:k])
		v.Traits().Teach(learner, run.Task.Stimulus(step), model.Feedback{Category: step.Label, Response: run.Responses[i]})
	}
	return p
}

func near(a, b []float64, tolerance float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return x == y || math.Abs(x-y) <= tolerance*max(1, math.Abs(y)) })
}

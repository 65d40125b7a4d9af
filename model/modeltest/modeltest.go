// Package modeltest holds the checks that every model must pass. A model's
// test needs one line:
//
//	func TestMine(t *testing.T) { modeltest.Run(t, Mine()) }
//
// The checks follow the traits that the model declares, never its name.
package modeltest

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"example.org/varicat/model"
)

// Run checks a model on simulated tasks of 1 to 40 dimensions and 2 to 7
// categories, leaving out those that the model says it does not suit.
func Run(t *testing.T, m model.Model) {
	t.Helper()
	if err := checkDescriptor(m); err != nil {
		t.Fatal(err)
	}
	sessions := slices.DeleteFunc(newSessions(m.Cues), func(s session) bool {
		task, _ := s.task()
		return m.Check(task) != nil
	})
	if len(sessions) == 0 {
		t.Fatalf("%s suits none of the tasks", m.Name)
	}
	if m.Traits != nil { // a trait may come only with a parameter that is off by default
		for _, s := range sessions[:min(3, len(sessions))] {
			s.name, s.freed = s.name+", all parameters in use", true
			sessions = append(sessions, s)
		}
	}
	for i, c := range checks() {
		passed := t.Run(c.name, func(t *testing.T) {
			for _, s := range sessions {
				if err := c.check(m, s); err != nil {
					t.Errorf("%s: %v", s.name, err)
				}
			}
		})
		if i == 0 && !passed { // the engine cannot run it
			return
		}
	}
}

type namedCheck struct {
	name  string
	check func(model.Model, session) error
}

func checks() []namedCheck {
	return []namedCheck{
		{"methods that its traits need", checkInterfaces},
		{"probabilities", checkProbabilities},
		{"no peeking", checkNoPeeking},
		{"any units", checkUnits},
		{"reset equals new", checkReset},
		{"predicting changes nothing", checkFrozen},
		{"no allocation", checkAllocation},
		{"any order", checkOrderFree},
		{"a copy goes on alike", checkCopy},
		{"tuned equals new", checkTune},
		{"learning apart from choice", checkChoiceApart},
		{"a batch equals the learner", checkBatch},
	}
}

func checkDescriptor(m model.Model) error {
	name := regexp.MustCompile(`^[A-Za-z][\w-]*$`)
	if !name.MatchString(m.Name) || m.Summary == "" || m.New == nil {
		return fmt.Errorf("model %q needs a Name of letters, digits, - and _, a Summary, and New", m.Name)
	}
	names := m.Names()
	for i, n := range names {
		if !name.MatchString(n) || slices.Index(names, n) != i {
			return fmt.Errorf("parameter %q needs a name of its own, of letters, digits, - and _", n)
		}
	}
	if m.Gain != "" && !slices.ContainsFunc(m.Params, func(p model.Param) bool { return p.Name == m.Gain && !p.Allowed.Has(0) }) {
		return fmt.Errorf("the Gain, %q, must name a parameter that is above 0", m.Gain)
	}
	for _, p := range m.AllParams() {
		switch {
		case p.Doc == "":
			return fmt.Errorf("%s has no Doc", p.Name)
		case p.Choices != nil || p.SumsToOne:
		case !(p.From < p.To) || p.Log && p.From <= 0:
			return fmt.Errorf("%s needs a search range with From below To, and above 0 if it is on a log scale", p.Name)
		case p.Unit == nil && !(p.Allowed.Has(p.Default) && p.Allowed.Has(p.From) && p.Allowed.Has(p.To)):
			return fmt.Errorf("%s has a default or a search range that is not %v", p.Name, p.Allowed)
		}
	}
	return nil
}

// checkProbabilities frees every parameter, and tries the corners and the inside of the search space.
func checkProbabilities(m model.Model, s session) error {
	const tries = 60
	if s.freed {
		return nil
	}
	task, steps := s.task()
	spec := allFree(m, task)
	random := rand.New(rand.NewPCG(1, 2))
	for try := range tries {
		for _, p := range m.Params {
			if p.Choices != nil {
				words := p.Choices(task)
				spec = spec.With(p.Name, words[random.IntN(len(words))])
			}
		}
		space, err := spec.Space(task)
		if err != nil {
			return err
		}
		point := make([]float64, len(space.Axes()))
		for i := range point {
			point[i] = []float64{0, 1, random.Float64(), float64(random.IntN(2))}[min(try, 2+try%2)]
		}
		v := space.At(0, point)
		runner := model.NewRunner(task, v)
		p, err := run(runner, task, steps)
		if err != nil {
			return fmt.Errorf("%w: %v", err, v.All())
		}
		for row := range slices.Chunk(p, len(task.Categories)) {
			total := 0.0
			for _, share := range row {
				total += share
			}
			if math.Abs(total-1) > 1e-9 {
				return fmt.Errorf("probabilities %v sum to %v with %v", row, total, v.All())
			}
		}
		for _, f := range runner.State(nil) {
			if math.IsNaN(f.Value) || math.IsInf(f.Value, 0) {
				return fmt.Errorf("the state has %v with %v", f, v.All())
			}
		}
	}
	return nil
}

// checkNoPeeking changes the labels from some trial on, which must change no prediction up to that trial.
func checkNoPeeking(m model.Model, s session) error {
	before, err := s.predict(m, nil)
	if err != nil {
		return err
	}
	for _, from := range []int{0, 1, 5, len(s.showings) / 2} {
		after, err := s.relabeled(from).predict(m, nil)
		if err != nil {
			return err
		}
		upTo := (from + 1) * s.categories
		if !slices.Equal(before[:upTo], after[:upTo]) {
			return fmt.Errorf("a prediction up to trial %d depends on the label of that trial or a later one", from+1)
		}
	}
	return nil
}

// checkUnits tries the defaults, and a point of the search space. At the point it
// uses powers of two, which round nothing, as a model may be chaotic there.
func checkUnits(m model.Model, s session) error {
	if m.Cues || s.freed {
		return nil
	}
	for _, c := range []struct {
		factor float64
		pick   func(*model.Space) model.Values
	}{{1000, nil}, {.001, nil}, {1024, inside}, {1. / 1024, inside}} {
		want, err := s.predict(m, c.pick)
		if err != nil {
			return err
		}
		got, err := s.scaled(c.factor).predict(m, c.pick)
		if err != nil {
			return err
		}
		for i := range want {
			if math.Abs(got[i]-want[i]) > 1e-7 {
				return fmt.Errorf("with the stimuli times %v, trial %d gives %v, not %v; a parameter may lack a Unit", c.factor, i/s.categories+1, got[i], want[i])
			}
		}
	}
	return nil
}

func checkReset(m model.Model, s session) error {
	want, err := s.predict(m, nil)
	if err != nil {
		return err
	}
	runner, task, steps, err := s.runner(m, nil)
	if err != nil {
		return err
	}
	backward := slices.Clone(steps)
	slices.Reverse(backward)
	if _, err := run(runner, task, backward); err != nil {
		return err
	}
	restart(runner)
	got, err := run(runner, task, steps)
	if err == nil && !slices.Equal(got, want) {
		return errors.New("after Reset it differs from a new learner")
	}
	return err
}

// checkFrozen puts a trial without feedback before every trial.
func checkFrozen(m model.Model, s session) error {
	want, err := s.predict(m, nil)
	if err != nil {
		return err
	}
	runner, task, steps, err := s.runner(m, nil)
	if err != nil || runner.Traits().Unlabeled {
		return err
	}
	for i, step := range steps {
		got, err := run(runner, task, []model.Step{{Stimulus: i * 7 % len(task.Stimuli), Label: model.None}, step})
		if err != nil {
			return err
		}
		if !slices.Equal(got[s.categories:], want[i*s.categories:(i+1)*s.categories]) {
			return fmt.Errorf("trials without feedback changed the prediction on trial %d", i+1)
		}
	}
	return nil
}

func checkAllocation(m model.Model, s session) error {
	runner, _, steps, err := s.runner(m, nil)
	if err != nil {
		return err
	}
	p := make([]float64, len(steps)*s.categories)
	if n := testing.AllocsPerRun(3, func() {
		runner.Reset()
		err = runner.Run(steps, p)
	}); n > 0 {
		return fmt.Errorf("a learner's trials allocate %v times", n)
	}
	return err
}

// Package model is the contract between a theory of category learning and the
// engine that simulates and fits it.
//
// A theory is a [Model]: a descriptor that names its parameters and builds a
// [Learner]. The engine does the rest, once for all models: defaults, fixing and
// counting of parameters, the choice rule, response bias and lapses. Package modeltest holds the
// checks that every model must pass.
package model

import (
	"fmt"
	"slices"
	"time"
)

// Model describes a theory.
type Model struct {
	Name    string // as typed after -m
	Summary string // one line
	Source  string // the publications that define it
	Doc     string // how it works, with its equations, in Markdown

	// Params are the model's own parameters. The engine adds [Bias] and [Lapse]
	// unless they are listed here. A parameter's Unit may read those before it.
	Params  []Param
	Aliases []Alias
	// Distinct names the parameters that mean something else than those of the same
	// name in other models, so that one setting never goes to both.
	Distinct []string

	// Gain, if set, names a parameter g. Predict then gives each category's
	// evidence e, or −Inf for none, and its strength is exp(g × e).
	Gain string

	Static bool // it learns nothing, so it needs no feedback
	Cues   bool // its stimuli are cues that are absent (0) or present (1), which have no units

	// Rugged says that its likelihood may have narrow peaks which descents from a dozen
	// starts give no sign of, as a learner that is chaotic or jumps between clusters has. A fit then always looks for them.
	Rugged bool

	// Traits, if set, gives the traits of the learner that has these values.
	Traits func(Values) Traits

	// Suits, if set, says why the model cannot do a task, in words that follow
	// its name: "needs two categories".
	Suits func(*Task) error
	// Assumes, if set, returns a short statement such as "centers=known" when the
	// values let the learner know labels ahead of time. Only then does the
	// learner get Task.Members, and every output carries the statement.
	Assumes func(Values) string
	// New builds a learner that is ready for its first trial. It allocates all
	// that the learner needs, and keeps the task and the values unchanged.
	New func(*Task, Values) Learner
	// Batch, if set, stands in for the learner when a person's trials are replayed.
	Batch BatchFunc

	// TimeUnit, if it is not 0, puts a linear ballistic accumulator behind the model, which
	// then accounts for response times too. It is the unit in which trials give those.
	// Packages sim and likelihood apply the accumulator; a [Runner] does not.
	TimeUnit time.Duration

	beforeRace bool // see Values.BeforeRace
}

// AllParams returns the model's parameters with those that the engine adds.
func (m Model) AllParams() []Param {
	params := slices.Clone(m.Params)
	if m.TimeUnit != 0 {
		params = append(params, accumulator(m.TimeUnit)...)
	}
	for _, shared := range []Param{Bias(), Lapse()} {
		if !slices.ContainsFunc(m.Params, func(p Param) bool { return p.Name == shared.Name }) {
			params = append(params, shared)
		}
	}
	return params
}

// Names lists all that can be set: the parameters and their aliases.
func (m Model) Names() []string {
	var names []string
	for _, p := range m.AllParams() {
		names = append(names, p.Name)
	}
	for _, a := range m.Aliases {
		names = append(names, a.Name)
	}
	return names
}

// Check says why the model cannot do a task, or returns nil.
func (m Model) Check(t *Task) error {
	if m.Cues {
		for _, x := range t.Stimuli {
			if d := slices.IndexFunc(x, func(v float64) bool { return v != 0 && v != 1 }); d >= 0 {
				return fmt.Errorf("%s takes cues that are 0 (absent) or 1 (present), but %s is %v in one stimulus", m.Name, t.Dimensions[d], x[d])
			}
		}
	}
	if len(t.Experience) > 0 && t.Lessons == 0 && !m.Static && !m.TakesExperience() {
		return fmt.Errorf("%s takes no experience, and no trial has feedback, so it has nothing to learn from", m.Name)
	}
	if m.Suits != nil {
		if err := m.Suits(t); err != nil {
			return fmt.Errorf("%s %w", m.Name, err)
		}
	}
	return m.checkTimed()
}

// Learner is one simulated participant. It does not allocate on a trial.
type Learner interface {
	// Reset forgets all that was learned.
	Reset()
	// Predict sets p to the strength of each category (but see Model.Gain). The
	// engine chooses in proportion to strength, and guesses if all are 0.
	// Predict changes nothing that a later prediction depends on.
	Predict(s Stimulus, p []float64)
	// Learn is called on trials with feedback, always right after Predict for
	// the same stimulus, so it may reuse what Predict worked out.
	Learn(s Stimulus, f Feedback)
}

// Stimulus is what a trial shows.
type Stimulus struct {
	X  []float64 // its coordinates; read only
	ID int       // its index in Task.Stimuli
}

// Feedback is what a learner is told after a trial.
type Feedback struct {
	Category int
	// Response is the participant's own. It is None if there was none, and
	// always for a learner without the trait Responses.
	Response int
}

// Inspector is a Learner that can show what it has learned.
type Inspector interface {
	// State appends the learner's present state to facts.
	State(facts []Fact) []Fact
}

// Fact is one number of a learner's state.
type Fact struct {
	Subject
	Value float64
}

// Subject says what a Fact is about. Each index is [None] where it does not apply.
type Subject struct {
	Quantity  string // such as "width"
	Category  int
	Dimension int
	Stimulus  int // index into Task.Stimuli
}

// None stands for no category, dimension or stimulus.
const None = -1

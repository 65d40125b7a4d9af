package model

import (
	"fmt"
	"strconv"
)

// Values is a model with a value for every parameter, in the stimuli's own
// units. Asking for a name that the model does not have is a bug, and panics.
type Values struct {
	model   *Model
	entries []entry
}

type entry struct {
	name    string
	labels  []string // of the numbers: "attention.size"
	numbers []float64
	word    string
}

// Value is one number or word of a Values.
type Value struct {
	Name   string // "c", or "attention.size"
	Number float64
	Word   string // if the parameter is a choice
}

// String gives the value in full, as --set takes it.
func (v Value) String() string {
	if v.Word != "" {
		return v.Word
	}
	return strconv.FormatFloat(v.Number, 'g', -1, 64)
}

// Model returns the model that the values are for.
func (v Values) Model() Model { return *v.model }

// Assumes returns the statement that outputs must carry if these values let the
// learner know labels ahead of time, and otherwise "".
func (v Values) Assumes() string {
	if v.model.Assumes == nil {
		return ""
	}
	return v.model.Assumes(v)
}

// Spec returns the spec that fixes every parameter at these values, so that the
// learner stays the same when the task changes.
func (v Values) Spec() Spec {
	s := Spec{Model: *v.model, Set: map[string]string{}}
	for _, value := range v.All() {
		s.Set[value.Name] = value.String()
	}
	return s
}

// Float returns a parameter that is a single number.
func (v Values) Float(name string) float64 { return v.find(name).numbers[0] }

// Floats returns a parameter's numbers. They are read only.
func (v Values) Floats(name string) []float64 { return v.find(name).numbers }

// Choice returns a parameter that is a word.
func (v Values) Choice(name string) string { return v.find(name).word }

// All lists every value, in the order of the model's parameters.
func (v Values) All() []Value {
	var all []Value
	for _, e := range v.entries {
		if e.word != "" {
			all = append(all, Value{Name: e.name, Word: e.word})
		}
		for i, x := range e.numbers {
			all = append(all, Value{Name: e.labels[i], Number: x})
		}
	}
	return all
}

func (v Values) find(name string) *entry {
	for i := range v.entries {
		if v.entries[i].name == name {
			return &v.entries[i]
		}
	}
	panic(fmt.Sprintf("model: no parameter %q", name))
}

package modeltest

import (
	"math"
	"slices"
	"testing"

	"example.org/varicat/model"
)

// counter answers by how often it has seen each label. Its faults can be turned on one by one.
type counter struct {
	fault  string
	task   *model.Task
	counts []float64
	tilt   float64
}

func (c *counter) Reset() {
	if c.fault != "reset equals new" {
		clear(c.counts)
	}
}

func (c *counter) Learn(_ model.Stimulus, f model.Feedback) { c.counts[f.Category]++ }

func (c *counter) Predict(s model.Stimulus, p []float64) {
	copy(p, c.counts)
	switch c.fault {
	case "no peeking":
		for _, m := range c.task.Members {
			p[m.Category] += m.Count
		}
	case "any units":
		p[0] += math.Abs(s.X[0])
	case "predicting changes nothing":
		c.counts[0]++
	case "no allocation":
		c.counts = slices.Clone(c.counts)
	case "probabilities":
		p[0] -= math.Floor(c.tilt) // negative only at the end of the range
	}
}

func TestEachCheckCatchesItsFaultAndNoOther(t *testing.T) {
	for _, fault := range checks() {
		m := model.Model{
			Name: "counter", Summary: "counts labels",
			Params:  []model.Param{{Name: "tilt", Allowed: model.Between(0, 1), To: 1}},
			Assumes: func(model.Values) string { return "the key" },
			New: func(t *model.Task, v model.Values) model.Learner {
				return &counter{tilt: v.Float("tilt"), fault: fault.name, task: t, counts: make([]float64, len(t.Categories))}
			},
		}
		for _, c := range checks() {
			if err := c.check(m, newSession(2, 2, false)); (err != nil) != (c.name == fault.name) {
				t.Errorf("with a fault of %q, the check %q gives: %v", fault.name, c.name, err)
			}
		}
	}
}

func TestDescriptorFaults(t *testing.T) {
	good := model.Param{Name: "c", Doc: "doc", Default: 1, Allowed: model.Positive(), From: 1, To: 2}
	for name, change := range map[string]func(*model.Param){
		"":            func(*model.Param) {},
		"dotted name": func(p *model.Param) { p.Name = "c.d" },
		"no range":    func(p *model.Param) { p.To = 1 },
		"bad default": func(p *model.Param) { p.Default = 0 },
	} {
		p := good
		change(&p)
		err := checkDescriptor(model.Model{Name: "m", Summary: "s", Params: []model.Param{p}, New: func(*model.Task, model.Values) model.Learner { return nil }})
		if (err != nil) != (name != "") {
			t.Errorf("%q: %v", name, err)
		}
	}
}

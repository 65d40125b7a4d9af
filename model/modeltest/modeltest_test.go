package modeltest

import (
	"context"
	"math"
	"math/rand/v2"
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

func wrapped(build func(*model.Task, model.Values) model.Learner, wrap func(*counter) model.Learner) func(*model.Task, model.Values) model.Learner {
	return func(t *model.Task, v model.Values) model.Learner { return wrap(build(t, v).(*counter)) }
}

type forgetful struct{ *counter }

func (l forgetful) Learn(s model.Stimulus, f model.Feedback) {
	l.counts[0] /= 2
	l.counter.Learn(s, f)
}

type uncopied struct{ *counter }

func (uncopied) UseRandom(*rand.Rand)    {}
func (uncopied) CopyState(model.Learner) {}

type resetByTune struct{ *counter }

func (l resetByTune) Tune(model.Values) bool {
	l.Reset()
	return true
}

type lapsing struct {
	*counter
	lapse float64
}

func (l *lapsing) Tune(v model.Values) bool {
	l.lapse = v.Float("lapse")
	return true
}

func (l *lapsing) Learn(_ model.Stimulus, f model.Feedback) {
	l.counts[f.Category] += 1 + float64(f.Category)*l.lapse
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
		switch fault.name {
		case "methods that its traits need":
			m.Traits = func(model.Values) model.Traits { return model.Traits{Unlabeled: true} }
			if fault.check(m, newSession(2, 2, false)) == nil {
				t.Error("a missing method passes")
			}
			continue // the other checks cannot run it
		case "any order":
			m.Traits = func(model.Values) model.Traits { return model.Traits{OrderFree: true} }
			m.New = wrapped(m.New, func(c *counter) model.Learner { return forgetful{c} })
		case "a copy goes on alike":
			m.Traits = func(model.Values) model.Traits { return model.Traits{Random: true} }
			m.New = wrapped(m.New, func(c *counter) model.Learner { return uncopied{c} })
		case "tuned equals new":
			m.New = wrapped(m.New, func(c *counter) model.Learner { return resetByTune{c} })
		case "learning apart from choice":
			build := m.New
			m.New = func(t *model.Task, v model.Values) model.Learner {
				return &lapsing{build(t, v).(*counter), v.Float("lapse")}
			}
		case "a batch equals the learner":
			m.Batch = func(context.Context, model.Run, []model.Values, [][]float64) error { return nil }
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

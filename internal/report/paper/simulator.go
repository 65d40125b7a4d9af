package paper

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.org/varicat/model"
	"example.org/varicat/sim"
	"example.org/varicat/study"
)

// simulator runs simulations. After an error it keeps that error and does no more
// work, so that a list of simulations needs one check, at its end.
type simulator struct {
	ctx    context.Context
	models []model.Model
	seed   uint64
	err    error
}

// study returns a built-in study's first condition. The second is its mirror
// image, which no model here can tell from it.
func (b *simulator) study(name string) *study.Study {
	s, err := study.Builtin(name)
	if err != nil {
		b.err = err
		return nil
	}
	s.Conditions = s.Conditions[:1]
	return s
}

// spec takes a model's name, and then names and values of parameters in turn.
func (b *simulator) spec(name string, settings ...string) model.Spec {
	i := slices.IndexFunc(b.models, func(m model.Model) bool { return m.Name == name })
	if i < 0 {
		b.err = fmt.Errorf("this program was built without the model %s, which the paper needs", name)
		return model.Spec{}
	}
	spec := model.Spec{Model: b.models[i]}
	for pair := range slices.Chunk(settings, 2) {
		spec = spec.With(pair[0], pair[1])
	}
	return spec
}

func (b *simulator) prepare(s *study.Study, spec model.Spec) (d *sim.Design, v model.Values, ok bool) {
	if b.err == nil {
		d = sim.New(s)
		v, b.err = d.Values(spec)
	}
	return d, v, b.err == nil
}

func (b *simulator) settings(s *study.Study, spec model.Spec) map[string]string {
	settings := map[string]string{}
	if _, v, ok := b.prepare(s, spec); ok {
		for _, value := range v.All() {
			settings[value.Name] = value.String()
		}
	}
	return settings
}

// choices simulates n learners, and returns a way to look up P(high).
func (b *simulator) choices(s *study.Study, spec model.Spec, n int) func(phase, item string) sim.Mean {
	var choices []sim.Choice
	if d, v, ok := b.prepare(s, spec); ok {
		choices, b.err = d.Items(b.ctx, v, sim.Options{Learners: n, Seed: b.seed})
	}
	return func(phase, item string) sim.Mean {
		for _, c := range choices {
			if c.Phase == phase && c.Item == item {
				return c.P[high]
			}
		}
		return sim.Mean{Value: math.NaN()}
	}
}

// atBorder gives P(high) at the border item in the study's last phase.
func (b *simulator) atBorder(s *study.Study, spec model.Spec, n int) sim.Mean {
	return b.choices(s, spec, n)(s.Phases[len(s.Phases)-1].Name, border)
}

// learn runs the study as written, and again with the border item probed around
// each block. A probe has no feedback, so it changes nothing in the learner.
func (b *simulator) learn(s *study.Study, spec model.Spec, n int) (l learning) {
	training, transfer := s.Phases[0], s.Phases[1]
	pHigh := b.choices(s, spec, n)
	for _, item := range s.Conditions[0].Items {
		l.byItem = append(l.byItem, pHigh(transfer.Name, item.Name))
	}
	probed := s.Clone()
	probed.Phases = nil
	for block := range training.Blocks + 1 {
		if one := training; block > 0 {
			one.Name, one.Blocks = training.Name+strconv.Itoa(block), 1
			probed.Phases = append(probed.Phases, one)
		}
		probed.Phases = append(probed.Phases, study.Phase{Name: strconv.Itoa(block), Select: study.Named, Items: []string{border}, Blocks: 1})
	}
	pHigh = b.choices(probed, spec, min(n, curveLearners))
	for block := range training.Blocks + 1 {
		l.byBlock = append(l.byBlock, pHigh(strconv.Itoa(block), border))
	}
	return l
}

// states gives a model's state before and after the study's training.
func (b *simulator) states(s *study.Study, spec model.Spec, n int) (before, after []sim.State) {
	var all []sim.State
	if d, v, ok := b.prepare(s, spec); ok {
		all, b.err = d.States(b.ctx, v, sim.Options{Learners: n, Seed: b.seed})
	}
	for _, state := range all {
		if training := s.Phases[0]; state.Block == 0 {
			before = append(before, state)
		} else if state.Phase == training.Name && state.Block == training.Blocks {
			after = append(after, state)
		}
	}
	return before, after
}

func stateOf(states []sim.State, quantity, category string) sim.Mean {
	for _, s := range states {
		if s.Quantity == quantity && s.Category == category {
			return s.Mean
		}
	}
	return sim.Mean{Value: math.NaN()}
}

// withGap moves the categories equally, until their nearest members are gap
// pixels apart. The border item stays halfway between them.
func withGap(s *study.Study, gap float64) *study.Study {
	s = s.Clone()
	step := map[string]float64{"low": (paperGap - gap) / 2, "high": (gap - paperGap) / 2}
	for _, item := range s.Conditions[0].Items {
		item.At[0] += step[item.Category]
	}
	return s
}

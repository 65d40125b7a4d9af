package likelihood

import (
	"context"

	"example.org/varicat/model"
)

// State is what a learner brings to one trial, before its feedback.
type State struct {
	Place int
	Task  *model.Task // to whose stimuli the facts refer
	Facts []model.Fact
}

// States lends each trial's state to see, unless the learner is no [model.Inspector]. For a random
// learner a fact is the mean of the particles that have it, weighted by the person's earlier responses.
func (l *Likelihood) States(ctx context.Context, v model.Values, see func(State)) error {
	var state State
	var own []model.Fact
	var weights []float64            // by fact
	index := map[model.Subject]int{} // of the facts
	flush := func() {
		if len(state.Facts) > 0 {
			see(state)
		}
		state.Facts, weights = state.Facts[:0], weights[:0]
		clear(index)
	}
	err := l.Walk(ctx, v, func(one Particle) {
		inspector, ok := one.learner.(model.Inspector)
		if !ok || one.Weight == 0 {
			return
		}
		if one.Place != state.Place {
			flush()
		}
		state.Place, state.Task, own = one.Place, one.task, inspector.State(own[:0])
		for _, fact := range own {
			if i, known := index[fact.Subject]; known {
				weights[i] += one.Weight
				state.Facts[i].Value += one.Weight / weights[i] * (fact.Value - state.Facts[i].Value)
			} else {
				index[fact.Subject] = len(weights)
				state.Facts, weights = append(state.Facts, fact), append(weights, one.Weight)
			}
		}
	})
	if err == nil {
		flush()
	}
	return err
}

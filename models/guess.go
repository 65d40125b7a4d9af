package models

import "example.org/varicat/model"

// Guess is the baseline that ignores the stimulus.
func Guess() model.Model {
	bias, lapse := model.Bias(), model.Lapse()
	bias.Fixed, lapse.Fixed = false, true
	return model.Model{
		Name: "guess", Summary: "chance, with a preference for each response",
		Doc: `Every response has the probability of its bias, whatever the stimulus. A fit
frees bias. It leaves lapse at 0, since bias alone can give any rate of responses.`,
		Params: []model.Param{bias, lapse},
		Static: true,
		New:    func(*model.Task, model.Values) model.Learner { return guess{} },
	}
}

type guess struct{ static }

func (guess) Predict(_ model.Stimulus, p []float64) { clear(p) }

// static is the part of a learner that has nothing to learn.
type static struct{}

func (static) Reset()                               {}
func (static) Learn(model.Stimulus, model.Feedback) {}

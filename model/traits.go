package model

import (
	"context"
	"math/rand/v2"
)

// Traits says how a learner differs from the plainest kind, which is
// deterministic, changes only on feedback, and may depend on the order of trials.
// The engine and modeltest go by these alone.
type Traits struct {
	// Unlabeled: it changes on trials without feedback too. It is an [Observer].
	Unlabeled bool
	// Responses: it needs the participant's own response, in [Feedback].
	Responses bool
	// Random: it draws random numbers. It is a [Sampler].
	Random bool
	// RandomStart: it is Random, but draws only in Reset, so that its copies would never come to differ.
	RandomStart bool
	// OrderFree: its state depends on which trials it has met, not on their order.
	OrderFree bool
}

// Observer is a Learner with the trait Unlabeled.
type Observer interface {
	// Observe takes the place of Learn on a trial without feedback. The Category is None.
	Observe(s Stimulus, f Feedback)
}

// Sampler is a Learner with the trait Random. A simulation gives each learner
// its own random numbers, and a likelihood averages over them with a particle filter.
type Sampler interface {
	// UseRandom is called once, before Reset. It gives the only source of random
	// numbers that Reset, Learn and Observe may use. Predict uses none.
	UseRandom(*rand.Rand)
	// CopyState makes the learner's state that of another with the same task and values.
	CopyState(from Learner)
}

// Tuner is a Learner that can take other values and keep what it has learned.
// That lets a parameter change in mid-learning, and spares a fit from building
// a learner for each setting: after Tune and Reset it equals a new learner.
// Unless it has the trait Unlabeled, Responses or Random, what it predicts owes
// nothing to its Gain, bias and lapse, so a fit tries several of those on one run.
type Tuner interface {
	// Tune gets values with the same words as before, and the same trait Random. It reports
	// false if they need a new learner, and is then not used again.
	Tune(Values) bool
}

// Run is all the trials of one learner, for a model that takes them at once.
type Run struct {
	Task      *Task
	Steps     []Step
	Responses []int // by step; None where there was none

	Participant string // for messages; empty in a simulation
}

// BatchFunc does what a Learner's Predict and Learn would do over a whole run,
// for several settings at once. For setting n it fills p[n], in which trial i
// has the K strengths p[n][i*K:(i+1)*K]. They may depend on no label or response
// of that trial or a later one. It must be safe for concurrent use.
type BatchFunc func(ctx context.Context, run Run, settings []Values, p [][]float64) error

// Batcher is a Learner that can take a whole run of a person's trials, for several
// settings, faster than it goes trial by trial. It suits a model that meets the
// same sums again and again, or has too few to fill a vector.
type Batcher interface {
	Tuner
	// Batch is a [BatchFunc] whose settings have the learner's words, and whose run is always
	// the same, so it may keep what it works out. It may spoil the learner's values and state.
	// If it returns errors.ErrUnsupported, the engine goes trial by trial.
	Batch(ctx context.Context, run Run, settings []Values, p [][]float64) error
}

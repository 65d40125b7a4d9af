// Package lockstep simulates a group of learners trial by trial together, one in each vector lane.
// A few clusters cannot fill the lanes, but learners can.
package lockstep

import (
	"math/rand/v2"

	"example.org/varicat/model"
)

// Size is the number of learners in a group.
const Size = 64

// Learner is a model.Learner that can stand for a group of its kind.
type Learner interface {
	// Lockstep returns nil if the learner's values or task do not suit a group.
	Lockstep(trial *Trial) Group
}

// Trial is the present trial of every learner. The last index of each list is the learner.
type Trial struct {
	X        [][]float64 // by dimension
	Stimulus [Size]int
	Label    [Size]float64 // a float64, so that a kernel can compare it

	// For learners with the traits Responses and Random.
	Response [Size]float64
	Random   [Size]rand.PCG
}

// Group is a model.Learner for all of a Trial's learners at once.
type Group interface {
	Reset()
	// Predict sets the strengths, by category. It reports false if the learners
	// have to be run one by one after all.
	Predict(p [][]float64) bool
	Learn()
}

// Particles is a Group of random learners that can serve in a particle filter. It reads the
// Stimulus and not X, never gives up in Predict, and follows the values of the Learner that made it.
type Particles interface {
	Group
	// Copy makes learner to like one of another group of the same Learner, between Predict and Learn.
	Copy(to int, from Particles, learner int)
	// Lend returns the Learner in the state of learner n, until the next call.
	Lend(n int) model.Learner
}

// Package lockstep takes a group of learners through their trials together, one in each vector lane.
// One learner with a few clusters cannot fill the lanes, and must finish a trial before it starts the next.
//
// In a simulation the learners have the same values, and each their own order of trials. In a
// fit they have the same trials, and each their own values, or as particles their own random numbers.
package lockstep

import (
	"math/rand/v2"

	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// Size is the most learners in a group.
const Size = 64

// Learner is a model.Learner that can stand for a group of its kind.
type Learner interface {
	// Lockstep returns a group with the learner's values, or nil if those or its task do not suit one.
	Lockstep(trial *Trial) Group
}

// Trial is the present trial of every learner. The last index of each list is the learner.
type Trial struct {
	Learners int // never more than when the group was made
	Feedback bool

	X        [][]float64 // by dimension
	Stimulus [Size]int
	Label    [Size]float64 // a float64, so that a kernel can compare it

	// For learners with the traits Responses and Random.
	Response [Size]float64
	Random   [Size]rand.PCG
}

// Labels has a place for each learner, and so sets the length of a kernel's loop.
func (t *Trial) Labels() []float64 { return t.Label[:t.Learners] }

// Rows returns lists with a place for each learner.
func (t *Trial) Rows(n int) [][]float64 { return vec.Grid(n, t.Learners, t.Learners) }

func newTrial(t *model.Task, learners int) *Trial {
	return &Trial{Learners: learners, X: vec.Grid(len(t.Dimensions), learners, learners)}
}

// Group is a model.Learner for all of a Trial's learners at once.
type Group interface {
	Reset()
	// Predict sets the strengths, by category. It gives NaN to a learner who has to be run alone after all.
	Predict(p [][]float64)
	Learn()
}

// Tuner is a Group whose learners may differ. It reads X and Label alone, and never gives up.
type Tuner interface {
	Group
	// Tune gives one learner other values, or reports false. Reset follows.
	Tune(learner int, v model.Values) bool
}

// Particles is a Group of random learners that can serve in a particle filter. It reads the
// Stimulus and not X, never gives up, and follows the values of the Learner that made it.
type Particles interface {
	Group
	// Copy makes learner to like one of another group of the same Learner, between Predict and Learn.
	Copy(to int, from Particles, learner int)
	// Lend returns the Learner in the state of learner n, until the next call.
	Lend(n int) model.Learner
}

// handOut copies the learners' numbers for trial i, which are by category, into their own lists.
func handOut(p [][]float64, i int, columns [][]float64) {
	for k, column := range columns {
		at, column := i*len(columns)+k, column[:len(p)]
		for n, own := range p {
			own[at] = column[n]
		}
	}
}

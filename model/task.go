package model

import (
	"encoding/binary"
	"math"
	"slices"
)

// Task is what a learner may know before its first trial. It holds no label,
// except in Members.
type Task struct {
	Dimensions []string
	Categories []string

	// Stimuli are the distinct stimuli. The first Training of them come with
	// feedback at some point.
	Stimuli  [][]float64
	Training int
	// Lessons is the most trials with feedback that a learner gets, and Pairs the
	// number of distinct stimulus-label pairs among them. They are for sizing
	// what a learner stores, and no prediction may depend on them.
	Lessons, Pairs int

	// Mean and Spread are the mean and population SD, on each dimension, of the
	// training stimuli, or of all stimuli if none had feedback. Defaults and
	// search ranges follow them. A spread is never 0.
	Mean, Spread []float64

	// Members is the answer key, in order of first showing. It is nil unless the model Assumes it.
	Members []Member
	members []Member
}

// Member counts the trials on which feedback put a stimulus in a category.
type Member struct {
	Stimulus, Category int
	Count              float64
}

// Step is one trial as the engine runs it.
type Step struct {
	Stimulus int // index into Task.Stimuli
	Label    int // the category that feedback shows, or None
}

// Showing is a stimulus that a learner will meet Times times.
type Showing struct {
	X     []float64
	Label int // the category that feedback shows, or None
	Times float64
}

// NewTask returns the task of a learner who meets the given showings, and the
// step that stands for each of them.
func NewTask(dimensions, categories []string, showings []Showing) (*Task, []Step) {
	t := &Task{Dimensions: dimensions, Categories: categories}
	steps := make([]Step, len(showings))
	index := stimulusIndex{task: t, ids: map[string]int{}}
	members := map[Step]int{}
	lessons := 0.0
	for i, s := range showings {
		if s.Label == None {
			continue
		}
		steps[i] = Step{Stimulus: index.id(s.X), Label: s.Label}
		m, ok := members[steps[i]]
		if !ok {
			m, members[steps[i]] = len(t.members), len(t.members)
			t.members = append(t.members, Member{Stimulus: steps[i].Stimulus, Category: s.Label})
		}
		t.members[m].Count += s.Times
		lessons += s.Times
	}
	t.Training, t.Lessons, t.Pairs = len(t.Stimuli), int(math.Ceil(lessons)), len(t.members)
	for i, s := range showings {
		if s.Label == None {
			steps[i] = Step{Stimulus: index.id(s.X), Label: None}
		}
	}
	ShareSpread(t)
	return t, steps
}

// ShareSpread gives every task the root of the tasks' mean variance, and the
// mean of their means, so that all conditions of a study meet the same learner.
func ShareSpread(tasks ...*Task) {
	dims := len(tasks[0].Dimensions)
	mean, spread := make([]float64, dims), make([]float64, dims)
	for d := range dims {
		mean[d], spread[d] = pooledMoments(tasks, d, func(t *Task) [][]float64 {
			if t.Training == 0 {
				return t.Stimuli
			}
			return t.Stimuli[:t.Training]
		})
		if spread[d] == 0 { // constant in training: the test stimuli may still show its units
			_, spread[d] = pooledMoments(tasks, d, func(t *Task) [][]float64 { return t.Stimuli })
		}
	}
	widest := slices.Max(append([]float64{0}, spread...))
	if widest == 0 {
		widest = 1
	}
	for d := range spread {
		if spread[d] == 0 { // no distance ever differs on it, so any unit serves
			spread[d] = widest
		}
	}
	for _, t := range tasks {
		t.Mean, t.Spread = mean, spread
	}
}

func pooledMoments(tasks []*Task, d int, stimuliOf func(*Task) [][]float64) (mean, sd float64) {
	variance := 0.0
	for _, t := range tasks {
		m, squares := 0.0, 0.0
		stimuli := stimuliOf(t)
		for n, x := range stimuli { // Welford's method gives exactly 0 for a constant
			step := x[d] - m
			m += step / float64(n+1)
			squares += step * (x[d] - m)
		}
		mean += m
		variance += squares / float64(max(len(stimuli), 1))
	}
	return mean / float64(len(tasks)), math.Sqrt(variance / float64(len(tasks)))
}

// stimulusIndex gives equal coordinates one place in Task.Stimuli.
type stimulusIndex struct {
	task *Task
	ids  map[string]int
	key  []byte
}

func (s *stimulusIndex) id(x []float64) int {
	s.key = s.key[:0]
	for _, value := range x {
		s.key = binary.LittleEndian.AppendUint64(s.key, math.Float64bits(value+0)) // +0 turns −0 into 0
	}
	id, ok := s.ids[string(s.key)]
	if !ok {
		id = len(s.task.Stimuli)
		s.ids[string(s.key)] = id
		s.task.Stimuli = append(s.task.Stimuli, x)
	}
	return id
}

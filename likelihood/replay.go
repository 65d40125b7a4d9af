package likelihood

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.org/varicat/internal/run/seed"
	"example.org/varicat/model"
	"example.org/varicat/trials"
)

// longestStretch is how many trials run between two looks at the context.
const longestStretch = 2048

// Replay is one person's trials, ready for models to go through in the order
// that the person did. It is safe for concurrent use.
type Replay struct {
	person trials.Person
	task   *model.Task // of all the trials
	runs   []run       // one for every fresh learner

	responses []int   // by trial
	scored    []int   // the places of the scored trials
	slowest   float64 // of their times; 0 if they have none

	depends *Depends
	cells   []int           // by trial; nil unless parameters change within the person
	firsts  []*trials.Trial // by cell

	feedbackKnown bool
}

// run is the trials of one learner.
type run struct {
	model.Run
	first     int // the place of its first trial
	stretches []stretch
}

// begin returns the values that the run starts with.
func (r *run) begin(v model.Values) model.Values { return v.In(r.stretches[0].cell) }

// stretch is some trials in a row on which no parameter changes.
type stretch struct {
	from, to             int // places among the person's trials
	scoredFrom, scoredTo int // the same trials in Replay.scored
	cell                 int
}

// NewReplay prepares one of the table's people, who must have a trial.
func NewReplay(t *trials.Table, person trials.Person) *Replay {
	r := &Replay{person: person, feedbackKnown: t.FeedbackKnown}
	showings, responses, starts := make([]model.Showing, len(person.Trials)), make([]int, len(person.Trials)), []int{0}
	for i := range person.Trials {
		trial := &person.Trials[i]
		showings[i], responses[i] = model.Showing{X: trial.X, Label: trial.Shown, Times: 1}, trial.Response
		if trial.Restart && i > 0 {
			starts = append(starts, i)
		}
		if isScored(trial) {
			r.scored = append(r.scored, i)
		}
	}
	var steps []model.Step
	r.responses = responses
	r.task, steps = model.NewTask(t.Dimensions, t.Categories, showings)
	for _, known := range t.Experience {
		r.task.Experience = append(r.task.Experience, model.Example(known))
	}
	if times := Times(person); times != nil {
		r.task.FastTime, r.slowest = times[len(times)/4], times[len(times)-1]
	}
	for i, end := range append(starts[1:], len(showings)) {
		own := model.Run{Task: r.task, Steps: steps, Responses: responses[starts[i]:end], Participant: person.ID}
		if len(starts) > 1 {
			own.Task, own.Steps = model.NewTask(t.Dimensions, t.Categories, showings[starts[i]:end])
			own.Task.ScaleAs(r.task)
			own.Task.Experience = r.task.Experience
		}
		r.runs = append(r.runs, run{Run: own, first: starts[i]})
	}
	return r.inCells(nil)
}

func isScored(t *trials.Trial) bool { return t.Scored && t.Response != trials.None }

// inCells returns the replay in which trial i takes the values of cell cells[i]; see [model.Levels].
func (r *Replay) inCells(cells []int) *Replay {
	split := *r
	split.cells = cells
	split.runs = slices.Clone(r.runs)
	for n := range split.runs {
		own := &split.runs[n]
		own.stretches = nil
		for from, end := own.first, own.first+len(own.Steps); from < end; {
			s := stretch{from: from, to: min(from+longestStretch, end)}
			if cells != nil {
				s.cell = cells[from]
				if same := slices.IndexFunc(cells[from:s.to], func(cell int) bool { return cell != s.cell }); same >= 0 {
					s.to = from + same
				}
			}
			s.scoredFrom, _ = slices.BinarySearch(r.scored, s.from)
			s.scoredTo, _ = slices.BinarySearch(r.scored, s.to)
			own.stretches, from = append(own.stretches, s), s.to
		}
	}
	return &split
}

// continuing sets the learners up as they were for the first of the trials,
// so that what comes later changes neither their layout nor their units.
func (r *Replay) continuing(first *Replay) *Replay {
	for n, own := range r.runs {
		if n < len(first.runs) {
			own.Task.Continue(first.runs[n].Task)
		} else {
			own.Task.ScaleAs(first.task)
		}
	}
	return r
}

// ScaleAs gives the learners the mean, spread and range of another task. Call it before any other method.
func (r *Replay) ScaleAs(other *model.Task) {
	r.task.ScaleAs(other)
	for _, own := range r.runs {
		own.Task.ScaleAs(other)
	}
}

// Task returns the task of all the person's trials, which sets the defaults and the search ranges.
func (r *Replay) Task() *model.Task { return r.task }

// Check says why a model cannot do the person's trials, or returns nil.
func (r *Replay) Check(m model.Model) error {
	switch {
	case len(r.task.Dimensions) == 0:
		return errors.New("the trials have no stimulus coordinates")
	case len(r.task.Categories) < 2:
		return errors.New("the trials have fewer than two categories")
	case !m.Static && !r.feedbackKnown:
		return errors.New(m.Name + " learns, and nothing says which trials showed feedback")
	case m.TimeUnit != 0 && r.slowest == 0:
		return fmt.Errorf("participant %q has no response time on a scored trial", r.person.ID)
	}
	for _, own := range r.runs {
		if err := m.Check(own.Task); err != nil {
			return err
		}
	}
	return nil
}

// Space returns the values that a fit may try for this person.
func (r *Replay) Space(spec model.Spec) (*model.Space, error) {
	if err := r.Check(spec.Model); err != nil {
		return nil, err
	}
	spec = r.Split(spec)
	for _, p := range spec.Model.Params {
		if levels, varies := spec.Levels[p.Name]; varies && p.Initial {
			if err := r.checkSteady(spec.Model, p, levels); err != nil {
				return nil, err
			}
		}
	}
	return spec.Space(r.runs[0].Task)
}

// checkSteady refuses a change in mid-learning.
func (r *Replay) checkSteady(m model.Model, p model.Param, levels model.Levels) error {
	for _, own := range r.runs {
		for _, s := range own.stretches {
			if levels.Of[s.cell] != levels.Of[own.stretches[0].cell] {
				return fmt.Errorf("%s of %s only sets the learner's first state, so it cannot change on trial %d of participant %q; add --restart with the column if a fresh learner starts there",
					p.Name, m.Name, r.person.Trials[s.from].Number, r.person.ID)
			}
		}
	}
	return nil
}

// Values gives each parameter the value that was set, or else its default for this person.
func (r *Replay) Values(spec model.Spec) (model.Values, error) {
	space, err := r.Space(spec)
	if err != nil {
		return model.Values{}, err
	}
	return space.Defaults(), nil
}

// Predict gives the probability of each of the K responses on each trial, before
// that trial's feedback: trial i has p[i*K:(i+1)*K]. For a random learner it is
// the probability given the person's earlier responses.
func (r *Replay) Predict(ctx context.Context, v model.Values) ([]float64, error) {
	return r.forOneCall().Predict(ctx, v)
}

func (r *Replay) forOneCall() *Likelihood {
	l := r.Likelihood(Options{})
	l.once = true
	return l
}

// Run is Predict that hands the probabilities to see, and returns the last
// learner as it was at the end. A random model has no one learner, and gives nil.
func (r *Replay) Run(ctx context.Context, v model.Values, see func(p []float64)) (*model.Runner, error) {
	l := r.forOneCall()
	p, err := l.Predict(ctx, v)
	if err != nil {
		return nil, err
	}
	see(p)
	return l.runners[len(r.runs)-1], nil
}

// streamOf gives a person's particle filter its random numbers.
func (r *Replay) streamOf(runSeed uint64) uint64 {
	return seed.Named(runSeed, "particles", r.person.ID)
}

package modeltest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.org/varicat/model"
)

// session is the simulated trials of one learner.
type session struct {
	name             string
	dims, categories int
	showings         []model.Showing
}

// newSessions returns ordinary sessions of several sizes, and awkward ones.
func newSessions(cues bool) []session {
	var sessions []session
	for _, size := range [][2]int{{1, 2}, {2, 2}, {3, 3}, {5, 2}, {9, 7}, {40, 2}} {
		sessions = append(sessions, newSession(size[0], size[1], cues))
	}
	awkward := func(name string, change func(*model.Showing)) {
		s := newSession(2, 2, cues).changed(func(_ int, showing *model.Showing) { change(showing) })
		s.name = name
		sessions = append(sessions, s)
	}
	awkward("a constant dimension", func(s *model.Showing) { s.X[1] = 1 })
	awkward("one stimulus only", func(s *model.Showing) { clear(s.X) })
	awkward("one category shown", func(s *model.Showing) { s.Label = min(s.Label, 0) })
	awkward("no feedback", func(s *model.Showing) { s.Label = model.None })
	return sessions
}

// newSession shows 14 items 80 times, a tenth with a wrong label and a fifth with
// none. It ends with new stimuli, which lie up to 10,000 spreads away.
func newSession(dims, categories int, cues bool) session {
	random := rand.New(rand.NewPCG(uint64(dims), uint64(categories)))
	stimulus := func(center, spread float64) []float64 {
		x := make([]float64, dims)
		for d := range x {
			if x[d] = (center + spread*random.NormFloat64()) * float64(1+d%3); cues {
				x[d] = float64(random.IntN(2))
			}
		}
		return x
	}
	items := make([][]float64, 14)
	for i := range items {
		items[i] = stimulus(float64(i%categories), 1)
	}
	s := session{name: fmt.Sprintf("%d dimensions, %d categories", dims, categories), dims: dims, categories: categories}
	for range 80 {
		item := random.IntN(len(items))
		label := item % categories
		switch random.IntN(10) {
		case 0:
			label = random.IntN(categories)
		case 1, 2:
			label = model.None
		}
		s.showings = append(s.showings, model.Showing{X: items[item], Label: label, Times: 1})
	}
	for _, spread := range []float64{1, 10, 100, 1e4} {
		s.showings = append(s.showings, model.Showing{X: stimulus(0, spread), Label: model.None, Times: 1})
	}
	return s
}

func (s session) changed(change func(trial int, showing *model.Showing)) session {
	s.showings = slices.Clone(s.showings)
	for i := range s.showings {
		s.showings[i].X = slices.Clone(s.showings[i].X)
		change(i, &s.showings[i])
	}
	return s
}

func (s session) scaled(factor float64) session {
	return s.changed(func(_ int, showing *model.Showing) {
		for d := range showing.X {
			showing.X[d] *= factor
		}
	})
}

func (s session) relabeled(from int) session {
	return s.changed(func(trial int, showing *model.Showing) {
		if trial >= from && showing.Label != model.None && (trial == from || trial%3 > 0) {
			showing.Label = (showing.Label + 1) % s.categories
		}
	})
}

func (s session) task() (*model.Task, []model.Step) {
	names := func(prefix string, n int) []string {
		list := make([]string, n)
		for i := range list {
			list[i] = fmt.Sprint(prefix, i+1)
		}
		return list
	}
	return model.NewTask(names("d", s.dims), names("k", s.categories), s.showings)
}

// runner builds a learner at the values that pick takes from the search space, or at the defaults.
func (s session) runner(m model.Model, pick func(*model.Space) model.Values) (*model.Runner, *model.Task, []model.Step, error) {
	task, steps := s.task()
	space, err := model.Spec{Model: m}.Space(task)
	if err != nil {
		return nil, nil, nil, err
	}
	if pick == nil {
		pick = (*model.Space).Defaults
	}
	return model.NewRunner(task, pick(space)), task, steps, nil
}

func (s session) predict(m model.Model, pick func(*model.Space) model.Values) ([]float64, error) {
	runner, task, steps, err := s.runner(m, pick)
	if err != nil {
		return nil, err
	}
	return run(runner, task, steps)
}

func run(runner *model.Runner, task *model.Task, steps []model.Step) ([]float64, error) {
	p := make([]float64, len(steps)*len(task.Categories))
	return p, runner.Run(steps, p)
}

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
	freed            bool // its usual values lie inside the range of every parameter, and are not the defaults, and it has Experience
}

// newSessions returns ordinary sessions of several sizes, and awkward ones.
func newSessions(cues bool) []session {
	var sessions []session
	for _, size := range [][2]int{{1, 2}, {2, 2}, {3, 3}, {5, 2}, {9, 7}, {40, 2}} {
		sessions = append(sessions, newSession(size[0], size[1], cues))
	}
	if !cues {
		binary := newSession(4, 2, true)
		binary.name = "two-valued features"
		sessions = append(sessions, binary)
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
	task, steps := model.NewTask(names("d", s.dims), names("k", s.categories), s.showings)
	for k := 0; k < s.categories && s.freed; k++ {
		task.Experience = append(task.Experience, model.Example{X: s.showings[k].X, Category: k, Count: float64(1 + k)})
	}
	return task, steps
}

func allFree(m model.Model, task *model.Task) model.Spec {
	spec := model.Spec{Model: m}
	for _, p := range m.AllParams() {
		if p.Choices == nil && (p.Suits == nil || p.Suits(task) == nil) {
			spec.Free = append(spec.Free, p.Name)
		}
	}
	return spec
}

func inside(space *model.Space) model.Values {
	return space.At(0, slices.Repeat([]float64{.4}, len(space.Axes())))
}

// values gives the values that pick takes from the search space, or the session's usual ones.
func (s session) values(m model.Model, task *model.Task, pick func(*model.Space) model.Values) (model.Values, error) {
	spec, usual := model.Spec{Model: m}, (*model.Space).Defaults
	if s.freed {
		spec, usual = allFree(m, task), inside
	}
	space, err := spec.Space(task)
	if err != nil {
		return model.Values{}, err
	}
	if pick == nil {
		pick = usual
	}
	return pick(space), nil
}

func (s session) runner(m model.Model, pick func(*model.Space) model.Values) (*model.Runner, *model.Task, []model.Step, error) {
	task, steps := s.task()
	v, err := s.values(m, task, pick)
	if err != nil {
		return nil, nil, nil, err
	}
	runner := model.NewRunner(task, v)
	if runner.Traits().Random {
		restart(runner)
	}
	return runner, task, steps, nil
}

// restart starts a new learner, who meets the same random numbers as the others.
func restart(runner *model.Runner) {
	runner.Seed(1)
	runner.Reset()
}

// responsesTo makes up responses that depend on the stimulus alone. Some are missing.
func responsesTo(task *model.Task, steps []model.Step) []int {
	responses := make([]int, len(steps))
	for i, step := range steps {
		responses[i] = model.None
		for d, x := range task.Stimuli[step.Stimulus] {
			if x > 0 {
				responses[i] = d % len(task.Categories)
			}
		}
	}
	return responses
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
	if runner.Traits().Responses {
		responses := responsesTo(task, steps)
		return p, runner.Respond(steps, p, func(i int, _ []float64) int { return responses[i] })
	}
	return p, runner.Run(steps, p)
}

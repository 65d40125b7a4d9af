package fitreport

import (
	"context"
	"math"
	"slices"

	"example.org/varicat/internal/report/verdict"
	"example.org/varicat/internal/run/job"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/stats"
	"example.org/varicat/trials"
)

// freeLearners is how many fresh learners are simulated for each person and model.
const freeLearners = 10

// fitted is people with values for every model.
type fitted struct {
	data  *trials.Table
	specs [][]model.Spec // by person and then model, with every parameter fixed
	names []string       // of the models
	lined []string       // the same, but empty for those that get no line in a shared panel
	drawn string         // which models do get one
	seed  uint64

	depends *likelihood.Depends
	draws   [][][]model.Values // by person and model, if the values are uncertain; the specs are then their medians
	banded  int                // the model whose predictions then get bands
}

func newFitted(data *trials.Table, g *verdict.Grid, models []model.Model, depends *likelihood.Depends, runSeed uint64) (*fitted, error) {
	f := &fitted{data: new(*data), depends: depends, seed: runSeed}
	f.data.People = nil
	for _, person := range data.People { // the grid has them in the same order
		if n := len(f.data.People); n < len(g.People) && g.People[n] == person.ID {
			f.data.People = append(f.data.People, person)
		}
	}
	f.specs = make([][]model.Spec, len(g.People))
	for k, c := range g.Candidates {
		f.names = append(f.names, c.Label())
		m := models[slices.IndexFunc(models, func(m model.Model) bool { return m.Name == c.Model })]
		for i, fits := range g.Fits {
			spec, err := fits[k].Spec(m)
			if err != nil {
				return nil, err
			}
			f.specs[i] = append(f.specs[i], spec)
		}
	}
	sums := make([]float64, len(f.names))
	for _, fits := range g.Fits {
		for k, r := range fits {
			sums[k] += r.BIC
		}
	}
	f.lined, f.drawn = leaders(sums, f.names), "models with the lowest summed BIC"
	return f, nil
}

func (f *fitted) replay(person int) *likelihood.Replay {
	return likelihood.NewReplay(f.data, f.data.People[person]).Following(f.depends)
}

// leaders keeps the names of the models with the lowest sums, as many as a panel can show.
func leaders(sums []float64, names []string) []string {
	kept, last := slices.Clone(names), slices.Sorted(slices.Values(sums))[min(len(sums), mostLines)-1]
	for k, sum := range sums {
		if sum > last {
			kept[k] = ""
		}
	}
	return kept
}

// The two ways in which a model is set against people.
const (
	replayed = iota
	freeRunning
)

// spot is one point of a figure.
type spot struct {
	panel
	at [2]float64
}

type panel struct{ condition, phase string }

// sums holds rates at one spot: the people's, then two ways for each model. A
// rate has a number for each category, or just one for accuracy.
type sums struct {
	trials    float64
	rates     [][]float64
	variances [][]float64 // like rates: of the count that a model would give
}

// tally keeps spots in the order met, so that figures keep their bytes.
type tally struct {
	spots []spot
	sums  map[spot]*sums
}

func (t *tally) at(s spot, models, size int) *sums {
	if t.sums[s] == nil {
		if t.sums == nil {
			t.sums = map[spot]*sums{}
		}
		t.spots, t.sums[s] = append(t.spots, s), &sums{}
		for range 1 + 2*models {
			t.sums[s].rates, t.sums[s].variances = append(t.sums[s].rates, make([]float64, size)), append(t.sums[s].variances, make([]float64, size))
		}
	}
	return t.sums[s]
}

func (t *tally) merge(other tally) {
	for _, s := range other.spots {
		t.add(s, other.sums[s], 1)
	}
}

func (t *tally) add(s spot, from *sums, weight float64) {
	to := t.at(s, len(from.rates)/2, len(from.rates[0]))
	to.trials += weight * from.trials
	for i, rate := range from.rates {
		for k, x := range rate {
			to.rates[i][k] += weight * x
			to.variances[i][k] += weight * weight * from.variances[i][k]
		}
	}
}

// meanOfCurves weighs people alike, and carries each one's last point to the end of the
// curve. Otherwise the late points would be those of a few slow learners.
func meanOfCurves(people []tally) (all tally) {
	for _, own := range people {
		for _, s := range own.spots {
			all.add(s, own.sums[s], 1/own.sums[s].trials)
		}
	}
	for _, own := range people {
		last := map[panel]spot{}
		for _, s := range own.spots {
			last[s.panel] = s
		}
		for _, s := range all.spots {
			if end, has := last[s.panel]; has && s.at[0] > end.at[0] {
				all.add(s, own.sums[end], 1/own.sums[end].trials)
			}
		}
	}
	return all
}

func (s *sums) people(k int) float64 { return s.rates[0][k] / s.trials }

func (s *sums) model(m, way, k int) float64 { return s.rates[1+2*m+way][k] / s.trials }

// sd is how much the people's rate would vary if a model were right.
func (s *sums) sd(m, way, k int) float64 {
	return math.Sqrt(max(s.variances[1+2*m+way][k], 0)) / s.trials
}

// findings is what the figures show.
type findings struct {
	curves, choices tally
	pooled          tally          // the curves over the trials that were done, with nobody carried forward
	overall         tally          // all scored trials that have a right answer, at one spot
	widths          [][]model.Fact // by model
}

func (f *fitted) gather(ctx context.Context, l *layout) (*findings, error) {
	all := &findings{widths: make([][]model.Fact, len(f.names))}
	var curves []tally
	err := job.Stream(ctx, "simulating for the figures", len(f.specs), func(ctx context.Context, i int) (*findings, error) {
		return f.person(ctx, l, i)
	}, func(_ int, one *findings) error {
		curves = append(curves, one.curves)
		for _, s := range one.curves.spots {
			all.overall.add(spot{}, one.curves.sums[s], 1)
		}
		all.pooled.merge(one.curves)
		all.choices.merge(one.choices)
		for m, widths := range one.widths {
			all.widths[m] = append(all.widths[m], widths...)
		}
		return nil
	})
	all.curves = meanOfCurves(curves)
	return all, err
}

// scoring adds a person's scored trials to their findings.
type scoring struct {
	trials         []trials.Trial
	curves, choice []*sums // by trial; nil where it does not count
}

func (f *fitted) person(ctx context.Context, l *layout, i int) (*findings, error) {
	person, found := f.data.People[i], &findings{widths: make([][]model.Fact, len(f.names))}
	stretches := l.curveSpots(person)
	s := f.observe(l, person, stretches, found)
	replay, random := f.replay(i), seed.Rand(f.seed, "free-running", person.ID)
	fresh, orders := make([]*likelihood.Replay, freeLearners), make([][]int, freeLearners)
	for n := range fresh {
		fresh[n], orders[n] = replay.Reordered(random, func(a, b int) bool { return stretches[a] == stretches[b] })
	}
	for m, spec := range f.specs[i] {
		v, err := replay.Values(spec)
		if err != nil {
			return nil, err
		}
		draws := []model.Values{v}
		if f.draws != nil {
			draws = f.draws[i][m]
		}
		err = s.add(1+2*m+replayed, len(draws), func(n int) ([]float64, []int, error) {
			p, err := replay.Predict(ctx, draws[n])
			return p, nil, err
		})
		if err == nil {
			err = s.add(1+2*m+freeRunning, max(len(draws), freeLearners), func(n int) ([]float64, []int, error) {
				p, err := fresh[n%freeLearners].FreeRunning(ctx, draws[n%len(draws)], random.Uint64())
				return p, orders[n%freeLearners], err
			})
		}
		if err != nil {
			return nil, err
		}
		runner, err := replay.Run(ctx, v, func([]float64) {})
		if err != nil {
			return nil, err
		}
		found.widths[m] = slices.DeleteFunc(runner.State(nil), func(f model.Fact) bool { return f.Quantity != "width" })
	}
	return found, nil
}

// observe tallies what the person did.
func (f *fitted) observe(l *layout, person trials.Person, stretches []spot, found *findings) *scoring {
	s := &scoring{trials: person.Trials, curves: make([]*sums, len(person.Trials)), choice: make([]*sums, len(person.Trials))}
	for n, trial := range person.Trials {
		if !trial.Scored {
			continue
		}
		s.choice[n] = found.choices.at(spot{stretches[n].panel, l.place(trial.X)}, len(f.names), len(f.data.Categories))
		s.choice[n].trials++
		s.choice[n].rates[0][trial.Response]++
		if trial.Category == trials.None {
			continue
		}
		s.curves[n] = found.curves.at(stretches[n], len(f.names), 1)
		if s.curves[n].trials++; trial.Response == trial.Category {
			s.curves[n].rates[0][0]++
		}
	}
	return s
}

// add tallies the mean of some learners' probabilities as one rate. Each may meet the person's trials in another
// order. The variance of a count has two parts: that of responses given a learner, and that between learners.
func (s *scoring) add(rate, learners int, run func(n int) (p []float64, order []int, err error)) error {
	type count struct {
		*sums
		k int
	}
	counts, share := map[count]*stats.Moments{}, 1/float64(learners)
	for learner := range learners {
		p, order, err := run(learner)
		if err != nil {
			return err
		}
		k, own := len(p)/len(s.trials), map[count]float64{}
		see := func(at *sums, k int, p float64) {
			own[count{at, k}] += p
			at.variances[rate][k] += share * p * (1 - p)
		}
		for i := range s.trials {
			n := i
			if order != nil {
				n = order[i]
			}
			if s.curves[n] != nil {
				see(s.curves[n], 0, p[i*k+s.trials[n].Category])
			}
			for c := 0; c < k && s.choice[n] != nil; c++ {
				see(s.choice[n], c, p[i*k+c])
			}
		}
		for at, sum := range own {
			if counts[at] == nil {
				counts[at] = new(stats.Moments)
			}
			counts[at].Add(sum)
		}
	}
	for at, m := range counts {
		at.rates[rate][at.k] = m.Mean
		at.variances[rate][at.k] += m.Squares / m.N
	}
	return nil
}

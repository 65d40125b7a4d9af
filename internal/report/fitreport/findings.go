package fitreport

import (
	"context"
	"slices"

	"example.org/varicat/internal/run/job"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/stats"
	"example.org/varicat/trials"
)

// freeLearners is how many fresh learners are simulated for each person and model.
const freeLearners = 10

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

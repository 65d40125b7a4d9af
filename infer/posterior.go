package infer

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.org/varicat/fit"
	"example.org/varicat/internal/run/job"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/model"
	"example.org/varicat/stats"
	"example.org/varicat/trials"
)

// Posterior is one model's fit to a group.
type Posterior struct {
	Spec    model.Spec
	Assumes string // as model.Values.Assumes gives it

	// Convergence is the worst over the group's parameters. If it falls short of
	// Options.Enough, Converged is false, and nothing here can be trusted.
	Convergence
	Converged bool
	Unsettled []string // the Names that fall short
	Sweeps    int      // of the longest chain

	Parameters []Parameter
	Effects    []Effect
	People     []Person
	// EvidenceError is the Monte Carlo error of the people's summed LogEvidence.
	EvidenceError float64

	// Draws has the group's parameters by chain, by iteration, and then as in Names.
	Names []string
	Draws [][][]float64

	h     *hierarchy
	theta [][]float64 // of all chains
}

// Interval is a posterior's median, with its central 95%.
type Interval struct{ Median, Lower, Upper float64 }

func intervalOf(draws []float64) Interval {
	return Interval{quantile(draws, .5), quantile(draws, .025), quantile(draws, .975)}
}

// Person is one participant's part of a Posterior.
type Person struct {
	ID string
	N  int // trials fitted
	// LogEvidence is the log probability of their responses under the distribution of the other people.
	LogEvidence float64
	Estimates   []fit.Parameter // all the model's values: their medians and 95% intervals
	TrialsID    string          // as in a fit.Result
	// Smoothed is set if their likelihood was too rough to sample, so that its local average stood in for it.
	Smoothed    bool
	OneResponse bool // they gave the same response on every fitted trial

	HeldOut       int
	HeldOutLogLik float64 // of each trial's probability, averaged over the posterior

	person *person
	z      [][]float64
	cases  []int
}

// Draws returns at most n of the person's posterior draws, evenly spread over the chains.
func (p *Person) Draws(n int) []model.Values {
	n = min(n, len(p.z))
	all, point := make([]model.Values, n), make([]float64, len(p.person.loadings))
	for i := range all {
		at := i * len(p.z) / n
		all[i] = p.person.values(p.z[at], p.cases[at], point)
	}
	return all
}

// NewPeople draws one group from the posterior, and from it a new person to take the place of each real one.
func (p *Posterior) NewPeople(random *rand.Rand) []model.Values {
	theta, prior, z := p.theta[random.IntN(len(p.theta))], p.h.newPrior(), make([]float64, len(p.h.coords))
	cases := p.h.cases(theta[p.h.size():])
	var all []model.Values
	for _, own := range p.h.people {
		p.h.setPrior(prior, own, theta)
		prior.draw(z, random)
		all = append(all, own.values(z, pick(cases, random), make([]float64, len(own.loadings))))
	}
	return all
}

// Enough is what a fit must reach to have converged. It does not rise with the
// effort, or a chain that fell short would fall as short however long it ran.
func (o Options) Enough() Convergence { return Options{Rough: o.Rough}.wanted() }

func (f *fitting) posterior(ctx context.Context, t *trials.Table, o Options) (*Posterior, error) {
	all := drawsOf(f.chains[:])
	p := &Posterior{Spec: f.spec, Assumes: f.space.Defaults().Assumes(), Convergence: perfect(), h: f.hierarchy, theta: slices.Concat(all...)}
	var quantities []func([]float64) float64
	p.Names, quantities = f.quantities()
	for i, of := range quantities {
		own := diagnose(all.of(of))
		if p.Convergence = p.worse(own); !own.meets(o.Enough()) {
			p.Unsettled = append(p.Unsettled, p.Names[i])
		}
	}
	p.Converged = p.Unsettled == nil
	for n, chain := range all {
		p.Sweeps, p.Draws = max(p.Sweeps, f.chains[n].Sweeps), append(p.Draws, make([][]float64, len(chain)))
		for i, draw := range chain {
			for _, of := range quantities {
				p.Draws[n][i] = append(p.Draws[n][i], of(draw))
			}
		}
	}
	p.Parameters, p.Effects = f.parameters(all), f.effects(p.theta)
	p.People = make([]Person, len(f.people))
	var evidence []float64
	evidence, _, p.EvidenceError = f.evidence()
	for i := range p.People {
		p.People[i].LogEvidence = evidence[i]
	}
	return p, job.Each(ctx, len(f.people), func(i int) error { return f.describe(ctx, t, i, &p.People[i], o) })
}

// evidence uses that p(responses | the others) is the inverse of the posterior mean of
// 1/p(responses | group) (Gelfand & Dey 1994). The Monte Carlo errors are by batch means.
func (f *fitting) evidence() (logs, errors []float64, errorOfSum float64) {
	const parts = 5 // of a chain
	var inverses [][]float64
	var sizes []float64
	for _, c := range f.chains {
		kept := c.kept()
		for n := range parts {
			part, sum := kept[n*len(kept)/parts:(n+1)*len(kept)/parts], slices.Repeat([]float64{math.Inf(-1)}, len(f.people))
			for _, b := range part {
				for i := range sum {
					sum[i] = logAdd(sum[i], b.Inverse[i])
				}
			}
			inverses, sizes = append(inverses, sum), append(sizes, float64(len(part)*c.BatchSize))
		}
	}
	total, influence, column := floats.Sum(sizes), make([]float64, len(sizes)), make([]float64, len(sizes))
	for i := range f.people {
		for n := range column {
			column[n] = inverses[n][i]
		}
		logs = append(logs, math.Log(total)-normalize(column))
		floats.AddScaled(column, -1/total, sizes)
		floats.Add(influence, column)
		errors = append(errors, floats.Norm(column, 2))
	}
	for _, m := range f.chains[0].People {
		if m.Smooth != nil {
			influence = append(influence, m.Smooth.Error)
		}
	}
	return logs, errors, floats.Norm(influence, 2)
}

// describe sums up one person's draws.
func (f *fitting) describe(ctx context.Context, t *trials.Table, i int, p *Person, o Options) error {
	const predictions = 200
	own, n := f.people[i], len(f.coords)
	p.ID, p.person = own.ID, own
	for _, c := range f.chains {
		for _, b := range c.kept() {
			p.z, p.cases = append(p.z, b.Z[i*n:(i+1)*n]), append(p.cases, b.Choices[i])
		}
	}
	if s := f.chains[0].People[i].Smooth; s != nil { // its sites would give places between the needles
		p.Smoothed, p.z, p.cases = true, nil, nil
		for random, weights := seed.Rand(o.Seed, "draws", own.ID), weightsOf(s.Points); len(p.z) < len(s.Points); {
			pt := s.Points[pick(weights, random)]
			p.z, p.cases = append(p.z, pt.Z), append(p.cases, pt.Choice)
		}
	}
	p.Estimates = estimates(p.Draws(len(p.z)), own.space.Free())
	fitted, held, err := own.likelihoods(t, o)
	if err != nil {
		return err
	}
	p.N, p.TrialsID, p.OneResponse = len(fitted.Places()), fitted.Fingerprint(f.spec.Model), fitted.OneResponse()
	if held == nil {
		return nil
	}
	p.HeldOut = len(held.Places())
	means := make([]stats.Moments, p.HeldOut)
	for _, v := range p.Draws(predictions) {
		terms, err := held.Terms(ctx, v)
		if errors.Is(err, model.ErrTooExtreme) { // it broke down on the later trials, and so gives them no probability
			terms = make([]float64, p.HeldOut)
		} else if err != nil {
			return err
		}
		for j, term := range terms {
			means[j].Add(term)
		}
	}
	for _, m := range means {
		p.HeldOutLogLik += math.Log(m.Mean)
	}
	return nil
}

// estimates takes medians. The words are the likeliest ones, and the numbers those that go with them.
func estimates(draws []model.Values, free []string) []fit.Parameter {
	byWords, likeliest := map[string][][]model.Value{}, ""
	for _, v := range draws {
		all, words := v.All(), ""
		for _, value := range all {
			words += value.Word + "\n"
		}
		if byWords[words] = append(byWords[words], all); len(byWords[words]) > len(byWords[likeliest]) {
			likeliest = words
		}
	}
	rows := byWords[likeliest]
	result, column := make([]fit.Parameter, len(rows[0])), make([]float64, len(rows))
	for j, value := range rows[0] {
		for i, row := range rows {
			column[i] = row[j].Number
		}
		interval := intervalOf(column)
		value.Number = interval.Median
		result[j] = fit.Parameter{Value: value, Free: slices.Contains(free, value.Name), Low: math.NaN(), High: math.NaN()}
		if result[j].Free && value.Word == "" {
			result[j].Low, result[j].High = interval.Lower, interval.Upper
		}
	}
	closeShares(draws[0].Model(), result)
	return result
}

// closeShares scales the medians of free shares so that all sum to 1, as those of three or more need not.
func closeShares(m model.Model, estimates []fit.Parameter) {
	free, fixed := map[string]float64{}, map[string]float64{}
	whole := func(e fit.Parameter) string {
		name, _, _ := strings.Cut(e.Name, ".")
		return name
	}
	for _, e := range estimates {
		if e.Free {
			free[whole(e)] += e.Number
		} else {
			fixed[whole(e)] += e.Number
		}
	}
	for _, p := range m.AllParams() {
		for i, e := range estimates {
			if p.SumsToOne && e.Free && model.ParamOf(e.Name) == p.Name && free[whole(e)] > 0 {
				estimates[i].Number = min(e.Number*(1-fixed[whole(e)])/free[whole(e)], 1)
			}
		}
	}
}

// moments gives a quantity's posterior mean and SD.
func moments(chains [][]float64) (mean, sd float64) {
	return stat.MeanStdDev(slices.Concat(chains...), nil)
}

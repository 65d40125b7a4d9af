package plan

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.org/varicat/fit"
	"example.org/varicat/model"
	"example.org/varicat/sim"
)

// Recovered is how well a free parameter comes back when a model is fitted to its own people.
type Recovered struct {
	Name         string
	Participants []string
	True, Fitted []model.Value // by participant

	// Log is set if the statistics are of natural logarithms, as they are for a
	// parameter that is searched on a log scale.
	Log         bool
	Bias        sim.Mean // of fitted − true
	RMSE        float64
	Correlation sim.Mean // Pearson's; NaN if the true or the fitted values are all alike
	// Agreement is the share of right words, for a parameter that is a choice.
	// It is NaN for a number, as the statistics above are for a word.
	Agreement sim.Mean

	errors    []float64
	sumsToOne bool
}

// TradeOff is the correlation between the errors of two parameters.
type TradeOff struct {
	One, Other  string
	Correlation sim.Mean
}

// Parameters describes the recovery of each free parameter of a model.
func (r *Recovery) Parameters(maker int) []Recovered {
	var all []Recovered
	params := map[string]model.Param{}
	for _, p := range r.Populations[maker].Spec.Model.AllParams() {
		params[p.Name] = p
	}
	for _, person := range r.People[maker] {
		truth := person.Truth.All()
		for _, p := range person.Fits[maker].Parameters {
			// Where the truth has one value for all categories, a fit may have one for each.
			t := slices.IndexFunc(truth, func(v model.Value) bool { return v.Name == p.Name || strings.HasPrefix(p.Name, v.Name+".") })
			if !p.Free || t < 0 || redundant(person.Fits[maker].Parameters, p, params) {
				continue
			}
			i := slices.IndexFunc(all, func(known Recovered) bool { return known.Name == p.Name })
			if i < 0 {
				i, all = len(all), append(all, Recovered{Name: p.Name})
			}
			all[i].Participants = append(all[i].Participants, person.Fits[maker].Participant)
			all[i].True, all[i].Fitted = append(all[i].True, truth[t]), append(all[i].Fitted, p.Value)
		}
	}
	for i := range all {
		all[i].describe(params[family(all[i].Name)])
	}
	return all
}

// redundant reports whether p is the second of two shares, which mirrors the first.
func redundant(all []fit.Parameter, p fit.Parameter, params map[string]model.Param) bool {
	shares := slices.DeleteFunc(slices.Clone(all), func(other fit.Parameter) bool { return !other.Free || family(other.Name) != family(p.Name) })
	return params[family(p.Name)].SumsToOne && len(shares) == 2 && shares[1].Name == p.Name
}

// family is the parameter that a value belongs to: attention, of attention.size.
func family(name string) string {
	family, _, _ := strings.Cut(name, ".")
	return family
}

func (p *Recovered) describe(param model.Param) {
	none := sim.Mean{Value: math.NaN(), SE: math.NaN()}
	p.Bias, p.RMSE, p.Correlation, p.Agreement = none, math.NaN(), none, none
	if param.Choices != nil {
		right := 0.0
		for i, v := range p.True {
			if v.Word == p.Fitted[i].Word {
				right++
			}
		}
		p.Agreement = shareOf(right, len(p.True))
		return
	}
	p.Log = param.Log && !slices.ContainsFunc(slices.Concat(p.True, p.Fitted), func(v model.Value) bool { return v.Number <= 0 })
	truth, fitted := p.scaled(p.True), p.scaled(p.Fitted)
	p.errors, p.sumsToOne = floats.SubTo(make([]float64, len(truth)), fitted, truth), param.SumsToOne
	p.Bias, p.Correlation = meanOf(p.errors), correlation(truth, fitted)
	p.RMSE = floats.Norm(p.errors, 2) / math.Sqrt(float64(len(truth)))
}

func (p *Recovered) scaled(values []model.Value) []float64 {
	numbers := make([]float64, len(values))
	for i, v := range values {
		if numbers[i] = v.Number; p.Log {
			numbers[i] = math.Log(v.Number)
		}
	}
	return numbers
}

// correlation takes its error from each point's influence, which holds for the
// long tails that fits have as well as for normal errors.
func correlation(x, y []float64) sim.Mean {
	if slices.Min(x) == slices.Max(x) || slices.Min(y) == slices.Max(y) {
		return sim.Mean{Value: math.NaN(), SE: math.NaN(), Learners: len(x)}
	}
	r := stat.Correlation(x, y, nil)
	meanX, sdX := stat.PopMeanStdDev(x, nil)
	meanY, sdY := stat.PopMeanStdDev(y, nil)
	influence := make([]float64, len(x))
	for i := range x {
		u, v := (x[i]-meanX)/sdX, (y[i]-meanY)/sdY
		influence[i] = u*v - r*(u*u+v*v)/2
	}
	return sim.Mean{Value: r, SE: meanOf(influence).SE, Learners: len(x)}
}

// TradeOffs takes every pair of one model's numbers, but for shares that must sum to one. The strongest come first.
func TradeOffs(parameters []Recovered) (all []TradeOff) {
	for i, a := range parameters {
		for _, b := range parameters[i+1:] {
			if a.errors != nil && len(a.errors) == len(b.errors) && (!a.sumsToOne || family(a.Name) != family(b.Name)) {
				all = append(all, TradeOff{a.Name, b.Name, correlation(a.errors, b.errors)})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b TradeOff) int {
		return cmp.Compare(math.Abs(b.Correlation.Value), math.Abs(a.Correlation.Value))
	})
	return all
}

package fitreport

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/varicat/fit"
	"example.org/varicat/infer"
	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/trials"
)

const (
	posteriorDraws = 20  // of each person
	missed         = 3.0 // SDs of what a model expects
	mostMisses     = 5
)

// Posteriors sets people against the predictions of group fits, of which the leader gets
// bands. It also says where every model misses the data.
func Posteriors(ctx context.Context, data *trials.Table, posteriors []*infer.Posterior, leader int, depends *likelihood.Depends, runSeed uint64) ([]*figure.Figure, string, error) {
	n := len(data.People)
	f := &fitted{data: data, specs: make([][]model.Spec, n), draws: make([][][]model.Values, n), banded: leader, drawn: "models with the highest evidence", depends: depends, seed: runSeed}
	losses := make([]float64, len(posteriors))
	for m, p := range posteriors {
		f.names = append(f.names, phrase.Assuming(p.Spec.Model.Name, p.Assumes))
		for i := range p.People {
			person := &p.People[i]
			medians := fit.Estimate{Parameters: person.Estimates}
			f.specs[i], f.draws[i], losses[m] = append(f.specs[i], medians.Spec(p.Spec.Model)), append(f.draws[i], person.Draws(posteriorDraws)), losses[m]-person.LogEvidence
		}
	}
	losses[leader] = math.Inf(-1)
	f.lined = leaders(losses, f.names)
	return f.figures(ctx, f.misses)
}

// bands explains them, if there are any.
func (f *fitted) bands() string {
	if f.draws == nil {
		return ""
	}
	return " Lines are posterior means. The band holds 95% of the results that " + f.names[f.banded] + " expects of these people."
}

// miss is a spot where the people lie beyond what every model expects, on the same side.
type miss struct {
	words, kind string
	size        float64 // in SDs, from the nearest model
}

func (f *fitted) misses(l *layout, found *findings) string {
	var all []miss
	looked := 0
	look := func(s *sums, at spot, k int, where, what string) {
		looked++
		zs, rates := make([]float64, len(f.names)), make([]float64, len(f.names))
		for m := range zs {
			rates[m] = s.model(m, replayed, k)
			zs[m] = (s.people(k) - rates[m]) / max(s.sd(m, replayed, k), 1e-9)
		}
		if size := max(slices.Min(zs), -slices.Max(zs)); size > missed {
			span := slices.Compact([]string{fmt.Sprintf("%.2f", slices.Min(rates)), fmt.Sprintf("%.2f", slices.Max(rates))})
			all = append(all, miss{fmt.Sprintf("%s, %s is %.2f against %s", where, what, s.people(k), strings.Join(span, " to ")), what + at.title(), size})
		}
	}
	for _, at := range found.pooled.spots {
		unit := "block"
		if l.stride[at.phase] > 0 {
			unit = "the trials up to"
		}
		look(found.pooled.sums[at], at, 0, phrase.Join(" of ", fmt.Sprintf("in %s %v", unit, at.at[0]), at.title()), "accuracy")
	}
	for _, at := range found.choices.spots {
		for k, category := range f.data.Categories {
			if k > 0 || len(f.data.Categories) > 2 {
				look(found.choices.sums[at], at, k, phrase.Join(" in ", "at "+l.names[at.at], at.title()), "P("+category+")")
			}
		}
	}
	who, some := "every model", "at least one model"
	if len(f.names) == 1 {
		who, some = f.names[0], f.names[0]
	}
	if all == nil {
		return fmt.Sprintf("At each of the %d points of the learning curves and choices, %s is within %v standard deviations of the people.", looked, some, missed)
	}
	slices.SortStableFunc(all, func(a, b miss) int { return cmp.Compare(b.size, a.size) })
	var words []string
	named := map[string]int{}
	for _, m := range all {
		if named[m.kind]++; named[m.kind] <= 2 && len(words) < mostMisses { // so that one curve does not fill the list
			words = append(words, m.words)
		}
	}
	return fmt.Sprintf("At %d of the %d points of the learning curves and choices, %s misses the people by over %v standard deviations. Most of all: %s.", len(all), looked, who, missed, strings.Join(words, "; "))
}

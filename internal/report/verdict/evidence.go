package verdict

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.org/varicat/compare"
	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/table"
	"example.org/varicat/internal/tables/fittable"
)

// Evidence is a comparison of group fits.
type Evidence struct {
	*Grid
	Entries []Entry // best first, and then those that were not judged
}

// Entry is how one candidate did. Unless it was judged, all but the sums are NaN.
type Entry struct {
	Candidate
	compare.Standing
	Column        int // in the grid
	Converged     bool
	Judged        bool // it is in the comparison
	Behind        bool // the leader is clearly ahead of it
	HeldOutLogLik float64
}

// Weigh compares the candidates of a Complete grid of infer's rows. One candidate will do.
func Weigh(g *Grid) *Evidence {
	e, nan := &Evidence{Grid: g}, math.NaN()
	for k, c := range g.Candidates {
		entry := Entry{Candidate: c, Column: k, Converged: !g.Fits[0][k].Unconverged}
		entry.Standing = compare.Standing{Delta: nan, DeltaSE: nan, Best: nan, Frequency: nan, Exceedance: nan, Protected: nan}
		for _, fits := range g.Fits {
			entry.LogEvidence, entry.HeldOutLogLik = entry.LogEvidence+fits[k].LogLik, entry.HeldOutLogLik+fits[k].HeldOutLogLik
		}
		e.Entries = append(e.Entries, entry)
	}
	if judged := comparableColumns(e.Entries); judged != nil {
		evidence := make([][]float64, len(g.Fits))
		for i, fits := range g.Fits {
			for _, k := range judged {
				evidence[i] = append(evidence[i], fits[k].LogLik)
			}
		}
		comparison := compare.Models(evidence)
		for n, k := range judged {
			entry := &e.Entries[k]
			entry.Standing, entry.Behind, entry.Judged = comparison.Standings[n], comparison.Behind(n), true
		}
	}
	slices.SortStableFunc(e.Entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(b.Delta, a.Delta), cmp.Compare(b.LogEvidence, a.LogEvidence)) // NaN goes last
	})
	return e
}

// comparableColumns picks the fits that converged. It picks none if that would make a
// winner of one that only lost its rivals: the best fit, or all the others.
func comparableColumns(entries []Entry) (columns []int) {
	for k, entry := range entries {
		if entry.Converged {
			columns = append(columns, k)
		}
	}
	best := slices.MaxFunc(entries, func(a, b Entry) int { return cmp.Compare(a.LogEvidence, b.LogEvidence) })
	if !best.Converged || len(columns) < min(2, len(entries)) {
		return nil
	}
	return columns
}

// Probability is that of a model for one person, or NaN if it was not judged.
func (e *Evidence) Probability(model string, person int) float64 {
	if entry := e.Entries[slices.IndexFunc(e.Entries, func(entry Entry) bool { return entry.Model == model })]; entry.Judged {
		return entry.Probability[person]
	}
	return math.NaN()
}

// Table has a row for each model. More, if it is set, gives the cells of some further columns.
func (e *Evidence) Table(columns []string, more func(Entry) []any) *table.Table {
	t := table.New("comparison", 1, "model", "log_evidence", "delta", "delta_se", "n_best", "frequency", "exceedance", "protected_exceedance", "people")
	heldOut, assumes := e.heldOut(), e.assumes()
	if heldOut {
		t.Columns = append(t.Columns, "holdout_log_lik")
	}
	if t.Columns = append(append(t.Columns, columns...), "converged"); assumes {
		t.Columns = append(t.Columns, "assumes")
	}
	for _, s := range e.Entries {
		row := []any{s.Name, tenths(s.LogEvidence), tenths(s.Delta), tenths(s.DeltaSE), s.Best, probability(s.Frequency), probability(s.Exceedance), probability(s.Protected), len(e.People)}
		if heldOut {
			row = append(row, tenths(s.HeldOutLogLik))
		}
		if more != nil {
			row = append(row, more(s)...)
		}
		if row = append(row, s.Converged); assumes {
			row = append(row, s.Assumes)
		}
		t.Add(row...)
	}
	return t
}

// Brief is the part of Table that fits the width of a page.
func (e *Evidence) Brief() *table.Table {
	t := table.New("comparison", 1, "model", "log_evidence", "delta", "delta_se", "frequency", "protected_exceedance")
	for _, s := range e.Entries {
		t.Add(s.Label(), tenths(s.LogEvidence), tenths(s.Delta), tenths(s.DeltaSE), probability(s.Frequency), probability(s.Protected))
	}
	return t
}

// PeopleTable has each person's best model, and by how much log evidence it leads the next.
func (e *Evidence) PeopleTable() *table.Table {
	t := table.New("people", 1, "participant", "model", "log_evidence", "runner_up", "delta")
	for i, fits := range e.Fits {
		ranked := slices.SortedStableFunc(slices.Values(fits), func(a, b *fittable.Row) int { return cmp.Compare(b.LogLik, a.LogLik) })
		label := func(rank int) string { return e.Candidates[slices.Index(fits, ranked[rank])].Label() }
		t.Add(e.People[i], label(0), tenths(ranked[0].LogLik), label(1), tenths(ranked[0].LogLik-ranked[1].LogLik))
	}
	return t
}

// Words gives the verdict in plain sentences.
func (e *Evidence) Words() []string {
	judged := slices.DeleteFunc(slices.Clone(e.Entries), func(s Entry) bool { return !s.Judged })
	var words []string
	doubt := e.doubt()
	if doubt != "" {
		words = append(words, doubt)
	}
	switch {
	case len(e.Entries) == 1 && len(judged) == 1:
		words = append(words, fmt.Sprintf("%s has a log evidence of %.1f for these %d people. A verdict needs a second model.", judged[0].Label(), judged[0].LogEvidence, len(e.People)))
	case len(judged) > 1:
		words = append(words, leads(judged, doubt == "")...)
		words = append(words, e.frequencies(judged, doubt == ""))
	}
	if best := slices.MaxFunc(e.Entries, func(a, b Entry) int { return cmp.Compare(a.HeldOutLogLik, b.HeldOutLogLik) }); e.heldOut() && len(e.Entries) > 1 && len(judged) == len(e.Entries) {
		words = append(words, "The evidence leaves out the held-out trials, which "+best.Label()+" predicts best.")
	}
	return append(words, e.unfair()...)
}

// doubt says why there can be no verdict, or is empty.
func (e *Evidence) doubt() string {
	var names []string
	for _, s := range e.Entries {
		if !s.Converged {
			names = append(names, s.Label())
		}
	}
	oneKey := 0
	for _, fits := range e.Fits {
		if fits[0].OneResponse {
			oneKey++
		}
	}
	switch {
	case names != nil:
		return "There is no verdict, as the sampler did not converge for " + phrase.Series("and", names) + ". Run it longer with --effort 4, " +
			"fix a parameter that the data cannot pin down with --set, or leave out people who only guessed with --min-accuracy."
	case len(e.Entries) == 1:
	case len(e.People) < compare.FewestPeople:
		return fmt.Sprintf("There is no verdict, as that needs %d people or more, and there are %d.", compare.FewestPeople, len(e.People))
	case 5*oneKey > len(e.People):
		return fmt.Sprintf("There is no verdict, as %d of the %d people always gave the same response. Leave them out with --where or --min-accuracy.", oneKey, len(e.People))
	}
	return ""
}

// leads says which of the leader's leads are clear, and which are not.
func leads(judged []Entry, sure bool) []string {
	var clearly, unclear []string
	for _, s := range judged[1:] {
		lead := fmt.Sprintf("%s (by %.1f ± %.1f)", s.Label(), -s.Delta, s.DeltaSE)
		if s.Behind && sure {
			clearly = append(clearly, lead)
		} else {
			unclear = append(unclear, lead)
		}
	}
	first := judged[0].Label()
	const units = "Leads are in log evidence, with their standard errors over people"
	switch {
	case !sure:
		return []string{"So far " + first + " leads " + phrase.Series("and", unclear) + ". " + units + "."}
	case unclear == nil:
		return []string{first + " accounts best for these people. It is clearly ahead of " + phrase.Series("and", clearly) + ".", units + ", and are clear from two of those."}
	}
	words := []string{"These data do not single out one model. " + first + " leads, but not clearly, over " + phrase.Series("and", unclear) + "."}
	if clearly != nil {
		words = append(words, "It is clearly ahead of "+phrase.Series("and", clearly)+".")
	}
	return append(words, units+", and are clear from two of those.")
}

func (e *Evidence) frequencies(judged []Entry, sure bool) string {
	top := slices.MaxFunc(judged, func(a, b Entry) int { return cmp.Compare(a.Frequency, b.Frequency) })
	how := "none is clearly the most common, and " + top.Label() + " leads"
	if sure && top.Protected >= decisive {
		how = top.Label() + " is the most common"
	}
	return fmt.Sprintf("If people differ in the model that they follow, %s, with an estimated frequency of %.0f%% and a protected exceedance probability of %s.", how, 100*top.Frequency, inWords(top.Protected))
}

package planfigure

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/varicat/internal/format/table"
	"example.org/varicat/model"
	"example.org/varicat/plan"
	"example.org/varicat/sim"
)

// Where the words change. They are conventions, so the words come with their numbers.
const (
	goodRecovery, someRecovery = 0.75, 0.5 // correlation with the truth, or share of right words
	strongTradeOff             = 0.6
	confused, distinct         = 0.25, 0.1 // the larger of two models' shares of people lost to the other
)

// RecoveryViews are the tables of a recovery.
var RecoveryViews = []string{"model", "parameter", "trade-off", "person"}

// Recovery is a plan.Recovery, summed up.
type Recovery struct {
	*plan.Recovery
	criterion            string
	confusion, inversion [][]sim.Mean
	parameters           [][]plan.Recovered // by model
}

// NewRecovery takes the name of the criterion by which the fits were compared.
func NewRecovery(recovery *plan.Recovery, criterion string) *Recovery {
	r := &Recovery{Recovery: recovery, criterion: strings.NewReplacer("aic", "AIC", "bic", "BIC").Replace(criterion)}
	r.confusion, r.inversion = recovery.Matrices()
	for m := range r.Populations {
		r.parameters = append(r.parameters, recovery.Parameters(m))
	}
	return r
}

// Table gives one of the RecoveryViews.
func (r *Recovery) Table(view string) *table.Table {
	return map[string]func() Table{"model": r.modelTable, "parameter": r.parameterTable, "trade-off": r.tradeOffTable, "person": r.personTable}[view]().Table
}

func (r *Recovery) modelTable() Table {
	t := NewTable(r.Populations, "confusion", 2, "model", "fitted", "confusion", "se", "inversion", "se_inversion")
	for i, maker := range r.Populations {
		for j, fitted := range r.Populations {
			t.AddFor(i, maker.Name(), fitted.Name(), r.confusion[i][j].Value, r.confusion[i][j].SE, r.inversion[i][j].Value, r.inversion[i][j].SE)
		}
	}
	return t
}

func (r *Recovery) parameterTable() Table {
	t := NewTable(r.Populations, "parameters", 2, "model", "parameter", "recovered", "correlation", "se", "scale", "bias", "se_bias", "rmse")
	for m, all := range r.parameters {
		for _, p := range all {
			scale := "linear"
			if p.Log {
				scale = "log"
			} else if isWord(p) {
				scale = "word"
			}
			t.AddFor(m, r.Populations[m].Name(), p.Name, grade(p), quality(p).Value, quality(p).SE, scale, p.Bias.Value, p.Bias.SE, p.RMSE)
		}
	}
	return t
}

func (r *Recovery) tradeOffTable() Table {
	t := NewTable(r.Populations, "trade-offs", 3, "model", "parameter", "other", "correlation", "se")
	for m, all := range r.parameters {
		for _, pair := range plan.TradeOffs(all) {
			t.AddFor(m, r.Populations[m].Name(), pair.One, pair.Other, pair.Correlation.Value, pair.Correlation.SE)
		}
	}
	return t
}

func (r *Recovery) personTable() Table {
	t := NewTable(r.Populations, "people", 3, "model", "participant", "parameter", "truth", "estimate")
	cell := func(v model.Value) any {
		if v.Word != "" {
			return v.Word
		}
		return v.Number
	}
	for m, all := range r.parameters {
		for _, p := range all {
			for i, who := range p.Participants {
				t.AddFor(m, r.Populations[m].Name(), who, p.Name, cell(p.True[i]), cell(p.Fitted[i]))
			}
		}
	}
	return t
}

func isWord(p plan.Recovered) bool { return p.True[0].Word != "" }

func quality(p plan.Recovered) sim.Mean {
	if isWord(p) {
		return p.Agreement
	}
	return p.Correlation
}

// grade is empty if all people have the same true number, so that there is nothing to tell apart.
func grade(p plan.Recovered) string {
	switch q := quality(p).Value; {
	case q >= goodRecovery:
		return "well"
	case q >= someRecovery && !isWord(p): // half of two words is chance
		return "roughly"
	case !isWord(p) && !slices.ContainsFunc(p.True, func(v model.Value) bool { return v != p.True[0] }):
		return ""
	}
	return "no"
}

// Words says what the study can and cannot tell apart.
func (r *Recovery) Words() []string {
	words := r.modelWords()
	for m, p := range r.Populations {
		words = append(words, p.Name()+":\n  "+strings.Join(r.parameterWords(m), "\n  "))
		for fitted, other := range r.Populations {
			failed := slices.DeleteFunc(slices.Clone(r.People[m]), func(person plan.Refit) bool { return person.Fits[fitted].Failure == "" })
			if len(failed) > 0 {
				words = append(words, fmt.Sprintf("  %s could not be fitted to %d of its people, and loses them: %s", other.Name(), len(failed), failed[0].Fits[fitted].Failure))
			}
		}
	}
	// With n people a correlation has a standard error of about 1/√(n − 3), which below this spans a whole grade.
	const enough = 20
	if n := len(r.People[0]); n < enough {
		words = append(words, fmt.Sprintf("With only %d simulated people for each model, all of this is rough; plan with --learners 100.", n))
	}
	return words
}

func (r *Recovery) parameterWords(m int) (words []string) {
	graded := map[string][]string{}
	for _, p := range r.parameters[m] {
		text := p.Name
		if q := quality(p).Value; isWord(p) {
			text += " (" + percent(q) + " right)"
		} else if !math.IsNaN(q) {
			text += fmt.Sprintf(" (r = %.2f)", q)
		}
		graded[grade(p)] = append(graded[grade(p)], text)
	}
	for _, pair := range plan.TradeOffs(r.parameters[m]) {
		if c := pair.Correlation; math.Abs(c.Value) >= strongTradeOff && math.Abs(c.Value) > 2*c.SE {
			graded["pairs"] = append(graded["pairs"], fmt.Sprintf("%s and %s (r = %.2f)", pair.One, pair.Other, c.Value))
		}
	}
	for _, line := range [][2]string{
		{"well", "This study recovers %s."}, {"roughly", "It recovers only roughly %s."}, {"no", "It cannot recover %s."},
		{"pairs", "It cannot tell apart, as their errors go together: %s."}, {"", "The people do not differ in %s; see the bias."},
	} {
		if list := graded[line[0]]; list != nil {
			words = append(words, fmt.Sprintf(line[1], strings.Join(list, ", ")))
		}
	}
	if words == nil {
		return []string{"It has no free parameter."}
	}
	words[0] = strings.Replace(words[0], "It ", "This study ", 1)
	return words
}

// modelWords reads the confusion matrix: its diagonal, and then each pair.
func (r *Recovery) modelWords() []string {
	if len(r.Populations) < 2 {
		return nil
	}
	var own []string
	for m, p := range r.Populations {
		own = append(own, fmt.Sprintf("%s of %s's people", percent(r.confusion[m][m].Value), p.Name()))
	}
	return append([]string{fmt.Sprintf("By %s, the model that made a person fits best for %s.", r.criterion, strings.Join(own, ", "))}, r.pairWords()...)
}

func (r *Recovery) pairWords() (words []string) {
	apart := 0
	for i, a := range r.Populations {
		for j, b := range r.Populations[:i] {
			one, other := r.confusion[j][i].Value, r.confusion[i][j].Value
			verdict := "cannot tell %s from %s"
			if worse := max(one, other); worse < distinct {
				apart++
				continue
			} else if worse < confused {
				verdict = "sometimes confuses %s and %s"
			}
			words = append(words, fmt.Sprintf("This study "+verdict+" in one person.\n  By %s, %s of %[1]s's people go to %[2]s, and %[5]s the other way.",
				b.Name(), a.Name(), r.criterion, percent(one), percent(other)))
		}
	}
	if apart > 0 {
		which := map[bool]string{true: "each pair", false: "each other pair"}[words == nil]
		words = append(words, fmt.Sprintf("This study tells %s of models apart: under %s of either's people go to the other.", which, percent(distinct)))
	}
	return words
}

package fittable

import (
	"fmt"
	"slices"
	"strings"

	"example.org/varicat/fit"
	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/model"
)

const oneResponse = "one-response"

// warning is one word of the diagnostics column.
type warning struct {
	word, advice string
	// Either the fit earns it, or one of its parameters does.
	fit       func(entry) bool
	parameter func(fit.Parameter) bool
}

func allWarnings() []warning {
	return []warning{
		{word: oneResponse, advice: "the person always gave the same response, so the parameters mean little. Consider excluding them", fit: func(e entry) bool { return e.oneResponse }},
		{word: "one-start", advice: "the search found its best fit from only one of its starting points, so a better fit may exist. Try --effort 4", fit: func(e entry) bool { return e.Agree == 1 && e.Starts > 1 }},
		{word: "sharp", advice: "changing a parameter by just 0.1% makes the fit clearly worse, so the model may be fitting noise. BIC does not charge for that, and 'varicat infer' does", fit: func(e entry) bool { return e.Sharp() }},
		{word: "rough", advice: "the likelihood jumps about at some other values, and a longer search might find a better fit there, though it would be a sharp one. Try --effort 4, or 'varicat infer', which gives such fits little weight", fit: func(e entry) bool { return e.Rough && !e.Sharp() }},
		{word: "order", advice: "the fit holds only for the order in which this person met the trials: in other orders the same values make other choices at test. Do not say that the model predicts those choices", fit: func(e entry) bool { return e.OrderBound() }},
		{word: "noisy", advice: "the model is random, and its log_lik varies by over 0.5 between runs (see log_lik_sd). Try --effort 4", fit: func(e entry) bool { return e.Noise > 0.5 }},
		{word: "range", advice: "an estimate is at the edge of the range that was searched, so the best value may lie beyond it. Widen that with --range, or report it", parameter: func(p fit.Parameter) bool { return p.Confined }},
		{word: "flat", advice: "quite different values of a parameter fit equally well. Do not interpret its estimate, or fix it with --set", parameter: func(p fit.Parameter) bool { return p.Flat }},
	}
}

func (w warning) appliesTo(e entry) bool {
	if w.fit != nil {
		return w.fit(e)
	}
	return slices.ContainsFunc(e.Parameters, w.parameter)
}

func (e entry) warnings() (words []string) {
	for _, w := range allWarnings() {
		if w.appliesTo(e) {
			words = append(words, w.word)
		}
	}
	return words
}

// Advice explains each word that the diagnostics column has, and says where it occurs.
func (f *Fits) Advice() (notes []string) {
	for _, w := range allWarnings() {
		var where []string
		for _, name := range f.models() {
			all := f.of(name)
			if earned := slices.DeleteFunc(slices.Clone(all), func(e entry) bool { return !w.appliesTo(e) }); len(earned) > 0 {
				where = append(where, w.place(earned)+whose(earned, len(all)))
			}
		}
		if where != nil {
			notes = append(notes, fmt.Sprintf("Diagnostic %q: %s. It applies to:\n  %s", w.word, w.advice, strings.Join(where, "\n  ")))
		}
	}
	return notes
}

// place names the model of some fits, and the parameters that earned the warning.
func (w warning) place(earned []entry) string {
	if w.parameter == nil {
		return earned[0].model
	}
	var names []string
	for _, e := range earned {
		for _, p := range e.Parameters {
			if name := model.ParamOf(p.Name); w.parameter(p) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return earned[0].model + "'s " + phrase.Series("or", names)
}

// whose names the people of some fits, or counts them if they are many.
func whose(earned []entry, people int) string {
	const mostNamed = 3
	var names []string
	for _, e := range earned {
		names = append(names, e.participant)
	}
	switch {
	case len(earned[0].keys) == 1: // a fit to means
		return ""
	case len(names) == 1:
		return ", for participant " + names[0]
	case len(names) <= mostNamed:
		return ", for participants " + strings.Join(names, ", ")
	}
	return fmt.Sprintf(", for %d of the %d participants", len(names), people)
}

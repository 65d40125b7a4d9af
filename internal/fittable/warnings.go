package fittable

import (
	"fmt"
	"slices"
	"strings"

	"example.org/varicat/fit"
)

// warning is one word of the diagnostics column.
type warning struct {
	word, advice string
	// Either the fit earns it, or one of its parameters does.
	fit       func(entry) bool
	parameter func(fit.Parameter) bool
}

func allWarnings() []warning {
	return []warning{
		{word: "one-response", advice: "the person always gave the same response, so the parameters mean little", fit: func(e entry) bool { return e.oneResponse }},
		{word: "one-start", advice: "only one start reached the best fit; --effort 4 may find a better one", fit: func(e entry) bool { return e.Agree == 1 && e.Starts > 1 }},
		{word: "sharp", advice: "a 0.1% move loses the optimum, which may fit noise; check with --holdout", fit: func(e entry) bool { return e.Sharp() }},
		{word: "range", advice: "a parameter ended where its search range ends; --range looks further", parameter: func(p fit.Parameter) bool { return p.Confined }},
		{word: "flat", advice: "the data do not pin a parameter down; do not interpret it, or --set it", parameter: func(p fit.Parameter) bool { return p.Flat }},
	}
}

func (w warning) earnedBy(e entry) bool {
	if w.fit != nil {
		return w.fit(e)
	}
	return slices.ContainsFunc(e.Parameters, w.parameter)
}

func (e entry) warnings() (words []string) {
	for _, w := range allWarnings() {
		if w.earnedBy(e) {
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
			earned := slices.DeleteFunc(f.of(name), func(e entry) bool { return !w.earnedBy(e) })
			if len(earned) == 0 {
				continue
			}
			if name += w.parameters(earned); len(f.keys) > 1 {
				name = fmt.Sprintf("%d of %s", len(earned), name)
			}
			where = append(where, name)
		}
		if where != nil {
			notes = append(notes, fmt.Sprintf("Diagnostic %q: %s.\n  Fits: %s.", w.word, w.advice, strings.Join(where, ", ")))
		}
	}
	return notes
}

func (w warning) parameters(entries []entry) string {
	if w.parameter == nil {
		return ""
	}
	var names []string
	for _, e := range entries {
		for _, p := range e.Parameters {
			if name, _, _ := strings.Cut(p.Name, "."); w.parameter(p) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return " (" + strings.Join(names, ", ") + ")"
}

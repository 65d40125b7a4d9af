// Package modeldoc describes a model from its descriptor, for the models
// command and for the manual, so that the two cannot differ.
package modeldoc

import (
	"fmt"
	"slices"
	"strings"

	"example.org/varicat/model"
)

// Columns names the fields of a Row.
func Columns() []string { return []string{"name", "meaning", "default", "allowed", "search"} }

// Rows describes each parameter and alias, in the order of Columns.
func Rows(m model.Model) [][]string {
	var rows [][]string
	for _, p := range m.AllParams() {
		meaning := p.Doc
		if p.Shape.Doc != "" {
			meaning += " (" + p.Shape.Doc + ")"
		}
		standard, allowed, search := describe(p)
		if p.Fixed {
			search = "fixed; if freed, " + search
		}
		rows = append(rows, []string{p.Name, meaning, standard, allowed, search})
	}
	for _, a := range m.Aliases {
		rows = append(rows, []string{a.Name, a.Doc, "", a.Allowed.String(), ""})
	}
	return rows
}

func describe(p model.Param) (standard, allowed, search string) {
	if p.Choices != nil {
		// Choices that depend on the task are shown for one with placeholder names.
		words := p.Choices(&model.Task{Dimensions: []string{"<dimension 1>", "<dimension 2>"}, Categories: []string{"<category 1>", "<category 2>"}})
		return words[0], strings.Join(words, ", "), "each is tried"
	}
	if p.SumsToOne {
		return "equal", "shares that sum to 1", "all shares"
	}
	unit := ""
	if p.Unit != nil {
		unit = " " + p.Unit.Doc
	}
	search = fmt.Sprintf("%.4g to %.4g%s", p.From, p.To, unit)
	if p.Log {
		search += ", log scale"
	}
	return fmt.Sprintf("%.4g%s", p.Default, unit), p.Allowed.String(), search
}

// Markdown gives a model's section of the manual. It leaves out bias and lapse where they are as in every model.
func Markdown(m model.Model) string {
	var b strings.Builder
	fmt.Fprintf(&b, "## %s\n\n%s\n\n", m.Name, Prose(m))
	fmt.Fprintf(&b, "| %s |\n|%s\n", strings.Join(Columns(), " | "), strings.Repeat("---|", len(Columns())))
	escape := strings.NewReplacer("|", `\|`, "<", "&lt;", "*", `\*`)
	common := Rows(model.Model{})
	for _, row := range Rows(m) {
		if slices.ContainsFunc(common, func(c []string) bool { return slices.Equal(c, row) }) {
			continue
		}
		for i := range row {
			row[i] = escape.Replace(row[i])
		}
		fmt.Fprintf(&b, "| `%s` | %s |\n", row[0], strings.Join(row[1:], " | "))
	}
	return b.String()
}

// Prose gives a model's summary, workings and source.
func Prose(m model.Model) string {
	paragraphs := []string{"In short: " + m.Summary + "."}
	if m.Doc != "" {
		paragraphs = append(paragraphs, m.Doc)
	}
	if m.Source != "" {
		paragraphs = append(paragraphs, "Source: "+m.Source+".")
	}
	return strings.Join(paragraphs, "\n\n")
}

package varicat

import (
	"fmt"
	"slices"
	"strings"

	"example.org/varicat/internal/format/table"
	"example.org/varicat/model"
	"example.org/varicat/sim"
)

// mostShown is how many of a model's values a note lists; run.json has them all.
const mostShown = 24

// values gives the chosen models their values for a study, and shows them.
func (m *ModelChoices) values(r *run, design *sim.Design) ([]model.Values, error) {
	specs, err := m.specsFor(r, design)
	if err != nil {
		return nil, err
	}
	r.noteUntaughtConditions(design, specs)
	all := make([]model.Values, len(specs))
	for i, spec := range specs {
		if all[i], err = design.Values(spec); err != nil {
			return nil, err
		}
	}
	used := map[string]any{}
	for _, v := range all {
		r.noteValues(v)
		used[v.Model().Name] = valueMap(v)
	}
	r.record("parameters", used)
	return all, nil
}

// noteValues shows the values that one model ran with: a range, or each word, where they differ between people.
func (r *run) noteValues(all ...model.Values) {
	var names, words []string
	byName := map[string][]model.Value{}
	for _, v := range all {
		for _, value := range v.All() {
			if byName[value.Name] == nil {
				names = append(names, value.Name)
			}
			byName[value.Name] = append(byName[value.Name], value)
		}
	}
	for _, name := range names[:min(len(names), mostShown)] {
		words = append(words, name+"="+spanOf(byName[name]))
	}
	if len(names) > mostShown {
		words = append(words, "…")
	}
	r.notef("%s: %s", all[0].Model().Name, strings.Join(words, ", "))
	r.noteAssumption(all[0])
}

// spanOf words the values that one parameter takes.
func spanOf(values []model.Value) string {
	low, high, words := values[0].Number, values[0].Number, []string(nil)
	for _, value := range values {
		low, high = min(low, value.Number), max(high, value.Number)
		if value.Word != "" && !slices.Contains(words, value.Word) {
			words = append(words, value.Word)
		}
	}
	if words != nil {
		return strings.Join(words, " or ")
	}
	return strings.Join(slices.Compact([]string{fmt.Sprintf("%.4g", low), fmt.Sprintf("%.4g", high)}), " to ")
}

// noteAssumption says so if the values let a model know labels ahead of time.
func (r *run) noteAssumption(v model.Values) {
	if assumes := v.Assumes(); assumes != "" {
		r.notef("With %s, %s knows the categories of the training items before it is shown them.", assumes, v.Model().Name)
	}
}

func valueMap(v model.Values) map[string]any {
	values := map[string]any{}
	for _, value := range v.All() {
		values[value.Name] = value.Number
		if value.Word != "" {
			values[value.Name] = value.Word
		}
	}
	return values
}

// assumptions is the column that a table has only if a model in it knows labels ahead of time.
type assumptions bool

func assumptionsOf(all ...model.Values) assumptions {
	return assumptions(slices.ContainsFunc(all, func(v model.Values) bool { return v.Assumes() != "" }))
}

func (a assumptions) columns(others ...string) []string {
	if a {
		return append(others, "assumes")
	}
	return others
}

func (a assumptions) cells(row []table.Cell, v model.Values) []table.Cell {
	if a {
		return append(row, table.Text(v.Assumes()))
	}
	return row
}

func valueCell(value model.Value) table.Cell {
	if value.Word != "" {
		return table.Text(value.Word)
	}
	return table.Number(value.Number)
}

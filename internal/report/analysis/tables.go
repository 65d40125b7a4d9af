// Package analysis gives the tables, figures and words of what package analyze finds.
package analysis

import (
	"cmp"
	"slices"

	"example.org/varicat/analyze"
	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/table"
	"example.org/varicat/internal/tables/trialtable"
	"example.org/varicat/trials"
)

// naming gives the cells of the columns condition, phase, item or set, and category.
func naming(row []table.Cell, categories []string, c *analyze.Cell) []table.Cell {
	truth := ""
	if c.Category != trials.None {
		truth = categories[c.Category]
	}
	return append(row, table.Text(c.Condition), table.Text(c.Phase), table.Text(c.Name), table.Text(truth))
}

// ChoiceTable has a row for each cell, whose unit is "item" or "set". For items it
// has the columns of a simulation, so that a model can be fitted to it.
func ChoiceTable(unit string, categories []string, cells []*analyze.Cell) *table.Table {
	columns := slices.Concat([]string{"condition", "phase", unit, "category"}, phrase.Prefixed("p_", categories), []string{"n", "participants"})
	for _, name := range categories {
		columns = append(columns, "lower_"+name, "upper_"+name)
	}
	if unit == "set" { // its items may differ in their category
		columns = append(columns, "accuracy", "lower", "upper")
	}
	out := table.New(unit+"s", 3, columns...)
	out.Stream = func(emit func([]table.Cell) error) error {
		var row, bounds []table.Cell
		for _, c := range cells {
			row, bounds = naming(row[:0], categories, c), bounds[:0]
			for k := range categories {
				p, interval := c.Share(k)
				row, bounds = append(row, table.Number(p)), append(bounds, table.Number(interval.Low), table.Number(interval.High))
			}
			if row = append(append(row, table.Int(c.N()), table.Int(c.People())), bounds...); unit == "set" {
				p, interval := c.Accuracy()
				row = append(row, table.Number(p), table.Number(interval.Low), table.Number(interval.High))
			}
			if err := emit(row); err != nil {
				return err
			}
		}
		return nil
	}
	return out
}

// PersonChoiceTable is ChoiceTable with a row for each person in each cell.
func PersonChoiceTable(unit string, t *trials.Table, cells []*analyze.Cell) *table.Table {
	type entry struct {
		cell *analyze.Cell
		analyze.Counts
	}
	out := table.New("participant-"+unit+"s", 4, slices.Concat([]string{"participant", "condition", "phase", unit, "category"}, phrase.Prefixed("p_", t.Categories), []string{"n", "accuracy"})...)
	out.Stream = func(emit func([]table.Cell) error) error {
		var entries []entry
		for _, c := range cells {
			for own := range c.Each() {
				entries = append(entries, entry{c, own})
			}
		}
		slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.Person, b.Person) })
		var row []table.Cell
		for _, e := range entries {
			row = naming(append(row[:0], table.Text(t.People[e.Person].ID)), t.Categories, e.cell)
			for _, count := range e.Choices {
				row = append(row, table.Number(float64(count)/float64(e.N())))
			}
			if err := emit(append(row, table.Int(e.N()), table.Number(float64(e.Right)/float64(e.Judged)))); err != nil {
				return err
			}
		}
		return nil
	}
	return out
}

// BlockTable has the columns of a simulation by block, so that a model can be fitted to it.
func BlockTable(cells []*analyze.Cell) *table.Table {
	out := table.New("blocks", 3, "condition", "phase", "block", "p_correct", "n", "participants", "lower", "upper", "observed")
	for _, c := range cells {
		p, interval := c.Accuracy()
		out.Add(c.Condition, c.Phase, trialtable.Block(c.Name), p, c.N(), c.People(), interval.Low, interval.High, c.Observed())
	}
	return out
}

// PeopleTable has a row for each person, excluded or not.
func PeopleTable(records []analyze.Record) *table.Table {
	out := table.New("participants", 1, "participant", "condition", "trials", "n", "p_correct", "median_rt", "excluded", "reason")
	for _, r := range records {
		out.Add(r.ID, r.Condition, r.Trials, r.Responses, r.Accuracy, r.MedianRT, r.Excluded != "", r.Excluded)
	}
	return out
}

package varicat

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"example.org/varicat/analyze"
	"example.org/varicat/internal/format/table"
	"example.org/varicat/internal/report"
	"example.org/varicat/internal/report/analysis"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/internal/report/generalization"
	"example.org/varicat/trials"
)

const (
	defaultBlockSize = 20 // trials, where the data have no blocks
	mostMapped       = 72 // people who each get a map without asking
)

// description is one run of analyze. Each count is made once, when it is first needed.
type description struct {
	*run
	options       *AnalyzeOptions
	data          *trials.Table
	records       []analyze.Record
	items, blocks func() []*analyze.Cell
	sets          func() ([]*analyze.Cell, error)
}

func (d *description) countBlocks() []*analyze.Cell {
	size := d.options.BlockSize
	if size == 0 && !analyze.HasBlocks(d.data) {
		size = defaultBlockSize
		d.notef("The data have no blocks, so the learning curve has one for every %d trials; --block-size changes that.", size)
	}
	cells := analyze.Blocks(d.data, size)
	if slices.ContainsFunc(cells, (*analyze.Cell).Carried) {
		d.notef("In p_correct, people who ended a task early keep the accuracy of their last block; observed leaves them out.")
	}
	return cells
}

func (d *description) printMain() error {
	o := d.options
	q := analyze.Question{Item: o.Item, Category: o.Category, Phase: o.Phase, Contrast: o.Contrast, Sets: o.Sets}
	switch {
	case o.Contrast != "":
		c, err := analyze.TestContrast(d.data, q)
		if err != nil {
			return err
		}
		if err := d.print(analysis.ContrastTable(c)); err != nil {
			return err
		}
		d.answer(analysis.ContrastWords(c)...)
		return d.draw(func() []*figure.Figure { return []*figure.Figure{analysis.ContrastFigure(c)} })
	case o.Item != "":
		test, err := analyze.TestItem(d.data, q)
		if err != nil {
			return err
		}
		if err := d.print(analysis.ItemTestTable(test)); err != nil {
			return err
		}
		d.answer(analysis.ItemTestWords(test))
		return nil
	}
	t, err := d.table(o.By)
	if err != nil {
		return err
	}
	return d.print(t)
}

// table gives the rows of a --by.
func (d *description) table(view string) (*table.Table, error) {
	switch view {
	case "participant":
		return analysis.PeopleTable(d.records), nil
	case "block":
		if len(d.blocks()) == 0 {
			return nil, errors.New("a learning curve needs trials with both a category and a response; add --map category=COLUMN")
		}
		return analysis.BlockTable(d.blocks()), nil
	case "rating", "item-rating":
		ratings, err := analyze.Ratings(d.data, view != "rating")
		if err == nil && len(ratings) == 0 {
			err = errors.New("the data have no ratings; they are read from the columns confidence, typicality, timed_out, and old with studied")
		}
		return analysis.RatingTable(ratings, view != "rating"), err
	}
	unit, byPerson := strings.CutPrefix(view, "participant-")
	cells, err := d.cells(unit)
	if byPerson {
		return analysis.PersonChoiceTable(unit, d.data, cells), err
	}
	return analysis.ChoiceTable(unit, d.data.Categories, cells), err
}

func (d *description) cells(unit string) ([]*analyze.Cell, error) {
	if unit == "set" {
		return d.sets()
	}
	return d.items(), nil
}

// describe adds to the report all that the data show, starting with what was asked for.
func (d *description) describe(page *report.Report) error {
	if !d.options.tests() {
		page.Answer(strings.Join(analysis.Summary(d.data, d.records, d.blocks()), "\n"))
	}
	sections := []func(*report.Report) error{d.describeChoices, d.describeLearning, d.describeRatings, d.describePeople}
	asked := map[string]int{"block": 1, "rating": 2, "item-rating": 2, "participant": 3}[d.options.By]
	for _, section := range slices.Concat(sections[asked:], sections[:asked]) {
		if err := section(page); err != nil {
			return err
		}
	}
	return nil
}

// addTable saves and shows the rows of a --by, unless they were printed.
func (d *description) addTable(page *report.Report, view string) error {
	if view == d.options.By && !d.options.tests() {
		return nil
	}
	rows, err := d.table(view)
	if err != nil {
		return err
	}
	return d.save(rows, page.Preview(rows))
}

func (d *description) describeChoices(page *report.Report) error {
	page.Heading("Choices")
	maps, err := generalization.Figure(d.data)
	page.Figure(maps)
	for _, unit := range []string{"item", "set"} {
		if cells, none := d.cells(unit); none == nil {
			f, omissions := analysis.ChoiceFigure(unit, d.data, cells)
			if page.Figure(f); len(f.Panels) == 0 {
				page.Text(omissions)
			}
			err = cmp.Or(err, d.addTable(page, unit))
		}
	}
	return err
}

func (d *description) describeLearning(page *report.Report) error {
	if len(d.blocks()) == 0 {
		return nil
	}
	page.Heading("Learning")
	page.Figure(analysis.CurveFigure(d.data, d.blocks()))
	return d.addTable(page, "block")
}

func (d *description) describeRatings(page *report.Report) error {
	ratings, err := analyze.Ratings(d.data, false)
	if err != nil {
		d.notef("Ratings are left out: %v.", err)
	}
	if len(ratings) == 0 {
		return nil
	}
	page.Heading("Ratings")
	page.Figure(analysis.RatingFigure(ratings))
	return cmp.Or(d.addTable(page, "rating"), d.addTable(page, "item-rating"))
}

func (d *description) describePeople(page *report.Report) error {
	page.Heading("Participants")
	page.Figure(analysis.PeopleFigure(d.data, d.records))
	if strings.HasPrefix(d.options.By, "participant") || len(d.data.Dimensions) == 2 && len(d.data.People) <= mostMapped {
		page.Figure(generalization.EachPerson(d.data))
	}
	return d.addTable(page, "participant")
}

package varicat

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.org/varicat/internal/format/table"
	"example.org/varicat/internal/report/studydoc"
	"example.org/varicat/study"
)

// StudiesOptions are the options of [Studies].
type StudiesOptions struct {
	Study Input `arg:"study" is:"optional" help:"the study to check and describe"`
	RunOptions
	Environment
}

// Studies lists the built-in studies, or checks and describes a study.
func Studies(ctx context.Context, o StudiesOptions) (*Result, error) {
	return studiesCommand.call(ctx, &o)
}

var studiesCommand = Command{
	Name: "studies", Usage: "[STUDY]", options: (*StudiesOptions)(nil),
	Summary: "List the built-in studies, or check and describe one",
	Description: `List the built-in studies, or check and describe STUDY, which is a file or a
built-in's name. It checks all that serve would, pictures and sounds included.
As CSV or JSON, the description is the table of its items.`,
	Examples: `  varicat studies
  varicat studies variability
  varicat studies nested --format csv > items.csv`,
}

func (o *StudiesOptions) run(r *run) error {
	if o.Study == nil {
		return r.listStudies()
	}
	return r.describeStudy(pathOf(o.Study))
}

func (r *run) listStudies() error {
	t := table.New("studies", 1, "name", "title", "trials")
	for _, name := range study.Builtins() {
		s, err := study.Builtin(name)
		if err != nil {
			return err
		}
		t.Add(name, s.Title, studydoc.Trials(s))
	}
	return r.print(t)
}

func (r *run) describeStudy(arg string) error {
	s, t, err := r.task(arg)
	var shown string
	switch {
	case err == nil:
		shown = t.Describe()
	case s != nil && s.Browser == nil: // it may be meant for simulation alone
		r.notef("It can be simulated, but needs a browser section before people can do it; 'varicat serve' prints one to start from.")
	default:
		return err
	}
	design := table.New("design", 1, "study", "description")
	head := []studydoc.Fact{{Label: "title", Text: cmp.Or(s.Title, arg)}, {Label: "about", Text: s.Description}, {Label: "source", Text: s.Citation}}
	for _, f := range slices.Concat(head, studydoc.Design(s), []studydoc.Fact{{Label: "stimulus", Text: shown}}) {
		if f.Text != "" {
			design.Add(f.Label, f.Text)
		}
	}
	if r.format == table.Readable {
		err = r.print(design)
		fmt.Fprintln(r.stdout)
	} else {
		err = r.save(design)
	}
	if err != nil {
		return err
	}
	return r.print(itemTable(s))
}

// itemTable lists the items in a form that a study file can name as its items.
func itemTable(s *study.Study) *table.Table {
	t := table.New("items", 2, "condition", "name", "category", "count")
	for _, name := range s.DimensionNames() {
		t.Columns = append(t.Columns, "at_"+name)
	}
	for _, c := range s.Conditions {
		for _, item := range c.Items {
			row := []any{c.Name, item.Name, item.Category, item.Count}
			for _, x := range item.At {
				row = append(row, x)
			}
			t.Add(row...)
		}
	}
	return t
}

package varicat

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.org/varicat/internal/format/table"
	"example.org/varicat/internal/report"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/internal/report/fitreport"
	"example.org/varicat/internal/report/inferreport"
	"example.org/varicat/internal/report/verdict"
	"example.org/varicat/internal/tables/fittable"
)

// CompareOptions are the options of [Compare].
type CompareOptions struct {
	Fits     []Input `arg:"fits" help:"the tables that fit or infer gave, or their folders"`
	By       string  `flag:"by" value:"row" default:"model" choices:"model,participant" help:"what a row is: model, or participant for each one's best"`
	Complete bool    `flag:"complete" help:"leave out the people who lack a fit of some model"`
	RunOptions
	Environment
}

// Compare says which model accounts for a group, from the results of [Fit].
func Compare(ctx context.Context, o CompareOptions) (*Result, error) {
	return compareCommand.call(ctx, &o)
}

var compareCommand = Command{
	Name: "compare", Usage: "FITS...", options: (*CompareOptions)(nil),
	Summary: "Say which model accounts for a group, from the tables of fit",
	Description: `Compare models that were fitted to the same people on the same trials.
Name the tables that fit printed, or the folders that it wrote.

n_best                the people for whom the model has the lowest BIC
frequency             its estimated share of the population
exceedance            the probability that it is the most common model
protected_exceedance  the same, allowing that all may be equally common
log_lik, aic, bic     summed over people

It also takes infer's folders, or its tables --by participant, and then compares
by evidence as infer does. That sets runs with other settings side by side.`,
	Examples: `  varicat fit trials.csv -m gcm,prototype | varicat compare -
  varicat compare results adaptive.csv -o verdict`,
}

func (o *CompareOptions) run(r *run) error {
	grid, err := r.arrange(pathsOf(o.Fits), o.Complete)
	if err != nil {
		return err
	}
	if grid.Fits[0][0].Kind == fittable.Inferred {
		return o.showEvidence(r, verdict.Weigh(grid))
	}
	v, err := verdict.Judge(grid)
	if err != nil {
		return err
	}
	for _, sentence := range v.Words() { // not as notes: the report opens with them
		r.tellf("%s", table.Printable(sentence))
	}
	err = r.report(func(page *report.Report) error {
		err := r.reportVerdict(page, v)
		r.reportParameters(page, v.Grid)
		page.Heading("By " + o.By)
		return err
	})
	if err != nil {
		return err
	}
	return o.print(r, v.Table(), v.PeopleTable())
}

func (o *CompareOptions) showEvidence(r *run, e *verdict.Evidence) error {
	if err := o.print(r, e.Table(nil, nil), e.PeopleTable()); err != nil {
		return err
	}
	r.answer(e.Words()...)
	return r.report(func(page *report.Report) error {
		page.Figure(inferreport.Evidence(e))
		return nil
	})
}

func (o *CompareOptions) print(r *run, main, other *table.Table) error {
	if o.By == "participant" {
		main, other = other, main
	}
	return cmp.Or(r.print(main), r.save(other))
}

// arrange reads fits that can be compared.
func (r *run) arrange(paths []string, complete bool) (*verdict.Grid, error) {
	if len(paths) == 0 {
		return nil, errors.New("name the tables that 'varicat fit' wrote, or - for standard input")
	}
	var rows []fittable.Row
	for _, path := range paths {
		more, err := r.readFits(path, "participants.csv")
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}
	grid, err := verdict.Arrange(rows)
	if err != nil {
		return nil, err
	}
	if rows[0].Timed() { // so that the accumulator's parameters are drawn too
		r.timeModels(0)
	}
	switch gaps := grid.Complete(); {
	case gaps != "" && !complete:
		return nil, fmt.Errorf("every person needs a fit of every model, but %s; fit those, or add --complete to leave these people out", gaps)
	case gaps != "":
		r.notef("Left out the people who lack a fit: %s.", gaps)
	}
	if slices.ContainsFunc(rows, func(row fittable.Row) bool { return row.TrialsID == "" }) {
		r.notef("Some fits have no trials_id, so only their numbers of trials could be checked.")
	}
	return grid, grid.Comparable()
}

// readFits reads a table of people's values. In a result folder that is fit's, or else the named one of infer's.
func (r *run) readFits(path, inferred string) ([]fittable.Row, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		name := "fits.csv"
		if _, err := os.Stat(filepath.Join(path, inferred)); err == nil {
			name = inferred
		}
		path = filepath.Join(path, name)
	}
	if result, ok := r.memory[path].Input.(*Result); ok && result.Tables["population"] != nil { // infer's, which stands for its folder
		var content bytes.Buffer
		if err := result.Tables[strings.TrimSuffix(inferred, ".csv")].writeFile(&content); err != nil {
			return nil, err
		}
		r.memory[path] = memoryFile{result, content.Bytes()}
	}
	return fittable.Read(path, r.open, r.note)
}

func (r *run) reportVerdict(page *report.Report, v *verdict.Verdict) error {
	page.Answer(strings.Join(v.Words(), "\n"))
	page.Heading("Verdict")
	brief, people := v.Brief(), v.PeopleTable()
	err := r.write(brief, page.Preview(brief))
	addFigures(page, fitreport.Comparison(v))
	page.Heading("Each person's best model")
	return cmp.Or(err, r.write(people, page.Preview(people)))
}

func (r *run) reportParameters(page *report.Report, grid *verdict.Grid) {
	if figures := fitreport.Parameters(grid, r.models); len(figures) > 0 {
		page.Heading("Parameters")
		addFigures(page, figures)
	}
}

func addFigures(page *report.Report, figures []*figure.Figure) {
	for _, f := range figures {
		page.Figure(f)
	}
}

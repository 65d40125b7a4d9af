package varicat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"syscall"

	"example.org/varicat/internal/format/table"
	"example.org/varicat/internal/report"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/internal/run/folder"
	"example.org/varicat/trials"
)

// start claims the folder of -o, or refuses it. A command calls it once its
// inputs are loaded and before long work. Further calls do nothing.
func (r *run) start() error {
	if r.page != nil {
		return nil
	}
	if r.out == "" {
		if r.holds() {
			r.page = report.New(folder.Run{}, "") // it gathers the figures
		}
		return nil
	}
	id, err := r.identity()
	if err != nil {
		return err
	}
	if err := r.scale.checkRun(id); err != nil {
		return err
	}
	open := folder.Open
	if r.scale.isShard() {
		open = folder.Join
	}
	if r.folder, err = open(r.out, id, r.force); err != nil {
		return err
	}
	r.page = report.New(id, r.commandLine())
	return nil
}

// print gives the command's main table: to standard output, or to the Result. With
// -o, the same pass over its rows writes NAME.csv and shows the first of them in the report.
func (r *run) print(t *table.Table) error {
	if err := r.start(); err != nil {
		return err
	}
	switch {
	case r.page == nil:
		return r.show(t)
	case r.holds():
		return cmp.Or(r.save(t, r.page.Preview(t)), r.show(t))
	}
	return r.save(t, r.screen(t), r.page.Preview(t))
}

// show is print for what was saved already: the main table, or for a person, its parts.
func (r *run) show(parts ...*table.Table) error {
	if r.holds() {
		r.result.Table = r.result.Tables[parts[0].Name]
		return nil
	}
	for i, t := range parts {
		if i > 0 {
			fmt.Fprintln(r.stdout)
		}
		if err := r.write(t, r.screen(t)); err != nil {
			return err
		}
	}
	return nil
}

// screen starts writing a table to standard output.
func (r *run) screen(t *table.Table) table.Writer {
	if r.folder != nil {
		return r.format.Writer(ignoreBrokenPipe{r.stdout}, t, r.env.Width)
	}
	return r.format.Writer(r.stdout, t, r.env.Width)
}

// printStudy is print for a study file.
func (r *run) printStudy(text []byte) error {
	r.result.Study = text
	_, err := r.stdout.Write(text)
	return err
}

// save keeps a table: as NAME.csv in the folder of -o, and in a Result that holds tables.
func (r *run) save(t *table.Table, also ...table.Writer) error {
	if err := r.start(); err != nil || r.page == nil {
		return err
	}
	if r.holds() {
		held := collect(t)
		r.result.Tables[t.Name], also = held.Table, append(also, held)
	}
	if r.folder == nil {
		return r.write(t, also...)
	}
	return r.folder.Write(t.Name+".csv", func(w io.Writer) error {
		return r.write(t, append(also, table.CSV.Writer(w, t, 0))...)
	})
}

func (r *run) write(t *table.Table, writers ...table.Writer) error {
	err := t.Each(func(row []table.Cell) error {
		for _, w := range writers {
			if err := w.Row(row); err != nil {
				return err
			}
		}
		return r.ctx.Err()
	})
	for _, w := range writers {
		if err == nil {
			err = w.Close()
		}
	}
	return err
}

// ignoreBrokenPipe lets a run finish its folder after its reader has seen enough.
type ignoreBrokenPipe struct{ io.Writer }

func (p ignoreBrokenPipe) Write(b []byte) (int, error) {
	n, err := p.Writer.Write(b)
	if isBrokenPipe(err) {
		return len(b), nil
	}
	return n, err
}

func isBrokenPipe(err error) bool {
	code, _ := errors.AsType[syscall.Errno](err)
	if runtime.GOOS == "windows" {
		const brokenPipe, noData, pipeNotConnected = 109, 232, 233
		return code == brokenPipe || code == noData || code == pipeNotConnected
	}
	return code == syscall.EPIPE
}

// record adds to the settings in run.json something that the command worked
// out, such as the parameter values used. The value must encode as JSON.
func (r *run) record(name string, value any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.used[name] = value
}

// report lets fill add to the report, after what print has put there so far.
// It is called only with -o, or for a Result that holds tables and figures.
func (r *run) report(fill func(*report.Report) error) error {
	if err := r.start(); err != nil || r.page == nil {
		return err
	}
	return fill(r.page)
}

// draw adds figures to the report. They are made only if there is one.
func (r *run) draw(figures func() []*figure.Figure) error {
	return r.report(func(page *report.Report) error {
		addFigures(page, figures())
		return nil
	})
}

// replaysForFigures reports whether models are run over people's trials once more,
// for the figures. Only a folder is sure to show them, and a long table takes seconds.
func (r *run) replaysForFigures(people *trials.Table) bool {
	const mostTrials = 100_000
	n := 0
	for _, person := range people.People {
		n += len(person.Trials)
	}
	if r.folder == nil && n > mostTrials {
		r.tellf("For more than %d trials, the figures of people and models are made only with --out.", mostTrials)
		return false
	}
	return true
}

// keepResults marks an error that comes after complete results, such as a claim
// that fails: the command exits with 1, but its folder is written. Nil stays nil.
func keepResults(err error) error {
	if err == nil {
		return nil
	}
	return afterResults{err}
}

type afterResults struct{ error }

func (e afterResults) Unwrap() error { return e.error }

// finish completes the folder if the command's outcome allows, and returns the outcome.
func (r *run) finish(outcome error) error {
	if fault, ok := errors.AsType[modelFault](context.Cause(r.ctx)); ok {
		return fault
	}
	if outcome != nil && r.ctx.Err() != nil {
		return r.ctx.Err() // whatever broke off did so because of Ctrl-C
	}
	if r.scale.isShard() {
		return r.finishShard(outcome)
	}
	_, keep := errors.AsType[afterResults](outcome)
	if r.out == "" || outcome != nil && !keep {
		return outcome
	}
	if err := r.start(); err != nil {
		return err
	}
	if keep {
		r.notes = append(r.notes, outcome.Error())
	}
	if err := r.page.Save(r.ctx, r.folder, r.notes); err != nil {
		return err
	}
	if warning := r.page.FontWarning(); warning != "" {
		r.tellf("%s", warning)
	}
	if err := r.ctx.Err(); err != nil {
		return err
	}
	if err := r.folder.Commit(r.used); err != nil {
		return err
	}
	r.tellf("Saved the results; open %s", filepath.Join(r.out, folder.ReportName))
	return outcome
}

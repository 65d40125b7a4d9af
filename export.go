package varicat

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.org/varicat/internal/lab/export"
	"example.org/varicat/internal/lab/store"
)

// ExportOptions are the options of [Export].
type ExportOptions struct {
	DB         string `flag:"db" value:"file" default:"varicat.db" help:"the database file"`
	Table      string `flag:"table" value:"trials" default:"trials" choices:"trials,people,sums,events" help:"trials, people, sums (the addition problems) or events"`
	Unfinished bool   `flag:"unfinished" help:"include people who have not finished"`
	Restarts   bool   `flag:"restarts" help:"include people who began again in another browser, after some trials"`
	Repeats    bool   `flag:"repeats" help:"include restarts, and attempts under a recruiting id that had already finished"`
	SetAside   bool   `flag:"set-aside" help:"include the records that were set aside on the researcher's page"`
	IDs        bool   `flag:"ids" help:"add the recruiting ids"`
	Study      bool   `flag:"study" help:"print the study file as it was run instead"`
	Wording    int    `flag:"wording" value:"wording" help:"print it with this earlier wording"`
	RunOptions
	Environment
}

// Export gives the trial table of the people who took part under [Serve].
func Export(ctx context.Context, o ExportOptions) (*Result, error) {
	return exportCommand.call(ctx, &o)
}

var exportCommand = Command{
	Name: "export", options: (*ExportOptions)(nil),
	argumentHint: "name the database with --db, and save the table with > trials.csv",
	Summary:      "Write the trial table of the people who took part",
	Description: `Write the trial table of the people who finished a study under 'varicat serve'.

It can run while the server does, and never changes the database. People appear
under random pseudonyms. Previews are never written.`,
	Examples: `  varicat export > trials.csv
  varicat export | varicat analyze - --item N6 --category high
  varicat export --db pilot.db --table people --ids --restarts
  varicat export --study > as-run.yaml`,
}

func (o *ExportOptions) run(r *run) error {
	db, err := store.OpenReader(o.DB)
	if err != nil {
		return err
	}
	defer db.Close()
	e, err := export.New(db, export.Options{Unfinished: o.Unfinished, Restarts: o.Restarts, Repeats: o.Repeats, SetAside: o.SetAside, IDs: o.IDs})
	if err != nil {
		return err
	}
	if o.Study || o.Wording != 0 {
		return r.printStudyAsRun(e, o.Wording)
	}
	t, err := e.Table(o.Table)
	if err != nil {
		return err
	}
	// With -o, an export of other data must count as a different run.
	roster := io.NopCloser(strings.NewReader(fmt.Sprint(e.People)))
	r.inputs = append(r.inputs, &input{path: "the list of people in " + o.DB, source: roster, hash: sha256.New()})
	for _, note := range e.Notes() {
		r.note(note)
	}
	if err := r.start(); err != nil {
		return err
	}
	if o.IDs && r.folder != nil {
		r.folder.Private()
	}
	return r.print(t)
}

func (r *run) printStudyAsRun(e *export.Export, wording int) error {
	if r.out != "" {
		return errors.New("--study prints a study file, so it takes no -o; write --study > FILE")
	}
	text, err := e.Study(wording)
	if err != nil {
		return err
	}
	return r.printStudy(text)
}

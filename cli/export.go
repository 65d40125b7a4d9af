package cli

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.org/varicat/internal/lab/export"
	"example.org/varicat/internal/lab/store"
)

func (a *app) exportCommand() *cobra.Command {
	var (
		path, name string
		options    export.Options
		asRun      bool
		wording    int
	)
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the trial table of the people who took part",
		Long: `Write the trial table of the people who finished a study under 'varicat serve'.

It can run while the server does, and never changes the database. People appear
under random pseudonyms. Previews are never written.`,
		Example: `  varicat export > trials.csv
  varicat export | varicat analyze - --item N6 --category high
  varicat export --db pilot.db --table people --ids --unfinished
  varicat export --study > as-run.yaml`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("export takes no %q; name the database with --db, and save the table with > trials.csv", args[0])
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&path, "db", defaultDatabase, "the database `file`")
	flags.StringVar(&name, "table", "trials", "`trials`, people, sums (the addition problems) or events")
	flags.BoolVar(&options.Unfinished, "unfinished", false, "include people who have not finished")
	flags.BoolVar(&options.Repeats, "repeats", false, "include later attempts under a recruiting id that had already finished")
	flags.BoolVar(&options.IDs, "ids", false, "add the recruiting ids")
	flags.BoolVar(&asRun, "study", false, "print the study file as it was run instead")
	flags.IntVar(&wording, "wording", 0, "print it with this earlier `wording`")
	offer(cmd, "table", "trials", "people", "sums", "events")
	return a.results(cmd, func(r *run, _ []string) error {
		db, err := store.OpenReader(path)
		if err != nil {
			return err
		}
		defer db.Close()
		e, err := export.New(db, options)
		if err != nil {
			return err
		}
		if asRun || wording != 0 {
			return r.printStudyAsRun(e, wording)
		}
		t, err := e.Table(name)
		if err != nil {
			return err
		}
		// With -o, an export of other data must count as a different run.
		roster := io.NopCloser(strings.NewReader(fmt.Sprint(e.People)))
		r.inputs = append(r.inputs, &input{path: "the list of people in " + path, source: roster, hash: sha256.New()})
		r.noteExported(e, options)
		return r.print(t)
	})
}

func (r *run) printStudyAsRun(e *export.Export, wording int) error {
	if r.out != "" {
		return errors.New("--study prints a study file, so it takes no -o; write --study > FILE")
	}
	text, err := e.Study(wording)
	if err == nil {
		_, err = r.stdout.Write(text)
	}
	return err
}

func (r *run) noteExported(e *export.Export, o export.Options) {
	r.notef("People exported: %d.", len(e.People))
	note := func(what string, n int, included bool, flag string) {
		if n > 0 && included {
			r.notef("%s: %d, included.", what, n)
		} else if n > 0 {
			r.notef("%s: %d, left out; add %s to include them.", what, n, flag)
		}
	}
	note("Unfinished", e.Unfinished, o.Unfinished, "--unfinished")
	note("Repeats of a recruiting id", e.Repeats, o.Repeats, "--repeats")
	if e.Restarted > 0 {
		r.notef("Had begun before in another browser: %d, included; earlier_trials says how many trials they had seen.", e.Restarted)
	}
}

package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.org/varicat/internal/job"
	"example.org/varicat/internal/suggest"
	"example.org/varicat/internal/table"
)

// run is one execution of a command that gives results. A command loads its
// inputs through open, calls start, does its work, and hands the result to print.
type run struct {
	*app
	ctx    context.Context
	cmd    *cobra.Command
	format table.Format
	seed   uint64
	jobs   int
}

// results gives cmd the flags that all commands with results share, and its action.
func (a *app) results(cmd *cobra.Command, action func(r *run, args []string) error) *cobra.Command {
	r := &run{app: a, cmd: cmd}
	flags := cmd.Flags()
	flags.StringVar((*string)(&r.format), "format", "", "`table`, csv or json (default: table on a terminal, else csv)")
	flags.Uint64Var(&r.seed, "seed", 1, "seed of all that is random")
	flags.IntVar(&r.jobs, "jobs", 0, "cores to use (default: all)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := r.checkFlags(); err != nil {
			return err
		}
		r.ctx = job.With(cmd.Context(), job.Settings{Workers: r.jobs})
		return action(r, args)
	}
	return cmd
}

func (r *run) checkFlags() error {
	if r.jobs < 0 {
		return fmt.Errorf("--jobs is %d; give a number of cores, such as --jobs 2", r.jobs)
	}
	switch r.format {
	case table.Readable, table.CSV, table.JSON:
	case "":
		// What goes into a pipe or a file is read by a program, and must not be rounded.
		r.format = table.CSV
		if isTerminal(r.stdout) {
			r.format = table.Readable
		}
	default:
		return fmt.Errorf("unknown --format %q; %s", r.format, suggest.Hint(string(r.format), []string{"table", "csv", "json"}))
	}
	return nil
}

// open opens an input file, or standard input for "-".
func (r *run) open(path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(r.stdin), nil
	}
	return os.Open(path)
}

// print writes the command's result to standard output.
func (r *run) print(t *table.Table) error { return r.format.Write(r.stdout, t) }

// notef tells the user something on standard error.
func (r *run) notef(format string, args ...any) { fmt.Fprintf(r.stderr, format+"\n", args...) }

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

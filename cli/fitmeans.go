package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.org/varicat/fit"
	"example.org/varicat/internal/figure"
	"example.org/varicat/internal/fitreport"
	"example.org/varicat/internal/fittable"
	"example.org/varicat/internal/job"
	"example.org/varicat/internal/meanstable"
	"example.org/varicat/sim"
	"example.org/varicat/study"
)

func (f *fitFlags) fitMeans(r *run, args []string) error {
	if err := f.checkMeans(r.cmd, args); err != nil {
		return err
	}
	st, err := r.study(f.study)
	if err != nil {
		return err
	}
	means, err := f.readMeans(r, st)
	if err != nil {
		return err
	}
	design := sim.New(st)
	specs, err := f.models.specs(r, design.Check)
	if err != nil {
		return err
	}
	var names []string
	for _, spec := range specs {
		v, err := design.Values(spec)
		if err != nil {
			return err
		}
		r.noteAssumption(v)
		names = append(names, spec.Model.Name)
	}
	if err := r.start(); err != nil {
		return err
	}
	results, err := job.Units(r.ctx, "fitting", names, func(ctx context.Context, i int) (fit.MeansResult, error) {
		result, err := fit.Means(ctx, design, means, specs[i], f.options)
		if err != nil {
			err = fmt.Errorf("%s: %w", names[i], err)
		}
		return result, err
	})
	if err != nil {
		return err
	}
	fits := fittable.OfMeans(results, f.settings(specs))
	r.noteFits(fits)
	if err := r.printFits(fits); err != nil {
		return err
	}
	if err := r.save(fitreport.MeansTable(st, means, results)); err != nil {
		return err
	}
	return r.draw(func() []*figure.Figure { return fitreport.Means(st, means, results) })
}

// checkMeans refuses what only trials can use, rather than ignore it.
func (f *fitFlags) checkMeans(cmd *cobra.Command, args []string) (err error) {
	switch {
	case f.means == "":
		return errors.New("--study goes with --means; people's own trials need no study")
	case f.study == "":
		return errors.New("--means needs --study, the study file or built-in study that gave them")
	case len(args) > 0:
		return fmt.Errorf("give either trials (%s) or --means, not both", args[0])
	}
	var forTrials cobra.Command
	new(dataFlags).add(&forTrials)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name == "holdout" || flag.Name != "where" && forTrials.Flags().Lookup(flag.Name) != nil {
			err = fmt.Errorf("--%s is for people's trials, and does not go with --means", flag.Name)
		}
	})
	return err
}

func (f *fitFlags) readMeans(r *run, st *study.Study) ([]fit.Mean, error) {
	file, err := r.open(f.means)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return meanstable.Read(f.means, file, st, f.data.options.Where, func(note string) { r.notef("%s", note) })
}

package varicat

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"example.org/varicat/analyze"
	"example.org/varicat/internal/format/sheet"
	"example.org/varicat/trials"
)

// AnalyzeOptions are the options of [Analyze].
type AnalyzeOptions struct {
	Data []Input `arg:"data" help:"trial tables, or folders of them"`
	DataOptions
	By        string `flag:"by" value:"row" default:"item" choices:"item,set,block,participant,participant-item,participant-set,rating,item-rating" help:"what a row is; see above"`
	Sets      string `flag:"sets" value:"column" help:"a column whose levels are sets of items"`
	BlockSize int    `flag:"block-size" value:"n" help:"cut blocks of n trials (20 if there are none)"`
	Item      string `flag:"item" value:"items" help:"test the responses to these items or sets"`
	Category  string `flag:"category" value:"name" help:"test the choice of the category of this name"`
	Contrast  string `flag:"contrast" value:"column" help:"compare the levels of this column"`
	Phase     string `flag:"phase" value:"name" help:"test only the phase of this name"`
	RunOptions
	Environment
}

// Analyze describes and tests people's choices, with no model.
func Analyze(ctx context.Context, o AnalyzeOptions) (*Result, error) {
	return analyzeCommand.call(ctx, &o)
}

var analyzeCommand = Command{
	Name: "analyze", Usage: "DATA...", options: (*AnalyzeOptions)(nil),
	Summary: "Describe and test people's choices",
	Description: `Describe what people did, with no model. DATA is trial tables (CSV, TSV, xlsx,
JSON or JSON Lines), folders of them, or - for standard input.

--by item, set          the choices at each item or set, with 95% intervals
--by block              the learning curve
--by participant        each person's accuracy and speed, and who is excluded
--by participant-item   each person's choices at each item
--by participant-set    the same for each set of items
--by rating             confidence, typicality, old or new, and missed deadlines
--by item-rating        the same at each item

With --item and --category, it tests that choice against chance: a t test over
people, and an exact binomial test in each block.

--contrast compares accuracy, or the choice of --category, between the levels of
a column: by Welch's test between people, and by the paired test within. More
than two levels get an omnibus test, and then each pair with Holm's correction.
The column item_sets compares a study's sets of items.`,
	Examples: `  varicat simulate variability -m adaptive-exemplar --by trial > simulated.csv
  varicat analyze simulated.csv --item N6 --category high
  varicat analyze simulated.csv --contrast condition --item N6 --category high
  varicat analyze simulated.csv --by block --min-accuracy 0.6 -o results
  varicat analyze raw --map participant=subj,category=cat,response=key`,
}

func (o *AnalyzeOptions) run(r *run) error {
	if err := o.check(r); err != nil {
		return err
	}
	// Items have names even without a column, and the reader makes the sets of theirs.
	keep := slices.DeleteFunc([]string{o.Contrast, o.Sets}, func(column string) bool {
		return slices.Contains([]string{"", "item", sheet.HeaderKey(analyze.ItemSets)}, sheet.HeaderKey(column))
	})
	o.keepIfPresent = analyze.RatingColumns()
	t, records, err := o.read(r, o.Data, trials.Needs{Responses: true, Chance: o.Item != "" && o.Contrast == ""}, keep...)
	if err != nil {
		return err
	}
	d := &description{run: r, options: o, data: t, records: records}
	d.items, d.blocks = sync.OnceValue(func() []*analyze.Cell { return analyze.Items(t) }), sync.OnceValue(d.countBlocks)
	d.sets = sync.OnceValues(func() ([]*analyze.Cell, error) { return analyze.Sets(t, o.Sets) })
	if err := d.printMain(); err != nil {
		return err
	}
	return r.report(d.describe)
}

func (o *AnalyzeOptions) tests() bool { return o.Item != "" || o.Contrast != "" }

func (o *AnalyzeOptions) check(r *run) error {
	switch {
	case o.Contrast == "" && ((r.given("item") || r.given("category")) && (o.Item == "" || o.Category == "")):
		return errors.New("a test against chance takes both an item and a category, such as --item N6 --category high; --contrast COLUMN compares levels")
	case o.tests() && (r.given("by") || r.given("block-size")):
		return errors.New("a test prints its own table, by the data's own blocks; leave out --by and --block-size")
	case o.Phase != "" && !o.tests():
		return errors.New("--phase is for --item and --contrast; to describe one phase, use --score phase=NAME")
	case r.given("block-size") && o.BlockSize < 1:
		return fmt.Errorf("--block-size is %d; give a number of trials, such as 20", o.BlockSize)
	}
	return nil
}

package varicat

import (
	"context"
	"fmt"
	"slices"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/table"
	"example.org/varicat/internal/report"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/internal/report/generalization"
	"example.org/varicat/internal/report/simfigure"
	"example.org/varicat/internal/tables/trialtable"
	"example.org/varicat/model"
	"example.org/varicat/sim"
	"example.org/varicat/trials"
)

const (
	defaultLearners = 1000
	defaultPeople   = 10 // with --by trial, where each is a page of rows
	mostLearners    = 1_000_000_000
)

// SimulateOptions are the options of [Simulate].
type SimulateOptions struct {
	Study        Input `arg:"study" help:"a study, or the name of a built-in one"`
	ModelChoices `omit:"free,range"`
	ResponseOptions
	Learners int      `flag:"learners" short:"n" help:"learners in each condition (default 1000, or 10 by trial)"`
	By       string   `flag:"by" value:"row" default:"item" choices:"block,item,state,trial" help:"what a row is: item, block, trial or state"`
	Item     []string `flag:"item" value:"items" help:"keep only the rows of these items or sets"`
	RunOptions
	Environment
}

// Simulate runs models through a study.
func Simulate(ctx context.Context, o SimulateOptions) (*Result, error) {
	return simulateCommand.call(ctx, &o)
}

var simulateCommand = Command{
	Name: "simulate", Usage: "STUDY -m MODELS", options: (*SimulateOptions)(nil),
	Summary: "Run models through a study",
	Description: `Run simulated learners through a study, each with an order of trials of their
own. STUDY is a file or the name of a built-in study.

--by item   each item's choice probabilities in each phase
--by block  the learning curve
--by trial  a trial table with drawn responses, as real people would give
--by state  what the model has learned after each block

Means come with their Monte Carlo error (se).`,
	Examples: `  varicat simulate variability -m adaptive-exemplar,gcm --item N6
  varicat simulate variability -m gcm --set c=0.05 --by block -o curves
  varicat simulate variability -m gcm -n 25 --by trial > simulated.csv`,
}

func (o *SimulateOptions) run(r *run) error {
	switch {
	case r.given("learners"):
	case o.By == "trial":
		o.Learners = defaultPeople
	default:
		o.Learners = defaultLearners
	}
	if err := checkLearners(o.Learners); err != nil {
		return err
	}
	st, err := r.study(pathOf(o.Study))
	if err != nil {
		return err
	}
	if o.Item, err = itemsOf(st, o.Item, o.By); err != nil {
		return err
	}
	s := &simulation{run: r, items: o.Item, design: sim.New(st), options: sim.Options{Learners: o.Learners, Seed: r.seed}}
	if s.values, err = o.values(r, s.design); err != nil {
		return err
	}
	s.assumes = assumptionsOf(s.values...)
	r.record("learners", o.Learners)
	if err := r.start(); err != nil {
		return err
	}
	views := map[string]func() error{"item": s.byItem, "block": s.byBlock, "trial": s.byTrial, "state": s.byState}
	return views[o.By]()
}

func checkLearners(n int) error {
	if n < 1 || n > mostLearners {
		return fmt.Errorf("-n is %d; give a number of learners from 1 to %d", n, mostLearners)
	}
	return nil
}

// simulation is one run of simulate.
type simulation struct {
	*run
	design  *sim.Design
	options sim.Options
	items   itemFilter
	values  []model.Values
	assumes assumptions
}

// view is a way to sum up a simulation in rows, which sweep shares.
type view[T any] struct {
	name     string
	keys     int
	columns  []string // after the model's name
	simulate func(*sim.Design, context.Context, model.Values, sim.Options) ([]T, error)
	cells    func([]table.Cell, T) []table.Cell
}

// table has the rows of all runs. Between the model's name and the view's own
// columns come the lead columns, whose cells for a run lead gives.
func (v view[T]) table(runs []simfigure.Run[T], leadColumns []string, lead func(row []table.Cell, run int) []table.Cell) *table.Table {
	assumes := assumptions(slices.ContainsFunc(runs, func(r simfigure.Run[T]) bool { return r.Values.Assumes() != "" }))
	t := table.New(v.name, 1+len(leadColumns)+v.keys, assumes.columns(slices.Concat([]string{"model"}, leadColumns, v.columns)...)...)
	t.Stream = func(emit func([]table.Cell) error) error {
		var row []table.Cell
		for i, run := range runs {
			row = lead(append(row[:0], table.Text(run.Values.Model().Name)), i)
			for _, result := range run.Results {
				row = assumes.cells(v.cells(row[:1+len(leadColumns)], result), run.Values)
				if err := emit(row); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return t
}

// simulateEach prints each model's results, and returns them.
func simulateEach[T any](s *simulation, v view[T]) ([]simfigure.Run[T], error) {
	var runs []simfigure.Run[T]
	for _, values := range s.values {
		results, err := v.simulate(s.design, s.ctx, values, s.options)
		if err != nil {
			return nil, err
		}
		runs = append(runs, simfigure.Run[T]{Values: values, Results: results})
	}
	return runs, s.print(v.table(runs, nil, func(row []table.Cell, _ int) []table.Cell { return row }))
}

func itemView(categories []string, items itemFilter) view[sim.Choice] {
	return view[sim.Choice]{
		name: "items", keys: 3,
		simulate: func(d *sim.Design, ctx context.Context, v model.Values, o sim.Options) ([]sim.Choice, error) {
			choices, err := d.Items(ctx, v, o)
			return slices.DeleteFunc(choices, func(c sim.Choice) bool { return !items.keeps(c.Item) }), err
		},
		columns: slices.Concat([]string{"condition", "phase", "item", "category"}, phrase.Prefixed("p_", categories), phrase.Prefixed("se_", categories), []string{"learners"}),
		cells: func(row []table.Cell, c sim.Choice) []table.Cell {
			row = append(row, table.Text(c.Condition), table.Text(c.Phase), table.Text(c.Item), table.Text(c.Category))
			for _, p := range c.P {
				row = append(row, table.Number(p.Value))
			}
			for _, p := range c.P {
				row = append(row, table.Number(p.SE))
			}
			return append(row, table.Int(c.P[0].Learners))
		},
	}
}

func blockView() view[sim.Accuracy] {
	return view[sim.Accuracy]{
		name: "blocks", keys: 3, simulate: (*sim.Design).Blocks,
		columns: []string{"condition", "phase", "block", "p_correct", "se", "running", "learners"},
		cells: func(row []table.Cell, a sim.Accuracy) []table.Cell {
			return append(row, table.Text(a.Condition), table.Text(a.Phase), table.Int(a.Block),
				table.Number(a.Correct.Value), table.Number(a.Correct.SE), table.Number(a.Running), table.Int(a.Correct.Learners))
		},
	}
}

func (s *simulation) byItem() error {
	runs, err := simulateEach(s, itemView(s.design.Study().Categories, s.items))
	if err != nil {
		return err
	}
	s.opening(func() string { return simfigure.ChoiceWords(s.design.Study(), runs) })
	return s.report(func(page *report.Report) error {
		addFigures(page, simfigure.Choices(s.design.Study(), runs))
		maps, err := generalization.Simulated(s.ctx, s.design, s.values, s.options)
		if page.Figure(maps); maps != nil && len(maps.Panels) == 0 {
			page.Text(maps.Caption)
		}
		return err
	})
}

func (s *simulation) byBlock() error {
	runs, err := simulateEach(s, blockView())
	if err != nil {
		return err
	}
	s.opening(func() string { return simfigure.CurveWords(s.design.Study(), runs) })
	return s.draw(func() []*figure.Figure { return simfigure.Curves(runs) })
}

func (s *simulation) byState() error {
	runs, err := simulateEach(s, view[sim.State]{
		name: "states", keys: 4,
		columns: []string{"condition", "phase", "block", "quantity", "category", "dimension", "item", "value", "se", "learners"},
		simulate: func(d *sim.Design, ctx context.Context, v model.Values, o sim.Options) ([]sim.State, error) {
			states, err := d.States(ctx, v, o)
			if err == nil && len(states) == 0 {
				s.notef("%s has no state to show.", v.Model().Name)
			}
			return states, err
		},
		cells: func(row []table.Cell, f sim.State) []table.Cell {
			return append(row, table.Text(f.Condition), table.Text(f.Phase), table.Int(f.Block), table.Text(f.Quantity),
				table.Text(f.Category), table.Text(f.Dimension), table.Text(f.Item), table.Number(f.Value), table.Number(f.SE), table.Int(f.Learners))
		},
	})
	if err != nil {
		return err
	}
	s.opening(func() string { return simfigure.StateWords(s.design.Study(), runs) })
	return s.draw(func() []*figure.Figure { return simfigure.States(s.design.Study(), runs) })
}

func (s *simulation) byTrial() error {
	layout := trialtable.For(s.design.Table())
	layout.Restart = s.design.Study().Restarts()
	t := layout.Table("trials", s.assumes.columns("model")...)
	t.Stream = func(emit func([]table.Cell) error) error {
		var row []table.Cell
		for _, v := range s.values {
			more := s.assumes.cells([]table.Cell{table.Text(v.Model().Name)}, v)
			err := s.design.People(s.ctx, v, s.options, func(person trials.Person) error {
				for i := range person.Trials {
					row = append(layout.Append(row[:0], person.ID, &person.Trials[i]), more...)
					if err := emit(row); err != nil {
						return err
					}
				}
				return nil
			})
			if err != nil {
				return err
			}
		}
		return nil
	}
	s.opening(func() string {
		return fmt.Sprintf("These trials are simulated, with %d people for each model and condition. Give trials.csv to analyze or fit as you would real data.", s.options.Learners)
	})
	return s.print(t)
}

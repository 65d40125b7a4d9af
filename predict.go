package varicat

import (
	"context"
	"fmt"
	"slices"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/table"
	"example.org/varicat/internal/report"
	"example.org/varicat/internal/report/fitreport"
	"example.org/varicat/internal/run/job"
	"example.org/varicat/internal/tables/trialtable"
	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/sim"
	"example.org/varicat/trials"
)

// PredictOptions are the options of [Predict].
type PredictOptions struct {
	Data         []Input `arg:"data" help:"trial tables, or folders of them"`
	ModelChoices `omit:"free,range"`
	ResponseOptions
	DependsOptions `depends.help:"the formula that the fits were made with"`
	DataOptions
	Fits Input  `flag:"fits" value:"file" help:"take each person's values from this file of fits"`
	By   string `flag:"by" value:"row" default:"trial" choices:"state,trial" help:"what a row is: trial, or state for what the model has learned by each trial"`
	RunOptions
	Environment
}

// Predict replays people's own trials through a model.
func Predict(ctx context.Context, o PredictOptions) (*Result, error) {
	return predictCommand.call(ctx, &o)
}

var predictCommand = Command{
	Name: "predict", Usage: "DATA... -m MODEL", options: (*PredictOptions)(nil),
	Summary: "Replay people's own trials through a model",
	Description: `Take a model through each person's own trials, in the order run, and give its
probability of each response before that trial's feedback. The output is the
trial table with a column p_<category> for each category, and a column scored
that marks the trials which count in a likelihood.

Parameters that are not set follow the spread of each person's training stimuli.
With --fits, each person has the values that 'varicat fit' found for them.

With --by state, a row is one number of the model's state before a trial, such
as its attention to a dimension, a category's width or its number of clusters.`,
	Examples: `  varicat predict trials.csv -m adaptive-exemplar
  varicat predict trials.csv --fits fits.csv
  varicat predict trials.csv --fits fits.csv -m alcove --by state
  varicat predict raw.csv -m gcm --set c=2 --dims size,angle \
    --map participant=subject,category=answer --feedback-on phase=train`,
}

func (o *PredictOptions) run(r *run) error {
	fitted, err := o.fromFits(r, pathOf(o.Fits))
	if err != nil {
		return err
	}
	people, specs, replays, err := o.readFor(r, &o.DataOptions, o.Data, trials.Needs{})
	if err != nil {
		return err
	}
	values, err := personalValues(r, people, specs, replays, fitted)
	if err != nil {
		return err
	}
	fitted.noteOtherTrials(r, people, specs)
	if o.By == "state" {
		return r.printStates(people, replays, values)
	}
	if err := r.print(predictions(r.ctx, people, replays, values)); err != nil {
		return err
	}
	return r.report(func(page *report.Report) error {
		if !r.replaysForFigures(people) {
			return nil
		}
		figures, words, err := fitreport.Predictions(r.ctx, people, values, r.depends, r.seed)
		page.Answer(words)
		addFigures(page, figures)
		return err
	})
}

// readFor is replaysFor, with the chosen models that suit everyone.
func (m *ModelChoices) readFor(r *run, reading *DataOptions, data []Input, need trials.Needs) (*trials.Table, []model.Spec, []*sim.Replay, error) {
	people, replays, err := m.replaysFor(r, reading, data, need)
	if err != nil {
		return nil, nil, nil, err
	}
	specs, err := m.specs(r, func(candidate model.Model) error {
		for _, replay := range replays {
			if err := replay.Check(candidate); err != nil {
				return err
			}
		}
		return nil
	})
	r.noteUnits(replays[0].Space, specs)
	return people, specs, replays, err
}

// replaysFor reads the data that the chosen models need, and prepares each person's replay.
func (m *ModelChoices) replaysFor(r *run, reading *DataOptions, data []Input, need trials.Needs) (*trials.Table, []*sim.Replay, error) {
	// The flags are checked once before the data are read, so that a mistake in them is reported at once.
	named, err := m.specs(r, func(model.Model) error { return nil })
	if err != nil {
		return nil, nil, err
	}
	need.Stimuli = true
	need.Feedback = slices.ContainsFunc(named, func(s model.Spec) bool { return !s.Model.Static })
	need.Untaught = need.Untaught && slices.ContainsFunc(named, func(s model.Spec) bool { return s.Model.Static })
	formulas, columns, err := r.formulas(named)
	if err != nil {
		return nil, nil, err
	}
	people, _, err := reading.read(r, data, need, columns...)
	if err == nil {
		err = r.bindFormulas(formulas, people, named)
	}
	if err != nil {
		return nil, nil, err
	}
	for _, spec := range named {
		if m := spec.Model; people.Experience != nil && !m.Static && !m.TakesExperience() {
			r.notef("%s takes no experience, and starts knowing nothing.", m.Name)
		}
	}
	r.noteUntaughtPeople(people, named)
	if err := r.readTimes(people); err != nil {
		return nil, nil, err
	}
	if err := r.checkFiles(people, named); err != nil {
		return nil, nil, err
	}
	replays := make([]*sim.Replay, len(people.People))
	err = job.Stream(r.ctx, "preparing", len(replays), func(_ context.Context, i int) (*sim.Replay, error) {
		return sim.NewReplay(people, people.People[i]).Following(r.depends), nil
	}, func(i int, replay *sim.Replay) error {
		replays[i] = replay
		return nil
	})
	return people, replays, err
}

// personalValues gives the values of each model for each person, and shows them.
func personalValues(r *run, people *trials.Table, specs []model.Spec, replays []*sim.Replay, fitted *personalFits) ([][]model.Values, error) {
	values := make([][]model.Values, len(specs))
	for i, spec := range specs {
		for n, replay := range replays {
			own, err := fitted.spec(people.People[n].ID, spec)
			if err != nil {
				return nil, err
			}
			v, err := replay.Values(own)
			if err != nil {
				return nil, err
			}
			values[i] = append(values[i], v)
		}
		r.noteValues(values[i]...)
	}
	used := table.New("parameters", 3, "participant", "model", "parameter", "value")
	used.Stream = func(emit func([]table.Cell) error) error {
		for _, ofModel := range values {
			for i, v := range ofModel {
				for _, value := range v.All() {
					if err := emit([]table.Cell{table.Text(people.People[i].ID), table.Text(v.Model().Name), table.Text(value.Name), valueCell(value)}); err != nil {
						return err
					}
				}
			}
		}
		return nil
	}
	return values, r.save(used)
}

// prediction is what a model makes of one person's trials. It has times only if the model does.
type prediction struct{ p, times []float64 }

func predict(ctx context.Context, replay *sim.Replay, v model.Values) (own prediction, err error) {
	l := replay.Likelihood(likelihood.Options{})
	if v.Timed() {
		if own.times, err = l.MedianTimes(ctx, v); err != nil {
			return own, err
		}
	}
	own.p, err = l.Predict(ctx, v)
	return own, err
}

func predictions(ctx context.Context, people *trials.Table, replays []*sim.Replay, values [][]model.Values) *table.Table {
	layout, k := trialtable.For(people), len(people.Categories)
	assumes := assumptionsOf(slices.Concat(values...)...)
	columns := append([]string{"scored"}, phrase.Prefixed("p_", people.Categories)...)
	if values[0][0].Timed() {
		columns = append(columns, "predicted_rt")
	}
	t := layout.Table("predictions", assumes.columns(append(columns, "model")...)...)
	t.Stream = func(emit func([]table.Cell) error) error {
		var row []table.Cell
		n := len(replays)
		return job.Stream(ctx, "predicting", len(values)*n, func(ctx context.Context, i int) (prediction, error) {
			own, err := predict(ctx, replays[i%n], values[i/n][i%n])
			if err != nil {
				err = fmt.Errorf("participant %s: %w", people.People[i%n].ID, err)
			}
			return own, err
		}, func(i int, own prediction) error {
			person, v := people.People[i%n], values[i/n][i%n]
			last := assumes.cells([]table.Cell{table.Text(v.Model().Name)}, v)
			for trial := range person.Trials {
				row = layout.Append(row[:0], person.ID, &person.Trials[trial])
				row = append(row, table.Bool(person.Trials[trial].Scored))
				for _, share := range own.p[trial*k : (trial+1)*k] {
					row = append(row, table.Number(share))
				}
				if own.times != nil {
					row = append(row, table.Number(own.times[trial]))
				}
				if err := emit(append(row, last...)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return t
}

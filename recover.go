package varicat

import (
	"cmp"
	"context"

	"example.org/varicat/internal/report"
	"example.org/varicat/internal/report/planfigure"
	"example.org/varicat/plan"
	"example.org/varicat/sim"
)

// RecoverOptions are the options of [Recover].
type RecoverOptions struct {
	Study Input `arg:"study" help:"a study, or the name of a built-in one"`
	PopulationOptions
	ResponseOptions
	RefitOptions `criterion.choices:"bic,aic,evidence" criterion.help:"compare fits by this criterion: bic, aic, or evidence to fit the group as infer does"`
	By           string `flag:"by" value:"row" choices:"model,parameter,trade-off,person" help:"what a row is: model, parameter, trade-off or person (default: model, or parameter for one model)"`
	RunOptions
	ShardOptions
	Environment
}

// Recover finds which parameters and models a study can tell apart.
func Recover(ctx context.Context, o RecoverOptions) (*Result, error) {
	return recoverCommand.call(ctx, &o)
}

var recoverCommand = Command{
	Name: "recover", Usage: "STUDY -m MODELS", options: (*RecoverOptions)(nil), searches: true,
	Summary: "Find which parameters and models a study can tell apart",
	Description: `Simulate people from each model, fit every model to each of them as fit would,
and compare what comes back with the truth.

--by model      how often each model fits each model's people best (confusion),
                and where those whom it fits best came from (inversion)
--by parameter  bias, error and correlation with the true values
--by trade-off  the correlation between the errors of two parameters
--by person     each person's true and fitted values

` + plausibleHelp,
	Examples: `  varicat recover variability -m adaptive-exemplar,gcm,prototype -o recovery
  varicat recover five-four -m gcm --range c=1:10 --by parameter`,
}

func (o *RecoverOptions) run(r *run) error {
	st, err := r.study(pathOf(o.Study))
	if err != nil {
		return err
	}
	design := sim.New(st)
	specs, err := o.specsFor(r, design)
	if err != nil {
		return err
	}
	view := cmp.Or(o.By, "model")
	if len(specs) == 1 {
		view = cmp.Or(o.By, "parameter")
	}
	options, err := o.forPlan(r, len(specs))
	if err != nil {
		return err
	}
	populations, err := o.populations(r, design, specs, options.People)
	if err != nil {
		return err
	}
	recovery, err := plan.Recover(r.ctx, design, populations, options)
	if err != nil {
		return err
	}
	return showRecovery(r, planfigure.NewRecovery(recovery, o.Criterion), view)
}

func showRecovery(r *run, shown *planfigure.Recovery, by string) error {
	if err := r.print(shown.Table(by)); err != nil {
		return err
	}
	r.answer(shown.Words()...)
	return r.report(func(page *report.Report) error {
		for _, view := range planfigure.RecoveryViews {
			figures := shown.Figures(view)
			for _, f := range figures {
				page.Figure(f)
			}
			var err error
			switch t := shown.Table(view); {
			case view == by:
			case figures == nil:
				err = r.save(t)
			default:
				err = r.save(t, page.Preview(t))
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// RefitOptions say how many simulated people are fitted, and how their fits are compared.
type RefitOptions struct {
	Learners  int    `flag:"learners" short:"n" default:"100" help:"people to simulate and refit for each model"`
	Criterion string `flag:"criterion" value:"criterion" default:"bic" choices:"bic,aic" help:"compare fits by this criterion: bic or aic"`
}

func (o *RefitOptions) forPlan(r *run, models int) (plan.RecoverOptions, error) {
	const fewest, mostFits = 5, 1_000_000 // all are held at once
	err := inRange("--learners", o.Learners, fewest, mostFits/(models*models))
	return plan.RecoverOptions{People: o.Learners, AIC: o.Criterion == "aic", Infer: o.Criterion == "evidence", Seed: r.seed}, err
}

package varicat

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"example.org/varicat/infer"
	"example.org/varicat/internal/format/table"
	"example.org/varicat/internal/report"
	"example.org/varicat/internal/report/fitreport"
	"example.org/varicat/internal/report/inferreport"
	"example.org/varicat/internal/report/verdict"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/internal/tables/fittable"
	"example.org/varicat/model"
	"example.org/varicat/trials"
)

const (
	populationSize = 1000 // new people in the table of that name, for each model
	mostChecks     = 1000
)

// InferOptions are the options of [Infer].
type InferOptions struct {
	Data []Input `arg:"data" help:"trial tables, or folders of them"`
	ModelChoices
	ResponseOptions
	DependsOptions
	DataOptions
	By      string  `flag:"by" value:"row" default:"model" choices:"model,group,effect,participant,draw,population,check" help:"what a row is: model, group, effect, participant, draw, population or check"`
	Effort  int     `flag:"effort" value:"times" default:"1" help:"ask for this many times the effective draws"`
	Holdout float64 `flag:"holdout" value:"share" help:"score the last share of the trials without fitting them"`
	Check   int     `flag:"check" value:"groups" help:"try the verdict on so many simulated groups from each model"`
	Label   string  `flag:"label" value:"name" help:"a name by which compare tells these fits from others"`
	RunOptions
	ShardOptions
	Environment
}

// Infer fits models to a whole group at once, and says which accounts for it best.
func Infer(ctx context.Context, o InferOptions) (*Result, error) { return inferCommand.call(ctx, &o) }

var inferCommand = Command{
	Name: "infer", Usage: "DATA... -m MODELS", options: (*InferOptions)(nil), searches: true,
	Summary: "Fit models to the whole group at once, and give a verdict",
	Description: `Fit each model to all the people at once. Each has values of their own, drawn
from a distribution that is learned from the group (a hierarchical Bayesian
fit). Models are compared by how well the others' distribution foretells each
person's responses.

--by model        each model's log evidence, its distance from the best, and
                  the standard error of that
--by group        the group's distribution of each parameter
--by effect       with --depends: each level, pair of levels and slope
--by participant  each person's evidence and values, for 'predict --fits'
--by draw         the posterior's draws, for R's posterior and for ArviZ
--by population   new people from the posterior, for 'power --fits'
--by check        with --check: how often the verdict would be right`,
	Examples: `  varicat infer trials.csv -m gcm,adaptive-exemplar -o results
  varicat infer trials.csv -m gcm --depends 'c~condition' --by effect
  varicat infer trials.csv -m gcm,prototype --check 20 -o results`,
}

func (o *InferOptions) run(r *run) error {
	switch err := checkEffort(o.Effort, o.Holdout); {
	case err != nil:
		return err
	case o.By == "effect" && len(o.Depends) == 0:
		return errors.New("--by effect needs --depends, such as --depends 'c~condition'")
	case o.By == "check" && o.Check == 0:
		return errors.New("--by check needs --check and a number of groups, such as --check 20")
	}
	if err := inRange("--check", o.Check, 0, mostChecks); err != nil {
		return err
	}
	people, specs, replays, err := o.readFor(r, &o.DataOptions, o.Data, trials.Needs{Responses: true})
	if err != nil {
		return err
	}
	specs = slices.DeleteFunc(specs, func(spec model.Spec) bool {
		v, err := replays[0].Values(spec)
		slow := err == nil && v.Traits().Random && !slices.ContainsFunc(o.Models, func(name string) bool { return strings.EqualFold(name, spec.Model.Name) })
		if slow {
			r.notef("Left out: %s is a random learner, whose group fit takes several seconds a person; name it to include it.", spec.Model.Name)
		}
		return slow
	})
	if o.Check > 0 && len(specs) < 2 {
		return errors.New("--check tries the verdict between models, so it needs two or more")
	}
	for _, spec := range specs {
		v, err := replays[0].Values(spec)
		if err != nil {
			return err
		}
		r.noteAssumption(v)
	}
	if err := r.start(); err != nil {
		return err
	}
	g := &groupFit{people: people, options: infer.Options{Seed: r.seed, Effort: o.Effort, Holdout: o.Holdout, Depends: r.depends}, settings: r.settings(specs, o.Label)}
	if err := g.fit(r.ctx, specs, o.Check); err != nil {
		return err
	}
	return g.show(r, o.By)
}

// groupFit is what one run of infer found.
type groupFit struct {
	people     *trials.Table
	options    infer.Options
	settings   map[string]string
	posteriors []*infer.Posterior
	evidence   *verdict.Evidence
	outcomes   [][]infer.Outcome // nil without --check
}

func (g *groupFit) fit(ctx context.Context, specs []model.Spec, checks int) (err error) {
	if g.posteriors, err = infer.Group(ctx, g.people, specs, g.options); err != nil {
		return err
	}
	grid, err := verdict.Arrange(fittable.PosteriorRows(g.posteriors, g.settings))
	if err != nil {
		return err
	}
	if g.evidence = verdict.Weigh(grid); checks > 0 {
		g.outcomes, err = infer.Check(ctx, g.people, g.posteriors, checks, g.options)
	}
	return err
}

// table gives the table of one choice of --by.
func (g *groupFit) table(by string) *table.Table {
	switch by {
	case "group":
		return inferreport.Group(g.posteriors)
	case "effect":
		return inferreport.Effects(g.posteriors)
	case "participant":
		return fittable.Participants(g.posteriors, g.settings, g.evidence.Probability)
	case "draw":
		return inferreport.Draws(g.posteriors)
	case "population":
		return fittable.Population(g.posteriors, g.settings, populationSize, func(name string) *rand.Rand { return seed.Rand(g.options.Seed, "population", name) })
	case "check":
		return inferreport.Check(g.posteriors, g.outcomes)
	}
	return inferreport.Models(g.evidence, g.posteriors)
}

func (g *groupFit) show(r *run, by string) error {
	for _, note := range inferreport.Notes(g.posteriors, g.options) {
		r.note(note)
	}
	r.answer(g.evidence.Words()...)
	if g.outcomes != nil {
		r.answer(inferreport.CheckWords(g.posteriors, g.outcomes))
	}
	for _, entry := range g.evidence.Entries {
		r.answer(inferreport.EffectWords(g.posteriors[entry.Column])...)
	}
	if err := r.report(func(page *report.Report) error { return g.report(r, page) }); err != nil {
		return err
	}
	if err := r.show(g.table(by)); err != nil {
		return err
	}
	if slices.ContainsFunc(g.posteriors, func(p *infer.Posterior) bool { return !p.Converged }) {
		return keepResults(errors.New("some fits did not converge, so do not use their numbers"))
	}
	return nil
}

func (g *groupFit) report(r *run, page *report.Report) error {
	var failure error
	save := func(by string, shown bool) {
		if t := g.table(by); shown {
			failure = cmp.Or(failure, r.save(t, page.Preview(t)))
		} else {
			failure = cmp.Or(failure, r.save(t))
		}
	}
	page.Heading("Verdict")
	brief := g.evidence.Brief()
	failure = r.write(brief, page.Preview(brief))
	save("model", false)
	page.Figure(inferreport.Evidence(g.evidence))
	if g.outcomes != nil {
		page.Heading("Would the verdict be right?")
		page.Text("Groups of new people were simulated from each fitted model on the same trials, and all the models were fitted to each group.")
		save("check", true)
	}
	figures, misses, err := fitreport.Posteriors(r.ctx, g.people, g.posteriors, g.evidence.Entries[0].Column, r.depends, r.seed)
	if err != nil {
		return err
	}
	page.Answer(table.PrintableLines(misses))
	page.Heading("People and models")
	addFigures(page, figures)
	page.Heading("The group")
	page.Text("median, lower and upper are the typical person's value in the stimuli's units, with its 95% interval. mu and sigma are the group's mean and SD on the probit scale of the parameter's range.")
	save("group", true)
	for _, entry := range g.evidence.Entries {
		page.Figure(inferreport.People(g.posteriors[entry.Column]))
	}
	if r.depends != nil {
		page.Heading("Effects")
		page.Text("estimate is on the probit scale: a level against the mean of all, a level against the one under versus, or the slope for one SD. value is in the stimuli's units.")
		save("effect", true)
		for _, entry := range g.evidence.Entries {
			page.Figure(inferreport.EffectFigure(g.posteriors[entry.Column]))
		}
	}
	page.Heading("Methods")
	page.Text(inferreport.Methods(g.posteriors, g.options, Version()))
	for _, by := range []string{"participant", "draw", "population"} {
		save(by, false)
	}
	return failure
}

package varicat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.org/varicat/internal/format/table"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/internal/report/planfigure"
	"example.org/varicat/model"
	"example.org/varicat/plan"
	"example.org/varicat/sim"
	"example.org/varicat/study"
)

const (
	poolPerPerson  = 50 // simulated people for each one of the largest experiment
	poolPerLearner = 50 // simulated people for each plausible learner
	mostPool       = 10_000_000
	mostSize       = 10_000 // people in an experiment
	usualReach     = 2000   // how far the number needed is sought, unless a larger size is asked for
)

// PowerOptions are the options of [Power].
type PowerOptions struct {
	Study Input `arg:"study" help:"a study, or the name of a built-in one"`
	PopulationOptions
	Item         string  `flag:"item" value:"items" help:"the items or sets whose responses are tested"`
	Category     string  `flag:"category" value:"category" help:"the category whose share is tested"`
	Contrast     string  `flag:"contrast" value:"column" help:"compare by this column: condition, phase, block, item or item_sets"`
	Phase        string  `flag:"phase" value:"name" help:"test only the phase of this name"`
	Condition    string  `flag:"condition" value:"name" help:"use only the condition of this name"`
	Participants []int   `flag:"participants" value:"numbers" default:"10,20,50,100" help:"numbers of people"`
	Alpha        float64 `flag:"alpha" value:"level" default:"0.05" help:"significance level"`
	Target       float64 `flag:"target" value:"power" default:"0.8" help:"the power to find the number of people for"`
	Plausible    bool    `flag:"plausible" help:"give each person plausible values of their own"`
	Learners     int     `flag:"learners" short:"n" default:"100000" help:"simulated people to draw experiments from"`
	RunOptions
	ShardOptions
	Environment
}

// Power finds how many people an effect needs.
func Power(ctx context.Context, o PowerOptions) (*Result, error) { return powerCommand.call(ctx, &o) }

var powerCommand = Command{
	Name: "power", Usage: "STUDY -m MODELS", options: (*PowerOptions)(nil), searches: true,
	Summary: "Find how many people an effect needs",
	Description: `Give the chance that analyze finds an effect, if people behave as a model says:
that its two-sided test has p below --alpha. Name the test as in analyze: by
--item and --category against chance, or by --contrast, which for more than two
levels is the omnibus test.
--participants counts all people, who are dealt in turn to the conditions.

power         that chance, with its Monte Carlo error (se)
above, below  its parts in which the share is above, and below, chance, or in
              which the first level is above, and below, the second
needed        the number of people for the --target power

Everyone has the model's defaults, unless --fits or --plausible lets people
differ. --range and --free imply --plausible.`,
	Examples: `  varicat power variability -m adaptive-exemplar --item N6 --category high \
    --participants 10,20,50
  varicat power variability -m adaptive-exemplar --item N6 --category high \
    --fits pilot/fits.csv
  varicat power shj -m alcove --contrast condition -n 6000`,
}

func (o *PowerOptions) run(r *run) error {
	if err := o.check(); err != nil {
		return err
	}
	st, err := r.study(pathOf(o.Study))
	if err != nil {
		return err
	}
	part, err := conditionOf(st, o.Condition)
	if err != nil {
		return err
	}
	written := sim.New(st)
	populations, err := o.people(r, written)
	if err != nil {
		return err
	}
	options := plan.PowerOptions{Item: o.Item, Category: o.Category, Phase: o.Phase, Contrast: o.Contrast, Alpha: o.Alpha, People: o.Learners, Seed: r.seed}
	pools, err := plan.Power(r.ctx, written.Variant(part), populations, options)
	if err != nil {
		return err
	}
	return o.show(r, part, populations, pools)
}

func (o *PowerOptions) check() error {
	switch {
	case o.Contrast == "" && (o.Item == "" || o.Category == ""):
		return errors.New("name the effect, such as --item N6 --category high, or --contrast condition")
	case !(o.Alpha > 0 && o.Alpha < 1):
		return fmt.Errorf("--alpha is %v; give a number above 0 and below 1, such as 0.05", o.Alpha)
	case !(o.Target > 0 && o.Target < 1):
		return fmt.Errorf("--target is %v; give a number above 0 and below 1, such as 0.8", o.Target)
	case pathOf(o.Fits) != "" && (o.Plausible || len(o.Range) > 0 || len(o.Free) > 0):
		return errors.New("--fits gives the people their values, so leave out --plausible, --range and --free")
	case len(o.Participants) == 0:
		return errors.New("--participants takes numbers of people, such as 10,20,50")
	}
	slices.Sort(o.Participants)
	o.Participants = slices.Compact(o.Participants)
	largest := slices.Max(o.Participants)
	if err := cmp.Or(inRange("--learners", o.Learners, 2*poolPerPerson, mostPool), inRange("--participants", o.Participants[0], 2, mostSize),
		inRange("--participants", largest, 2, mostSize)); err != nil {
		return err
	}
	if largest*poolPerPerson > o.Learners {
		return fmt.Errorf("experiments of %d people must be drawn from more simulated ones; add --learners %d", largest, largest*poolPerPerson)
	}
	return nil
}

func (o *PowerOptions) people(r *run, design *sim.Design) ([]plan.Population, error) {
	if o.Plausible || pathOf(o.Fits) != "" || len(o.Range) > 0 || len(o.Free) > 0 {
		specs, err := o.specsFor(r, design)
		if err != nil {
			return nil, err
		}
		return o.populations(r, design, specs, o.Learners/poolPerLearner)
	}
	values, err := o.values(r, design)
	if err != nil {
		return nil, err
	}
	var all []plan.Population
	for _, v := range values {
		all = append(all, plan.Population{Spec: v.Spec(), Learners: []model.Values{v}})
	}
	return all, r.start()
}

func (o *PowerOptions) show(r *run, s *study.Study, populations []plan.Population, pools []*plan.Pool) error {
	t := planfigure.NewTable(populations, "power", 2, "model", "participants", "power", "se", "above", "below", "needed")
	largest := slices.Max(o.Participants)
	var curves []planfigure.PowerCurve
	var words []string
	for i, pool := range pools {
		curve, err := o.curve(r, pool)
		if err != nil {
			return err
		}
		needed, reached := curve.Needed(o.Target)
		number := table.Cell{}
		if reached {
			number = table.Int(needed)
		}
		for _, n := range o.Participants {
			c := curve[n]
			t.AddFor(i, populations[i].Name(), n, c.Power.Value, c.Power.SE, c.Above, c.Below, number)
		}
		curves = append(curves, planfigure.PowerCurve{Population: populations[i], Pool: pool, Curve: curve})
		words = append(words, curves[i].Words(s, o.Target))
	}
	if err := r.print(t.Table); err != nil {
		return err
	}
	r.answer(words...)
	return r.draw(func() []*figure.Figure { return planfigure.Power(curves, largest, o.Target) })
}

// curve goes past the sizes that were asked for only as far as the target needs, and only if there is an effect.
func (o *PowerOptions) curve(r *run, pool *plan.Pool) (plan.Curve, error) {
	reach := min(usualReach, o.Learners/poolPerPerson)
	for most := max(slices.Max(o.Participants), min(100, reach)); ; most = min(5*most, reach) {
		curve, err := pool.Curve(r.ctx, most)
		if _, bound := curve.NeededWithin(o.Target); err != nil || bound > 0 || most >= reach || pool.NoEffect() {
			return curve, err
		}
	}
}

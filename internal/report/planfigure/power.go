package planfigure

import (
	"fmt"
	"math"
	"strings"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/report/analysis"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/internal/report/simfigure"
	"example.org/varicat/plan"
	"example.org/varicat/study"
)

// PowerCurve is one model's power.
type PowerCurve struct {
	Population plan.Population
	Pool       *plan.Pool
	Curve      plan.Curve
}

// reverse tells whether the model chooses the category less often than chance.
func (c PowerCurve) reverse() bool {
	return c.Pool.Contrast == "" && !c.Pool.NoEffect() && c.Pool.Effect.Value < 0
}

// Words says what the model predicts, and how many people the target power needs.
func (c PowerCurve) Words(s *study.Study, target float64) string {
	lines := []string{c.prediction()}
	needed, reached := c.Curve.Needed(target)
	inAll := ""
	if len(s.Conditions) > 1 {
		inAll = " in all" // and not in each
	}
	switch most := len(c.Curve) - 1; {
	case c.Pool.NoEffect():
		lines = append(lines, "That is no effect, within Monte Carlo error: what the test finds are false alarms.")
	case reached:
		lines = append(lines, fmt.Sprintf("A power of %v needs %d people%s (%.3f, se %.3f).", target, needed, inAll, c.Curve[needed].Power.Value, c.Curve[needed].Power.SE))
		if fewest, bound := c.Curve.NeededWithin(target); bound == 0 {
			lines = append(lines, fmt.Sprintf("Monte Carlo error allows %d or more; a larger --learners narrows that.", fewest))
		} else if fewest < bound {
			lines = append(lines, fmt.Sprintf("Monte Carlo error allows %d to %d.", fewest, bound))
		}
	default:
		lines = append(lines, fmt.Sprintf("A power of %v needs more than %d people, who give %.2f.", target, most, c.Curve[most].Power.Value))
	}
	if n := min(needed, len(c.Curve)-1); c.Curve[n].Untested >= 0.05 {
		lines = append(lines, fmt.Sprintf("With %d people, %.0f%% of experiments give no test, as the people at a level are too few or all alike. Those count as not found.", n, 100*c.Curve[n].Untested))
	}
	if c.reverse() {
		lines = append(lines, fmt.Sprintf("That is for the reverse effect: %s is chosen less often than chance.", c.Pool.Category))
	}
	if c.Pool.Category == "" && c.Pool.Phase == "" && len(s.Phases) > 1 && !strings.EqualFold(c.Pool.Contrast, "phase") {
		lines = append(lines, "That takes all phases together; --phase plans for one.")
	}
	return phrase.Join("\n  ", append(lines, c.unlikeConditions(s))...)
}

func (c PowerCurve) prediction() string {
	p := c.Pool
	if p.Contrast == "" {
		return fmt.Sprintf("%s puts %s in %s %.1f%% of the time, where chance is %.3g%%.", c.Population.Name(), p.Item, p.Category, 100*p.Means[0].Value, 100*p.Chance)
	}
	var means []string
	for level, name := range p.Levels {
		means = append(means, fmt.Sprintf("%.3f for %s", p.Means[level].Value, name))
	}
	return fmt.Sprintf("Under %s, %s is %s.", c.Population.Name(), analysis.Measured(p.Measure), phrase.List(means))
}

// unlikeConditions speaks up if the conditions that a test against chance pools differ.
func (c PowerCurve) unlikeConditions(s *study.Study) string {
	const notable = 0.02
	var shares []string
	differ := false
	for i, share := range c.Pool.Conditions {
		if share.Learners > 1 {
			shares = append(shares, fmt.Sprintf("%s %.1f%%", s.Conditions[i].Name, 100*share.Value))
			differ = differ || math.Abs(share.Value-c.Pool.Means[0].Value) > max(notable, 3*share.SE)
		}
	}
	if !differ || c.Pool.Contrast != "" {
		return ""
	}
	return "That pools conditions that differ (" + phrase.List(shares) + "); --condition plans for one."
}

// Power shows the power for the effect, up to some number of people or
// else to the number that the target needs.
func Power(curves []PowerCurve, most int, target float64) []*figure.Figure {
	for _, c := range curves {
		if needed, reached := c.Curve.Needed(target); reached {
			most = max(most, needed)
		}
	}
	panel := figure.Panel{X: figure.Axis{Label: "Participants"}, Y: figure.Probability("Power"), Rules: []figure.Rule{{At: target, Label: "target"}}}
	for _, c := range curves {
		series := figure.Series{Name: label(c.Population)}
		if c.reverse() {
			series.Name += ", reverse effect"
		}
		for n := 2; n <= max(most, 3) && n < len(c.Curve); n += 1 + n/200 {
			simfigure.AddPoint(&series, float64(n), c.Curve[n].Power)
		}
		panel.Series = append(panel.Series, series)
	}
	pool := curves[0].Pool
	caption := fmt.Sprintf("Simulated power to find that %s is put in %s more or less often than chance.", pool.Item, pool.Category)
	if pool.Contrast != "" {
		caption = fmt.Sprintf("Simulated power to find that %s differs by %s.", analysis.Measured(pool.Measure), pool.Contrast)
	}
	return []*figure.Figure{{Name: "power", Caption: caption + simfigure.Intervals, Panels: []figure.Panel{panel}}}
}

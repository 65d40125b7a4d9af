// Package simfigure describes the figures of a simulation.
package simfigure

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/model"
	"example.org/varicat/sim"
	"example.org/varicat/study"
)

const (
	mostNamed  = 40 // items whose names fit along an axis
	mostSeries = 6  // in a panel, before each category gets its own
)

// Intervals ends the caption of a figure whose points AddPoint made.
const Intervals = " Intervals are 95% Monte Carlo intervals."

// Run is one model's results.
type Run[T any] struct {
	Values  model.Values
	Results []T
}

// Label names the model, with what it was allowed to know.
func Label(v model.Values) string { return phrase.Assuming(v.Model().Name, v.Assumes()) }

// Choices shows each item's choice probabilities in the last phase.
func Choices(s *study.Study, runs []Run[sim.Choice]) []*figure.Figure {
	if len(runs[0].Results) == 0 {
		return nil
	}
	last := lastPhases(runs[0].Results)
	phases := slices.Compact(slices.Sorted(maps.Values(last)))
	g := newGrid("choices", "Simulated choices in the last phase ("+phrase.List(phases)+")."+Intervals)
	g.Wide = true
	first := 0
	if len(s.Categories) == 2 {
		first = 1 // the other is its mirror image
	}
	for _, condition := range s.Conditions {
		phase, shown := last[condition.Name], map[string]bool{}
		for _, run := range runs {
			for _, c := range run.Results {
				if c.Condition == condition.Name && c.Phase == phase {
					shown[c.Item] = true
				}
			}
		}
		for _, sample := range condition.Fresh { // its items have no one place
			for _, item := range sample.Items(condition) {
				delete(shown, item.Name)
			}
		}
		if len(shown) == 0 {
			continue
		}
		axis, place := itemAxis(s, condition, shown)
		for k := first; k < len(s.Categories); k++ {
			panel := figure.Panel{Title: titled(len(s.Conditions), condition.Name), X: axis, Y: figure.Probability("P(" + s.Categories[k] + ")")}
			for _, run := range runs {
				series := figure.Series{Name: Label(run.Values), Kind: figure.Points}
				for _, c := range run.Results {
					if c.Condition == condition.Name && c.Phase == phase && shown[c.Item] {
						AddPoint(&series, place[c.Item], c.P[k])
					}
				}
				panel.Series = append(panel.Series, series)
			}
			g.add(panel)
		}
	}
	return g.figures()
}

// lastPhases gives each condition's last phase that has a row.
func lastPhases(choices []sim.Choice) map[string]string {
	last := map[string]string{}
	for _, c := range choices {
		last[c.Condition] = c.Phase
	}
	return last
}

// itemAxis places the shown items by their value if there is one dimension, and else by name or number.
func itemAxis(s *study.Study, c study.Condition, shown map[string]bool) (figure.Axis, map[string]float64) {
	place := map[string]float64{}
	if len(s.Dimensions) == 1 {
		for _, item := range c.Items {
			place[item.Name] = item.At[0]
		}
		return figure.Axis{Label: s.Dimensions[0].Name, Shared: true}, place
	}
	var names []string
	for _, item := range c.Items {
		if _, ok := place[item.Name]; !ok && shown[item.Name] {
			place[item.Name], names = float64(len(names)), append(names, item.Name)
		}
	}
	if len(names) > mostNamed {
		return figure.Axis{Label: "Item, in the study's order"}, place
	}
	return figure.Axis{Label: "Item", Names: names}, place
}

// Curves shows the learning curves, a panel for each model and phase.
func Curves(runs []Run[sim.Accuracy]) []*figure.Figure {
	g := newGrid("learning", "Simulated accuracy by block."+Intervals)
	for _, run := range runs {
		for _, a := range run.Results {
			panel := g.panel(Label(run.Values)+": "+a.Phase, figure.Axis{Label: "Block"}, figure.Probability("P(correct)"))
			AddPoint(seriesOf(panel, a.Condition), float64(a.Block), a.Correct)
		}
	}
	return g.figures()
}

// States shows each quantity that the models learn, block by block through the study.
func States(s *study.Study, runs []Run[sim.State]) []*figure.Figure {
	return states(runs, len(s.Conditions), "Block", func(quantity string) string { return "Simulated " + quantity + " after each block." + Intervals })
}

func states(runs []Run[sim.State], conditions int, x string, caption func(quantity string) string) []*figure.Figure {
	var quantities []string
	grids := map[string]*grid{}
	for _, run := range runs {
		crowded := crowdedQuantities(run.Results)
		var before sim.State
		block := 0 // counted through the phases
		for _, f := range run.Results {
			switch {
			case f.Condition != before.Condition:
				block = f.Block
			case f.Phase != before.Phase || f.Block != before.Block:
				block++
			}
			if before = f; f.Item != "" {
				continue
			}
			if grids[f.Quantity] == nil {
				quantities = append(quantities, f.Quantity)
				grids[f.Quantity] = newGrid(fmt.Sprintf("state-%d", len(quantities)), caption(f.Quantity))
			}
			where, about := titled(conditions, f.Condition), phrase.Join(", ", f.Category, f.Dimension)
			if crowded[f.Quantity] {
				where, about = phrase.Join(", ", where, f.Category), cmp.Or(f.Dimension, "no dimension")
			}
			panel := grids[f.Quantity].panel(phrase.Join(": ", Label(run.Values), where), figure.Axis{Label: x}, figure.Axis{Label: f.Quantity})
			AddPoint(seriesOf(panel, about), float64(block), f.Mean)
		}
	}
	var figures []*figure.Figure
	for _, quantity := range quantities {
		figures = append(figures, grids[quantity].figures()...)
	}
	return figures
}

// crowdedQuantities finds those with more pairs of a category and a dimension than one panel can show.
func crowdedQuantities(states []sim.State) map[string]bool {
	seen, pairs, crowded := map[[3]string]bool{}, map[string]int{}, map[string]bool{}
	for _, f := range states {
		if key := [3]string{f.Quantity, f.Category, f.Dimension}; f.Item == "" && f.Category != "" && f.Dimension != "" && !seen[key] {
			seen[key] = true
			pairs[f.Quantity]++
			crowded[f.Quantity] = pairs[f.Quantity] > mostSeries
		}
	}
	return crowded
}

// grid gathers the panels of a figure.
type grid struct{ *figure.Figure }

func newGrid(name, caption string) *grid { return &grid{&figure.Figure{Name: name, Caption: caption}} }

func (g *grid) add(p figure.Panel) { g.Panels = append(g.Panels, p) }

// panel finds the panel with a title, or adds it.
func (g *grid) panel(title string, x, y figure.Axis) *figure.Panel {
	for i := len(g.Panels) - 1; i >= 0; i-- {
		if g.Panels[i].Title == title {
			return &g.Panels[i]
		}
	}
	g.add(figure.Panel{Title: title, X: x, Y: y})
	return &g.Panels[len(g.Panels)-1]
}

func (g *grid) figures() []*figure.Figure {
	if len(g.Panels) == 0 {
		return nil
	}
	return []*figure.Figure{g.Figure}
}

func seriesOf(p *figure.Panel, name string) *figure.Series {
	i := slices.IndexFunc(p.Series, func(s figure.Series) bool { return s.Name == name })
	if i < 0 {
		i, p.Series = len(p.Series), append(p.Series, figure.Series{Name: name, Kind: figure.LinePoints})
	}
	return &p.Series[i]
}

// AddPoint adds a mean with its interval to a series.
func AddPoint(s *figure.Series, x float64, m sim.Mean) {
	s.X, s.Y = append(s.X, x), append(s.Y, m.Value)
	s.Low, s.High = append(s.Low, m.Value-Reach(m)), append(s.High, m.Value+Reach(m))
}

// Reach is half the width of a mean's 95% interval.
func Reach(m sim.Mean) float64 {
	if m.Learners < 2 || m.Learners > 500 {
		return 1.96 * m.SE
	}
	return distuv.StudentsT{Sigma: 1, Nu: float64(m.Learners - 1)}.Quantile(0.975) * m.SE
}

// Shares ends the intervals of a series at 0 and 1, for an axis that need not reach them.
func Shares(s figure.Series) figure.Series {
	for i := range s.Low {
		s.Low[i], s.High[i] = max(s.Low[i], 0), min(s.High[i], 1)
	}
	return s
}

// titled leaves out the title of a lone condition.
func titled(conditions int, name string) string {
	if conditions == 1 {
		return ""
	}
	return name
}

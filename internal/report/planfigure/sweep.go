package planfigure

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.org/varicat/internal/report/figure"
	"example.org/varicat/internal/report/simfigure"
	"example.org/varicat/plan"
	"example.org/varicat/sim"
)

// Outcome is a number that a sweep follows.
type Outcome struct {
	Subject
	sim.Mean
}

// Subject says what an Outcome is: "P(high)" "at N6" in a condition.
type Subject struct{ Quantity, Where, Condition string }

// LastChoices gives the choices of each item in the last phase that shows it.
func LastChoices(categories []string, choices []sim.Choice) (outcomes []Outcome) {
	for _, c := range choices {
		for k, name := range categories {
			if k > 0 || len(categories) > 2 { // of two, one is the other's mirror image
				outcomes = append(outcomes, Outcome{Subject{"P(" + name + ")", "at " + c.Item, c.Condition}, c.P[k]})
			}
		}
	}
	return outcomes
}

// LastBlocks gives the accuracy in the last block of each phase.
func LastBlocks(blocks []sim.Accuracy) (outcomes []Outcome) {
	for _, a := range blocks {
		outcomes = append(outcomes, Outcome{Subject{"P(correct)", "at the end of " + a.Phase, a.Condition}, a.Correct})
	}
	return outcomes
}

// Sweep is the outcomes of a grid.
type Sweep struct {
	grid     *plan.Grid
	models   []track
	subjects []Subject // those that change most come first
}

// track is one model's part of a sweep.
type track struct {
	name   string
	points []plan.Point
	means  map[Subject][]sim.Mean // by point; NaN where there is none
}

// NewSweep takes the outcomes at each point. Of two with the same subject, the later counts.
func NewSweep(grid *plan.Grid, outcomes [][]Outcome) *Sweep {
	s, each := &Sweep{grid: grid}, 1
	for _, axis := range grid.Axes {
		each *= len(axis.Values)
	}
	change := map[Subject]float64{}
	for from := 0; from < len(outcomes); from += each {
		t := track{name: grid.Points[from].Values.Model().Name, points: grid.Points[from : from+each], means: map[Subject][]sim.Mean{}}
		for i, p := range t.points {
			if p.Values.Assumes() != "" && t.points[0].Values.Assumes() != "" && t.points[each-1].Values.Assumes() != "" {
				t.name = simfigure.Label(p.Values)
			}
			for _, o := range outcomes[from+i] {
				if t.means[o.Subject] == nil {
					t.means[o.Subject] = slices.Repeat([]sim.Mean{{Value: math.NaN()}}, each)
				}
				t.means[o.Subject][i] = o.Mean
			}
		}
		for subject := range t.means {
			low, high := t.extremes(subject)
			across := Subject{subject.Quantity, subject.Where, ""}
			change[across] = max(change[across], t.means[subject][high].Value-t.means[subject][low].Value)
			s.subjects = append(s.subjects, subject)
		}
		s.models = append(s.models, t)
	}
	slices.SortFunc(s.subjects, func(a, b Subject) int {
		return cmp.Or(cmp.Compare(change[Subject{b.Quantity, b.Where, ""}], change[Subject{a.Quantity, a.Where, ""}]),
			cmp.Compare(a.Where, b.Where), cmp.Compare(a.Quantity, b.Quantity), cmp.Compare(a.Condition, b.Condition))
	})
	s.subjects = slices.Compact(s.subjects)
	return s
}

// extremes gives the points with the lowest and the highest outcome.
func (t track) extremes(subject Subject) (low, high int) {
	means := t.means[subject]
	for i, m := range means {
		if m.Value < means[low].Value || math.IsNaN(means[low].Value) {
			low = i
		}
		if m.Value > means[high].Value || math.IsNaN(means[high].Value) {
			high = i
		}
	}
	return low, high
}

// Words tells how far the outcome that changes most goes under each model.
func (s *Sweep) Words() (words []string) {
	if len(s.subjects) == 0 {
		return nil
	}
	subject := s.subjects[0]
	for _, t := range s.models {
		low, high := t.extremes(subject)
		means, what := t.means[subject], t.name+": "+subject.Quantity+" "+s.title(subject)
		if means[high].Value-means[low].Value < 0.005 {
			words = append(words, fmt.Sprintf("%s stays at %.2f.", what, means[low].Value))
			continue
		}
		words = append(words, fmt.Sprintf("%s goes from %.2f (%s) to %.2f (%s).", what,
			means[low].Value, s.grid.Place(t.points[low].At), means[high].Value, s.grid.Place(t.points[high].At)))
	}
	return words
}

// title leaves out a lone condition.
func (s *Sweep) title(subject Subject) string {
	if slices.ContainsFunc(s.subjects, func(other Subject) bool { return other.Condition != subject.Condition }) {
		return subject.Where + " in " + subject.Condition
	}
	return subject.Where
}

// Figures has curves if one name is varied, and else heat maps of the first two.
func (s *Sweep) Figures() []*figure.Figure {
	f := &figure.Figure{Name: "sweep", Caption: "Simulated outcomes, those that change most first. An item's is from the last phase that shows it."}
	for _, subject := range s.subjects {
		if len(s.grid.Axes) == 1 {
			f.Add(func() figure.Panel { return s.curves(subject) })
			continue
		}
		for _, t := range s.models {
			for rest := range s.otherCombinations(t) {
				f.Add(func() figure.Panel { return s.heatMap(subject, t, rest) })
			}
		}
	}
	if len(s.grid.Axes) == 1 {
		f.Caption += simfigure.Intervals
	} else {
		f.Columns = min(2, len(f.Panels))
	}
	return []*figure.Figure{f}
}

func (s *Sweep) curves(subject Subject) figure.Panel {
	axis := s.grid.Axes[0]
	panel := figure.Panel{Title: strings.TrimPrefix(s.title(subject), "at "), X: figure.Axis{Label: axis.Name}, Y: figure.Probability(subject.Quantity)}
	kind, point := figure.LinePoints, map[float64]int{}
	for i, text := range axis.Values {
		x, err := strconv.ParseFloat(text, 64)
		if err != nil {
			x, kind, panel.X.Names = float64(i), figure.Points, axis.Values
		}
		point[x] = i
	}
	places := slices.Sorted(maps.Keys(point))
	panel.X.Log = places[0] > 0 && places[len(places)-1] >= 100*places[0] && places[len(places)/2] < places[len(places)-1]/4
	if len(places) > 25 && kind == figure.LinePoints {
		kind = figure.Line
	}
	for _, t := range s.models {
		series := figure.Series{Name: t.name, Kind: kind}
		for _, x := range places {
			simfigure.AddPoint(&series, x, t.means[subject][point[x]])
		}
		panel.Series = append(panel.Series, series)
	}
	return panel
}

// otherCombinations counts the combinations of the axes after the first two.
func (s *Sweep) otherCombinations(t track) int {
	return len(t.points) / len(s.grid.Axes[0].Values) / len(s.grid.Axes[1].Values)
}

// heatMap shows the first two axes, at one combination of the others.
func (s *Sweep) heatMap(subject Subject, t track, rest int) figure.Panel {
	across, down := s.grid.Axes[0], s.grid.Axes[1]
	heat := &figure.Heat{Key: "Probability", Max: 1}
	for y := range slices.Backward(down.Values) {
		row := make([]float64, len(across.Values))
		for x := range row {
			row[x] = t.means[subject][(x*len(down.Values)+y)*s.otherCombinations(t)+rest].Value
		}
		heat.Values = append(heat.Values, row)
	}
	title := []string{t.name + ": " + subject.Quantity + " " + s.title(subject)}
	for i, axis := range s.grid.Axes[2:] {
		title = append(title, axis.Name+"="+t.points[rest].At[2+i])
	}
	rows := short(down.Values)
	slices.Reverse(rows)
	return figure.Panel{
		Title: strings.Join(title, ", "), Heat: heat,
		X: figure.Axis{Label: across.Name, Names: short(across.Values)}, Y: figure.Axis{Label: down.Name, Names: rows},
	}
}

// short rounds the numbers among the values for an axis.
func short(values []string) []string {
	names := slices.Clone(values)
	for i, text := range values {
		if x, err := strconv.ParseFloat(text, 64); err == nil {
			names[i] = strconv.FormatFloat(x, 'g', 4, 64)
		}
	}
	return names
}

// Package fitreport describes the figures of fits and of their comparison.
package fitreport

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/internal/report/generalization"
	"example.org/varicat/internal/report/verdict"
	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/trials"
)

const (
	mostLines      = 6
	mostDimensions = 6
)

// People sets the people of a complete grid against each of their fitted models, which must be among models.
func People(ctx context.Context, data *trials.Table, g *verdict.Grid, models []model.Model, depends *likelihood.Depends, runSeed uint64) ([]*figure.Figure, error) {
	f, err := newFitted(data, g, models, depends, runSeed)
	if err != nil {
		return nil, err
	}
	figures, _, err := f.figures(ctx, f.accuracyWords)
	return figures, err
}

// Predictions is People for values that need not come from a fit, by model and then by person. It also sums them up in words.
func Predictions(ctx context.Context, data *trials.Table, values [][]model.Values, depends *likelihood.Depends, runSeed uint64) ([]*figure.Figure, string, error) {
	f := &fitted{data: data, specs: make([][]model.Spec, len(data.People)), lined: make([]string, len(values)), drawn: "first models", depends: depends, seed: runSeed}
	for _, ofModel := range values {
		f.names = append(f.names, phrase.Assuming(ofModel[0].Model().Name, ofModel[0].Assumes()))
		for i, v := range ofModel {
			f.specs[i] = append(f.specs[i], v.Spec())
		}
	}
	copy(f.lined, f.names[:min(len(f.names), mostLines)])
	return f.figures(ctx, f.accuracyWords)
}

func (f *fitted) figures(ctx context.Context, sumUp func(*layout, *findings) string) (figures []*figure.Figure, words string, err error) {
	l := newLayout(f.data)
	found, err := f.gather(ctx, l)
	if err != nil {
		return nil, "", err
	}
	times, err := f.quantiles(ctx)
	if err != nil {
		return nil, "", err
	}
	maps, err := f.maps(ctx)
	figures = kept(f.curves(l, found.curves, replayed), maps, f.choices(l, found.choices, replayed), times, f.widths(found.widths),
		f.curves(l, found.curves, freeRunning), f.choices(l, found.choices, freeRunning))
	return figures, sumUp(l, found), err
}

func (f *fitted) maps(ctx context.Context) (*figure.Figure, error) {
	var models []generalization.Model
	for m, name := range f.names {
		models = append(models, generalization.Model{Name: name, Predict: func(i int) ([]float64, error) {
			replay := f.replay(i)
			v, err := replay.Values(f.specs[i][m])
			if err != nil {
				return nil, err
			}
			return replay.Predict(ctx, v)
		}})
	}
	return generalization.Figure(f.data, models...)
}

// newFigure names a figure for its way, and ends the caption by explaining that way.
func newFigure(name, caption string, way int) *figure.Figure {
	if way == freeRunning {
		return &figure.Figure{Name: name + "-free-running", Caption: caption +
			" As a check, the models run free here, through fresh orders of the same trials. One that matches in replay alone has fitted the order."}
	}
	return &figure.Figure{Name: name, Caption: caption + " The models replay each person's own order of trials."}
}

// gap says how far the free-running models get from their replays, at the spots that are drawn.
func gap(t tally, spots []spot, names []string) string {
	largest := 0.0
	for _, at := range spots {
		s := t.sums[at]
		for m, name := range names {
			for k := 0; name != "" && k < len(s.rates[0]); k++ {
				largest = max(largest, math.Abs(s.model(m, replayed, k)-s.model(m, freeRunning, k)))
			}
		}
	}
	return fmt.Sprintf(" Replayed and free-running predictions differ by at most %.2f.", largest)
}

func (f *fitted) curves(l *layout, t tally, way int) *figure.Figure {
	fig := newFigure("learning", "Accuracy on the scored trials, as a mean over people. "+
		"Someone who ended a phase early keeps the accuracy of their last point, and so do the models of them.", way)
	fig.Caption += gap(t, t.spots, f.lined) + f.bands() + f.leftOut()
	for _, spots := range t.panels() {
		x := "Block"
		if l.stride[spots[0].phase] > 0 {
			x = "Trial"
		}
		fig.Panels = append(fig.Panels, f.lines(t, spots, way, 0, figure.Axis{Label: x}, accuracy(len(f.data.Categories))))
	}
	return fig
}

func (f *fitted) leftOut() string {
	if slices.Contains(f.lined, "") {
		return " Only the " + f.drawn + " are drawn."
	}
	return ""
}

// accuracy is an axis from chance up, which grows in all panels if anything is below chance.
func accuracy(categories int) figure.Axis {
	return figure.Axis{Label: "P(correct)", Min: 1 / float64(categories), Max: 1, Shared: true}
}

// kept drops the figures that show nothing.
func kept(figures ...*figure.Figure) []*figure.Figure {
	return slices.DeleteFunc(figures, func(f *figure.Figure) bool { return f == nil || len(f.Panels) == 0 })
}

// most gives the number of trials at each panel's fullest spot.
func (t tally) most() map[panel]float64 {
	most := map[panel]float64{}
	for _, s := range t.spots {
		most[s.panel] = max(most[s.panel], t.sums[s].trials)
	}
	return most
}

// panels groups the spots, each group from left to right.
func (t tally) panels() (groups [][]spot) {
	index := map[panel]int{}
	for _, s := range t.spots {
		if _, seen := index[s.panel]; !seen {
			index[s.panel], groups = len(groups), append(groups, nil)
		}
		groups[index[s.panel]] = append(groups[index[s.panel]], s)
	}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b spot) int { return cmp.Compare(a.at[0], b.at[0]) })
	}
	slices.SortStableFunc(groups, func(a, b []spot) int { return cmp.Compare(a[0].condition, b[0].condition) })
	return groups
}

// title says what a name stands for if it is only a number.
func (p panel) title() string {
	named := func(kind, name string) string {
		if _, err := strconv.Atoi(name); err == nil {
			return kind + " " + name
		}
		return name
	}
	return phrase.Join(", ", named("condition", p.condition), named("phase", p.phase))
}

// lines is a panel with the people's rate k at some spots, and a line for each named model.
func (f *fitted) lines(t tally, spots []spot, way, k int, x, y figure.Axis) figure.Panel {
	p := figure.Panel{Title: spots[0].title(), X: x, Y: y}
	add := func(s figure.Series, rate func(*sums) float64) {
		for _, at := range spots {
			s.X, s.Y = append(s.X, at.at[0]), append(s.Y, rate(t.sums[at]))
		}
		if len(spots) == 1 {
			s.Kind = figure.Points
		}
		p.Series = append(p.Series, s)
	}
	for m, name := range f.lined {
		if name == "" {
			continue
		}
		line := figure.Series{Name: name}
		for i := 0; f.draws != nil && m == f.banded && i < len(spots); i++ {
			s := t.sums[spots[i]]
			mean, reach := s.model(m, way, k), 1.96*s.sd(m, way, k)
			line.Low, line.High = append(line.Low, max(mean-reach, 0)), append(line.High, min(mean+reach, 1))
		}
		add(line, func(s *sums) float64 { return s.model(m, way, k) })
	}
	add(figure.Series{Name: "people", Kind: figure.Points, Data: true}, func(s *sums) float64 { return s.people(k) })
	return p
}

func (f *fitted) choices(l *layout, t tally, way int) *figure.Figure {
	unit, categories := "stimulus", f.data.Categories
	if l.stimuli == nil {
		unit = "region of the stimuli"
	}
	fig := newFigure("choices", "Choices for each "+unit+", in each condition and phase, pooled over people.", way)
	if l.dims == 1 && len(categories) == 2 {
		fig.Caption += gap(t, t.spots, f.lined) + f.bands() + f.leftOut()
		for _, spots := range t.panels() {
			fig.Panels = append(fig.Panels, f.lines(t, spots, way, 1, figure.Axis{Label: f.data.Dimensions[0], Shared: true}, figure.Probability("P("+categories[1]+")")))
		}
		return fig
	}
	first, what := 0, "P(response)"
	if len(categories) == 2 { // the other is its mirror image
		first, what = 1, "P("+categories[1]+")"
	}
	if len(t.spots) == 0 { // nobody responded
		return fig
	}
	most := t.most()
	shown := slices.DeleteFunc(slices.Clone(t.spots), func(at spot) bool { return t.sums[at].trials < min(10, most[at.panel]/2) })
	fig.Caption += gap(t, shown, f.names)
	if few := len(t.spots) - len(shown); few > 0 {
		fig.Caption += fmt.Sprintf(" Of %d, the %d with fewer than 10 trials, and under half as many as others in their phase, are left out.", len(t.spots), few)
	}
	for m, name := range f.names {
		series := figure.Series{Kind: figure.Points}
		for _, at := range shown {
			for k, s := first, t.sums[at]; k < len(categories); k++ {
				series.X, series.Y = append(series.X, s.model(m, way, k)), append(series.Y, s.people(k))
			}
		}
		fig.Panels = append(fig.Panels, scatter(name, what, series))
	}
	return fig
}

// scatter sets people's proportions, on Y, against a model's.
func scatter(title, what string, series figure.Series) figure.Panel {
	return figure.Panel{
		Title: title, X: figure.Probability("Model's " + what), Y: figure.Probability("People's " + what),
		Series: []figure.Series{series}, Rules: []figure.Rule{{Diagonal: true}},
	}
}

func (f *fitted) widths(byModel [][]model.Fact) *figure.Figure {
	fig := &figure.Figure{Name: "widths", Caption: "The width that each category's clusters have on each dimension at the end of the replay, in the stimuli's units. A point is a person, and the stroke the median."}
	for m, facts := range byModel {
		p := figure.Panel{Title: f.names[m], X: figure.Axis{Label: "Category", Names: f.data.Categories}, Y: figure.Axis{Label: "Width", Log: true}}
		for d, dimension := range f.data.Dimensions[:min(len(f.data.Dimensions), mostDimensions)] {
			series := figure.Series{Name: dimension, Kind: figure.Strip}
			for _, fact := range facts {
				if fact.Dimension == d && fact.Category != model.None {
					series.X, series.Y = append(series.X, float64(fact.Category)), append(series.Y, fact.Value)
				}
			}
			if series.Y != nil {
				p.Series = append(p.Series, series)
			}
		}
		if p.Series != nil {
			fig.Panels = append(fig.Panels, p)
		}
	}
	if len(f.data.Dimensions) > mostDimensions {
		fig.Caption += fmt.Sprintf(" These are the first %d dimensions.", mostDimensions)
	}
	return fig
}

package analysis

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.org/varicat/analyze"
	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/stats"
	"example.org/varicat/trials"
)

const (
	mostCurves = 6   // in a panel, before each gets its own
	mostNamed  = 40  // names that fit along an axis
	mostItems  = 200 // in a panel; beyond it, each was seen too seldom to show
	intervals  = " Intervals are 95% confidence intervals."
)

// ChoiceFigure shows the choices at each item or set, a panel for each condition
// and phase. Its words say which have too many to draw.
func ChoiceFigure(unit string, t *trials.Table, items []*analyze.Cell) (f *figure.Figure, words string) {
	f = &figure.Figure{Name: map[string]string{"item": "choices", "set": "sets"}[unit], Caption: "Choices by " + unit + "." + intervals, Wide: unit == "item"}
	first, label := 0, "P(choice)"
	if len(t.Categories) == 2 { // the other is its mirror image
		first, label = 1, "P("+t.Categories[1]+")"
	}
	var crowded []string
	for _, cells := range groups(items, partOf) {
		if len(cells) > mostItems {
			crowded = append(crowded, fmt.Sprintf("%s (%d)", cmp.Or(partOf(cells[0]), "the data"), len(cells)))
			continue
		}
		axis, places := itemAxis(unit, t, cells)
		panel := figure.Panel{Title: partOf(cells[0]), X: axis, Y: figure.Probability(label), Rules: chance(t)}
		for k := first; k < len(t.Categories); k++ {
			series := shares(cells, func(c *analyze.Cell) (float64, stats.Interval) { return c.Share(k) }, places, figure.Points)
			if series.Data = first == 1; !series.Data {
				series.Name = t.Categories[k]
			}
			panel.Series = append(panel.Series, series)
		}
		f.Panels = append(f.Panels, panel)
	}
	if crowded != nil {
		words = fmt.Sprintf("There are too many different stimuli to draw in %s. To group them, name a column with --sets COLUMN.", phrase.List(crowded))
		f.Caption += " " + words
	}
	return f, words
}

// itemAxis places items by their value if there is one dimension, and else by name or number.
func itemAxis(unit string, t *trials.Table, cells []*analyze.Cell) (axis figure.Axis, places []float64) {
	if unit == "item" && len(t.Dimensions) == 1 && !slices.ContainsFunc(cells, func(c *analyze.Cell) bool { return c.X == nil || math.IsNaN(c.X[0]) }) {
		for _, c := range cells {
			places = append(places, c.X[0])
		}
		return figure.Axis{Label: t.Dimensions[0], Shared: true}, places
	}
	axis.Label = strings.ToUpper(unit[:1]) + unit[1:]
	if len(cells) > mostNamed {
		return figure.Axis{Label: axis.Label + ", in the table's order"}, nil
	}
	for _, c := range cells {
		axis.Names = append(axis.Names, c.Name)
	}
	return axis, nil
}

// CurveFigure shows the learning curves, a panel for each phase, or with many conditions, for each curve.
func CurveFigure(t *trials.Table, blocks []*analyze.Cell) *figure.Figure {
	f := &figure.Figure{Name: "learning", Caption: "Accuracy by block." + intervals}
	if slices.ContainsFunc(blocks, (*analyze.Cell).Carried) {
		f.Caption += " People who ended a task early keep the accuracy of their last block."
	}
	for _, phase := range groups(blocks, func(c *analyze.Cell) string { return c.Phase }) {
		panel := figure.Panel{Title: phase[0].Phase, X: figure.Axis{Label: "Block"}, Y: figure.Probability("P(correct)"), Rules: chance(t)}
		place := map[string]float64{}
		numbered := true
		for _, c := range phase {
			n, err := strconv.Atoi(c.Name)
			place[c.Name], numbered = float64(n), numbered && err == nil
		}
		if !numbered {
			for i, same := range groups(phase, func(c *analyze.Cell) string { return c.Name }) {
				place[same[0].Name], panel.X.Names = float64(i), append(panel.X.Names, same[0].Name)
			}
		}
		conditions := groups(phase, func(c *analyze.Cell) string { return c.Condition })
		for _, cells := range conditions {
			var places []float64
			for _, c := range cells {
				places = append(places, place[c.Name])
			}
			series := shares(cells, (*analyze.Cell).Accuracy, places, figure.LinePoints)
			if len(phase) > mostNamed { // so many error bars would hide the lines
				series.Kind = figure.Line
			}
			if len(conditions) > mostCurves {
				own := panel
				own.Title, own.Series = partOf(cells[0]), []figure.Series{series}
				own.X.Min, own.X.Max = slices.Min(slices.Collect(maps.Values(place))), slices.Max(slices.Collect(maps.Values(place)))
				f.Panels = append(f.Panels, own)
				continue
			}
			series.Name, series.Data = cells[0].Condition, cells[0].Condition == ""
			panel.Series = append(panel.Series, series)
		}
		if panel.Series != nil {
			f.Panels = append(f.Panels, panel)
		}
	}
	return f
}

// PeopleFigure shows each person's accuracy and speed, and who was excluded.
func PeopleFigure(t *trials.Table, records []analyze.Record) *figure.Figure {
	f := &figure.Figure{Name: "participants", Caption: "Each point is a participant, and each stroke a median."}
	conditions := map[string]bool{}
	for _, r := range records {
		conditions[r.Condition] = true
	}
	for _, measure := range []struct {
		axis  figure.Axis
		rules []figure.Rule
		of    func(analyze.Record) float64
	}{
		{figure.Probability("P(correct)"), chance(t), func(r analyze.Record) float64 { return r.Accuracy }},
		{figure.Axis{Label: "Median response time"}, nil, func(r analyze.Record) float64 { return r.MedianRT }},
	} {
		panel := figure.Panel{Y: measure.axis, Rules: measure.rules}
		kept, excluded := figure.Series{Kind: figure.Strip, Data: true}, figure.Series{Kind: figure.Strip, Name: "excluded"}
		for _, r := range records {
			name := cmp.Or(r.Condition, "all")
			if len(conditions) > mostNamed {
				name = fmt.Sprintf("all %d conditions", len(conditions))
			}
			if !slices.Contains(panel.X.Names, name) {
				panel.X.Names = append(panel.X.Names, name)
			}
			series := &kept
			if r.Excluded != "" {
				series, kept.Name = &excluded, "kept"
			}
			if x, y := slices.Index(panel.X.Names, name), measure.of(r); !math.IsNaN(y) {
				series.X, series.Y = append(series.X, float64(x)), append(series.Y, y)
			}
		}
		panel.Series = slices.DeleteFunc([]figure.Series{kept, excluded}, func(s figure.Series) bool { return s.Y == nil })
		if len(panel.Series) > 0 {
			f.Panels = append(f.Panels, panel)
		}
	}
	return f
}

func shares(cells []*analyze.Cell, of func(*analyze.Cell) (float64, stats.Interval), places []float64, kind figure.Kind) figure.Series {
	s := figure.Series{Kind: kind, X: places}
	for _, c := range cells {
		p, interval := of(c)
		s.Y, s.Low, s.High = append(s.Y, p), append(s.Low, interval.Low), append(s.High, interval.High)
	}
	return s
}

func chance(t *trials.Table) []figure.Rule {
	return []figure.Rule{{At: 1 / float64(len(t.Categories))}}
}

// partOf names a cell's condition and phase.
func partOf(c *analyze.Cell) string { return phrase.Join(": ", c.Condition, c.Phase) }

// groups splits cells by a key, in order of first appearance.
func groups(cells []*analyze.Cell, key func(*analyze.Cell) string) (all [][]*analyze.Cell) {
	index := map[string]int{}
	for _, c := range cells {
		i, ok := index[key(c)]
		if !ok {
			i, index[key(c)], all = len(all), len(all), append(all, nil)
		}
		all[i] = append(all[i], c)
	}
	return all
}

package fitreport

import (
	"strings"

	"example.org/varicat/fit"
	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/table"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/study"
)

// Means sets a group's means against each fitted model's: curves for blocks, a scatter for items.
func Means(st *study.Study, means []fit.Observed, results []fit.MeansResult) []*figure.Figure {
	if means[0].Item == "" {
		return kept(meanCurves(st, means, results))
	}
	f := &figure.Figure{Name: "choices", Caption: "People's choices for each item against each fitted model's."}
	for _, r := range results {
		series := figure.Series{Kind: figure.Points}
		for i, m := range means {
			series.X, series.Y = append(series.X, r.Predicted[i]...), append(series.Y, m.P...)
		}
		f.Panels = append(f.Panels, scatter(phrase.Assuming(r.Model, r.Assumes), "P(response)", series))
	}
	return kept(f)
}

func meanCurves(st *study.Study, means []fit.Observed, results []fit.MeansResult) *figure.Figure {
	var t tally
	for i, m := range means {
		s := t.at(spot{panel{strings.Join(m.Conditions, "+"), m.Phase}, [2]float64{float64(m.Block)}}, len(results), 1)
		s.trials, s.rates[0] = 1, m.P
		for n, r := range results {
			s.rates[1+2*n+freeRunning] = r.Predicted[i]
		}
	}
	var names []string
	for _, r := range results {
		names = append(names, phrase.Assuming(r.Model, r.Assumes))
	}
	f := &figure.Figure{Name: "learning", Caption: "People's accuracy, and each fitted model's on fresh orders of trials."}
	for _, spots := range t.panels() {
		f.Panels = append(f.Panels, (&fitted{lined: names}).lines(t, spots, freeRunning, 0, figure.Axis{Label: "Block"}, accuracy(len(st.Categories))))
	}
	return f
}

// MeansTable has each mean beside each model's prediction of it.
func MeansTable(st *study.Study, means []fit.Observed, results []fit.MeansResult) *table.Table {
	t := table.New("means", 5, "model", "condition", "phase", "item", "response", "observed", "predicted")
	if means[0].Item == "" {
		t.Columns[3] = "block"
	}
	for _, r := range results {
		for i, m := range means {
			for k, share := range m.P {
				unit, response := table.Int(m.Block), "correct"
				if m.Item != "" {
					unit, response = table.Text(m.Item), st.Categories[k]
				}
				t.Add(phrase.Assuming(r.Model, r.Assumes), strings.Join(m.Conditions, "+"), m.Phase, unit, response, share, r.Predicted[i][k])
			}
		}
	}
	return t
}

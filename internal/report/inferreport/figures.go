package inferreport

import (
	"cmp"
	"fmt"
	"slices"

	"example.org/varicat/compare"
	"example.org/varicat/fit"
	"example.org/varicat/infer"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/internal/report/verdict"
	"example.org/varicat/model"
)

// Evidence shows how far each model that was judged is behind the leader: in sum, and person by person.
func Evidence(e *verdict.Evidence) *figure.Figure {
	var models figure.Axis
	sums, people := figure.Series{Kind: figure.Points}, figure.Series{Kind: figure.Strip}
	for i, s := range e.Entries[1:] {
		if !s.Judged {
			continue
		}
		margin := compare.ClearLead * s.DeltaSE
		models.Names, sums.Y, sums.Low, sums.High = append(models.Names, s.Label()), append(sums.Y, s.Delta), append(sums.Low, s.Delta-margin), append(sums.High, s.Delta+margin)
		for _, fits := range e.Fits {
			people.X, people.Y = append(people.X, float64(i)), append(people.Y, fits[s.Column].LogLik-fits[e.Entries[0].Column].LogLik)
		}
	}
	if models.Names == nil {
		return nil
	}
	panel := func(title string, s figure.Series) figure.Panel {
		return figure.Panel{Title: title, X: models, Y: figure.Axis{Label: "Log evidence against " + e.Entries[0].Label()}, Series: []figure.Series{s}, Rules: []figure.Rule{{}}, Sideways: true}
	}
	return &figure.Figure{Name: "evidence", Columns: 2, Panels: []figure.Panel{panel("Summed over people", sums), panel("Each person", people)},
		Caption: "Each model against the leader, " + e.Entries[0].Label() + ", which is at 0. Bars reach two standard errors, so a lead is clear where the bar stays below 0. In the second panel a point is a person, and the stroke the median."}
}

// People shows, for each free number, every person's estimate in order, beside the typical person's.
func People(p *infer.Posterior) *figure.Figure {
	f := &figure.Figure{Name: "group-" + p.Spec.Model.Name, Caption: "The parameters of " + label(p) + ", in the stimuli's units. A point is a person's median, with its 95% interval; people are in order of it. " +
		"The line and its band are the typical person's."}
	params := p.Spec.Model.AllParams()
	for _, q := range p.Parameters {
		var own []fit.Parameter
		for _, person := range p.People {
			for _, e := range person.Estimates {
				if plain, _ := model.SplitLevel(e.Name); plain == q.Name {
					own = append(own, e)
				}
			}
		}
		if own == nil { // a word
			continue
		}
		slices.SortStableFunc(own, func(a, b fit.Parameter) int { return cmp.Compare(a.Number, b.Number) })
		people, x := figure.Series{Name: "each person", Kind: figure.Points}, "Person"
		for i, e := range own {
			people.X, people.Y, people.Low, people.High = append(people.X, float64(i+1)), append(people.Y, e.Number), append(people.Low, e.Low), append(people.High, e.High)
		}
		if len(own) > len(p.People) {
			x = "Person at a level"
		}
		twice := func(x float64) []float64 { return []float64{x, x} }
		typical := figure.Series{Name: "typical person", X: []float64{1, float64(len(own))}, Y: twice(q.Typical.Median), Low: twice(q.Typical.Lower), High: twice(q.Typical.Upper)}
		param := params[slices.IndexFunc(params, func(own model.Param) bool { return own.Name == model.ParamOf(q.Name) })]
		f.Panels = append(f.Panels, figure.Panel{X: figure.Axis{Label: x}, Y: figure.Axis{Label: q.Name, Log: param.Log && slices.Min(people.Low) > 0}, Series: []figure.Series{people, typical}})
	}
	return f
}

// EffectFigure shows the typical person's value at each level, and each slope.
func EffectFigure(p *infer.Posterior) *figure.Figure {
	f := &figure.Figure{Name: "effects-" + p.Spec.Model.Name, Caption: "Under " + label(p) + ", the typical person's value at each level, or its change for one SD of a number, with 95% intervals. " +
		"Levels can differ clearly though their intervals overlap: the table has the differences."}
	for _, e := range p.Effects {
		if e.Versus != "" {
			continue
		}
		panel := figure.Panel{X: figure.Axis{Label: e.Column}, Y: figure.Axis{Label: e.Parameter}, Series: []figure.Series{{Kind: figure.Points}}}
		if e.Level == "" {
			panel.Y.Label, panel.Rules = fmt.Sprint("Change in ", e.Parameter), []figure.Rule{{}}
		}
		if n := len(f.Panels); n == 0 || f.Panels[n-1].X.Label != panel.X.Label || f.Panels[n-1].Y.Label != panel.Y.Label {
			f.Panels = append(f.Panels, panel)
		}
		last := &f.Panels[len(f.Panels)-1]
		s := &last.Series[0]
		last.X.Names, s.Y, s.Low, s.High = append(last.X.Names, cmp.Or(e.Level, "1 SD")), append(s.Y, e.Value.Median), append(s.Low, e.Value.Lower), append(s.High, e.Value.Upper)
	}
	return f
}

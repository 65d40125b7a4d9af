package paper

import (
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"example.org/varicat/internal/report/figure"
	"example.org/varicat/sim"
)

const (
	standardName = "Standard exemplar model"
	peopleName   = "People"
	lengthLabel  = "Line length (px)"
	borderLabel  = "P(high variability) at N6"

	shortest, longest = 100, 360 // the lengths that figures cover
)

func categoryName(category string) string {
	return map[string]string{"low": "Low variability", "high": "High variability", "": "Novel items"}[category]
}

// density is the normal curve of a category's center and width, which is also the paper's Equation 1.
func density(states []sim.State, category string) distuv.Normal {
	return distuv.Normal{Mu: stateOf(states, "center", category).Value, Sigma: stateOf(states, "width", category).Value}
}

// densityCurves draws the curves of both categories over a range of lengths.
func densityCurves(states []sim.State, from, to float64) (series []figure.Series) {
	for _, category := range []string{"low", "high"} {
		s, curve := figure.Series{Name: categoryName(category)}, density(states, category)
		for x := from; x <= to; x += 0.5 {
			s.X, s.Y = append(s.X, x), append(s.Y, curve.Prob(x))
		}
		series = append(series, s)
	}
	return series
}

func (r *Results) borderRule() []figure.Rule {
	return []figure.Rule{{At: r.items()[r.borderIndex()].At[0], Vertical: true, Label: border}}
}

func (r *Results) stimuliFigure() *figure.Figure {
	const row = -0.009 // below the curves
	series := densityCurves(r.density, shortest, longest)
	for _, category := range []string{"low", "high", ""} {
		s := figure.Series{Name: categoryName(category), Kind: figure.Points}
		for _, item := range r.items() {
			if item.Category == category {
				s.X, s.Y, s.Labels = append(s.X, item.At[0]), append(s.Y, row), append(s.Labels, item.Name)
			}
		}
		if i := slices.Index(s.Labels, border); i >= 0 {
			s.Labels[i] = "" // the rule names it
		}
		if category == "low" { // they are too close for a label each
			s.Labels = []string{2: s.Labels[0] + "–" + s.Labels[len(s.Labels)-1]}
		}
		series = append(series, s)
	}
	rules := r.borderRule()
	rules[0].Label += ", the border item"
	return &figure.Figure{
		Name: "stimuli", Wide: true,
		Caption: "The stimuli of condition C1, to scale, under the densities that the unequal-variance model learns from them. " +
			"N6 is as far from L6 as from H1, but the density of the high-variability category is the greater there. After the paper's Figure 1.",
		Panels: []figure.Panel{{X: figure.Axis{Label: lengthLabel}, Y: figure.Axis{Label: "Density"}, Series: series, Rules: rules}},
	}
}

func curve(name string, x []float64, means []sim.Mean) figure.Series {
	s := figure.Series{Name: name, Kind: figure.LinePoints, X: x}
	for _, m := range means {
		s.Y = append(s.Y, m.Value)
	}
	return s
}

// curves has a line for each version of the paper's model and for the standard model.
func (r *Results) curves(of func(learning) []sim.Mean) (series []figure.Series) {
	for _, v := range r.versions {
		series = append(series, curve(v.name, nil, of(v.learning)))
	}
	return append(series, curve(standardName, nil, of(r.standard)))
}

func observed(x []float64, estimates ...estimate) figure.Series {
	s := figure.Series{Name: peopleName, Kind: figure.Points, X: x, Data: true}
	for _, e := range estimates {
		s.Y, s.Low, s.High = append(s.Y, e.value), append(s.Low, e.Low), append(s.High, e.High)
	}
	return s
}

func (r *Results) transferFigure() *figure.Figure {
	items := figure.Axis{Label: "Item, in order of length"}
	for _, item := range r.items() {
		items.Names = append(items.Names, item.Name)
	}
	series := append(r.curves(func(l learning) []sim.Mean { return l.byItem }), observed([]float64{float64(r.borderIndex())}, r.people.transfer))
	return &figure.Figure{
		Name: "transfer", Wide: true,
		Caption: "Simulated choices in the transfer phase. The paper prints a human value for N6 only; " +
			"its 95% confidence interval is from the reconstructed table. After the paper's Figure 2.",
		Panels: []figure.Panel{{X: items, Y: figure.Probability("P(high variability)"), Series: series, Rules: []figure.Rule{{At: 0.5}}}},
	}
}

func (r *Results) activationFigure() *figure.Figure {
	v, rules := r.versions[0], r.borderRule()
	tallest := density(v.after, "low").Prob(density(v.after, "low").Mu)
	f := &figure.Figure{
		Name: "activations",
		Caption: "Activation of the prototype version's two clusters, with dispersions averaged over simulated learners. " +
			"Learning narrows one and widens the other, which reverses their order at N6. " +
			"The lower panels enlarge that region, each on its own logarithmic scale. After the paper's Figure 3.",
	}
	var enlarged []figure.Panel
	for i, states := range [][]sim.State{v.before, v.after} {
		p := figure.Panel{
			Title: []string{"Before learning", "After learning"}[i], Series: densityCurves(states, shortest, longest), Rules: rules,
			X: figure.Axis{Label: lengthLabel}, Y: figure.Axis{Label: "Activation", Max: tallest},
		}
		f.Panels = append(f.Panels, p)
		x := rules[0].At
		p.Title, p.Y, p.Series = p.Title+", near "+border, figure.Axis{Label: "Activation (log scale)", Log: true}, densityCurves(states, x-5, x+5)
		for _, category := range []string{"low", "high"} {
			y := density(states, category).Prob(x)
			p.Series = append(p.Series, figure.Series{Name: categoryName(category), Kind: figure.Points, X: []float64{x}, Y: []float64{y}})
		}
		enlarged = append(enlarged, p)
	}
	f.Panels = append(f.Panels, enlarged...)
	return f
}

func (r *Results) reversalFigure() *figure.Figure {
	blocks := float64(r.study.Phases[0].Blocks)
	series := append(r.curves(func(l learning) []sim.Mean { return l.byBlock }), observed([]float64{0, blocks}, r.people.triad, r.people.transfer))
	return &figure.Figure{
		Name: "reversal", Wide: true,
		Caption: "The border item changes sides with learning, in simulations of the paper's model but not of the standard one. " +
			"People are shown with 95% confidence intervals: the 25 of the triad task at block 0, and the 50 of the reconstructed table at block 10. " +
			"At block 0 the standard model, like the people, has seen each category's mean once.",
		Panels: []figure.Panel{{X: figure.Axis{Label: "Blocks of learning"}, Y: figure.Probability(borderLabel), Series: series, Rules: []figure.Rule{{At: 0.5}}}},
	}
}

func (r *Results) gapFigure() *figure.Figure {
	p := figure.Panel{
		X: figure.Axis{Label: "Gap between the categories (px)"}, Y: figure.Probability(borderLabel),
		Rules: []figure.Rule{{At: 0.5}, {At: paperGap, Vertical: true, Label: "the paper"}},
	}
	for _, v := range r.versions {
		p.Series = append(p.Series, curve(v.name, gaps(), v.byGap))
	}
	return &figure.Figure{
		Name: "gap", Panels: []figure.Panel{p},
		Caption: "Simulated choices after learning, with the categories moved together or apart and N6 kept halfway. " +
			"The paper's footnote 3 reports a weaker preference in people when the gap is smaller, and gives no numbers.",
	}
}

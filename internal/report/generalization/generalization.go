// Package generalization maps choices over a stimulus space of one or two
// dimensions: the people's beside each model's, with the training items on top.
package generalization

import (
	"fmt"
	"math"
	"slices"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/trials"
)

const mostItems = 120 // drawn on a map

// Model is set beside the people.
type Model struct {
	Name string
	// Predict gives the probability of each category on each trial of the table's
	// nth person: with K categories, trial i has p[i*K:(i+1)*K].
	Predict func(person int) (p []float64, err error)
}

// Figure has a row for each condition: what people chose, and what each model
// predicts for the same trials. It is nil if the stimuli have no map.
func Figure(t *trials.Table, models ...Model) (*figure.Figure, error) {
	s := survey(t)
	if s == nil {
		return nil, nil
	}
	names, means := []string{"people"}, [][]*mean{s.newMeans()}
	for _, person := range t.People {
		s.addPerson(means[0], person, nil)
	}
	for _, m := range models {
		names, means = append(names, m.Name), append(means, s.newMeans())
		for i, person := range t.People {
			p, err := m.Predict(i)
			if err != nil {
				return nil, err
			}
			s.addPerson(means[len(means)-1], person, p)
		}
	}
	caption := "Generalization: the mean over people of their choices " + s.scope() + "."
	if len(models) > 0 {
		caption += " Each model's predictions are for the same trials."
	}
	f := &figure.Figure{Name: "generalization", Caption: caption + s.key(), Columns: columnsFor(len(names))}
	for c, condition := range s.conditions {
		for m, name := range names {
			if len(names) == 1 && len(s.conditions) > 1 {
				name = ""
			}
			f.Panels = append(f.Panels, s.panel(phrase.Join(": ", s.title(condition), name), means[m][c].shares(), condition.items))
		}
	}
	return f, nil
}

// columnsFor gives each condition a row of its own, if its panels fit in one.
func columnsFor(sources int) int {
	if sources == 1 || sources > 4 {
		return 0
	}
	return sources
}

// EachPerson has a map for each person in each of their conditions. It is nil if the stimuli have none.
func EachPerson(t *trials.Table) *figure.Figure {
	s := survey(t)
	if s == nil {
		return nil
	}
	f := &figure.Figure{Name: "generalization-people", Caption: "Generalization: each person's choices " + s.scope() + "." + s.key(), Columns: 4}
	for c, condition := range s.conditions {
		for _, i := range condition.people {
			f.Add(func() figure.Panel {
				own := s.newMeans()
				s.addPerson(own, t.People[i], nil)
				return s.panel(phrase.Join(": ", s.title(condition), t.People[i].ID), own[c].shares(), condition.items)
			})
		}
	}
	return f
}

// item is a training stimulus. Its second coordinate is 0 if there is one dimension.
type item struct {
	at       [2]float64
	category int
}

// space is a stimulus space that is cut into regions.
type space struct {
	dimensions, categories []string
	axes                   []axis
	thinned                bool // some condition has more than mostItems
}

func (s *space) regions() int {
	n := 1
	for _, a := range s.axes {
		n *= len(a.centers)
	}
	return n
}

// regionOf counts along the first dimension, and then the second.
func (s *space) regionOf(x []float64) (region int) {
	for d, a := range slices.Backward(s.axes) {
		region = region*len(a.centers) + a.index(x[d])
	}
	return region
}

// key explains the marks.
func (s *space) key() string {
	key := " The markers are the training items."
	if len(s.axes) == 1 {
		key = " The markers at the bottom are the training items."
	}
	if s.thinned {
		key += fmt.Sprintf(" Where there are more than %d, an even sample of them is drawn.", mostItems)
	}
	return key
}

// panel takes each category's share in each region, or nil for one without data.
func (s *space) panel(title string, shares [][]float64, items []item) figure.Panel {
	p := figure.Panel{Title: title, X: figure.Axis{Label: s.dimensions[0], Shared: len(s.axes) == 1}, Y: figure.Probability("P(choice)")}
	if len(s.axes) == 2 {
		p.Y = figure.Axis{Label: s.dimensions[1]}
		p.Map = &figure.Map{Categories: s.categories, X: s.axes[0].edges, Y: s.axes[1].edges, Shares: slices.Collect(slices.Chunk(shares, len(s.axes[0].centers)))}
	}
	for k, name := range s.categories {
		curve, marks := figure.Series{Name: name}, figure.Series{Name: name, Kind: figure.Points}
		for region := 0; len(s.axes) == 1 && region < len(shares); region++ {
			if shares[region] != nil {
				curve.X, curve.Y = append(curve.X, s.axes[0].centers[region]), append(curve.Y, shares[region][k])
			}
		}
		for n := range min(len(items), mostItems) {
			if own := items[n*len(items)/min(len(items), mostItems)]; own.category == k {
				if len(s.axes) == 1 {
					own.at[1] = -0.06 * float64(1+k%3) // under the curves, and apart where categories overlap
				}
				marks.X, marks.Y = append(marks.X, own.at[0]), append(marks.Y, own.at[1])
			}
		}
		p.Series = append(p.Series, slices.DeleteFunc([]figure.Series{curve, marks}, func(s figure.Series) bool { return s.X == nil })...)
	}
	return p
}

// axis is the regions along one dimension.
type axis struct {
	centers, edges []float64
	pooled         bool // a region holds several values
}

// newAxis has a region around each value if they are at most so many, and else some equal ones.
func newAxis(values []float64, most, pooled int) axis {
	slices.Sort(values)
	a := axis{centers: slices.Compact(values)}
	if n := len(a.centers); n > most {
		low, width := a.centers[0], (a.centers[n-1]-a.centers[0])/float64(pooled)
		a = axis{pooled: true}
		for i := range pooled {
			a.centers = append(a.centers, low+(float64(i)+0.5)*width)
		}
	}
	c, last := a.centers, len(a.centers)-1
	if last == 0 {
		a.edges = []float64{c[0] - 0.5, c[0] + 0.5}
		return a
	}
	a.edges = []float64{c[0] - (c[1]-c[0])/2}
	for i := range last {
		a.edges = append(a.edges, (c[i]+c[i+1])/2)
	}
	a.edges = append(a.edges, c[last]+(c[last]-c[last-1])/2)
	return a
}

// narrowest is the least share of the axis that a region has.
func (a axis) narrowest() float64 {
	least := math.Inf(1)
	for i := range a.centers {
		least = min(least, a.edges[i+1]-a.edges[i])
	}
	return least / (a.edges[len(a.centers)] - a.edges[0])
}

func (a axis) index(x float64) int {
	i, _ := slices.BinarySearch(a.edges[1:len(a.edges)-1], x)
	return i
}

func placed(x []float64) bool { return len(x) > 0 && !slices.ContainsFunc(x, math.IsNaN) }

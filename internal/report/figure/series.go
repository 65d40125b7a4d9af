package figure

import (
	"math"
	"slices"
)

// mark draws one series.
type mark struct {
	Series
	look
	values       []value
	shift, width float64 // its place among the series that stand side by side, in X units
	zero         float64 // where bars start; NaN on a log axis
	unplaced     int
}

// value holds positions along the axes.
type value struct {
	x, y, low, high float64
	label           string
}

func (v value) shown() bool   { return !math.IsNaN(v.x + v.y) }
func (v value) bounded() bool { return v.shown() && !math.IsNaN(v.low+v.high) }

func newMark(s Series, l look, x, y Axis) *mark {
	m := &mark{Series: s, look: l, zero: y.position(0)}
	for i := range s.Y {
		across, low, high := float64(i), at(s.Low, i), at(s.High, i)
		if s.X != nil {
			across = at(s.X, i)
		}
		if y.Closed {
			low, high = max(low, y.Min), min(high, y.Max)
		}
		v := value{x: x.position(across), y: y.position(s.Y[i]), low: y.position(low), high: y.position(high)}
		if i < len(s.Labels) {
			v.label = s.Labels[i]
		}
		if !v.shown() && !math.IsNaN(across) && !math.IsNaN(s.Y[i]) {
			m.unplaced++
		}
		m.values = append(m.values, v)
	}
	return m
}

// marks returns the panel's series, with those that would hide each other side by side.
func (p Panel) marks(key *legend) []*mark {
	var faint, others, beside []*mark
	var places []float64
	for _, s := range p.Series {
		m := newMark(s, key.lookOf(s), p.X, p.Y)
		if s.Faint {
			faint = append(faint, m)
			continue
		}
		if others = append(others, m); s.Kind == Bars || s.Kind == Strip || s.Kind == Points && len(p.X.Names) > 0 {
			beside = append(beside, m)
			for _, v := range m.values {
				places = append(places, v.x)
			}
		}
	}
	slot := 0.8
	if !slices.ContainsFunc(beside, func(m *mark) bool { return m.Kind != Points }) {
		slot = min(0.2*float64(len(beside)), 0.7) // so that the points of one name read as a group
	}
	if len(p.X.Names) == 0 {
		slot *= smallestStep(places)
	}
	shared := sharePlaces(beside)
	for i, m := range beside {
		if m.width = slot; shared {
			m.width /= float64(len(beside))
			m.shift = (float64(i)+0.5)*m.width - slot/2
		}
	}
	return append(faint, others...)
}

// sharePlaces reports whether two marks have a point at the same X.
func sharePlaces(marks []*mark) bool {
	owner := map[float64]*mark{}
	for _, m := range marks {
		for _, v := range m.values {
			if other := owner[v.x]; v.shown() && other != nil && other != m {
				return true
			} else if v.shown() {
				owner[v.x] = m
			}
		}
	}
	return false
}

func smallestStep(places []float64) float64 {
	slices.Sort(places)
	step := math.Inf(1)
	for i := 1; i < len(places); i++ {
		if d := places[i] - places[i-1]; d > 0 {
			step = min(step, d)
		}
	}
	if math.IsInf(step, 1) {
		return 1
	}
	return step
}

// extend widens the axes to hold the mark.
func (m *mark) extend(x, y *extent) {
	for _, v := range m.values {
		if v.shown() {
			x.include(v.x)
			x.low, x.high = min(x.low, v.x+m.shift-m.width/2), max(x.high, v.x+m.shift+m.width/2)
			y.include(v.y, v.low, v.high)
		}
	}
	if m.Kind == Bars {
		y.include(m.zero)
	}
}

// placer turns data into a point of the drawing.
type placer func(x, y float64) point

func (m *mark) draw(d *Drawing, f *frame) {
	d.unplaced += m.unplaced
	place := func(x, y float64) point { return f.place(x+m.shift, y) }
	switch m.Kind {
	case Line:
		m.drawBand(d, place)
		m.drawLine(d, place)
	case LinePoints:
		m.drawLine(d, place)
	case Strip:
		m.drawStrips(d, place)
	}
	for _, v := range m.values {
		if v.shown() {
			m.drawValue(d, f, place, v)
		}
	}
}

func (m *mark) drawValue(d *Drawing, f *frame, place placer, v value) {
	center, whisker := place(v.x, v.y), stroke{color: m.color, width: 0.7}
	covered := 0.0 // an interval shorter than this is not drawn, as the marker covers it
	switch m.Kind {
	case Bars:
		floor := m.zero
		if !(floor > f.y.from) {
			floor = f.y.from
		}
		d.rectangle(m.color, place(v.x-0.46*m.width, floor), place(v.x+0.46*m.width, v.y))
		whisker.color = gray(40)
	case Points, LinePoints:
		if covered = markerSize; len(m.values) > 40 {
			covered *= 0.7
		}
		if m.Faint { // it shows around a marker at the same place
			covered *= 1.6
		}
		d.marker(m.look, center, covered)
	}
	if v.bounded() && m.Kind != Line {
		low, high, serif := place(v.x, v.low), place(v.x, v.high), point{1.5, 0}
		if f.Sideways {
			serif = point{0, 1.5}
		}
		if math.Hypot(high.x-low.x, high.y-low.y) >= covered {
			d.line(whisker, low, high)
			d.line(whisker, low.plus(-serif.x, -serif.y), low.plus(serif.x, serif.y))
			d.line(whisker, high.plus(-serif.x, -serif.y), high.plus(serif.x, serif.y))
		}
		center.y = min(center.y, high.y)
	}
	f.annotate(d, v.label, placement{at: center.plus(0, -3), along: middle, across: end}, placement{at: center.plus(0, 3), along: middle},
		placement{at: center.plus(4, 0), across: middle}, placement{at: center.plus(-4, 0), along: end, across: middle},
		placement{at: center.plus(0, -3), across: end}, placement{at: center.plus(0, -3), along: end, across: end})
}

// runs splits the values where one is not kept, so that a gap in the data is a gap in the line.
func runs(values []value, keep func(value) bool) (all [][]value) {
	first := 0
	for i := 0; i <= len(values); i++ {
		if i == len(values) || !keep(values[i]) {
			if i > first {
				all = append(all, values[first:i])
			}
			first = i + 1
		}
	}
	return all
}

func (m *mark) drawLine(d *Drawing, place placer) {
	for _, run := range runs(m.values, value.shown) {
		line := make([]point, len(run))
		for i, v := range run {
			line[i] = place(v.x, v.y)
		}
		if len(line) == 1 { // a line of one point would be invisible
			d.marker(m.look, line[0], markerSize)
			continue
		}
		d.line(m.line(), line...)
	}
}

func (m *mark) drawBand(d *Drawing, place placer) {
	for _, run := range runs(m.values, value.bounded) {
		outline := make([]point, 2*len(run))
		for i, v := range run {
			outline[i], outline[len(outline)-1-i] = place(v.x, v.low), place(v.x, v.high)
		}
		d.polygon(m.faded(45).color, outline...)
	}
}

func (m *mark) drawStrips(d *Drawing, place placer) {
	var order []float64
	strips := map[float64][]float64{}
	for _, v := range m.values {
		if !v.shown() {
			continue
		}
		if strips[v.x] == nil {
			order = append(order, v.x)
		}
		// Steps of the golden ratio spread the points evenly, with nothing random.
		_, phase := math.Modf(0.5 + float64(len(strips[v.x]))*math.Phi)
		d.marker(m.faded(170), place(v.x+(phase-0.5)*0.6*m.width, v.y), 0.7*markerSize)
		strips[v.x] = append(strips[v.x], v.y)
	}
	for _, x := range order {
		ys := slices.Sorted(slices.Values(strips[x]))
		median := (ys[len(ys)/2] + ys[(len(ys)-1)/2]) / 2
		d.line(stroke{color: black, width: dataLine}, place(x-0.42*m.width, median), place(x+0.42*m.width, median))
	}
}

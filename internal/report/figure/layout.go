package figure

import (
	"slices"
)

// Lengths, in points.
const (
	millimeter  = 72 / 25.4
	columnWidth = 85 * millimeter
	pageWidth   = 174 * millimeter
	pageHeight  = 230 * millimeter

	border    = 4.0  // around the figure
	gutter    = 10.0 // between panels
	axisRoom  = 42.0 // about what an axis of numbers takes of a panel's width
	leastData = 95.0 // the width that names must leave to the data
)

// Draw lays the figure out for a page or a journal.
func (f *Figure) Draw() *Drawing { return f.draw(f.grid()) }

// DrawNarrow lays the figure out in one column, for a phone. It is nil if Draw does the same.
func (f *Figure) DrawNarrow() *Drawing {
	if narrow := (grid{columnWidth, 1}); f.grid() != narrow {
		return f.draw(narrow)
	}
	return nil
}

type grid struct {
	width   float64
	columns int
}

// tile is the width of a panel with its axes.
func (g grid) tile() float64 { return (g.width-2*border+gutter)/float64(g.columns) - gutter }

// grid is the densest in which all names can be written level under their
// columns, or else the densest that has room for them beside their rows.
func (f *Figure) grid() grid {
	n := len(f.Panels)
	var grids []grid
	if (n <= 1 || f.Columns == 1) && !f.Wide {
		grids = []grid{{columnWidth, 1}}
	}
	for columns := f.columns(); columns >= 1; columns-- {
		grids = append(grids, grid{pageWidth, columns})
	}
	for _, level := range []bool{true, false} {
		for i, g := range grids {
			if level && i > 0 && (n > 4 && g.columns == 1 || f.Columns > 1) { // too long a figure, or not the rows that were asked for
				break
			}
			if !slices.ContainsFunc(f.Panels, func(p Panel) bool { return !p.named().suits(g.tile(), level) }) {
				return g
			}
		}
	}
	return grid{pageWidth, 1}
}

func (f *Figure) columns() int {
	switch n := len(f.Panels); {
	case f.Columns > 0:
		return min(f.Columns, max(n, 1), 6)
	case n <= 1:
		return 1
	case n == 2 || n == 4 || slices.ContainsFunc(f.Panels, func(p Panel) bool { return p.Heat != nil }):
		return 2
	case n > 12:
		return 4
	}
	return 3
}

func (f *Figure) draw(g grid) *Drawing {
	d := &Drawing{size: point{x: g.width}, caption: f.Caption, shapes: make([]shape, 1)}
	var panels []Panel
	var titles []string
	for _, p := range shareAxes(f.Panels) {
		for _, part := range p.named().arranged(g.tile()) {
			panels, titles = append(panels, part), append(titles, p.Title)
		}
	}
	key := newLegend(panels)
	const trimmings, lowest = 60, 62 // a row's title, labels and gutter; the least height that can be read
	rows := float64(max(1, (len(panels)+g.columns-1)/g.columns))
	height := min(max(0.55*g.tile(), 85), 140)
	if g.width == pageWidth {
		height = min(height, max(pageHeight/rows-trimmings, lowest))
	}
	var frames []*frame
	for i, title := range titleText.fitAll(titles, g.tile(), mostLines) {
		frames = append(frames, newFrame(panels[i], key, title, g.tile(), height))
	}
	alignFrames(frames, g.columns)
	top := key.draw(d)
	for row := range slices.Chunk(frames, g.columns) {
		bottom := top
		for column, frame := range row {
			bottom = max(bottom, frame.draw(d, key, point{border + float64(column)*(g.tile()+gutter), top}))
		}
		top = bottom + gutter
	}
	d.size.y = max(top-gutter, border) + border
	d.shapes[0] = shape{points: []point{{}, {x: d.size.x}, d.size, {y: d.size.y}}, closed: true, fill: white}
	return d
}

// shareAxes widens each shared axis to the data of all its panels, so that they can be compared by eye.
func shareAxes(panels []Panel) []Panel {
	panels = slices.Clone(panels)
	share(panels, func(p *Panel) *Axis { return &p.X }, func(s Series) []float64 { return s.X })
	share(panels, func(p *Panel) *Axis { return &p.Y }, func(s Series) []float64 { return slices.Concat(s.Y, s.Low, s.High) })
	return panels
}

// share does that for one direction.
func share(panels []Panel, axis func(*Panel) *Axis, values func(Series) []float64) {
	ranges := map[string]*extent{}
	for _, p := range panels {
		if a := axis(&p); a.Shared {
			if ranges[a.Label] == nil {
				ranges[a.Label] = newExtent(Axis{})
			}
			if a.Min < a.Max {
				ranges[a.Label].include(a.Min, a.Max)
			}
			for _, s := range p.Series {
				ranges[a.Label].include(values(s)...)
			}
		}
	}
	for i := range panels {
		if a := axis(&panels[i]); a.Shared && ranges[a.Label].low < ranges[a.Label].high {
			a.Min, a.Max = ranges[a.Label].low, ranges[a.Label].high
		}
	}
}

// alignFrames lines up the axes of each row and column.
func alignFrames(frames []*frame, columns int) {
	for row := range slices.Chunk(frames, columns) {
		above, height := 0.0, 0.0
		for _, f := range row {
			above, height = max(above, f.above), max(height, f.height)
		}
		for _, f := range row {
			f.above, f.height = above, height
			f.labelLeft()
		}
	}
	widest := map[int]float64{}
	for i, f := range frames {
		widest[i%columns] = max(widest[i%columns], f.left)
	}
	for i, f := range frames {
		if widest[i%columns]-f.left < 20 { // more would take the room that its names were promised
			f.left = widest[i%columns]
		}
	}
}

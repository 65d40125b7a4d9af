package figure

import (
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	legendLine  vg.Length = 11
	sampleWidth vg.Length = 18
)

// legend gives each name its look. It has rows of its own above the panels, so it covers no data.
type legend struct {
	entries []entry
	height  vg.Length
}

type entry struct {
	name, label string
	kinds       []Kind
	place       vg.Point // from the top left
}

func newLegend(panels []Panel, width vg.Length) *legend {
	l := &legend{}
	style := lettering(usualText, text.XLeft, middle)
	next := vg.Point{X: axisRoom, Y: legendLine / 2}
	for _, p := range panels {
		for _, s := range p.Series {
			if i := l.index(s.Name); i >= 0 {
				l.entries[i].kinds = append(l.entries[i].kinds, s.Kind)
			} else if s.Name != "" {
				label := fit(s.Name, style, width-axisRoom-sampleWidth-4)
				length := sampleWidth + 4 + style.Width(label)
				if next.X > axisRoom && next.X+length > width {
					next = vg.Point{X: axisRoom, Y: next.Y + legendLine}
				}
				l.entries = append(l.entries, entry{s.Name, label, []Kind{s.Kind}, next})
				next.X, l.height = next.X+length+11, next.Y+legendLine
			}
		}
	}
	return l
}

func (l *legend) index(name string) int {
	return slices.IndexFunc(l.entries, func(e entry) bool { return e.name == name })
}

func (l *legend) lookOf(name string) look {
	i := l.index(name)
	chosen := nthLook(max(i, 0))
	if i < 0 && len(l.entries) > 0 {
		chosen.color = gray(150)
	}
	return chosen
}

func (l *legend) draw(c draw.Canvas) {
	for i, e := range l.entries {
		look := nthLook(i)
		center := vg.Point{X: c.Min.X + e.place.X + sampleWidth/2, Y: c.Max.Y - e.place.Y}
		if slices.Contains(e.kinds, Bars) {
			fillBox(c, look.color, center.X-6, center.Y-3, center.X+6, center.Y+3)
		}
		if slices.Contains(e.kinds, Line) || slices.Contains(e.kinds, LinePoints) {
			c.StrokeLines(look.line(), across(center, sampleWidth/2))
		}
		if slices.ContainsFunc(e.kinds, func(k Kind) bool { return k != Line && k != Bars }) {
			c.DrawGlyphNoClip(look.glyph(), center)
		}
		c.FillText(lettering(usualText, text.XLeft, middle), center.Add(vg.Point{X: sampleWidth/2 + 4}), e.label)
	}
}

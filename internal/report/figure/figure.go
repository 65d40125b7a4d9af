// Package figure draws figures that are fit for a paper, from a description of
// what they show:
//
//	&figure.Figure{Name: "learning", Caption: "Accuracy by block.", Panels: []figure.Panel{{
//		X:      figure.Axis{Label: "Block"},
//		Y:      figure.Probability("P(correct)"),
//		Series: []figure.Series{{Name: "gcm", X: blocks, Y: mean, Low: low, High: high}},
//		Rules:  []figure.Rule{{At: 0.5}},
//	}}}
//
// Sizes, colors, ticks and the legend follow from the content. NaN is a missing
// value. Whatever else cannot be shown is counted in the drawing's caption.
package figure

import (
	"fmt"
	"slices"
)

const (
	pagePanels = 24 // whole rows of 1, 2, 3, 4 or 6
	mostPanels = 3 * pagePanels
)

// Figure is a grid of panels under one legend. One column of panels is as wide
// as a journal's column (85 mm) unless its labels need more; a grid is 174 mm wide.
type Figure struct {
	Name    string // of its files, without the ending
	Caption string // shown in the report, not in the image
	Panels  []Panel
	Columns int  // panels in a row; 0 chooses
	Wide    bool // even a single column of panels is 174 mm wide

	omitted int // panels that Add did not make
}

// Add appends a panel, or only counts it if no more would be drawn.
func (f *Figure) Add(panel func() Panel) {
	if len(f.Panels) < mostPanels {
		f.Panels = append(f.Panels, panel())
	} else {
		f.omitted++
	}
}

// Pages continues a figure of many panels in further figures, NAME-continued-1 and so on.
// The captions say which panels each has. A figure without panels has no page.
func (f *Figure) Pages() (pages []*Figure) {
	total, shown := len(f.Panels)+f.omitted, f.Panels[:min(len(f.Panels), mostPanels)]
	for panels := range slices.Chunk(shown, pagePanels) {
		page, before := *f, len(pages)*pagePanels
		page.Panels, page.omitted = panels, 0
		if before > 0 {
			page.Name += fmt.Sprint("-continued-", len(pages))
		}
		if total > len(panels) {
			page.Caption += fmt.Sprintf(" These are panels %d to %d of %d.", before+1, before+len(panels), total)
		}
		if total > len(shown) {
			page.Caption += fmt.Sprintf(" Those after the first %d are not drawn.", len(shown))
		}
		pages = append(pages, &page)
	}
	return pages
}

// Panel is one pair of axes, with a heat map, or with series, which may lie on a map.
type Panel struct {
	Title  string
	X, Y   Axis
	Series []Series
	Rules  []Rule
	Heat   *Heat
	Map    *Map
	// Sideways runs a categorical X axis down the left side, as in a forest plot.
	// A panel also turns by itself if its names need it.
	Sideways bool
}

// Axis is the scale of one direction.
type Axis struct {
	Label    string
	Min, Max float64 // a range that it covers; it grows to hold all data
	Closed   bool    // no value can pass Min or Max, so intervals end there
	Log      bool
	Shared   bool // it has one range in all the panels that share its label
	// Names makes it categorical: position i is Names[i]. On the Y axis they
	// run from the top down, like the rows of a table.
	Names []string

	numbered bool // the names are the values of a heat map's grid
}

// Probability is an axis from 0 to 1.
func Probability(label string) Axis { return Axis{Label: label, Max: 1, Closed: true} }

// Series is a set of points. Series of the same Name have the same color,
// marker and dashes in every panel, and one entry in the legend. One without a
// name is gray if others are named.
type Series struct {
	Name string
	Kind Kind
	X, Y []float64 // a nil X stands for 0, 1, 2…
	// Low and High, if set, bound an interval around each Y: a band around a
	// Line, error bars on the other kinds.
	Low, High []float64
	Labels    []string // if set, written above each point
	// Data marks what people did, as against what a model predicts. It is drawn in black.
	Data bool
	// Faint marks a background. It is drawn pale and large, under the other series.
	Faint bool
}

// Kind is the way in which a series is drawn.
type Kind int

// The kinds. On a categorical X axis, the Points, Bars and Strips of a panel stand side by side.
const (
	Line       Kind = iota
	LinePoints      // a line with a marker at each point
	Points
	Bars
	Strip // points spread sideways around each X, with a stroke at their median
)

// Rule is a reference line.
type Rule struct {
	At       float64 // a Y value, or an X value if Vertical
	Vertical bool
	Diagonal bool // the line Y = X, for axes that are both linear or both logarithmic
	Label    string
}

// Heat is a grid of colored cells with a color key. The Names of the panel's
// axes name its rows and columns.
type Heat struct {
	Values   [][]float64 // by row from the top, then by column; NaN leaves a cell gray
	Labels   [][]string  // written in the cells; nil writes the values, if they fit
	Key      string      // what the color stands for
	Min, Max float64     // a range that the key covers; it grows to hold all values
}

// Map colors the regions of a plane by the category that is most chosen there.
// Series that are named after a category have its color.
type Map struct {
	Categories []string
	X, Y       []float64     // the edges of the columns and the rows, ascending
	Shares     [][][]float64 // by row, column and category; nil leaves a region gray
}

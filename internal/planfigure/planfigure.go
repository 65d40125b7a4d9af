// Package planfigure describes the figures of the planning commands.
package planfigure

import (
	"fmt"

	"example.org/varicat/internal/figure"
)

const mostPanels = 12 // more cannot be read; the table has them all

func trimmed(f *figure.Figure) []*figure.Figure {
	if len(f.Panels) == 0 {
		return nil
	}
	if len(f.Panels) > mostPanels {
		f.Caption += fmt.Sprintf(" These are the first %d of %d panels.", mostPanels, len(f.Panels))
		f.Panels = f.Panels[:mostPanels]
	}
	return []*figure.Figure{f}
}

package trials

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/sheet"
)

// itemList is the file of --items.
type itemList struct {
	name    string
	columns []string // all but the coordinates
	rows    []listedItem
	unknown []float64 // the coordinates of what is not listed

	joined []string // the columns that the current data file shares
	byKey  map[string]*listedItem
	keys   spellings
}

type listedItem struct {
	cells []string
	line  int
	x     []float64
	lack  string
}

func (r *reader) readItems(ctx context.Context, s *sheet.Sheet) error {
	dims, err := r.stimuli.bind(s, r.Dims)
	if err != nil {
		return err
	}
	if len(dims) == 0 {
		return lacks(s, noDimensions)
	}
	list := &itemList{name: s.Name, unknown: slices.Repeat([]float64{math.NaN()}, len(dims))}
	var others []int
	for column, name := range s.Columns {
		if name != "" && !slices.Contains(dims, column) {
			list.columns, others = append(list.columns, name), append(others, column)
		}
	}
	for s.Next() && ctx.Err() == nil {
		row := listedItem{line: s.Line()}
		if row.x, row.lack = r.stimuli.read(s, dims); row.lack != "" {
			row.lack += fmt.Sprintf(" in %s, line %d", s.Name, s.Line())
		}
		for _, column := range others {
			row.cells = append(row.cells, s.Text(column))
		}
		list.rows = append(list.rows, row)
	}
	r.items = list
	return s.Err()
}

// bind indexes the list by the columns that it shares with s, and returns those of s.
func (l *itemList) bind(s *sheet.Sheet) ([]int, error) {
	var theirs, ours []int
	var joined []string
	for i, name := range l.columns {
		if column := s.Column(name); column >= 0 {
			theirs, ours, joined = append(theirs, column), append(ours, i), append(joined, name)
		}
	}
	if joined == nil {
		return nil, fmt.Errorf("%s and %s have no column in common to join on; the items have %s, and the trials have %s",
			l.name, s.Name, phrase.List(l.columns), phrase.List(s.Named()))
	}
	if slices.Equal(joined, l.joined) {
		return theirs, nil
	}
	l.joined, l.byKey = joined, map[string]*listedItem{}
	for i := range l.rows {
		row := &l.rows[i]
		key := l.key(ours, func(column int) string { return row.cells[column] })
		if other := l.byKey[key]; other != nil && !slices.Equal(other.x, row.x) {
			return nil, fmt.Errorf("%s, lines %d and %d: the same %s with different coordinates; add a column that tells them apart in both tables",
				l.name, other.line, row.line, strings.Join(joined, " and "))
		}
		l.byKey[key] = row
	}
	return theirs, nil
}

func (l *itemList) key(columns []int, cell func(int) string) (key string) {
	for i, column := range columns {
		if i > 0 {
			key += "\x00"
		}
		if text := cell(column); text != "NA" {
			key += l.keys.of(text).head.text
		}
	}
	return key
}

// find gives the coordinates of the sheet's current row, or says what is lacking.
func (l *itemList) find(s *sheet.Sheet, columns []int) (x []float64, lack string) {
	key := l.key(columns, s.Text)
	if row := l.byKey[key]; row != nil {
		return row.x, row.lack
	}
	return l.unknown, fmt.Sprintf("%s has no row with %s %q", l.name, strings.Join(l.joined, ", "), strings.ReplaceAll(key, "\x00", ", "))
}

// cell gives one of l.columns for the sheet's current row.
func (l *itemList) cell(s *sheet.Sheet, columns []int, column int) string {
	if row := l.byKey[l.key(columns, s.Text)]; row != nil {
		return row.cells[column]
	}
	return ""
}

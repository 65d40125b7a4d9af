package study

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/sheet"
	"example.org/varicat/internal/format/yamlfile"
)

// itemTable is a table of items, with a row for each.
type itemTable struct {
	path string
	rows []itemRow
	// conditions are the values of its condition column, in order of first mention.
	conditions []string
	rowsOf     map[string][]itemRow // by sheet.Key, so that a change of letter case starts no new condition
	used       map[string]bool      // the keys that a condition has picked
}

type itemRow struct {
	Item
	line int
}

// table reads the table that the study file names or holds, once however many conditions use it.
func (r *reader) table(source string) (*itemTable, error) {
	if strings.Contains(strings.TrimSpace(source), "\n") {
		if t := r.tables[source]; t != nil {
			return t, nil
		}
		return r.readTable(source, "the table in "+shown(r.name), []byte(source))
	}
	if r.open == nil {
		return nil, fmt.Errorf("this study must list its items, and cannot read them from %q", source)
	}
	path := filepath.FromSlash(source)
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(r.name), path)
	}
	if t := r.tables[path]; t != nil {
		return t, nil
	}
	data, err := readFile(path, r.open)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no file %s; list the items here, or name a table of them, relative to the study file", path)
	}
	if err != nil {
		return nil, err
	}
	return r.readTable(path, path, data)
}

func (r *reader) readTable(key, path string, data []byte) (*itemTable, error) {
	s, err := sheet.Open(path, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	defer s.Close()
	t := &itemTable{path: path, rowsOf: map[string][]itemRow{}, used: map[string]bool{}}
	r.tables[key] = t
	return t, r.fill(t, s)
}

func (r *reader) fill(t *itemTable, s *sheet.Sheet) error {
	c, err := findColumns(s, r.study.DimensionNames())
	if err != nil {
		return err
	}
	for s.Next() {
		row := itemRow{Item: c.item(s, r.study.Categories), line: s.Line()}
		t.rows = append(t.rows, row)
		if err := r.study.checkSize(len(t.rows)); err != nil {
			return err
		}
		if c.condition < 0 {
			continue
		}
		condition := s.Text(c.condition)
		if condition == "" {
			s.Failf("the condition is empty; fill it in on every row")
		} else if fault, ok := errors.AsType[*yamlfile.Problem](checkName(condition)); ok {
			s.Failf("%s", fault.Message)
		}
		key := sheet.Key(condition)
		if t.rowsOf[key] == nil {
			t.conditions = append(t.conditions, condition)
		}
		t.rowsOf[key] = append(t.rowsOf[key], row)
	}
	for _, note := range append(s.Notes(), c.unused(s)...) {
		r.note(note)
	}
	if s.Err() == nil && len(t.rows) == 0 {
		return fmt.Errorf("%s has no rows; add one for each item", t.path)
	}
	return s.Err()
}

// itemColumns says where a table has each part of an item; -1 for nowhere.
type itemColumns struct {
	name, category, count, condition int
	at                               []int
}

func findColumns(s *sheet.Sheet, dimensions []string) (c itemColumns, err error) {
	for _, name := range dimensions {
		column := s.Column("at_" + name) // as the studies command writes it
		if column < 0 {
			if column, err = s.Need(name); err != nil {
				return c, err
			}
		}
		c.at = append(c.at, column)
	}
	role := func(name string) int { // a dimension may be called count, say
		if column := s.Column(name); !slices.Contains(c.at, column) {
			return column
		}
		return -1
	}
	c.name, c.category, c.count, c.condition = role("name"), role("category"), role("count"), role("condition")
	if c.name < 0 {
		c.name = role("item")
	}
	if c.name < 0 {
		return c, fmt.Errorf("%s needs a column called name, for the items' names; it has: %s", s.Name, phrase.List(s.Named()))
	}
	return c, nil
}

func (c itemColumns) item(s *sheet.Sheet, categories []string) Item {
	item := Item{Name: s.Text(c.name), At: make([]float64, len(c.at)), Category: spelling(s.Text(c.category), categories), Count: 1}
	if item.Name == "" {
		s.Failf("the name is empty; give every item one")
	}
	for d, column := range c.at {
		var ok bool
		if item.At[d], ok = s.Number(column); !ok {
			s.Failf("item %q has no %s; fill it in", item.Name, s.Columns[column])
		}
	}
	if count, ok := s.Number(c.count); ok {
		if count != math.Trunc(count) || math.Abs(count) > maxTrials {
			s.Failf("count is %g; give a whole number from 0 to %d", count, maxTrials)
		}
		item.Count = int(count)
	}
	return item
}

// spelling returns the study's spelling of a category, as a spreadsheet may have changed it.
func spelling(label string, categories []string) string {
	if label == "" || slices.Contains(categories, label) {
		return label
	}
	key := sheet.Key(label)
	alike := slices.DeleteFunc(slices.Clone(categories), func(c string) bool { return sheet.Key(c) != key })
	switch {
	case len(alike) == 1:
		return alike[0]
	case sheet.Missing(label):
		return ""
	}
	return label
}

func (c itemColumns) unused(s *sheet.Sheet) []string {
	used := append([]int{c.name, c.category, c.count, c.condition}, c.at...)
	var names []string
	for i, name := range s.Columns {
		if name != "" && !slices.Contains(used, i) {
			names = append(names, name)
		}
	}
	if names == nil {
		return nil
	}
	return []string{fmt.Sprintf("%s: columns not used: %s", s.Name, phrase.List(names))}
}

// addTable gives the last condition its rows of a table.
func (r *reader) addTable(name string) error {
	condition := r.condition().Name
	t, err := r.table(name)
	if err != nil {
		return err
	}
	rows := t.rows
	if t.conditions != nil {
		key := sheet.Key(condition)
		if rows = t.rowsOf[key]; rows == nil {
			return fmt.Errorf("%s has no rows for condition %q; %s", t.path, condition, phrase.Hint(condition, t.conditions))
		}
		t.used[key] = true
	}
	if err := r.study.checkSize(r.items + len(rows)); err != nil {
		return err
	}
	for _, row := range rows {
		row.At = slices.Clone(row.At) // conditions that share a table share no memory
		r.add(origin{table: t.path, place: row.line}, row.Item)
	}
	return nil
}

// noteUnusedRows names the rows that no condition picked, as a slip in the column would lose them unseen.
func (r *reader) noteUnusedRows() {
	for _, key := range slices.Sorted(maps.Keys(r.tables)) {
		t := r.tables[key]
		var names []string
		for _, condition := range t.conditions {
			if key := sheet.Key(condition); !t.used[key] {
				names = append(names, fmt.Sprintf("%s (from line %d)", condition, t.rowsOf[key][0].line))
			}
		}
		if names != nil {
			r.note(fmt.Sprintf("%s: conditions not used: %s", t.path, phrase.List(names)))
		}
	}
}

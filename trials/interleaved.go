package trials

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.org/varicat/internal/format/sheet"
)

// This file has the signs of several people whose rows are mixed, as in a
// server's log or a table sorted by trial, where no column is known to name them.

const (
	mostCodedRows   = 100_000 // the signs are sought in so many rows of the first file
	mostCodedValues = 5_000
)

// codes has an unmapped column's value in each trial, as an index into its distinct values.
type codes struct {
	index  map[string]int32
	values []string
	rows   []int32 // -1 for a missing value
}

// add reports whether the column still has few enough values to be of use.
func (c *codes) add(cell string) bool {
	code, known := c.index[cell]
	if sheet.Missing(cell) {
		code = -1
	} else if !known {
		code, c.values = int32(len(c.values)), append(c.values, strings.Clone(cell))
		c.index[c.values[code]] = code
	}
	c.rows = append(c.rows, code)
	return len(c.values) <= mostCodedValues
}

// partition are a file's trials, told apart by the values of one column.
type partition struct {
	trials  []Trial
	of      []int32
	rows    [][]int  // of each value
	returns [][2]int // a row whose value comes back after others, and that value's row before
}

// partitionBy gives nil unless the column could hold the ids of people whose rows are mixed.
func partitionBy(c *codes, trials []Trial) *partition {
	if c == nil || len(c.values) < 2 || len(c.values)*2*leastRows > len(c.rows) || len(c.rows) > len(trials) || slices.Contains(c.rows, -1) {
		return nil
	}
	s := &partition{trials: trials[:len(c.rows)], of: c.rows, rows: make([][]int, len(c.values))}
	for i, value := range s.of {
		if own := s.rows[value]; own != nil && own[len(own)-1] != i-1 {
			s.returns = append(s.returns, [2]int{i, own[len(own)-1]})
		}
		s.rows[value] = append(s.rows[value], i)
	}
	if len(s.returns) < max(2*leastRows, 2*len(s.rows)) || !s.eachVaries() {
		return nil
	}
	return s
}

// eachVaries is true if nearly every value has several stimuli, right answers and responses,
// as a person does. The name of a stimulus or of a kind of screen does not.
func (s *partition) eachVaries() bool {
	for _, same := range []func(a, b *Trial) bool{
		func(a, b *Trial) bool { return !hasStimulus(a) && !hasStimulus(b) || sameStimulus(a, b) },
		func(a, b *Trial) bool { return a.Category == b.Category },
		func(a, b *Trial) bool { return a.Response == b.Response },
	} {
		var varies share
		alike := true // in the whole file, which then says nothing
		for _, rows := range s.rows {
			differs := slices.ContainsFunc(rows, func(i int) bool { return !same(&s.trials[i], &s.trials[rows[0]]) })
			varies.add(differs)
			alike = alike && !differs && same(&s.trials[rows[0]], &s.trials[0])
		}
		if !alike && varies.rate() < 0.75 {
			return false
		}
	}
	return true
}

// countsApart is true of numbers that go up by one within each value, but not from row to row.
func (s *partition) countsApart(number func(row int) int, tiesCount bool) bool {
	var own, back share
	for _, at := range s.returns {
		now, before := number(at[0]), number(at[0]-1)
		own.add(now == number(at[1])+1)
		back.add(now < before || tiesCount && now == before)
	}
	return own.rate() >= 0.75 && back.rate() >= 0.25
}

// advancesApart is true if the file keeps going back to earlier phases and blocks, while no value does.
func (s *partition) advancesApart() bool {
	goesBack := func(rows []int) (times, parts int) {
		seen, before := map[[2]string]bool{}, [2]string{}
		for _, i := range rows {
			here := [2]string{s.trials[i].Phase, s.trials[i].Block}
			if here != before && seen[here] {
				times++
			}
			seen[here], before = true, here
		}
		return times, len(seen)
	}
	var advances share
	for _, rows := range s.rows {
		times, parts := goesBack(rows)
		if advances.add(parts > 1 && len(rows) >= leastRows*parts); times > 0 {
			return false
		}
	}
	times, _ := goesBack(slices.Sorted(slices.Values(slices.Concat(s.rows...))))
	return times >= leastRows && advances.rate() > 0.5
}

// takeTurns is true if three or more values come round in a fixed order, until their rows run out.
// Sides and hands also alternate, so two do only if they are numbered names, such as p1 and p2.
func (s *partition) takeTurns(values []string) bool {
	isName := func(value string) bool { m := numberedName.FindStringSubmatch(value); return m != nil && m[1] != "" }
	if len(values) == 2 && (!isName(values[0]) || !isName(values[1])) {
		return false
	}
	next := 0
	for round := 0; next < len(s.of); round++ {
		for _, rows := range s.rows {
			if round < len(rows) {
				if rows[round] != next {
					return false
				}
				next++
			}
		}
	}
	return true
}

// equalAndBrief is true if most values have the same number of rows, and each lasts for only a part of the file.
// The levels of a factor last throughout, and those of a staircase differ in number.
func (s *partition) equalAndBrief() bool {
	sizes, lasts := map[int]int{}, 0
	for _, rows := range s.rows {
		sizes[len(rows)]++
		lasts += rows[len(rows)-1] - rows[0] + 1
	}
	for size, n := range sizes {
		if size >= 4*leastRows && n >= 3 && 2*n > len(s.rows) {
			return 3*lasts <= 2*len(s.rows)*len(s.of)
		}
	}
	return false
}

// checkInterleaved looks for an unmapped column under which one person's rows fall apart into several people's.
func (r *reader) checkInterleaved(f *dataFile, p *person) error {
	for _, c := range f.unmapped {
		s := partitionBy(c.codes, p.trials)
		if s == nil {
			continue
		}
		if what := r.mixed(s, c, f, p); what != "" {
			return r.stop(signSessions, "%s: there is no participant column, but the rows seem to be those of several people, mixed: %s. If %s tells people apart, add %s; "+
				"if the file is one person's, add --map participant=file", r.at(&p.trials[s.returns[0][0]]), what, c.name, flagFor("--map", "participant="+c.name))
		}
	}
	return nil
}

// mixed says what shows that the column holds ids, if anything does.
func (r *reader) mixed(s *partition, c *unmapped, f *dataFile, p *person) string {
	if !p.unnumbered && s.countsApart(func(i int) int { return p.trials[i].Number }, true) {
		return "the trial numbers count on within each value of " + c.name
	}
	if s.countsBlocks(c, f, p) {
		return ""
	}
	for _, other := range f.unmapped {
		if numbers := other.codes.numbers(); numbers != nil && other != c && s.countsApart(func(i int) int { return numbers[i] }, false) {
			return fmt.Sprintf("%s counts on within each value of %s", other.name, c.name)
		}
	}
	switch values := c.codes.values; {
	case s.advancesApart():
		return "the phases or blocks are in order only within each value of " + c.name
	case s.takeTurns(values):
		return fmt.Sprintf("the %d values of %s take turns, row by row", len(values), c.name)
	case s.equalAndBrief():
		return fmt.Sprintf("the %d values of %s come and go, with as many rows each", len(values), c.name)
	}
	return ""
}

// countsBlocks is true of a column that goes 1, 2, 3 and may count the trials of each block.
// If nothing else shows those blocks, checkSpares asks about a long count.
func (s *partition) countsBlocks(c *unmapped, f *dataFile, p *person) bool {
	for i, value := range c.codes.values {
		if value != strconv.Itoa(i+1) && value != strconv.Itoa(i) {
			return false
		}
	}
	var starts []int32
	for _, i := range s.rows[0] {
		starts = append(starts, s.trials[i].row)
	}
	return s.takeTurns(c.codes.values) && (c.counts(f.rows) || !p.unnumbered || onlyAtNewParts(p, starts))
}

// numbers gives each row's whole number, or nil if one has none.
func (c *codes) numbers() []int {
	if c == nil || slices.Contains(c.rows, -1) {
		return nil
	}
	numbers := make([]int, len(c.rows))
	for i, code := range c.rows {
		var err error
		if numbers[i], err = strconv.Atoi(c.values[code]); err != nil {
			return nil
		}
	}
	return numbers
}

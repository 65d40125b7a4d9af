package trials

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.org/varicat/internal/format/sheet"
)

// idName decides only where the structure cannot tell people from blocks.
var idName = regexp.MustCompile(`(?i)(^|\.)((subject|subj|sub|participant|ppt?|worker|prolific)([ _]?([a-z]+[ _])?(p?id|idx|nr|no|num|number|name|code))?|pid)$`)

// unmapped is a column that no flag gives a use. It may tell people apart, or count their trials.
type unmapped struct {
	name   string
	column int
	isID   bool // by its name

	values  []string // of its stretches, while it comes in long ones
	changes []int32  // the rows at which the later ones begin
	varied  bool     // it changes too often for that

	number       int
	steps, jumps int     // up by one, and by more
	falls        []int32 // the rows at which it goes back
	uncounted    bool    // it counts nothing

	isCounter bool    // by its name, and while it has whole numbers
	numbers   []int32 // of such a column, in each of the file's trials

	codes *codes // in a file that names nobody, while it has few values
}

// watch starts to follow a file's unmapped columns.
func (r *reader) watch(c *columns) {
	used := slices.Concat(c.roles[:], c.stimulus, c.cues, r.score.Columns(), r.feedback.rules.Columns(), []int{c.problem})
	for _, column := range c.sheet.Listed() {
		// Where nobody is named, a session may be a person.
		unsure := column == c.roles[session] && r.mapped[session] == "" && !c.file.named
		if (unsure || !slices.Contains(used, column)) && (!c.file.named || !c.sheet.IsDerived(column)) {
			name := c.sheet.Columns[column]
			c.file.unmapped = append(c.file.unmapped, &unmapped{name: name, column: column, isID: idName.MatchString(name),
				isCounter: !c.has(trialNumber) && counterName.MatchString(name), uncounted: c.file.named || c.has(trialNumber)})
			if !c.file.named && r.first == nil {
				c.file.unmapped[len(c.file.unmapped)-1].codes = &codes{index: map[string]int32{}}
			}
		}
	}
	c.file.watched = slices.Clone(c.file.unmapped)
}

// follow takes in the unmapped cells of the current row. One that is no trial may
// still hold the id for those after it, and counts as the next trial's.
func (f *dataFile) follow(s *sheet.Sheet, row int32, isTrial bool) {
	if isTrial {
		if f.rows++; f.rows == 1 {
			f.part, f.firstRow = s.Part(), row
		} else if f.laterPart == 0 && s.Part() != f.part {
			f.laterPart = row
		}
	}
	done := false
	for _, c := range f.watched {
		cell := s.Lenient(c.column)
		if !c.varied && (c.values == nil || cell != c.values[len(c.values)-1]) && !sheet.Missing(cell) {
			if c.values != nil {
				c.changes = append(c.changes, row)
			}
			c.values = append(c.values, strings.Clone(cell))
			c.varied = cell[0] == '{' || len(c.changes) > 16 && (c.isID && !f.named || len(c.changes)*leastRows > f.rows) // an object's members have columns of their own
		}
		if !c.uncounted && cell != "" && isTrial {
			c.count(cell, row, f.rows)
		}
		if c.isCounter && isTrial {
			number, err := strconv.ParseInt(cell, 10, 32)
			c.numbers, c.isCounter = append(c.numbers, int32(number)), err == nil
		}
		if c.codes != nil && isTrial && f.rows <= mostCodedRows && !c.codes.add(cell) {
			c.codes = nil
		}
		done = done || c.isRuledOut()
	}
	if done {
		f.watched = slices.DeleteFunc(f.watched, (*unmapped).isRuledOut)
	}
}

// isRuledOut is true of a column that can neither tell people apart nor count their trials.
func (c *unmapped) isRuledOut() bool {
	return c.varied && c.uncounted && !c.isCounter && c.codes == nil
}

func (c *unmapped) count(cell string, row int32, rows int) {
	number, err := strconv.Atoi(cell)
	switch {
	case rows == 1:
	case number == c.number+1:
		c.steps++
	case number > c.number:
		c.jumps++
	default:
		c.falls = append(c.falls, row)
	}
	c.number, c.uncounted = number, err != nil || len(c.falls) > 16 && len(c.falls)*leastRows > rows
}

// counts is true of a column that numbers the trials, or the screens.
func (c *unmapped) counts(rows int) bool {
	return !c.uncounted && rows >= 2*leastRows && (c.steps+c.jumps)*8 >= rows*7-8
}

// separates is true of a column whose values each fill one long stretch of the
// person's rows. Numbered ones may do so once in each phase, as ids do in a file sorted by phase.
func (c *unmapped) separates(p *person, rows int) bool {
	if c.varied || len(c.values) < 2 || len(c.values)*leastRows > rows {
		return false
	}
	seen, long, byPhase := map[[2]string]bool{}, 0, c.numbered()
	from := p.trials[0].row
	for i, value := range c.values {
		here := [2]string{value}
		if at := int(from - p.trials[0].row); byPhase && at >= 0 && at < len(p.trials) {
			here[1] = p.trials[at].Phase
		}
		if seen[here] {
			return false
		}
		if seen[here] = true; i < len(c.changes) {
			if c.changes[i]-from >= leastRows {
				long++
			}
			from = c.changes[i]
		}
	}
	return 2*long >= len(c.changes)
}

func (c *unmapped) numbered() bool {
	return slices.ContainsFunc(c.values, func(value string) bool { return strings.ContainsFunc(value, unicode.IsDigit) })
}

// changingAt names the unmapped column that best marks a new start at t, if any does.
func (r *reader) changingAt(t *Trial) string {
	var best *unmapped
	for _, c := range r.setting(t).file.unmapped {
		if _, here := slices.BinarySearch(c.changes, t.row); here && !c.varied && (best == nil || c.isID && !best.isID) {
			best = c
		}
	}
	if best == nil {
		return ""
	}
	return best.name
}

package trials

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.org/varicat/internal/format/sheet"
)

// This file has the signs of several people read as one.

// leastRows is the fewest rows that a person is expected to have.
const leastRows = 4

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

// checkNameless looks for several people in each file that stands for one.
func (r *reader) checkNameless(files []*dataFile) error {
	for _, f := range files {
		p := r.roster.byID[f.name]
		if f.named && r.mapped[participant] != "file" || p == nil {
			continue
		}
		if at := rowOf(p, f.laterPart); at > 0 && !countsThrough(p) {
			ids := ""
			if column := r.changingAt(&p.trials[at]); column != "" {
				ids = fmt.Sprintf(", or %s %s", flagFor("--fill", column), flagFor("--map", "participant="+column))
			}
			err := r.stop(signSessions, "%s: a second list of trials begins, and nothing says whose. If each list is a person, add --map participant=line%s; "+
				"if all are one person's, add --sessions", r.at(&p.trials[at]), ids)
			if err != nil {
				return err
			}
		}
		if !f.named {
			if err := r.checkUnmapped(f, p, files); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) checkUnmapped(f *dataFile, p *person, files []*dataFile) error {
	several := func(c *unmapped) error {
		return fmt.Errorf("%s: there is no participant column, but %s changes from %.40q to %.40q. If it tells people apart, add %s; "+
			"if the file is one person's, add --map participant=file", r.at(&p.trials[max(rowOf(p, c.changes[0]), 0)]), c.name, c.values[0], c.values[1], flagFor("--map", "participant="+c.name))
	}
	counted := false // by an unmapped column that never goes back
	for _, c := range f.unmapped {
		if c.isID && len(c.changes) > 0 {
			return several(c)
		}
		counted = counted || c.counts(f.rows) && c.falls == nil && c.jumps == 0
	}
	if slices.ContainsFunc(f.unmapped, func(c *unmapped) bool { return c.isID && c.values != nil }) {
		return nil // it has one id
	}
	if err := r.checkInterleaved(f, p); err != nil {
		return err
	}
	through := countsThrough(p)
	for _, c := range f.unmapped {
		// Numbers that run through are one person's, unless the phases and blocks start again just there.
		settled := func() bool { return (through || counted) && !c.numbered() || through && !onlyAtFirstPart(p, c.changes) }
		if c.separates(p, f.rows) && (strings.EqualFold(c.name, "id") || !settled()) && !inOthersToo(c, f, files) && !onlyAtNewParts(p, c.changes) && !r.accepted[signSessions] {
			return several(c)
		}
	}
	for _, c := range f.unmapped {
		if c.counts(f.rows) && c.falls != nil && !through && !counted && len(files) == 1 && !onlyAtNewParts(p, c.falls) {
			return r.stop(signSessions, "%s: there is no participant column, and %s starts again. If another person begins there, add %s --split; "+
				"if it numbers the people, add %s; if this is one person, add --sessions",
				r.at(&p.trials[rowOf(p, c.falls[0])]), c.name, flagFor("--map", "trial="+c.name), flagFor("--map", "participant="+c.name))
		}
	}
	return nil
}

// inOthersToo is true of a column that starts alike in another file, as blocks do and ids do not.
func inOthersToo(c *unmapped, f *dataFile, files []*dataFile) bool {
	return slices.ContainsFunc(files, func(other *dataFile) bool {
		return other != f && slices.ContainsFunc(other.unmapped, func(o *unmapped) bool { return o.name == c.name && slices.Contains(o.values, c.values[0]) })
	})
}

// onlyAtNewParts is true if each of these rows begins a phase or block that the person has not been in.
func onlyAtNewParts(p *person, rows []int32) bool {
	seen := map[[2]string]bool{}
	for i := range p.trials {
		t := &p.trials[i]
		here := [2]string{t.Phase, t.Block}
		if _, listed := slices.BinarySearch(rows, t.row); listed && seen[here] {
			return false
		}
		seen[here] = true
	}
	return true
}

// onlyAtFirstPart is true if each of these rows goes back to the person's first phase and block.
func onlyAtFirstPart(p *person, rows []int32) bool {
	isFirst := func(t *Trial) bool { return t.Phase == p.trials[0].Phase && t.Block == p.trials[0].Block }
	for i := 1; i < len(p.trials); i++ {
		if _, listed := slices.BinarySearch(rows, p.trials[i].row); listed && (!isFirst(&p.trials[i]) || isFirst(&p.trials[i-1])) {
			return false
		}
	}
	return true
}

// rowOf finds a row among a person's trials, or returns -1.
func rowOf(p *person, row int32) int {
	return slices.IndexFunc(p.trials, func(t Trial) bool { return t.row == row })
}

// startsAgain is the error for a person who seems to begin anew at t.
func (in *inspection) startsAgain(p *person, t *Trial, what string) error {
	if in.Split {
		in.starts = append(in.starts, t)
		return nil
	}
	two, one := "--split", "--sessions, or name a column with --map block=COLUMN or --map session=COLUMN"
	if column := in.changingAt(t); column != "" {
		ids := column
		if in.setting(t).file.named {
			ids += "+" + in.first.name(participant)
		}
		what += ", just where " + column + " changes"
		two, one = flagFor("--map", "participant="+ids), flagFor("--map", "block="+column)+" or "+flagFor("--map", "session="+column)
	}
	return in.stop(signSessions, "%s: for participant %q, %s. If another person begins there, add %s; if this is one person, add %s", in.at(t), p.id, what, two, one)
}

// split cuts a person's trials where they start again, into p, "p (2)" and so on.
func (in *inspection) split(p *person) []*person {
	people, all, from, n := []*person{p}, p.trials, 0, 1
	for i := 0; i < len(all) && len(in.starts) > 0; i++ {
		if &all[i] != in.starts[0] {
			continue
		}
		next := *p
		for in.roster.byID[next.id] != nil {
			n++
			next.id = fmt.Sprintf("%s (%d)", p.id, n)
		}
		people[len(people)-1].trials, next.trials, from = all[from:i:i], all[i:], i
		all[i].Restart, in.starts = true, in.starts[1:]
		people, in.roster.byID[next.id] = append(people, &next), &next
		in.roster.splits++
	}
	for _, q := range people[1:] {
		for i := range q.trials {
			if t := &q.trials[i]; !in.origin(t).numbered {
				t.Number = i + 1
			}
		}
	}
	return people
}

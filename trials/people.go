package trials

import (
	"fmt"
	"slices"
	"strings"
)

// This file has the signs of several people read as one.

// leastRows is the fewest rows that a person is expected to have.
const leastRows = 4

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

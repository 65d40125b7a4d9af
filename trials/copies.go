package trials

import (
	"math"
	"slices"
	"strings"
)

// copies holds each person's rows from each file, by a hash of them all, and by one of the first few.
type copies map[uint64]run

type run struct {
	person *person
	trials []Trial
}

// opening is how many first trials show, by their response times, that two runs are one.
const opening = 3 * leastRows

// checkCopies finds rows that were given twice: whole, or as far as an earlier save went.
func (in *inspection) checkCopies(p *person) error {
	for rest, n := p.trials, 0; len(rest) > 0; rest = rest[n:] {
		var hashes []uint64
		hash, file := uint64(0), in.setting(&rest[0]).file
		for n = 0; n < len(rest) && (!p.joined || in.setting(&rest[n]).file == file) && !beginsAgain(rest, n); n++ {
			t := &rest[n]
			if hash = mix(hash, uint64(t.Category+1)<<32+uint64(t.Response+2)+math.Float64bits(t.RT)+keyOf(t).x); n == opening-1 && !math.IsNaN(t.RT) {
				hashes = append(hashes, hash)
			}
		}
		for _, hash := range slices.Compact(append(hashes, hash)) {
			other, seen := in.copies[hash]
			if !seen {
				in.copies[hash] = run{p, rest[:n]}
				continue
			}
			if shared := min(n, len(other.trials)); in.isCopy(run{other.person, other.trials[:shared]}, run{p, rest[:shared]}) {
				return in.stop(signCopies, "%d trials of %q from %s are the same as those of %q from %s. If they were saved twice, leave one out; if both are real, add --as-is copies",
					shared, p.id, in.at(&rest[0]), other.person.id, in.at(&other.trials[0]))
			}
		}
	}
	return nil
}

// beginsAgain is true if the first trials come again at i, with their times or just halfway.
func beginsAgain(trials []Trial, i int) bool {
	return i >= opening && i+opening <= len(trials) && (trials[i].RT == trials[0].RT && trials[i+1].RT != trials[i].RT || 2*i == len(trials)) &&
		slices.EqualFunc(trials[:opening], trials[i:i+opening], sameRow)
}

func sameRow(a, b Trial) bool {
	return math.Float64bits(a.RT) == math.Float64bits(b.RT) && a.Response == b.Response && a.Category == b.Category && sameStimulus(&a, &b)
}

// isCopy is true of equal rows that are too alike for chance. Two people who get one list all right are not.
func (in *inspection) isCopy(a, b run) bool {
	if !slices.EqualFunc(a.trials, b.trials, sameRow) {
		return false
	}
	var wrong share
	times, answers := map[float64]bool{}, map[int]bool{}
	for _, t := range a.trials {
		if t.Response != None && !math.IsNaN(t.RT) && len(times) < 2*leastRows {
			times[t.RT] = true
		}
		if t.Category != None && t.Response != None {
			wrong.add(t.Category != t.Response)
			answers[t.Response] = true
		}
	}
	fileA, fileB := in.setting(&a.trials[0]).file, in.setting(&b.trials[0]).file
	switch {
	case a.person == b.person && fileA == fileB && in.rising(&a.trials[len(a.trials)-1], &b.trials[0]):
		return false
	case len(times) >= leastRows:
		return true
	case fileA != fileB && len(a.trials) >= 2*leastRows && (namesCopy(fileA.name, fileB.name) || namesCopy(fileB.name, fileA.name) || a.person == b.person && wrong.yes > 0):
		return true
	case fileB.byVaricat:
		in.excused[signCopies] = true // a model without noise does this
		return false
	case len(answers) < 2 || wrong.yes == 0 || wrong.yes == wrong.of:
		return false
	}
	// The chance that any two of the people make the same errors. Hard items bring errors together, hence the margin.
	e, people := wrong.rate(), float64(len(in.roster.people))
	return people*people*math.Pow(e, float64(wrong.yes))*math.Pow(1-e, float64(wrong.of-wrong.yes)) < 1e-6
}

// rising is true if the file's own numbers put b after a, so that it is no copy of it.
func (in *inspection) rising(a, b *Trial) bool {
	return in.origin(b).numbered && b.Number > a.Number || a.Block != b.Block && in.natural(a.Block, b.Block) < 0
}

// namesCopy is true of "p02 (1)" and "p02 - Copy" beside "p02".
func namesCopy(name, longer string) bool {
	rest, found := strings.CutPrefix(longer, name)
	return found && (strings.HasPrefix(strings.TrimSpace(rest), "(") || strings.Contains(strings.ToLower(rest), "copy"))
}

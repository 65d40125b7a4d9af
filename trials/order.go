package trials

import (
	"cmp"
	"fmt"
	"slices"
)

// checkOrder says why a person's rows are plainly not in the order run, as after
// sorting by item. Numbers that repeat within a block prove nothing, because
// trials are often counted afresh in parts that have no column.
func checkOrder(trials []Trial) error {
	if fault := cmp.Or(shuffled(trials), shuffledInBlocks(trials)); fault != nil {
		return fmt.Errorf("the rows are not in the order run: %w; sort the file, or add --map trial= if that column is not the order", fault)
	}
	return nil
}

// shuffled finds a step back in numbers that count once through all the trials.
func shuffled(trials []Trial) error {
	byNumber := func(a, b Trial) int { return cmp.Compare(a.Number, b.Number) }
	back := 1
	for back < len(trials) && trials[back].Number > trials[back-1].Number {
		back++
	}
	if back == len(trials) {
		return nil
	}
	first := slices.MinFunc(trials, byNumber).Number
	taken := make([]bool, len(trials))
	for i := range trials {
		place := trials[i].Number - first
		if place >= len(taken) || taken[place] {
			return nil
		}
		taken[place] = true
	}
	return fmt.Errorf("trial %d comes after trial %d", trials[back].Number, trials[back-1].Number)
}

func shuffledInBlocks(trials []Trial) error {
	rising := true
	for i := 1; i < len(trials) && rising; i++ {
		a, b := &trials[i-1], &trials[i]
		rising = b.Number > a.Number || b.Number <= 1 && b.Number != a.Number && (a.Phase != b.Phase || a.Block != b.Block)
	}
	if rising {
		return nil
	}
	type part struct{ condition, phase, block string }
	type place struct {
		part
		number int
	}
	var fault error
	taken, latest := map[place]bool{}, map[part]int{}
	for i, t := range trials {
		here := part{t.Condition, t.Phase, t.Block}
		if taken[place{here, t.Number}] {
			return nil
		}
		if j, resumed := latest[here]; resumed && fault == nil {
			before := trials[i-1]
			switch {
			case t.Number < trials[j].Number:
				fault = fmt.Errorf("trial %d comes after trial %d", t.Number, trials[j].Number)
			case j < i-1 && before.Phase == t.Phase && before.Condition == t.Condition && t.Number <= before.Number:
				fault = fmt.Errorf("block %s goes on after block %s", t.Block, before.Block)
			}
		}
		taken[place{here, t.Number}], latest[here] = true, i
	}
	return fault
}

// repeats counts the rows that have the same place as the row before.
func repeats(trials []Trial) (n int) {
	for i := 1; i < len(trials); i++ {
		a, b := &trials[i-1], &trials[i]
		if a.Number == b.Number && a.Block == b.Block && a.Phase == b.Phase && a.Condition == b.Condition && !b.Restart {
			n++
		}
	}
	return n
}

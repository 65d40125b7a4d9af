package analysis

import (
	"strconv"

	"example.org/varicat/internal/table"
	"example.org/varicat/internal/trialtable"
	"example.org/varicat/trials"
)

// The outcomes of a block's trials.
const (
	wrong = iota
	right
)

// HasBlocks tells whether the data say which block a trial was in.
func HasBlocks(t *trials.Table) bool {
	return anyTrial(t, func(trial *trials.Trial) bool { return trial.Block != "" })
}

// Blocks counts the right answers in each block. If size is above 0, a block is
// that many of a person's trials in a phase, whatever the data call a block.
func Blocks(t *trials.Table, size int) []*Cell {
	y := newTally(2)
	seen := map[[2]string]int{}
	for p, person := range t.People {
		for i := range person.Trials {
			trial := &person.Trials[i]
			if i == 0 || trial.Restart {
				clear(seen)
			}
			block := trial.Block
			if size > 0 {
				part := [2]string{trial.Condition, trial.Phase}
				block = strconv.Itoa(seen[part]/size + 1)
				seen[part]++
			}
			switch {
			case !counts(trial) || trial.Category == trials.None:
			case trial.Response == trial.Category:
				y.add(p, trial, block, right)
			default:
				y.add(p, trial, block, wrong)
			}
		}
	}
	return y.sorted(false)
}

// BlockTable has the columns of a simulation by block, so that a model can be fitted to it.
func BlockTable(cells []*Cell) *table.Table {
	out := table.New("blocks", 3, "condition", "phase", "block", "p_correct", "n", "participants", "low", "high")
	for _, c := range cells {
		p, interval := c.Share(right)
		out.Add(c.Condition, c.Phase, trialtable.Block(c.Name), p, c.N(), c.People(), interval.Low, interval.High)
	}
	return out
}

package analyze

import (
	"slices"
	"strconv"

	"example.org/varicat/trials"
)

// HasBlocks tells whether the data say which block a trial was in.
func HasBlocks(t *trials.Table) bool {
	return slices.ContainsFunc(t.People, func(p trials.Person) bool {
		return slices.ContainsFunc(p.Trials, func(trial trials.Trial) bool { return trial.Block != "" })
	})
}

// Blocks counts the trials that have a right answer, by block. If size is above 0, a
// block is that many of a person's trials in a phase, whatever the data call a block.
//
// As in a simulation, someone who ends a task early keeps the accuracy of their
// last block. Otherwise training to a criterion would leave only the slow
// learners in the late blocks, and the curve would fall. A task is a phase of a
// condition, up to the next restart. A curve that most people end early goes on
// as far as the other conditions' do, in cells that have no responses of their own.
func Blocks(t *trials.Table, size int) []*Cell {
	counter := blockCounter{tally: newTally(t), size: size, endings: map[*Cell][]score{}, tasks: map[part]*task{}}
	for p, person := range t.People {
		counter.addPerson(p, person.Trials)
	}
	counter.prolong()
	cells := counter.sorted(false)
	var ended []score
	for i, c := range cells {
		if i > 0 && (c.Condition != cells[i-1].Condition || c.Phase != cells[i-1].Phase) {
			ended = nil
		}
		if _, err := strconv.Atoi(c.Name); err == nil {
			c.carried, ended = ended, append(ended, counter.endings[c]...)
		}
	}
	return cells
}

type blockCounter struct {
	*tally
	size    int
	endings map[*Cell][]score // of the tasks whose last block it was
	tasks   map[part]*task    // of the present person
}

// task is how far one person has come.
type task struct {
	trials int
	block  string
	number int // of that block; -1 if it has none

	highest int   // number so far
	last    *Cell // that block, if it has a response that counts
	score   score // in it
}

func (b *blockCounter) addPerson(person int, all []trials.Trial) {
	var current *task
	for i := range all {
		t, before := &all[i], current
		if t.Restart {
			b.endTasks()
			before = nil
		}
		if before == nil || t.Condition != all[i-1].Condition || t.Phase != all[i-1].Phase {
			current = b.task(part{t.Condition, t.Phase})
		}
		b.advance(current, t)
		if b.size == 0 && before != nil && before != current && t.Phase == all[i-1].Phase && before.number >= 0 && current.number > before.number {
			before.last = nil // the blocks go on, if only in another condition
		}
		if !counts(t) || t.Category == trials.None {
			continue
		}
		if c := b.add(person, t, current.block); current.number == current.highest {
			current.last = c
			current.score = score{person, current.score.right + one(t.Response == t.Category), current.score.judged + 1}
		}
	}
	b.endTasks()
}

func (b *blockCounter) task(p part) *task {
	if b.tasks[p] == nil {
		b.tasks[p] = &task{number: -1}
	}
	return b.tasks[p]
}

// advance moves a task on to a trial's block.
func (b *blockCounter) advance(own *task, t *trials.Trial) {
	block := t.Block
	if b.size > 0 {
		block = strconv.Itoa(own.trials/b.size + 1)
	}
	if own.trials++; block == own.block {
		return
	}
	own.block, own.number = block, -1
	if n, err := strconv.Atoi(block); err == nil {
		own.number = n
	}
	if own.number > own.highest {
		own.highest, own.last, own.score = own.number, nil, score{}
	}
}

// prolong adds the blocks that nobody in a condition needed. Where most people
// reach a curve's last block, it is the design that ends there, and nothing is added.
func (b *blockCounter) prolong() {
	blocks := map[string]map[int]bool{} // by phase
	last, tasks := map[part]int{}, map[part]int{}
	for _, c := range b.cells {
		if n, err := strconv.Atoi(c.Name); err == nil {
			if blocks[c.Phase] == nil {
				blocks[c.Phase] = map[int]bool{}
			}
			here := part{c.Condition, c.Phase}
			blocks[c.Phase][n], last[here], tasks[here] = true, max(last[here], n), tasks[here]+len(b.endings[c])
		}
	}
	for here, end := range last {
		if 2*len(b.endings[b.index[here][strconv.Itoa(end)]]) >= tasks[here] {
			continue
		}
		for n := range blocks[here.phase] {
			if n > end {
				b.cells = append(b.cells, &Cell{Condition: here.condition, Phase: here.phase, Name: strconv.Itoa(n), Category: trials.None, categories: b.categories})
			}
		}
	}
}

func (b *blockCounter) endTasks() {
	for _, own := range b.tasks {
		if own.last != nil {
			b.endings[own.last] = append(b.endings[own.last], own.score)
		}
	}
	clear(b.tasks)
}

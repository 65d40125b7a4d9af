package sim

import (
	"context"
	"slices"
	"sync"

	"example.org/varicat/model"
	"example.org/varicat/study"
)

// group holds the desks of learners who run side by side.
type group struct {
	desks []desk
	steps [][]model.Step
	p     [][]float64
}

// groups are large beside the work of a chunk, so chunks pass them on.
var groups = sync.Pool{New: func() any { return new(group) }}

// runAll takes a chunk's learners through the study, in order. It shows each
// block to see, and calls done after each learner. They give no responses.
func (l *learner) runAll(ctx context.Context, runSeed uint64, part chunk, see func(*block), done func()) error {
	// With a criterion, a learner's trials are not known until they are run.
	dealable := l.trials <= batch && !slices.ContainsFunc(l.phases, func(p study.Phase) bool { return p.Criterion != nil })
	n := part.from
	for dealable && n+1 < part.to {
		size := l.runner.Abreast()
		if size == 1 || n+size > part.to || ctx.Err() != nil {
			break
		}
		if err := l.runAbreast(runSeed, n, size, see, done); err != nil {
			return err
		}
		n += size
	}
	for ; n < part.to; n++ {
		if err := l.run(ctx, l.seedOf(runSeed, n), see); err != nil {
			return err
		}
		done()
	}
	return nil
}

func (l *learner) runAbreast(runSeed uint64, from, size int, see func(*block), done func()) error {
	own, g := l.desk, groups.Get().(*group)
	defer func() { l.desk = own; groups.Put(g) }()
	g.desks, g.steps, g.p = slices.Grow(g.desks[:0], size)[:size], g.steps[:0], g.p[:0]
	for n := range g.desks {
		l.desk = &g.desks[n]
		l.clear()
		l.schedule.Start(l.seedOf(runSeed, from+n))
		for b, more := l.schedule.Next(); more; b, more = l.schedule.Next() {
			l.queue(b)
		}
		l.room(len(l.task.Categories))
		g.steps, g.p = append(g.steps, l.queued), append(g.p, l.p)
	}
	if err := l.runner.RunNew(g.steps, g.p); err != nil {
		return err
	}
	for n := range g.desks {
		l.desk = &g.desks[n]
		l.show(see)
		done()
	}
	return nil
}

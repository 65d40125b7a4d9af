package sim

import (
	"context"
	"sync"

	"example.org/varicat/internal/engine/lockstep"
	"example.org/varicat/model"
)

// groupBuffers holds the trials and the predictions of learners who run in lockstep.
type groupBuffers struct {
	queues [lockstep.Size]queue
	steps  [lockstep.Size][]model.Step
	p      [lockstep.Size][]float64
}

// spareBuffers lets one chunk of learners reuse the buffers of another, since allocating them takes as long as filling them.
var spareBuffers = sync.Pool{New: func() any { return new(groupBuffers) }}

// runAll takes a chunk's learners through the study, in order. It shows each
// block to see, and calls done after each learner. They give no responses.
func (l *learner) runAll(ctx context.Context, v model.Values, runSeed uint64, part chunk, see func(*block), done func()) error {
	n := part.from
	if one, ok := l.runner.Learner().(lockstep.Learner); ok && part.to-n >= lockstep.Size && l.canLockstep() {
		runner := lockstep.NewRunner(one, l.task, v)
		for runner != nil && n+lockstep.Size <= part.to && l.runInLockstep(runner, runSeed, n, see, done) {
			n += lockstep.Size
		}
	}
	for ; n < part.to; n++ {
		if err := l.run(ctx, l.seedOf(runSeed, n), see); err != nil {
			return err
		}
		done()
	}
	return ctx.Err()
}

// canLockstep reports whether all learners get feedback on the same trials, and on
// most of them. A group predicts a repeated test item afresh, which one learner need not,
// unless it needs its responses. Then a group draws one on every trial.
func (l *learner) canLockstep() bool {
	taught, tested, responds := 0, 0, l.runner.Traits().Responses
	l.schedule.Start(0)
	for b, more := l.schedule.Next(); more; b, more = l.schedule.Next() {
		phase := &l.phases[b.Phase]
		if phase.Criterion != nil || phase.FeedbackShare > 0 || b.Restart || l.Fresh != nil || responds && phase.Observe {
			return false
		}
		if !phase.Feedback {
			tested += len(b.Items)
			continue
		}
		taught += len(b.Items)
		for _, item := range l.decks[b.Phase] {
			if l.steps[item].Label == model.None {
				return false
			}
		}
	}
	return taught >= tested || responds
}

// runInLockstep reports false, having shown nothing, if the learners must go one by one.
func (l *learner) runInLockstep(runner *lockstep.Runner, runSeed uint64, from int, see func(*block), done func()) bool {
	own, g := l.queue, spareBuffers.Get().(*groupBuffers)
	defer func() { l.queue = own; spareBuffers.Put(g) }()
	for n := range g.queues {
		l.queue = &g.queues[n]
		l.clear()
		person := l.seedOf(runSeed, from+n)
		l.schedule.Start(person)
		runner.Seed(n, modelSeed(person, 0), responseSeed(person))
		for b, more := l.schedule.Next(); more; b, more = l.schedule.Next() {
			l.enqueue(&b)
		}
		l.allocate(len(l.task.Categories))
		g.steps[n], g.p[n] = l.queued, l.p
	}
	if !runner.Run(&g.steps, &g.p) {
		return false
	}
	for n := range g.queues {
		l.queue = &g.queues[n]
		l.show(see)
		done()
	}
	return true
}

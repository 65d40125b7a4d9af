package sim

import (
	"context"
	"math/rand/v2"
	"slices"

	"example.org/varicat/internal/engine/choice"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/model"
	"example.org/varicat/study"
)

// batch is how many trials run between two looks at the context. Blocks are
// gathered up to it, so that a learner who has stopped learning predicts each item once.
const batch = 2048

// learner takes simulated participants of one condition through the study, one after another.
type learner struct {
	*condition
	study    *study.Study
	phases   []study.Phase
	values   model.Values
	schedule *study.Schedule
	random   rand.PCG // of the responses

	own      []problem // the participant's
	runners  []runner  // by problem; nil until needed
	*problem           // the one under way
	runner   runner

	responds bool // draw a response on every trial, not only where a criterion needs it
	pauses   bool // learn no further until a block has been seen

	probes [][]float64 // further stimuli, which follow those of each task

	*queue
	responses []int // of one block
	drawn     []int // of the queued trials, if they were run one at a time
}

// queue holds the blocks that a learner has been dealt, until they are seen.
type queue struct {
	waiting []block
	items   []int
	queued  []model.Step
	p       []float64
}

// allocate makes p ready for the queued trials.
func (q *queue) allocate(k int) { q.p = slices.Grow(q.p[:0], k*len(q.queued))[:k*len(q.queued)] }

func (q *queue) clear() { q.waiting, q.items, q.queued = q.waiting[:0], q.items[:0], q.queued[:0] }

// block is one block as a learner did it.
type block struct {
	phase, number int
	restart       bool
	from          int // the place of its first trial in the queue
	items         []int
	p             []float64 // K for each trial
	responses     []int     // nil unless they were drawn
	accuracy      float64   // of the responses
}

func (d *Design) learner(c *condition, v model.Values) *learner {
	l := &learner{
		condition: c, study: d.study, phases: d.study.Phases, values: v, schedule: d.study.Schedule(c.index),
		own: c.problems, runners: make([]runner, len(c.problems)), queue: new(queue),
	}
	l.turnTo(0)
	return l
}

func (l *learner) setValues(v model.Values) {
	l.values = v
	clear(l.runners)
}

// seedOf gives learner n its stream, which depends on nothing else in the run.
// Learners take the orders of the problems in turn.
func (l *learner) seedOf(run uint64, n int) uint64 {
	return l.schedule.SeedFor(seed.Nth(seed.Named(run, l.Name), n), n%l.schedule.Orders())
}

// start makes the learner a new participant, with the streams of their own seed.
func (l *learner) start(own uint64) {
	if l.Fresh != nil {
		l.own = l.freshProblems(l.study, own)
		clear(l.runners)
	}
	l.begin(0, own)
	l.schedule.Start(own)
	seed.Start(&l.random, responseSeed(own))
}

func responseSeed(own uint64) uint64           { return seed.Nth(own, -1) }
func modelSeed(own uint64, problem int) uint64 { return seed.Nth(own, -2-problem) }

// begin starts a problem with a learner who knows nothing.
func (l *learner) begin(problem int, own uint64) {
	l.turnTo(problem)
	l.runner.Seed(modelSeed(own, problem))
	l.runner.Reset()
}

func (l *learner) turnTo(problem int) {
	if l.problem = &l.own[problem]; l.runners[problem] == nil {
		l.runners[problem] = newRunner(withStimuli(l.task, l.probes), l.values)
	}
	l.runner = l.runners[problem]
}

// run takes one new participant through the study, and shows each block to see.
func (l *learner) run(ctx context.Context, own uint64, see func(*block)) error {
	l.start(own)
	for {
		b, more := l.schedule.Next()
		if !more {
			return l.flush(ctx, see)
		}
		if problem := l.problemOf[b.Phase]; l.problem != &l.own[problem] {
			if err := l.flush(ctx, see); err != nil {
				return err
			}
			l.begin(problem, own)
		}
		l.enqueue(&b)
		if l.pauses || l.phases[b.Phase].Criterion != nil || len(l.items) >= batch {
			if err := l.flush(ctx, see); err != nil {
				return err
			}
		}
	}
}

func (l *learner) enqueue(b *study.Block) {
	from, phase := len(l.items), &l.phases[b.Phase]
	l.items = append(l.items, b.Items...)
	l.queued = slices.Grow(l.queued, len(b.Items))[:len(l.items)]
	queued, steps := l.queued[from:][:len(b.Items)], l.unlabeled
	if phase.Feedback {
		steps = l.steps
	}
	for i, item := range b.Items {
		queued[i] = steps[item]
	}
	for i := 0; phase.FeedbackShare > 0 && i < len(queued); i++ {
		if !b.Labeled(i) {
			queued[i].Label = model.None
		}
	}
	l.waiting = append(l.waiting, block{})
	last := &l.waiting[len(l.waiting)-1] // filled in place, as a copy is a fair share of a short block's time
	last.phase, last.number, last.restart, last.from, last.items = b.Phase, b.Number, b.Restart, from, l.items[from:]
}

// flush runs the blocks that are waiting. One with a criterion can only be the last.
func (l *learner) flush(ctx context.Context, see func(*block)) error {
	if len(l.waiting) == 0 {
		return nil
	}
	k := len(l.task.Categories)
	l.allocate(k)
	if l.runner.Traits().Responses || countsInARow(&l.phases[l.waiting[len(l.waiting)-1].phase]) {
		return l.flushResponding(ctx, see)
	}
	for from := 0; from < len(l.queued); from += batch {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := l.runner.Run(l.queued[from:min(from+batch, len(l.queued))], l.p[from*k:]); err != nil {
			return err
		}
	}
	l.show(see)
	return nil
}

func countsInARow(p *study.Phase) bool { return p.Criterion != nil && p.Criterion.InARow > 0 }

// flushResponding is flush for when each response matters at once: to the
// learner, or to a criterion that can end a block.
func (l *learner) flushResponding(ctx context.Context, see func(*block)) error {
	k := len(l.task.Categories)
	l.drawn = slices.Grow(l.drawn[:0], len(l.queued))[:len(l.queued)]
	for n := range l.waiting {
		b := &l.waiting[n]
		phase, at := &l.phases[b.phase], b.from
		respond := func(_ int, p []float64) int {
			if l.drawn[at] = model.None; !phase.Observe {
				l.drawn[at] = choice.Draw(&l.random, p)
			}
			return l.drawn[at]
		}
		l.runner.expect(l.queued[at:][:len(b.items)])
		for ; at < b.from+len(b.items); at++ {
			if err := l.runner.Respond(l.queued[at:at+1], l.p[at*k:], respond); err != nil {
				return err
			}
			if truth := l.steps[l.items[at]].Label; truth != model.None && countsInARow(phase) && l.schedule.Answer(l.drawn[at] == truth) {
				b.items = l.items[b.from : at+1]
			}
		}
		if b.responses = l.drawn[b.from:at]; ctx.Err() != nil {
			return ctx.Err()
		}
	}
	l.show(see)
	return nil
}

// show hands the blocks that have been run to see.
func (l *learner) show(see func(*block)) {
	k := len(l.task.Categories)
	for i := range l.waiting {
		b := &l.waiting[i]
		b.p = l.p[k*b.from:][:k*len(b.items)]
		phase := &l.phases[b.phase]
		if !phase.Observe && (l.responds || phase.Criterion != nil) {
			l.respond(b)
		}
		if phase.Criterion != nil {
			l.schedule.Score(b.accuracy)
		}
		see(b)
	}
	l.clear()
}

// respond draws the block's responses, unless the learner has, and grades them.
func (l *learner) respond(b *block) {
	k, right, graded := len(l.task.Categories), 0, 0
	if b.responses == nil {
		l.responses = l.responses[:0]
		for i := range b.items {
			l.responses = append(l.responses, choice.Draw(&l.random, b.p[i*k:(i+1)*k]))
		}
		b.responses = l.responses
	}
	for i, item := range b.items {
		if truth := l.steps[item].Label; truth != model.None {
			graded++
			if b.responses[i] == truth {
				right++
			}
		}
	}
	b.accuracy = float64(right) / float64(max(graded, 1))
}

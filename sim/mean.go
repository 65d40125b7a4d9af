package sim

import (
	"context"
	"errors"

	"example.org/varicat/internal/engine/lockstep"
	"example.org/varicat/internal/run/job"
	"example.org/varicat/model"
	"example.org/varicat/stats"
)

// Mean is an average over simulated learners.
type Mean struct {
	Value    float64
	SE       float64 // its Monte Carlo error; NaN for a single learner
	Learners int
}

func meanOf(m stats.Moments) Mean { return Mean{Value: m.Mean, SE: m.SE(), Learners: int(m.N)} }

func mergeAll(total, part []stats.Moments) []stats.Moments {
	if total == nil {
		return part
	}
	for i := range part {
		total[i].Merge(part[i])
	}
	return total
}

// chunkTrials sizes a chunk of learners: long enough to hide the cost of starting
// it, and the same on any number of cores, since it fixes the order of the sums.
const chunkTrials = 1 << 15

// chunk is some of a condition's learners.
type chunk struct {
	*condition
	from, to int
}

// inChunks runs work on all learners, a chunk of about so many trials at a time in parallel, and hands
// the results to merge in order.
func inChunks[T any](ctx context.Context, d *Design, v model.Values, o Options, trials int, work func(context.Context, *learner, chunk) (T, error), merge func(*condition, T) error) error {
	if o.Learners < 1 {
		return errors.New("a simulation needs at least one learner")
	}
	if v.Model().New == nil { // such models are slower, so smaller chunks keep more cores busy
		trials /= 8
	}
	longest := 1
	for _, c := range d.conditions {
		longest = max(longest, c.trials)
	}
	size := max(1, trials/longest)
	if size > lockstep.Size {
		size -= size % lockstep.Size // no learner is left over to run alone
	} else if size >= lockstep.Size/8 && v.Traits().Random {
		size = lockstep.Size // such learners gain most from a group
	}
	each := (o.Learners-1)/size + 1
	return job.Stream(ctx, v.Model().Name, each*len(d.conditions), func(ctx context.Context, i int) (T, error) {
		c, from := d.conditions[i/each], i%each*size
		return work(ctx, d.learner(c, v), chunk{c, from, min(from+size, o.Learners)})
	}, func(i int, result T) error { return merge(d.conditions[i/each], result) })
}

package likelihood

import (
	"math"
	"math/rand/v2"

	"example.org/varicat/internal/engine/choice"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// particles is how many learners stand for a random one, at an effort of 1.
const particles = 128

// filter is a particle filter (Gordon, Salmond & Smith 1993). Many copies of a
// random learner meet the person's trials. Each is weighted by how well it has
// foretold their responses, and the poor ones give way to copies of the good.
// The product of the mean terms is an unbiased estimate of the likelihood.
type filter struct {
	task     *model.Task
	values   model.Values
	traits   model.Traits
	rule     choice.Rule
	learners learners
	random   rand.PCG // of the resampling

	weights  []float64 // of the particles that are left; they sum to 1
	p, terms []float64 // by particle, for the present trial; p has K for each
	copies   []int
}

func newFilter(t *model.Task, v model.Values, n int) *filter {
	return &filter{
		task: t, values: v, traits: v.Traits(), rule: choice.New(v, v.Model().Gain, choice.Tile).WithoutLapse(), learners: newLearners(t, v, n),
		weights: make([]float64, n), p: make([]float64, n*len(t.Categories)), terms: make([]float64, n), copies: make([]int, n),
	}
}

// tune is model.Runner's Tune for all particles.
func (f *filter) tune(v model.Values) bool {
	if !f.learners.tune(f.values, v) {
		return false
	}
	f.values, f.traits = v, v.Traits()
	choice.Set(&f.rule, v, v.Model().Gain)
	f.rule = f.rule.WithoutLapse()
	return true
}

func (f *filter) reset(own uint64) {
	seed.Start(&f.random, seed.Nth(own, -1))
	f.learners.reset(own)
	f.keep(len(f.copies))
	f.level()
}

// keep goes on with the first n particles.
func (f *filter) keep(n int) {
	f.weights, f.terms, f.p = f.weights[:n], f.terms[:n], f.p[:n*len(f.task.Categories)]
}

// level gives all particles the same weight.
func (f *filter) level() {
	weight := 1 / float64(len(f.weights))
	for i := range f.weights {
		f.weights[i] = weight
	}
}

// predict sets mean to the particles' weighted probabilities, before lapses.
func (f *filter) predict(step model.Step, mean []float64) error {
	if !f.learners.predict(f.task.Stimulus(step), &f.rule, f.p) {
		return f.values.TooExtreme()
	}
	for c := range mean {
		for i := range f.terms {
			f.terms[i] = f.p[i*len(mean)+c]
		}
		mean[c] = vec.Dot(f.weights, f.terms)
	}
	return nil
}

// weigh takes in each particle's term, which a lapse makes keep × term + add.
// It returns their weighted mean before lapses.
func (f *filter) weigh(keep, add float64) (mean float64) {
	mean = vec.Dot(f.weights, f.terms)
	if total := keep*mean + add; total > Least { // a response that none can give tells none apart
		keep, add = keep/total, add/total
		for i, term := range f.terms {
			f.weights[i] *= keep*term + add
		}
	}
	return mean
}

// teach ends the trial. It resamples once the weights are worth fewer than half the
// particles, and does so first, so that each copy learns with random numbers of its own.
func (f *filter) teach(step model.Step, response int) {
	offset := float64(f.random.Uint64()>>11) / (1 << 53) // on every trial, to keep settings in step
	if f.traits.RandomStart {
		f.prune(offset)
	} else if vec.Dot(f.weights, f.weights)*float64(len(f.weights)) > 2 {
		f.resample(offset)
	}
	f.learners.teach(f.traits, model.Feedback{Category: step.Label, Response: response})
}

// resample is systematic resampling (Kitagawa 1996). A particle that survives stays in its place.
func (f *filter) resample(offset float64) {
	n := len(f.weights)
	total, placed := 0.0, 0
	for i, weight := range f.weights {
		total += weight * float64(n)
		upTo := min(int(total+offset), n)
		if i == n-1 {
			upTo = n
		}
		f.copies[i], placed = upTo-placed, upTo
	}
	f.level()
	free := 0
	for i := range n {
		for ; f.copies[i] > 1; f.copies[i]-- {
			for f.copies[free] > 0 {
				free++
			}
			f.learners.copy(free, i)
			f.copies[free] = 1
		}
	}
}

// prune serves learners whose copies would stay alike, so that resampling could only lose variety.
// To save time it resamples the negligible ones alone, down to fewer, which take over their weight.
func (f *filter) prune(offset float64) {
	const negligible = .1 // of a first weight
	least, light, total := negligible/float64(len(f.copies)), 0, 0.0
	for _, weight := range f.weights {
		if weight < least {
			light, total = light+1, total+weight
		}
	}
	heirs := max(math.Ceil(total/least), 1)
	if float64(light)-heirs < float64(len(f.weights))/8 {
		return
	}
	share, reached, left := total/heirs, offset, len(f.weights)
	for i := left - 1; i >= 0; i-- {
		if f.weights[i] >= least {
			continue
		}
		before := math.Floor(reached)
		reached += f.weights[i] / vec.Max(share, Least)
		if f.weights[i] = (math.Floor(reached) - before) * share; f.weights[i] == 0 {
			if left--; i < left {
				f.weights[i] = f.weights[left]
				f.learners.copy(i, left)
			}
		}
	}
	f.keep(left)
}

package models

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// Of D dimensions, rule d gives low values on dimension d to the first category, and rule D + d to the second.
type ruleParams struct {
	stimuli                          [][]float64
	noise, perseveration, gain, loss float64
	poisson                          poisson
	firstSalience, criterion         []float64 // by dimension
	middle, perUnit, farthest        []float64 // the same; farthest is the largest |h| that the range allows

	dimension     []int     // by rule
	sign, weights []float64 // the same; the weights are Y, while a rule is selected
}

func newRuleParams(t *model.Task, v model.Values) *ruleParams {
	r := &ruleParams{stimuli: t.Stimuli, farthest: make([]float64, len(t.Dimensions))}
	r.middle, r.perUnit = signedScale(t)
	for _, sign := range []float64{1, -1} {
		for d := 0; d < len(t.Dimensions) && (sign > 0 || v.Choice("polarity") == "both"); d++ {
			r.dimension, r.sign, r.weights = append(r.dimension, d), append(r.sign, sign), append(r.weights, 0)
		}
	}
	return r
}

func (r *ruleParams) tune(v model.Values) {
	r.noise, r.perseveration = math.Abs(v.Float("rule_noise")), v.Float("perseveration") // −0 would turn the rules around
	r.gain, r.loss = v.Float("salience_gain"), v.Float("salience_loss")
	r.firstSalience, r.criterion = v.Floats("salience"), v.Floats("criterion")
	r.poisson.setMean(v.Float("selection"))
	for d, criterion := range r.criterion {
		r.farthest[d] = 1 + math.Abs(criterion-r.middle[d])*r.perUnit[d]
	}
}

// ruleSystems is the explicit system of COVIS, for each learner of a group.
type ruleSystems struct {
	*ruleParams
	current   []int
	saliences []float64 // Z, by learner and then rule
	failed    []int     // the learners whose rule has just been wrong
}

func newRuleSystems(p *ruleParams, learners int) *ruleSystems {
	return &ruleSystems{p, make([]int, learners), make([]float64, learners*len(p.sign)), make([]int, learners)}
}

func (r *ruleSystems) salience(n int) []float64 { return r.saliences[n*len(r.sign):][:len(r.sign)] }

func (r *ruleSystems) reset(n int, random *rand.Rand) {
	for rule, d := range r.dimension {
		r.salience(n)[rule] = r.firstSalience[d]
	}
	r.current[n] = draw(random, r.salience(n))
}

func (r *ruleSystems) copy(to int, other *ruleSystems, from int) {
	copy(r.salience(to), other.salience(from))
	r.current[to] = other.current[from]
}

func (r *ruleSystems) apply(stimulus []int, h, farthest []float64) {
	for n, rule := range r.current {
		d := r.dimension[rule]
		h[n], farthest[n] = r.sign[rule]*(r.stimuli[stimulus[n]][d]-r.criterion[d])*r.perUnit[d], r.farthest[d]
	}
}

// learn keeps a rule that was right, and else selects one anew.
func (r *ruleSystems) learn(right []float64, random []*rand.Rand) {
	failures := 0
	for n, rule := range r.current { // without a branch, which no processor could foresee
		z := &r.saliences[n*len(r.sign)+rule]
		*z = max(*z+right[n]*r.gain-(1-right[n])*r.loss, 0)
		r.failed[failures] = n
		failures += 1 - int(right[n])
	}
	for _, n := range r.failed[:failures] {
		for rule, z := range r.salience(n) {
			r.weights[rule] = z
		}
		lucky, bonus := twoEven(random[n])
		r.weights[r.current[n]] += r.perseveration
		r.weights[int(lucky*float64(len(r.weights)))] += r.poisson.quantile(bonus)
		r.current[n] = draw(random[n], r.weights)
	}
}

// cortex is the sensory units of COVIS. It keeps their activation by the stimuli that it has met.
type cortex struct {
	stimuli         [][]float64
	along           float64     // units along a dimension
	units           [][]float64 // by dimension, then unit, in the stimuli's units
	perUnit         []float64
	perSquaredWidth float64

	kept   []activation // by stimulus, which share places if they are very many
	inputs [][]float64  // the memory of each
}

// activation is I for the units from first on. All others are too far from the stimulus to count.
type activation struct {
	stimulus, first int
	input           []float64
}

func newCortex(t *model.Task, v model.Values) *cortex {
	c := &cortex{stimuli: t.Stimuli, along: math.Round(v.Float("units"))}
	middle, perUnit := signedScale(t)
	step := 2 / (c.along - 1)
	points := vec.Grid(t.Foreseen, len(middle), len(middle)) // the grid point nearest to each training stimulus
	for i, point := range points {
		for d, x := range t.Stimuli[i] {
			const nudge = 1e-9 // so that rounding does not decide a tie
			point[d] = middle[d] + (math.Round(((x-middle[d])*perUnit[d]+1)/step+nudge)*step-1)/perUnit[d]
		}
	}
	slices.SortFunc(points, slices.Compare)
	points = slices.CompactFunc(points, slices.Equal)
	c.perUnit, c.units = perUnit, byDimensionOf(points, len(middle))

	const mostNumbers = 1 << 20
	places := min(len(t.Stimuli), mostNumbers/max(len(points), 1)+1)
	c.kept, c.inputs = make([]activation, places), vec.Grid(places, len(points), len(points))
	return c
}

func (c *cortex) tune(v model.Values) bool {
	if width := v.Float("width"); c.perSquaredWidth != 1/(width*width) {
		c.perSquaredWidth = 1 / (width * width)
		for i := range c.kept {
			c.kept[i].stimulus = model.None
		}
	}
	return c.along == math.Round(v.Float("units"))
}

func (c *cortex) see(stimulus int) *activation {
	if stimulus < len(c.kept) && c.kept[stimulus].stimulus == stimulus {
		return &c.kept[stimulus]
	}
	return c.activate(stimulus)
}

func (c *cortex) activate(stimulus int) *activation {
	const negligible = 1e-20
	place := stimulus % len(c.kept)
	if c.kept[place].stimulus != stimulus {
		input, first := c.inputs[place], 0
		covisActivate(c, input, c.stimuli[stimulus])
		for len(input) > 0 && input[0] < negligible {
			input, first = input[1:], first+1
		}
		for len(input) > 0 && input[len(input)-1] < negligible {
			input = input[:len(input)-1]
		}
		c.kept[place] = activation{stimulus, first, input}
	}
	return &c.kept[place]
}

//vec:kernel covisActivate
func covisActivateGo(c *cortex, input, x []float64) {
	for i := range input {
		squares := 0.0
		for d := range x {
			offset := (x[d] - c.units[d][i]) * c.perUnit[d]
			squares += offset * offset
		}
		input[i] = vec.Exp(-vec.Min(squares*c.perSquaredWidth, 300)) // subnormal numbers are slow
	}
}

type proceduralParams struct {
	noise, rateGain, rateLoss, rateWeak, nmda, ampa float64
	cortex                                          *cortex
}

func (p *proceduralParams) tune(v model.Values) bool {
	p.noise, p.nmda, p.ampa = v.Float("striatal_noise"), v.Float("nmda"), v.Float("ampa")
	p.rateGain, p.rateLoss, p.rateWeak = v.Float("rate_gain"), v.Float("rate_loss"), v.Float("rate_weak")
	return p.cortex.tune(v)
}

// proceduralSystems is the implicit system of COVIS, for each learner of a group:
// a striatal unit for each category, which the cortex feeds.
type proceduralSystems struct {
	cortex   *cortex
	units    int       // of the cortex
	synapses []float64 // by learner, then category, then cortical unit

	predicted, reward, largestGap []float64
	first, second                 []float64 // S for the latest stimulus, before its noise
}

func newProceduralSystems(p *proceduralParams, learners int) *proceduralSystems {
	units, lists := len(p.cortex.units[0]), vec.Grid(5, learners, learners)
	return &proceduralSystems{p.cortex, units, make([]float64, learners*2*units), lists[0], lists[1], lists[2], lists[3], lists[4]}
}

func (p *proceduralSystems) of(n int) []float64 { return p.synapses[n*2*p.units:][:2*p.units] }

func (p *proceduralSystems) reset(n int, random *rand.Rand) {
	for i := range p.of(n) {
		p.of(n)[i] = .001 + .0025*random.Float64()
	}
	p.predicted[n], p.reward[n], p.largestGap[n] = 0, 0, 0
}

func (p *proceduralSystems) copy(to int, other *proceduralSystems, from int) {
	copy(p.of(to), other.of(from))
	p.predicted[to], p.reward[to], p.largestGap[to] = other.predicted[from], other.reward[from], other.largestGap[from]
	p.first[to], p.second[to] = other.first[from], other.second[from]
}

// activate sets S to Σ w · I. With few distinct stimuli, one unit is often all that a stimulus excites.
func (p *proceduralSystems) activate(stimulus []int) {
	for n, id := range stimulus {
		seen := p.cortex.see(id)
		if at := n*2*p.units + seen.first; len(seen.input) == 1 {
			p.first[n], p.second[n] = p.synapses[at]*seen.input[0], p.synapses[at+p.units]*seen.input[0]
		} else {
			p.first[n], p.second[n] = vec.Dot(seen.input, p.synapses[at:]), vec.Dot(seen.input, p.synapses[at+p.units:])
		}
	}
}

const baseDopamine = .2

// covisRewardGo scores the system on its own answer, and works out the factors of Δw.
//
//vec:kernel covisReward
func covisRewardGo(p *proceduralSystems, v *proceduralParams, s *covisScratch, label []float64) {
	noise := v.noise * (math.Sqrt2 / 2)
	for i := range label {
		first, second := p.first[i]+noise*(s.inSum[i]+s.inGap[i]), p.second[i]+noise*(s.inSum[i]-s.inGap[i])
		p.largestGap[i] = vec.Max(p.largestGap[i], math.Abs(first-second))
		answer, reward, predicted := 1.0, -1.0, p.predicted[i]+.025*(p.reward[i]-p.predicted[i])
		if first > second {
			answer = 0
		}
		if answer == label[i] {
			reward = 1
		}
		p.predicted[i], p.reward[i] = predicted, reward
		dopamine := vec.Min(vec.Max(baseDopamine+.8*(reward-predicted), 0), 1)
		s.strengthen[0][i], s.weaken[0][i] = strengthening(v, first, dopamine), weakening(v, first, dopamine)
		s.strengthen[1][i], s.weaken[1][i] = strengthening(v, second, dopamine), weakening(v, second, dopamine)
	}
}

// strengthening and weakening are the factors of [1 − w]⁺ and of w in Δw, for a striatal unit with the activation s.
func strengthening(v *proceduralParams, s, dopamine float64) float64 {
	return v.rateGain * vec.Max(s-v.nmda, 0) * vec.Max(dopamine-baseDopamine, 0)
}

func weakening(v *proceduralParams, s, dopamine float64) float64 {
	return v.rateLoss*vec.Max(s-v.nmda, 0)*vec.Max(baseDopamine-dopamine, 0) + v.rateWeak*vec.Max(v.nmda-s, 0)*vec.Max(s-v.ampa, 0)
}

func (p *proceduralSystems) learn(stimulus []int, strengthen, weaken [][]float64) {
	for k := range strengthen {
		strengthen, weaken := strengthen[k], weaken[k]
		for n, id := range stimulus {
			seen := p.cortex.see(id)
			if at := (2*n+k)*p.units + seen.first; len(seen.input) == 1 {
				p.synapses[at] = adjusted(p.synapses[at], seen.input[0], strengthen[n], weaken[n])
			} else {
				covisAdjust(p.synapses[at:], seen.input, strengthen[n], weaken[n])
			}
		}
	}
}

func adjusted(w, input, strengthen, weaken float64) float64 {
	return bounded(w + input*(strengthen*vec.Max(1-w, 0)-weaken*w))
}

//vec:kernel covisAdjust
func covisAdjustGo(synapses, input []float64, strengthen, weaken float64) {
	for i := range input {
		synapses[i] = adjusted(synapses[i], input[i], strengthen, weaken)
	}
}

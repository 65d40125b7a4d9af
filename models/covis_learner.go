package models

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.org/varicat/internal/engine/gauss"
	"example.org/varicat/internal/engine/lockstep"
	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// covis is one learner, as a group of one. It holds the values, which serve the larger groups that it makes too.
type covis struct {
	firstTrust, trustGain, trustLoss float64
	lapse                            float64
	rules                            *ruleParams
	procedural                       *proceduralParams

	own     *covisGroup
	scratch *covisScratch // for the larger groups
}

func newCOVIS(t *model.Task, v model.Values) model.Learner {
	l := &covis{rules: newRuleParams(t, v), procedural: &proceduralParams{cortex: newCortex(t, v)}}
	l.own = l.newGroup(make([]int, 1), make([]float64, 1), make([]float64, 1), make([]*rand.Rand, 1), newCOVISScratch(1))
	l.Tune(v)
	return l
}

func (l *covis) Tune(v model.Values) bool {
	l.firstTrust, l.trustGain, l.trustLoss = v.Float("trust"), v.Float("trust_gain"), v.Float("trust_loss")
	l.lapse = v.Float("lapse")
	l.rules.tune(v)
	return l.procedural.tune(v)
}

func (l *covis) UseRandom(random *rand.Rand)  { l.own.random[0] = random }
func (l *covis) Reset()                       { l.own.Reset() }
func (l *covis) CopyState(from model.Learner) { l.own.Copy(0, from.(*covis).own, 0) }

func (l *covis) Predict(s model.Stimulus, p []float64) {
	l.own.stimulus[0] = s.ID
	l.own.predict(p[:1], p[1:])
}

func (l *covis) Learn(_ model.Stimulus, f model.Feedback) {
	l.own.label[0], l.own.response[0] = float64(f.Category), float64(f.Response)
	l.own.Learn()
}

func (l *covis) State(facts []model.Fact) []model.Fact {
	facts = append(facts, fact("trust", model.None, model.None, l.own.trust[0]))
	for d := range l.rules.criterion {
		facts = append(facts, fact("rule", model.None, d, oneIf(l.rules.dimension[l.own.rules.current[0]] == d)))
	}
	return facts
}

func (l *covis) Lockstep(trial *lockstep.Trial) lockstep.Group {
	if l.scratch == nil {
		l.scratch = newCOVISScratch(lockstep.Size)
	}
	random, streams := make([]*rand.Rand, lockstep.Size), make([]rand.Rand, lockstep.Size)
	for n := range random {
		streams[n], random[n] = *rand.New(&trial.Random[n]), &streams[n]
		trial.Response[n] = model.None
	}
	return l.newGroup(trial.Stimulus[:], trial.Label[:], trial.Response[:], random, l.scratch)
}

// covisGroup is some learners. Each list has an element for each.
type covisGroup struct {
	one     *covis
	scratch *covisScratch

	stimulus        []int
	label, response []float64
	random          []*rand.Rand

	rules      *ruleSystems
	procedural *proceduralSystems
	trust      []float64

	// For the latest stimulus, by answer: the probability that the rule gives it,
	// and that the procedural system gives it with enough confidence to win.
	ruleSays, proceduralWins [][]float64
	chances                  []float64 // all of those
}

// covisScratch is what no learner keeps from Predict to Learn.
type covisScratch struct {
	h, farthest []float64   // of the rule
	bars        [][]float64 // Φ of these is the chances
	allBars     []float64

	whoWon, ruleAnswer []float64 // even random numbers
	inGap, inSum       []float64 // the noise of the striatal units: as quantiles, and then in SDs
	noise              []float64 // both of those

	right              []float64   // 1 if the rule was
	strengthen, weaken [][]float64 // by striatal unit
}

func newCOVISScratch(n int) *covisScratch {
	lists, bars, noise := vec.Grid(9, n, n), make([]float64, 4*n), make([]float64, 2*n)
	return &covisScratch{
		h: lists[0], farthest: lists[1], whoWon: lists[2], ruleAnswer: lists[3], right: lists[4], strengthen: lists[5:7], weaken: lists[7:],
		bars: slices.Collect(slices.Chunk(bars, n)), allBars: bars, inGap: noise[:n], inSum: noise[n:], noise: noise,
	}
}

func (l *covis) newGroup(stimulus []int, label, response []float64, random []*rand.Rand, scratch *covisScratch) *covisGroup {
	n := len(stimulus)
	chances := make([]float64, 4*n)
	rows := slices.Collect(slices.Chunk(chances, n))
	return &covisGroup{
		one: l, scratch: scratch, stimulus: stimulus, label: label, response: response, random: random,
		rules: newRuleSystems(l.rules, n), procedural: newProceduralSystems(l.procedural, n), trust: make([]float64, n),
		ruleSays: rows[:2], proceduralWins: rows[2:], chances: chances,
	}
}

func (g *covisGroup) Reset() {
	for n, random := range g.random {
		g.rules.reset(n, random)
		g.procedural.reset(n, random)
	}
	fill(g.trust, g.one.firstTrust)
}

func (g *covisGroup) Copy(to int, from lockstep.Particles, learner int) {
	other := from.(*covisGroup)
	g.trust[to] = other.trust[learner]
	for k := range 2 {
		g.ruleSays[k][to], g.proceduralWins[k][to] = other.ruleSays[k][learner], other.proceduralWins[k][learner]
	}
	g.rules.copy(to, other.rules, learner)
	g.procedural.copy(to, other.procedural, learner)
}

func (g *covisGroup) Lend(n int) model.Learner {
	g.one.own.Copy(0, g, n)
	return g.one
}

func (g *covisGroup) Predict(p [][]float64) { g.predict(p[0], p[1]) }

// predict integrates over the trial's noise.
func (g *covisGroup) predict(first, second []float64) {
	g.rules.apply(g.stimulus, g.scratch.h, g.scratch.farthest)
	g.procedural.activate(g.stimulus)
	covisBid(g, g.scratch, g.one.rules.noise, g.one.procedural.noise)
	gauss.Below(g.chances, g.scratch.allBars)
	covisCompete(g, first, second)
}

// covisBidGo works out how many SDs of noise each answer can bear.
//
//vec:kernel covisBid
func covisBidGo(c *covisGroup, s *covisScratch, ruleNoise, striatalNoise float64) {
	const slack = 1e-9 // so that rounding does not decide a stimulus on the criterion
	perSD := 1 / (math.Sqrt2 * striatalNoise)
	for i := range c.trust {
		h := s.h[i]
		z, confidence := -h/ruleNoise, vec.Min(math.Abs(h)/s.farthest[i], 1)
		if math.Abs(h) < slack {
			z, confidence = 0, 0
		}
		s.bars[0][i], s.bars[1][i] = z, -z

		// The procedural system's confidence is at most 1, so a rule that is trusted enough wins whatever the noise.
		bid, needed := c.trust[i]*confidence, vec.Inf()
		if bid < 1-c.trust[i] {
			needed = bid / (1 - c.trust[i]) * c.procedural.largestGap[i]
		}
		gap := c.procedural.first[i] - c.procedural.second[i]
		s.bars[2][i], s.bars[3][i] = (gap-needed)*perSD, (-gap-needed)*perSD
	}
}

//vec:kernel covisCompete
func covisCompeteGo(c *covisGroup, first, second []float64) {
	for i := range c.trust {
		ruleWins := vec.Max(1-c.proceduralWins[0][i]-c.proceduralWins[1][i], 0)
		first[i] = c.proceduralWins[0][i] + ruleWins*c.ruleSays[0][i]
		second[i] = c.proceduralWins[1][i] + ruleWins*c.ruleSays[1][i]
	}
}

// Learn draws the trial's noise, given the response that it led to, and scores each system on its own answer.
func (g *covisGroup) Learn() {
	s := g.scratch
	for n, random := range g.random {
		s.whoWon[n], s.ruleAnswer[n] = twoEven(random)
		s.inGap[n], s.inSum[n] = twoEven(random)
	}
	covisSettle(g, s, g.one)
	gauss.Quantiles(s.noise, s.noise)
	covisReward(g.procedural, g.one.procedural, s, g.label)
	g.procedural.learn(g.stimulus, s.strengthen, s.weaken)
	g.rules.learn(s.right, g.random)
}

// twoEven draws two numbers evenly from between 0 and 1, with 32 bits each.
func twoEven(random *rand.Rand) (a, b float64) {
	bits := random.Uint64()
	return (float64(uint32(bits>>32)) + .5) / (1 << 32), (float64(uint32(bits)) + .5) / (1 << 32)
}

// covisSettleGo draws which system won and what the rule answered, and confines the noise in the gap to what fits that.
//
//vec:kernel covisSettle
func covisSettleGo(c *covisGroup, s *covisScratch, l *covis) {
	kept, lapsed := 1-l.lapse/2, vec.Max(l.lapse/2, 1e-100)
	for i := range c.trust {
		ifFirst, ifSecond := 1.0, 1.0 // the probability of the response, by the model's answer
		if c.response[i] == 0 {
			ifFirst, ifSecond = kept, lapsed
		}
		if c.response[i] == 1 {
			ifFirst, ifSecond = lapsed, kept
		}
		winsFirst, winsSecond := c.proceduralWins[0][i], c.proceduralWins[1][i]
		saysFirst, saysSecond := c.ruleSays[0][i]*ifFirst, c.ruleSays[1][i]*ifSecond

		// From the lowest noise up: the procedural system wins with "second", the rule wins, the former wins with "first".
		from, span := winsSecond, vec.Max(1-winsFirst-winsSecond, 0)
		procedural := winsFirst*ifFirst + winsSecond*ifSecond
		mark := s.whoWon[i] * (procedural + span*(saysFirst+saysSecond))
		if mark < procedural { // then the response says nothing of the rule
			from, span, saysFirst, saysSecond = 0, winsSecond, c.ruleSays[0][i], c.ruleSays[1][i]
		}
		if mark < winsFirst*ifFirst {
			from, span = 1-winsFirst, winsFirst
		}
		s.inGap[i] = vec.Min(vec.Max(from+span*s.inGap[i], 0x1p-53), 1-0x1p-53)

		answer := 1.0
		if s.ruleAnswer[i]*(saysFirst+saysSecond) < saysFirst {
			answer = 0
		}
		trust := c.trust[i]
		if answer == c.label[i] {
			s.right[i], c.trust[i] = 1, trust+l.trustGain*(1-trust)
		} else {
			s.right[i], c.trust[i] = 0, trust-l.trustLoss*trust
		}
	}
}

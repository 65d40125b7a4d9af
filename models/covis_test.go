package models

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/sim"
	"example.org/varicat/study"
	"example.org/varicat/trials"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func covisCurve(t *testing.T, s *study.Study, learners int, set map[string]string) []sim.Accuracy {
	d := sim.New(s)
	return must(d.Blocks(t.Context(), must(d.Values(model.Spec{Model: COVIS(), Set: set})), sim.Options{Learners: learners, Seed: 1}))
}

// The curves are of 4,000 runs each of catlearn 1.1's slpCOVIS, whose errors are under .003.
// It had our defaults, with a cortical unit on each stimulus. Its envar was half our rule_noise.
func TestCOVISLearnsAsInCatlearn(t *testing.T) {
	for _, c := range []struct {
		relevant  int // features, of which most are 1 in the second category
		ruleNoise string
		want      []float64
	}{
		{1, "0", []float64{.8118, .9759, .9966, .9997, 1, 1, 1, 1, 1, 1, 1, 1}},
		{3, "0", []float64{.6772, .6808, .677, .681, .6861, .7055, .7194, .7264, .7385, .7422, .744, .748}},
		{1, ".5", []float64{.7835, .9061, .9172, .9235, .923, .9243, .9302, .9289, .9303, .9314, .9302, .9313}},
		{3, ".5", []float64{.6703, .6703, .6777, .6735, .6841, .7022, .7168, .7281, .7319, .7389, .7406, .744}},
	} {
		text := "dimensions: [a, b, c, d]\ncategories: [k0, k1]\nphases: [{name: learning, items: training, blocks: 12, feedback: true}]\nitems:\n"
		for i := range 16 {
			x := []float64{float64(i & 1), float64(i >> 1 & 1), float64(i >> 2 & 1), float64(i >> 3)}
			text += fmt.Sprintf("  - {name: s%d, at: [%v, %v, %v, %v], category: k%v}\n", i, x[0], x[1], x[2], x[3], math.Round(floats.Sum(x[:c.relevant])/float64(c.relevant)))
		}
		// A lapse must hide the model's answer without changing what it learns.
		for _, lapse := range []float64{0, .4} {
			set := map[string]string{"polarity": "low-first", "rule_noise": c.ruleNoise, "lapse": fmt.Sprint(lapse)}
			for block, got := range covisCurve(t, must(study.Parse("test", []byte(text))), 2000, set) {
				if want := (1-lapse)*c.want[block] + lapse/2; math.Abs(got.Correct.Value-want) > 4*math.Hypot(got.Correct.SE, .002) {
					t.Errorf("%d relevant features, %v, block %d: %v, want %v", c.relevant, set, block+1, got.Correct, want)
				}
			}
		}
	}
}

func TestCOVISLearnsARuleFasterThanAnIntegration(t *testing.T) {
	rule := covisCurve(t, must(study.Builtin("rule-based")), 100, nil)
	integration := covisCurve(t, must(study.Builtin("information-integration")), 100, nil)
	if !(rule[0].Correct.Value > integration[0].Correct.Value+.15 && rule[11].Correct.Value > .95 && integration[11].Correct.Value > .85) {
		t.Errorf("the rule gives %v, and the integration %v", rule, integration)
	}
}

// With full trust only the rules answer, so every history of them can be summed over.
func TestParticlesMatchAnEnumerationOfRules(t *testing.T) {
	const noise, lapse, perseveration, selection, gain, loss = .8, .1, 2, 1.5, .3, .2
	stimuli := [][]float64{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {1, 0}, {0, 1}}
	labels, responses := []int{0, 1, 1, 0, 1, 1}, []int{1, 1, 0, 0, 1, 0}
	var from func(trial, rule int, salience [4]float64) float64
	from = func(trial, rule int, salience [4]float64) (total float64) {
		if trial == len(stimuli) {
			return 1
		}
		h := (2*stimuli[trial][rule%2] - 1) * []float64{1, -1}[rule/2]
		for answer, sign := range []float64{-1, 1} {
			p, z := distuv.UnitNormal.CDF(sign*h/noise)*(lapse/2+(1-lapse)*oneIf(answer == responses[trial])), salience
			if answer == labels[trial] {
				z[rule] += gain
				total += p * from(trial+1, rule, z)
				continue
			}
			z[rule] = max(z[rule]-loss, 0)
			var next [4]float64
			for bonus := range 4 * 25 {
				y, count := z, float64(bonus/4)
				y[rule] += perseveration
				y[bonus%4] += count
				floats.AddScaled(next[:], distuv.Poisson{Lambda: selection}.Prob(count)/4/floats.Sum(y[:]), y[:])
			}
			for other, share := range next {
				total += p * share * from(trial+1, other, z)
			}
		}
		return total
	}
	want := 0.0
	for rule := range 4 {
		want += from(0, rule, [4]float64(slices.Repeat([]float64{.25}, 4))) / 4
	}

	table := &trials.Table{Dimensions: []string{"x", "y"}, Categories: []string{"A", "B"}, FeedbackKnown: true}
	var person trials.Person
	for i, x := range stimuli {
		person.Trials = append(person.Trials, trials.Trial{X: x, Shown: labels[i], Response: responses[i], Scored: true})
	}
	l := likelihood.NewReplay(table, person).Likelihood(likelihood.Options{Effort: 300})
	spec := model.Spec{Model: COVIS()}
	for name, value := range map[string]float64{
		"trust": 1, "trust_loss": 0, "rule_noise": noise, "lapse": lapse, "perseveration": perseveration, "selection": selection, "salience_gain": gain, "salience_loss": loss,
	} {
		spec = spec.Fix(model.Value{Name: name, Number: value})
	}
	near(t, "the likelihood", math.Exp(must(l.Log(t.Context(), must(l.Values(spec))))), want, .02)
}

// The one rule is right unless its noise reverses it, which happens on Φ(−1) of the trials, whatever the race then makes of it.
func TestARaceChangesNothingThatCOVISLearns(t *testing.T) {
	table, timed := &trials.Table{Dimensions: []string{"x"}, Categories: []string{"A", "B"}, FeedbackKnown: true}, COVIS()
	timed.TimeUnit = time.Second
	var person trials.Person
	for i := range 3 {
		person.Trials = append(person.Trials, trials.Trial{X: []float64{float64(i % 2)}, Shown: i % 2, Response: 1 - i%2, RT: 1, Scored: true})
	}
	l := likelihood.NewReplay(table, person).Likelihood(likelihood.Options{Effort: 100})
	v := must(l.Values(model.Spec{Model: timed, Set: map[string]string{"polarity": "low-first", "rule_noise": "1", "trust": "1", "trust_loss": ".1", "trust_gain": "0"}}))
	var trust float64
	if err := l.States(t.Context(), v, func(s likelihood.State) { trust = s.Facts[0].Value }); err != nil {
		t.Fatal(err)
	}
	near(t, "the trust after two trials", trust, math.Pow(1-.1*distuv.UnitNormal.CDF(-1), 2), .002)
	if v.BeforeRace().Traits().Responses {
		t.Error("a simulated learner is told who won the race")
	}
}

// plainCOVIS draws every noise as the equations have it, for one rule and the stimuli 0 and 1, which are their own categories.
// It returns the responses as bits.
func plainCOVIS(random *rand.Rand, stimuli []int, ruleNoise, striatalNoise, trust, lapse float64) (responses int) {
	var w [2][2]float64 // by stimulus and category
	for i := range 4 {
		w[i/2][i%2] = .001 + .0025*random.Float64()
	}
	var predicted, reward, largestGap float64
	for trial, x := range stimuli {
		rule := int(oneIf(float64(2*x-1) >= ruleNoise*random.NormFloat64()))
		s := [2]float64{w[x][0] + striatalNoise*random.NormFloat64(), w[x][1] + striatalNoise*random.NormFloat64()}
		procedural, gap := int(oneIf(s[1] >= s[0])), math.Abs(s[0]-s[1])
		largestGap = max(largestGap, gap)
		response := rule
		if trust < (1-trust)*gap/largestGap {
			response = procedural
		}
		if random.Float64() < lapse {
			response = random.IntN(2)
		}
		responses |= response << trial
		if rule == x {
			trust += .01 * (1 - trust)
		} else {
			trust -= .5 * trust
		}
		predicted += .025 * (reward - predicted)
		reward = 2*oneIf(procedural == x) - 1
		d := min(max(.2+.8*(reward-predicted), 0), 1)
		for k, old := range w[x] {
			above := max(s[k]-.0022, 0)
			w[x][k] += 2*above*max(d-.2, 0)*max(1-old, 0) - .19*above*max(.2-d, 0)*old - .02*max(.0022-s[k], 0)*max(s[k]-.001, 0)*old
		}
	}
	return responses
}

// The filter never draws a response, but each noise given the response. That must come to the same.
func TestParticlesMatchTheFrequenciesOfAPlainCOVIS(t *testing.T) {
	const people = 400_000
	stimuli, random := []int{0, 1, 0, 0, 1}, rand.New(rand.NewPCG(1, 2))
	counts := make([]float64, 1<<len(stimuli))
	for range people {
		counts[plainCOVIS(random, stimuli, 1.5, .05, .55, .1)]++
	}
	set := map[string]string{"polarity": "low-first", "rule_noise": "1.5", "striatal_noise": ".05", "trust": ".55", "trust_loss": ".5", "rate_gain": "2", "lapse": ".1"}
	table := &trials.Table{Dimensions: []string{"x"}, Categories: []string{"A", "B"}, FeedbackKnown: true}
	for responses, count := range counts {
		var person trials.Person
		for trial, x := range stimuli {
			person.Trials = append(person.Trials, trials.Trial{X: []float64{float64(x)}, Shown: x, Response: responses >> trial & 1, Scored: true})
		}
		l := likelihood.NewReplay(table, person).Likelihood(likelihood.Options{Effort: 200})
		got := people * math.Exp(must(l.Log(t.Context(), must(l.Values(model.Spec{Model: COVIS(), Set: set})))))
		if math.Abs(got-count) > 4*math.Sqrt(count)+.01*count {
			t.Errorf("the responses %05b are expected %.0f times, and came %v times", responses, got, count)
		}
	}
}

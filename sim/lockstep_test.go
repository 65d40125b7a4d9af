package sim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.org/varicat/internal/engine/lockstep"
	"example.org/varicat/model"
	"example.org/varicat/models"
	"example.org/varicat/study"
)

// alone hides that a learner can form a group.
type alone struct{ model.Learner }

// watched tells of each group that it forms.
type watched struct {
	model.Learner
	formed chan<- struct{}
}

func (w watched) Lockstep(trial *lockstep.Trial) lockstep.Group {
	c := w.Learner.(lockstep.Learner).Lockstep(trial)
	if c != nil {
		w.formed <- struct{}{}
	}
	return c
}

// randomStudy puts items on a small grid, so that some share a place.
func randomStudy(random *rand.Rand) *Design {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	dims, categories := 1+random.IntN(3), 2+random.IntN(3)
	var text strings.Builder
	fmt.Fprintf(&text, "title: x\ndimensions: [%s]\ncategories: [%s]\nitems:\n", "a,b,c"[:2*dims-1], "A,B,C,D"[:2*categories-1])
	at := func() string {
		return fmt.Sprintf("%d,%d,%d", random.IntN(5), random.IntN(5), random.IntN(5))[:2*dims-1]
	}
	for i := range categories + random.IntN(6) {
		fmt.Fprintf(&text, "  - {name: i%d, at: [%s], category: %c, count: %d}\n", i, at(), 'A'+i%categories, 1+random.IntN(3))
	}
	fmt.Fprintf(&text, "  - {name: probe, at: [%s]}\nphases:\n", at())
	for p := range 1 + random.IntN(3) {
		fmt.Fprintf(&text, "  - {name: p%d, blocks: %d, %s%s}\n", p, 1+random.IntN(4),
			pick("items: training, feedback: true", "items: training, observe: true", "items: [i0, i1], feedback: true"),
			pick("", "", ", order: listed", ", trials: 3"))
	}
	text.WriteString("  - {name: test, blocks: 1, items: all, feedback: false}\n")
	return parsed(text.String())
}

func TestLockstepAgreesWithLearnersOneByOne(t *testing.T) {
	const studies = 25
	random, o := rand.New(rand.NewPCG(1, 2)), Options{Learners: 2*lockstep.Size + 2, Seed: 1}
	cases := []model.Spec{
		{Model: models.AdaptiveExemplar()},
		{Model: models.AdaptiveExemplar(), Set: map[string]string{"rate": "1", "target": "5", "lapse": ".2"}},
		{Model: models.AdaptiveExemplar(), Set: map[string]string{"s0": ".01"}}, // underflows, so the group gives up
		{Model: models.AdaptiveExemplar(), Set: map[string]string{"centers": "known"}},
		{Model: models.AdaptivePrototype(), Set: map[string]string{"centers": "known"}},
		{Model: models.AdaptiveCluster(), Set: map[string]string{"centers": "known"}},
		{Model: models.ALCOVE(), Set: map[string]string{"rate_weights": ".2", "rate_attention": ".1"}},
		{Model: models.SUSTAIN()},
		{Model: models.SUSTAIN(), Set: map[string]string{"r": "0", "beta": "0", "eta": "1"}},
	}
	formed := make(chan struct{}, 2*studies*len(cases))
	for n := range studies {
		d := randomStudy(random)
		for _, spec := range cases {
			results := func(wrap func(model.Learner) model.Learner) (all []float64) {
				m := spec.Model
				m.New = func(t *model.Task, v model.Values) model.Learner { return wrap(spec.Model.New(t, v)) }
				v := values(d, m, spec.Set)
				for _, choice := range must(d.Items(t.Context(), v, o)) {
					for _, p := range choice.P {
						all = append(all, p.Value, float64(p.Learners))
					}
				}
				for _, block := range must(d.Blocks(t.Context(), v, o)) {
					all = append(all, block.Correct.Value)
				}
				return all
			}
			got := results(func(l model.Learner) model.Learner { return watched{l, formed} })
			for i, want := range results(func(l model.Learner) model.Learner { return alone{l} }) {
				if !(math.Abs(got[i]-want) < 1e-13) {
					t.Fatalf("study %d, %s %v: number %d is %v, and %v one by one", n, spec.Model.Name, spec.Set, i, got[i], want)
				}
			}
		}
	}
	if len(formed) < cap(formed)/2 {
		t.Errorf("only %d of %d runs formed a group", len(formed), cap(formed))
	}
}

// A random learner who needs its responses has the same streams in a group as alone.
func TestLockstepKeepsEachLearnersRandomNumbers(t *testing.T) {
	type sampler interface {
		model.Learner
		model.Sampler
	}
	hidden := models.COVIS()
	hidden.New = func(t *model.Task, v model.Values) model.Learner {
		return struct{ sampler }{models.COVIS().New(t, v).(sampler)}
	}
	for _, name := range []string{"five-four", "information-integration"} {
		d, o := New(must(study.Builtin(name))), Options{Learners: lockstep.Size + 1, Seed: 1}
		set := map[string]string{"rule_noise": ".3", "lapse": ".1"}
		grouped := values(d, models.COVIS(), set)
		if !d.learner(d.conditions[0], grouped).canLockstep() {
			t.Errorf("%s does not run in lockstep", name)
		}
		got, want := must(d.Blocks(t.Context(), grouped, o)), must(d.Blocks(t.Context(), values(d, hidden, set), o))
		if !slices.Equal(got, want) {
			t.Errorf("%s: the curve is %v, and %v one by one", name, got, want)
		}
	}
}

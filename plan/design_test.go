package plan

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.org/varicat/internal/checks"
	"example.org/varicat/internal/lab/task"
	"example.org/varicat/internal/run/job"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/models"
	"example.org/varicat/study"
)

// With one item in each category, exemplars and prototypes are the same thing,
// but for how often an item was seen. The search has to pull the twins apart.
const twins = `
dimensions: [length]
categories: [a, b]
items:
  - {name: A1, at: [100], category: a}
  - {name: A2, at: [100], category: a}
  - {name: B1, at: [200], category: b}
  - {name: B2, at: [200], category: b}
  - {name: T, at: [150]}
phases:
  - {name: learning, items: training, blocks: 1, observe: true}
  - {name: transfer, items: all, blocks: 12, feedback: false}
`

func TestDesignTellsExemplarsFromPrototypes(t *testing.T) {
	d := parsed(twins)
	gcm, prototype := alike(d, spec(models.GCM(), "c", ".05", "gamma", "1", "lapse", ".02")), alike(d, spec(models.Prototype(), "c", ".05", "lapse", ".02"))
	o := DesignOptions{Steps: 40, RecoverOptions: RecoverOptions{People: 40, Seed: 1}}
	got := must(Design(t.Context(), d, gcm, prototype, o))
	near(t, "the confusion as written", got.Written.Confusion.Value, .5, 0)
	if got.Found.Confusion.Value > .2 || !got.Written.Confusion.Gains() || got.Found.Trials > 64 {
		t.Errorf("found %+v", got.Found)
	}
	near(t, "the gain", got.Written.Confusion.Gain.Value, .5-got.Found.Confusion.Value, 1e-12)
}

func TestASearchIsTheSameOnAnyCores(t *testing.T) {
	d, o := parsed(twins), DesignOptions{Trials: 20}
	pair := []Population{alike(d, spec(models.GCM(), "gamma", "1", "lapse", ".02")), alike(d, spec(models.Prototype(), "lapse", ".02"))}
	p := must(newScorer(t.Context(), d, pair, o.RecoverOptions))
	b, starts, err := o.starts(d.Study())
	if err != nil {
		t.Fatal(err)
	}
	on := func(cores int) *study.Study {
		return must(p.best(job.With(t.Context(), job.Settings{Workers: cores}), b, starts, 8))
	}
	if one := on(1); !reflect.DeepEqual(one, on(6)) || reflect.DeepEqual(one, starts[0]) {
		t.Error("the number of cores changed the result, or nothing moved")
	}
}

func servable(s *study.Study) error {
	_, err := task.New(s, nil)
	return err
}

func TestMovesKeepToTheBounds(t *testing.T) {
	names := []string{"variability", "five-four", "shj", "inverse-base-rate", "variability-triad", "plane"}
	studies := map[string]*study.Study{"plane": parsed(plane).Study()}
	for _, name := range names[:len(names)-1] {
		studies[name] = builtin(name).Study()
	}
	checks.Property(t, func(t *rapid.T) {
		name := rapid.SampledFrom(names).Draw(t, "study")
		written := studies[name]
		before, o := written.Clone(), DesignOptions{Servable: servable, Trials: longest(written) + rapid.IntRange(0, 30).Draw(t, "more trials")}
		if name == "variability" || name == "plane" {
			o.Trials -= 20
			if o.KeepTraining = rapid.Bool().Draw(t, "keep"); !o.KeepTraining {
				o.Within = map[string][2]float64{written.Dimensions[0].Name: {rapid.Float64Range(10, 60).Draw(t, "from"), rapid.Float64Range(61, 500).Draw(t, "to")}}
			}
		}
		b, starts, err := o.starts(written)
		if err != nil {
			t.Fatal(err)
		}
		s, random := starts[0], seed.Rand(rapid.Uint64().Draw(t, "seed"))
		for range 5 {
			if next := b.move(s, random); next != nil {
				s = next
			}
		}
		s = must(study.Parse("design", must(s.Marshal())))
		if err := servable(s); err != nil || longest(s) > o.Trials || !reflect.DeepEqual(written, before) {
			t.Fatalf("%d trials, %v", longest(s), err)
		}
		for i, item := range s.Conditions[0].Items {
			if span, given := o.Within[s.Dimensions[0].Name]; given && (item.At[0] < span[0] || item.At[0] > span[1]) {
				t.Errorf("%v is outside %v", item, span)
			}
			if o.KeepTraining && item.Category != "" && !slices.Equal(item.At, written.Conditions[0].Items[i].At) {
				t.Errorf("%v moved", item)
			}
		}
	})
}

func TestBlocksThatACriterionSparesAreNotSpent(t *testing.T) {
	written := parsed(strings.Replace(plane, "blocks: 4, feedback: true", "blocks: 40, feedback: true, criterion: {accuracy: 0.8, blocks: 1}", 1)).Study()
	b, starts, err := DesignOptions{}.starts(written)
	if err != nil {
		t.Fatal(err)
	}
	s, random := starts[0], seed.Rand(1)
	for range 100 {
		if b.moveBlocks(s, random); s.Phases[1].Blocks > 2 {
			t.Fatalf("the test grew to %d blocks", s.Phases[1].Blocks)
		}
	}
}

func TestAStudyWithoutTestItemsGetsSome(t *testing.T) {
	_, starts, err := DesignOptions{}.starts(builtin("information-integration").Study())
	if err != nil {
		t.Fatal(err)
	}
	if s := starts[0]; len(s.Phases) != 2 || s.Phases[1].Feedback || len(s.Conditions[0].Items) != 308 || longest(s) > 600 {
		t.Errorf("the phases are %+v", s.Phases)
	}
}

func TestImpossibleDesignsAreRefused(t *testing.T) {
	length := func(from, to float64) map[string][2]float64 { return map[string][2]float64{"length": {from, to}} }
	for want, o := range map[string]DesignOptions{
		"a lower and then a higher": {Within: length(300, 100)},
		"could not show":            {Within: length(-50, 100), Servable: servable},
		`did you mean "length"`:     {Within: map[string][2]float64{"lngth": {1, 2}}},
		"the study takes 35":        {Trials: 34},
		"from 1 to 20000":           {Trials: 1e6},
		"cannot be kept":            {Within: length(100, 200), KeepTraining: true},
	} {
		refused(t, o.Check(builtin("variability").Study()), want)
	}
	refused(t, DesignOptions{KeepTraining: true}.Check(builtin("shj").Study()), "nothing to move")
}

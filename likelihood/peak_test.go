package likelihood_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/models"
	"example.org/varicat/trials"
)

// guesser meets a few stimuli many times, some without feedback. They respond with the label, or at random on a share of the trials.
func guesser(random *rand.Rand, categories int, share float64) *trials.Table {
	person := trials.Person{ID: "p"}
	for i := range 200 {
		item := random.IntN(12)
		trial := trials.Trial{X: []float64{float64(item), float64(item * item % 5)}, Category: item * categories / 12, Scored: true}
		if trial.Shown, trial.Response = trial.Category, trial.Category; i%50 > 30 {
			trial.Shown = trials.None
		}
		if random.Float64() < share {
			trial.Response = random.IntN(categories)
		}
		person.Trials = append(person.Trials, trial)
	}
	return &trials.Table{Dimensions: []string{"x", "y"}, Categories: []string{"A", "B", "C"}[:categories], People: []trials.Person{person}, FeedbackKnown: true}
}

// logOfPredictions goes trial by trial, and through the probabilities of all categories.
func logOfPredictions(t *testing.T, table *trials.Table, v model.Values) (log float64) {
	p := must(likelihood.NewReplay(table, table.People[0]).Predict(t.Context(), v))
	for i, trial := range table.People[0].Trials {
		log += math.Log(max(p[i*len(table.Categories)+trial.Response], likelihood.Least))
	}
	return log
}

func TestABatchOfLogsAgreesWithPredictions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, m := range []model.Model{models.GCM(), models.Density(), models.ALCOVE(), models.SUSTAIN(), models.AdaptiveExemplar(), models.Rational()} {
		table := guesser(random, 2+random.IntN(2), .3)
		l, _, _ := likelihood.New(table, table.People[0], likelihood.Options{})
		space := must(l.Space(model.Spec{Model: m, Free: []string{"bias"}}))
		settings, logs, x := make([]model.Values, 150), make([]float64, 150), make([]float64, len(space.Axes()))
		for n := range settings {
			for i := (len(x) - 2) * (n % 2); i < len(x); i++ { // every other one differs only in bias and lapse
				x[i] = random.Float64()
			}
			settings[n] = space.At(0, x)
		}
		if err := l.Logs(t.Context(), settings, logs); err != nil {
			t.Fatal(err)
		}
		for n, v := range settings {
			if want := logOfPredictions(t, table, v); !(math.Abs(logs[n]-want) < 1e-8) {
				t.Fatalf("%s, setting %d: got %v, want %v", m.Name, n, logs[n], want)
			}
		}
	}
}

func TestPeaksAreNoLowerThanAGrid(t *testing.T) {
	const least, most, steps = .05, 50.0, 24
	random := rand.New(rand.NewPCG(3, 4))
	for n := range 40 {
		m := []model.Model{models.GCM(), models.ALCOVE(), models.Prototype(), models.Density()}[n%4]
		table := guesser(random, 2+n/4%2, []float64{0, .1, .4, .9, 1}[n%5])
		l, _, _ := likelihood.New(table, table.People[0], likelihood.Options{})
		spec := model.Spec{Model: m}.Fix(model.Value{Name: "bias.A", Number: .2 + .4*random.Float64()})
		at := func(place, lapse float64) model.Values {
			return must(l.Values(spec.Fix(model.Value{Name: m.Gain, Number: least * math.Pow(most/least, place)}, model.Value{Name: "lapse", Number: lapse})))
		}
		over, grid := likelihood.Over{Lapses: []float64{0, 1}, Gains: math.Log(most / least)}, math.Inf(-1)
		if n%7 == 0 { // the lapse is fixed
			over.Lapses = nil
		}
		for i := range steps + 1 {
			for j := range steps + 1 {
				if lapse := float64(j) / steps; over.Lapses != nil || j == 3 {
					grid = max(grid, must(l.Log(t.Context(), at(float64(i)/steps, lapse*lapse))))
				}
			}
		}
		first := []model.Values{at(0, 1./64)}
		peak := must(l.Peaks(t.Context(), first, over))[0]
		if there := logOfPredictions(t, table, at(peak.Gain, peak.Lapse)); peak.Lapse < 1 && math.Abs(there-peak.Log) > 1e-8 || there < grid-.01 {
			t.Errorf("case %d, %s: got %+v, where the log-likelihood is %v; the grid has %v", n, m.Name, peak, there, grid)
		}
		over.Quick = true
		if quick := must(l.Peaks(t.Context(), first, over))[0]; quick.Log < peak.Log-.5 {
			t.Errorf("case %d, %s: the quick peak is %+v, beside %+v", n, m.Name, quick, peak)
		}
	}
}

func TestThePeakOfALearnerWhoLearnsNothingIsChance(t *testing.T) {
	table := guesser(rand.New(rand.NewPCG(1, 1)), 2, .2)
	l, _, _ := likelihood.New(table, table.People[0], likelihood.Options{})
	v := must(l.Values(model.Spec{Model: models.ALCOVE()}.With("rate_weights", "0")))
	peak := must(l.Peaks(t.Context(), []model.Values{v}, likelihood.Over{Lapses: []float64{0, 1}, Gains: 3}))[0]
	if want := -200 * math.Ln2; !(math.Abs(peak.Log-want) < 1e-9) || math.IsNaN(peak.Lapse) {
		t.Errorf("got %+v, want a log-likelihood of %v", peak, want)
	}
}

// A learner who teaches itself uses its gain in learning.
func TestTheGainIsNotFoundApartIfLearningUsesIt(t *testing.T) {
	table := guesser(rand.New(rand.NewPCG(1, 1)), 2, .2)
	l, _, _ := likelihood.New(table, table.People[0], likelihood.Options{})
	spec := model.Spec{Model: models.GCM()}
	if !l.FindsGain(must(l.Values(spec))) || l.FindsGain(must(l.Values(spec.With("unlabeled", ".5")))) {
		t.Error("it should be found for the plain GCM, and only for that")
	}
}

package varicat

import (
	"bytes"
	"context"
	"errors"
	"html"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"example.org/varicat/internal/format/table"
	"example.org/varicat/models"
	"example.org/varicat/study"
	"example.org/varicat/trials"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func csvOf(t *Table) string {
	var text strings.Builder
	_ = t.WriteCSV(&text)
	return text.String()
}

// typed runs a command on the texts of a command line, and returns what it prints.
func typed(c Command, texts map[string][]string) string {
	var out strings.Builder
	must(c.Run(context.Background(), Environment{Stdout: &out}, texts, nil))
	return out.String()
}

func simulated(ctx context.Context) *Result {
	return must(Simulate(ctx, SimulateOptions{Study: Path("five-four"), By: "trial", Learners: 2, ModelChoices: ModelChoices{Models: []string{"gcm"}}}))
}

func TestAGoCallIsTheSameRunAsItsCommandLine(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "-my trials.csv", csvOf(simulated(t.Context()).Table))
	printed := typed(fitCommand, map[string][]string{
		"data": {"-my trials.csv"}, "models": {"gcm", "guess"}, "set": {"attention=0.1,0.2,0.3,0.4", "lapse=0.02"}, "range": {"c=0.5:8"}, "out": {"typed"},
	})
	var steps atomic.Int32
	var notes []string
	fits := must(Fit(t.Context(), FitOptions{
		Data: []Input{Path("-my trials.csv")}, RunOptions: RunOptions{Out: "called"},
		ModelChoices: ModelChoices{
			Models: []string{"gcm", "guess"}, Set: Values{"lapse": 0.02, "attention": []float64{.1, .2, .3, .4}}, Range: Ranges{"c": {.5, 8}},
		},
		Environment: Environment{
			Notify:   func(note string) { notes = append(notes, note) },
			Progress: func(string, int) (step, stop func()) { return func() { steps.Add(1) }, func() {} },
		},
	}))
	files := filesIn(t, "called")
	if csvOf(fits.Table) != printed || !maps.Equal(files, filesIn(t, "typed")) {
		t.Error("the results differ")
	}
	line := "varicat fit --models gcm,guess --range c=0.5:8 --set attention=0.1,0.2,0.3,0.4 --set lapse=0.02 -- '-my trials.csv'"
	if !strings.Contains(html.UnescapeString(files["report.html"]), line) {
		t.Errorf("the report lacks %s", line)
	}
	if steps.Load() < 4 || len(notes) == 0 || !slices.Equal(notes, fits.Notes) {
		t.Errorf("%d steps, and notes %q", steps.Load(), notes)
	}
	for name, held := range fits.Tables {
		if csvOf(held) != files[name+".csv"] {
			t.Errorf("the table %s is not its file", name)
		}
	}
	for _, f := range fits.Figures {
		var svg bytes.Buffer
		var later Figure
		if err := errors.Join(later.UnmarshalBinary(must(f.MarshalBinary())), later.WriteSVG(&svg)); err != nil || svg.String() != files[f.Name+".svg"] {
			t.Errorf("the figure %s is not its file: %v", f.Name, err)
		}
	}
	if len(fits.Tables) < 2 || len(fits.Figures) == 0 {
		t.Errorf("%d tables and %d figures", len(fits.Tables), len(fits.Figures))
	}
}

func TestInputsInMemoryEqualTheirFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	gcm := ModelChoices{Models: []string{"gcm"}}
	people := simulated(t.Context())
	again := must(Simulate(t.Context(), SimulateOptions{Study: FromStudy(must(study.Builtin("five-four"))), By: "trial", Learners: 2, ModelChoices: gcm}))
	if csvOf(again.Table) != csvOf(people.Table) {
		t.Error("a study in memory gives other trials")
	}
	putFile(t, "trials.csv", csvOf(people.Table))
	read, _, err := trials.Read(t.Context(), []string{"trials.csv"}, trials.Options{Restart: "phase", Score: []string{"block!=2"}, Categories: []string{"B", "A"}})
	if err != nil {
		t.Fatal(err)
	}
	want := must(Fit(t.Context(), FitOptions{
		Data: []Input{Path("trials.csv")}, ModelChoices: gcm,
		DataOptions: DataOptions{Restart: "phase", Score: []string{"block!=2"}, Categories: []string{"B", "A"}},
	}))
	data := []Input{FromTrials(read)}
	if got := must(Fit(t.Context(), FitOptions{Data: data, ModelChoices: gcm})); csvOf(got.Table) != csvOf(want.Table) {
		t.Errorf("got\n%s\nwant\n%s", csvOf(got.Table), csvOf(want.Table))
	}
	if data[0] != FromTrials(read) {
		t.Error("the caller's options were changed")
	}
}

func TestAResultCarriesItsStudy(t *testing.T) {
	t.Chdir(t.TempDir())
	gcm := ModelChoices{Models: []string{"gcm"}, Set: Values{"c": 2}}
	lesson := must(Teach(t.Context(), TeachOptions{
		Study: must(Init(t.Context(), InitOptions{Study: Path("five-four")})), Trials: 9,
		PopulationOptions: PopulationOptions{ModelChoices: gcm}, SearchOptions: SearchOptions{Steps: 1},
	}))
	must(Simulate(t.Context(), SimulateOptions{Study: lesson, ModelChoices: gcm, Learners: 1}))
	if files := must(os.ReadDir(".")); len(files) > 0 {
		t.Errorf("%s was written", files[0].Name())
	}
}

func TestALongTableIsNotReplayedForFiguresThatNobodyAskedFor(t *testing.T) {
	guess := ModelChoices{Models: []string{"guess"}}
	for learners, drawn := range map[int]bool{2: true, 700: false} {
		people := must(Simulate(t.Context(), SimulateOptions{Study: Path("five-four"), By: "trial", Learners: learners, ModelChoices: guess}))
		replayed := must(Predict(t.Context(), PredictOptions{Data: []Input{people}, ModelChoices: guess}))
		if told := strings.Contains(strings.Join(replayed.Notes, ""), "only with --out"); len(replayed.Figures) > 0 != drawn || told == drawn {
			t.Errorf("%d trials gave %d figures, and the notes %q", people.Table.Len(), len(replayed.Figures), replayed.Notes)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	gcm := ModelChoices{Models: []string{"gcm"}}
	for want, o := range map[string]SimulateOptions{
		"name a study":             {ModelChoices: gcm},
		"<study>: it is nil":       {Study: (*Result)(nil), ModelChoices: gcm},
		"simulate takes no --free": {Study: Path("shj"), ModelChoices: ModelChoices{Models: gcm.Models, Free: []string{"r"}}},
		`unknown --by "items"`:     {Study: Path("shj"), ModelChoices: gcm, By: "items"},
		`unknown model "gcm"`:      {Study: Path("shj"), ModelChoices: gcm, Environment: Environment{Catalog: models.All()[:0]}},
	} {
		if result, err := Simulate(t.Context(), o); result != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Simulate(ctx, SimulateOptions{Study: Path("shj"), ModelChoices: gcm}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestColumnsAreTyped(t *testing.T) {
	source := table.New("t", 1, "id", "count", "measure", "flag", "mixed", "empty")
	source.Add("007", 1, 1, true, 0.5, nil)
	source.Add("007", nil, 2.5, false, "known", nil)
	held := collect(source)
	_ = source.Each(held.Row)
	for i, want := range []Kind{KindText, KindInt, KindFloat, KindBool, KindText, ""} {
		if c := held.Columns[i]; c.Kind != want {
			t.Errorf("%s is %q, want %q", c.Name, c.Kind, want)
		}
	}
	if count := held.Columns[1].Numbers(); count[0] != 1 || !math.IsNaN(count[1]) {
		t.Errorf("count is %v", count)
	}
	if got := slices.Concat(held.Columns[0].Texts(), held.Columns[4].Texts()); !slices.Equal(got, []string{"007", "007", "0.5", "known"}) {
		t.Errorf("got %q", got)
	}
}

func TestOptionsAreWellDeclared(t *testing.T) {
	for _, c := range Commands() {
		seen := map[string]bool{}
		for _, o := range c.Options() {
			if seen[o.Name] || o.Help == "" || !strings.Contains(o.Help, o.Value) {
				t.Errorf("%s --%s: it needs a name of its own, and help that holds its value %q", c.Name, o.Name, o.Value)
			}
			seen[o.Name] = true
		}
	}
}

// A name that is documented in two ways must be declared Distinct, or be known to mean the same.
func TestSharedNamesMeanTheSame(t *testing.T) {
	same := []string{"attention", "c", "noise", "s0"}
	docs := map[string]string{}
	for _, m := range models.All() {
		for _, p := range m.Params {
			if slices.Contains(m.Distinct, p.Name) || slices.Contains(same, p.Name) {
				continue
			}
			if doc, ok := docs[p.Name]; ok && doc != p.Doc {
				t.Errorf("%s.%s is %q, but elsewhere %q; rename it, or list it in the model's Distinct", m.Name, p.Name, p.Doc, doc)
			}
			docs[p.Name] = p.Doc
		}
	}
}

func TestAGroupFitServesAsFits(t *testing.T) {
	data := []Input{simulated(t.Context())}
	group := must(Infer(t.Context(), InferOptions{Data: data, ModelChoices: ModelChoices{Models: []string{"guess"}}}))
	replay := func(fits Input) string {
		return csvOf(must(Predict(t.Context(), PredictOptions{Data: data, Fits: fits})).Table)
	}
	if replay(group) != replay(group.Tables["participants"]) {
		t.Error("the result does not stand for its people")
	}
}

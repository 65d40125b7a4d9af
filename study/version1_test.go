package study

import (
	"reflect"
	"testing"
)

// Users keep their study files, so a file must mean in every release what it meant
// in the first. That includes the points that a sample draws, which are frozen here.
func TestFormat1StillMeansTheSame(t *testing.T) {
	want := &Study{
		Title: "Every key", Citation: "None.", Description: "A study that no one would run.",
		Dimensions: []Dimension{{Name: "size", Scale: Log}, {Name: "hue", Scale: Power, Exponent: 0.5, Unit: 2}},
		Categories: []string{"A", "B"},
		Conditions: []Condition{
			{Name: "listed", Items: []Item{{"S", []float64{10, 4}, "A", 3}, {"S", []float64{10, 4}, "B", 1}, {"T", []float64{20, 9}, "", 1}}},
			{Name: "drawn", Items: []Item{
				{"A_1", []float64{41.96905, 49.878948}, "A", 1},
				{"A_2", []float64{40.060526, 54.059152}, "A", 1},
				{"A_3", []float64{37.970424, 46.0619}, "A", 1},
				{"wide_1", []float64{57.059988, 49.559076}, "B", 1},
			}},
			{Name: "tabled", Items: []Item{{"a", []float64{1.5, 2}, "A", 2}, {"b", []float64{3, 4}, "B", 1}, {"T", []float64{5, 6}, "", 1}}},
		},
		Phases: []Phase{
			{Name: "look", Select: Training, Blocks: 1, Feedback: true, Observe: true, Listed: true},
			{Name: "learn", Select: Training, Blocks: 9, Trials: 5, Feedback: true, Criterion: &Criterion{Accuracy: 0.8, Blocks: 2}},
			{Name: "probe", Select: Named, Items: []string{"T", "S"}, Blocks: 1},
			{Name: "test", Select: All, Blocks: 1},
		},
		Effects: []Effect{{Name: "guessing", Claim: "T goes to A.", Margin: 0.02, Comparisons: []Comparison{{
			Higher: Quantity{Conditions: []string{"listed"}, Phase: "probe", Items: []string{"T"}, Category: "A"},
			Lower:  Quantity{Constant: 0.5},
		}}}},
		Browser: &Browser{
			Title: "Shapes", Consent: "You may stop at any time.", Instructions: "Sort the shapes.", Debriefing: "Thank you.",
			Prompt: "Which kind?", Right: "Yes, {label}.", Wrong: "No, {label}.",
			Labels: []string{"Dax", "Wug"}, Keys: []string{"f", "j"}, Counterbalance: new(true),
			Stimulus: "shape",
			Features: map[string]Feature{
				"size":  {Source: "size", From: []float64{0, 100}, To: []float64{40, 200}},
				"color": {Source: "hue", Values: []string{"white", "black"}},
				"form":  {Source: "square"},
			},
			Cues: map[string]string{"size": "Large"}, Images: "pictures/{item}.png",
			Shuffle: new(false), Calibrate: new(true), Sound: new(false),
			Timing:      Timing{Feedback: new(800), Gap: new(250), Observe: new(1500)},
			Phases:      map[string]BrowserPhase{"look": {Together: true}, "test": {Sums: 2, Instructions: new("Now without feedback.")}},
			IDParameter: "pid", Code: "DONE", Redirect: "https://example.org/done?id={id}",
		},
	}
	got, err := Load("testdata/version1/study.yaml")
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("error %v\ngot  %+v\nwant %+v", err, got, want)
	}
	readsBack(t, got)
}

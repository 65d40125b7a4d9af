package study

import (
	"reflect"
	"slices"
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

func TestTheKeysAddedToFormat1StillMeanTheSame(t *testing.T) {
	listed := []Item{{"a", []float64{100}, "A", 2}, {"b", []float64{200}, "B", 1}, {"T", []float64{150}, "B", 0}}
	withNew := func(first, second float64) []Item {
		return slices.Concat(listed, []Item{{"new_1", []float64{first}, "A", 1}, {"new_2", []float64{second}, "A", 1}})
	}
	want := &Study{
		Dimensions: []Dimension{{Name: "pitch"}}, Categories: []string{"A", "B"},
		Conditions: []Condition{
			{Name: "plain", Items: listed},
			{Name: "drawn", Items: withNew(113.65104, 134.66194), Fresh: []Sample{{Name: "new", N: 2, Mean: []float64{120}, SD: []float64{10}}}},
		},
		Experience: []Item{{"known", []float64{90}, "A", 5}},
		Sets:       map[string][]string{"ends": {"a", "b"}}, Counterbalanced: true,
		Phases: []Phase{
			{Name: "first", Conditions: []string{"plain"}, Restart: true, Select: Named, Items: []string{"a", "b"}, Blocks: 4, Feedback: true, FeedbackShare: 0.5, Blocked: true},
			{Name: "first", Conditions: []string{"drawn"}, Restart: true, Select: Named, Items: []string{"a", "b", "new_1", "new_2"}, Blocks: 4, Feedback: true, Stay: new(0.75)},
			{Name: "second", Restart: true, Select: Training, Blocks: 9, Feedback: true, Criterion: &Criterion{InARow: 6}},
			{Name: "test", Select: Named, Items: []string{"T"}, Blocks: 1},
		},
		Browser: &Browser{
			Language: "de", Words: map[string]string{"agree": "Einverstanden"}, Minutes: 5, Stimulus: "audio", Audio: "sounds/{item}.wav",
			Timing: Timing{Fixation: new(500), Stimulus: new(200), Mask: new(100), Deadline: new(3000), Delay: new(250)},
			Ask:    []string{"category", "confidence"}, Points: 5, Breaks: 20, Progress: "bar",
			Phases: map[string]BrowserPhase{"test": {Ask: []string{"old", "typicality"}, Timing: Timing{Deadline: new(0)}}},
			Check:  []Question{{Text: "How many kinds are there?", Choices: []string{"two", "three"}, Answer: "two"}},
			Questionnaire: []Question{
				{Name: "age", Text: "How old are you?", Number: []float64{18, 99}},
				{Name: "hand", Text: "Which hand?", Choices: []string{"left", "right"}},
				{Name: "effort", Text: "How hard was it?", Scale: 7, Ends: []string{"easy", "hard"}},
				{Name: "remark", Text: "Anything else?", Optional: true},
			},
		},
	}
	got, err := Load("testdata/version1-0.2.0/study.yaml")
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("error %v\ngot  %+v\nwant %+v", err, got, want)
	}
	if items := got.ItemsFor(1, 3); !reflect.DeepEqual(items, withNew(104.82745, 122.81831)) {
		t.Errorf("the person with seed 3 meets %+v", items)
	}
	readsBack(t, got)
}

func TestDotPatternsStayTheSame(t *testing.T) {
	want := []Item{
		{"A", []float64{12, 19, 39, 34}, "A", 0},
		{"near_1", []float64{10, 19, 32, 33}, "A", 1},
		{"near_2", []float64{12, 19, 38, 36}, "A", 1},
		{"far_1", []float64{13, 13, 24, 24}, "B", 1},
	}
	got, err := Load("testdata/version1-0.2.0/dots.yaml")
	if err != nil || !reflect.DeepEqual(got.Conditions[0].Items, want) {
		t.Fatalf("error %v; got %+v", err, got)
	}
}

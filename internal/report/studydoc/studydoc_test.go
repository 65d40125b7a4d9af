package studydoc

import (
	"fmt"
	"strings"
	"testing"

	"example.org/varicat/internal/checks"
	"example.org/varicat/study"
)

func TestManualIsCurrent(t *testing.T) {
	var list strings.Builder
	for _, name := range study.Builtins() {
		s, err := study.Builtin(name)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&list, "| `%s` | %d | %s | %s |\n", name, Trials(s), s.Description, s.Citation)
	}
	checks.Generated(t, "../../../docs/studies.md", "\n| study | trials | design | source |\n|---|--:|---|---|\n"+list.String())
}

func TestDesign(t *testing.T) {
	s, err := study.Parse("test", []byte(`
dimensions: [{name: size, scale: log}, {name: loudness, scale: power, exponent: 0.6}]
categories: [A, B]
conditions:
  - {name: one, items: [{name: a, at: [1, 1], category: A}]}
  - {name: two, items: [{name: a, at: [1, 1], category: A, count: 2}, {name: b, at: [2, 2], category: B}]}
phases:
  - {name: look, items: [b], trials: 4, observe: true, order: listed}
  - {name: learn, items: all, blocks: 5, feedback: true, criterion: {accuracy: 0.9, blocks: 2}}
`))
	if err != nil {
		t.Fatal(err)
	}
	want := "[{dimensions size (log), loudness (power 0.6)} {categories A, B} {conditions one (1 item), two (2 items)} " +
		"{phase look 1 block of 0 to 4 trials in the listed order, observed without a response} " +
		"{phase learn 5 blocks of 1 to 3 trials, with feedback; ends early after 2 blocks in a row with an accuracy of at least 0.9}]"
	if got := fmt.Sprint(Design(s)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := Trials(s); got != 4+5*3 {
		t.Errorf("%d trials, want 19", got)
	}
}

package study_test

import (
	"fmt"

	"example.org/varicat/study"
)

// A fault in a study is reported with its place and the likely fix.
func ExampleParse() {
	_, err := study.Parse("lines.yaml", []byte(`dimensions: [length]
categories: [short, long]
items:
  - {name: S, at: [100], category: short}
  - {name: L, at: [200], category: lnog}
phases: [{name: learning, items: training, feedback: true}]
`))
	fmt.Println(err)
	// Output: lines.yaml:5:36: unknown category "lnog"; did you mean "long"? Choose from: short, long
}

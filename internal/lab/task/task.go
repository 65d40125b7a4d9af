// Package task turns a study into what a participant's browser shows, and
// follows a participant through it. It decides what the page may know, and when.
package task

import (
	"cmp"
	"slices"

	"example.org/varicat/internal/format/yamlfile"
	"example.org/varicat/study"
)

var usualIDParameters = []string{"PROLIFIC_PID", "sona_id", "survey_code", "participant", "id"}

// Task is a study that is ready for the browser.
type Task struct {
	Study   *study.Study // with every default of its Browser filled in
	Wording int          // its number among the database's versions of the study

	browser  *study.Browser
	kind     *kind
	levels   [][]float64 // by dimension: its distinct values, rising, with the limits of fresh samples
	features []feature
	files    map[string]file // by path
	phases   []phase
	ratings  map[string]Question // those that some phase asks
	texts    map[string]string   // of the study's language
	scenes   []Scene
	notes    []string

	idParameters [][]string // where a link has the id: under this wording, and then under earlier ones
}

// New fills in the defaults and checks the study for the browser. It reads
// pictures and sounds through read. A fault in the study is a [yamlfile.Problem].
func New(s *study.Study, read func(path string) ([]byte, error)) (*Task, error) {
	t, err := build(s, read)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(t.checkVisible(), t.checkFiles()); err != nil {
		return nil, yamlfile.At(err, "browser")
	}
	return t, nil
}

// build is New without the checks that a stored study need not pass, as it may have been run before they were made.
func build(s *study.Study, read func(path string) ([]byte, error)) (*Task, error) {
	s = s.Clone()
	if s.Browser == nil {
		s.Browser = new(study.Browser)
	}
	b := s.Browser
	t := &Task{Study: s, browser: b, levels: levelsOf(s), idParameters: [][]string{usualIDParameters}}
	if b.IDParameter != "" {
		t.idParameters[0] = []string{b.IDParameter}
	}
	// Each step relies on those before it.
	loadFiles := func() error { return t.loadFiles(read) }
	for _, step := range []func() error{t.chooseStimulus, t.setFeatures, t.checkStimulus, t.setLabels, t.setWords, t.setPhases, loadFiles} {
		if err := step(); err != nil {
			return nil, yamlfile.At(err, "browser")
		}
	}
	t.setTexts()
	t.scenes = t.largestScenes()
	return t, nil
}

// Notes lists what the researcher should know before recruiting.
func (t *Task) Notes() []string { return t.notes }

func levelsOf(s *study.Study) [][]float64 {
	levels := make([][]float64, len(s.Dimensions))
	for _, c := range s.Conditions {
		for _, item := range slices.Concat(c.Items, extremes(c)) {
			for d, x := range item.At {
				levels[d] = append(levels[d], x)
			}
		}
	}
	for d := range levels {
		slices.Sort(levels[d])
		levels[d] = slices.Clone(slices.Compact(levels[d]))
	}
	return levels
}

// extremes returns the lowest and the highest item that each fresh sample can have.
func extremes(c study.Condition) (items []study.Item) {
	for _, sample := range c.Fresh {
		low, high := sample.Limits()
		name := sample.Items(c)[0].Name
		items = append(items, study.Item{Name: name, At: low}, study.Item{Name: name, At: high})
	}
	return items
}

// Namings is the number of ways in which the categories are named. Naming n
// moves each category n labels along, so that over all of them every category
// has every label and key once.
func (t *Task) Namings() int {
	if *t.browser.Counterbalance {
		return len(t.Study.Categories)
	}
	return 1
}

// Label is what people under a naming call a category. It is empty for none.
func (t *Task) Label(naming int, category string) string {
	k := slices.Index(t.Study.Categories, category)
	if k < 0 {
		return ""
	}
	return t.browser.Labels[(k+naming)%len(t.browser.Labels)]
}

// category is the inverse of Label, for an index into the labels.
func (t *Task) category(naming, label int) string {
	n := len(t.Study.Categories)
	return t.Study.Categories[(label-naming+n)%n]
}

// Naming describes a naming: "low=B, high=A".
func (t *Task) Naming(naming int) string {
	return pairs(t.Study.Categories, func(k int) string { return t.Label(naming, t.Study.Categories[k]) })
}

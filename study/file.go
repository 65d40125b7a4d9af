package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.org/varicat/internal/format/yamlfile"
)

const (
	fileFormat      = 1
	onlyCondition   = "main" // the name of the condition of a study that lists none
	counterbalanced = "counterbalanced"
)

// file is a study as it is written. Package yamlfile explains the tags.
type file struct {
	Format      *int                `yaml:"format"`
	Title       string              `yaml:"title"`
	Citation    string              `yaml:"citation"`
	Description string              `yaml:"description"`
	Dimensions  []Dimension         `yaml:"dimensions,required"`
	Categories  []string            `yaml:"categories,required"`
	Seed        *int                `yaml:"seed"`
	Items       *itemSource         `yaml:"items"`
	Conditions  []conditionEntry    `yaml:"conditions"`
	Experience  *itemSource         `yaml:"experience"`
	Sets        map[string][]string `yaml:"sets"`
	Problems    string              `yaml:"problems,lower"`
	Phases      []phaseEntry        `yaml:"phases,required"`
	Browser     *Browser            `yaml:"browser"`
	Effects     []Effect            `yaml:"effects"`
}

type conditionEntry struct {
	Name  string      `yaml:"name,required,scalar"`
	Items *itemSource `yaml:"items"`
}

type itemSource struct {
	File    string      `yaml:",scalar"` // the name of a table, or its text
	Entries []itemEntry `yaml:",list"`
}

// itemEntry is one item, or with a mean or a distortion a sample of items.
type itemEntry struct {
	Name     string    `yaml:"name"`
	At       []float64 `yaml:"at"`
	Category string    `yaml:"category"`
	Count    *int      `yaml:"count"`

	Mean        []float64   `yaml:"mean"`
	SD          []float64   `yaml:"sd"`
	Correlation [][]float64 `yaml:"correlation"`
	Covariance  [][]float64 `yaml:"covariance"`
	N           *int        `yaml:"n"`
	Exact       *bool       `yaml:"exact"`
	Fresh       bool        `yaml:"fresh"`

	Prototype  string   `yaml:"prototype"`
	Distortion *float64 `yaml:"distortion"`
}

type phaseEntry struct {
	Name       string          `yaml:"name,required"`
	Conditions []string        `yaml:"conditions"`
	Restart    bool            `yaml:"restart"`
	Items      selection       `yaml:"items,required"`
	Blocks     *int            `yaml:"blocks"`
	Trials     *int            `yaml:"trials"`
	Feedback   *yamlfile.Share `yaml:"feedback"`
	Observe    bool            `yaml:"observe"`
	Order      string          `yaml:"order,lower"`
	Stay       *float64        `yaml:"stay"`
	Criterion  *criterionEntry `yaml:"criterion"`
}

type selection struct {
	Word  string   `yaml:",scalar"`
	Names []string `yaml:",list"`
}

type criterionEntry struct {
	Accuracy *float64 `yaml:"accuracy,scalar"`
	Blocks   *int     `yaml:"blocks"`
	InARow   *int     `yaml:"in_a_row"`
}

// given returns the value of a key, or its default if it was left out.
func given[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}

func (e phaseEntry) phase() (p Phase, err error) {
	p = Phase{
		Name: e.Name, Conditions: e.Conditions, Restart: e.Restart, Select: Named, Items: e.Items.Names, Blocks: given(e.Blocks, 1), Trials: given(e.Trials, 0),
		Feedback: e.Observe, Observe: e.Observe, Listed: e.Order == "listed", Blocked: e.Order == "blocked", Stay: e.Stay,
	}
	if e.Feedback != nil {
		if p.Feedback = *e.Feedback > 0; *e.Feedback < 1 {
			p.FeedbackShare = float64(*e.Feedback)
		}
	}
	if word := Selection(strings.ToLower(e.Items.Word)); word == Training || word == All {
		p.Select = word
	} else if word != "" {
		p.Items = []string{e.Items.Word}
	}
	switch orders := []string{"shuffled", "listed", "blocked"}; {
	case e.Feedback == nil && !e.Observe:
		return p, errors.New(`the phase does not say whether it gives feedback; add "feedback: true" or "feedback: false"`)
	case e.Criterion != nil && e.Blocks == nil:
		return p, errors.New(`a phase with a criterion needs the most blocks that it may take; add "blocks: 20", say`)
	case given(e.Trials, 1) < 1:
		return p, yamlfile.Errorf("trials", "trials is %d; give 1 or more, or leave it out to show each item once a block", p.Trials)
	case e.Order == "interleaved":
		return p, yamlfile.Errorf("order", `unknown order "interleaved"; write "stay: 0" for a change of category on every trial, or "order: shuffled"`)
	case e.Order != "" && !slices.Contains(orders, e.Order):
		return p, yamlfile.Unknown("order", "order", e.Order, orders)
	case e.Criterion != nil:
		p.Criterion, err = e.Criterion.criterion()
	}
	return p, yamlfile.At(err, "criterion")
}

func (e criterionEntry) criterion() (*Criterion, error) {
	switch {
	case e.InARow == nil && e.Accuracy != nil:
		return &Criterion{Accuracy: *e.Accuracy, Blocks: given(e.Blocks, 1)}, nil
	case e.InARow == nil || e.Accuracy != nil || e.Blocks != nil:
		return nil, errors.New("a criterion is either {accuracy: 0.9, blocks: 2} or {in_a_row: 10}")
	case *e.InARow < 1:
		return nil, yamlfile.Errorf("in_a_row", "in_a_row is %d; give 1 or more", *e.InARow)
	}
	return &Criterion{InARow: *e.InARow}, nil
}

// Marshal writes a study file that [Parse] reads back equal to s. The file
// stands alone: it lists the items that were read from a table, or drawn once for everyone.
func (s *Study) Marshal() ([]byte, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	tooLong := fmt.Errorf("with every item listed, the study passes the limit of %d MiB for a study file; use fewer items", maxBytes>>20)
	if s.leastBytes() > maxBytes {
		return nil, tooLong
	}
	f := file{
		Format: new(fileFormat), Title: s.Title, Citation: s.Citation, Description: s.Description,
		Dimensions: s.Dimensions, Categories: s.Categories, Sets: s.Sets, Effects: s.Effects, Browser: s.Browser,
	}
	if s.Counterbalanced {
		f.Problems = counterbalanced
	}
	for _, c := range s.Conditions {
		f.Conditions = append(f.Conditions, conditionEntry{Name: c.Name, Items: sourceOf(c)})
	}
	if len(f.Conditions) == 1 && f.Conditions[0].Name == onlyCondition {
		f.Items, f.Conditions = f.Conditions[0].Items, nil
	}
	if s.Experience != nil {
		f.Experience = sourceOf(Condition{Items: s.Experience})
	}
	for _, p := range s.Phases {
		f.Phases = append(f.Phases, entryOf(p))
	}
	data, err := yamlfile.Encode(f)
	if len(data) > maxBytes {
		return nil, tooLong
	}
	return data, err
}

// leastBytes is a lower bound on the file's size, which spares writing a hopeless one.
func (s *Study) leastBytes() int {
	n, digits := 0, []byte{}
	for _, c := range s.Conditions {
		for _, item := range c.Items {
			n += len("  - {name: , at: }\n") + len(item.Name) + len(item.Category)
			for _, x := range item.At {
				digits = strconv.AppendFloat(digits[:0], x, 'g', -1, 64)
				n += len(digits) + len(", ")
			}
		}
	}
	return n
}

func sourceOf(c Condition) *itemSource {
	fresh := map[string]Sample{} // by the name of its first item
	for _, g := range c.Fresh {
		fresh[sampleItem(g.Name, 0)] = g
	}
	var entries []itemEntry
	for i := 0; i < len(c.Items); i++ {
		item := c.Items[i]
		e := itemEntry{Name: item.Name, At: item.At}
		if g, ok := fresh[item.Name]; ok {
			e, i = g.entry(), i+g.N-1
		}
		if e.Category = item.Category; item.Count != 1 {
			e.Count = &item.Count
		}
		entries = append(entries, e)
	}
	return &itemSource{Entries: entries}
}

func entryOf(p Phase) phaseEntry {
	e := phaseEntry{
		Name: p.Name, Conditions: p.Conditions, Restart: p.Restart, Items: selection{Word: string(p.Select)},
		Blocks: &p.Blocks, Feedback: new(yamlfile.Share(0)), Observe: p.Observe, Stay: p.Stay,
	}
	if p.Feedback {
		*e.Feedback = yamlfile.Share(cmp.Or(p.FeedbackShare, 1))
	}
	if p.Select == Named {
		e.Items = selection{Names: p.Items}
	}
	if p.Trials != 0 {
		e.Trials = &p.Trials
	}
	if p.Listed {
		e.Order = "listed"
	} else if p.Blocked {
		e.Order = "blocked"
	}
	if c := p.Criterion; c != nil && c.InARow > 0 {
		e.Criterion = &criterionEntry{InARow: &c.InARow}
	} else if c != nil {
		e.Criterion = &criterionEntry{Accuracy: &c.Accuracy, Blocks: &c.Blocks}
	}
	return e
}

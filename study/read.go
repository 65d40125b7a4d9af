package study

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.org/varicat/internal/format/yamlfile"
	"example.org/varicat/internal/run/seed"
)

// reader turns a study file into a Study, and remembers where each item came
// from, so that a fault that Validate finds can be shown at its line.
type reader struct {
	name string
	open func(path string) (io.ReadCloser, error) // nil if the file must stand alone
	note func(string)

	tables  map[string]*itemTable
	doc     *yamlfile.Document
	file    file
	study   Study
	origins [][]origin          // by condition and item
	items   int                 // so far, in all conditions
	samples map[string][]string // the items of each sample
}

// origin says where an item was written.
type origin struct {
	table  string // the table's file, or empty for the study file
	place  int    // its line in the table, or its entry in the list
	shared bool   // the list is the one at the top level
}

func (r *reader) read(data []byte) (*Study, error) {
	var err error
	if r.doc, err = yamlfile.Parse(shown(r.name), data, maxBytes); err != nil {
		return nil, err
	}
	// This comes first because a later format may have keys that are unknown here.
	if format, ok := r.doc.Number("format"); ok && format != fileFormat {
		err = yamlfile.Errorf("format", "the file has format %g, but this varicat reads format %d; update varicat", format, fileFormat)
	} else {
		err = r.doc.Decode(&r.file)
	}
	if err == nil {
		err = r.build()
	}
	if err == nil {
		err = r.trace(r.study.Validate())
	}
	if err != nil {
		return nil, r.doc.Locate(err)
	}
	return new(r.study), nil
}

func (r *reader) build() error {
	f, s := &r.file, &r.study
	*s = Study{
		Title: f.Title, Citation: f.Citation, Description: f.Description,
		Dimensions: f.Dimensions, Categories: f.Categories, Sets: f.Sets, Counterbalanced: f.Problems == counterbalanced,
		Effects: f.Effects, Browser: f.Browser,
	}
	r.samples = map[string][]string{}
	if f.Problems != "" && f.Problems != "listed" && !s.Counterbalanced {
		return yamlfile.Unknown("problems", "order of problems", f.Problems, []string{"listed", counterbalanced})
	}
	if err := s.checkSpace(); err != nil {
		return err
	}
	if err := r.addConditions(); err != nil {
		return err
	}
	r.noteUnusedRows()
	err := yamlfile.Each("phases", f.Phases, func(e phaseEntry) error {
		p, err := e.phase()
		s.Phases = append(s.Phases, p)
		return err
	})
	if err != nil {
		return err
	}
	if err := r.expandNames(); err != nil {
		return err
	}
	return yamlfile.At(r.addExperience(), "experience") // last, so that its samples' names stand for nothing in a phase
}

func (r *reader) addConditions() error {
	f := &r.file
	conditions := f.Conditions
	switch {
	case conditions != nil:
	case f.Items == nil:
		return yamlfile.Errorf("items", `the study has no items; add "items:", or "conditions:" with items in each`)
	case f.Items.File == "":
		conditions = []conditionEntry{{Name: onlyCondition}}
	default:
		t, err := r.table(f.Items.File)
		if err != nil {
			return yamlfile.At(err, "items")
		}
		for _, name := range t.conditions {
			conditions = append(conditions, conditionEntry{Name: name})
		}
		if conditions == nil {
			conditions = []conditionEntry{{Name: onlyCondition}}
		}
	}
	for i, e := range conditions {
		r.study.Conditions, r.origins = append(r.study.Conditions, Condition{Name: e.Name}), append(r.origins, nil)
		if f.Items == nil && e.Items == nil {
			return yamlfile.At(errors.New(`items is missing from the condition; add "items: ..." to it, or at the top level for all conditions`), "conditions", i)
		}
		if err := r.addItems(f.Items, true); err != nil {
			return err
		}
		if err := r.addItems(e.Items, false); err != nil {
			return yamlfile.At(err, "conditions", i)
		}
		r.dropEmptyLabels()
	}
	return nil
}

// condition returns the one that is being read.
func (r *reader) condition() *Condition { return &r.study.Conditions[len(r.study.Conditions)-1] }

func (r *reader) addItems(source *itemSource, shared bool) error {
	switch {
	case source == nil:
		return nil
	case source.File != "":
		return yamlfile.At(r.addTable(source.File), "items")
	}
	for i, entry := range source.Entries {
		items, err := r.expand(entry)
		if err == nil && shared { // each condition gets a copy, so a short file can stand for many
			err = r.study.checkSize(r.items + len(items))
		}
		if err != nil {
			return yamlfile.At(err, "items", i)
		}
		r.add(origin{place: i, shared: shared}, items...)
	}
	return nil
}

func (r *reader) add(from origin, items ...Item) {
	c, origins := r.condition(), &r.origins[len(r.origins)-1]
	c.Items = append(c.Items, items...)
	for range items {
		*origins = append(*origins, from)
	}
	r.items += len(items)
}

// dropEmptyLabels leaves out a count of 0 for a stimulus that is shown in another category, as in a table of frequencies.
func (r *reader) dropEmptyLabels() {
	c, origins := r.condition(), &r.origins[len(r.origins)-1]
	if !slices.ContainsFunc(c.Items, func(item Item) bool { return item.Count == 0 }) {
		return
	}
	shown := map[string]Item{}
	for _, item := range c.Items {
		if item.Count > 0 {
			shown[item.Name] = item
		}
	}
	kept := 0
	for i, item := range c.Items {
		other, ok := shown[item.Name]
		if item.Count != 0 || !ok || !slices.Equal(item.At, other.At) || !slices.Contains(r.study.Categories, item.Category) {
			c.Items[kept], (*origins)[kept] = item, (*origins)[i]
			kept++
		}
	}
	c.Items, *origins = c.Items[:kept], (*origins)[:kept]
}

// expand returns the items that an entry stands for.
func (r *reader) expand(e itemEntry) ([]Item, error) {
	item := Item{Name: e.Name, At: slices.Clone(e.At), Category: e.Category, Count: given(e.Count, 1)}
	if e.Prototype != "" || e.Distortion != nil {
		return r.dotPatterns(e, item)
	}
	if e.Mean == nil && e.SD == nil && e.Correlation == nil && e.Covariance == nil && e.N == nil && e.Exact == nil && !e.Fresh {
		return []Item{item}, nil
	}
	switch {
	case e.At != nil:
		return nil, yamlfile.Errorf("at", "give either at, for one item, or mean, sd and n, for a sample; count repeats one item")
	case e.Name == "" && e.Category == "":
		return nil, errors.New("a sample needs a category or, if it is of test items, a name")
	case given(e.N, 0) < 1:
		return nil, yamlfile.Errorf("n", `a sample needs the number of items to draw, such as "n: 50"`)
	}
	if err := r.study.checkSize(r.items + *e.N); err != nil {
		return nil, yamlfile.At(err, "n")
	}
	name := cmp.Or(e.Name, e.Category)
	points, err := r.draw(e, name)
	items := make([]Item, len(points))
	for i, at := range points {
		item.Name, item.At = sampleItem(name, i), at
		items[i] = item
	}
	r.noteSample(name, items)
	return items, err
}

// noteSample keeps the names of a sample's items, as many as any condition has.
func (r *reader) noteSample(name string, items []Item) {
	for _, item := range items[min(len(r.samples[name]), len(items)):] {
		r.samples[name] = append(r.samples[name], item.Name)
	}
}

func (r *reader) draw(e itemEntry, name string) ([][]float64, error) {
	if !e.Fresh {
		return r.study.sample(e, seed.Named(uint64(given(r.file.Seed, 1)), "sample", name))
	}
	g, err := r.study.freshSample(e, name)
	if err != nil {
		return nil, err
	}
	r.condition().Fresh = append(r.condition().Fresh, g)
	return r.study.drawFresh(g, 0)
}

// trace turns the path of a fault in the Study into its path in the file.
func (r *reader) trace(err error) error {
	p, ok := errors.AsType[*yamlfile.Problem](err)
	if !ok || len(p.Path) < 2 || p.Path[0] != "conditions" {
		return err
	}
	path, shared := slices.Clone(p.Path), r.file.Conditions == nil
	if len(path) > 3 && path[2] == "items" {
		from := r.origins[path[1].(int)][path[3].(int)]
		if from.table != "" {
			return fmt.Errorf("%s, line %d: %s", from.table, from.place, p.Message)
		}
		path[3], shared = from.place, from.shared
	}
	if shared {
		path = path[2:]
	}
	return &yamlfile.Problem{Path: path, Message: p.Message}
}

func shown(name string) string {
	if name == "-" {
		return "standard input"
	}
	return name
}

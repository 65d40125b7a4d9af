package task

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/yamlfile"
	"example.org/varicat/study"
)

// property is something that can be set about a kind of stimulus.
type property struct {
	name, usual string
	least, most float64 // of a number; both 0 for a word
}

var (
	angle = property{"angle", "0", -360, 360}
	hex   = regexp.MustCompile(`^#([0-9a-f]{3}){1,2}$`)
)

func (p property) numeric() bool { return p.most != 0 }

// parse reads a value as it is typed in the study file.
func (p property) parse(text string) (any, error) {
	word := strings.ToLower(text)
	switch {
	case p.numeric():
		x, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return nil, fmt.Errorf("%.60q is not a number", text)
		}
		return x, p.check(x)
	case p.name == "form" && !slices.Contains(forms, word):
		return nil, fmt.Errorf("%.60q is not a form; %s", text, phrase.Hint(word, forms))
	case p.name == "color" && !slices.Contains(colornames.Names, word) && !hex.MatchString(word):
		return nil, fmt.Errorf(`%.60q is not a color; give a CSS color's name, such as steelblue, or "#4682b4" in quotes`, text)
	}
	return word, nil
}

func (p property) check(x float64) error {
	if !(x >= p.least && x <= p.most) {
		return fmt.Errorf("%s would be %.4g, outside %g to %g", p.name, x, p.least, p.most)
	}
	if p.name == "number" && x != float64(int(x)) {
		return fmt.Errorf("number would be %.4g, which is not whole", x)
	}
	return nil
}

// feature gives one property its value for any stimulus.
type feature struct {
	name      string
	dimension int // -1 for a constant
	value     func(x float64) any
	greatest  float64 // absolute value that a number takes
}

func (t *Task) setFeatures() error {
	b := t.browser
	var names []string
	for _, p := range t.kind.properties {
		names = append(names, p.name)
	}
	for _, name := range slices.Sorted(maps.Keys(b.Features)) {
		if len(names) == 0 {
			return yamlfile.Errorf("features", "%s have no features; remove them", b.Stimulus)
		}
		if !slices.Contains(names, name) {
			return yamlfile.At(yamlfile.Unknown(name, b.Stimulus+" feature", name, names), "features")
		}
	}
	for _, p := range t.kind.properties {
		if _, given := b.Features[p.name]; !given {
			set(&b.Features, p.name, study.Feature{Source: p.usual})
		}
		f, err := t.feature(p, b.Features[p.name])
		if err != nil {
			return yamlfile.At(err, "features", p.name)
		}
		for _, x := range t.levels[max(0, f.dimension)] {
			number, _ := f.value(x).(float64)
			f.greatest = max(f.greatest, number, -number)
		}
		t.features = append(t.features, f)
	}
	return t.checkAllShown(names)
}

// checkAllShown refuses a study in which people could not see what the models see.
func (t *Task) checkAllShown(properties []string) error {
	if !t.kind.needsFeatures() {
		return nil
	}
	for d, dim := range t.Study.Dimensions {
		if len(t.levels[d]) > 1 && !slices.ContainsFunc(t.features, func(f feature) bool { return f.dimension == d }) {
			return yamlfile.Errorf("features", `nothing shows the dimension %s; under features add "FEATURE: %[1]s", where FEATURE is one of: %s`, dim.Name, phrase.List(properties))
		}
	}
	return nil
}

func (t *Task) feature(p property, given study.Feature) (f feature, err error) {
	names := t.Study.DimensionNames()
	f = feature{name: p.name, dimension: slices.Index(names, given.Source)}
	switch {
	case f.dimension >= 0 && given.Values != nil && t.drawnFresh(f.dimension):
		err = yamlfile.Errorf("values", `%s is drawn anew for each person, so its values cannot be listed; use "to: [LOWEST, HIGHEST]"`, given.Source)
	case f.dimension >= 0 && given.Values != nil:
		f.value, err = listed(p, given, t.levels[f.dimension])
	case f.dimension >= 0:
		f.value, err = scaled(p, given, t.levels[f.dimension])
	case given.Values != nil || given.From != nil || given.To != nil:
		err = yamlfile.Unknown("dimension", "dimension", given.Source, names)
	default:
		var constant any
		if constant, err = p.parse(given.Source); err != nil {
			err = fmt.Errorf("%w; or name a dimension (%s)", err, phrase.List(names))
		}
		f.value = func(float64) any { return constant }
	}
	return f, err
}

func (t *Task) drawnFresh(dimension int) bool {
	return slices.ContainsFunc(t.Study.Conditions, func(c study.Condition) bool {
		return slices.ContainsFunc(c.Fresh, func(g study.Sample) bool { return g.SD[dimension] > 0 })
	})
}

func listed(p property, given study.Feature, levels []float64) (func(float64) any, error) {
	if given.From != nil || given.To != nil {
		return nil, errors.New(`give either "values" or "from" and "to"`)
	}
	if len(given.Values) != len(levels) {
		return nil, yamlfile.Errorf("values", "%s takes %d distinct values, so list %[2]d, not %d", given.Source, len(levels), len(given.Values))
	}
	var values []any
	err := yamlfile.Each("values", given.Values, func(text string) error {
		value, err := p.parse(text)
		values = append(values, value)
		return err
	})
	return func(x float64) any {
		i, _ := slices.BinarySearch(levels, x)
		return values[i]
	}, err
}

func scaled(p property, given study.Feature, levels []float64) (func(float64) any, error) {
	if !p.numeric() {
		return nil, fmt.Errorf("%s needs a word for each value of %s; write {dimension: %[2]s, values: [%s, ...]}", p.name, given.Source, p.usual)
	}
	from, to := given.From, given.To
	if from == nil {
		from = []float64{levels[0], levels[len(levels)-1]}
	}
	convert := func(x float64) float64 { return to[0] + (x-from[0])*(to[1]-to[0])/(from[1]-from[0]) }
	switch {
	case to == nil && given.From == nil:
		convert = func(x float64) float64 { return x }
	case len(from) != 2 || len(to) != 2 || from[0] == from[1] || to[0] == to[1]:
		return nil, errors.New(`"from" and "to" each take two different numbers, such as "from: [0, 100], to: [50, 350]"`)
	}
	for _, x := range levels {
		if err := p.check(convert(x)); err != nil {
			return nil, fmt.Errorf("where %s is %g, %w; rescale it, as {dimension: %[1]s, to: [LOWEST, HIGHEST]}", given.Source, x, err)
		}
	}
	return func(x float64) any { return convert(x) }, nil
}

func set[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

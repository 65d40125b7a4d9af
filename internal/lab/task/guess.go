package task

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/yamlfile"
	"example.org/varicat/study"
)

// guess is how a dimension can be shown when the study does not say.
type guess struct {
	feature string
	names   []string  // of dimensions that mean this feature
	asIs    []float64 // the values are kept if all lie in this range...
	span    float64   // ...and the widest pair is at least this far apart
	to      []float64 // else they are spread over this range
	values  []string  // or given these; only two, as three forms or colors have no order to match a model's
}

var (
	tilt = guess{"angle", []string{"angle", "orientation", "tilt"}, []float64{-180, 180}, 10, []float64{10, 80}, nil}

	// abstract matches the names that say nothing of what a dimension looks like.
	abstract = regexp.MustCompile(`^([a-z]|dim|dimension|feature)[ _-]?\d*$`)
)

// chooseStimulus settles the kind of stimulus, and the defaults that go with it.
func (t *Task) chooseStimulus() error {
	b := t.browser
	switch {
	case b.Stimulus == "" && b.Images != "":
		b.Stimulus = picture.name
	case b.Stimulus == "" && b.Audio != "":
		b.Stimulus = audio.name
	case b.Stimulus == "" && b.Cues != nil:
		b.Stimulus = cues.name
	case b.Stimulus == "" && b.Features != nil:
		return fmt.Errorf(`features need a kind of stimulus; add "stimulus: line", or grating, tone or shape`)
	case b.Stimulus != "" && kinds[b.Stimulus] == nil:
		return yamlfile.Unknown("stimulus", "stimulus", b.Stimulus, kindNames())
	}
	if b.Stimulus == "" || b.Features == nil && kinds[b.Stimulus].needsFeatures() {
		if err := t.guessFeatures(); err != nil {
			return err
		}
	}
	t.kind = kinds[b.Stimulus]
	b.Shuffle = cmp.Or(b.Shuffle, new(false))
	b.Calibrate = cmp.Or(b.Calibrate, new(t.kind.calibrated))
	b.Sound = cmp.Or(b.Sound, new(!t.kind.audible)) // a feedback tone would be one more stimulus
	return nil
}

// guessFeatures goes by the names of the dimensions.
func (t *Task) guessFeatures() error {
	b, preferred := t.browser, []*kind{&line, &grating, &tone, &shape}
	if t.binary() && !slices.ContainsFunc(t.Study.Dimensions, func(d study.Dimension) bool { return !abstract.MatchString(strings.ToLower(d.Name)) }) {
		slices.Reverse(preferred) // shapes first
	}
	for _, k := range preferred {
		if features := t.match(k); features != nil && cmp.Or(b.Stimulus, k.name) == k.name {
			b.Stimulus, b.Features = k.name, features
			if t.binary() && k == &shape && b.Shuffle == nil {
				b.Shuffle = new(t.interchangeable())
			}
			return nil
		}
	}
	if b.Stimulus == "" && namedAsDots(t.Study.DimensionNames()) {
		b.Stimulus = dots.name
		return nil
	}
	return t.noDefault()
}

func (t *Task) binary() bool {
	return !slices.ContainsFunc(t.levels, func(l []float64) bool { return len(l) != 2 })
}

// interchangeable reports whether nothing ties any dimension to one feature.
func (t *Task) interchangeable() bool {
	for d, dim := range t.Study.Dimensions {
		if !abstract.MatchString(strings.ToLower(dim.Name)) || !slices.Equal(t.levels[d], t.levels[0]) {
			return false
		}
	}
	return true
}

// match gives each dimension a feature: by its name, or the next free one if
// the name is abstract. It returns nil if some dimension is left without.
func (t *Task) match(k *kind) map[string]study.Feature {
	features := map[string]study.Feature{}
	for _, byName := range []bool{true, false} {
		for d, dim := range t.Study.Dimensions {
			name, levels := strings.ToLower(dim.Name), t.levels[d]
			if abstract.MatchString(name) == byName {
				continue
			}
			i := slices.IndexFunc(k.guesses, func(f guess) bool {
				_, taken := features[f.feature]
				fits := f.values == nil || len(levels) <= len(f.values)
				return !taken && fits && (slices.Contains(f.names, name) || !byName && t.suitsAbstract(k.name))
			})
			if i < 0 {
				return nil
			}
			features[k.guesses[i].feature] = k.guesses[i].of(dim.Name, levels, byName)
		}
	}
	return features
}

// suitsAbstract keeps abstract dimensions to the field's usual stimuli, unless the study chose a kind.
func (t *Task) suitsAbstract(kind string) bool {
	return kind == "line" || kind == "shape" && t.binary() || kind == t.browser.Stimulus
}

func (g guess) of(dimension string, levels []float64, named bool) study.Feature {
	f := study.Feature{Source: dimension}
	low, high := levels[0], levels[len(levels)-1]
	switch {
	case g.values != nil:
		f.Values = g.values[:len(levels)]
	case low == high:
		f.Values = []string{fmt.Sprint(g.to[1])}
	case !named || g.asIs == nil || low < g.asIs[0] || high > g.asIs[1] || high-low < g.span:
		f.From, f.To = []float64{low, high}, g.to
	}
	return f
}

func (t *Task) noDefault() error {
	names := t.Study.DimensionNames()
	example := fmt.Sprintf("  stimulus: line\n  features:\n    length: {dimension: %q, to: [60, 340]}", names[0])
	switch {
	case !slices.ContainsFunc(t.levels, func(l []float64) bool { return !slices.Equal(l, []float64{0, 1}) }):
		example = "  stimulus: cues\n  cues: # the words that people read where a dimension is 1"
		for _, name := range names {
			example += fmt.Sprintf("\n    %q: %[1]q", name)
		}
	case len(names) == 2:
		example += fmt.Sprintf("\n    angle: {dimension: %q, to: [10, 80]}", names[1])
	case len(names) > 2:
		example = "  stimulus: image\n  images: \"pictures/{item}.png\""
	}
	return fmt.Errorf("the study does not say what %s should look like. Add this to the study file, or the like for another stimulus (%s):\n\nbrowser:\n%s",
		phrase.List(names), phrase.List(kindNames()), example)
}

package task

import (
	"fmt"
	"maps"
	"slices"

	"example.org/varicat/internal/format/yamlfile"
	"example.org/varicat/study"
)

// kind is a kind of stimulus. Each has a file here, and one in the page's
// static/stimuli that draws it. Only name and larger are required.
type kind struct {
	name       string
	properties []property // that a study can set, or have show a dimension
	guesses    []guess    // for a study that sets none

	audible    bool
	calibrated bool    // by default
	shuffles   bool    // its dimensions can trade places between people
	files      *format // each item is a file

	// check refuses what the kind cannot show.
	check func(t *Task) error
	// complete adds to a look what an item's coordinates decide directly. A kind that has it, or files, needs no features.
	complete func(t *Task, look Look, at []float64)
	// simplify removes from a look the differences that cannot be seen.
	simplify func(look Look)
	// larger returns a look that needs at least the room of both. The first is nil, or an earlier result.
	larger func(t *Task, largest, look Look) Look
}

var kinds = map[string]*kind{
	line.name: &line, grating.name: &grating, tone.name: &tone, shape.name: &shape,
	dots.name: &dots, cues.name: &cues, picture.name: &picture, audio.name: &audio,
}

func kindNames() []string { return slices.Sorted(maps.Keys(kinds)) }

func (k *kind) needsFeatures() bool { return k.complete == nil && k.files == nil }

// checkStimulus refuses the keys of other kinds, and what this kind cannot show.
func (t *Task) checkStimulus() error {
	b := t.browser
	for _, key := range []struct {
		name, kind string
		given      bool
	}{{"cues", "cues", b.Cues != nil}, {"images", "image", b.Images != ""}, {"audio", "audio", b.Audio != ""}} {
		if key.given && b.Stimulus != key.kind {
			return yamlfile.Errorf(key.name, `%s goes only with "stimulus: %s"; remove it`, key.name, key.kind)
		}
	}
	alike := !slices.ContainsFunc(t.levels, func(l []float64) bool { return !slices.Equal(l, t.levels[0]) })
	if *b.Shuffle && (!alike || !t.kind.shuffles) {
		return yamlfile.Errorf("shuffle", "only shapes and cues can be shuffled, and only if all dimensions take the same values; remove shuffle")
	}
	if t.kind.check != nil {
		return t.kind.check(t)
	}
	return nil
}

// checkVisible refuses a feature that makes no difference to what is seen, such as the angle of a circle.
func (t *Task) checkVisible() error {
	if !t.kind.needsFeatures() {
		return nil
	}
	order := t.order(0)
	seen := func(c int, item study.Item) Look {
		look := t.look(c, item, order)
		if t.kind.simplify != nil {
			t.kind.simplify(look)
		}
		return look
	}
	for c, condition := range t.Study.Conditions {
		for _, item := range condition.Items {
			look, other := seen(c, item), item
			for place, d := range order {
				other.At = slices.Clone(item.At)
				differs := func(x float64) bool {
					other.At[d] = x
					return !maps.Equal(look, seen(c, other))
				}
				if len(t.levels[d]) > 1 && !slices.ContainsFunc(t.levels[d], differs) {
					name := t.features[slices.IndexFunc(t.features, func(f feature) bool { return f.dimension == place })].name
					return yamlfile.At(fmt.Errorf("item %s would look the same at every value of %s, as that %s cannot be seen on it; show %[2]s by another feature or other values",
						item.Name, t.Study.Dimensions[place].Name, name), "features", name)
				}
			}
		}
	}
	return nil
}

func (l Look) number(name string) float64 {
	x, _ := l[name].(float64)
	return x
}

// box returns an empty look that holds an earlier box and an area.
func box(earlier Look, width, height float64) Look {
	return Look{"kind": "box", "width": max(width, earlier.number("width")), "height": max(height, earlier.number("height"))}
}

// square is the larger of the kinds that fill a square of their size.
func square(_ *Task, largest, look Look) Look {
	return box(largest, look.number("size"), look.number("size"))
}

// audibleLook is the larger of the kinds that are heard.
func audibleLook(*Task, Look, Look) Look { return Look{"kind": "tone"} }

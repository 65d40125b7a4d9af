package task

import (
	"maps"
	"slices"
	"unicode/utf8"

	"example.org/varicat/internal/format/yamlfile"
)

// cues lists the words of the dimensions that are 1.
var cues = kind{
	name:     "cues",
	shuffles: true,
	check:    checkCues,
	complete: func(t *Task, look Look, at []float64) {
		present := []string{}
		for d, dim := range t.Study.Dimensions {
			if at[d] == 1 {
				present = append(present, t.browser.Cues[dim.Name])
			}
		}
		slices.Sort(present) // so that a cue's place in the list does not tell its part in the design
		look["cues"] = present
	},
	// The longest cues, whether or not an item has them together, which tells nothing of the design.
	larger: func(t *Task, largest, look Look) Look {
		n := len(look["cues"].([]string))
		if largest != nil && len(largest["cues"].([]string)) >= n {
			return largest
		}
		all := slices.Sorted(maps.Values(t.browser.Cues))
		slices.SortStableFunc(all, func(a, b string) int { return utf8.RuneCountInString(b) - utf8.RuneCountInString(a) })
		return Look{"kind": "cues", "cues": all[:n]}
	},
}

func checkCues(t *Task) error {
	b, names := t.browser, t.Study.DimensionNames()
	for _, name := range slices.Sorted(maps.Keys(b.Cues)) {
		if !slices.Contains(names, name) {
			return yamlfile.At(yamlfile.Unknown(name, "dimension", name, names), "cues")
		}
	}
	for d, name := range names {
		// A dimension's own name may tell its part in the design, so it is never the default.
		if b.Cues[name] == "" {
			return yamlfile.Errorf("cues", `the dimension %s needs the words that people read for it; under cues add "%[1]s: Fever", say`, name)
		}
		if slices.ContainsFunc(t.levels[d], func(x float64) bool { return x != 0 && x != 1 }) {
			return yamlfile.Errorf("cues", "a cue is absent (0) or present (1), but %s has other values; choose another stimulus", name)
		}
	}
	return nil
}

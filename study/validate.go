package study

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/sheet"
	"example.org/varicat/internal/format/yamlfile"
)

// The limits of a study.
const (
	maxBytes       = 10 << 20
	maxDimensions  = 1024
	maxCategories  = 256
	maxParts       = 1000 // conditions, phases, and sets
	maxEffects     = 100  // and their comparisons, in all
	maxTrials      = 1_000_000
	maxItems       = 1_000_000 // in all conditions together
	maxCoordinates = 5_000_000
	maxName        = 200   // bytes
	maxValue       = 1e100 // so that squares and their sums stay finite
)

// Validate returns the first fault of the study, with the key at which it lies.
// A study that Load or Parse returns is valid.
func (s *Study) Validate() error {
	// Each check relies on those before it.
	for _, check := range []func() error{s.checkSpace, s.checkConditions, s.checkExperience, s.checkSets, s.checkPhases, s.checkTrials, s.checkOrders, s.checkEffects, s.checkBrowser} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Study) checkSpace() error {
	if err := checkList("dimensions", s.Dimensions, 1, maxDimensions, func(d Dimension) string { return d.Name }); err != nil {
		return err
	}
	if err := yamlfile.Each("dimensions", s.Dimensions, Dimension.check); err != nil {
		return err
	}
	return checkLabels("categories", s.Categories, 2, maxCategories, func(name string) string { return name })
}

// checkLabels is checkList for names that fill a column of the trial table.
func checkLabels[T any](key string, list []T, least, most int, nameOf func(T) string) error {
	if err := checkList(key, list, least, most, nameOf); err != nil {
		return err
	}
	seen := spellings{}
	return yamlfile.Each(key, list, func(entry T) error { return seen.add(key, nameOf(entry)) })
}

// spellings finds names that the trial table's reader takes for one word, such as A and a, or 1 and 1.0.
type spellings map[string]string

func (seen spellings) add(key, name string) error {
	if earlier, ok := seen[sheet.Key(name)]; ok && earlier != name {
		return yamlfile.Errorf("name", "the %s %q and %q would be read as one in a table of trials; rename one", key, earlier, name)
	}
	seen[sheet.Key(name)] = name
	return nil
}

// checkList checks the length of a list, and that its entries have names that differ.
func checkList[T any](key string, list []T, least, most int, nameOf func(T) string) error {
	if err := checkLength(key, len(list), least, most); err != nil {
		return err
	}
	seen := map[string]bool{}
	return yamlfile.Each(key, list, func(entry T) error {
		name := nameOf(entry)
		if seen[name] {
			return yamlfile.Errorf("name", "two %s are called %q; rename one", key, name)
		}
		seen[name] = true
		return checkName(name)
	})
}

func checkLength(key string, n, least, most int) error {
	switch {
	case n < least:
		return yamlfile.Errorf(key, "the study has too few %s; list at least %d", key, least)
	case n > most:
		return yamlfile.Errorf(key, "the study has %d %s; the limit is %d", n, key, most)
	}
	return nil
}

// checkName refuses the names that would not come back from a table as they went in.
func checkName(name string) error {
	switch {
	case name == "":
		return yamlfile.Errorf("name", `this entry has no name; add "name: ..."`)
	case len(name) > maxName:
		return yamlfile.Errorf("name", "the name %.20q... is longer than %d bytes; shorten it", name, maxName)
	case name != strings.TrimSpace(name) || strings.ContainsFunc(name, unicode.IsControl) || !utf8.ValidString(name):
		return yamlfile.Errorf("name", "the name %q has a space at its end, or a character that cannot be shown; remove it", name)
	}
	return nil
}

func (d Dimension) check() error {
	switch {
	case d.Scale != "" && d.Scale != Linear && d.Scale != Log && d.Scale != Power:
		return yamlfile.Unknown("scale", "scale", string(d.Scale), []string{string(Linear), string(Log), string(Power)})
	case d.Scale == Power && !(d.Exponent > 0 && d.Exponent <= maxValue):
		return yamlfile.Errorf("exponent", `a power scale needs an exponent above 0, such as "exponent: 0.5"`)
	case d.Scale != Power && d.Exponent != 0:
		return yamlfile.Errorf("exponent", `only a power scale has an exponent; add "scale: power", or remove the exponent`)
	case !(d.Unit >= 0 && d.Unit <= maxValue):
		return yamlfile.Errorf("unit", `a unit is a number above 0, such as "unit: 20"`)
	}
	return nil
}

func (s *Study) checkConditions() error {
	if err := checkLabels("conditions", s.Conditions, 1, maxParts, func(c Condition) string { return c.Name }); err != nil {
		return err
	}
	items := 0
	return yamlfile.Each("conditions", s.Conditions, func(c Condition) error {
		if len(c.Items) == 0 {
			return yamlfile.Errorf("items", "the list of items is empty; add one, such as {name: A1, at: [1], category: %s}", s.Categories[0])
		}
		items += len(c.Items)
		if err := s.checkSize(items); err != nil {
			return yamlfile.At(err, "items")
		}
		namesakes := make(map[string][]Item, len(c.Items))
		err := yamlfile.Each("items", c.Items, func(item Item) error {
			if err := s.checkItem(item); err != nil {
				return err
			}
			earlier := namesakes[item.Name]
			namesakes[item.Name] = append(earlier, item)
			return checkRepeatedName(item, earlier)
		})
		for i := 0; i < len(c.Fresh) && err == nil; i++ {
			err = s.checkFresh(c, c.Fresh[i])
		}
		return err
	})
}

func (s *Study) checkSize(items int) error {
	if most := min(maxItems, maxCoordinates/len(s.Dimensions)); items > most {
		return fmt.Errorf("the study has too many items; with these dimensions the limit is %d, over all conditions", most)
	}
	return nil
}

func (s *Study) checkItem(item Item) error {
	if err := checkName(item.Name); err != nil {
		return err
	}
	switch {
	case len(item.At) != len(s.Dimensions):
		return s.wrongLength("at", fmt.Sprintf("item %q", item.Name), len(item.At))
	case item.Category != "" && !slices.Contains(s.Categories, item.Category):
		return yamlfile.Unknown("category", "category", item.Category, s.Categories)
	case item.Count < 0 || item.Count > maxTrials:
		return yamlfile.Errorf("count", "the count of item %q is %d; give a number from 0 to %d", item.Name, item.Count, maxTrials)
	}
	for d, x := range s.Perceived(item) {
		if err := s.Dimensions[d].checkValue(item.At[d], x); err != nil {
			return yamlfile.At(fmt.Errorf("item %q has %s %g, but %w", item.Name, s.Dimensions[d].Name, item.At[d], err), "at", d)
		}
	}
	return nil
}

func (d Dimension) checkValue(physical, perceived float64) error {
	switch {
	case d.Scale == Log && physical <= 0:
		return errors.New("a log scale needs values above 0")
	case d.Scale == Power && physical < 0:
		return errors.New("a power scale needs values of 0 or more")
	case !(math.Abs(perceived) <= maxValue):
		return fmt.Errorf("perceived values must be numbers within ±%g; use larger units", maxValue)
	}
	return nil
}

// wrongLength reports a list that lacks one number for each dimension.
func (s *Study) wrongLength(key, what string, n int) error {
	advice := fmt.Sprintf(`give one for each dimension, as "%s: [%s]"`, key, phrase.List(s.DimensionNames()))
	if n > len(s.Dimensions) && n <= 2*len(s.Dimensions) {
		advice += ", and write decimals with a point (1.5, not 1,5)"
	}
	return yamlfile.Errorf(key, "%s needs %s but has %d; %s", what, english.Plural(len(s.Dimensions), "value", ""), n, advice)
}

// checkRepeatedName lets a name repeat only for one stimulus in several categories.
func checkRepeatedName(item Item, earlier []Item) error {
	switch {
	case len(earlier) == 0:
		return nil
	case !slices.Equal(item.At, earlier[0].At):
		return yamlfile.Errorf("name", "two items are called %q; rename one", item.Name)
	case item.Category == "" || slices.ContainsFunc(earlier, func(e Item) bool { return e.Category == "" || e.Category == item.Category }):
		return yamlfile.Errorf("name", `item %q is listed twice; list it once for each of its categories, with "count: 2" to show it twice a block`, item.Name)
	case item.Count == 0 || earlier[0].Count == 0:
		return yamlfile.Errorf("count", "item %q is in several categories, so it needs a count above 0 to say which is right", item.Name)
	}
	return nil
}

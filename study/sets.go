package study

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"example.org/varicat/internal/format/yamlfile"
)

// Expand puts the items of each set in the place of its name.
func (s *Study) Expand(names ...string) (items []string) {
	for _, name := range names {
		if set, ok := s.Sets[name]; ok {
			items = append(items, set...)
		} else {
			items = append(items, name)
		}
	}
	return items
}

func (s *Study) checkSets() error {
	if len(s.Sets) == 0 {
		return nil
	}
	if err := checkLength("sets", len(s.Sets), 0, maxParts); err != nil {
		return err
	}
	items := itemKindsOf(s.Conditions)
	for _, name := range slices.Sorted(maps.Keys(s.Sets)) {
		if err := checkSet(name, s.Sets[name], items); err != nil {
			return yamlfile.At(err, "sets", name)
		}
	}
	return nil
}

func checkSet(name string, members []string, items itemKinds) error {
	_, taken := items[name]
	switch word := Selection(strings.ToLower(name)); {
	case checkName(name) != nil || strings.ContainsFunc(name, unicode.IsSpace):
		return fmt.Errorf("%.60q cannot be the name of a set; use one word of up to %d bytes", name, maxName)
	case taken || word == Training || word == All:
		return fmt.Errorf("%q already stands for items; give the set another name", name)
	case len(members) == 0:
		return fmt.Errorf("the set %q is empty; list its items, such as [A1, A2]", name)
	}
	for i, member := range members {
		if _, ok := items[member]; !ok {
			return yamlfile.Unknown(i, "item", member, items.names())
		}
	}
	return nil
}

// expandNames replaces the names of samples and sets with their items, wherever the file takes an item.
func (r *reader) expandNames() error {
	s := &r.study
	if len(r.samples) == 0 && len(s.Sets) == 0 {
		return nil
	}
	e := expander{items: itemKindsOf(s.Conditions), groups: r.samples}
	for _, name := range slices.Sorted(maps.Keys(s.Sets)) {
		members := s.Sets[name]
		if err := e.expand(&members); err != nil {
			return yamlfile.At(err, "sets", name)
		}
		s.Sets[name] = members
	}
	if err := s.checkSets(); err != nil {
		return err
	}
	maps.Copy(e.groups, s.Sets)
	for i := range s.Phases {
		if err := e.expand(&s.Phases[i].Items); err != nil {
			return yamlfile.At(err, "phases", i, "items")
		}
	}
	for i, effect := range s.Effects {
		for j := range effect.Comparisons {
			c := &effect.Comparisons[j]
			if err := e.expand(&c.Higher.Items); err != nil {
				return yamlfile.At(err, "effects", i, "compare", j, "higher", "item")
			}
			if err := e.expand(&c.Lower.Items); err != nil {
				return yamlfile.At(err, "effects", i, "compare", j, "lower", "item")
			}
		}
	}
	return nil
}

type expander struct {
	items  itemKinds
	groups map[string][]string
	total  int // of the names that groups have stood for
}

func (e *expander) expand(names *[]string) error {
	var items []string
	for i, name := range *names {
		if _, ok := e.items[name]; ok {
			items = append(items, name)
			continue
		}
		group, ok := e.groups[name]
		if !ok {
			return yamlfile.Unknown(i, "item or set", name, slices.Concat(slices.Sorted(maps.Keys(e.groups)), []string{string(Training), string(All)}, e.items.names()))
		}
		if e.total += len(group); e.total > maxCoordinates {
			return yamlfile.Errorf(i, "the names of sets and samples stand for too many items; the limit is %d, over all their uses", maxCoordinates)
		}
		items = append(items, group...)
	}
	*names = items
	return nil
}

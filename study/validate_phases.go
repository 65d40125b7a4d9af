package study

import (
	"cmp"
	"maps"
	"slices"

	"example.org/varicat/internal/format/yamlfile"
)

// itemKinds tells, for each item's name, whether it has a category in some
// condition, and whether it has none in some.
type itemKinds map[string]struct{ training, test bool }

func itemKindsOf(conditions []Condition) itemKinds {
	r := itemKinds{}
	for _, c := range conditions {
		for _, item := range c.Items {
			entry := r[item.Name]
			entry.training = entry.training || item.Category != ""
			entry.test = entry.test || item.Category == ""
			r[item.Name] = entry
		}
	}
	return r
}

func (r itemKinds) names() []string { return slices.Sorted(maps.Keys(r)) }

// kinds reports whether any of the items is for training, and any for testing.
func (r itemKinds) kinds(names []string) (training, test bool) {
	for _, name := range names {
		training, test = training || r[name].training, test || r[name].test
	}
	return training, test
}

func (s *Study) checkPhases() error {
	if err := s.checkPhaseNames(); err != nil {
		return err
	}
	items := itemKindsOf(s.Conditions)
	anyTraining, anyTest := items.kinds(slices.Collect(maps.Keys(items)))
	untaught := slices.ContainsFunc(s.Conditions, func(c Condition) bool {
		return slices.ContainsFunc(c.Items, func(item Item) bool { return item.Count == 0 })
	})
	return yamlfile.Each("phases", s.Phases, func(p Phase) error {
		if err := p.checkSelection(items); err != nil {
			return err
		}
		training, test := anyTraining, anyTest && p.Select == All
		if p.Select == Named {
			training, test = items.kinds(p.Items)
		}
		if p.Conditions != nil || untaught { // itemKinds does not tell these apart
			if training, test = s.kindsShown(p); !training && !test {
				return yamlfile.Errorf("items", "phase %q shows no item; check its conditions, and its items' categories and counts", p.Name)
			}
		}
		return p.check(training, test)
	})
}

// kindsShown is itemKinds.kinds for a phase of some conditions.
func (s *Study) kindsShown(p Phase) (training, test bool) {
	s.eachShown(p, nil, func(item Item) { training, test = training || item.Category != "", test || item.Category == "" })
	return training, test
}

// eachShown visits the items of a phase, in the given conditions or if there are none in all.
func (s *Study) eachShown(p Phase, conditions []string, visit func(Item)) {
	listed := map[string]bool{}
	for _, name := range p.Items {
		listed[name] = true
	}
	for _, c := range s.Conditions {
		if !p.In(c) || len(conditions) > 0 && !slices.Contains(conditions, c.Name) {
			continue
		}
		for _, item := range c.Items {
			if p.showings(item) > 0 && (p.Select != Named || listed[item.Name]) {
				visit(item)
			}
		}
	}
}

// checkPhaseNames lets a name repeat only in phases of different conditions.
func (s *Study) checkPhaseNames() error {
	if err := checkLength("phases", len(s.Phases), 1, maxParts); err != nil {
		return err
	}
	conditions := namesOf(s.Conditions, func(c Condition) string { return c.Name })
	type use struct{ phase, condition string }
	spellings, used := spellings{}, map[use]bool{}
	return yamlfile.Each("phases", s.Phases, func(p Phase) error {
		if err := cmp.Or(checkName(p.Name), spellings.add("phases", p.Name)); err != nil {
			return err
		}
		for i, name := range p.Conditions {
			if !slices.Contains(conditions, name) {
				return yamlfile.At(yamlfile.Unknown(i, "condition", name, conditions), "conditions")
			}
		}
		for _, c := range s.Conditions {
			if !p.In(c) {
				continue
			}
			if used[use{p.Name, c.Name}] {
				return yamlfile.Errorf("name", `two phases are called %q; rename one, or give each its own "conditions:"`, p.Name)
			}
			used[use{p.Name, c.Name}] = true
		}
		return nil
	})
}

func (p Phase) checkSelection(items itemKinds) error {
	if !slices.Contains([]Selection{Training, All, Named}, p.Select) || (p.Select == Named) != (len(p.Items) > 0) {
		return yamlfile.Errorf("items", "a phase's items are training, all, or a list of names")
	}
	for i, name := range p.Items {
		if _, ok := items[name]; !ok {
			known := items.names()
			if len(p.Items) == 1 {
				known = append([]string{string(Training), string(All)}, known...)
			}
			return yamlfile.At(yamlfile.Unknown(i, "item", name, known), "items")
		}
	}
	return nil
}

// check is told whether the phase shows any item with a category, and any without.
func (p Phase) check(training, test bool) error {
	switch {
	case p.Blocks < 1:
		return yamlfile.Errorf("blocks", "blocks is %d; give 1 or more", p.Blocks)
	case p.Trials < 0:
		return yamlfile.Errorf("trials", "trials is %d; give 1 or more", p.Trials)
	case p.FeedbackShare != 0 && !(p.Feedback && p.FeedbackShare > 0 && p.FeedbackShare < 1):
		return yamlfile.Errorf("feedback", "feedback is true, false, or a share between 0 and 1")
	case p.Observe && p.FeedbackShare != 0:
		return yamlfile.Errorf("feedback", "observation shows the category on every trial, so it cannot have a share of feedback; remove one of the two")
	case p.Stay != nil && !(*p.Stay >= 0 && *p.Stay <= 1):
		return yamlfile.Errorf("stay", "stay is %g; give a share from 0 to 1, such as 0.75", *p.Stay)
	case p.Listed && p.Blocked || p.Stay != nil && (p.Listed || p.Blocked):
		return yamlfile.Errorf("order", "the phase has two orders; keep either order or stay")
	case p.Observe && !p.Feedback:
		return yamlfile.Errorf("feedback", `observation shows the category, so it cannot have "feedback: false"; remove one of the two`)
	case p.Observe && test:
		return yamlfile.Errorf("items", `observation shows the category, but some of these items have none; use "items: training"`)
	case !training && (p.Select == Training || p.Feedback || p.Criterion != nil || p.Blocked || p.Stay != nil):
		return yamlfile.Errorf("items", "phase %q needs items with a category, but has none; give the items their categories", p.Name)
	case p.Criterion == nil:
		return nil
	case p.Observe:
		return yamlfile.Errorf("criterion", "observation asks for no response, so it cannot have a criterion; remove one of the two")
	}
	return yamlfile.At(p.Criterion.check(p.Blocks), "criterion")
}

func (c Criterion) check(blocks int) error {
	switch {
	case c.InARow > 0 && c.Accuracy == 0 && c.Blocks == 0:
		return nil
	case c.InARow != 0:
		return yamlfile.Errorf("in_a_row", "in_a_row is 1 or more, and goes with neither accuracy nor blocks")
	case !(c.Accuracy > 0 && c.Accuracy <= 1):
		return yamlfile.Errorf("accuracy", "accuracy is %g; give a share above 0 and up to 1, such as 0.9", c.Accuracy)
	case c.Blocks < 1 || c.Blocks > blocks:
		return yamlfile.Errorf("blocks", "the criterion needs %d blocks in a row; give a number from 1 to the phase's %d", c.Blocks, blocks)
	}
	return nil
}

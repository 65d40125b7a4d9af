package study

import (
	"errors"
	"maps"
	"slices"

	"example.org/varicat/internal/format/yamlfile"
)

// Effect is a finding, stated so that a simulation can show it or fail to. It
// holds if in every comparison Higher exceeds Lower by more than Margin.
type Effect struct {
	Name        string       `yaml:"name,required"`
	Claim       string       `yaml:"claim"` // the finding in words
	Margin      float64      `yaml:"margin,required"`
	Comparisons []Comparison `yaml:"compare,required"`
}

// Comparison sets one quantity against another.
type Comparison struct {
	Higher Quantity `yaml:"higher,required"`
	Lower  Quantity `yaml:"lower,required"`
}

// Quantity is the mean probability of choosing Category, or without one of
// answering right, over some trials of a phase. Conditions weigh equally.
// A Quantity without a Phase is the number Constant.
type Quantity struct {
	Constant   float64  `yaml:",scalar"`
	Conditions []string `yaml:"condition"` // nil for all
	Phase      string   `yaml:"phase"`
	Items      []string `yaml:"item"` // nil for all
	Category   string   `yaml:"category"`
}

func (s *Study) checkEffects() error {
	if err := checkList("effects", s.Effects, 0, maxEffects, func(e Effect) string { return e.Name }); err != nil {
		return err
	}
	comparisons := 0
	return yamlfile.Each("effects", s.Effects, func(e Effect) error {
		switch comparisons += len(e.Comparisons); {
		case !(e.Margin > 0 && e.Margin < 1):
			return yamlfile.Errorf("margin", "the margin is %g; give a difference of probabilities above 0 and below 1, such as 0.02", e.Margin)
		case len(e.Comparisons) == 0:
			return yamlfile.Errorf("compare", "the effect compares nothing; add {higher: ..., lower: ...}")
		case comparisons > maxEffects:
			return yamlfile.Errorf("compare", "the effects have too many comparisons; the limit is %d in all", maxEffects)
		}
		return yamlfile.Each("compare", e.Comparisons, s.checkComparison)
	})
}

func (s *Study) checkComparison(c Comparison) error {
	if err := s.checkQuantity(c.Higher); err != nil {
		return yamlfile.At(err, "higher")
	}
	if c.Higher.Phase == "" && c.Lower.Phase == "" && s.checkQuantity(c.Lower) == nil {
		return errors.New("both sides are constants; give one a phase, as in {phase: ..., item: ..., category: ...}")
	}
	return yamlfile.At(s.checkQuantity(c.Lower), "lower")
}

func (s *Study) checkQuantity(q Quantity) error {
	if q.Phase == "" && len(q.Conditions)+len(q.Items)+len(q.Category) == 0 {
		if !(q.Constant >= 0 && q.Constant <= 1) {
			return errors.New("a constant is a probability; give a number from 0 to 1")
		}
		return nil
	}
	phases := s.PhaseNames()
	named := slices.DeleteFunc(slices.Clone(s.Phases), func(p Phase) bool { return p.Name != q.Phase || p.Observe })
	switch {
	case q.Phase == "" || q.Constant != 0:
		return yamlfile.Errorf("phase", `a quantity is a constant or has a phase; add "phase: %s", say`, phases[len(phases)-1])
	case !slices.Contains(phases, q.Phase):
		return yamlfile.Unknown("phase", "phase", q.Phase, phases)
	case len(named) == 0:
		return yamlfile.Errorf("phase", "phase %q asks for no response; choose one that does", q.Phase)
	case q.Category != "" && !slices.Contains(s.Categories, q.Category):
		return yamlfile.Unknown("category", "category", q.Category, s.Categories)
	}
	conditions := namesOf(s.Conditions, func(c Condition) string { return c.Name })
	for i, name := range q.Conditions {
		if !slices.Contains(conditions, name) {
			return yamlfile.At(yamlfile.Unknown(i, "condition", name, conditions), "condition")
		}
	}
	return s.checkShown(q, named)
}

// checkShown checks that the phases have trials for the quantity to count.
func (s *Study) checkShown(q Quantity, phases []Phase) error {
	scored := map[string]bool{} // for each item that is shown
	anyScored := false
	for _, p := range phases {
		s.eachShown(p, q.Conditions, func(item Item) {
			counts := q.Category != "" || item.Category != ""
			anyScored = anyScored || counts
			if len(q.Items) > 0 {
				scored[item.Name] = scored[item.Name] || counts
			}
		})
	}
	for i, name := range q.Items {
		if counts, shown := scored[name]; !shown {
			return yamlfile.At(yamlfile.Unknown(i, "or unshown item", name, slices.Sorted(maps.Keys(scored))), "item")
		} else if !counts {
			return yamlfile.At(yamlfile.Errorf(i, `item %q has no right answer; add "category: ..." for the probability of a choice`, name), "item")
		}
	}
	if !anyScored {
		return yamlfile.Errorf("phase", `phase %q has no trials to count here; choose another, or add "category: ..." for the probability of a choice`, q.Phase)
	}
	return nil
}

func namesOf[T any](list []T, nameOf func(T) string) []string {
	names := make([]string, len(list))
	for i, entry := range list {
		names[i] = nameOf(entry)
	}
	return names
}

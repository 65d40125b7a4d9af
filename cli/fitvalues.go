package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.org/varicat/internal/fittable"
	"example.org/varicat/model"
)

// personalSpec gives the spec that a model runs with for one person.
type personalSpec func(participant string, spec model.Spec) (model.Spec, error)

// fromFits takes each person's values from a table of fits, if a path is given.
// What --set says goes on top of them. Without -m it picks the table's models.
func (m *modelFlags) fromFits(r *run, path string) (personalSpec, error) {
	if path == "" {
		return func(_ string, spec model.Spec) (model.Spec, error) { return spec, nil }, nil
	}
	rows, err := r.readFits(path)
	if err != nil {
		return nil, err
	}
	fits, pick := map[[2]string][]fittable.Row{}, len(m.names) == 0
	for _, row := range rows {
		key := [2]string{row.Participant, strings.ToLower(row.Model)}
		fits[key] = append(fits[key], row)
		if pick && !slices.Contains(m.names, row.Model) {
			m.names = append(m.names, row.Model)
		}
	}
	return func(participant string, chosen model.Spec) (model.Spec, error) {
		own := fits[[2]string{participant, strings.ToLower(chosen.Model.Name)}]
		switch {
		case len(own) == 0:
			return chosen, fmt.Errorf("%s has no fit of %s for participant %q; choose models with -m, and people with --where", path, chosen.Model.Name, participant)
		case len(own) > 1:
			return chosen, fmt.Errorf("participant %q has two fits of %s (%s, and %s); keep one", participant, chosen.Model.Name, own[0].Source, own[1].Source)
		}
		spec, err := own[0].Spec(chosen.Model)
		for _, name := range slices.Sorted(maps.Keys(chosen.Set)) {
			spec = spec.With(name, chosen.Set[name])
		}
		return spec, err
	}, nil
}

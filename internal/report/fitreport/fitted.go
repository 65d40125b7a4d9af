package fitreport

import (
	"slices"

	"example.org/varicat/internal/report/verdict"
	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/trials"
)

// fitted is people with values for every model.
type fitted struct {
	data  *trials.Table
	specs [][]model.Spec // by person and then model, with every parameter fixed
	names []string       // of the models
	lined []string       // the same, but empty for those that get no line in a shared panel
	drawn string         // which models do get one
	seed  uint64

	depends *likelihood.Depends
	draws   [][][]model.Values // by person and model, if the values are uncertain; the specs are then their medians
	banded  int                // the model whose predictions then get bands
}

func newFitted(data *trials.Table, g *verdict.Grid, models []model.Model, depends *likelihood.Depends, runSeed uint64) (*fitted, error) {
	f := &fitted{data: new(*data), depends: depends, seed: runSeed}
	f.data.People = nil
	for _, person := range data.People { // the grid has them in the same order
		if n := len(f.data.People); n < len(g.People) && g.People[n] == person.ID {
			f.data.People = append(f.data.People, person)
		}
	}
	f.specs = make([][]model.Spec, len(g.People))
	for k, c := range g.Candidates {
		f.names = append(f.names, c.Label())
		m := models[slices.IndexFunc(models, func(m model.Model) bool { return m.Name == c.Model })]
		for i, fits := range g.Fits {
			spec, err := fits[k].Spec(m)
			if err != nil {
				return nil, err
			}
			f.specs[i] = append(f.specs[i], spec)
		}
	}
	sums := make([]float64, len(f.names))
	for _, fits := range g.Fits {
		for k, r := range fits {
			sums[k] += r.BIC
		}
	}
	f.lined, f.drawn = leaders(sums, f.names), "models with the lowest summed BIC"
	return f, nil
}

func (f *fitted) replay(person int) *likelihood.Replay {
	return likelihood.NewReplay(f.data, f.data.People[person]).Following(f.depends)
}

// leaders keeps the names of the models with the lowest sums, as many as a panel can show.
func leaders(sums []float64, names []string) []string {
	kept, last := slices.Clone(names), slices.Sorted(slices.Values(sums))[min(len(sums), mostLines)-1]
	for k, sum := range sums {
		if sum > last {
			kept[k] = ""
		}
	}
	return kept
}

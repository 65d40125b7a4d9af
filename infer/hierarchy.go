package infer

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"example.org/varicat/likelihood"
	"example.org/varicat/model"
	"example.org/varicat/trials"
	"example.org/varicat/vec"
)

// The priors' SDs, on the probit scale.
const (
	muPrior     = 1.0
	effectPrior = 0.5
	sigmaPrior  = 1.0 // half-normal
)

// mostCoordinates limits a person's free numbers; the sampler's cost grows with their cube.
const mostCoordinates = 60

// hierarchy is the statistical model of one theory and one group.
//
// A person is a vector z of coordinates. Each axis of the model's search space has
// one for the person's place on it, Φ⁻¹(u), and one for each contrast of a column that
// changes within people. The coordinates are independent and normal, with means
// that are linear in the columns that differ between people.
//
// The group is a vector theta: the coefficients of those means, then the SDs.
type hierarchy struct {
	spec   model.Spec
	space  *model.Space // of a person for whom nothing changes
	axes   []axis
	coords []coordinate
	scales []scale
	words  []model.Word
	blocks []block
	people []*person

	sigmas int // where the SDs start in theta
}

// axis is one free number of the model.
type axis struct {
	name  string
	coord int // of the person's own place
	terms []term
}

// term is the effect of one column on one axis.
type term struct {
	*likelihood.Predictor
	first int // its first coefficient in theta
	coord int // if the column changes within people: its first coordinate
	scale int // and their SD
}

type coordinate struct {
	from, to int // its coefficients in theta
	scale    int
}

// scale is one SD, with the coordinates that share it.
type scale struct {
	name   string
	coords []int
}

// person is one participant under one model.
type person struct {
	trials.Person
	replay   *likelihood.Replay // of the fitted trials
	space    *model.Space
	design   []float64 // by coefficient: what it is multiplied by in their mean
	loadings [][]loading
}

// loading says that a coordinate adds to an axis of the person's space.
type loading struct {
	coord  int
	weight float64
}

// newHierarchy lays the model out on a task that all people share.
func newHierarchy(spec model.Spec, task *model.Task, depends *likelihood.Depends) (*hierarchy, error) {
	space, err := spec.Space(task)
	if err != nil {
		return nil, err
	}
	h := &hierarchy{spec: spec, space: space, words: space.Words()}
	for _, name := range space.Axes() {
		h.addAxis(name, depends.For(spec.Model, model.ParamOf(name)))
	}
	for _, p := range spec.Model.AllParams() {
		if depends.For(spec.Model, p.Name) != nil && !slices.ContainsFunc(h.axes, func(a axis) bool { return model.ParamOf(a.name) == p.Name }) {
			return nil, fmt.Errorf("--depends: %s of %s has no free value on these data, so it cannot follow a column; free it with --free, or leave it out of the formula", p.Name, spec.Model.Name)
		}
	}
	h.blocks = h.newBlocks()
	if len(h.coords) > mostCoordinates {
		return nil, fmt.Errorf("%s has %d free numbers for each person here, and infer takes at most %d; fix some with --set", spec.Model.Name, len(h.coords), mostCoordinates)
	}
	return h, nil
}

func (h *hierarchy) addAxis(name string, predictors []*likelihood.Predictor) {
	a := axis{name: name, coord: len(h.coords)}
	h.scales = append(h.scales, scale{name: name})
	h.addCoordinate()
	for _, p := range predictors {
		if !p.Within {
			a.terms = append(a.terms, term{Predictor: p, first: h.sigmas})
			h.sigmas += width(p)
		}
	}
	h.coords[a.coord].to = h.sigmas
	for _, p := range predictors {
		if p.Within {
			a.terms = append(a.terms, term{Predictor: p, first: h.sigmas, coord: len(h.coords), scale: len(h.scales)})
			h.scales = append(h.scales, scale{name: name + "_" + p.Name})
			for range width(p) {
				h.addCoordinate()
			}
		}
	}
	h.axes = append(h.axes, a)
}

// addCoordinate adds one with a single coefficient, under the latest scale.
func (h *hierarchy) addCoordinate() {
	last := &h.scales[len(h.scales)-1]
	last.coords = append(last.coords, len(h.coords))
	h.coords = append(h.coords, coordinate{from: h.sigmas, to: h.sigmas + 1, scale: len(h.scales) - 1})
	h.sigmas++
}

// size is the length of theta.
func (h *hierarchy) size() int { return h.sigmas + len(h.scales) }

// width is the number of a column's contrasts.
func width(p *likelihood.Predictor) int { return max(len(p.Levels)-1, 1) }

// contrasts codes a number in SDs from its mean, and a level by Helmert's
// contrasts. Those are scaled so that the levels' effects sum to zero, and each
// has the SD of one coefficient, whatever the order of the levels.
func contrasts(p *likelihood.Predictor, value float64) []float64 {
	if p.Levels == nil {
		return []float64{(value - p.Mean) / p.SD}
	}
	row, n := make([]float64, width(p)), float64(len(p.Levels))
	for j := range row {
		k := float64(j + 1)
		switch unit := math.Sqrt(n / (n - 1) / (k * (k + 1))); {
		case value < k:
			row[j] = -unit
		case value == k:
			row[j] = k * unit
		}
	}
	return row
}

// newPerson ties a participant's own search space to the coordinates.
func (h *hierarchy) newPerson(own trials.Person, replay *likelihood.Replay) (*person, error) {
	p := &person{Person: own, replay: replay, design: slices.Repeat([]float64{1}, h.sigmas)}
	_, err := replay.Space(h.spec)
	if err != nil {
		return nil, err
	}
	spec := replay.Split(h.spec)
	if p.space, err = spec.Space(h.space.Task()); err != nil {
		return nil, err
	}
	for _, a := range h.axes {
		for _, t := range a.terms {
			if !t.Within {
				copy(p.design[t.first:], contrasts(t.Predictor, t.Of(&own.Trials[0])))
			}
		}
	}
	for _, name := range p.space.Axes() {
		base, level := model.SplitLevel(name)
		at := slices.IndexFunc(h.axes, func(a axis) bool { return a.name == base })
		if at < 0 {
			return nil, fmt.Errorf("infer sets and frees %s at all its levels alike", model.ParamOf(name))
		}
		loadings := []loading{{h.axes[at].coord, 1}}
		for _, t := range h.axes[at].terms {
			if t.Within {
				for j, weight := range contrasts(t.Predictor, t.Of(replay.TrialAt(spec.Levels[model.ParamOf(name)], level))) {
					loadings = append(loadings, loading{t.coord + j, weight})
				}
			}
		}
		p.loadings = append(p.loadings, loadings)
	}
	return p, nil
}

// values gives the parameters of a person with the coordinates z and a case of words. Point is scratch.
func (p *person) values(z []float64, choice int, point []float64) model.Values {
	for i, loadings := range p.loadings {
		sum := 0.0
		for _, l := range loadings {
			sum += l.weight * z[l.coord]
		}
		point[i] = phi(sum)
	}
	return p.space.At(choice, point)
}

// phi is the standard normal distribution function.
func phi(z float64) float64 { return 0.5 * math.Erfc(-z/math.Sqrt2) }

// prior is the group's distribution of one person's coordinates.
type prior struct{ mean, sd []float64 }

func (h *hierarchy) newPrior() prior {
	return prior{make([]float64, len(h.coords)), make([]float64, len(h.coords))}
}

// setPrior works out a person's prior from the group's parameters.
func (h *hierarchy) setPrior(to prior, p *person, theta []float64) {
	for q, c := range h.coords {
		to.mean[q], to.sd[q] = 0, theta[h.sigmas+c.scale]
		for j := c.from; j < c.to; j++ {
			to.mean[q] += p.design[j] * theta[j]
		}
	}
}

// logDensity leaves out the constant that all normal densities of one size share.
func (p prior) logDensity(z []float64) float64 {
	squares, volume := 0.0, 1.0
	for q, x := range z {
		d := (x - p.mean[q]) / p.sd[q]
		squares, volume = squares+d*d, volume*p.sd[q]
	}
	return -squares/2 - vec.Log(volume)
}

func (p prior) draw(z []float64, random *rand.Rand) {
	for q := range z {
		z[q] = p.mean[q] + p.sd[q]*random.NormFloat64()
	}
}

// priorSDs gives the SD of the prior of each element of theta.
func (h *hierarchy) priorSDs() []float64 {
	sds := slices.Concat(slices.Repeat([]float64{effectPrior}, h.sigmas), slices.Repeat([]float64{sigmaPrior}, len(h.scales)))
	for _, a := range h.axes {
		sds[h.coords[a.coord].from] = muPrior
	}
	return sds
}

// quantities names what a draw reports, and gives each as a function of theta and the words' shares.
func (h *hierarchy) quantities() (names []string, of []func(draw []float64) float64) {
	add := func(name string, i int) { names, of = append(names, name), append(of, element(i)) }
	for _, a := range h.axes {
		add("mu_"+a.name, h.coords[a.coord].from)
		add("sigma_"+a.name, h.sigmas+h.coords[a.coord].scale)
		for _, t := range a.terms {
			name := strings.Join([]string{"effect", a.name, t.Name}, "_")
			if t.Levels == nil {
				add(name, t.first)
			}
			for level, word := range t.Levels {
				names, of = append(names, name+"_"+word), append(of, t.effect(float64(level)))
			}
			if t.Within {
				add("sigma_"+h.scales[t.scale].name, h.sigmas+t.scale)
			}
		}
	}
	next := h.size()
	for _, w := range h.words {
		for _, choice := range w.Choices {
			add("share_"+w.Name+"_"+choice, next)
			next++
		}
	}
	return names, of
}

// effect gives the term's effect at a level or a number, as a function of theta.
func (t term) effect(value float64) func(theta []float64) float64 {
	row := contrasts(t.Predictor, value)
	return func(theta []float64) float64 { return dot(row, theta[t.first:]) }
}

package fit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"example.org/varicat/internal/engine/search"
	"example.org/varicat/likelihood"
	"example.org/varicat/model"
)

// Differences in log-likelihood.
const (
	sameFit      = 0.05 // two starts agree
	sameNoisyFit = 1.0  // the same, for a random learner
	hopeless     = 30   // after its first starts, a choice of words is not searched further
)

// mostFree is the most parameters that a search takes on.
const mostFree = 200

// problem is some data, as a loss that values of any model can be given.
type problem struct {
	ctx   context.Context
	space func(model.Spec) (*model.Space, error)
	loss  func(model.Values) (float64, error)
	// person, if set, is the likelihood behind the loss. It takes many settings at once, and finds
	// the best lapse and gain itself.
	person *likelihood.Likelihood
	// residuals, if set, are those whose squares sum to a loss that is costly and noisy.
	residuals func(model.Values) ([]float64, error)
	// unit is the loss that is worth as much as one unit of log-likelihood.
	unit float64

	failure error // of the loss, other than that the values were too extreme
}

// stopped says why the search cannot go on, or returns nil.
func (p *problem) stopped() error { return cmp.Or(p.ctx.Err(), p.failure) }

// surface is a problem's loss over the cube of one spec.
type surface struct {
	*problem
	spec     model.Spec
	whole    *model.Space // of all free parameters
	searched *model.Space // without those that the likelihood finds itself
	over     likelihood.Over
	found    []string // their names
	noisy    bool     // the loss comes from a particle filter, so it has no slopes
}

func (p *problem) surface(spec model.Spec) (*surface, error) {
	whole, err := p.space(spec)
	if err != nil {
		return nil, err
	}
	x := slices.Repeat([]float64{.5}, len(whole.Axes())) // a freed parameter may give a learner other traits
	middle := whole.At(0, x)
	s := &surface{problem: p, spec: spec, whole: whole, searched: whole, noisy: p.person != nil && middle.Traits().Random}
	if p.person == nil || s.noisy {
		return s, nil
	}
	ends := func(name string) (values []float64) {
		if axis := slices.Index(whole.Axes(), name); axis >= 0 {
			for _, x[axis] = range []float64{0, 1} {
				values = append(values, whole.At(0, x).Float(name))
			}
		}
		return values
	}
	if s.over.Lapses = ends("lapse"); s.over.Lapses != nil {
		s.found, spec = append(s.found, "lapse"), spec.Fix(model.Value{Name: "lapse"})
	}
	gain := spec.Model.Gain
	if gains := ends(gain); gains != nil && s.param(gain).Log && p.person.FindsGain(middle) {
		s.over.Gains = math.Log(gains[1] / gains[0])
		s.found, spec = append(s.found, gain), spec.Fix(model.Value{Name: gain, Number: gains[0]})
	}
	s.searched, err = p.space(spec)
	return s, err
}

func (s *surface) param(name string) model.Param {
	params := s.spec.Model.AllParams()
	return params[slices.IndexFunc(params, func(p model.Param) bool { return p.Name == name })]
}

// valuesAt puts the parameters that the likelihood finds at one place of their ranges.
func (s *surface) valuesAt(choice int, x []float64, place float64) model.Values {
	all := make([]float64, len(s.whole.Axes()))
	for axis, name := range s.whole.Axes() {
		if all[axis] = place; !slices.Contains(s.found, name) {
			all[axis], x = x[0], x[1:]
		}
	}
	return s.whole.At(choice, all)
}

// peaks gives, for each point, minus the loss. That is −Inf where the model breaks down, or the search has stopped.
func (s *surface) peaks(choice int, xs [][]float64, quick bool) []likelihood.Peak {
	settings := make([]model.Values, len(xs))
	for i, x := range xs {
		settings[i] = s.valuesAt(choice, x, 0)
	}
	if s.person != nil && s.stopped() == nil {
		s.over.Quick = quick
		peaks, err := s.person.Peaks(s.ctx, settings, s.over)
		if s.failure = err; err == nil {
			return peaks
		}
	}
	peaks := slices.Repeat([]likelihood.Peak{{Log: math.Inf(-1)}}, len(xs))
	for i := 0; i < len(xs) && s.stopped() == nil; i++ {
		if loss, err := s.loss(settings[i]); err == nil {
			peaks[i].Log = -loss
		} else if !errors.Is(err, model.ErrTooExtreme) {
			s.failure = err
		}
	}
	return peaks
}

func (s *surface) at(choice int, x []float64) (loss float64) {
	return -s.peaks(choice, [][]float64{x}, false)[0].Log
}

func (s *surface) function(choice int) search.Func { return s.losses(choice, false) }

func (s *surface) losses(choice int, quick bool) search.Func {
	return func(xs [][]float64) []float64 {
		losses := make([]float64, len(xs))
		for i, peak := range s.peaks(choice, xs, quick) {
			losses[i] = -peak.Log
		}
		return losses
	}
}

// doubt is raised where the highest gain does nearly as well as the best, and better than chance. At such a gain only
// the side of the boundary counts, so the likelihood changes in steps.
func (s *surface) doubt(choice int) func(search.Point) bool {
	const near = 8
	return func(p search.Point) bool {
		if s.over.Gains == 0 {
			return false
		}
		chance := float64(len(s.person.Places())) * math.Log(float64(len(s.person.Task().Categories)))
		return -s.peaks(choice, [][]float64{p.X}, false)[0].AtTop < min(p.Value+near, chance-1)
	}
}

// squares is nil unless the problem has residuals.
func (s *surface) squares(choice int) search.Residuals {
	if s.residuals == nil {
		return nil
	}
	return func(x []float64) []float64 {
		residuals, _ := s.residuals(s.searched.At(choice, x)) // an error is met again if the search ends there
		return residuals
	}
}

// descend goes quickly downhill from x, unless it is clear that it will not reach the goal.
func (s *surface) descend(choice int, x []float64, goal float64) search.Point {
	if s.residuals != nil {
		return search.Squares(s.squares(choice), x, sameFit*s.unit, goal)
	}
	return search.Descend(s.function(choice), x, sameFit*s.unit, goal)
}

// polish finds the bottom near x, as exactly as the surface allows.
func (s *surface) polish(choice int, x []float64) search.Point {
	if s.residuals != nil {
		return s.descend(choice, x, math.Inf(1))
	}
	return search.Polish(s.function(choice), x, sameFit*s.unit)
}

// optimum is a low point of a surface.
type optimum struct {
	*surface
	choice int
	search.Point
	starts, agree int
	rough         bool
}

// values gives all the parameters at the optimum.
func (o *optimum) values() (model.Values, error) {
	peak := o.peaks(o.choice, [][]float64{o.X}, false)[0]
	v := o.valuesAt(o.choice, o.X, peak.Gain)
	switch {
	case o.stopped() != nil:
		return v, o.stopped()
	case math.IsInf(peak.Log, -1):
		_, err := o.loss(v)
		return v, cmp.Or(err, v.TooExtreme())
	}
	spec := o.spec
	for _, name := range o.found {
		value := model.Value{Name: name, Number: v.Float(name)}
		if name == "lapse" {
			value.Number = peak.Lapse
		}
		spec = spec.Fix(value)
	}
	space, err := o.space(spec)
	if err != nil {
		return v, err
	}
	return space.At(o.choice, o.X), nil
}

// solve searches the whole of a spec's space.
func (p *problem) solve(spec model.Spec, random *rand.Rand, effort int) (*optimum, error) {
	optima, err := p.explore(spec, random, effort)
	if err != nil {
		return nil, err
	}
	return optima[0], nil
}

// explore searches every choice of words, and returns the distinct optima, best first.
func (p *problem) explore(spec model.Spec, random *rand.Rand, effort int) ([]*optimum, error) {
	s, err := p.surface(spec)
	if err != nil {
		return nil, err
	}
	if k := len(s.whole.Axes()); k > mostFree {
		return nil, fmt.Errorf("%s has %d free parameters here, and a fit takes at most %d; fix some of them", spec.Model.Name, k, mostFree)
	}
	searches, first := make([]*search.Search, s.searched.Cases()), make([]float64, s.searched.Cases())
	for choice := range searches {
		searches[choice] = &search.Search{
			F: s.function(choice), Quick: s.losses(choice, true), Residuals: s.squares(choice), Guess: s.searched.Locate(s.searched.At(choice, nil)),
			Rugged: spec.Model.Rugged, Doubt: s.doubt(choice),
			Random: random, Tolerance: sameFit * p.unit, Effort: max(effort, 1),
		}
		if s.noisy {
			searches[choice].Noisy, searches[choice].Tolerance = true, sameNoisyFit
		}
		if len(searches) > 1 {
			first[choice] = searches[choice].Begin()
		}
	}
	var optima []*optimum
	for choice, one := range searches {
		if first[choice] <= slices.Min(first)+hopeless*p.unit {
			one.Finish()
		}
		for _, point := range one.Optima() {
			optima = append(optima, &optimum{surface: s, choice: choice, Point: point, starts: one.Starts(), agree: one.Within(point.Value), rough: one.Rough()})
		}
	}
	slices.SortStableFunc(optima, byLoss)
	return optima, p.stopped()
}

func byLoss(a, b *optimum) int { return cmp.Compare(a.Value, b.Value) }

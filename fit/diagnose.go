package fit

import (
	"math"
	"slices"
	"strings"

	"example.org/varicat/internal/engine/search"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/model"
)

const (
	flatMove = 0.1  // of a parameter's range
	flatLoss = 0.02 // in log-likelihood: the data all but ignore the move
	// intervalLoss is half the 95% point of χ² with one degree of freedom.
	intervalLoss = 1.920729410347062
	nearEnd      = 1e-5 // of a range
)

// estimate describes the optimum. The profiles that it follows may come upon a
// better one, which then takes its place.
func (o *optimum) estimate(intervals bool) (Estimate, model.Values, error) {
	const mostMoves = 5
	for moves := 0; ; moves++ {
		v, err := o.values()
		if err != nil {
			return Estimate{}, v, err
		}
		d := &diagnosis{optimum: o, values: v, lowest: o.Value - sameFit*o.unit/10}
		e := Estimate{K: len(o.whole.Axes()), Assumes: v.Assumes(), Starts: o.starts, Agree: o.agree, Rough: o.rough}
		for i, value := range v.All() {
			e.Parameters = append(e.Parameters, d.describe(i, value, intervals))
		}
		if d.better == nil || moves == mostMoves {
			return e, v, o.stopped()
		}
		next := o.polish(o.choice, o.searched.Locate(*d.better))
		if next.Value >= o.Value { // a profile may leave a range that depends on other parameters
			return e, v, o.stopped()
		}
		if next.Value < o.Value-sameFit*o.unit {
			o.agree = 1
		}
		o.Point = next
	}
}

// sharpness moves each parameter by 0.1% of its value, or of its range if that is less.
func (o *optimum) sharpness() float64 {
	const move = 1e-3
	worst, here := 0.0, o.searched.At(o.choice, o.X).All()
	for axis, name := range o.searched.Axes() {
		i := slices.IndexFunc(here, func(v model.Value) bool { return v.Name == name })
		for _, step := range []float64{-move, move} {
			x := slices.Clone(o.X)
			if x[axis] += step; x[axis] < 0 || x[axis] > 1 {
				continue
			}
			change, allowed := math.Abs(o.searched.At(o.choice, x).All()[i].Number-here[i].Number), move*math.Abs(here[i].Number)
			if change > allowed {
				x[axis] = o.X[axis] + step*allowed/change
			}
			worst = max(worst, (o.at(o.choice, x)-o.Value)/o.unit)
		}
	}
	return worst
}

// diagnosis follows the profiles around an optimum.
type diagnosis struct {
	*optimum
	values model.Values
	better *model.Values // met on the way
	lowest float64
}

func (d *diagnosis) describe(i int, value model.Value, intervals bool) Parameter {
	p := Parameter{Value: value, Free: slices.Contains(d.whole.Free(), value.Name), Low: math.NaN(), High: math.NaN()}
	if !p.Free || value.Word != "" {
		return p
	}
	param := d.param(model.ParamOf(value.Name))
	_, ranged := d.spec.Range[value.Name]
	share := param.SumsToOne && !ranged
	r := d.axisRange(i, value.Name)
	if share {
		r = d.shareRange(i, param.Allowed)
	}
	if p.AtBound = r.place < nearEnd || r.place > 1-nearEnd; p.AtBound && !share {
		end := r.at(math.Round(r.place))
		p.Confined = end != param.Allowed.Min && end != param.Allowed.Max
	}
	if d.noisy { // a profile would follow the noise
		return p
	}
	for _, place := range []float64{r.place - flatMove, r.place + flatMove} {
		if !p.Flat && place >= 0 && place <= 1 {
			loss, _ := d.profile(value.Name, r.at(place), d.values, flatLoss)
			p.Flat = loss < flatLoss
		}
	}
	if intervals {
		p.Low, p.High = min(d.limit(value.Name, r, 0), value.Number), max(d.limit(value.Name, r, 1), value.Number)
	}
	return p
}

// valueRange maps the numbers from 0 to 1 onto one parameter's search range.
type valueRange struct {
	at    func(place float64) float64
	place float64 // of the optimum
}

func (d *diagnosis) axisRange(i int, name string) valueRange {
	axis, x := slices.Index(d.whole.Axes(), name), d.whole.Locate(d.values)
	if axis < 0 {
		return valueRange{}
	}
	return valueRange{place: x[axis], at: func(place float64) float64 {
		x[axis] = place
		return d.whole.At(d.choice, x).All()[i].Number
	}}
}

// shareRange scales a share's odds so that its size in the middle of the cube
// is in the middle of the range, whatever the dimensions' units.
func (d *diagnosis) shareRange(i int, allowed model.Interval) valueRange {
	x := d.whole.Locate(d.values)
	name, _, _ := strings.Cut(d.values.All()[i].Name, ".")
	for axis, other := range d.whole.Axes() {
		if strings.HasPrefix(other, name+".") {
			x[axis] = 0.5
		}
	}
	share, middle := d.values.All()[i].Number, d.whole.At(d.choice, x).All()[i].Number
	scaled := func(share, by float64) float64 { return share * by / (share*by + (1-share)*(1-by)) }
	return valueRange{place: scaled(share, 1-middle), at: func(place float64) float64 {
		if allowed.AboveMin {
			place = min(max(place, 1e-9), 1-1e-9)
		}
		return scaled(place, middle)
	}}
}

// profile fixes one parameter, fits the others from some values nearby, and
// returns how much log-likelihood that loses. It gives up once a loss as small as the goal is out of reach.
func (d *diagnosis) profile(name string, value float64, from model.Values, goal float64) (loss float64, reached model.Values) {
	return d.refit(name, value, from, func(s *surface, x []float64) search.Point { return s.descend(d.choice, x, d.Value+goal*d.unit) })
}

// wideProfile is profile with random starts too, unless the loss is costly.
func (d *diagnosis) wideProfile(name string, value float64, from model.Values) (loss float64, reached model.Values) {
	if d.residuals != nil {
		return d.profile(name, value, from, intervalLoss)
	}
	return d.refit(name, value, from, func(s *surface, x []float64) search.Point {
		wide := search.Search{F: s.function(d.choice), Guess: x, Random: seed.Rand(0, name), Tolerance: sameFit * d.unit, Effort: 3}
		wide.Begin()
		return wide.Optima()[0]
	})
}

func (d *diagnosis) refit(name string, value float64, from model.Values, find func(*surface, []float64) search.Point) (loss float64, reached model.Values) {
	s, err := d.problem.surface(d.spec.Fix(model.Value{Name: name, Number: value}))
	if err != nil { // the share is more than the fixed ones leave
		return math.Inf(1), from
	}
	o := &optimum{surface: s, choice: d.choice, Point: find(s, s.searched.Locate(from))}
	if reached, err = o.values(); err != nil {
		return math.Inf(1), from
	}
	if o.Value < d.lowest {
		d.better, d.lowest = &reached, o.Value
	}
	return (o.Value - d.Value) / d.unit, reached
}

// limit gives one end of a parameter's interval: that toward 0 or toward 1 of its range.
// A walk follows one valley, so it goes on if a wider search finds a lower one where it stopped.
func (d *diagnosis) limit(name string, r valueRange, end float64) float64 {
	const mostValleys = 4
	w := &profileWalk{diagnosis: d, name: name, valueRange: r, inside: sample{r.place, 0}, from: d.values}
	for valleys := 1; w.leave(end); valleys++ {
		if w.closeIn(); valleys == mostValleys {
			return w.crossing()
		}
		loss, reached := d.wideProfile(name, r.at(w.outside.place), w.from)
		if loss > intervalLoss-sameFit {
			return w.crossing()
		}
		w.inside, w.from = sample{w.outside.place, max(loss, 0)}, reached
	}
	return r.at(end)
}

// sample is a profile's loss at a place of the parameter's range.
type sample struct{ place, loss float64 }

// profileWalk looks for where a profile crosses intervalLoss.
type profileWalk struct {
	*diagnosis
	name string
	valueRange
	inside, outside sample       // the latest on either side of the crossing
	from            model.Values // the fit at inside
}

func (w *profileWalk) try(place float64, start model.Values) sample {
	loss, reached := w.profile(w.name, w.at(place), start, 2*intervalLoss)
	if loss > intervalLoss {
		w.outside = sample{place, loss}
	} else {
		w.inside, w.from = sample{place, max(loss, 0)}, reached
	}
	return sample{place, loss}
}

// leave walks until the profile has lost too much. It reports false if it gets to the end first.
func (w *profileWalk) leave(end float64) bool {
	for step := 0.005; math.Abs(end-w.inside.place) >= 1e-12; step = min(2*step, flatMove) {
		place := w.inside.place + min(max(end-w.inside.place, -step), step)
		if first := w.try(place, w.from); first.loss > intervalLoss {
			// A start from the defaults may find a valley that the walk has missed.
			if w.try(place, w.whole.At(w.choice, nil)).loss > intervalLoss {
				w.outside.loss = min(w.outside.loss, first.loss)
				return true
			}
		}
	}
	return false
}

// closeIn brings inside and outside together.
func (w *profileWalk) closeIn() {
	for math.Abs(w.outside.place-w.inside.place) > max(1e-3*math.Abs(w.outside.place-w.place), 1e-9) {
		// The root of the loss is nearly straight.
		share := (math.Sqrt(intervalLoss) - math.Sqrt(w.inside.loss)) / (math.Sqrt(w.outside.loss) - math.Sqrt(w.inside.loss))
		next := w.try(w.inside.place+min(max(share, 0.1), 0.9)*(w.outside.place-w.inside.place), w.from)
		if math.Abs(next.loss-intervalLoss) < 0.002 {
			w.inside, w.outside = next, next
		}
	}
}

func (w *profileWalk) crossing() float64 { return w.at((w.inside.place + w.outside.place) / 2) }

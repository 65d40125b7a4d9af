package fit

import (
	"math"
	"slices"
	"strings"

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
	s, err := d.problem.surface(d.spec.Fix(model.Value{Name: name, Number: value}))
	if err != nil { // the share is more than the fixed ones leave
		return math.Inf(1), from
	}
	o := &optimum{surface: s, choice: d.choice}
	o.Point = s.descend(d.choice, s.searched.Locate(from), d.Value+goal*d.unit)
	if reached, err = o.values(); err != nil {
		return math.Inf(1), from
	}
	if o.Value < d.lowest {
		d.better, d.lowest = &reached, o.Value
	}
	return (o.Value - d.Value) / d.unit, reached
}

// limit walks toward one end of the range, 0 or 1, until the profile has lost
// too much, and then closes in on the crossing.
func (d *diagnosis) limit(name string, r valueRange, end float64) float64 {
	type sample struct{ place, loss float64 }
	inside, outside, from := sample{r.place, 0}, sample{end, 0}, d.values
	try := func(place float64, start model.Values) sample {
		loss, reached := d.profile(name, r.at(place), start, 2*intervalLoss)
		if loss > intervalLoss {
			outside = sample{place, loss}
		} else {
			inside, from = sample{place, max(loss, 0)}, reached
		}
		return sample{place, loss}
	}
	for step := 0.005; ; step = min(2*step, flatMove) {
		if math.Abs(end-inside.place) < 1e-12 {
			return r.at(end)
		}
		place := inside.place + min(max(end-inside.place, -step), step)
		if first := try(place, from); first.loss > intervalLoss {
			// A start from the defaults may find a valley that the walk has missed.
			if try(place, d.whole.At(d.choice, nil)).loss > intervalLoss {
				outside.loss = min(outside.loss, first.loss)
				break
			}
		}
	}
	for math.Abs(outside.place-inside.place) > max(1e-3*math.Abs(outside.place-r.place), 1e-9) {
		// The root of the loss is nearly straight.
		share := (math.Sqrt(intervalLoss) - math.Sqrt(inside.loss)) / (math.Sqrt(outside.loss) - math.Sqrt(inside.loss))
		next := try(inside.place+min(max(share, 0.1), 0.9)*(outside.place-inside.place), from)
		if math.Abs(next.loss-intervalLoss) < 0.002 {
			return r.at(next.place)
		}
	}
	return r.at((inside.place + outside.place) / 2)
}

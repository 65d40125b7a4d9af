package search

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	longestStep = 0.25 // along any axis, so that one step does not leap onto a plateau
	sufficient  = 1e-4 // of the gain that the slope promises (Armijo's rule)
)

// descend is the quasi-Newton method BFGS, projected onto the cube: an axis
// that is pressed against a face is held there. It stops after two steps in a
// row gain less than is enough at the value reached.
func descend(f Func, p Point, enough func(value float64) float64, precise bool) Point {
	if len(p.X) == 0 || !finite(p.Value) {
		return p
	}
	slope := gradient(f, p, precise)
	var curve curvature
	shortest := 1e-5
	if precise {
		shortest = 1e-10
	}
	for steps, idle := 0, 0; steps < 60+30*len(p.X) && idle < 2; steps++ {
		next, ok := lineSearch(f, p, slope, curve.direction(p.X, slope), shortest)
		if !ok {
			if curve == nil {
				break
			}
			curve = nil // what was learned of the curvature misleads
			idle++
			continue
		}
		if idle++; p.Value-next.Value > enough(next.Value) {
			idle = 0
		}
		nextSlope := gradient(f, next, precise)
		curve = curve.updated(minus(next.X, p.X), minus(nextSlope, slope))
		p, slope = next, nextSlope
	}
	return p
}

// gradient takes differences: on one side, or on both if it is to be precise.
func gradient(f Func, p Point, precise bool) []float64 {
	ends, xs := make([][2]float64, len(p.X)), make([][]float64, 0, 2*len(p.X))
	for i, u := range p.X {
		switch ends[i] = [2]float64{u, u + 1e-7}; {
		case precise:
			ends[i] = [2]float64{clamp(u - 1e-6), clamp(u + 1e-6)}
		case ends[i][1] > 1:
			ends[i] = [2]float64{u - 1e-7, u}
		}
		for _, moved := range ends[i] {
			if moved != u {
				xs = append(xs, slices.Clone(p.X))
				xs[len(xs)-1][i] = moved
			}
		}
	}
	slope, points := make([]float64, len(p.X)), f.atEach(xs)
	for i, u := range p.X {
		values := [2]float64{p.Value, p.Value}
		for side, moved := range ends[i] {
			if moved != u {
				values[side], points = points[0].Value, points[1:]
			}
		}
		if g := (values[1] - values[0]) / (ends[i][1] - ends[i][0]); finite(g) {
			slope[i] = g
		}
	}
	return slope
}

// lineSearch shortens a step until it gains enough, or lengthens it while the surface stays straight.
func lineSearch(f Func, p Point, slope, direction []float64, shortest float64) (Point, bool) {
	size := max(slices.Max(direction), -slices.Min(direction))
	if size == 0 || !finite(size) {
		return p, false
	}
	try := func(t float64) (next Point, promised float64) {
		x := make([]float64, len(p.X))
		for i := range x {
			x[i] = clamp(p.X[i] + t*direction[i])
		}
		return f.at(x), -floats.Dot(slope, minus(x, p.X))
	}
	for t := min(1, longestStep/size); t*size > shortest; {
		next, promised := try(t)
		gain := p.Value - next.Value
		if gain <= 0 || gain < sufficient*promised {
			shrink := 0.1
			if promised > 0 { // to the bottom of a parabola
				shrink = min(max(promised/(2*(promised-gain)), 0.1), 0.5)
			}
			t *= shrink
			continue
		}
		for gain > 0.7*promised && 3*t*size <= longestStep {
			t *= 3
			further, more := try(t)
			if further.Value >= next.Value {
				break
			}
			next, promised, gain = further, more, p.Value-further.Value
		}
		return next, true
	}
	return p, false
}

// curvature estimates the second derivatives. It is nil before the first step.
type curvature [][]float64

// updated takes in how the slope changed over a step, with Powell's damping,
// which keeps the estimate positive definite.
func (c curvature) updated(step, change []float64) curvature {
	along := floats.Dot(step, change)
	if c == nil {
		if !(along > 0) {
			return nil
		}
		c = make(curvature, len(step))
		for i := range c {
			c[i] = make([]float64, len(step))
			c[i][i] = along / floats.Dot(step, step)
		}
	}
	expected := make([]float64, len(step))
	for i, row := range c {
		expected[i] = floats.Dot(row, step)
	}
	bend := floats.Dot(step, expected)
	if !(bend > 0) {
		return nil
	}
	if along < 0.2*bend {
		change = toward(expected, change, 0.8*bend/(bend-along))
		along = floats.Dot(step, change)
	}
	for i, row := range c {
		for j := range row {
			row[j] += change[i]*change[j]/along - expected[i]*expected[j]/bend
		}
	}
	return c
}

// direction is Newton's step along the axes that are free to move.
func (c curvature) direction(x, slope []float64) []float64 {
	blocked := func(i int, move float64) bool { return x[i] == 0 && move < 0 || x[i] == 1 && move > 0 }
	var free []int
	for i := range x {
		if !blocked(i, -slope[i]) {
			free = append(free, i)
		}
	}
	for {
		direction := c.solve(free, slope)
		before := len(free)
		if free = slices.DeleteFunc(free, func(i int) bool { return blocked(i, direction[i]) }); len(free) == before {
			return direction
		}
	}
}

// solve gives the step d with c·d = −slope on the free axes, by elimination.
// With no curvature known it gives a step of moderate length straight downhill.
func (c curvature) solve(free []int, slope []float64) []float64 {
	d, n := make([]float64, len(slope)), len(free)
	if c == nil {
		for _, i := range free {
			d[i] = -slope[i]
		}
		return toward(make([]float64, len(d)), d, 0.1/math.Sqrt(floats.Dot(d, d)+1e-300))
	}
	rows := make([][]float64, n)
	for r, i := range free {
		rows[r] = make([]float64, n+1)
		for k, j := range free {
			rows[r][k] = c[i][j]
		}
		rows[r][n] = -slope[i]
	}
	for r, pivot := range rows {
		for _, row := range rows[r+1:] {
			factor := row[r] / pivot[r]
			for k := r; k <= n; k++ {
				row[k] -= factor * pivot[k]
			}
		}
	}
	for r := n - 1; r >= 0; r-- {
		rest := rows[r][n]
		for k := r + 1; k < n; k++ {
			rest -= rows[r][k] * d[free[k]]
		}
		d[free[r]] = rest / rows[r][r]
	}
	return d
}

func minus(a, b []float64) []float64 {
	d := make([]float64, len(a))
	for i := range d {
		d[i] = a[i] - b[i]
	}
	return d
}

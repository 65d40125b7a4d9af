// Package gauss is the standard normal distribution, written so that kernels can use it.
package gauss

import (
	"math"

	"example.org/varicat/vec"
)

// Density is φ.
func Density(z float64) float64 { return vec.Exp(-0.5*z*z) * (1 / (math.Sqrt2 * math.SqrtPi)) }

// Mills is Mills's ratio of |z|, the area of a normal tail over its height, with a relative error near 1e-15.
// The polynomial in y meets (|z| + 5) × the ratio at 22 Chebyshev points. Its even and odd terms are summed apart.
func Mills(z float64) float64 {
	inverse := 1 / (math.Abs(z) + 5)
	y := 1 - 10*inverse
	s := y * y
	even := ((((1.2401133980442928e-08*s-1.4317350442869585e-07)*s+1.0518405364537404e-06)*s-6.911540871716396e-06)*s+4.1797125108612746e-05)*s - 0.00014882715858108018
	even = ((((even*s-0.001999963221976319)*s+0.052125502566804774)*s+0.41364471572283257)*s+1.241547061574112)*s + 1.9280810471531566
	odd := ((((1.3515990755087689e-09*s-1.3040741682711155e-08)*s+9.08409363196798e-08)*s-8.312058543802341e-07)*s+9.972185047784481e-06)*s - 0.0001247347706242904
	odd = ((((odd*s+0.001365858972460602)*s-0.00750328279751953)*s-0.17325473408858127)*s-0.785911075546513)*s - 1.6678665951889602
	return (even + odd*y) * inverse
}

// belowGo sets p[i] to Φ(z[i]).
//
//vec:kernel Below
func belowGo(p, z []float64) {
	for i := range p {
		tail := Density(z[i]) * Mills(z[i])
		if z[i] > 0 {
			tail = 1 - tail
		}
		p[i] = tail
	}
}

// quantilesGo sets z[i] to Φ⁻¹(p[i]), by Acklam's rational functions, whose relative error is under 2e-9.
// A p of 0 or 1 gives about 37 SDs.
//
//vec:kernel Quantiles
func quantilesGo(z, p []float64) {
	for i := range z {
		q := p[i] - .5
		r := q * q
		above := (((((-3.969683028665376e+01*r+2.209460984245205e+02)*r-2.759285104469687e+02)*r+1.383577518672690e+02)*r-3.066479806614716e+01)*r + 2.506628277459239e+00) * q
		below := ((((-5.447609879822406e+01*r+1.615858368580409e+02)*r-1.556989798598866e+02)*r+6.680131188771972e+01)*r-1.328068155288572e+01)*r + 1
		tail := vec.Min(p[i], 1-p[i])
		if tail < .02425 {
			t := math.Sqrt(-2 * vec.Log(vec.Max(tail, 1e-300)))
			above = ((((-7.784894002430293e-03*t-3.223964580411365e-01)*t-2.400758277161838e+00)*t-2.549732539343734e+00)*t+4.374664141464968e+00)*t + 2.938163982698783e+00
			below = (((7.784695709041462e-03*t+3.224671290700398e-01)*t+2.445134137142996e+00)*t+3.754408661907416e+00)*t + 1
			if q > 0 {
				above = -above
			}
		}
		z[i] = above / below
	}
}

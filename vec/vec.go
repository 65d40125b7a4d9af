// Package vec is the arithmetic that models spend their time in.
//
// Each kernel is written once, as a plain Go function whose name ends in Go.
// The program in vec/gen translates that function to AVX2 assembly, which is
// used where the processor has AVX2 and FMA; long lists use AVX-512 if it has that
// too. In one build all paths give the same bits.
// GODEBUG=cpu.avx2=off turns the assembly off, and cpu.avx512f=off its AVX-512.
//
// A kernel's loop over i runs several elements at a time. vec/gen lists what else a
// kernel may contain.
package vec

import "math"

//go:generate go run -C gen . .. ../../internal/engine/choice ../../internal/engine/gauss ../../internal/engine/lba ../../internal/engine/lockstep ../../model/memory ../../models

// Max returns the larger number, or b if either is NaN. Unlike the built-in
// max it is one instruction.
func Max(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

// Min returns the smaller number, or b if either is NaN.
func Min(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// Lanes gathers a sum or a minimum in a loop over i, through its element i%4.
// That fixes the order of the additions, so that every path rounds alike.
type Lanes [4]float64

// Sum adds up the lanes.
func (l Lanes) Sum() float64 { return (l[0] + l[2]) + (l[1] + l[3]) }

// Min returns the smallest lane.
func (l Lanes) Min() float64 { return Min(Min(l[0], l[2]), Min(l[1], l[3])) }

const (
	// ln 2 in two parts, the first short enough that its multiples are exact.
	ln2High = 0x1.62e42fee00000p-1
	ln2Low  = math.Ln2 - ln2High
	bias    = 1023 // of a float64's exponent

	one, fraction, twoTo52 = bias << 52, 1<<52 - 1, (bias + 52) << 52 // as bits
)

// Exp returns e^x with a relative error below 1e-15. It gives 0 below −708.7, and
// stops growing at 709. Unlike math.Exp it can be called in a kernel.
func Exp(x float64) float64 {
	// Adding 1.5·2^52 rounds to a whole number k, and leaves k in the low bits.
	const round = 0x1.8p52 + bias
	x = Min(709, Max(-709, x))
	shifted := math.FMA(x, math.Log2E, round)
	k := shifted - round
	r := math.FMA(k, -ln2Low, math.FMA(k, -ln2High, x)) // x = k ln 2 + r, |r| ≤ ½ ln 2

	// e^r = 1 + r + r² q(r). The polynomial q meets the true function at ten
	// Chebyshev points. Its terms are taken in pairs, which halves the steps in a row.
	r2 := r * r
	q := math.FMA(math.FMA(r, 2.510038549551032e-08, 2.7620088445409746e-07), r2, math.FMA(r, 2.7557268459997064e-06, 2.4801521295954376e-05))
	q = math.FMA(q, r2, math.FMA(r, 0.00019841269863053618, 0.0013888888917213717))
	q = math.FMA(q, r2, math.FMA(r, 0.008333333333330062, 0.04166666666662413))
	q = math.FMA(q, r2, math.FMA(r, 0.16666666666666669, 0.5000000000000001))

	twoToK := math.Float64frombits(math.Float64bits(shifted) << 52)
	return math.FMA(math.FMA(q, r2, r), twoToK, twoToK)
}

// Log returns the natural logarithm of x ≥ 0, with a relative error below 1e-15.
// Below 2.3e-308, where a float64 loses precision, it gives −Inf.
func Log(x float64) float64 {
	// Split x into 2^k m, with m between √½ and √2.
	const rootHalf = 0x3fe6a09e667f3bcd
	bits := math.Float64bits(x) + (one - rootHalf)
	k := Exponent(math.Float64frombits(bits))
	m := math.Float64frombits(bits&fraction + rootHalf)

	// ln m = 2 (s + s³/3 + s⁵/5 + …), |s| ≤ 0.172
	s := (m - 1) / (m + 1)
	s2 := s * s
	s4 := s2 * s2
	s8 := s4 * s4
	from3 := math.FMA(math.FMA(s2, 2.0/9, 2.0/7), s4, math.FMA(s2, 2.0/5, 2.0/3))
	from11 := math.FMA(math.FMA(s2, 2.0/17, 2.0/15), s4, math.FMA(s2, 2.0/13, 2.0/11))
	series := math.FMA(math.FMA(s8, 2.0/19, from11), s8, from3)
	y := math.FMA(k, ln2High, math.FMA(s, 2, math.FMA(s*s2, series, k*ln2Low)))
	if x < 0x1p-1022 {
		y = -Inf()
	}
	if x > math.MaxFloat64 {
		y = x
	}
	return y
}

// Inf is math.Inf(1) for a kernel.
func Inf() float64 { return math.Float64frombits(0x7ff << 52) }

// Exponent and Mantissa split x > 0 into 2^Exponent × Mantissa, with the second
// from 1 to below 2. A long product that keeps them apart needs only one logarithm.
func Exponent(x float64) float64 {
	return math.Float64frombits(math.Float64bits(x)>>52|twoTo52) - (0x1p52 + bias)
}

// Mantissa is explained at [Exponent].
func Mantissa(x float64) float64 { return math.Float64frombits(math.Float64bits(x)&fraction | one) }

// Pow returns x^p for x ≥ 0. It leaves 0^0 as NaN.
func Pow(x, p float64) float64 { return Exp(p * Log(x)) }

// Raise is Pow, exact and quick for the usual powers 1, 2 and ½.
func Raise(x, p float64) float64 {
	switch p {
	case 1:
	case 2:
		x *= x
	case 0.5:
		x = math.Sqrt(x)
	default:
		x = Pow(x, p)
	}
	return x
}

// Grid returns rows of zeros in one block, with room for each to grow to the given capacity.
func Grid(rows, columns, capacity int) [][]float64 {
	cells, g := make([]float64, rows*capacity), make([][]float64, rows)
	for row := range g {
		g[row] = cells[row*capacity : row*capacity+columns : (row+1)*capacity]
	}
	return g
}

// Padded rounds a length up to one that vector kernels take in the fewest steps.
func Padded(n int) int {
	if n <= 8 {
		return (n + 3) &^ 3
	}
	return (n + 15) &^ 15
}

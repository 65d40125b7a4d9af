package vec

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// exactExp sums Taylor's series in 200 bits, after halving x twenty times.
func exactExp(x float64) *big.Float {
	number := func(x float64) *big.Float { return new(big.Float).SetPrec(200).SetFloat64(x) }
	small, term, sum := number(x/(1<<20)), number(1), number(1)
	for n := 1.0; n < 20; n++ {
		sum.Add(sum, term.Quo(term.Mul(term, small), number(n)))
	}
	for range 20 {
		sum.Mul(sum, sum)
	}
	return sum
}

// relativeError gives got/exact − 1.
func relativeError(got float64, exact *big.Float) float64 {
	difference := new(big.Float).SetPrec(200).Sub(big.NewFloat(got), exact)
	ratio, _ := difference.Quo(difference, exact).Float64()
	return math.Abs(ratio)
}

func TestExpAndLogAreGoodTo1e15(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 9000 {
		x := (2*random.Float64() - 1) * []float64{708, 3, 1e-3}[i%3]
		y := Exp(x)
		if e := relativeError(y, exactExp(x)); e > 1e-15 {
			t.Fatalf("Exp(%v) is off by %g", x, e)
		}
		// An error δ in a logarithm is a relative error δ in its exponential.
		if e := relativeError(y, exactExp(Log(y))) / math.Abs(x); e > 1e-15 {
			t.Fatalf("Log(%v) is off by %g", y, e)
		}
	}
}

func TestEdges(t *testing.T) {
	inf := math.Inf(1)
	for name, c := range map[string][2]float64{
		"Exp(0)": {Exp(0), 1}, "Exp(-Inf)": {Exp(-inf), 0}, "Exp(-710)": {Exp(-710), 0}, "Exp(Inf)": {Exp(inf), Exp(709)},
		"Log(1)": {Log(1), 0}, "Log(0)": {Log(0), -inf}, "Log(Inf)": {Log(inf), inf},
		"Pow(0, 2.5)": {Pow(0, 2.5), 0}, "Pow(3, 0)": {Pow(3, 0), 1}, "Raise(3, 2)": {Raise(3, 2), 9}, "Raise(9, .5)": {Raise(9, .5), 3},
		"LogSumExp far away": {LogSumExp([]float64{1e6, 2e6}, []float64{1, 1}, 2), -2e6},
	} {
		if c[0] != c[1] {
			t.Errorf("%s = %v, want %v", name, c[0], c[1])
		}
	}
	if !math.IsNaN(Exp(math.NaN())) {
		t.Error("Exp hides NaN")
	}
}

func TestKernelsMeanWhatTheySay(t *testing.T) {
	got := make([]float64, 2)
	Distances(got, []float64{1, 2}, []float64{.25, .75}, [][]float64{{1, 3}, {2, -2}}, 3, 2)
	for name, c := range map[string][2]float64{
		"Distances": {got[0] + got[1], math.Pow(.25*8+.75*64, 2./3)},
		"Dot":       {Dot([]float64{1, 2, 3, 4, 5}, []float64{5, 4, 3, 2, 1}), 35},
		"LogSumExp": {LogSumExp([]float64{1, 2}, []float64{3, 4}, .5), math.Log(3*math.Exp(-.5) + 4*math.Exp(-1))},
	} {
		if math.Abs(c[0]/c[1]-1) > 1e-14 {
			t.Errorf("%s = %v, want %v", name, c[0], c[1])
		}
	}
}

func TestBothPathsGiveTheSameBits(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	odd := []float64{0, 1, 5e-324, 1e-310, 1e300, 708.9, 709.5, math.Inf(1)}
	for round := range 2000 {
		n := 1 + round%47 // two wide rounds, and every kind of tail
		list := func() []float64 {
			x := make([]float64, n)
			for i := range x {
				if x[i] = math.Exp(3 * random.NormFloat64()); round%5 == 0 && random.IntN(4) == 0 {
					x[i] = odd[random.IntN(len(odd))]
				}
			}
			return x
		}
		a, b, points := list(), list(), [][]float64{list(), list(), list()}
		powers := []float64{1, 2, .5, 1.7}
		r, p := powers[random.IntN(4)], powers[random.IntN(4)]
		compare := func(name string, fast, plain func(dst []float64)) {
			got, want := make([]float64, n+1), make([]float64, n+1)
			fast(got[:n])
			plain(want[:n])
			if !slices.EqualFunc(got, want, func(x, y float64) bool {
				return math.Float64bits(x) == math.Float64bits(y) || math.IsNaN(x) && math.IsNaN(y)
			}) {
				t.Fatalf("%s of %v gives %v, and its twin %v", name, a, got, want)
			}
		}
		compare("Exps", func(d []float64) { Exps(d, a, -p) }, func(d []float64) { expsGo(d, a, -p) })
		compare("Pows", func(d []float64) { Pows(d, a, p) }, func(d []float64) { powsGo(d, a, p) })
		compare("Softmax", func(d []float64) { copy(d, a); Softmax(d, p) }, func(d []float64) { copy(d, a); softmaxGo(d, p) })
		compare("Dot", func(d []float64) { d[0] = Dot(a, b) }, func(d []float64) { d[0] = dotGo(a, b) })
		compare("LogSumExp", func(d []float64) { d[0] = LogSumExp(a, b, p) }, func(d []float64) { d[0] = logSumExpGo(a, b, p) })
		x, w := []float64{a[0], b[0], 1}, []float64{.2, .3, .5}
		compare("Distances", func(d []float64) { Distances(d, x, w, points, r, p) }, func(d []float64) { distancesGo(d, x, w, points, r, p) })
	}
}

func TestShortSlicePanics(t *testing.T) {
	for n := 1; n < 10; n++ {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("Dot read past a slice of %d", n-1)
				}
			}()
			Dot(make([]float64, n), make([]float64, n-1, n))
		}()
	}
}

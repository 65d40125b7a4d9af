package stats

import (
	"math"
	"slices"
	"testing"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-8*math.Abs(want)) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// The expected values are from R's binom.test.
func TestBinomial(t *testing.T) {
	for _, c := range []struct {
		k, n                 int
		chance, p, low, high float64
	}{
		{33, 50, 0.5, 0.0328391375642686, 0.512347512278412, 0.787945286564618},
		{36, 50, 0.5, 0.00260217145672215, 0.575094642983891, 0.837689399292825},
		{22, 25, 0.5, 0.000156521797180176, 0.687809692713765, 0.974534603352267},
		{0, 10, 0.5, 0.001953125, 0, 0.308497107818761},
		{5, 10, 0.5, 1, 0.187086028447399, 0.812913971552601},
		{990, 1000, 0.5, 4.96667758297918e-278, 0.981686756944888, 0.995194489308951},
		{7, 20, 1. / 3, 1, 0.153909204784541, 0.592188534532828},
		{2, 40, 0.25, 0.00158814620850153, 0.00611364659935084, 0.169196863959418},
		{300, 300, 1. / 3, 7.30505658114742e-144, 0.987779025305706, 1},
		{502000, 1000000, 0.5, 6.36093375008248e-05, 0.501019521242657, 0.502980467172298},
	} {
		near(t, "p", BinomialTest(c.k, c.n, c.chance), c.p)
		interval := ProportionInterval(c.k, c.n)
		near(t, "low", interval.Low, c.low)
		near(t, "high", interval.High, c.high)
	}
}

func TestBinomialAgainstItsDefinition(t *testing.T) {
	for _, chance := range []float64{0.5, 1. / 3, 0.25, 0.1, 1. / 256} {
		mass := []float64{1}
		for n := 1; n <= 40; n++ {
			mass = append(mass, 0)
			for k := n; k > 0; k-- {
				mass[k] = mass[k]*(1-chance) + mass[k-1]*chance
			}
			mass[0] *= 1 - chance
			for k := range mass {
				p := 0.0
				for _, m := range mass {
					if m <= mass[k]*(1+1e-7) {
						p += m
					}
				}
				near(t, "p", BinomialTest(k, n, chance), p)
			}
		}
	}
}

// The expected values are from R's t.test.
func TestT(t *testing.T) {
	for _, c := range []struct {
		values          []float64
		t, p, low, high float64
	}{
		{slices.Concat(slices.Repeat([]float64{1}, 25), slices.Repeat([]float64{0.5}, 19), make([]float64, 6)),
			3.85709835726218, 0.000335140847169436, 0.591008670329689, 0.788991329670311},
		{[]float64{0.2, 0.4}, -2, 0.295167235300867, -0.97062047361747, 1.57062047361747},
		{slices.Repeat([]float64{1, 0.9}, 100), 126.960623816993, 2.13858916998735e-192, 0.943010585343434, 0.956989414656566},
	} {
		test, interval := TTest(c.values, 0.5), MeanInterval(c.values)
		near(t, "t", test.Statistic, c.t)
		near(t, "p", test.P, c.p)
		near(t, "low", interval.Low, c.low)
		near(t, "high", interval.High, c.high)
	}
}

func TestNoTWithoutVariation(t *testing.T) {
	for _, values := range [][]float64{nil, {1}, {0.1, 0.1, 0.1}, {0, 0}} {
		if test := TTest(values, 0.5); !math.IsNaN(test.P) || !math.IsNaN(test.Statistic) {
			t.Errorf("%v gave %+v", values, test)
		}
	}
}

// The expected values are from svyciprop(method = "beta") in R's survey 4.1, with
// people as clusters and weights of 1/n.
func TestGroupShare(t *testing.T) {
	p, got := GroupShare([]int{10, 2, 9, 4, 12, 7}, []int{10, 10, 12, 8, 12, 10})
	near(t, "share", p, 0.691666666666667)
	near(t, "low", got.Low, 0.303077449469408)
	near(t, "high", got.High, 0.944014988603180)
	_, got = GroupShare([]int{1, 0, 1}, []int{1, 1, 1})
	if want := ProportionInterval(2, 3); got != want {
		t.Errorf("with a trial each: got %v, want %v", got, want)
	}
}

package gauss

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestAgainstGonum(t *testing.T) {
	var z []float64
	for x := -30.0; x < 5; x += .013 {
		z = append(z, x)
	}
	p, back := make([]float64, len(z)), make([]float64, len(z))
	Below(p, z)
	Quantiles(back, p)
	for i, x := range z {
		if want := distuv.UnitNormal.CDF(x); !(math.Abs(p[i]/want-1) < 1e-12 && math.Abs(back[i]-x) < 2e-9*max(math.Abs(x), 1)) {
			t.Fatalf("Φ(%v) is %v, want %v; its quantile is %v", x, p[i], want, back[i])
		}
	}
}

func TestTheEnds(t *testing.T) {
	p, z := make([]float64, 2), []float64{math.Inf(-1), math.Inf(1)}
	if Below(p, z); p[0] != 0 || p[1] != 1 {
		t.Errorf("Φ(∓∞) is %v", p)
	}
	if Quantiles(z, p); math.Round(z[0]) != -37 || z[1] != -z[0] {
		t.Errorf("the quantiles of 0 and 1 are %v", z)
	}
}

func TestMillsRatio(t *testing.T) {
	for z := 0.0; z < 30; z += .0625 {
		if got, want := Density(z)*Mills(-z), math.Erfc(z/math.Sqrt2)/2; math.Abs(got/want-1) > 1e-15*(4+z*z) { // erfc's argument is rounded
			t.Errorf("the tail beyond %v is %v, want %v", z, got, want)
		}
	}
}

package models

import (
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestPoissonQuantiles(t *testing.T) {
	var p poisson
	if p.setMean(0); p.quantile(.999) != 0 {
		t.Error("a mean of 0 gave a count")
	}
	for _, mean := range []float64{.3, 5, 100} {
		p.setMean(mean)
		for u, want := 1e-9, (distuv.Poisson{Lambda: mean}); u < 1; u += .00099 {
			if count := p.quantile(u); !(want.CDF(count-1) <= u && u < want.CDF(count)) {
				t.Fatalf("with a mean of %v the quantile %v is %v", mean, u, count)
			}
		}
	}
}

package infer

import (
	"math"
	"testing"
)

// The expected values are rhat() and ess_bulk() of R's package posterior 1.4.0.
func TestDiagnosticsMatchPosterior(t *testing.T) {
	chains := make([][]float64, 4)
	for c := range chains {
		x, n := 0.0, float64(c+1)
		for i := 1.0; i <= 200; i++ {
			x = 0.7*x + math.Sin(i*i*n*0.37) + 0.02*n
			chains[c] = append(chains[c], x)
		}
	}
	if got := diagnose(chains); math.Abs(got.Rhat-1.01009808368) > 1e-9 || math.Abs(got.ESS-165.66617409868) > 1e-6 {
		t.Errorf("got %+v", got)
	}
}

func TestChainsThatNeverMoveHaveNotConverged(t *testing.T) {
	if got := diagnose([][]float64{make([]float64, 50), make([]float64, 50)}); got.meets(Options{}.wanted()) {
		t.Errorf("got %+v", got)
	}
}

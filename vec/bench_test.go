package vec

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

func BenchmarkExps(b *testing.B) {
	library := func(dst, src []float64, scale float64) {
		for i, x := range src {
			dst[i] = math.Exp(scale * x)
		}
	}
	for _, n := range []int{2, 4, 7, 12, 1000} {
		for _, way := range []struct {
			name string
			exps func(dst, src []float64, scale float64)
		}{{"kernel", Exps}, {"twin", expsGo}, {"math", library}} {
			b.Run(fmt.Sprint(way.name, "/", n), func(b *testing.B) {
				dst, src := make([]float64, n), slices.Repeat([]float64{1.5}, n)
				for b.Loop() {
					way.exps(dst, src, -1)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/element")
			})
		}
	}
}

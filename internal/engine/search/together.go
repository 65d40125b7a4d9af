package search

import "iter"

// together runs n tasks that would each call f, and joins the points that they ask for into fewer calls.
// They take turns in a fixed order, so they may share random numbers.
func (f Func) together(n int, task func(i int, f Func)) {
	var values []float64 // of the latest call, less those that have been handed out
	running := make([]func() ([][]float64, bool), n)
	for i := range running {
		next, stop := iter.Pull(func(ask func([][]float64) bool) {
			task(i, func(xs [][]float64) (own []float64) {
				ask(xs)
				own, values = values[:len(xs)], values[len(xs):]
				return own
			})
		})
		defer stop()
		running[i] = next
	}
	for asked := true; asked; {
		var all [][]float64
		asked = false
		for _, next := range running {
			xs, more := next()
			all, asked = append(all, xs...), asked || more
		}
		values = f(all)
	}
}

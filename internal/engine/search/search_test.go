package search

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"example.org/varicat/internal/run/seed"
)

func each(f func([]float64) float64) Func {
	return func(xs [][]float64) (values []float64) {
		for _, x := range xs {
			values = append(values, f(x))
		}
		return values
	}
}

// minimize runs a whole search, and fails if it ever leaves the cube.
func minimize(t *testing.T, dims int, f func([]float64) float64) (best Point, s *Search, calls int) {
	t.Helper()
	s = &Search{Guess: slices.Repeat([]float64{0.5}, dims), Random: seed.Rand(1, t.Name()), Tolerance: 0.05, Effort: 1}
	s.F = each(func(x []float64) float64 {
		if slices.ContainsFunc(x, func(u float64) bool { return !(u >= 0 && u <= 1) }) {
			t.Fatalf("tried %v", x)
		}
		calls++
		return f(x)
	})
	s.Begin()
	s.Finish()
	return s.Optima()[0], s, calls
}

func TestSmoothSurfaceStopsEarlyAndReachesFaces(t *testing.T) {
	best, s, calls := minimize(t, 3, func(x []float64) float64 {
		return 100 * Sum([]float64{x[0] + 0.2, x[1] - 1.1, x[2] - 0.3 - x[0]})
	})
	if best.X[0] != 0 || best.X[1] != 1 || math.Abs(best.X[2]-0.3) > 1e-6 {
		t.Errorf("ended at %v, want 0, 1, 0.3", best.X)
	}
	if s.Starts() != fewestStarts || calls > 100*fewestStarts || s.Within(best.Value) != s.Starts() {
		t.Errorf("%d calls, and %d of %d starts agree", calls, s.Within(best.Value), s.Starts())
	}
}

func TestNarrowCurvedValley(t *testing.T) {
	best, _, _ := minimize(t, 8, func(x []float64) (sum float64) { // Rosenbrock's, 0 where all are 0.75
		for i := range len(x) - 1 {
			a, b := 4*x[i]-2, 4*x[i+1]-2
			sum += 100*(b-a*a)*(b-a*a) + (1-a)*(1-a)
		}
		return sum
	})
	if best.Value > 1e-6 {
		t.Errorf("ended at %v", best)
	}
}

func TestRuggedSurfaceGetsMoreStarts(t *testing.T) {
	best, s, _ := minimize(t, 3, func(x []float64) (sum float64) { // Rastrigin's, 0 where all are 0.3
		for _, u := range x {
			z := 10 * (u - 0.3)
			sum += z*z + 10 - 10*math.Cos(2*math.Pi*z)
		}
		return sum
	})
	if best.Value > 1e-6 || s.Starts() <= mostStarts {
		t.Errorf("ended at %v after %d starts", best, s.Starts())
	}
}

func TestKinksAndHoles(t *testing.T) {
	best, _, _ := minimize(t, 2, func(x []float64) float64 {
		if x[0] > 0.4 {
			return math.Inf(1)
		}
		return 100*math.Abs(x[0]-x[1]) + 10*math.Abs(x[0]+x[1]-0.4)
	})
	if best.Value > 0.01 {
		t.Errorf("ended at %v, want 0.2, 0.2", best)
	}
}

func TestNothingToSearch(t *testing.T) {
	if best, _, calls := minimize(t, 0, func([]float64) float64 { return 7 }); best.Value != 7 || calls != 1 {
		t.Errorf("got %v in %d calls", best, calls)
	}
}

// One value in a hundred is 5 too low, as much as the bowl rises over a fifth of the cube.
func TestANoisyBowlIsSearchedByItsMeans(t *testing.T) {
	random, bottom := seed.Rand(1, t.Name()), []float64{.7, .05, .4}
	missed := 0.0
	for range 20 {
		s := &Search{Guess: []float64{.5, .5, .5}, Random: random, Tolerance: 1, Effort: 1, Noisy: true, F: each(func(x []float64) float64 {
			return 125*math.Pow(floats.Distance(x, bottom, 2), 2) + 2*random.NormFloat64()
		})}
		s.Begin()
		s.Finish()
		missed += floats.Distance(s.Optima()[0].X, bottom, 2) / 20
	}
	if missed > .09 { // where the bowl has risen by half the noise's SD
		t.Errorf("it missed the bottom by %v on average", missed)
	}
}

// A slope leads every descent away from a pit that takes a fiftieth of each axis.
func TestARuggedSearchFindsAPitBesideAValley(t *testing.T) {
	for n := range 10 {
		s := &Search{Guess: []float64{.5}, Random: seed.Rand(uint64(n)), Tolerance: .05, Effort: 1, Rugged: true, F: each(func(x []float64) float64 {
			if math.Abs(x[0]-.7) < .01 {
				return -50 + x[0]
			}
			return 30 * x[0]
		})}
		if s.Finish(); math.Abs(s.Optima()[0].X[0]-.69) > 1e-3 {
			t.Errorf("seed %d: ended at %v, want 0.69", n, s.Optima()[0])
		}
	}
}

// Beside a smooth valley lies a plain on which values scatter by 4.
func TestChaosIsRoughOnlyWithinReachOfTheBest(t *testing.T) {
	for height, want := range map[float64]bool{3: true, 40: false} {
		s := &Search{Guess: []float64{.5, .5}, Random: seed.Rand(1), Tolerance: .05, Effort: 1, Rugged: true, F: each(func(x []float64) float64 {
			if x[0] > .7 {
				return height + 2*math.Sin(1e7*x[0]+3e7*x[1])
			}
			return 1000 * Sum([]float64{x[0] - .3, x[1] - .5})
		})}
		if s.Finish(); s.Rough() != want || s.Optima()[0].Value > 1e-6 {
			t.Errorf("with chaos at %v: rough is %v, and the best is %v", height, s.Rough(), s.Optima()[0])
		}
	}
}

func TestTasksThatRunTogetherShareCalls(t *testing.T) {
	var sizes []int
	f := Func(func(xs [][]float64) []float64 {
		if len(xs) > 0 {
			sizes = append(sizes, len(xs))
		}
		return each(func(x []float64) float64 { return 10 * x[0] })(xs)
	})
	f.together(3, func(i int, f Func) {
		for step := range i + 1 {
			if x := float64(10*i + step); f.at([]float64{x}).Value != 10*x {
				t.Errorf("task %d got another's value", i)
			}
		}
	})
	if !slices.Equal(sizes, []int{3, 2, 1}) {
		t.Errorf("the calls had %v points", sizes)
	}
}

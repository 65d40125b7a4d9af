package models

import (
	"math"

	"example.org/varicat/vec"
)

// members is the count, mean and sum of squared deviations of a set of stimuli.
type members struct {
	count         float64
	mean, squares []float64
}

func newMembers(dims int) members {
	return members{mean: make([]float64, dims), squares: make([]float64, dims)}
}

// add is Welford's update.
func (m *members) add(x []float64) {
	m.count++
	for d := range x {
		step := x[d] - m.mean[d]
		m.mean[d] += step / m.count
		m.squares[d] += step * (x[d] - m.mean[d])
	}
}

func (m *members) reset() {
	m.count = 0
	clear(m.mean)
	clear(m.squares)
}

// student is a product of Student's t densities, one for each dimension. It is
// what a Bayesian learner expects of the next member when the variance is unknown.
// Set center and scale2, then call settle.
type student struct {
	center, scale2 []float64
	df, logPeak    float64
}

func newStudent(dims int) student {
	return student{center: make([]float64, dims), scale2: make([]float64, dims)}
}

func (s *student) settle(df float64) {
	above, _ := math.Lgamma((df + 1) / 2)
	below, _ := math.Lgamma(df / 2)
	s.df, s.logPeak = df, 0
	for _, scale2 := range s.scale2 {
		s.logPeak += above - below - 0.5*vec.Log(math.Pi*df*scale2)
	}
}

//vec:kernel logStudent
func logStudentGo(s *student, x []float64) float64 {
	var sum vec.Lanes
	for i := range x {
		offset := x[i] - s.center[i]
		sum[i%4] += vec.Log(vec.Min(1+offset*offset/(s.df*s.scale2[i]), math.MaxFloat64))
	}
	return math.FMA(-0.5*(s.df+1), sum.Sum(), s.logPeak)
}

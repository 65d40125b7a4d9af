package models

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// ceiling bounds a learned quantity. A learning rate that is far too high makes
// a gradient rule diverge, and a search must get a poor fit there, not NaN.
const ceiling = 1e50

func bounded(x float64) float64 { return vec.Min(vec.Max(x, -ceiling), ceiling) }

func setOnes(list []float64) { fill(list, 1) }

func fill(list []float64, value float64) {
	for i := range list {
		list[i] = value
	}
}

// padded lengthens a list to the whole vectors that hold n numbers. What it adds may be any numbers.
func padded(list []float64, n int) []float64 {
	n = vec.Padded(n)
	return slices.Grow(list, n-len(list))[:n]
}

// copyGrid copies each row of a grid into that of a wider one, from a column on.
func copyGrid(to [][]float64, column int, from [][]float64) {
	for i, row := range from {
		copy(to[i][column:], row)
	}
}

func clearGrid(g [][]float64) {
	for _, row := range g {
		clear(row)
	}
}

// fact is a number of a learner's state; category and dimension may be model.None.
func fact(quantity string, category, dimension int, value float64) model.Fact {
	return model.Fact{Subject: model.Subject{Quantity: quantity, Category: category, Dimension: dimension, Stimulus: model.None}, Value: value}
}

// byDimension appends a fact for each dimension.
func byDimension(facts []model.Fact, quantity string, category int, values []float64) []model.Fact {
	for d, value := range values {
		facts = append(facts, fact(quantity, category, d, value))
	}
	return facts
}

// trainingStimuli lays the distinct training stimuli out by dimension.
func trainingStimuli(t *model.Task) [][]float64 {
	return byDimensionOf(t.Stimuli[:t.Foreseen], len(t.Dimensions))
}

func byDimensionOf(stimuli [][]float64, dims int) [][]float64 {
	points := vec.Grid(dims, len(stimuli), len(stimuli))
	for i, x := range stimuli {
		for d := range x {
			points[d][i] = x[d]
		}
	}
	return points
}

// extent gives the least and the greatest of the stimuli on one dimension; zeros if there are none.
func extent(stimuli [][]float64, d int) (low, high float64) {
	for i, x := range stimuli {
		if i == 0 || x[d] < low {
			low = x[d]
		}
		if i == 0 || x[d] > high {
			high = x[d]
		}
	}
	return low, high
}

// oneIf is the target of a category's output.
func oneIf(is bool) float64 {
	if is {
		return 1
	}
	return 0
}

// dot is vec.Dot, without the cost of a call where the lists are short.
func dot(a, b []float64) float64 {
	if len(a) >= 8 {
		return vec.Dot(a, b)
	}
	total := 0.0
	for i, x := range a {
		total += x * b[i]
	}
	return total
}

// sum is vec.Sum, without the cost of a call where the list is short.
func sum(list []float64) (total float64) {
	if len(list) > 4 {
		return vec.Sum(list)
	}
	for _, x := range list {
		total += x
	}
	return total
}

// firstAtLeast gives the place of the first number that reaches a bar, or 0 if none does.
func firstAtLeast(list []float64, bar float64) int {
	for i, x := range list {
		if x >= bar {
			return i
		}
	}
	return 0
}

// fixed keeps a parameter out of a fit unless it is freed.
func fixed(p model.Param) model.Param {
	p.Fixed = true
	return p
}

// initial marks a parameter that only sets the learner's first state.
func initial(p model.Param) model.Param {
	p.Initial = true
	return p
}

func twoCategories(t *model.Task) error {
	if len(t.Categories) != 2 {
		return fmt.Errorf("needs two categories, and there are %d", len(t.Categories))
	}
	return nil
}

// draw picks an index in proportion to its weight, or evenly if all are 0.
func draw(random *rand.Rand, weights []float64) int {
	total := 0.0
	for _, weight := range weights {
		total += weight
	}
	if total == 0 {
		return random.IntN(len(weights))
	}
	mark, reached, passed := total*random.Float64(), 0.0, 0
	for _, weight := range weights[:len(weights)-1] { // counting is quicker than an exit that no processor can foresee
		if reached += weight; reached <= mark {
			passed++
		}
	}
	return passed
}

func square(x float64) float64 { return x * x }

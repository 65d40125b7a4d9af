package choice

import (
	"math"
	"slices"

	"example.org/varicat/vec"
)

// A term is the probability, or the density, of what a person did on one trial.

// mixGo takes a lapse into the terms. The guesses are the terms of a random response.
//
//vec:kernel Mix
func mixGo(terms, guesses []float64, lapse float64) {
	for i := range terms {
		terms[i] = (1-lapse)*terms[i] + lapse*guesses[i]
	}
}

// slopesGo sets sums[0] to the first derivative of Σ log(mixed term) by the lapse, and sums[1] to the size of the second.
//
//vec:kernel Slopes
func slopesGo(sums, terms, guesses []float64, lapse float64) {
	var first, second vec.Lanes
	for i := range terms {
		gap := guesses[i] - terms[i]
		ratio := gap / (terms[i] + lapse*gap + 1e-100)
		first[i%4] += ratio
		second[i%4] += ratio * ratio
	}
	sums[0], sums[1] = first.Sum(), second.Sum()
}

// SumOfLogs is Σ log(term), in which no term counts as less than least. It is NaN if a term is.
func SumOfLogs(terms []float64, least float64) (sum float64) {
	for part := range slices.Chunk(terms, 1000) {
		sum += logOfProduct(part, least)
	}
	return sum
}

// logOfProductGo keeps the powers of two apart. The product of what is left of 1,000 terms cannot overflow.
//
//vec:kernel logOfProduct
func logOfProductGo(terms []float64, least float64) float64 {
	product := vec.Lanes{1, 1, 1, 1}
	var twos vec.Lanes
	for i := range terms {
		term := vec.Max(terms[i], least)
		product[i%4] *= vec.Mantissa(term)
		twos[i%4] += vec.Exponent(term) + 0*terms[i]
	}
	return vec.Log(product[0]*product[1]*product[2]*product[3]) + twos.Sum()*math.Ln2
}

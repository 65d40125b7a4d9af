package choice

import (
	"math"
	"slices"

	"example.org/varicat/vec"
)

// Responses is the rule for one person's responses alone. Their terms take less work than the
// probabilities of all categories. In its grids, row 0 is for the category
// that the person chose on a trial, and the other rows are for the rest.
type Responses struct {
	at        [][]int // where each trial's strength is, in a list that has K for every trial
	strengths [][]float64
	odds      [][]float64 // the bias of each category over that of the chosen one
	bias      []float64

	// The first and second derivatives of the terms by the log of the gain.
	slope, bend []float64
}

// NewResponses takes the places of some trials, and the response at every place.
func NewResponses(k int, places, responses []int) *Responses {
	n := len(places)
	r := &Responses{strengths: vec.Grid(k, n, n), odds: vec.Grid(k, n, n), slope: make([]float64, n), bend: make([]float64, n)}
	for row := range k {
		r.at = append(r.at, make([]int, n))
		for i, place := range places {
			r.at[row][i] = place*k + (responses[place]+row)%k
		}
	}
	return r
}

// Take keeps what it needs of a learner's predictions, and of the bias toward each category.
func (r *Responses) Take(p, bias []float64) {
	if !slices.Equal(bias, r.bias) {
		r.bias = bias
		for row, odds := range r.odds {
			for i := range odds {
				odds[i] = bias[r.at[row][i]%len(bias)] / bias[r.at[0][i]%len(bias)]
			}
		}
	}
	for row, at := range r.at {
		strengths := r.strengths[row][:len(at)]
		for i, place := range at {
			strengths[i] = p[place]
		}
	}
}

// Terms gives the terms before lapses. The gain is 0 if the learner gave strengths.
// A faulty strength gives NaN.
func (r *Responses) Terms(terms []float64, gain float64) {
	if gain == 0 {
		termsOfStrengths(r, terms)
	} else {
		termsOfEvidence(r, terms, gain)
	}
}

const notANumber = 0x7ff8 << 48

//vec:kernel termsOfStrengths
func termsOfStrengthsGo(r *Responses, terms []float64) {
	for i := range terms {
		total, odds := 0.0, 0.0
		for k := range r.odds {
			total += r.odds[k][i] * checked(r.strengths[k][i])
			odds += r.odds[k][i]
		}
		own := r.strengths[0][i]
		if total == 0 {
			own, total = 1, odds
		}
		terms[i] = own / checked(total)
	}
}

// checked turns a strength that is negative or infinite into NaN.
func checked(strength float64) float64 {
	if vec.Min(strength, math.MaxFloat64-strength) < 0 {
		strength = math.Float64frombits(notANumber)
	}
	return strength
}

// lead is how far the evidence of row k+1 is ahead of the chosen one's. Where neither has any, it is 0.
func (r *Responses) lead(k, i int) float64 {
	const none = -1e200
	other, own := vec.Max(none, r.strengths[k+1][i]), vec.Max(none, r.strengths[0][i])
	return (other - own) + 0*(other+own) // NaN if either is +Inf
}

//vec:kernel termsOfEvidence
func termsOfEvidenceGo(r *Responses, terms []float64, gain float64) {
	for i := range terms {
		total := 1.0
		for k := range len(r.odds) - 1 {
			total += r.odds[k+1][i] * vec.Exp(gain*r.lead(k, i))
		}
		terms[i] = 1 / total
	}
}

// termsAndSlopesGo is termsOfEvidence with derivatives. To keep those finite, no term is much below 1e-260.
//
//vec:kernel TermsAndSlopes
func termsAndSlopesGo(r *Responses, terms []float64, gain float64) {
	for i := range terms {
		total, first, second := 1.0, 0.0, 0.0
		for k := range len(r.odds) - 1 {
			x := vec.Min(600, vec.Max(-600, gain*r.lead(k, i)))
			strength := vec.Exp(x) * r.odds[k+1][i]
			total, first, second = total+strength, first+strength*x, second+strength*x*x
		}
		p := 1 / total
		terms[i], r.slope[i], r.bend[i] = p, -p*(p*first), p*(2*(p*first)*(p*first)-p*(first+second))
	}
}

// firstGainGo is one step of Newton's method from a gain of 0, as if there were two
// categories and no lapses. That falls short of the best gain. It is 0 or less for a model that does worse than chance.
//
//vec:kernel FirstGain
func firstGainGo(r *Responses) float64 {
	var sum, squares vec.Lanes
	for i := range r.slope {
		lead := r.lead(0, i)
		if math.Abs(lead) > 1e100 { // one of the two has no evidence
			lead = 0
		}
		sum[i%4] += lead
		squares[i%4] += lead * lead
	}
	return -2 * sum.Sum() / (squares.Sum() + 1e-300)
}

// gainSlopesGo follows TermsAndSlopes. Of Σ log(term with lapses) it sets sums[0] to the derivative by the log
// of the gain, sums[1] to minus the second derivative, and sums[2] to the one by that and by the lapse.
//
//vec:kernel GainSlopes
func gainSlopesGo(r *Responses, sums, terms []float64, guess, lapse float64) {
	var first, second, mixed vec.Lanes
	for i := range terms {
		per := 1 / ((1-lapse)*terms[i] + lapse*guess)
		slope := r.slope[i] * per
		first[i%4] += slope
		second[i%4] += (1-lapse)*slope*slope - r.bend[i]*per
		mixed[i%4] += slope * vec.Min(per, 1e100)
	}
	sums[0], sums[1], sums[2] = (1-lapse)*first.Sum(), (1-lapse)*second.Sum(), -guess*mixed.Sum()
}

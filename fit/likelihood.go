package fit

import (
	"context"
	"math"

	"example.org/varicat/model"
	"example.org/varicat/sim"
	"example.org/varicat/trials"
	"example.org/varicat/vec"
)

// least is the probability that a search gives to an impossible response. It
// then still prefers fewer of them, and a better account of the other trials.
const least = 1e-300

// likelihood scores values on some of one person's trials.
type likelihood struct {
	ctx        context.Context
	replay     *sim.Replay
	categories int
	places     []int // of the trials, rising
	responses  []int

	p []float64 // of each response, under the latest values
}

func newLikelihood(ctx context.Context, replay *sim.Replay, categories int, person trials.Person, places []int) *likelihood {
	l := &likelihood{ctx: ctx, replay: replay, categories: categories, places: places, p: make([]float64, len(places))}
	for _, i := range places {
		l.responses = append(l.responses, person.Trials[i].Response)
	}
	return l
}

func (l *likelihood) run(v model.Values) error {
	first, next := 0, 0
	_, err := l.replay.Run(l.ctx, v, func(p []float64) {
		end := first + len(p)/l.categories
		for ; next < len(l.places) && l.places[next] < end; next++ {
			l.p[next] = p[(l.places[next]-first)*l.categories+l.responses[next]]
		}
		first = end
	})
	return err
}

// exact is the log-likelihood, which is −Inf if a response is impossible.
func (l *likelihood) exact(v model.Values) (float64, error) {
	if err := l.run(v); err != nil {
		return 0, err
	}
	for i, p := range l.p {
		if p < least {
			l.p[i] = 0
			return math.Inf(-1), nil
		}
	}
	return l.logLik(0), nil
}

func (l *likelihood) loss(v model.Values) (float64, error) {
	err := l.run(v)
	return -l.logLik(0), err
}

// lossOverLapse is the loss at the best lapse in a range, for values whose own lapse is 0.
func (l *likelihood) lossOverLapse(v model.Values, from, to float64) (loss, lapse float64, err error) {
	if err := l.run(v); err != nil {
		return 0, 0, err
	}
	lapse = l.bestLapse(from, to)
	loss = -l.logLik(lapse)
	if lapse == 1 { // wherever the model does worse than chance: tilt that plateau toward its edge
		slope, _ := l.slopes(1)
		loss += 1e-3 * slope
	}
	return loss, lapse, nil
}

// logLik multiplies the probabilities, and takes a logarithm only before the product would vanish.
func (l *likelihood) logLik(lapse float64) float64 {
	const small = 1e-150
	keep, chance := 1-lapse, lapse/float64(l.categories)
	sum, product := 0.0, 1.0
	for _, p := range l.p {
		if p = float64(keep*p) + chance; p < small {
			sum += vec.Log(max(p, least))
		} else if product *= p; product < small {
			sum, product = sum+vec.Log(product), 1
		}
	}
	return sum + vec.Log(product)
}

// slopes gives the first derivative of the log-likelihood by the lapse, and the size of the second.
func (l *likelihood) slopes(lapse float64) (first, second float64) {
	chance := 1 / float64(l.categories)
	for _, p := range l.p {
		ratio := (chance - p) / (p + float64(lapse*(chance-p)) + 1e-100)
		first += ratio
		second += float64(ratio * ratio)
	}
	return first, second
}

// bestLapse is Newton's method inside a bracket. The log-likelihood is concave
// in the lapse, so its one peak is where the slope changes sign, or at an end.
func (l *likelihood) bestLapse(from, to float64) float64 {
	low, high := from, to
	lapse := from + float64(0.15*(to-from))
	triedFrom, triedTo := false, false
	for range 100 {
		first, second := l.slopes(lapse)
		if first > 0 {
			low = lapse
		} else {
			high = lapse
		}
		if low == high || second == 0 {
			break
		}
		next := lapse + first/second
		switch {
		case next <= from && !triedFrom:
			lapse, triedFrom = from, true
		case next >= to && !triedTo:
			lapse, triedTo = to, true
		case next <= low || next >= high || lapse == 0: // at 0 one unlikely response makes the step tiny
			if first*first < 1e-18*second {
				return lapse
			}
			lapse = low + float64((high-low)/4)
		case first*first < 1e-7*second: // the step after this one would gain nothing
			return next
		default:
			lapse = next
		}
	}
	return lapse
}

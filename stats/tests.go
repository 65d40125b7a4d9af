// Package stats holds the statistical tests that varicat reports.
package stats

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const alpha = 0.05 // all intervals are 95%

// Interval is a 95% confidence interval. Both ends are NaN if the data give none.
type Interval struct{ Low, High float64 }

// BinomialTest gives the exact two-sided p value of k successes in n trials that
// each succeed with the given chance: the probability of all outcomes no more
// likely than k, as in R's binom.test. It needs 0 ≤ k ≤ n and 0 < chance < 1.
func BinomialTest(k, n int, chance float64) float64 {
	if float64(k) > float64(n)*chance { // mirror, so that k is in the lower tail
		k, chance = n-k, 1-chance
	}
	mean := int(math.Ceil(float64(n) * chance))
	if k >= mean {
		return 1
	}
	// The slack keeps an equally likely outcome from being lost to rounding.
	binomial := distuv.Binomial{N: float64(n), P: chance}
	limit := binomial.LogProb(float64(k)) + 1e-7
	j := mean + sort.Search(n+1-mean, func(i int) bool { return binomial.LogProb(float64(mean+i)) <= limit })
	// Each tail is its own incomplete beta function: 1 − CDF would lose a far one.
	p := mathext.RegIncBeta(float64(n-k), float64(k+1), 1-chance)
	if j <= n {
		p += mathext.RegIncBeta(float64(j), float64(n-j+1), chance)
	}
	return min(p, 1)
}

// ProportionInterval is the exact interval of Clopper and Pearson (1934) for k
// successes in n trials.
func ProportionInterval(k, n int) Interval {
	if n == 0 {
		return Interval{math.NaN(), math.NaN()}
	}
	return betaInterval(float64(k), float64(n))
}

// GroupShare gives the mean of people's shares, where person i had k[i] successes in
// n[i] > 0 trials. One person's trials are alike, so they are worth fewer independent
// ones: the interval is ProportionInterval at that effective number (the method of Korn
// and Graubard), kept between the number of people and what independent trials would
// be worth. With one person, or one trial each, it is ProportionInterval itself.
func GroupShare(k, n []int) (float64, Interval) {
	successes, trials, inverses := 0, 0, 0.0
	for i := range n {
		successes, trials, inverses = successes+k[i], trials+n[i], inverses+1/float64(n[i])
	}
	if len(n) < 2 || trials == len(n) {
		return float64(successes) / float64(trials), ProportionInterval(successes, trials)
	}
	shares := make([]float64, len(n))
	for i := range shares {
		shares[i] = float64(k[i]) / float64(n[i])
	}
	p, se := meanAndError(shares)
	people := float64(len(n))
	effective := people * people / inverses
	if se > 0 {
		effective = min(effective, p*(1-p)/(se*se))
	}
	ratio := tQuantile(trials-1) / tQuantile(len(n)-1)
	effective = max(effective*ratio*ratio, people)
	return p, betaInterval(p*effective, effective)
}

func betaInterval(k, n float64) Interval {
	low := func(k float64) float64 {
		switch k {
		case 0:
			return 0
		case n:
			return math.Pow(alpha/2, 1/n)
		}
		return mathext.InvRegIncBeta(k, n-k+1, alpha/2)
	}
	return Interval{low(k), 1 - low(n-k)}
}

func tQuantile(df int) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: float64(df)}.Quantile(1 - alpha/2)
}

// T is the result of a one-sample t test.
type T struct {
	Mean      float64
	Statistic float64
	DF        int
	P         float64 // two-sided
}

// TTest tests whether the values' mean differs from mu. With fewer than two
// values, or values that are all the same, there is no test: Statistic and P are NaN.
func TTest(values []float64, mu float64) T {
	mean, se := meanAndError(values)
	t := T{Mean: mean, Statistic: math.NaN(), DF: max(len(values)-1, 0), P: math.NaN()}
	if se > 0 {
		t.Statistic = (mean - mu) / se
		df := float64(t.DF)
		t.P = mathext.RegIncBeta(df/2, 0.5, df/(df+t.Statistic*t.Statistic))
	}
	return t
}

// MeanInterval is Student's interval for the values' mean. It needs two values.
func MeanInterval(values []float64) Interval {
	if len(values) < 2 {
		return Interval{math.NaN(), math.NaN()}
	}
	mean, se := meanAndError(values)
	reach := se * tQuantile(len(values)-1)
	return Interval{mean - reach, mean + reach}
}

// meanAndError gives a standard error of 0 where the values differ only by rounding.
func meanAndError(values []float64) (mean, se float64) {
	mean, sd := stat.MeanStdDev(values, nil)
	if !(sd > 1e-14*math.Abs(mean)) {
		return mean, 0
	}
	return mean, stat.StdErr(sd, float64(len(values)))
}

package plan

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"example.org/varicat/stats"
)

// experiment is a sample of a pool that grows by one person at a time, and can be tested at every size.
type experiment struct {
	*Pool
	groups   []stats.Moments // by level
	complete stats.Repeated  // the people who have every level, if paired

	againstChance []test      // by the number of people
	critical      [][]float64 // F at whole degrees of freedom; 0 until it is needed
}

func (p *Pool) newExperiment(most int) *experiment {
	e := &experiment{Pool: p, groups: make([]stats.Moments, len(p.Levels)), critical: make([][]float64, len(p.Levels)+2)}
	if len(p.Levels) == 1 {
		e.againstChance = p.tests(most)
	}
	return e
}

func (e *experiment) reset() {
	clear(e.groups)
	e.complete.Reset()
}

func (e *experiment) add(shares []float64) {
	for level, share := range shares {
		if !math.IsNaN(share) {
			e.groups[level].Add(share)
		}
	}
	if e.paired && !slices.ContainsFunc(shares, math.IsNaN) {
		e.complete.Add(shares)
	}
}

// deviation is how far the experiment's effect is from the pool's, once it has someone at every level.
func (e *experiment) deviation() (sum float64, complete bool) {
	for level, group := range e.groups {
		if group.N == 0 {
			return 0, false
		}
		sum += e.weights[level] * (group.Mean - e.Means[level].Value)
	}
	return sum, true
}

// finds tells whether the test of package analyze has a p below alpha. For more than two levels, that is the omnibus test.
// A contrast may have no test.
func (e *experiment) finds() (found, tested bool) {
	var f stats.F
	switch only := &e.groups[0]; {
	case len(e.groups) == 1:
		return e.againstChance[int(only.N)].finds(only.Mean, only.Squares, e.Chance), true
	case e.paired:
		f = e.complete.ANOVA()
	default:
		f = stats.WelchANOVA(e.groups)
	}
	return e.significant(f), !math.IsNaN(f.Statistic)
}

// significant works out the p value, which is slow, only if F lies among the
// critical values of the whole degrees of freedom around its own.
func (e *experiment) significant(f stats.F) bool {
	if math.IsNaN(f.Statistic) {
		return false
	}
	if f.DF1 >= 1 && f.DF2 >= 3 { // from there on, the critical value moves one way between them
		low1, high1, low2 := int(f.DF1), int(math.Ceil(f.DF1)), int(f.DF2)
		a, b, c, d := e.criticalAt(low1, low2), e.criticalAt(low1, low2+1), e.criticalAt(high1, low2), e.criticalAt(high1, low2+1)
		const slack = 1.02 // for a large alpha it can turn a little
		if above := f.Statistic > slack*max(a, b, c, d); above || slack*f.Statistic < min(a, b, c, d) {
			return above
		}
	}
	return f.P() < e.alpha
}

func (e *experiment) criticalAt(df1, df2 int) float64 {
	if row := e.critical[df1]; df2 >= len(row) {
		e.critical[df1] = append(row, make([]float64, df2+1-len(row))...)
	}
	if e.critical[df1][df2] == 0 {
		e.critical[df1][df2] = distuv.F{D1: float64(df1), D2: float64(df2)}.Quantile(1 - e.alpha)
	}
	return e.critical[df1][df2]
}

// test is the t test against chance over some number of people. If all of them gave
// the same response every time there is none, and the binomial test takes its place.
type test struct {
	critical      float64 // of (mean − chance)² over the sum of squares
	never, always bool    // whether the binomial test is significant
}

func (p *Pool) tests(most int) []test {
	tests := make([]test, most+1)
	for n := 2; n <= most; n++ {
		t := distuv.StudentsT{Sigma: 1, Nu: float64(n - 1)}.Quantile(p.alpha / 2)
		tests[n] = test{t * t / float64(n*(n-1)), stats.BinomialTest(0, n, p.Chance) < p.alpha, stats.BinomialTest(n, n, p.Chance) < p.alpha}
	}
	return tests
}

func (t test) finds(mean, squares, chance float64) bool {
	if squares == 0 {
		return mean == 0 && t.never || mean == 1 && t.always
	}
	return (mean-chance)*(mean-chance) > t.critical*squares
}

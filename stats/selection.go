package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
)

// Selection is the result of random-effects model selection. Its slices have a
// value for each model.
type Selection struct {
	// Frequency is the expected share of the population that follows the model.
	Frequency []float64
	// Exceedance is the probability that it is the most frequent of the models.
	Exceedance []float64
	// Protected is the exceedance probability, allowing that all models may be equally frequent.
	Protected []float64
	// Risk is the probability that they are: the Bayesian omnibus risk.
	Risk float64
}

// SelectModels asks how frequent each model is among people who may differ in
// the model that they follow, by the variational method of Stephan, Penny,
// Daunizeau, Moran and Friston (2009) with a Dirichlet prior of 1, and the
// correction of Rigoux, Stephan, Friston and Daunizeau (2014). It takes finite
// log evidences, by person and then by model, for at least one of each.
func SelectModels(logEvidence [][]float64) Selection {
	evidence := make([][]float64, len(logEvidence)) // only a person's ratios matter
	for i, row := range logEvidence {
		top := slices.Max(row)
		for _, x := range row {
			evidence[i] = append(evidence[i], math.Exp(x-top))
		}
	}
	alpha := dirichletPosterior(evidence)
	s := Selection{Exceedance: exceedance(alpha), Risk: omnibusRisk(evidence, alpha)}
	for k, a := range alpha {
		s.Frequency = append(s.Frequency, a/floats.Sum(alpha))
		s.Protected = append(s.Protected, s.Exceedance[k]*(1-s.Risk)+s.Risk/float64(len(alpha)))
	}
	return s
}

// dirichletPosterior alternates between assigning people to models and counting them.
func dirichletPosterior(evidence [][]float64) []float64 {
	alpha := slices.Repeat([]float64{1}, len(evidence[0]))
	for range 100_000 {
		weights, next := geometricMeans(alpha), slices.Repeat([]float64{1}, len(alpha))
		for _, person := range evidence {
			total := floats.Dot(weights, person)
			for k, e := range person {
				next[k] += weights[k] * e / total
			}
		}
		settled := floats.EqualApprox(alpha, next, 1e-12)
		if alpha = next; settled {
			break
		}
	}
	return alpha
}

// geometricMeans gives exp E[log frequency] under a Dirichlet distribution.
func geometricMeans(alpha []float64) []float64 {
	means, whole := make([]float64, len(alpha)), mathext.Digamma(floats.Sum(alpha))
	for k, a := range alpha {
		means[k] = math.Exp(mathext.Digamma(a) - whole)
	}
	return means
}

// omnibusRisk sets the evidence that all frequencies are equal against the free energy of the posterior.
func omnibusRisk(evidence [][]float64, alpha []float64) float64 {
	models, weights := float64(len(alpha)), geometricMeans(alpha)
	advantage := logGamma(models) - logGamma(floats.Sum(alpha)) // begins as minus the divergence from the prior
	for k, a := range alpha {
		advantage += logGamma(a) - (a-1)*math.Log(weights[k])
	}
	for _, person := range evidence {
		advantage += math.Log(floats.Dot(weights, person)) - math.Log(floats.Sum(person)/models)
	}
	return 1 / (1 + math.Exp(advantage))
}

// exceedance uses that Dirichlet shares are independent gamma variables over
// their sum: k is the largest with probability ∫ density_k(x) Π_j cdf_j(x) dx.
// Over log x the integrand is smooth and dies away, so equal steps are all but exact.
func exceedance(alpha []float64) []float64 {
	const steps = 2000
	top := slices.Max(alpha)
	from, to := math.Log(top)-40/math.Sqrt(top), math.Log(top+12*math.Sqrt(top)+40)
	p, below := make([]float64, len(alpha)), make([]float64, len(alpha))
	for i := range steps + 1 {
		y := from + (to-from)*float64(i)/steps
		x := math.Exp(y)
		for k, a := range alpha {
			below[k] = mathext.GammaIncReg(a, x)
		}
		for k, a := range alpha {
			p[k] += math.Exp(a*y-x-logGamma(a)) * floats.Prod(below[:k]) * floats.Prod(below[k+1:])
		}
	}
	total := floats.Sum(p)
	for k := range p {
		p[k] /= total
	}
	return p
}

func logGamma(x float64) float64 {
	y, _ := math.Lgamma(x)
	return y
}

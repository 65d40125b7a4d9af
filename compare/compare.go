// Package compare says which model accounts for a group, from each person's log
// evidence for each model. That may come from package infer, or be −BIC/2 of a fit.
package compare

import (
	"math"
	"slices"

	"example.org/varicat/stats"
)

const (
	tie = 5e-7 // log evidences that are nearer than this are the same
	// ClearLead is the number of standard errors from which a lead is clear.
	ClearLead = 2
	// FewestPeople is the smallest group whose standard errors can make a lead clear.
	FewestPeople = 5
)

// Comparison is how some models did on the same people.
type Comparison struct {
	Standings []Standing // in the order of the models
	people    int
	Risk      float64 // the probability that all models are equally frequent
}

// Standing is how one model did.
type Standing struct {
	// LogEvidence is summed over people, which suits the view that they all follow one model.
	LogEvidence float64
	// Delta is that sum less the highest, and DeltaSE its standard error over people (0 for the best).
	Delta, DeltaSE float64
	// Best counts the people whose evidence is highest for it; a tie is shared.
	Best float64
	// The results of stats.SelectModels, which lets people follow different models.
	Frequency, Exceedance, Protected float64
	// Probability is, for each person, that they follow it, given its frequency.
	Probability []float64
}

// Models takes finite log evidences by person and then by model, for at least one of each.
func Models(logEvidence [][]float64) *Comparison {
	selection := stats.SelectModels(logEvidence)
	c := &Comparison{Standings: make([]Standing, len(logEvidence[0])), people: len(logEvidence), Risk: selection.Risk}
	for _, person := range logEvidence {
		top, winners, total := slices.Max(person), 0.0, 0.0
		for k, own := range person {
			if total += selection.Frequency[k] * math.Exp(own-top); own >= top-tie {
				winners++
			}
		}
		for k, own := range person {
			s := &c.Standings[k]
			s.LogEvidence, s.Probability = s.LogEvidence+own, append(s.Probability, selection.Frequency[k]*math.Exp(own-top)/total)
			if own >= top-tie {
				s.Best += 1 / winners
			}
		}
	}
	leader := c.Leader()
	for k := range c.Standings {
		var behind stats.Moments
		for _, person := range logEvidence {
			behind.Add(person[k] - person[leader])
		}
		s := &c.Standings[k]
		s.Delta, s.DeltaSE = behind.Mean*behind.N, behind.SE()*behind.N
		s.Frequency, s.Exceedance, s.Protected = selection.Frequency[k], selection.Exceedance[k], selection.Protected[k]
	}
	return c
}

// Leader is the model with the highest summed evidence.
func (c *Comparison) Leader() (leader int) {
	for k, s := range c.Standings {
		if s.LogEvidence > c.Standings[leader].LogEvidence {
			leader = k
		}
	}
	return leader
}

// Behind reports whether the leader's lead over a model is clear. A lead of under 1
// never is, however steady: equivalent models differ that much by Monte Carlo error.
func (c *Comparison) Behind(model int) bool {
	s := c.Standings[model]
	return c.people >= FewestPeople && -s.Delta >= max(ClearLead*s.DeltaSE, 1)
}

// Clear reports whether the leader is clearly ahead of every other model.
func (c *Comparison) Clear() bool {
	for k := range c.Standings {
		if k != c.Leader() && !c.Behind(k) {
			return false
		}
	}
	return len(c.Standings) > 1
}

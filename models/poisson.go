package models

import "math"

// poisson is a table of the Poisson distribution, with a guide to where a search of it may start.
type poisson struct {
	mean  float64
	below []float64  // by count: the probability of that many or fewer
	guide [256]uint8 // by equal part of the probability: its lowest count
}

// setMean takes a mean of at most 100.
func (p *poisson) setMean(mean float64) {
	if p.below != nil && mean == p.mean {
		return
	}
	p.mean, p.below = mean, p.below[:0]
	for term, total := math.Exp(-mean), 0.0; total+term > total; term *= mean / float64(len(p.below)) {
		total += term
		p.below = append(p.below, total)
	}
	p.below[len(p.below)-1] = 1
	count := 0
	for part := range p.guide {
		for p.below[count] <= float64(part)/float64(len(p.guide)) {
			count++
		}
		p.guide[part] = uint8(count)
	}
}

// quantile takes a u from 0 to below 1.
func (p *poisson) quantile(u float64) float64 {
	count := int(p.guide[int(u*float64(len(p.guide)))])
	for p.below[count] <= u {
		count++
	}
	return float64(count)
}

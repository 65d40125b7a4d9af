package likelihood

import (
	"context"
	"math"

	"example.org/varicat/internal/engine/choice"
	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// Over says which parameters of the choice rule [Likelihood.Peaks] is to find the best values of.
// That is quick beside learning, and saves a search an axis for each.
type Over struct {
	// Lapses, if set, is the two ends of the lapse's range. It does not suit a
	// random learner, whose particles are weighted with the lapse.
	Lapses []float64
	// Gains, if above 0, lets the gain range from a setting's own up to e^Gains times that.
	// It needs [Likelihood.FindsGain].
	Gains float64
	// Quick settles for about 0.05 of log-likelihood. The peaks are then not smooth in the settings.
	Quick bool
}

// enough is twice the gain of a step after which another is not worth its time.
func (o Over) enough() float64 {
	if o.Quick {
		return 1
	}
	return 1e-7
}

// Peak is the highest log-likelihood over some ranges, and where it lies.
type Peak struct {
	Log   float64
	Lapse float64
	Gain  float64 // its place from 0 to 1 in its range, on a log scale
	// AtTop is the log-likelihood at the highest gain, where all errors are put down to lapses.
	AtTop float64
}

// FindsGain reports whether Peaks can find the gain of values with these traits.
func (l *Likelihood) FindsGain(v model.Values) bool {
	return v.Model().Gain != "" && l.usual(v) && l.choosesApart(v)
}

// Peaks is Logs at the best values in some ranges.
func (l *Likelihood) Peaks(ctx context.Context, settings []model.Values, over Over) ([]Peak, error) {
	peaks := make([]Peak, len(settings))
	return peaks, l.each(ctx, settings, func(n int, strengths []float64) (err error) {
		v, peak := settings[n], &peaks[n]
		m := mixture{l.terms[l.skip:], l.guesses(v)[l.skip:]}
		switch {
		case over.Gains > 0:
			*peak = newProfile(m, l.take(v, strengths), v, over).best()
		case over.Lapses != nil:
			err = l.findTerms(ctx, v, strengths)
			peak.Lapse, _ = m.bestLapse(over, usualLapse(over.Lapses))
			peak.Log = m.log(peak.Lapse)
		default:
			err = l.findTerms(ctx, v, strengths)
			l.addLapses(v)
			peak.Log = sumOfLogs(m.terms)
		}
		peak.Log, err = orBreakdown(peak.Log, err)
		return err
	})
}

// mixture is a likelihood as a function of the lapse alone.
type mixture struct{ terms, guesses []float64 }

// mix takes the lapse into the terms.
func (m mixture) mix(lapse float64) { choice.Mix(m.terms, m.guesses, lapse) }

// log takes the best lapse into the terms, and gives the log-likelihood.
func (m mixture) log(lapse float64) (log float64) {
	if lapse == 1 { // wherever the model does worse than chance: tilt that plateau toward its edge
		slope, _ := m.slopes(1)
		log = -1e-3 * slope
	}
	m.mix(lapse)
	return log + sumOfLogs(m.terms)
}

// slopes gives the first derivative of the log-likelihood by the lapse, and the size of the second.
func (m mixture) slopes(lapse float64) (first, second float64) {
	var sums [2]float64
	choice.Slopes(sums[:], m.terms, m.guesses, lapse)
	return sums[0], sums[1]
}

func usualLapse(within []float64) float64 { return within[0] + 0.15*(within[1]-within[0]) }

// bestLapse finds the one peak that there is, as the log-likelihood is concave in the lapse. It also gives its curvature there.
func (m mixture) bestLapse(over Over, start float64) (lapse, bend float64) {
	lapse = climb(over.Lapses[0], over.Lapses[1], start, over.enough()/4, func(lapse float64) (slope, step float64) {
		if slope, bend = m.slopes(lapse); lapse == 0 && slope > 1e-9*math.Sqrt(bend) {
			return slope, math.Inf(1) // at 0 one unlikely response makes Newton's step tiny
		}
		return slope, slope / bend
	})
	return lapse, bend
}

// profile is the log-likelihood as a function of the log of the gain, with the lapse at its best.
type profile struct {
	mixture
	Over
	chosen *choice.Responses
	least  float64 // the gain at 0

	// The latest place, its lapse, and how fast that changes along the profile.
	at, lapse, drift float64
}

func newProfile(m mixture, chosen *choice.Responses, v model.Values, over Over) *profile {
	p := &profile{mixture: m, Over: over, chosen: chosen, least: v.Float(v.Model().Gain), lapse: v.Float("lapse")}
	if p.Lapses == nil {
		p.Lapses = []float64{p.lapse, p.lapse}
	}
	return p
}

// best allows for two peaks: errors may be put down to a low gain, or to lapses. It climbs from below, and then from above.
func (p *profile) best() Peak {
	const within = 3 // a peak of high gain is seldom further above the end of the range
	p.lapse = usualLapse(p.Lapses)
	start := vec.Log(vec.Max(1.5*choice.FirstGain(p.chosen)/p.least, 1))
	first := p.peakAt(climb(0, p.Gains, min(start, p.Gains), p.enough(), p.step))
	if first.AtTop = first.Log; first.Gain == 1 {
		return first
	}
	p.lapse, p.drift = 2*usualLapse(p.Lapses), 0
	if first.AtTop = p.peakAt(p.Gains).Log; first.AtTop > first.Log-within {
		if second := p.peakAt(climb(first.Gain*p.Gains, p.Gains, p.Gains, p.enough(), p.step)); second.Log > first.Log {
			second.AtTop = first.AtTop
			return second
		}
	}
	return first
}

func (p *profile) step(at float64) (slope, step float64) {
	const longest = 1.5
	var sums [3]float64
	choice.TermsAndSlopes(p.chosen, p.terms, p.least*vec.Exp(at))
	bend := p.moveTo(at)
	choice.GainSlopes(p.chosen, sums[:], p.terms, p.guesses[0], p.lapse)
	p.drift = sums[2] / bend
	return sums[0], sums[0] / max(sums[1]-sums[2]*p.drift, math.Abs(sums[0])/longest)
}

func (p *profile) peakAt(at float64) Peak {
	p.chosen.Terms(p.terms, p.least*vec.Exp(at))
	p.moveTo(at)
	return Peak{Log: p.log(p.lapse), Lapse: p.lapse, Gain: at / p.Gains}
}

// moveTo finds the best lapse for the terms of a place. It gives the curvature there. That counts as endless where
// the lapse does not follow the gain: at an end of its range, or if the model predicts chance on every trial.
func (p *profile) moveTo(at float64) (bend float64) {
	from, to := p.Lapses[0], p.Lapses[1]
	if from < to {
		p.lapse, bend = p.bestLapse(p.Over, min(max(p.lapse+p.drift*(at-p.at), from), to))
	} else {
		p.lapse = from
	}
	if p.at = at; p.lapse == from || p.lapse == to || bend == 0 {
		return math.Inf(1)
	}
	return bend
}

// climb is Newton's method inside a bracket. It finds where a slope falls through 0, or the
// end of the range that it points to. At each place it is told the slope, and the step to take.
func climb(from, to, x, enough float64, at func(x float64) (slope, step float64)) float64 {
	low, high := from, to
	triedFrom, triedTo := false, false
	for range 100 {
		slope, step := at(x)
		if triedFrom, triedTo = triedFrom || x == from, triedTo || x == to; slope > 0 {
			low = x
		} else {
			high = x
		}
		switch next := x + step; {
		case low == high || !(slope*step > 1e-18):
			return x
		case next <= from && !triedFrom:
			x = from
		case next >= to && !triedTo && x > from:
			x = to
		case next <= low || next >= high:
			x = low + (high-low)/4
		case slope*step < enough:
			return next
		default:
			x = next
		}
	}
	return x
}

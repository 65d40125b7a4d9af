package infer

import (
	"math"
	"testing"

	"example.org/varicat/internal/run/seed"
	"example.org/varicat/likelihood"
)

// peakAt is a site of one coordinate, with an SD of 0.01 and a height of 1.
func peakAt(center float64) site {
	return site{Precision: []float64{1e4}, Linear: []float64{1e4 * center}, LogWeight: -1e4 * center * center / 2, Top: math.MaxFloat64}
}

func proposalUnder(mean, sd float64, sites ...site) *proposal {
	p := &proposal{prior: prior{[]float64{mean}, []float64{sd}}, cases: []float64{.5, .5}}
	p.prepare(sites)
	return p
}

// Three narrow peaks have shares in proportion to the prior's density there. A shift of the prior from −0.5 to 0.5 swaps
// those of the outer two and keeps the middle one's, so only the difference has to change peaks, and with them its word.
func TestTransportChangesPeaksNoMoreThanItMust(t *testing.T) {
	peaks, random := []site{peakAt(-1), peakAt(0), peakAt(1)}, seed.Rand(1)
	peaks[2].Choice = 1
	from, to := proposalUnder(-.5, 1, peaks...), proposalUnder(.5, 1, peaks...)
	near, far := math.Exp(-.5*.5/2), math.Exp(-1.5*1.5/2)
	unit := (1 - groupShare) / (2*near + far)
	want := [3][3]float64{{far * unit, 0, (near - far) * unit}, {0, near * unit, 0}, {0, 0, far * unit}}

	const draws = 100_000
	var got [3][3]float64
	z, next := []float64{0}, []float64{0}
	for range draws {
		choice := from.draw(z, random)
		choice, _ = from.transport(next, z, choice, to, random)
		a, b := math.Round(z[0]), math.Round(next[0])
		if max(math.Abs(a), math.Abs(b)) <= 1 && max(math.Abs(z[0]-a), math.Abs(next[0]-b)) < .04 && choice == peaks[int(b)+1].Choice {
			got[int(a)+1][int(b)+1] += 1. / draws
		}
	}
	for a := range want {
		for b, share := range want[a] {
			if math.Abs(got[a][b]-share) > .01 { // the group's own draws add up to .003
				t.Errorf("%.3f of the draws go from peak %d to peak %d, want %.3f", got[a][b], a, b, share)
			}
		}
	}
}

// The site exp(4z) is e⁻¹² at z = −3, where it was met. Under a standard normal its mean is 4 and its integral e⁸.
func TestASlopeDoesNotTakeTheProposalsOfAWideGroup(t *testing.T) {
	slope := flatSite(1)
	slope.Linear[0] = 4
	sites := []site{peakAt(0), slope}
	calibrate(sites, []point{{Z: []float64{-3}, Weight: 1, LogLik: -12}, {Z: []float64{0}, Weight: 1, LogLik: math.Ln2}})
	if p := proposalUnder(0, 1, sites...); p.shares[0] < .89 {
		t.Errorf("under a wide group the shares are %.3f, and the peak should have all but the group's own", p.shares)
	}
	if p := proposalUnder(-3, .1, sites...); p.shares[1] < .89 {
		t.Errorf("where the slope was met the shares are %.3f, and it should have all but the group's own", p.shares)
	}
}

// The likelihood is a narrow peak at 0, so the evidence under a standard normal is 0.01. The person is far in its tail, and
// nearly half of the proposals go to a false peak, so that often both fresh particles are worthless too.
func TestUnluckyParticlesDoNotDecideTheEvidence(t *testing.T) {
	h := new(hierarchy)
	h.addAxis("c", nil)
	state := &memberState{Z: []float64{0}, Smooth: &smoothed{Sites: []site{peakAt(0)}}, Peaks: []site{peakAt(0), peakAt(.5)}, Particles: 2}
	m := newMember(h, new(person), state, new(likelihood.Likelihood), seed.Rand(1))
	m.Peaks[0].Precision[0] = 4e3 // too wide, so that the tail has a small weight
	m.here = proposalUnder(0, 1, m.Peaks...)
	m.here.cases = []float64{1}
	for range 100 {
		m.moveTo([]float64{.06}, 0, -18)
		if err := m.resample(t.Context()); err != nil {
			t.Fatal(err)
		}
		if miss := m.logEvidence - math.Log(.01); miss < -7 { // a thousandth
			t.Fatalf("the log evidence is off by %.1f", miss)
		}
	}
}

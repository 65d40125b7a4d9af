package models

import (
	"math"

	"example.org/varicat/internal/engine/lockstep"
	"example.org/varicat/vec"
)

// adaptiveGroup runs many learners whose clusters do not move. Equations 1 and 3
// treat a stimulus and a center alike, so their kernels serve with the roles
// swapped: one cluster meets the stimuli of all learners.
type adaptiveGroup struct {
	one      *adaptive
	trial    *lockstep.Trial
	learners *layer // whose "clusters" are the learners' present trials

	clusters []sharedCluster
	home     []int // for learned exemplars, by stimulus and then category: the cluster from 1, or 0
	unmet    int   // clusters that are yet to be founded, summed over learners
}

// sharedCluster is one cluster in every learner.
type sharedCluster struct {
	at       []float64
	category int
	width    [][]float64 // by dimension, then learner
	present  []float64   // by learner: 1 if they have it
}

// Lockstep serves known centers, and exemplars. With many clusters one learner fills the lanes.
func (l *adaptive) Lockstep(trial *lockstep.Trial) lockstep.Group {
	const most = 32 // clusters
	if l.gamma != 1 || l.unlabeled > 0 || len(l.clusters.Strength) > most || !l.known && (l.reach > 0 || l.task.Pairs > most || len(l.task.Experience) > 0) {
		return nil
	}
	g := &adaptiveGroup{one: l, trial: trial, learners: newLayer(len(l.s0), trial.Learners)}
	if g.learners.tune(0, trial.Learners, l); !l.known {
		g.home = make([]int, l.task.Training*len(l.task.Categories))
		return g
	}
	for i, at := range byDimensionOf(l.clusters.Center, len(l.clusters.Category)) {
		g.found(at, int(l.clusters.Category[i]))
	}
	return g
}

func (g *adaptiveGroup) found(at []float64, category int) {
	lists := g.trial.Rows(1 + len(at))
	g.clusters = append(g.clusters, sharedCluster{at: at, category: category, present: lists[0], width: lists[1:]})
	g.reset(len(g.clusters) - 1)
}

func (g *adaptiveGroup) reset(cluster int) {
	for _, widths := range g.clusters[cluster].width {
		setOnes(widths)
	}
	fill(g.clusters[cluster].present, oneIf(g.one.known))
}

func (g *adaptiveGroup) Reset() {
	for cluster := range g.clusters {
		g.reset(cluster)
	}
	if g.learners.category, g.unmet = g.trial.Labels(), 0; !g.one.known {
		g.unmet = g.trial.Learners * g.one.task.Pairs
	}
}

// Predict also adapts the widths, while their numbers are at hand.
func (g *adaptiveGroup) Predict(p [][]float64) {
	clearGrid(p)
	if g.unmet < g.trial.Learners*g.one.task.Pairs || g.one.known && len(g.clusters) > 0 {
		for j := range g.clusters {
			c := &g.clusters[j]
			g.learners.width = c.width
			meet(g.learners, c, g.trial.X, p[c.category], float64(c.category), oneIf(g.trial.Feedback))
		}
		spoilFaint(p, g.trial.Labels())
	}
}

func (g *adaptiveGroup) Learn() {
	for n := 0; g.unmet > 0 && n < g.trial.Learners; n++ {
		stimulus, category := g.trial.Stimulus[n], int(g.trial.Label[n])
		home := &g.home[stimulus*len(g.one.task.Categories)+category]
		if *home == 0 {
			g.found(g.one.task.Stimuli[stimulus], category)
			*home = len(g.clusters)
		}
		present := &g.clusters[*home-1].present[n]
		g.unmet, *present = g.unmet-1+int(*present), 1
	}
}

// meetGo adds a cluster's activation to the sums, and adapts it if there is
// feedback. Where the cluster is absent it is silent, and so learns nothing.
//
//vec:kernel meet
func meetGo(l *layer, c *sharedCluster, stimuli [][]float64, sums []float64, category, feedback float64) {
	for i := range l.category {
		a := l.activateOne(c.at, stimuli, i) * c.present[i]
		sums[i] += a
		if feedback == 1 {
			l.adaptWidth(i, a, l.rate[i], l.aim(i, category))
		}
	}
}

// spoilFaintGo gives NaN to a learner whose strengths need logarithms. Beside a
// sum of 1e-200, what a category loses to underflow is a probability below 1e-100.
//
//vec:kernel spoilFaint
func spoilFaintGo(p [][]float64, learners []float64) {
	for i := range learners {
		total := 0.0
		for k := range p {
			total += p[k][i]
		}
		if vec.Min(total-1e-200, strong-total) < 0 {
			p[0][i] = math.Float64frombits(0x7ff8 << 48)
		}
	}
}

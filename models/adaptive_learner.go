package models

import (
	"gonum.org/v1/gonum/floats"

	"example.org/varicat/model"
	"example.org/varicat/model/memory"
	"example.org/varicat/vec"
)

// adaptive is one learner of the adaptive models: a memory that places the clusters, and a layer that learns their widths.
type adaptive struct {
	strengths
	clusters *memory.Clusters
	layer    *layer

	version                    adaptiveVersion
	s0                         []float64
	rate, target, gamma, reach float64
	known                      bool // its clusters are there from the start, and stay in place
	placed                     bool // the known ones have been laid out with the present values

	batch *adaptiveBatch
}

func newAdaptive(t *model.Task, v model.Values, version adaptiveVersion) *adaptive {
	l := &adaptive{clusters: memory.New(t, version.reach(v)), version: version, known: v.Choice("centers") == "known"}
	l.strengths, l.layer = newStrengths(t, l), new(layer)
	l.makeRoom(cap(l.clusters.Strength))
	l.Tune(v)
	l.Reset()
	return l
}

func (l *adaptive) makeRoom(clusters int) {
	wider := newLayer(len(l.task.Dimensions), clusters)
	copyGrid(wider.width, 0, l.layer.width)
	wider.tune(0, clusters, l)
	l.layer = wider
}

// newLayer has no categories yet.
func newLayer(dims, size int) *layer {
	lists := vec.Grid(6+3*dims, size, size)
	setOnes(lists[5])
	return &layer{
		rate: lists[0], target: lists[1], activation: lists[2], squares: lists[3], logs: lists[4], ones: lists[5],
		width: lists[6 : 6+dims], perS0: lists[6+dims : 6+2*dims], slope: lists[6+2*dims:],
	}
}

// tune gives some clusters the parameters of a learner.
func (l *layer) tune(from, to int, learner *adaptive) {
	fill(l.rate[from:to], learner.rate)
	fill(l.target[from:to], learner.target)
	for d, s0 := range learner.s0 {
		fill(l.perS0[d][from:to], 1/s0)
	}
}

// resetWidths sets all widths to s0.
func (l *layer) resetWidths() {
	for _, widths := range l.width {
		setOnes(widths[:len(l.activation)])
	}
}

func (l *adaptive) Tune(v model.Values) bool {
	l.s0, l.rate, l.target, l.gamma, l.reach = v.Floats("s0"), v.Float("rate"), v.Float("target"), v.Float("gamma"), l.version.reach(v)
	l.tune(v, l.version.decay(v))
	l.layer.tune(0, len(l.layer.rate), l)
	l.placed = false
	return l.clusters.SetReach(l.reach, l.s0)
}

func (l *adaptive) Reset() {
	if l.placed {
		l.layer.resetWidths()
		return
	}
	l.strengths.Reset()
	for _, m := range l.task.Members {
		l.strengths.store(model.Stimulus{X: l.task.Stimuli[m.Stimulus], ID: m.Stimulus}, m.Category, m.Count)
	}
	l.placed = l.known
}

func (l *adaptive) Predict(s model.Stimulus, p []float64) {
	activate(l.layer, s.X, l.clusters.Center)
	l.layer.respond(l.clusters.First, l.gamma, p)
}

func (l *adaptive) Learn(s model.Stimulus, f model.Feedback) {
	adaptToLabel(l.layer, float64(f.Category))
	if !l.known {
		l.strengths.Learn(s, f)
	}
}

// Observe founds no cluster, since a cluster's activation does not follow its strength.
func (l *adaptive) Observe(s model.Stimulus, _ model.Feedback) {
	beliefs := l.beliefs(s)
	l.strengths.fade()
	if beliefs == nil {
		return
	}
	byCluster := l.layer.logs // which nothing reads again on this trial
	for k, p := range beliefs {
		fill(l.clusters.Of(k, byCluster), p)
	}
	adaptToBelief(l.layer, byCluster, l.unlabeled)
	for k, p := range beliefs {
		if !l.known {
			l.clusters.Join(s, k, l.unlabeled*p)
		}
	}
}

func (l *adaptive) normalize(p []float64) { floats.Scale(1/sum(p), p) }

// store starts a cluster that the member founds at the width s0.
func (l *adaptive) store(s model.Stimulus, category int, strength float64) {
	at, founded := l.clusters.Add(s, category, strength)
	if !founded {
		return
	}
	n := len(l.clusters.Strength)
	if n > len(l.layer.rate) {
		l.makeRoom(2 * n)
	}
	l.layer.category, l.layer.activation = l.clusters.Category, l.layer.activation[:n]
	for _, widths := range l.layer.width {
		copy(widths[at+1:n], widths[at:])
		widths[at] = 1
	}
}

func (l *adaptive) fade(factor float64) { l.clusters.Fade(factor) }

func (l *adaptive) forget() {
	l.clusters.Reset()
	l.layer.activation = l.layer.activation[:0]
}

// State gives each category's mean width, in the stimuli's units, and each exemplar's own.
func (l *adaptive) State(facts []model.Fact) []model.Fact {
	for k := range l.task.Categories {
		for d, widths := range l.layer.width {
			if own := l.clusters.Of(k, widths); len(own) > 0 {
				facts = append(facts, fact("width", k, d, sum(own)/float64(len(own))*l.s0[d]))
			}
		}
	}
	facts = l.clusters.State(facts)
	for i, stimulus := range l.clusters.Founder {
		for d := 0; d < len(l.s0) && l.reach == 0 && stimulus != model.None; d++ {
			own := fact("item_width", int(l.clusters.Category[i]), d, l.layer.width[d][i]*l.s0[d])
			own.Stimulus = stimulus
			facts = append(facts, own)
		}
	}
	return facts
}

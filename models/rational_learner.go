package models

import (
	"example.org/varicat/model"
	"example.org/varicat/model/memory"
	"example.org/varicat/vec"
)

type rational struct {
	task               *model.Task
	binary, continuous []int     // dimensions
	low, span          []float64 // by binary dimension: the value that counts as 0, and how far 1 is from it
	middle, variance   []float64 // by continuous dimension: the prior

	// The first used clusters have members, and the one after them is the new, empty one.
	partition
	used int

	// For the latest stimulus.
	bits, values []float64

	coupling, unlabeled, experience                    float64
	priorLabel, priorFeature, priorMean, priorVariance float64
}

// partition is the clusters. The last index of each list is the cluster.
type partition struct {
	lists [][]float64 // all of those below

	// What the members were.
	count, labeled []float64
	labels         [][]float64 // by category: a count
	ones           [][]float64 // by binary dimension: a count
	mean, squares  [][]float64 // by continuous dimension; the squares are of deviations from the mean

	// What the next item is expected to be.
	pLabel  [][]float64 // by category
	logBase []float64   // that all bits are 0
	logOdds [][]float64 // by binary dimension, of a 1
	next    *students   // weighted by the prior

	// For the latest stimulus.
	posterior, joint []float64 // P(cluster | x), and that with the label, each up to a factor
}

func newRational(t *model.Task, v model.Values) *rational {
	l := &rational{task: t, partition: partition{next: new(students)}}
	for d := range t.Dimensions {
		low, high := t.Low[d], t.High[d]
		if low == high {
			low, high = extent(t.Stimuli, d)
		}
		if low == high || v.Choice("features") == "discrete" && takesOnly(t.Stimuli[:t.Foreseen], d, low, high) {
			l.binary, l.low, l.span = append(l.binary, d), append(l.low, low), append(l.span, high-low)
			continue
		}
		l.continuous, l.middle, l.variance = append(l.continuous, d), append(l.middle, (low+high)/2), append(l.variance, (high-low)*(high-low)/16)
	}
	l.bits, l.values = make([]float64, len(l.binary)), make([]float64, len(l.continuous))
	// With a low coupling every item is a cluster of its own; more room is made if it comes to that.
	l.makeRoom(min(t.Lessons, 31) + 1)
	l.Tune(v)
	l.Reset()
	return l
}

func (l *rational) makeRoom(clusters int) {
	if clusters <= len(l.count) {
		return
	}
	k, bits, values := len(l.task.Categories), len(l.bits), len(l.values)
	clusters = vec.Padded(max(clusters, 2*len(l.count)))
	lists := vec.Grid(7+2*k+2*bits+4*values, clusters, clusters)
	copyGrid(lists, 0, l.lists)
	l.lists = lists
	take := func(n int) (taken [][]float64) {
		taken, lists = lists[:n], lists[n:]
		return taken
	}
	l.count, l.labeled, l.logBase, l.next.df, l.next.logPeak, l.posterior, l.joint = lists[0], lists[1], lists[2], lists[3], lists[4], lists[5], lists[6]
	take(7)
	l.labels, l.pLabel, l.ones, l.logOdds = take(k), take(k), take(bits), take(bits)
	l.mean, l.squares, l.next.center, l.next.precision = take(values), take(values), take(values), take(values)
}

func (l *rational) Tune(v model.Values) bool {
	l.coupling, l.unlabeled, l.experience = v.Float("coupling"), v.Float("unlabeled"), v.Float("experience")
	l.priorLabel, l.priorFeature, l.priorMean, l.priorVariance = v.Float("prior_label"), v.Float("prior_feature"), v.Float("prior_mean"), v.Float("prior_variance")
	for c := range l.used + 1 {
		l.settle(c)
	}
	return true
}

// copyFrom takes the clusters and the latest stimulus of another learner.
func (l *rational) copyFrom(other *rational) {
	copy(l.bits, other.bits)
	copy(l.values, other.values)
	l.used = other.used
	l.makeRoom(l.used + 1)
	for i, list := range other.lists {
		copy(l.lists[i], list[:l.used+1])
	}
}

func (l *rational) Reset() {
	l.used = 0
	l.open()
	for _, known := range l.task.Experience {
		if strength := l.experience * known.Count; strength >= memory.Weakest {
			l.weigh(known.X)
			l.joinBest(known.Category, strength)
		}
	}
}

// open readies the new, empty cluster.
func (l *rational) open() {
	l.makeRoom(l.used + 1)
	for _, list := range l.lists {
		list[l.used] = 0
	}
	l.settle(l.used)
}

// settle works out what a cluster expects of the next item.
func (l *rational) settle(c int) {
	n := l.count[c]
	for k, seen := range l.labels {
		l.pLabel[k][c] = (seen[c] + l.priorLabel) / (l.labeled[c] + l.priorLabel*float64(len(l.labels)))
	}
	l.logBase[c] = 0
	for b, ones := range l.ones {
		zeros := max(n-ones[c], 0) + l.priorFeature
		l.logOdds[b][c] = vec.Log((ones[c] + l.priorFeature) / zeros)
		l.logBase[c] += vec.Log(zeros / (n + 2*l.priorFeature))
	}
	lambda := l.priorMean + n
	for d, middle := range l.middle {
		shift := l.mean[d][c] - middle
		squares := l.priorVariance*l.variance[d] + l.squares[d][c] + l.priorMean*n/lambda*shift*shift
		l.next.center[d][c], l.next.precision[d][c] = middle+n/lambda*shift, lambda/(squares*(lambda+1))
	}
	prior := l.coupling * n
	if c == l.used {
		prior = 1 - l.coupling
	}
	l.next.df[c] = l.priorVariance + n
	l.next.settle(c, prior)
}

// weigh works out P(cluster | x) ∝ prior · Π P(x | cluster). It returns the logarithm of the factor that it leaves out.
func (l *rational) weigh(x []float64) float64 {
	for b, d := range l.binary {
		l.bits[b] = vec.Max(vec.Min((x[d]-l.low[b])/l.span[b], 1), 0) // 1 if the span is 0
	}
	for i, d := range l.continuous {
		l.values[i] = x[d]
	}
	return rationalWeigh(l, l.posterior[:vec.Padded(l.used+1)], l.posterior[:l.used+1])
}

// rationalWeighGo works on whole vectors, since the ends of lists are slow. Only the used part counts.
//
//vec:kernel rationalWeigh
func rationalWeighGo(l *rational, posterior, used []float64) float64 {
	logStudentsGo(l.next, l.values, posterior)
	if len(l.bits) > 0 {
		for i := range posterior {
			logP := l.logBase[i]
			for b := range l.bits {
				logP += l.bits[b] * l.logOdds[b][i]
			}
			posterior[i] += logP
		}
	}
	top := vec.Largest(used)
	for i := range posterior {
		posterior[i] = vec.Exp(posterior[i] - top)
	}
	return top
}

// expect gives Σ P(cluster | x) · P(label | cluster), up to a factor.
func (l *rational) expect(label int) float64 { return dot(l.posterior[:l.used+1], l.pLabel[label]) }

func (l *rational) Predict(s model.Stimulus, p []float64) {
	l.weigh(s.X)
	for k := range p {
		p[k] = l.expect(k)
	}
	vec.Logs(p, p)
}

func (l *rational) Learn(_ model.Stimulus, f model.Feedback) { l.joinBest(f.Category, 1) }

func (l *rational) Observe(model.Stimulus, model.Feedback) {
	if l.unlabeled >= memory.Weakest {
		l.joinBest(model.None, l.unlabeled)
	}
}

// jointWith gives P(cluster | x, label), up to a factor. The label may be None.
func (l *rational) jointWith(label int) []float64 {
	if label == model.None {
		return l.posterior[:l.used+1]
	}
	joint := l.joint[:l.used+1]
	multiply(joint, l.posterior, l.pLabel[label])
	return joint
}

func (l *rational) joinBest(label int, strength float64) {
	const tie = 1 - 1e-9 // so that rounding does not break a true tie
	joint := l.jointWith(label)
	l.join(firstAtLeast(joint, tie*vec.Largest(joint)), label, strength)
}

// join adds the latest stimulus to cluster c.
func (l *rational) join(c, label int, strength float64) {
	if label != model.None {
		l.labels[label][c] += strength
		l.labeled[c] += strength
	}
	l.count[c] += strength
	for b, bit := range l.bits {
		l.ones[b][c] += strength * bit
	}
	for d, x := range l.values { // Welford's update
		step := strength * (x - l.mean[d][c])
		l.mean[d][c] += step / l.count[c]
		l.squares[d][c] += max(step*(x-l.mean[d][c]), 0)
	}
	if c == l.used {
		l.used++
		l.open()
	}
	l.settle(c)
}

//vec:kernel multiply
func multiplyGo(product, a, b []float64) {
	for i := range product {
		product[i] = a[i] * b[i]
	}
}

func (l *rational) State(facts []model.Fact) []model.Fact {
	return append(facts, fact("clusters", model.None, model.None, float64(l.used)))
}

package models

import (
	"math"

	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// GCM is Nosofsky's generalized context model.
func GCM() model.Model {
	params := similarityParams()
	c := &params[len(params)-1]
	c.Shape = model.PerCategory()
	c.Shape.Doc, c.Shape.Optional = "one, or per category", true
	return model.Model{
		Name: "gcm", Summary: "the generalized context model: summed similarity to every stored example",
		Source: "Nosofsky (1986), Journal of Experimental Psychology: General, 115, 39-57; Medin & Schaffer (1978), Psychological Review, 85, 207-238",
		Doc: `Every trial with feedback stores its stimulus e, repeats included.

    d = (Σ attention · |x − e|^r)^(1/r)    over the dimensions
    P ∝ (Σ exp(−c · d^p))^gamma            over the examples of a category

With r = 1 it is Medin and Schaffer's context model. A list such as c=2,1 gives
each category's examples a sensitivity of their own (Nosofsky & Johansen 2000);
to fit one for each, free any of them, as in --free c.A.

catlearn's stsimGCM gives the same numbers. It stores nothing as it goes, fails
on one dimension, and gives NaN for a stimulus far from every example.`,
		Params: append(params, gamma(false)),
		Gain:   "gamma",
		New: func(t *model.Task, v model.Values) model.Learner {
			return &gcm{similarity: newSimilarity(t, v, 0), c: v.Floats("c")}
		},
	}
}

type gcm struct {
	similarity
	c []float64 // one, or one for each category
}

func (l *gcm) Predict(s model.Stimulus, p []float64) {
	distances := l.distances(s)
	for k := range p {
		p[k] = math.Inf(-1)
		if own := l.of(k, distances); len(own) > 0 {
			p[k] = vec.LogSumExp(own, l.of(k, l.count), l.c[min(k, len(l.c)-1)])
		}
	}
}

// similarity is the memory and the distance that gcm and prototype share.
type similarity struct {
	clusters
	attention []float64
	r, p      float64
}

func similarityParams() []model.Param {
	return []model.Param{
		power("r", "the metric: 1 is city-block, 2 Euclidean", 2),
		power("p", "the gradient: 1 is exponential, 2 Gaussian", 1),
		attention("weight of each dimension", false),
		sensitivity("p", 2),
	}
}

func newSimilarity(t *model.Task, v model.Values, reach float64) similarity {
	return similarity{clusters: newClusters(t, reach, nil), attention: v.Floats("attention"), r: v.Float("r"), p: v.Float("p")}
}

// distances gives d^p for each cluster.
func (l *similarity) distances(s model.Stimulus) []float64 {
	vec.Distances(l.scratch, s.X, l.attention, l.center, l.r, l.p)
	return l.scratch
}

func (l *similarity) Learn(s model.Stimulus, f model.Feedback) { l.add(s, f.Category, 1) }

func (l *similarity) Reset() { l.reset() }

func (l *similarity) State(facts []model.Fact) []model.Fact { return l.state(facts) }

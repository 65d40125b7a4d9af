package models

import (
	"errors"
	"math"

	"example.org/varicat/model"
	"example.org/varicat/model/param"
)

// paperSpread is the SD of the paper's twelve training lengths, in pixels.
// Defaults are the paper's values in units of it.
var paperSpread = math.Sqrt(61745.0 / 12)

const sakamoto = "Sakamoto, Love & Jones (2006), Proceedings of the 28th Annual Conference of the Cognitive Science Society, 2093-2098"

// AdaptivePrototype is the prototype version of the model of Sakamoto, Love & Jones (2006).
func AdaptivePrototype() model.Model {
	m := adaptiveModel(14, 28000, .04, adaptiveVersion{reach: func(model.Values) float64 { return math.Inf(1) }, fades: true, placesAlike: true})
	m.Name, m.Summary = "adaptive-prototype", "one cluster for each category, which learns its own width"
	m.Doc = `A cluster belongs to one category, and keeps a center and a width for every
dimension. With z = (x − center)/s0 and u = width/s0, which starts at 1:

    a  = Π exp(−z²/2u²)/u                  over the dimensions
    P  ∝ (Σ a)^gamma                       over the clusters of a category
    Δu = rate · (t − a) · a · (z² − u²)/u³

t is target for the clusters of the true category and 0 for the others. In one
dimension these are the paper's Equations 1 to 3, with rate = ε/(2π·s0⁴) and
target = α·s0·√(2π). Nothing in Equation 3 keeps a width positive, so here one
trial takes at most half of it away. With the paper's values that never applies.

This version has one cluster for each category. With centers=learned it lies at
the mean of the members so far, and moves after the widths have. With
centers=known it lies at the category's true mean from the first trial, as in
the paper. That tells the model labels that it has not yet seen, so do not
compare such a fit with others.

The paper has no learning without feedback, so what unlabeled does is our choice: a
width takes that share of its step, with t = target × P(its category), and a center
takes the stimulus in at the strength unlabeled × P. No cluster is founded. Items
of experience found clusters at the width s0, and teach no widths.

The defaults are the paper's on the paper's study: s0 = 14, ε = 28000, α = .04.
Above the search range of rate and target the widths move chaotically.`
	return m
}

// AdaptiveExemplar is the exemplar version of the model of Sakamoto, Love & Jones (2006).
func AdaptiveExemplar() model.Model {
	m := adaptiveModel(20, 150000, .025, adaptiveVersion{reach: func(model.Values) float64 { return 0 }, placesAlike: true})
	m.Name, m.Summary = "adaptive-exemplar", "one cluster for each training item, which learns its own width"
	m.Doc = `The equations of adaptive-prototype, with a cluster for each distinct training
item. With centers=learned an item founds its cluster when feedback first shows
it, after the other widths have moved. With centers=known all exist from the
first trial, as in the paper.

The defaults are the paper's on the paper's study: s0 = 20, ε = 150000, α = .025.
Fits often lie on a ridge along which rate × target is constant.`
	return m
}

// AdaptiveCluster lies between the paper's two versions.
func AdaptiveCluster() model.Model {
	m := adaptiveModel(20, 150000, .025, adaptiveVersion{reach: func(v model.Values) float64 { return v.Float("reach") }, fades: true})
	m.Name, m.Summary = "adaptive-cluster", "clusters that form as needed, each of which learns its own width"
	m.Source = "after " + sakamoto
	m.Params = append(m.Params, param.Rate("reach", "how far, in units of s0, an item may lie from a cluster that it joins", 1.5, .05, 20))
	m.Doc = `The equations of adaptive-prototype. After the widths have moved, the closest
cluster with the right label (by Euclidean distance in z) takes the stimulus in, and
moves to the mean of its members. If none is within reach, a new one is founded.
A reach of 0 gives adaptive-exemplar, and an endless one adaptive-prototype.
With centers=known the training items are clustered in this way before the first
trial, in the order in which they are first listed.`
	return m
}

// adaptiveVersion is what the three models differ in.
type adaptiveVersion struct {
	reach       func(model.Values) float64
	fades       bool // strengths weigh the members of a cluster, so decay has a meaning
	placesAlike bool // s0 has no part in which cluster an item joins
}

func (a adaptiveVersion) decay(v model.Values) float64 {
	if !a.fades {
		return 0
	}
	return v.Float("decay")
}

// adaptiveModel takes its defaults in the paper's terms.
func adaptiveModel(s0, epsilon, alpha float64, version adaptiveVersion) model.Model {
	oneDimension := func(t *model.Task) error {
		if len(t.Dimensions) > 1 {
			return errors.New("is defined for one dimension only")
		}
		return nil
	}
	first := param.Length("s0", "a cluster's first width", s0/paperSpread, .05, 10)
	first.Initial = true
	strengths := strengthParams()
	if !version.fades {
		strengths = []model.Param{unlabeledParam(), experienceParam()}
		strengths[1].Fixed = true // an exemplar is there or not, whatever its strength
	}
	return model.Model{
		Source: sakamoto, Rugged: true,
		Params: append([]model.Param{
			first,
			param.Rate("rate", "learning rate of the widths", rateOf(epsilon, s0), 1e-4, 1),
			param.Rate("target", "the activation that a cluster aims at for its own category", targetOf(alpha, s0), .05, 5),
			param.Gamma(true),
			{Name: "centers", Doc: "whether the centers are learned, or known from the start", Choices: model.OneOf("learned", "known"), Fixed: true},
		}, strengths...),
		Traits: func(v model.Values) model.Traits {
			return model.Traits{Unlabeled: version.decay(v) > 0 || v.Float("unlabeled") > 0}
		},
		Aliases: []model.Alias{{
			Name: "epsilon", Doc: "the paper's ε; sets rate to ε/(2π·s0⁴)", For: "rate", Allowed: model.NonNegative(), Suits: oneDimension,
			Convert: func(epsilon float64, v model.Values) float64 { return rateOf(epsilon, v.Float("s0")) },
		}, {
			Name: "alpha", Doc: "the paper's α; sets target to α·s0·√(2π)", For: "target", Allowed: model.NonNegative(), Suits: oneDimension,
			Convert: func(alpha float64, v model.Values) float64 { return targetOf(alpha, v.Float("s0")) },
		}},
		Assumes: func(v model.Values) string {
			if v.Choice("centers") == "known" {
				return "centers=known"
			}
			return ""
		},
		New: func(t *model.Task, v model.Values) model.Learner { return newAdaptive(t, v, version) },
	}
}

func rateOf(epsilon, s0 float64) float64 { return bounded(epsilon / (2 * math.Pi * s0 * s0 * s0 * s0)) }

func targetOf(alpha, s0 float64) float64 { return bounded(alpha * s0 * math.Sqrt(2*math.Pi)) }

package models

import (
	"slices"

	"example.org/varicat/model"
	"example.org/varicat/model/param"
)

// Rational is Anderson's rational model of categorization.
func Rational() model.Model {
	prior := func(name, doc string) model.Param {
		p := param.Positive(name, doc, 1, .01, 100)
		p.Allowed, p.Fixed = model.Between(1e-6, 1e6), true
		return p
	}
	return model.Model{
		Name: "rational", Summary: "Bayesian clustering in which the label is one more feature",
		Source: "Anderson (1991), Psychological Review, 98, 409-429",
		Doc: `After n items, a cluster with m members has the prior coupling · m, and a new,
empty one the prior 1 − coupling. Features are independent within a cluster.

    P(cluster | x) ∝ prior · Π P(x | cluster)        over the dimensions
    P              ∝ (Σ P(cluster | x) · P(label | cluster))^gamma

With feedback the item joins the one cluster, old or new, that is most probable
given both x and the label. The earliest wins a tie.

The label is discrete: a value seen j times has the probability
(j + a)/(m + a · values), where a is prior_label. With features=discrete, so is
each dimension that takes at most two values in training, with prior_feature for
a. A test value between the two mixes their logarithms, and one beyond them
counts as the nearer. That is the default if some dimension takes two values in
the whole task, test items included; otherwise it is features=continuous.

Any other dimension is normal with a normal-inverse-χ² prior, so that
P(x | cluster) is Student's t. As in the source, the prior's mean is the middle of
the training stimuli's range and its SD a quarter of that range; prior_mean and
prior_variance are λ₀ and a₀.

With particles above 0, clusters are sampled (after Sanborn, Griffiths & Navarro
2010, which was not at hand). The learner keeps so many partitions, and predicts from the
clusters of all. After each item it draws each partition anew: an old one and one of
its clusters, in proportion to prior · P(x, label | cluster). It is then a random learner.

With unlabeled above 0, an item without feedback joins a cluster with its label
missing, and counts as that share of a member. Items of experience join their most
probable clusters, in the order listed.

catlearn has no such model. Ours is checked against calculations from these equations.`,
		Params: []model.Param{
			{Name: "coupling", Doc: "prior probability that two items share a cluster", Default: .3, Allowed: model.Between(1e-9, 1-1e-9), From: .01, To: .99},
			param.Gamma(false),
			{Name: "features", Doc: "how dimensions with two values in training are taken", Choices: featureKinds, Fixed: true},
			prior("prior_label", "how many times each label counts as seen in an empty cluster"),
			prior("prior_feature", "the same for each value of a two-valued dimension"),
			prior("prior_mean", "how many observations the prior mean is worth"),
			prior("prior_variance", "how many observations the prior variance is worth"),
			{
				Name: "particles", Doc: "how many partitions the learner samples, rounded up; with 0 it keeps the most probable one",
				Allowed: model.Between(0, 100), From: 1, To: 10, Log: true, Fixed: true, Initial: true,
			},
			unlabeledParam(), experienceParam(),
		},
		Gain: "gamma", Rugged: true,
		Traits: func(v model.Values) model.Traits {
			return model.Traits{Unlabeled: v.Float("unlabeled") > 0, Random: particleCount(v) > 0}
		},
		New: func(t *model.Task, v model.Values) model.Learner {
			if particleCount(v) > 0 {
				return newRationalParticles(t, v)
			}
			return newRational(t, v)
		},
	}
}

// featureKinds lists first the kind that the task suggests.
func featureKinds(t *model.Task) []string {
	for d := range t.Dimensions {
		if low, high := extent(t.Stimuli, d); high > low && takesOnly(t.Stimuli, d, low, high) {
			return []string{"discrete", "continuous"}
		}
	}
	return []string{"continuous", "discrete"}
}

func takesOnly(stimuli [][]float64, d int, low, high float64) bool {
	return !slices.ContainsFunc(stimuli, func(x []float64) bool { return x[d] != low && x[d] != high })
}

package models

import (
	"example.org/varicat/model"
	"example.org/varicat/model/param"
)

// COVIS is Ashby's competition between a verbal and an implicit system.
func COVIS() model.Model {
	constant := func(name, doc string, standard, to float64) model.Param {
		return model.Param{Name: name, Doc: doc, Default: standard, Allowed: model.NonNegative(), To: to, Fixed: true}
	}
	share := func(name, doc string, standard, to float64) model.Param {
		return model.Param{Name: name, Doc: doc, Default: standard, Allowed: model.Between(0, 1), To: to, Fixed: true}
	}
	return model.Model{
		Name: "covis", Summary: "a system that tests rules competes with one that learns from dopamine",
		Source: "Ashby, Alfonso-Reese, Turken & Waldron (1998), Psychological Review, 105, 442-481; Ashby, Paul & Maddox (2011), in Pothos & Wills, Formal approaches in categorization",
		Doc: `Two systems answer, for two categories. Distances are in halves of the training
stimuli's range. A rule divides one dimension at its criterion C:

    h = ±(x − C)          it answers "first" if h < Normal(0, σ_E)
    confidence            |h|, over the largest that the range allows

A rule that is right gains salience Z and stays. One that is wrong loses some, and
the next is drawn in proportion to Z, plus γ for the old rule, plus Poisson(λ) for
a random one. The procedural system has a striatal unit for each category:

    I = exp(−|x − u|² / width²)           for each cortical unit u
    S = Σ w · I + Normal(0, σ_P)          it answers with the larger
    confidence                            |S₁ − S₂|, over the largest so far
    Δw = I · (α_w [S − θ_NMDA]⁺ [D − .2]⁺ [1 − w]⁺ − β_w [S − θ_NMDA]⁺ [.2 − D]⁺ w
              − γ_w [θ_NMDA − S]⁺ [S − θ_AMPA]⁺ w)

Dopamine D is .2 + .8 (R − Π), within 0 and 1. R is 1 or −1 as this system's own
answer was right, and Π moves .025 of the way to the previous R. Weights start
evenly between .001 and .0035. The rule's answer is given if θ_E × its confidence
is at least (1 − θ_E) × the other's. θ_E moves toward 1 by Δ_OC when the rule is
right, and toward 0 by Δ_OE when it is wrong. This is a random learner.

We did not have the papers. The equations and the named defaults are those of
catlearn's slpCOVIS, whose learning curves it matches on 0/1 stimuli with
polarity=low-first. Unlike that, it takes continuous stimuli, has rules of both
polarities, and applies the γ_w term between the thresholds.

Our choices: θ_AMPA is below θ_NMDA, as it is meant to be. The criterion is not
learned. Over 32 dimensions share one; center an embedding's dimensions first.
Cortical units are the points of a grid over the range that are nearest to a
training stimulus. width is one at which the procedural system learns the built-in
information-integration study; at .3 it does not, as both striatal units then
saturate. With --response lba the accumulators race on the probabilities over the
trial's noise, and who wins changes nothing that the learner learns.`,
		Params: []model.Param{
			{Name: "rule_noise", Doc: "σ_E: SD of the noise in applying a rule, in halves of the range", Allowed: model.NonNegative(), To: 1.5},
			param.Rate("perseveration", "γ: weight added to a rule that has just failed", 1, .1, 300),
			{Name: "selection", Doc: "λ: mean of the weight added to a random rule", Default: 5, Allowed: model.Between(0, 100), To: 20, Fixed: true},
			constant("salience_gain", "Δ_C: what a right answer adds to the rule's salience", .0025, .2),
			constant("salience_loss", "Δ_E: what a wrong one takes from it", .02, .2),
			initial(fixed(model.Param{Name: "salience", Doc: "first salience of each rule", Shape: model.PerDimension(), Default: .25, Allowed: model.NonNegative(), To: 5})),
			{
				Name: "criterion", Doc: "C: where a rule divides a dimension", Shape: model.PerDimension(), Allowed: model.AnyNumber(), From: -1, To: 1, Fixed: true,
				Unit: &model.Unit{
					Doc:    "halves of the range from its middle",
					Origin: func(t *model.Task, _ model.Values, d int) float64 { middle, _ := signedScale(t); return middle[d] },
					Scale: func(t *model.Task, _ model.Values, d int) float64 {
						_, perUnit := signedScale(t)
						return 1 / perUnit[d]
					},
				},
			},
			{Name: "polarity", Doc: "which rules there are; in low-first ones, low values mean the first category", Choices: model.OneOf("both", "low-first"), Fixed: true},

			fixed(param.Positive("striatal_noise", "σ_P: SD of the noise in a striatal unit", .0125, .001, .5)),
			fixed(param.Rate("rate_gain", "α_w: strengthening when dopamine is high", .65, .01, 2)),
			constant("rate_loss", "β_w: weakening when dopamine is low", .19, 1),
			constant("rate_weak", "γ_w: weakening when activation is between the thresholds", .02, 1),
			constant("nmda", "θ_NMDA: the upper threshold", .0022, .02),
			constant("ampa", "θ_AMPA: the lower threshold", .001, .02),
			fixed(param.Positive("width", "width of a cortical unit, in halves of the range", .2, .1, 1)),
			initial(model.Param{Name: "units", Doc: "cortical units along a dimension, rounded", Default: 7, Allowed: model.Between(2, 1000), From: 2, To: 20, Fixed: true}),

			initial(share("trust", "θ_E: first trust in the rule system", .99, 1)),
			share("trust_gain", "Δ_OC: its rise when the rule is right", .01, .2),
			share("trust_loss", "Δ_OE: its fall when the rule is wrong", .04, .2),
		},
		Distinct: []string{"criterion"},
		Suits:    twoCategories,
		Traits:   func(v model.Values) model.Traits { return model.Traits{Random: true, Responses: !v.Raced()} },
		New:      newCOVIS,
	}
}

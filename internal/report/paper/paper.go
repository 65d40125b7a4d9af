// Package paper reruns Sakamoto, Love & Jones (2006), and checks each of its claims.
package paper

import (
	"context"
	"fmt"
	"math"
	"slices"

	"example.org/varicat/model"
	"example.org/varicat/sim"
	"example.org/varicat/study"
)

const (
	border = "N6" // the item halfway between the categories
	high   = 1    // the index of the high-variability category

	learners      = 10000 // behind each number that the paper reports
	curveLearners = 1000  // behind each point of the curves by block and by gap

	paperGap   = 80 // pixels between the categories' nearest members
	smallerGap = 60
)

// Results is all that the rerun found.
type Results struct {
	Claims []Claim
	// Settings are the parameter values of each model that is run at one setting.
	Settings map[string]map[string]string

	study    *study.Study
	versions []version
	standard learning    // the standard exemplar model, for contrast
	density  []sim.State // what the unequal-variance model learns
	people   people
}

// version is one of the two versions of the paper's model.
type version struct {
	name string
	spec model.Spec
	// What the paper reports, as it prints it.
	paperLow, paperHigh, paperBorder string

	learning
	before, after []sim.State // each category's cluster
	byGap         []sim.Mean  // P(high) at the border item, for each of gaps
}

// learning is how a model chooses the high-variability category.
type learning struct {
	byItem  []sim.Mean // in transfer, in the study's order of items
	byBlock []sim.Mean // at the border item, after 0, 1, 2… blocks
}

func gaps() []float64 { return []float64{40, 50, smallerGap, 70, paperGap, 90, 100, 110, 120} }

// Run reruns the paper with the models of the standard names among those given.
func Run(ctx context.Context, models []model.Model, seed uint64) (*Results, error) {
	b := &simulator{ctx: ctx, models: models, seed: seed}
	s, triad := b.study("variability"), b.study("variability-triad")
	if b.err != nil {
		return nil, b.err
	}
	r := &Results{study: s, Settings: map[string]map[string]string{}, versions: []version{{
		name:     "Prototype version",
		spec:     b.spec("adaptive-prototype", "centers", "known", "epsilon", "28000", "alpha", "0.04", "s0", "14"),
		paperLow: "9.5", paperHigh: "20.4", paperBorder: "0.68",
	}, {
		name:     "Exemplar version",
		spec:     b.spec("adaptive-exemplar", "centers", "known", "epsilon", "150000", "alpha", "0.025", "s0", "20"),
		paperLow: "15.4", paperHigh: "26.1", paperBorder: "0.69",
	}}}
	for i := range r.versions {
		b.rerun(&r.versions[i], s)
	}
	gcm, density, bayes := b.spec("gcm"), b.spec("density"), b.spec("bayes", "s0", "25.97", "nu", "19.55")
	r.standard = b.learn(s, gcm, 1)
	r.standard.byBlock[0] = b.atBorder(triad, gcm, 1) // it has no members before it has seen some
	_, r.density = b.states(s, density, 1)
	rivals := b.rivalClaims(s, triad, bayes)
	for _, spec := range []model.Spec{r.versions[0].spec, r.versions[1].spec, gcm, density, bayes} {
		r.Settings[spec.Model.Name] = b.settings(s, spec)
	}
	if b.err != nil {
		return nil, b.err
	}
	r.people = testPeople(reconstructed())
	r.Claims = slices.Concat(r.versionClaims(r.versions[0]), r.versionClaims(r.versions[1]), rivals, r.people.claims)
	return r, nil
}

// rerun simulates a version of the paper's model in all the ways that the claims and figures need.
func (b *simulator) rerun(v *version, s *study.Study) {
	v.learning = b.learn(s, v.spec, learners)
	v.before, v.after = b.states(s, v.spec, learners)
	for _, gap := range gaps() {
		v.byGap = append(v.byGap, b.atBorder(withGap(s, gap), v.spec, curveLearners))
	}
}

// rivalClaims tests the accounts that the paper sets its model against. What
// they know after training does not depend on its order, so one learner tells all.
func (b *simulator) rivalClaims(s, triad *study.Study, bayes model.Spec) []Claim {
	var claims []Claim
	for _, standard := range [][2]string{{"prototype", "prototype"}, {"exemplar", "gcm"}} {
		var p []float64
		// Similarity falls to 1/e at reach pixels. Much below 5, only L6 and H1 count, and rounding makes a tie.
		for _, reach := range []float64{5000, 2000, 1000, 500, 200, 100, 50, 20, 10, 5} {
			for _, shape := range []float64{1, 2} { // exponential and Gaussian similarity
				spec := b.spec(standard[1], "c", fmt.Sprint(math.Pow(reach, -shape)), "p", fmt.Sprint(shape))
				p = append(p, b.atBorder(s, spec, 1).Value)
			}
		}
		claims = append(claims, below(fmt.Sprintf("Standard %s model: N6 goes to low at any sensitivity; largest P(high)", standard[0]), chance, slices.Max(p)))
	}
	var p []float64
	for _, noise := range []string{"0.25", "0.5", "1", "2", "4", "8", "12", "16"} {
		p = append(p, b.atBorder(s, b.spec("density", "noise", noise), 1).Value)
	}
	return append(claims,
		above("Unequal-variance model: N6 goes to high with noise up to 16 px; smallest P(high)", chance, slices.Min(p)),
		below("Bayesian prior (conjecture): N6 can go to low at first; P(high)", chance, b.atBorder(triad, bayes, 1).Value),
		above("Bayesian prior (conjecture): N6 then goes to high; P(high)", chance, b.atBorder(s, bayes, 1).Value))
}

func (r *Results) versionClaims(v version) []Claim {
	closer := below(fmt.Sprintf("%s: a gap of %d px, not %d, lowers P(high) at N6", v.name, smallerGap, paperGap),
		v.paperBorder, v.byGap[slices.Index(gaps(), smallerGap)].Value)
	closer.Holds = closer.Holds && closer.Ours < v.byGap[slices.Index(gaps(), paperGap)].Value
	return []Claim{
		simulated(v.name+": dispersion of low", v.paperLow, stateOf(v.after, "width", "low")),
		simulated(v.name+": dispersion of high", v.paperHigh, stateOf(v.after, "width", "high")),
		simulated(v.name+": P(high) at N6", v.paperBorder, v.byItem[r.borderIndex()]),
		below(v.name+": N6 goes to low before learning; P(high)", chance, v.byBlock[0].Value),
		closer,
	}
}

func (r *Results) items() []study.Item { return r.study.Conditions[0].Items }

func (r *Results) borderIndex() int {
	return slices.IndexFunc(r.items(), func(item study.Item) bool { return item.Name == border })
}

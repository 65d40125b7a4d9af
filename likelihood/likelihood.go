// Package likelihood scores parameter values on one person's trials. It is the one
// likelihood behind fit, infer, recover, design and predict.
//
// A model is taken through the trials in the order run, and gives the probability
// of each response before lapses. What was observed turns that into a term for
// each scored trial, and a lapse mixes the term with that of a random response.
package likelihood

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"example.org/varicat/internal/engine/choice"
	"example.org/varicat/model"
	"example.org/varicat/trials"
	"example.org/varicat/vec"
)

// Least is the term of an impossible response in a sum. A search then still
// prefers fewer of them, and a better account of the other trials.
const Least = 1e-300

// Options says how a likelihood is worked out. The zero Options is the usual way.
type Options struct {
	// Holdout is the share of the scored trials, the last ones, that [New] sets aside.
	Holdout float64
	// Depends makes parameters follow columns of the table.
	Depends *Depends
	// Seed fixes the random numbers of a random learner. They are the same for every setting.
	Seed uint64
	// Fresh gives each setting other random numbers after all, so that a sum over settings averages their luck out.
	Fresh bool
	// Effort multiplies the number of particles that stand for a random learner; 0 means 1.
	Effort int
}

// Likelihood is the probability of a person's scored responses, as a function of
// the parameters. It keeps its learners from call to call, so it is not safe for concurrent use.
type Likelihood struct {
	*Replay
	options Options
	single  bool // one particle stands for a random learner
	skip    int  // scored trials that come before its own

	runners []*model.Runner // by run
	filters []*filter       // the same, for a random learner
	p       []float64       // K for each trial, before lapses
	terms   []float64       // by scored trial, before lapses

	once   bool     // it serves one call, which a learner's Batch would take longer to prepare for
	briefs []*brief // by run
	rule   choice.Rule
	chosen *choice.Responses

	guessed   []float64 // see guesses
	guessedIn time.Duration
}

// Likelihood returns the likelihood of all the scored trials. It ignores Holdout and Depends.
func (r *Replay) Likelihood(o Options) *Likelihood {
	return &Likelihood{
		Replay: r, options: o, runners: make([]*model.Runner, len(r.runs)), filters: make([]*filter, len(r.runs)), briefs: make([]*brief, len(r.runs)),
		p: make([]float64, len(r.person.Trials)*len(r.task.Categories)), terms: make([]float64, len(r.scored)),
	}
}

// New returns the likelihood of a person's scored trials. With a Holdout, fitted
// knows nothing of the later trials, as if the file ended before them. Held scores
// those under the same learner, and is otherwise nil.
func New(t *trials.Table, person trials.Person, o Options) (fitted, held *Likelihood, err error) {
	if !(o.Holdout >= 0 && o.Holdout < 1) {
		return nil, nil, fmt.Errorf("the share of trials to hold out is %v; it must be from 0 to below 1", o.Holdout)
	}
	whole := NewReplay(t, person).Following(o.Depends)
	all := len(whole.scored)
	n := all - int(math.Round(o.Holdout*float64(all)))
	switch {
	case all == 0:
		return nil, nil, errors.New("no trial can be scored")
	case o.Holdout == 0:
		return whole.Likelihood(o), nil, nil
	case n == 0 || n == all:
		return nil, nil, fmt.Errorf("too few trials can be scored (%d) to hold out a share of %v", all, o.Holdout)
	}
	person.Trials = person.Trials[:whole.scored[n-1]+1]
	first := NewReplay(t, person).inCells(whole.cells[:min(len(whole.cells), len(person.Trials))])
	first.depends, first.firsts = whole.depends, whole.firsts
	held = whole.continuing(first).Likelihood(o)
	held.skip = n
	return first.Likelihood(o), held, nil
}

// Places lists the trials that it scores, by their place among the person's. Do not change it.
func (l *Likelihood) Places() []int { return l.scored[l.skip:] }

// Logs sets logs[n] to the log-likelihood of settings[n], which are of one model.
// It is −Inf where the model breaks down, and an impossible response counts as [Least].
func (l *Likelihood) Logs(ctx context.Context, settings []model.Values, logs []float64) error {
	return l.each(ctx, settings, func(n int, strengths []float64) error {
		err := l.findTerms(ctx, settings[n], strengths)
		l.addLapses(settings[n])
		logs[n], err = orBreakdown(sumOfLogs(l.terms[l.skip:]), err)
		return err
	})
}

// orBreakdown gives −Inf for a model that has broken down.
func orBreakdown(log float64, err error) (float64, error) {
	if errors.Is(err, model.ErrTooExtreme) || err == nil && math.IsNaN(log) {
		return math.Inf(-1), nil
	}
	return log, err
}

// Terms gives the probability, or with times the density, of what was observed on
// each of the Places. The list is lent until the next call.
func (l *Likelihood) Terms(ctx context.Context, v model.Values) ([]float64, error) {
	err := l.each(ctx, []model.Values{v}, func(_ int, strengths []float64) error { return l.findTerms(ctx, v, strengths) })
	if err != nil {
		return nil, err
	}
	if l.addLapses(v); math.IsNaN(vec.Sum(l.terms[l.skip:])) {
		return nil, v.TooExtreme()
	}
	return l.terms[l.skip:], nil
}

// Log is the log-likelihood of one setting, as Logs gives it, but with an error where the model breaks down.
func (l *Likelihood) Log(ctx context.Context, v model.Values) (float64, error) {
	terms, err := l.Terms(ctx, v)
	return sumOfLogs(terms), err
}

// Predict is [Replay.Predict]. The list is lent until the next call.
func (l *Likelihood) Predict(ctx context.Context, v model.Values) ([]float64, error) {
	follow := l.followOne
	if v.Timed() {
		follow = l.followRaces
	}
	if err := follow(ctx, v); err != nil {
		return nil, err
	}
	k := len(l.task.Categories)
	l.eachStretch(func(s stretch) {
		lapse := v.In(s.cell).Float("lapse")
		for i := s.from * k; i < s.to*k; i++ {
			l.p[i] = (1-lapse)*l.p[i] + lapse/float64(k)
		}
	})
	return l.p, nil
}

// Expected is the mean and the variance, over choices drawn with the probabilities
// truth, of how much better truth accounts for them than v does, in log-likelihood.
// The mean is the divergence of Kullback and Leibler. Truth is laid out as Predict's result.
func (l *Likelihood) Expected(ctx context.Context, v model.Values, truth []float64) (mean, variance float64, err error) {
	const floor = 1e-9 // so that an impossible response has a modest cost
	q, err := l.Predict(ctx, v)
	if err != nil {
		return 0, 0, err
	}
	k := len(l.task.Categories)
	for _, place := range l.Places() {
		own, squares := 0.0, 0.0
		for i := place * k; i < (place+1)*k; i++ {
			ratio := vec.Log(vec.Max(truth[i], floor) / vec.Max(q[i], floor))
			own, squares = own+truth[i]*ratio, squares+truth[i]*ratio*ratio
		}
		mean, variance = mean+own, variance+squares-own*own
	}
	return mean, variance, nil
}

func (l *Likelihood) eachStretch(do func(stretch)) {
	for n := range l.runs {
		for _, s := range l.runs[n].stretches {
			do(s)
		}
	}
}

func (l *Likelihood) addLapses(v model.Values) {
	guesses := l.guesses(v)
	l.eachStretch(func(s stretch) {
		mixture{l.terms[s.scoredFrom:s.scoredTo], guesses[s.scoredFrom:s.scoredTo]}.mix(v.In(s.cell).Float("lapse"))
	})
}

// sumOfLogs is Σ log(term).
func sumOfLogs(terms []float64) float64 { return choice.SumOfLogs(terms, Least) }

// Impossible returns the place of the first response that has no probability under some Terms, or −1.
func (l *Likelihood) Impossible(terms []float64) int {
	if i := slices.IndexFunc(terms, func(term float64) bool { return term < Least }); i >= 0 {
		return l.Places()[i]
	}
	return -1
}

// ImpossibleError says what to do about the trial that [Likelihood.Impossible] found.
func ImpossibleError(t *trials.Table, trial *trials.Trial) error {
	return fmt.Errorf("with lapse=0 the response %s on trial %d is impossible; a free lapse mends that", t.Categories[trial.Response], trial.Number)
}

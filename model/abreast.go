package model

import "example.org/varicat/internal/crowd"

// abreast is a crowd with what the engine needs to run it.
type abreast struct {
	crowd.Crowd
	trial crowd.Trial
	rule  choiceRule
	x     [][]float64 // by dimension, then stimulus
}

// Abreast says how many learners RunNew should be given at a time. It is above 1
// where they run faster side by side.
func (r *Runner) Abreast() int {
	if r.former != nil {
		a := &abreast{rule: r.rule.withRoom(crowd.Size)}
		a.trial = crowd.Trial{X: columns(len(r.task.Dimensions), crowd.Size), Stimulus: make([]int, crowd.Size), Label: make([]float64, crowd.Size)}
		if a.Crowd, r.former = r.former.Crowd(&a.trial), nil; a.Crowd != nil {
			r.abreast, a.x = a, columns(len(r.task.Dimensions), len(r.task.Stimuli))
			for i, stimulus := range r.task.Stimuli {
				for d, x := range stimulus {
					a.x[d][i] = x
				}
			}
		}
	}
	if r.abreast == nil {
		return 1
	}
	return crowd.Size
}

// RunNew is Reset and Run for each of several learners, with steps[n] and p[n].
// The results agree with those to within rounding.
func (r *Runner) RunNew(steps [][]Step, p [][]float64) error {
	if len(steps) == crowd.Size && r.Abreast() == crowd.Size {
		if r.abreast.run(steps, p) {
			return nil
		}
		r.abreast = nil // what stopped these learners is likely to stop the next
	}
	for n := range steps {
		r.Reset()
		if err := r.Run(steps[n], p[n]); err != nil {
			return err
		}
	}
	return nil
}

// run reports false if the learners cannot keep in step.
func (a *abreast) run(steps [][]Step, p [][]float64) bool {
	for _, own := range steps {
		if len(own) != len(steps[0]) {
			return false
		}
	}
	a.Reset()
	for i := range steps[0] {
		taught := a.show(steps, i)
		if taught%crowd.Size != 0 || !a.Predict(a.rule.columns) || !a.rule.choose(crowd.Size) {
			return false
		}
		for k, column := range a.rule.columns {
			at, column := i*len(a.rule.columns)+k, column[:len(p)]
			for n, own := range p {
				own[at] = column[n]
			}
		}
		if taught > 0 {
			a.Learn()
		}
	}
	return true
}

// show sets up every learner's trial i, and counts those who get feedback on it.
func (a *abreast) show(steps [][]Step, i int) (taught int) {
	shown, labels := (*[crowd.Size]int)(a.trial.Stimulus), (*[crowd.Size]float64)(a.trial.Label)
	for n, own := range (*[crowd.Size][]Step)(steps) {
		step := own[i]
		shown[n], labels[n] = step.Stimulus, float64(step.Label)
		if step.Label != None {
			taught++
		}
	}
	for d, all := range a.x {
		x := (*[crowd.Size]float64)(a.trial.X[d])
		for n, stimulus := range shown {
			x[n] = all[stimulus]
		}
	}
	return taught
}

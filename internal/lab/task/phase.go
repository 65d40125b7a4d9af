package task

import (
	"cmp"
	"maps"
	"slices"

	"example.org/varicat/internal/format/yamlfile"
	"example.org/varicat/study"
)

const mostTogether = 8

// phase is a phase of the study, with all that the browser adds to it.
type phase struct {
	study.Phase
	instructions string
	sums         int
	sumsBefore   int // in the phases that are listed earlier
	together     bool
	timing       Durations
	ask          []string // none if its trials are observed

	first         bool // no phase comes before it in any condition
	afterExamples bool // in every condition, it follows examples that were shown together
}

func (p *phase) asks(question string) bool { return slices.Contains(p.ask, question) }

func (t *Task) anyPhase(has func(p phase) bool) bool { return slices.ContainsFunc(t.phases, has) }

func (t *Task) setPhases() error {
	b, names := t.browser, t.Study.PhaseNames()
	b.Timing.Feedback = cmp.Or(b.Timing.Feedback, new(2000))
	b.Timing.Gap = cmp.Or(b.Timing.Gap, new(500))
	b.Timing.Observe = cmp.Or(b.Timing.Observe, new(2000))
	for _, name := range slices.Sorted(maps.Keys(b.Phases)) {
		if !slices.Contains(names, name) {
			return yamlfile.At(yamlfile.Unknown(name, "phase", name, names), "phases")
		}
	}
	if err := cmp.Or(checkAsk(b.Ask), t.checkTiming(b.Timing)); err != nil {
		return err
	}
	sums := 0
	for _, design := range t.Study.Phases {
		extras := b.Phases[design.Name]
		p := phase{Phase: design, sums: extras.Sums, sumsBefore: sums, together: extras.Together, timing: durations(extras.Timing, b.Timing)}
		sums += p.sums
		err := cmp.Or(checkAsk(extras.Ask), t.checkTiming(extras.Timing), t.checkTogether(p), t.setQuestions(&p))
		if err != nil {
			return yamlfile.At(err, "phases", p.Name)
		}
		if p.Observe {
			p.timing.Stimulus, p.timing.Deadline, p.timing.Delay = 0, 0, 0
		}
		if p.together {
			p.timing.Fixation, p.timing.Mask = 0, 0
		}
		t.phases = append(t.phases, p)
	}
	t.placePhases()
	return nil
}

// durations takes each from the phase, or else from the study.
func durations(own, shared study.Timing) Durations {
	or := func(a, b *int) int { return *cmp.Or(a, b, new(0)) }
	return Durations{
		Gap: or(own.Gap, shared.Gap), Fixation: or(own.Fixation, shared.Fixation), Stimulus: or(own.Stimulus, shared.Stimulus),
		Mask: or(own.Mask, shared.Mask), Deadline: or(own.Deadline, shared.Deadline), Delay: or(own.Delay, shared.Delay),
		Feedback: or(own.Feedback, shared.Feedback), Observe: or(own.Observe, shared.Observe),
	}
}

func (t *Task) checkTiming(timing study.Timing) error {
	if d := durations(timing, study.Timing{}); t.kind.audible && d.Stimulus+d.Mask > 0 {
		return yamlfile.Errorf("timing", "a sound has its own duration, and cannot be masked; remove stimulus and mask from timing")
	}
	return nil
}

func (t *Task) checkTogether(p phase) error {
	if !p.together {
		return nil
	}
	if !p.Observe || p.Blocks != 1 || t.kind.audible {
		return yamlfile.Errorf("together", `only one block of "observe: true" can be shown together, and not as sounds; change phase %s, or remove together`, p.Name)
	}
	for _, c := range t.Study.Conditions {
		if n := p.BlockLength(c); n > mostTogether {
			return yamlfile.Errorf("together", "phase %s has %d trials, and at most %d can be shown together", p.Name, n, mostTogether)
		}
	}
	return nil
}

// placePhases notes what comes before each phase.
func (t *Task) placePhases() {
	for i := range t.phases {
		t.phases[i].first, t.phases[i].afterExamples = true, true
	}
	for _, c := range t.Study.Conditions {
		var before *phase
		for i := range t.phases {
			if p := &t.phases[i]; p.BlockLength(c) > 0 {
				p.first = p.first && before == nil
				p.afterExamples = p.afterExamples && before != nil && before.together && !p.Restart
				before = p
			}
		}
	}
}

// progress words a place in a phase.
func (t *Task) progress(p *phase, block int) string {
	switch words := t.browser.Words; {
	case t.browser.Progress == "bar" || t.browser.Progress == "none":
		return ""
	case p.Criterion != nil:
		return fill(words["block"], "block", block)
	case p.Blocks > 1:
		return fill(words["block_of"], "block", block, "blocks", p.Blocks)
	}
	return ""
}

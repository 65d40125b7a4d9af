package task

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.org/varicat/internal/checks"
	"example.org/varicat/internal/lab/store"
	"example.org/varicat/study"
)

const mixed = `
dimensions: [length]
categories: [short, long]
items: [{name: s, at: [100], category: short, count: 2}, {name: l, at: [200], category: long}, {name: new, at: [150]}]
phases:
  - {name: watch, items: training, observe: true}
  - {name: learn, items: all, blocks: 6, feedback: true, criterion: {accuracy: 0.6, blocks: 2}}
  - {name: test, items: all, trials: 3, blocks: 2, feedback: false}
browser: {phases: {test: {sums: 2}}}
`

// A person who answers at random meets the trials of study.Schedule, and a
// restart at any point leaves the same state.
func TestProgressFollowsTheScheduleAndResumes(t *testing.T) {
	s, err := study.Parse("mixed", []byte(mixed))
	must(t, err)
	task, err := New(s, noImages)
	must(t, err)
	checks.Property(t, func(r *rapid.T) {
		person := store.Person{Seed: rapid.Int64().Draw(r, "seed"), Cell: store.Cell{Naming: rapid.IntRange(0, 1).Draw(r, "naming")}}
		var saved store.Record
		p, err := task.Resume(person, saved)
		must(t, err)
		accept := func(e Entry) {
			more, _, err := p.Accept([]Entry{e, e}) // as after a repeated upload
			must(t, err)
			saved.Trials, saved.Sums = append(saved.Trials, more.Trials...), append(saved.Sums, more.Sums...)
			resumed, err := task.Resume(person, saved)
			must(t, err)
			if !reflect.DeepEqual(resumed.State(), p.State()) {
				r.Fatalf("resumed at %+v, not %+v", resumed.State(), p.State())
			}
		}
		for p.State().Ending == nil {
			next := p.State().Trials[0]
			for _, problem := range next.Sums {
				accept(Entry{Sum: &Sum{Number: problem.Number}})
			}
			a := Answer{Answer: store.Answer{Number: next.Number}}
			if next.Mode != "observe" {
				a.Choice = new(rapid.IntRange(0, 1).Draw(r, "choice"))
			}
			accept(Entry{Answer: &a})
			last := saved.Trials[len(saved.Trials)-1]
			if told := p.State().Feedback != nil; told != (last.Phase == "learn" && last.Item != "new") || a.Choice != nil && next.Label != "" {
				r.Fatalf("trial %+v had feedback: %v, and the label %q", last, told, next.Label)
			}
		}
		var met []string
		for _, trial := range saved.Trials {
			met = append(met, trial.Item)
		}
		if want := scheduled(s, person.Seed, saved.Trials); !slices.Equal(met, want) || len(saved.Sums) != 2 {
			r.Fatalf("met %v, not %v, and %d sums", met, want, len(saved.Sums))
		}
	})
}

func scheduled(s *study.Study, seed int64, answers []store.Trial) (items []string) {
	schedule := s.Schedule(0)
	schedule.Start(uint64(seed))
	for block, ok := schedule.Next(); ok; block, ok = schedule.Next() {
		right := 0.0
		for _, i := range block.Items {
			item := s.Conditions[0].Items[i]
			if len(items) < len(answers) && item.Category != "" && answers[len(items)].Response == item.Category {
				right++
			}
			items = append(items, item.Name)
		}
		schedule.Score(right / 3) // three trials of a learning block have a category
	}
	return items
}

func TestARecordFromAnotherScheduleIsNotContinued(t *testing.T) {
	saved := store.Record{Trials: []store.Trial{{Item: "N6", Answer: store.Answer{Number: 1}}}}
	if _, err := builtin(t, "variability").Resume(store.Person{}, saved); err == nil {
		t.Error("no error")
	}
}

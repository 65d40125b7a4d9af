// Package analyze describes and tests what people did, with no model. It uses
// the trials that have a response and are not [trials.Trial.Omitted].
package analyze

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/varicat/trials"
)

// Criteria are what a person must reach to be kept. Zero asks for nothing.
type Criteria struct {
	MinAccuracy float64
	MinRT       float64 // for the median, in the data's own unit
}

// Record is how one person did, over all of their trials with a response.
type Record struct {
	ID, Condition     string
	Trials, Responses int
	judged            int     // responses on trials that have a category
	Accuracy          float64 // NaN if none was judged
	MedianRT          float64 // NaN if none was timed
	Excluded          string  // why, if so
}

// Screen takes the people who miss the criteria out of t, and returns everyone's record.
func Screen(t *trials.Table, c Criteria) ([]Record, error) {
	records := make([]Record, len(t.People))
	var kept []trials.Person
	var times []float64
	judged, timed := false, false
	for i, person := range t.People {
		r := &records[i]
		*r, times = record(person, times[:0])
		judged, timed = judged || r.judged > 0, timed || len(times) > 0
		switch {
		case r.Accuracy < c.MinAccuracy:
			r.Excluded = fmt.Sprintf("accuracy %.4g is below %g", r.Accuracy, c.MinAccuracy)
		case c.MinAccuracy > 0 && r.judged == 0:
			r.Excluded = "no response to judge"
		case c.MinRT > 0 && r.MedianRT < c.MinRT:
			r.Excluded = fmt.Sprintf("median rt %.4g is below %g", r.MedianRT, c.MinRT)
		default:
			kept = append(kept, person)
		}
	}
	switch {
	case c.MinAccuracy > 0 && !judged:
		return nil, errors.New("--min-accuracy needs trials with both a category and a response; add --map category=COLUMN,response=COLUMN")
	case c.MinRT > 0 && !timed:
		return nil, errors.New("--min-rt needs response times; add --map rt=COLUMN")
	case len(kept) == 0:
		return nil, fmt.Errorf("every participant is excluded; for %q, %s", records[0].ID, records[0].Excluded)
	}
	t.People = kept
	return records, nil
}

// record also returns the response times, in the slice that it was lent.
func record(person trials.Person, times []float64) (Record, []float64) {
	r := Record{ID: person.ID, Trials: len(person.Trials), MedianRT: math.NaN()}
	var conditions []string
	correct := 0
	for i := range person.Trials {
		t := &person.Trials[i]
		if t.Condition != "" && len(conditions) < 10 && !slices.Contains(conditions, t.Condition) {
			conditions = append(conditions, t.Condition)
		}
		if t.Response == trials.None {
			continue
		}
		r.Responses++
		if t.Category != trials.None {
			r.judged++
		}
		if t.Category == t.Response {
			correct++
		}
		if !math.IsNaN(t.RT) {
			times = append(times, t.RT)
		}
	}
	r.Condition, r.Accuracy = strings.Join(conditions, "+"), float64(correct)/float64(r.judged)
	if n := len(times); n > 0 {
		slices.Sort(times)
		r.MedianRT = (times[(n-1)/2] + times[n/2]) / 2
	}
	return r, times
}

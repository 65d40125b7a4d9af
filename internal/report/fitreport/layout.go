package fitreport

import (
	"fmt"
	"math"
	"strconv"

	"example.org/varicat/trials"
)

const (
	curvePoints = 20  // at most, in a curve of trials that have no blocks
	mostStimuli = 200 // more are pooled with their neighbors
)

// layout says which trials make up one point of a figure.
type layout struct {
	stride map[string]int // by phase: the trials in a point of its curve, if it has no blocks

	stimuli   map[string]int // nil if they are too many
	low, high [2]float64     // of the first two dimensions
	dims      int
	names     map[[2]float64]string // of the places among the choices
}

func newLayout(t *trials.Table) *layout {
	inf := math.Inf(1)
	l := &layout{stride: map[string]int{}, stimuli: map[string]int{}, dims: len(t.Dimensions), low: [2]float64{inf, inf}, high: [2]float64{-inf, -inf}}
	blocked := map[string]bool{}
	for _, person := range t.People {
		length, firstBlock := map[panel]int{}, map[panel]string{}
		for _, trial := range person.Trials {
			at := panel{trial.Condition, trial.Phase}
			if length[at]++; length[at] == 1 {
				firstBlock[at] = trial.Block
			}
			blocked[trial.Phase] = blocked[trial.Phase] || trial.Block != firstBlock[at]
			l.stride[trial.Phase] = max(l.stride[trial.Phase], (length[at]-1)/curvePoints+1, 5)
			l.include(trial.X)
		}
	}
	l.names = map[[2]float64]string{}
	for _, person := range t.People {
		for i := range person.Trials {
			l.name(&person.Trials[i])
		}
	}
	for phase, has := range blocked {
		if has {
			delete(l.stride, phase)
		}
	}
	return l
}

func (l *layout) include(x []float64) {
	for d := range min(l.dims, 2) {
		l.low[d], l.high[d] = min(l.low[d], x[d]), max(l.high[d], x[d])
	}
	if l.stimuli == nil {
		return
	}
	key := fmt.Sprint(x)
	if _, seen := l.stimuli[key]; !seen {
		l.stimuli[key] = len(l.stimuli)
	}
	if len(l.stimuli) > mostStimuli {
		l.stimuli = nil
	}
}

// name words a trial's place: as its item, or by its coordinates.
func (l *layout) name(t *trials.Trial) {
	at := l.place(t.X)
	switch {
	case l.names[at] != "":
	case l.stimuli == nil:
		l.names[at] = fmt.Sprintf("the stimuli near %.3g", at[:min(l.dims, 2)])
	case t.Item != "":
		l.names[at] = "item " + t.Item
	default:
		l.names[at] = fmt.Sprintf("the stimulus %.3g", t.X)
	}
}

// curveSpots gives each trial its point of the learning curve: its block, or the
// last trial of its run of trials, counted within the phase. A block keeps its
// own number unless that would go backward, so people who lack a block stay in line.
func (l *layout) curveSpots(person trials.Person) []spot {
	spots := make([]spot, len(person.Trials))
	count, block, length := map[panel]int{}, map[panel]string{}, map[panel]int{}
	for _, trial := range person.Trials {
		length[panel{trial.Condition, trial.Phase}]++
	}
	for n, trial := range person.Trials {
		at := panel{trial.Condition, trial.Phase}
		stride := l.stride[trial.Phase]
		if stride > 0 {
			last := max(1, (length[at]+stride/2)/stride) // a few trials that are left over join the point before
			spots[n] = spot{at, [2]float64{float64(min(count[at]/stride+1, last) * stride)}}
			count[at]++
			continue
		}
		if last, begun := block[at]; !begun || last != trial.Block {
			count[at]++
			if own, err := strconv.Atoi(trial.Block); err == nil && (!begun || own > count[at]) {
				count[at] = own
			}
		}
		block[at], spots[n] = trial.Block, spot{at, [2]float64{float64(count[at])}}
	}
	return spots
}

// place gives a stimulus its point among the choices. With one dimension that is a value on it.
func (l *layout) place(x []float64) (at [2]float64) {
	switch {
	case l.stimuli != nil && l.dims == 1:
		return [2]float64{x[0]}
	case l.stimuli != nil:
		return [2]float64{float64(l.stimuli[fmt.Sprint(x)])}
	}
	cells := 8.0
	if l.dims == 1 {
		cells = 25
	}
	for d := range min(l.dims, 2) {
		if width := (l.high[d] - l.low[d]) / cells; width > 0 {
			at[d] = l.low[d] + width*(min(math.Floor((x[d]-l.low[d])/width), cells-1)+0.5)
		}
	}
	return at
}

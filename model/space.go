package model

import (
	"fmt"
	"math"
	"slices"

	"example.org/varicat/vec"
)

// Space is all the values that a search may try. Each point of the unit cube,
// with one coordinate for each free parameter, stands for one setting. The cube
// is the same in any units, and an even spread over it is an even spread over
// the search ranges, on their log or linear scales.
type Space struct {
	model Model
	task  *Task
	slots []*slot
	axes  []string
	cases int
	size  int // of all numbers
}

// Task returns the task whose stimuli set the defaults and the search ranges.
func (s *Space) Task() *Task { return s.task }

// slot is one parameter as a spec leaves it.
type slot struct {
	Param
	param    string // the Name without a level
	labels   []string
	elements []element
	words    []string // the choices in play
	alike    bool     // the free elements move together
	tied     bool     // the elements are many, so they share one value and one label
	hidden   bool     // it does not suit the task
	convert  func(float64, Values) float64
	logRatio float64 // log(To/From)

	levels *Levels // on the first slot of a parameter that has one for each level
	cell   int     // the first at this level, whose other values its unit follows
}

type element struct {
	set, free, ranged bool
	value             float64 // if set
	from, to          float64 // if ranged
	axis              int     // None if it has no coordinate of its own
}

func (s *Space) add(slots ...*slot) {
	for _, sl := range slots {
		s.addSlot(sl)
	}
}

func (s *Space) addSlot(sl *slot) {
	s.slots, s.size = append(s.slots, sl), s.size+len(sl.elements)
	s.cases *= max(1, len(sl.words))
	sl.logRatio = math.Log(sl.To / sl.From)
	first, last := None, None
	if sl.SumsToOne {
		last = sl.lastShare()
	}
	for i := range sl.elements {
		switch e := &sl.elements[i]; {
		case !e.free || i == last:
			e.axis = None
		case sl.alike && first != None:
			e.axis = first
		default:
			e.axis, first = len(s.axes), len(s.axes)
			s.axes = append(s.axes, sl.labels[i])
		}
	}
}

// checkPeeking lets a learner know the answers only if that was set outright.
func (s *Space) checkPeeking() error {
	for choice := 1; choice < s.cases && s.model.Assumes != nil; choice++ {
		if assumes := s.At(choice, nil).Assumes(); assumes != s.Defaults().Assumes() {
			return fmt.Errorf("%s tells the model the answers, so a search may not choose it; set it or leave it", assumes)
		}
	}
	return nil
}

// Axes names the coordinates. Their number is the number of free parameters.
func (s *Space) Axes() []string { return s.axes }

// Cases is the number of ways to pick the words that are not fixed; at least 1.
func (s *Space) Cases() int { return s.cases }

// Word is a parameter that is a word, and not fixed.
type Word struct {
	Name    string
	Choices []string
}

// Words lists the words that the Cases pick. The first one changes fastest.
func (s *Space) Words() (words []Word) {
	for _, sl := range s.slots {
		if len(sl.words) > 1 {
			words = append(words, Word{sl.Name, sl.words})
		}
	}
	return words
}

// Free names the values that differ over the space, as Values.All names them.
// Unlike Axes it has the words, and every share of a parameter that sums to one.
func (s *Space) Free() []string {
	var names []string
	for _, sl := range s.slots {
		if len(sl.words) > 1 {
			names = append(names, sl.Name)
		}
		for i, e := range sl.elements {
			if e.free && (i == 0 || !sl.tied) {
				names = append(names, sl.labels[i])
			}
		}
	}
	return names
}

// Tied names the parameters whose elements would differ, in a search or by default, if the dimensions were fewer.
func (s *Space) Tied() (names []string) {
	for _, sl := range s.slots {
		differs := !sl.Fixed || sl.Unit != nil && !sl.SumsToOne
		if sl.tied && differs && !sl.elements[0].set && !slices.Contains(names, sl.param) {
			names = append(names, sl.param)
		}
	}
	return names
}

// Defaults gives each parameter the value that was set, or else its default.
func (s *Space) Defaults() Values { return s.At(0, nil) }

// At returns the values at a point of the unit cube, in one of the Cases.
func (s *Space) At(choice int, point []float64) Values {
	v := Values{model: &s.model, entries: make([]entry, 0, len(s.slots))}
	numbers := make([]float64, s.size)
	for _, sl := range s.slots {
		n := len(sl.elements)
		e := entry{slot: sl, numbers: numbers[:n:n]}
		numbers = numbers[n:]
		switch {
		case sl.Choices != nil:
			e.word, choice = sl.words[choice%len(sl.words)], choice/len(sl.words)
		case sl.SumsToOne:
			sl.shares(e.numbers, s.task, v.In(sl.cell), point)
		default:
			sl.numbers(e.numbers, s.task, v.In(sl.cell), point)
		}
		v.entries = append(v.entries, e)
	}
	return v
}

// Locate returns the point of the cube that is nearest to v, which must be
// values of the same model and shape. It undoes At.
func (s *Space) Locate(v Values) []float64 {
	point := make([]float64, len(s.axes))
	for n, sl := range s.slots {
		numbers, v := v.entries[n].numbers, v.In(sl.cell)
		if sl.SumsToOne {
			sl.locateShares(s.task, v, numbers, point)
			continue
		}
		for i, e := range sl.elements {
			if e.axis != None && (i == 0 || !sl.tied) {
				point[e.axis] = sl.span(s.task, v, i).locate(numbers[i%len(numbers)])
			}
		}
	}
	return point
}

func (sl *slot) numbers(numbers []float64, t *Task, earlier Values, point []float64) {
	for i, e := range sl.elements {
		switch {
		case sl.tied && i > 0:
			numbers[i] = numbers[0]
		case sl.convert != nil:
			numbers[i] = sl.convert(e.value, earlier)
		case e.set:
			numbers[i] = e.value
		case e.free && point != nil:
			numbers[i] = sl.span(t, earlier, i).at(point[e.axis])
		default:
			origin, scale := sl.measure(t, earlier, i, false)
			numbers[i] = origin + scale*sl.Default
		}
	}
}

// measure gives the unit of an element. Tied ones share the mean of theirs.
func (sl *slot) measure(t *Task, earlier Values, element int, search bool) (origin, scale float64) {
	if !sl.tied {
		return sl.Unit.measure(t, earlier, element, search)
	}
	for i := range sl.elements {
		own, size := sl.Unit.measure(t, earlier, i, search)
		origin, scale = origin+own, scale+size
	}
	return origin / float64(len(sl.elements)), scale / float64(len(sl.elements))
}

func (u *Unit) measure(t *Task, earlier Values, element int, search bool) (origin, scale float64) {
	if u == nil {
		return 0, 1
	}
	if u.Origin != nil {
		origin = u.Origin(t, earlier, element)
	}
	if search && u.SearchScale != nil {
		return origin, u.SearchScale(t, earlier, element)
	}
	return origin, u.Scale(t, earlier, element)
}

// span is where a search looks for one number.
type span struct {
	from, to float64
	logRatio float64 // log(to/from) on a log scale, and else 0
}

func (sl *slot) span(t *Task, earlier Values, i int) span {
	s, origin := span{from: sl.elements[i].from, to: sl.elements[i].to}, 0.0
	if !sl.elements[i].ranged {
		var scale float64
		origin, scale = sl.measure(t, earlier, i, true)
		s.from, s.to = origin+scale*sl.From, origin+scale*sl.To
	}
	switch {
	case !sl.Log || !(s.from > 0):
	case sl.elements[i].ranged || origin != 0:
		s.logRatio = math.Log(s.to / s.from)
	default:
		s.logRatio = sl.logRatio
	}
	return s
}

func (s span) at(u float64) float64 {
	switch {
	case u >= 1:
		return s.to
	case s.logRatio > 0:
		return min(s.to, s.from*vec.Exp(u*s.logRatio))
	}
	return s.from + u*(s.to-s.from)
}

func (s span) locate(x float64) float64 {
	x = min(max(x, s.from), s.to)
	if s.logRatio > 0 {
		return math.Log(x/s.from) / s.logRatio
	}
	return (x - s.from) / (s.to - s.from)
}

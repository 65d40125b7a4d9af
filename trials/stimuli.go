package trials

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/varicat/internal/sheet"
	"example.org/varicat/internal/suggest"
)

const (
	// Stimuli that are drawn afresh never repeat, so only so many are kept for sharing.
	sharedStimuli = 1 << 16
	// wordMark stands for a dimension's first word, and twice it for any other,
	// until all words are known. No number that is read comes near it.
	wordMark = 1e200
)

// stimuli reads coordinates, and gives equal ones the same slice.
type stimuli struct {
	dims   []dimension
	bound  bool
	shared map[string][]float64
	key    []byte
	x      []float64
	spare  []float64 // room for new stimuli
}

type dimension struct {
	name    string
	numeric bool // some cell was a number
	words   spellings
	first   *spelling // word
	where   string    // of the first word
}

// bind finds the dimensions' columns. The first sheet settles their names.
func (st *stimuli) bind(s *sheet.Sheet, dims []string, needed bool) ([]int, error) {
	if len(dims) == 0 {
		dims = slices.DeleteFunc(s.Named(), func(name string) bool { return bareDimension(name) == name })
		if st.bound && len(dims) != len(st.dims) {
			return nil, fmt.Errorf("%s has %d x_ columns and the files before it have %d; read them apart, or name the dimensions with --dims", s.Name, len(dims), len(st.dims))
		}
		if st.bound {
			for d, dim := range st.dims { // in the first file's order
				dims[d] = "x_" + dim.name
			}
		}
	}
	switch {
	case len(dims) == 0 && needed:
		return nil, fmt.Errorf("%s has no x_<dimension> columns; name the stimulus columns with --dims, such as --dims size,angle. Its columns are: %s",
			s.Name, suggest.List(s.Named()))
	case len(dims) > maxDimensions:
		return nil, fmt.Errorf("%s: %d dimensions are over the limit of %d", s.Name, len(dims), maxDimensions)
	}
	columns := make([]int, len(dims))
	for d, name := range dims {
		if columns[d] = s.Column("x_" + name); columns[d] < 0 || s.Column(name) >= 0 {
			var err error
			if columns[d], err = s.Need(name); err != nil {
				return nil, fmt.Errorf("--dims: %w", err)
			}
		}
		if slices.Contains(columns[:d], columns[d]) {
			return nil, fmt.Errorf("--dims names %s twice", name)
		}
		if !st.bound {
			st.dims = append(st.dims, dimension{name: bareDimension(strings.TrimSpace(name))})
		}
	}
	st.bound = true
	return columns, nil
}

func bareDimension(column string) string {
	if len(column) > 2 && strings.EqualFold(column[:2], "x_") {
		return column[2:]
	}
	return column
}

func (st *stimuli) names() []string {
	var names []string
	for _, dim := range st.dims {
		names = append(names, dim.name)
	}
	return names
}

// read gives the row's coordinates. A missing one is NaN, and lack tells of it.
func (st *stimuli) read(s *sheet.Sheet, columns []int) (x []float64, lack string) {
	st.x, st.key = st.x[:0], st.key[:0]
	for d, column := range columns {
		value, ok := s.MaybeNumber(column)
		if ok {
			st.dims[d].numeric = true
		} else if text := s.Text(column); sheet.Missing(text) && !strings.EqualFold(text, "none") {
			value, lack = math.NaN(), s.Columns[column]+" is missing"
		} else {
			value = st.dims[d].word(s, text)
		}
		st.x, st.key = append(st.x, value), binary.LittleEndian.AppendUint64(st.key, math.Float64bits(value))
	}
	return st.share(), lack
}

func (st *stimuli) share() []float64 {
	n := len(st.x)
	x, ok := st.shared[string(st.key)]
	if ok || n == 0 {
		return x
	}
	if len(st.spare) < n {
		st.spare = make([]float64, 64*n)
	}
	x, st.spare = st.spare[:n:n], st.spare[n:]
	copy(x, st.x)
	if st.shared == nil {
		st.shared = map[string][]float64{}
	}
	if len(st.shared) < sharedStimuli {
		st.shared[string(st.key)] = x
	}
	return x
}

func (d *dimension) word(s *sheet.Sheet, text string) float64 {
	word := d.words.of(text)
	if d.first == nil {
		d.first, d.where = word, fmt.Sprintf("%s, line %d", s.Name, s.Line())
	}
	if len(d.words.heads) > 2 && !d.numeric {
		s.Failf("%s has the values %s; a dimension takes numbers, or two words. Give each word a column of 0s and 1s",
			d.name, suggest.List(d.words.texts()))
	}
	if word.head == d.first {
		return wordMark
	}
	return 2 * wordMark
}

// settle turns each dimension's two words into 0 and 1, in sorted order, and
// says which is which. A word among numbers is a fault of whoever has it.
func (st *stimuli) settle(people []*person) (notes []string) {
	for d := range st.dims {
		dim := &st.dims[d]
		if dim.first == nil {
			continue
		}
		words := dim.words.texts()
		value := map[float64]float64{wordMark: 0, 2 * wordMark: 1}
		if len(words) == 2 && comesFirst(words[1], words[0]) {
			value[wordMark], value[2*wordMark] = 1, 0
			slices.Reverse(words)
		}
		if !dim.numeric {
			notes = append(notes, fmt.Sprintf("%s: %s", dim.name, strings.Join(words, " is 0, ")+fmt.Sprintf(" is %d", len(words)-1)))
		}
		for _, p := range people {
			for i := range p.trials {
				switch x := p.trials[i].X; {
				case !(x[d] >= wordMark):
				case !dim.numeric:
					x[d] = value[x[d]]
				case p.fault == nil:
					p.fault = fmt.Errorf("%s has words among its numbers, first %q in %s; mend them, or leave such rows out with --where", dim.name, dim.first.text, dim.where)
				}
			}
		}
	}
	return notes
}

// comesFirst orders a dimension's two words. An absent feature is 0.
func comesFirst(a, b string) bool {
	absent := func(word string) bool {
		truth, ok := sheet.Bool(word)
		return ok && !truth || strings.EqualFold(word, "none")
	}
	if absent(a) != absent(b) {
		return absent(a)
	}
	return sheet.Key(a) < sheet.Key(b)
}

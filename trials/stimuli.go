package trials

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/sheet"
)

const (
	// Stimuli that are drawn afresh never repeat, so sharing ends after so many.
	sharedStimuli = 1 << 16
	// wordMark stands for a dimension's first word, and twice it for any other,
	// until all words are known. No number that is read comes near it.
	wordMark = 1e200
)

// stimuli reads coordinates, and gives equal ones the same slice.
type stimuli struct {
	dims   []dimension
	bound  bool
	shared map[string]stimulus // by the cells' text
	key    []byte
	unused []float64 // the rest of the last allocation
}

type stimulus struct {
	x    []float64
	lack string
}

type dimension struct {
	name    string
	numeric bool // some cell was a number
	words   spellings
	first   *spelling // word
	where   string    // of the first word

	column      string   // as the file names it
	cut         bool     // by --extract, from a name in which numbers are often padded
	codes       []string // its different cells, while they are few and all digits
	uncoded     bool
	nines       float64 // its first value such as -999
	least, most float64 // of the others
	ranged      bool    // there are some
}

// bind finds the dimensions' columns. The first sheet settles their names.
func (st *stimuli) bind(s *sheet.Sheet, dims []string) ([]int, error) {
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
	if len(dims) > maxDimensions {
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
			st.dims = append(st.dims, dimension{name: bareDimension(strings.TrimSpace(name)), column: s.Columns[columns[d]], cut: s.IsDerived(columns[d])})
		}
	}
	st.bound = true
	st.shared = map[string]stimulus{} // the same text may be another number in this file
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
	sharing := len(st.shared) < sharedStimuli
	if st.key = st.key[:0]; sharing {
		for _, column := range columns {
			st.key = append(append(st.key, s.Text(column)...), 0)
		}
		if known, ok := st.shared[string(st.key)]; ok {
			return known.x, known.lack
		}
	}
	x = st.allocate(len(columns))
	for d, column := range columns {
		value, ok := s.MaybeNumber(column)
		if ok {
			st.dims[d].numeric = true
			st.dims[d].noteCode(s.Text(column), value)
		} else if text := s.Text(column); sheet.Missing(text) && !strings.EqualFold(text, "none") {
			value, lack = math.NaN(), s.Columns[column]+" is missing"
		} else {
			value = st.dims[d].word(s, text)
		}
		x[d] = value
	}
	if sharing {
		st.shared[string(st.key)] = stimulus{x, lack}
	}
	return x, lack
}

func (st *stimuli) allocate(n int) (x []float64) {
	if len(st.unused) < n {
		st.unused = make([]float64, 64*n)
	}
	x, st.unused = st.unused[:n:n], st.unused[n:]
	return x
}

func (d *dimension) word(s *sheet.Sheet, text string) float64 {
	word := d.words.of(text)
	if d.first == nil {
		d.first, d.where = word, fmt.Sprintf("%s, line %d", s.Name, s.Line())
	}
	if len(d.words.heads) > 2 && !d.numeric {
		s.Failf("%s has the values %s; a dimension takes numbers, or two words. Give each word a column of 0s and 1s",
			d.name, phrase.List(d.words.texts()))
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

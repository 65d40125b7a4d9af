package trials

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/sheet"
)

// This file checks that a table makes sense as an experiment. Each sign is a
// pattern in the table's structure that a misreading leaves. A sign stops the
// reading, says what was seen, and shows the flags for either meaning.

// The signs, as --as-is names them.
const (
	signSessions = "sessions" // people.go, interleaved.go, conditions.go and order.go
	signCopies   = "copies"   // copies.go
	signOrder    = "order"    // order.go, sorted.go and blocked.go
	signRows     = "rows"     // order.go and answers.go
	signCategory = "category" // answers.go
	signSwapped  = "swapped"  // answers.go
	signAccuracy = "accuracy" // answers.go
	signHeader   = "header"   // columns.go
	signDigits   = "digits"   // codes.go
)

var signNames = []string{signSessions, signCopies, signOrder, signRows, signCategory, signSwapped, signAccuracy, signHeader, signDigits}

// accept takes the table as it is, in spite of these signs.
func (r *reader) accept(signs []string) error {
	for _, sign := range signs {
		if sign = sheet.Key(sign); !slices.Contains(signNames, sign) {
			return fmt.Errorf("there is no check called %q; %s", sign, phrase.Hint(sign, signNames))
		}
		r.accepted[sign] = true
	}
	return nil
}

// stop gives the error for a sign that was seen, or nil if the user has accepted it.
func (r *reader) stop(sign, format string, args ...any) error {
	if r.accepted[sign] {
		r.excused[sign] = true
		return nil
	}
	return fmt.Errorf(format, args...)
}

// asIs lists the signs that the table would show if it were written out and read again.
func (r *reader) asIs() []string {
	return slices.DeleteFunc(slices.Clone(signNames), func(sign string) bool { return !r.excused[sign] || sign == signHeader })
}

// inspection gathers, a person at a time, what the signs are judged by.
type inspection struct {
	*reader
	table *Table

	trials []*Trial // with parts, of the current person
	parts  []part
	starts []*Trial // where Options.Split is to cut them

	cycling []*person // whose phases come round again, with their trial numbers
	cycle   *Trial    // where the first one's do
	copies  copies
	phases  phaseOrder
	answers answers

	conditionOrder conditionOrder
	categoryOrder  categoryOrder
}

func (r *reader) inspect(t *Table, index []int) *inspection {
	return &inspection{reader: r, table: t, copies: copies{}, conditionOrder: conditionOrder{places: map[string]int{}}, answers: answers{
		byCategory: make([]categoryUse, len(t.Categories)), one: r.labels.categoryOne(index),
		twins: map[string]*extraRows{}, stimuli: map[stimulusKey]stimulusUse{},
	}}
}

// see looks at one person's trials, which have their final labels. It gives
// that person, or under Options.Split all who are found among them.
func (in *inspection) see(p *person) ([]*person, error) {
	ordered := countsThrough(p)
	if !ordered {
		if err := cmp.Or(in.seeCategories(p), in.checkNumbers(p)); err != nil {
			return nil, err
		}
	}
	people := in.split(p)
	for _, p := range people {
		in.answers.see(in, p)
		err := in.checkCopies(p)
		if ordered || len(people) > 1 && countsThrough(p) {
			in.phases.settled = true
		} else {
			in.phases.see(p)
			err = cmp.Or(err, in.checkBlocks(p), in.checkItemOrder(p))
		}
		if err != nil {
			return nil, err
		}
	}
	return people, nil
}

// conclude judges the signs that take everyone's trials.
func (in *inspection) conclude() error {
	for _, check := range []func() error{in.checkConditionOrder, in.checkCycles, in.checkExtraRows, in.checkPhases, in.checkCategoryOrder, in.checkAccuracy, in.checkCategories, in.checkSwapped} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// origin is what is known of a trial's row, beyond what the Trial holds.
type origin struct {
	line    int32
	setting int32 // in reader.settings

	numbered bool
	answered bool // before --recode made anything of no response
	returns  bool // other people's rows came since this person's last
	restart  bool // as the column of that name has it
}

// setting is what many rows in a run share.
type setting struct {
	file             *dataFile
	session, problem *spelling // heads
}

func (r *reader) origin(t *Trial) *origin   { return &r.origins[t.row] }
func (r *reader) setting(t *Trial) *setting { return &r.settings[r.origins[t.row].setting] }

// at says where a trial's row is.
func (r *reader) at(t *Trial) string {
	return fmt.Sprintf("%s, line %d", r.setting(t).file.title(), r.origin(t).line)
}

// stimulusKey is equal for trials with the same stimulus.
type stimulusKey struct {
	item string
	x    uint64
}

func keyOf(t *Trial) stimulusKey {
	key := stimulusKey{item: t.Item}
	for _, x := range t.X {
		key.x = mix(key.x, math.Float64bits(x))
	}
	return key
}

func mix(hash, value uint64) uint64 {
	hash = (hash ^ value + 1) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

func hasStimulus(t *Trial) bool { return t.Item != "" || len(t.X) > 0 && !math.IsNaN(t.X[0]) }

func sameStimulus(a, b *Trial) bool { return slices.Equal(a.X, b.X) && a.Item == b.Item }

// share counts how often something holds.
type share struct{ yes, of int }

func (s *share) add(yes bool) {
	if s.of++; yes {
		s.yes++
	}
}

func (s share) rate() float64 { return float64(s.yes) / float64(max(s.of, 1)) }

// above is how many standard errors the share lies above p.
func (s share) above(p float64) float64 {
	return (s.rate() - p) * math.Sqrt(float64(s.of)/(p*(1-p)))
}

// exceeds is how many standard errors the share lies above another.
func (s share) exceeds(other share) float64 {
	p := share{s.yes + other.yes, s.of + other.of}.rate()
	if s.of == 0 || other.of == 0 || p == 0 || p == 1 {
		return 0
	}
	return (s.rate() - other.rate()) / math.Sqrt(p*(1-p)*(1/float64(s.of)+1/float64(other.of)))
}

// flagFor quotes a flag's value for the shell, where it needs it.
func flagFor(flag, value string) string {
	if strings.ContainsAny(value, " |<>!#*?()[]{}&;$\"") {
		value = "'" + value + "'"
	}
	return flag + " " + value
}

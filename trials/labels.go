package trials

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/sheet"
)

// stray stands, until trials are scored, for a response that is no category.
const stray = -2

// maxAnswers is far more than the categories, stray keys and typed comments of any study.
const maxAnswers = 50_000

// labels reads categories, responses and the labels that feedback gave.
type labels struct {
	spellings
	listed       []string
	recode       map[*spelling]*spelling // by head
	silent       *spelling               // what --recode makes of no response
	recoded      wordSet                 // the responses of --recode that some row has
	rules        []*spelling             // those responses, in the order given
	right, wrong *spelling               // stand for a label that --map correct is to give
	lists        int                     // responses that were the first of several

	truths, showings wordSet   // seen as category and as shown
	dropped          spellings // the categories of the rows that --where left out
	guessed          bool      // some category is known only as a response
	answers          []int     // by spelling: the responses that it gave
	where            map[*spelling]string
}

func (l *labels) parse(categories, recode []string) error {
	l.recode, l.where = map[*spelling]*spelling{}, map[*spelling]string{}
	l.right, l.wrong = l.of("\x00right"), l.of("\x00wrong")
	for _, name := range categories {
		if name = sheet.Plain(strings.TrimSpace(name)); name == "" || slices.Contains(l.listed, name) {
			return fmt.Errorf("--categories %s: name each category once", strings.Join(categories, ","))
		}
		word := l.of(name)
		word.head = word // listing both a and A makes them two
		l.listed = append(l.listed, name)
	}
	for _, pair := range recode {
		at := strings.LastIndex(pair, "=")
		if at < 0 {
			return fmt.Errorf("--recode %q: give a response and its category, such as --recode f=A,j=B", pair)
		}
		from := l.of(strings.TrimSpace(pair[:at])).head
		if l.recode[from] != nil {
			return fmt.Errorf("--recode names %q twice", from.text)
		}
		l.recode[from], l.rules = l.of(strings.TrimSpace(pair[at+1:])), append(l.rules, from)
		if from.text == "" || strings.EqualFold(from.text, "NA") {
			l.silent = from
		}
	}
	return nil
}

// read fills in the trial's labels, as indices into list. It tells whether the row holds a response.
func (l *labels) read(c *columns, t *Trial, withFeedback bool) (answered bool) {
	truth := l.count(c.text(category))
	l.note(c, &l.truths, truth)
	key, more := unlist(c.text(response))
	if more {
		l.lists++
	}
	answer := l.of(key)
	answered = !answer.missing
	if len(l.recode) > 0 {
		from := answer.head
		if l.recode[from] == nil && answer.missing && l.silent != nil {
			from = l.silent
		}
		if to := l.recode[from]; to != nil {
			l.recoded.add(from)
			answer = to
		}
	}
	if c.has(correct) && c.has(category) {
		answer = l.outcome(c)
		answered = !answer.missing
	} else if c.has(correct) {
		truth = l.outcome(c)
	}
	t.Category = truth.index
	if t.Response = answer.index; answer.index > maxAnswers {
		c.sheet.Failf("there are over %d different responses; is the right column mapped?", maxAnswers)
	}

	if withFeedback {
		label := truth
		if text := c.text(shown); text != "" && (text != "NA" || l.truths.has(l.of(text))) {
			label = l.of(text)
			l.note(c, &l.showings, label)
		}
		t.Shown = label.index
	}
	return answered
}

func (l *labels) drop(truth string) {
	if len(l.dropped.list) < 2*maxCategories {
		l.dropped.of(truth)
	}
}

func (l *labels) note(c *columns, seen *wordSet, word *spelling) {
	if !seen.add(word) {
		return
	}
	if l.where[word.head] == "" {
		l.where[word.head] = fmt.Sprintf("%s, line %d", c.sheet.Name, c.sheet.Line())
	}
	if seen.size > 2*maxCategories { // some may be missing values; settle counts exactly
		c.sheet.Failf("%v", errTooManyCategories)
	}
}

var errTooManyCategories = fmt.Errorf("there are over %d categories, which is the limit; is the right column mapped?", maxCategories)

// settle names the categories, and gives for each spelling its category, None or stray.
func (l *labels) settle(people []*person, trustFeedback bool) (names []string, index []int, err error) {
	l.recodeTruths(people)
	for _, word := range l.dropped.list {
		l.of(word.text)
	}
	l.answers = make([]int, len(l.list))
	taught := make([]bool, len(l.list))
	for _, p := range people {
		for i := range p.trials {
			t := &p.trials[i]
			l.answers[t.Response]++
			if t.Shown != None && trustFeedback {
				taught[l.list[t.Shown].head.index] = true
			}
		}
	}
	// NA or None is a category's name only if a feedback column says that it was taught.
	missing := func(word *spelling) bool {
		return word.text == "" || l.isOutcome(word) || sheet.Missing(word.text) && !taught[word.head.index]
	}
	if names = l.listed; names == nil {
		names = l.found(missing)
	}
	if len(names) > maxCategories {
		return nil, nil, errTooManyCategories
	}
	place := map[*spelling]int{}
	for k, name := range names {
		place[l.of(name).head] = k
	}
	l.answers = append(l.answers, make([]int, len(l.list)-len(l.answers))...) // a name may be a new spelling
	index = make([]int, len(l.list))
	for i, word := range l.list {
		k, known := place[word.head]
		switch {
		case known:
		case missing(word):
			k = None
		case l.truths.has(word):
			return nil, nil, fmt.Errorf("%s: the category %q is not in --categories; %s. If it means that there is none, add %s",
				l.where[word.head], word.text, phrase.Hint(word.text, names), flagFor("--missing", word.text))
		case l.showings.has(word):
			return nil, nil, fmt.Errorf("%s: shown is %q, which is no category (%s); list it in --categories, or add --map shown= if this column is not the label that feedback gave",
				l.where[word.head], word.text, phrase.List(names))
		default:
			k = stray
		}
		index[i] = k
	}
	return names, index, nil
}

// found lists the true categories, sorted. Where there are not two, as in a
// table of test trials, the rest are what was shown, or else what --where left
// out, or else what was answered, which may include stray keys.
func (l *labels) found(missing func(*spelling) bool) []string {
	usual := l.usual()
	var names []string
	taken := map[*spelling]bool{}
	answered := func(word *spelling) bool { return l.answers[word.index] > 0 }
	dropped := func(word *spelling) bool { return l.dropped.byKey[sheet.Key(word.text)] != nil }
	droppedAnswer := func(word *spelling) bool { return answered(word) && dropped(word) && !missing(word) }
	sources := []func(*spelling) bool{l.truths.has, l.showings.has, dropped, answered}
	if !slices.ContainsFunc(l.list, droppedAnswer) { // those rows were of another task
		sources = slices.Delete(sources, 2, 3)
	}
	for i, is := range sources {
		for _, word := range l.list {
			if is(word) && !missing(word) && !taken[word.head] {
				names, taken[word.head] = append(names, sheet.Plain(usual[word.head].text)), true
				l.guessed = i == len(sources)-1
			}
		}
		if len(names) >= 2 {
			break
		}
	}
	sortLabels(names)
	return names
}

// sortLabels sorts by value if all are numbers, and else by letter, whatever the case.
func sortLabels(names []string) {
	numeric := !slices.ContainsFunc(names, func(name string) bool {
		_, ok := sheet.ParseNumber(name)
		return !ok
	})
	slices.SortFunc(names, func(a, b string) int {
		var x, y float64
		if numeric {
			x, _ = sheet.ParseNumber(a)
			y, _ = sheet.ParseNumber(b)
		}
		return cmp.Or(cmp.Compare(x, y), strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
	})
}

// doubtful lists the words that were taken as missing, though they are both a
// right answer and a response, and could be a category: None, or the key ".".
func (l *labels) doubtful(index []int) (words []string) {
	for i, word := range l.list {
		if index[i] == None && l.truths.has(word) && l.answers[i] > 0 && (word.text == "." || strings.EqualFold(word.text, "none")) {
			words = append(words, word.text)
		}
	}
	return words
}

// respelled lists the categories that the files spell in more than one way.
func (l *labels) respelled(names []string, index []int) (changes []string) {
	for i, word := range l.list {
		if k := index[i]; k >= 0 && sheet.Plain(word.text) != names[k] && l.recode[word.head] == nil && word.uses+l.answers[i] > 0 {
			changes = append(changes, word.text+" as "+names[k])
		}
	}
	return changes
}

// unknownResponses lists the responses that are no category, the most frequent first.
func (l *labels) unknownResponses(index []int) []string {
	words := slices.DeleteFunc(slices.Clone(l.list), func(word *spelling) bool {
		return index[word.index] != stray || l.answers[word.index] == 0
	})
	slices.SortStableFunc(words, func(a, b *spelling) int { return l.answers[b.index] - l.answers[a.index] })
	var shown []string
	for _, word := range words[:min(len(words), 8)] {
		shown = append(shown, fmt.Sprintf("%.40q (%d)", word.text, l.answers[word.index]))
	}
	if len(words) > len(shown) {
		shown = append(shown, "…")
	}
	return shown
}

// chosen counts the different responses.
func (l *labels) chosen() int {
	var seen wordSet
	for i, word := range l.list {
		if l.answers[i] > 0 && !word.missing {
			seen.add(word)
		}
	}
	return seen.size
}

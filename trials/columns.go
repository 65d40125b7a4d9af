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

// role is what a column means. It indexes roleNames, which are our own tables' headers.
type role int

const (
	participant role = iota
	condition
	phase
	block
	trialNumber
	item
	category
	response
	feedbackGiven
	responseTime
	shown

	// Files use the following names for other things too, so a column that a
	// flag gives another use does not take its own role.
	restart
	sets
	session
	count
	unscored
	asIs
	correct // only by --map
)

var roleNames = [...]string{"participant", "condition", "phase", "block", "trial", "item", "category", "response", "feedback", "rt", "shown",
	"restart", "item_sets", "session", "count", "unscored", "as_is", "correct"}

// IsStandard is true of a column's name if Read gives it a meaning without being told to.
func IsStandard(name string) bool {
	return slices.Contains(roleNames[:correct], sheet.HeaderKey(name)) || bareDimension(name) != name
}

// columns is where one file keeps what. An absent column is -1.
type columns struct {
	sheet    *sheet.Sheet
	file     *dataFile
	roles    [len(roleNames)]int
	present  []role // the roles that it has
	row      [len(roleNames)]string
	problem  int   // of --restart
	stimulus []int // the coordinates, or the columns that join --items
	cues     []int
	model    int // of a table that predict wrote
}

func (c *columns) has(r role) bool    { return c.roles[r] >= 0 }
func (c *columns) text(r role) string { return c.row[r] }

// name gives a role's column as --map takes it.
func (c *columns) name(r role) string {
	if !c.has(r) {
		return "file"
	}
	return c.sheet.Columns[c.roles[r]]
}

// load takes the roles' texts from the sheet's current row.
func (c *columns) load() {
	for _, r := range c.present {
		c.row[r] = c.sheet.Text(c.roles[r])
	}
	if c.sheet.HasDecimalCommas() { // so 1,0 is the label 1
		for _, r := range []role{block, category, response, shown} {
			c.row[r] = c.sheet.WithPoint(c.roles[r], c.row[r])
		}
	}
}

func parseMap(pairs []string) (map[role]string, error) {
	mapped := map[role]string{}
	for _, pair := range pairs {
		name, column, found := strings.Cut(pair, "=")
		if !found {
			return nil, fmt.Errorf("--map %q: give a role and its column, such as --map participant=subj", pair)
		}
		r := role(slices.Index(roleNames[:], sheet.Key(name)))
		if r < 0 {
			return nil, fmt.Errorf("--map %q: the role comes first, and %q is none; %s", pair, name, phrase.Hint(name, roleNames[:]))
		}
		if _, twice := mapped[r]; twice {
			return nil, fmt.Errorf("--map names two columns for %s; give one", roleNames[r])
		}
		mapped[r] = strings.TrimSpace(column)
	}
	return mapped, nil
}

// expected lists the columns by which a table of trials is known.
func (r *reader) expected() []string {
	names := slices.Concat(r.Dims, r.Cues)
	for _, role := range []role{item, category, response, correct} {
		if column, isMapped := r.mapped[role]; isMapped {
			names = append(names, strings.FieldsFunc(column, func(c rune) bool { return c == '|' || c == '+' })...)
		} else if role != correct {
			names = append(names, roleNames[role])
		}
	}
	for _, pattern := range r.Extract {
		source, _, _ := strings.Cut(pattern, "=")
		names = append(names, source)
	}
	return names
}

// bind finds every column that the options speak of.
func (r *reader) bind(s *sheet.Sheet, file *dataFile) (c *columns, err error) {
	if err := s.CheckHeader(); err != nil {
		err = r.stop(signHeader, "%v. Name its %d columns in order with --columns, such as --columns trial,size,,category,response, where an empty name skips one. "+
			"If it is the header, add --as-is header", err, s.Width())
		if err != nil {
			return nil, err
		}
	}
	if err := s.Prepare(); err != nil {
		return nil, err
	}
	c = &columns{sheet: s, file: file, problem: -1, model: -1}
	if r.items != nil {
		c.stimulus, err = r.items.bind(s)
	} else {
		c.stimulus, err = r.stimuli.bind(s, r.Dims)
	}
	if err != nil {
		return nil, err
	}
	for _, name := range r.Cues {
		column, err := s.Need(name)
		if err != nil {
			return nil, fmt.Errorf("--cues: %w", err)
		}
		c.cues = append(c.cues, column)
	}
	if r.Restart != "" {
		if c.problem, err = s.Need(r.Restart); err != nil {
			return nil, fmt.Errorf("--restart: %w", err)
		}
	}
	if err := r.bindRoles(c); err != nil {
		return nil, err
	}
	if err := cmp.Or(r.checkRoles(c), r.where.Bind(s), r.score.Bind(s), r.feedback.rules.Bind(s)); err != nil {
		return nil, err
	}
	r.watch(c)
	if r.first == nil {
		r.first = c
	}
	return c, r.bindKept(c)
}

func (r *reader) bindRoles(c *columns) (err error) {
	s := c.sheet
	for i, name := range roleNames {
		if c.roles[i] = -1; r.mapped[role(i)] != "" {
			if c.roles[i], err = s.Need(r.mapped[role(i)]); err != nil {
				return fmt.Errorf("--map %s=%s: %w", name, r.mapped[role(i)], err)
			}
		}
	}
	taken := slices.Concat(c.roles[:], c.cues)
	if r.items == nil {
		taken = append(taken, c.stimulus...)
	}
	for own := range correct {
		if _, isMapped := r.mapped[own]; isMapped || own == restart && r.Restart != "" {
			continue
		}
		if column := s.Column(roleNames[own]); column != c.roles[correct] && (own < restart || !slices.Contains(taken, column)) {
			c.roles[own] = column
		}
	}
	if c.has(correct) && c.has(category) && c.has(response) {
		c.roles[correct] = -1
		r.notef("Did not use --map correct=%s, as there are both a category and a response; to have it stand in for one, add --map response= or --map category=", r.mapped[correct])
	}
	for role := range role(len(roleNames)) {
		if c.has(role) {
			c.present = append(c.present, role)
		}
	}
	if c.has(participant) {
		s.FillWithin(c.roles[participant])
	}
	c.file.named = r.mapped[participant] != "" || c.has(participant)
	c.file.byVaricat = len(r.Map) == 0 && slices.Equal(s.Columns[:min(len(s.Columns), int(category))], roleNames[:category]) && (s.Column("model") >= 0 || s.Column("onset_ms") >= 0)
	if r.mapped[participant] == "" && slices.ContainsFunc(s.Columns, func(name string) bool { return strings.HasPrefix(name, "p_") }) {
		c.model = s.Column("model")
	}
	return nil
}

const noDimensions = "no x_<dimension> columns; name the stimulus columns with --dims, such as --dims size,angle"

// lacks is the error for a sheet without some columns. It names all that is lacking, so that one more try is enough.
func lacks(s *sheet.Sheet, what ...string) error {
	return fmt.Errorf("%s has %s. Its columns are: %s", s.Name, strings.Join(what, ". It also has "), phrase.List(s.Named()))
}

// checkRoles refuses a file that lacks what the caller needs, or what another file has.
func (r *reader) checkRoles(c *columns) error {
	var lacking, flags, faults []string
	if len(c.stimulus) == 0 && r.Needs.Stimuli && r.items == nil && len(r.Cues) == 0 {
		faults = append(faults, noDimensions)
	}
	for _, need := range []struct {
		role, other role
		is          bool
	}{
		{category, response, r.Needs.Feedback && !c.has(shown) || r.Needs.Stimuli && len(r.Categories) == 0 || c.has(correct)},
		{response, category, r.Needs.Responses || c.has(correct)},
	} {
		if need.is && !c.has(need.role) && (!c.has(correct) || !c.has(need.other)) {
			lacking, flags = append(lacking, roleNames[need.role]), append(flags, roleNames[need.role]+"=COLUMN")
		}
	}
	if lacking != nil {
		instead := ""
		if len(lacking) == 1 && (c.has(category) || c.has(response)) {
			instead = ", or with two categories --map correct=COLUMN for one that says right or wrong"
		}
		faults = append(faults, fmt.Sprintf("no %s column; add --map %s%s", strings.Join(lacking, " or "), strings.Join(flags, ","), instead))
	}
	if faults != nil {
		return lacks(c.sheet, faults...)
	}
	for _, role := range []role{category, response, feedbackGiven} {
		with, without := cmp.Or(r.first, c), c
		if c.has(role) {
			with, without = without, with
		}
		if with.has(role) && !without.has(role) && (role != feedbackGiven || len(r.FeedbackOn) == 0) {
			return fmt.Errorf("%s has a %s column and %s has none; give the files the same columns, or read them apart",
				with.sheet.Name, roleNames[role], without.sheet.Name)
		}
	}
	return nil
}

// id turns the participant's cell into an id.
func (c *columns) id(cell string) string {
	switch {
	case !c.has(participant):
		return c.file.name
	case len(cell) > 6 && cell[len(cell)-3] == '+': // MATLAB's 1.0100000e+02
		return sheet.Plain(cell)
	}
	return cell
}

// readNumbers fills in the trial's number, if it has one, and its response time.
func (c *columns) readNumbers(t *Trial) (numbered bool, err error) {
	number, numbered, err := c.number(trialNumber)
	if err != nil {
		return false, err
	}
	if t.Number = int(number); number != math.Trunc(number) || math.Abs(number) > 1<<53 {
		c.sheet.Failf("the trial number is %v, which is not a whole number; if this column is something else, add --map trial=", number)
		return false, c.sheet.Err()
	}
	rt, timed, err := c.number(responseTime)
	if t.RT = rt; !timed {
		t.RT = math.NaN()
	}
	return numbered, err
}

func (c *columns) number(r role) (x float64, ok bool, err error) {
	if text := c.text(r); text == "" {
		return 0, false, nil
	} else if text[0] == '[' {
		first, _ := unlist(text)
		if x, ok = sheet.ParseNumber(first); ok {
			return x, true, nil
		}
	}
	if x, ok = c.sheet.Number(c.roles[r]); c.sheet.Err() != nil {
		return 0, false, fmt.Errorf("%w. To do without this column, add --map %s=", c.sheet.Err(), roleNames[r])
	}
	return x, ok, nil
}

// flag reads a column of true and false. An empty cell is false.
func (c *columns) flag(r role) bool {
	text := c.text(r)
	if text == "" {
		return false
	}
	value, ok := sheet.Bool(text)
	if !ok && !sheet.Missing(text) {
		c.sheet.Failf("%s is %.40q, not true or false; if this column is something else, add --map %s=", c.name(r), text, roleNames[r])
	}
	return value
}

// unlist takes the first value out of a list, as PsychoPy writes keys and times:
// ['f'] or [0.5, 0.9]. It also tells whether there were more.
func unlist(text string) (first string, more bool) {
	if len(text) < 3 || text[0] != '[' || text[len(text)-1] != ']' {
		return text, false
	}
	first = text[1 : len(text)-1]
	if quote := first[:1]; quote == "'" || quote == `"` {
		first, rest, _ := strings.Cut(first[1:], quote)
		return first, rest != ""
	}
	first, _, more = strings.Cut(first, ",")
	return first, more
}

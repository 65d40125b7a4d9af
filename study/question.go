package study

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"example.org/varicat/internal/format/yamlfile"
)

const (
	maxQuestions = 50
	maxChoices   = 300
	maxScale     = 11
)

// A question's name becomes part of a column's, which R and pandas should take as it is.
var columnName = regexp.MustCompile(`^[\pL\pN_]+$`)

// Question is part of a questionnaire, or of a check of the instructions.
// Without Choices, Scale or Number, it is answered in free text.
type Question struct {
	Name     string    `yaml:"name"`
	Text     string    `yaml:"question,required"`
	Choices  []string  `yaml:"choices"`
	Scale    int       `yaml:"scale"`  // its number of points
	Ends     []string  `yaml:"ends"`   // the words for its first and last point
	Number   []float64 `yaml:"number"` // the least and the most
	Optional bool      `yaml:"optional"`
	Answer   string    `yaml:"answer"` // the right one of the Choices, in a check
}

func (b *Browser) checkForms() error {
	if len(b.Check) > maxQuestions {
		return yamlfile.Errorf("check", "the check has %d questions; the limit is %d", len(b.Check), maxQuestions)
	}
	return cmp.Or(
		yamlfile.Each("check", b.Check, Question.checkInCheck),
		checkList("questionnaire", b.Questionnaire, 0, maxQuestions, func(q Question) string { return strings.ToLower(q.Name) }),
		yamlfile.Each("questionnaire", b.Questionnaire, Question.checkInQuestionnaire),
	)
}

func (q Question) checkInCheck() error {
	switch {
	case q.Choices == nil || q.Answer == "" || q.Optional:
		return errors.New(`a check's question needs "choices: [...]", and the right one of them as "answer: ..."; it cannot be optional`)
	case !slices.Contains(q.Choices, q.Answer):
		return yamlfile.Unknown("answer", "choice", q.Answer, q.Choices)
	}
	return q.check()
}

func (q Question) checkInQuestionnaire() error {
	switch {
	case !columnName.MatchString(q.Name):
		return yamlfile.Errorf("name", "the name %q becomes a column's; use only letters, digits and _", q.Name)
	case q.Answer != "":
		return yamlfile.Errorf("answer", `only a question under "check" has a right answer; remove it`)
	}
	return q.check()
}

func (q Question) check() error {
	kinds := slices.DeleteFunc([]bool{q.Choices != nil, q.Scale != 0, q.Number != nil}, func(given bool) bool { return !given })
	switch {
	case len(kinds) > 1:
		return errors.New("give one of choices, scale and number, or none for an answer in free text")
	case q.Scale != 0 && (q.Scale < 2 || q.Scale > maxScale):
		return yamlfile.Errorf("scale", "scale is %d; give its number of points, from 2 to %d", q.Scale, maxScale)
	case q.Ends != nil && (q.Scale == 0 || len(q.Ends) != 2):
		return yamlfile.Errorf("ends", `ends are the words for a scale's first and last point, as in "scale: 7, ends: [easy, hard]"`)
	case q.Number != nil && (len(q.Number) != 2 || !(q.Number[0] < q.Number[1])):
		return yamlfile.Errorf("number", `give the least and the most that can be answered, as in "number: [18, 99]"`)
	case q.Choices != nil:
		return checkList("choices", q.Choices, 2, maxChoices, func(choice string) string { return choice })
	}
	return nil
}

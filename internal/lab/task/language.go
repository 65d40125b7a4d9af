package task

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/unicode/bidi"

	"example.org/varicat/internal/format/phrase"
	"example.org/varicat/internal/format/yamlfile"
)

//go:embed languages/*.yaml
var languageFiles embed.FS

// language holds the defaults of all that a participant reads.
type language struct {
	Texts map[string]string // that the study's own texts are made of
	Words map[string]string // of buttons, headings and notices
}

// languages are by their codes.
var languages = sync.OnceValue(func() map[string]language {
	all := map[string]language{}
	files, _ := languageFiles.ReadDir("languages") // they are embedded, so they are there
	for _, file := range files {
		var l language
		data, _ := languageFiles.ReadFile("languages/" + file.Name())
		if err := yaml.Unmarshal(data, &l); err != nil {
			panic(err)
		}
		all[strings.TrimSuffix(file.Name(), ".yaml")] = l
	}
	return all
})

var placeholder = regexp.MustCompile(`\{\w+\}`)

// setWords takes the words that the study does not set from its language, or else from English.
func (t *Task) setWords() error {
	b := t.browser
	b.Language = cmp.Or(b.Language, "en")
	code, _, _ := strings.Cut(strings.ToLower(b.Language), "-")
	l, builtIn := languages()[code]
	if !builtIn {
		l = languages()["en"]
	}
	t.texts = l.Texts
	for _, name := range slices.Sorted(maps.Keys(b.Words)) {
		usual, ok := l.Words[name]
		if !ok {
			return yamlfile.At(yamlfile.Unknown(name, "word", name, slices.Sorted(maps.Keys(l.Words))), "words")
		}
		for _, p := range placeholder.FindAllString(b.Words[name], -1) {
			if !strings.Contains(usual, p) {
				return yamlfile.At(yamlfile.Errorf(name, "%s would not be filled in; the default is %q", p, usual), "words")
			}
		}
	}
	var english []string
	for _, name := range slices.Sorted(maps.Keys(l.Words)) {
		if _, given := b.Words[name]; !given {
			english = append(english, name)
			set(&b.Words, name, l.Words[name])
		}
	}
	if !builtIn && english != nil {
		t.notes = append(t.notes, fmt.Sprintf("No words are built in for the language %s, so these are in English until you set them under browser.words: %s.", b.Language, phrase.List(english)))
	}
	return nil
}

// fill puts values in the place of their {names}. They come in pairs.
func fill(text string, pairs ...any) string {
	for pair := range slices.Chunk(pairs, 2) {
		text = strings.ReplaceAll(text, fmt.Sprintf("{%s}", pair[0]), fmt.Sprint(pair[1]))
	}
	return text
}

// direction is that of a text's first letter: ltr or rtl.
func direction(text string) string {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return "ltr"
		case bidi.R, bidi.AL:
			return "rtl"
		default:
		}
	}
	return "ltr"
}

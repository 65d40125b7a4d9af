package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// syntaxError words the parser's complaint for someone who does not know YAML.
func (d *Document) syntaxError(err error, data []byte) error {
	e, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return fmt.Errorf("%s: %w", d.name, err)
	}
	if e.Stage == yaml.ReaderStage { // it knows the byte, but not the line
		before := data[:min(e.Mark.Index, len(data))]
		line := before[bytes.LastIndexByte(before, '\n')+1:]
		at := &yaml.Node{Line: bytes.Count(before, []byte("\n")) + 1, Column: utf8.RuneCount(line) + 1}
		return d.errorf(at, "this is not UTF-8 text (%s); save the file as plain text in UTF-8", e.Message)
	}
	at, advice := e.Mark, "check the indentation, and put text that has punctuation in quotes"
	switch has := func(s string) bool { return strings.Contains(e.Message, s) }; {
	case has("tab character") || bytes.HasPrefix(bytes.TrimLeft(lineOf(data, at.Line), " "), []byte("\t")):
		return d.errorf(&yaml.Node{Line: at.Line, Column: at.Column}, "a tab indents this line; YAML needs spaces")
	case has("expected ','"):
		at, advice = e.ContextMark, "this bracket is not closed, or a comma is missing inside it"
	case strings.Contains(e.ContextMsg, "quoted scalar") && has("unexpected"):
		at, advice = e.ContextMark, "this quote is not closed"
	case has("expected ':'"):
		at, advice = e.ContextMark, `write "key: value", with a space after the colon`
	case has("mapping values are not allowed"):
		advice = "put text that has a colon in quotes, line up the keys, and follow each key's colon with a space"
	case has("escape") || has("hexdecimal"):
		advice = "put text that has a backslash in single quotes"
	}
	return d.errorf(&yaml.Node{Line: at.Line, Column: at.Column}, "%s; %s", e.Message, advice)
}

func lineOf(data []byte, number int) []byte {
	for line := range bytes.Lines(data) {
		if number--; number == 0 {
			return line
		}
	}
	return nil
}

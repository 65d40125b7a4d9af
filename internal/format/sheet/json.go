package sheet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

const pageBytes = 1 << 16

var (
	jsonStart = regexp.MustCompile(`^[\s\[]*(\{\s*["}]|\]\s*$)`)
	rowList   = regexp.MustCompile(`^\[\s*\{`)
	jsonLists = regexp.MustCompile(`^\s*\[\s*\[`)

	errNotRows = errors.New(`JSON must be a list of row objects; from pandas, use to_json(orient="records")`)
)

// jsonRows holds row objects, from a list, from one on each line, or from a list
// on each line. Any row may bring a new column, so all are read before the first is given.
type jsonRows struct {
	keys    jsonKeys
	rows    int
	part    int        // the list or lone object being read, from 1
	listed  bool       // some row stands in a list
	shared  [][]string // by part, then by key: the values of the object that wraps its rows
	wrapped []wrappedList

	// A row is its line and its part, then for each value its key's number plus 1,
	// its length and its text, then 0. That takes a third of the room of the JSON.
	pages [][]byte
	page  []byte
}

func (s *Sheet) openJSON(text io.Reader) error {
	if len(s.opener.Columns) > 0 {
		return errors.New("this is JSON, which names its own columns; leave out --columns")
	}
	j := &jsonRows{}
	err := j.read(text, 1, true)
	for depth := 0; err == nil && depth < 4; depth++ {
		inner, failed := s.unwrap(j)
		if err = failed; inner == nil {
			break
		}
		j = inner
	}
	if err != nil {
		return err
	}
	names, columns := j.keys.columns()
	if len(names) == 0 {
		return ErrEmpty
	}
	s.queue, s.source = readAhead(j.source(columns, len(names)))
	if j.rows == 1 && !j.listed && len(s.queue) == 1 && !slices.ContainsFunc(s.queue[0].cells, func(cell string) bool { return !strings.HasPrefix(cell, "{") && !strings.HasPrefix(cell, "[") }) {
		return errNotRows
	}
	s.marks = findMarks(s.queue, 0)
	s.json, s.long, s.parts = true, len(s.queue) == headRows, j.listed && j.part > 1 && j.rows > j.part
	return s.setColumns(names)
}

// read takes in all the rows of a text that starts on the given line. If whole,
// the text is the file, and each list of rows, or object in no list, is a part.
func (j *jsonRows) read(text io.Reader, line int, whole bool) error {
	lines := &lineCounter{r: text, line: line}
	d := jsontext.NewDecoder(lines, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	for {
		token, err := d.ReadToken()
		kind := token.Kind()
		if whole && (kind == '{' && d.StackDepth() == 1 || kind == '[' && d.PeekKind() != '[') {
			j.part++
		}
		switch {
		case err != nil, kind == '[', kind == ']':
		case kind == '{':
			err = j.readRow(d, lines)
		default:
			err = lineError{lines.at(d.InputOffset()), `each row must be an object, such as {"item": "A1", "response": "B"}`}
		}
		if bad, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			what := "this is not valid JSON: " + bad.Err.Error()
			if strings.Contains(what, "'N'") {
				what += `. JSON has null for NaN; from pandas, use to_json(orient="records")`
			}
			return lineError{lines.at(bad.ByteOffset), what}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// readRow reads the rest of an object that has just been opened.
func (j *jsonRows) readRow(d *jsontext.Decoder, lines *lineCounter) error {
	if j.rows++; j.rows > MaxRows {
		return ErrTooManyRows
	}
	if len(j.page) >= pageBytes {
		j.pages, j.page = append(j.pages, bytes.Clone(j.page)), j.page[:0]
	}
	line := lines.at(d.InputOffset())
	j.listed = j.listed || d.StackDepth() > 1
	j.page = binary.AppendUvarint(binary.AppendUvarint(j.page, uint64(line)), uint64(j.part))
	var key *jsonKey
	for d.PeekKind() != '}' {
		name, err := d.ReadValue()
		if err != nil {
			return err
		}
		if key, err = j.keys.next(name, key, j.rows); err != nil {
			return lineError{line, err.Error()}
		}
		value, err := d.ReadValue()
		if err != nil {
			return err
		}
		text := jsonText(value)
		j.page = append(binary.AppendUvarint(binary.AppendUvarint(j.page, uint64(key.number+1)), uint64(len(text))), text...)
		if isRowList(text) {
			j.noteList(key, text, line, lines.at(d.InputOffset()-int64(len(value))))
		}
	}
	j.page = append(j.page, 0)
	_, err := d.ReadToken()
	return err
}

// source gives the rows, with each key's value in its column.
func (j *jsonRows) source(columns []int, width int) source {
	cells := make([]string, width)
	j.pages, j.page = append(j.pages, j.page), nil
	var page []byte
	var text string // of the page
	at := 0
	number := func() int {
		n, size := binary.Uvarint(page[at:])
		at += size
		return int(n)
	}
	return func() (record, error) {
		for at == len(page) {
			if len(j.pages) == 0 {
				return record{}, io.EOF
			}
			page, text, at = j.pages[0], string(j.pages[0]), 0
			j.pages[0], j.pages = nil, j.pages[1:]
		}
		clear(cells)
		line, part := number(), number()
		if j.shared != nil {
			for key, text := range j.shared[part-1] {
				cells[columns[key]] = text
			}
		}
		for key := number(); key > 0; key = number() {
			size := number()
			cells[columns[key-1]], at = text[at:at+size], at+size
		}
		return record{cells: cells, line: line, part: part}, nil
	}
}

// jsonText gives a value as a cell. A list or an object stays JSON.
func jsonText(value jsontext.Value) []byte {
	switch {
	case value[0] == 'n':
		return nil
	case value[0] != '"':
		return value
	case bytes.IndexByte(value, '\\') < 0:
		return value[1 : len(value)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, value) // bad UTF-8 is marked in text, where Sheet.Text finds it
	return text
}

// lineCounter tells the lines of places in what it has read, asked in order.
type lineCounter struct {
	r       io.Reader
	pending bytes.Buffer // read, and not yet counted
	counted int64
	line    int
}

func (c *lineCounter) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.pending.Write(p[:n])
	return n, err
}

func (c *lineCounter) at(offset int64) int {
	c.line += bytes.Count(c.take(offset), []byte("\n"))
	return c.line
}

// take gives the bytes from the last place asked for to this one. They last until the next Read.
func (c *lineCounter) take(offset int64) []byte {
	passed := c.pending.Next(int(max(offset-c.counted, 0)))
	c.counted += int64(len(passed))
	return passed
}

package sheet

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

var jsonStart = regexp.MustCompile(`^[\s\[]*(\{\s*["}]|\]\s*$)`)

// jsonRows reads row objects: in a list, one to a line, or in a list on each line.
type jsonRows struct {
	data    []byte
	decoder *jsontext.Decoder
	base    int // where in data the decoder began

	names  []string
	index  map[string]int // by a name as it is written, in quotes
	shared []string       // the cells that every row starts from
	cells  []string

	rows, line, counted int
}

// openJSON goes through the text twice, since any row may bring a new column.
func (s *Sheet) openJSON(text io.Reader) error {
	data, err := io.ReadAll(text)
	if err != nil {
		return err
	}
	j := &jsonRows{data: data, index: map[string]int{}}
	from, to, err := j.unwrap()
	if err != nil {
		return err
	}
	for j.seek(from, to); err == nil; {
		_, err = j.next(false)
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	if len(j.names) == 0 {
		return errEmpty
	}
	j.seek(from, to)
	s.queue, s.source = readAhead(func() (record, error) { return j.next(true) })
	s.marks = findMarks(s.queue, 0)
	s.json = true
	return s.setColumns(j.names)
}

func (j *jsonRows) seek(from, to int) {
	j.decoder = jsontext.NewDecoder(bytes.NewBuffer(j.data[from:to]), jsontext.AllowInvalidUTF8(true))
	j.base, j.line, j.counted = from, 1, 0
}

// unwrap finds the rows. If the text is one object, such as {"participant": "p1",
// "trials": [...]}, they are its longest list, and they share its plain values.
func (j *jsonRows) unwrap() (from, to int, err error) {
	j.seek(0, len(j.data))
	if j.decoder.PeekKind() != '{' {
		return 0, len(j.data), nil
	}
	var plain [][2]jsontext.Value
	err = j.members(func(name, value jsontext.Value) error {
		switch kind := value.Kind(); {
		case kind == '[' && jsonStart.Match(value) && len(value) > to-from:
			to = int(j.decoder.InputOffset())
			from = to - len(value)
		case kind != '[' && kind != '{':
			plain = append(plain, [2]jsontext.Value{name.Clone(), value.Clone()})
		}
		return nil
	})
	switch {
	case err != nil:
		return 0, 0, err
	case len(bytes.TrimSpace(j.data[j.decoder.InputOffset():])) > 0, to == 0 && len(plain) > 0:
		return 0, len(j.data), nil
	case to == 0:
		return 0, 0, errors.New(`JSON must be a list of row objects; from pandas, use to_json(orient="records")`)
	}
	for _, member := range plain {
		if _, err := j.column(member[0]); err != nil {
			return 0, 0, err
		}
		j.shared = append(j.shared, jsonText(member[1]))
	}
	return from, to, nil
}

// next reads a row, and its cells too if they are wanted.
func (j *jsonRows) next(wanted bool) (record, error) {
	for j.decoder.PeekKind() != '{' {
		token, err := j.decoder.ReadToken()
		switch {
		case err != nil:
			return record{}, j.fault(err)
		case token.Kind() != '[' && token.Kind() != ']':
			return record{}, lineError{j.lineAt(j.decoder.InputOffset()), `each row must be an object, such as {"item": "A1", "response": "B"}`}
		}
	}
	line := j.lineAt(j.decoder.InputOffset() + int64(bytes.IndexByte(j.data[j.base+int(j.decoder.InputOffset()):], '{')))
	if j.rows++; wanted {
		j.cells = slices.Grow(j.cells[:0], len(j.names))[:len(j.names)]
		clear(j.cells[copy(j.cells, j.shared):])
	}
	err := j.members(func(name, value jsontext.Value) error {
		column, err := j.column(name)
		if wanted && err == nil {
			j.cells[column] = jsonText(value)
		}
		return err
	})
	return record{j.cells, line}, err
}

// members reads the object that comes next.
func (j *jsonRows) members(visit func(name, value jsontext.Value) error) error {
	_, err := j.decoder.ReadToken()
	var name, value jsontext.Value
	for err == nil && j.decoder.PeekKind() != '}' {
		if name, err = j.decoder.ReadValue(); err != nil {
			break
		}
		// The decoder's own copy is void after its next call.
		end := j.base + int(j.decoder.InputOffset())
		name = j.data[end-len(name) : end]
		if value, err = j.decoder.ReadValue(); err == nil {
			err = visit(name, value)
		}
	}
	if err == nil {
		_, err = j.decoder.ReadToken()
	}
	return j.fault(err)
}

// column numbers a name. Names that differ only in case or spacing are one
// column, unless they stand in the first row together.
func (j *jsonRows) column(quoted jsontext.Value) (int, error) {
	column, ok := j.index[string(quoted)]
	if ok {
		return column, nil
	}
	if len(j.names) == maxColumns {
		return 0, errTooWide
	}
	name := jsonText(quoted)
	key := " " + headerKey(name) // no quoted name starts with a space
	if column, ok = j.index[key]; !ok || j.rows <= 1 {
		column, j.names = len(j.names), append(j.names, name)
		j.index[key] = column
	}
	j.index[string(quoted)] = column
	return column, nil
}

// jsonText gives a value as a cell. A list or an object stays JSON.
func jsonText(value jsontext.Value) string {
	switch value.Kind() {
	case 'n':
		return ""
	case '"':
		if bytes.IndexByte(value, '\\') < 0 {
			return string(value[1 : len(value)-1])
		}
		text, _ := jsontext.AppendUnquote(nil, value) // bad UTF-8 is marked in text, where Sheet.Text finds it
		return string(text)
	}
	return string(value)
}

func (j *jsonRows) fault(err error) error {
	if bad, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return lineError{j.lineAt(bad.ByteOffset), "this is not valid JSON: " + bad.Err.Error()}
	}
	return err
}

// lineAt gives the line of an offset of the decoder's, which only moves on.
func (j *jsonRows) lineAt(offset int64) int {
	if end := min(j.base+int(offset), len(j.data)); end > j.counted {
		j.line += bytes.Count(j.data[j.counted:end], []byte("\n"))
		j.counted = end
	}
	return j.line
}

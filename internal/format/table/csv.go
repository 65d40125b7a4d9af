package table

import (
	"bufio"
	"encoding/csv"
	"regexp"
	"strconv"
	"strings"
)

type csvWriter struct {
	out    *csv.Writer
	record []string
	last   []Cell // the row before: most cells repeat, and formatting is the cost
	digits []byte
}

func newCSV(out *bufio.Writer, t *Table) *csvWriter {
	w := &csvWriter{out: csv.NewWriter(out), record: make([]string, len(t.Columns)), last: make([]Cell, len(t.Columns))}
	for i, name := range t.Columns {
		w.record[i] = guard(name)
	}
	_ = w.out.Write(w.record) // a failed write is reported by Close
	clear(w.record)
	return w
}

func (w *csvWriter) Row(row []Cell) error {
	for i, c := range row {
		switch {
		case c == w.last[i]:
		case c.kind == number || c.kind == integer:
			w.digits = appendExact(w.digits[:0], c.number)
			w.record[i] = string(w.digits)
		case c.kind == boolean: // R reads only capitals as logical; pandas and spreadsheets read them too
			w.record[i] = strings.ToUpper(c.text)
		default:
			w.record[i] = guard(c.text)
		}
		w.last[i] = c
	}
	return w.out.Write(w.record)
}

func (w *csvWriter) Close() error {
	w.out.Flush()
	return w.out.Error()
}

// A spreadsheet that splits on semicolons or tabs does not see a cell's quotes,
// so to it a new cell begins after each of these, even inside our text.
const cellBreaks = ";\t\n\r"

var (
	innerFormula        = regexp.MustCompile(`([` + cellBreaks + `])(['" ]*[-=+@])`)
	guardedInnerFormula = regexp.MustCompile(`([` + cellBreaks + `])'(['" ]*[-=+@])`)
)

// guard puts an apostrophe before text that a spreadsheet would run as a formula.
func guard(s string) string {
	if strings.ContainsAny(s, cellBreaks) {
		s = innerFormula.ReplaceAllString(s, "$1'$2")
	}
	if needsGuard(s) {
		return "'" + s
	}
	return s
}

// Unguard removes the apostrophes that the CSV writer put before formula-like
// text, so that our own tables read back as they were.
func Unguard(s string) string {
	if !strings.Contains(s, "'") {
		return s
	}
	if s[0] == '\'' && needsGuard(s[1:]) {
		s = s[1:]
	}
	return guardedInnerFormula.ReplaceAllString(s, "$1$2")
}

func needsGuard(s string) bool {
	bare := strings.TrimLeft(s, "' ")
	if bare == "" || !strings.ContainsRune("=+-@\t\r", rune(bare[0])) {
		return false
	}
	// A label such as -1 is a number to a spreadsheet, and must stay one to R.
	_, err := strconv.ParseFloat(s, 64)
	return err != nil || strings.ContainsAny(s, "iInNxX_")
}

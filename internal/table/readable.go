package table

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
)

// readableWriter aligns the columns and rounds the numbers.
type readableWriter struct {
	out  *bufio.Writer
	tabs *tabwriter.Writer
}

func newReadable(out *bufio.Writer, t *Table) *readableWriter {
	w := &readableWriter{out: out, tabs: tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
	fmt.Fprintln(w.tabs, strings.Join(t.Columns, "\t"))
	return w
}

func (w *readableWriter) Row(row []Cell) error {
	words := make([]string, len(row))
	for i, c := range row {
		words[i] = c.String()
	}
	_, err := fmt.Fprintln(w.tabs, strings.Join(words, "\t"))
	return err
}

func (w *readableWriter) Close() error {
	if err := w.tabs.Flush(); err != nil {
		return err
	}
	return w.out.Flush()
}

// String gives the cell as a person reads it.
func (c Cell) String() string {
	switch c.kind {
	case integer:
		return strconv.Itoa(int(c.number))
	case number:
		return strconv.FormatFloat(c.number, 'g', 4, 64)
	}
	return c.text
}

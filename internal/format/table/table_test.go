package table

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.org/varicat/internal/checks"
)

func written(t rapid.TB, f Format, table *Table, width int) string {
	var out strings.Builder
	w := f.Writer(&out, table, width)
	if err := errors.Join(table.Each(w.Row), w.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEveryKindOfCell(t *testing.T) {
	mixed := New("mixed", 1, "name", "n", "x", "ok")
	mixed.Add(`a,"b"`, 3, 0.1, true)
	mixed.Add("=1+1", 12, 2.5e-7, false)
	mixed.Add("", nil, math.NaN(), nil)
	empty := New("empty", 0, "a", "b")
	for _, c := range []struct {
		format Format
		table  *Table
		want   string
	}{
		{CSV, mixed, "name,n,x,ok\n\"a,\"\"b\"\"\",3,0.1,TRUE\n'=1+1,12,2.5e-07,FALSE\n,,,\n"},
		{JSON, mixed, `[
{"name":"a,\"b\"","n":3,"x":0.1,"ok":true},
{"name":"=1+1","n":12,"x":2.5e-07,"ok":false},
{"name":null,"n":null,"x":null,"ok":null}
]
`},
		{Readable, mixed, "name    n         x  ok\na,\"b\"   3     0.100  true\n=1+1   12  2.50e-07  false\n\n"},
		{CSV, empty, "a,b\n"},
		{JSON, empty, "[\n]\n"},
		{Readable, empty, "a  b\n"},
	} {
		if got := written(t, c.format, c.table, 0); got != c.want {
			t.Errorf("%s of %s:\n%s\nwant:\n%s", c.format, c.table.Name, got, c.want)
		}
	}
}

func TestCSVAndJSONLoseNothing(t *testing.T) {
	checks.Property(t, func(t *rapid.T) {
		words := rapid.SliceOf(rapid.StringMatching(`[-=+@' \t\n",;a1é]{0,6}`)).Draw(t, "words")
		numbers := rapid.SliceOfN(rapid.Float64(), len(words), len(words)).Draw(t, "numbers")
		table := New("t", 0, "Word", "Number")
		for i := range words {
			table.Add(words[i], numbers[i])
		}
		records, err := csv.NewReader(strings.NewReader(written(t, CSV, table, 0))).ReadAll()
		var objects []struct {
			Word   string
			Number float64
		}
		if err := errors.Join(err, json.Unmarshal([]byte(written(t, JSON, table, 0)), &objects)); err != nil {
			t.Fatal(err)
		}
		for i, word := range words {
			x, _ := strconv.ParseFloat(records[i+1][1], 64)
			if Unguard(records[i+1][0]) != word || x != numbers[i] || objects[i].Word != word || objects[i].Number != numbers[i] {
				t.Fatalf("%q, %v came back as %q and %v", word, numbers[i], records[i+1], objects[i])
			}
		}
	})
}

func TestFormulasAreGuardedAndNumbersAreNot(t *testing.T) {
	for text, want := range map[string]string{
		"=A1": "'=A1", "+cmd": "'+cmd", "-2+3": "'-2+3", "@SUM(1)": "'@SUM(1)", "' =A1": "'' =A1", "-inf": "'-inf",
		"-1": "-1", "+0.5": "+0.5", "a=b": "a=b", "'tis": "'tis",
		"x;=1": "x;'=1", "=1;=2; @3": "'=1;'=2;' @3", "x\n-2+3": "x\n'-2+3", "x\t+1": "x\t'+1", `x;"=1`: `x;'"=1`, "x;'=1": "x;''=1", "a; b=-1": "a; b=-1",
	} {
		if got := guard(text); got != want {
			t.Errorf("guard(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestFailedWriteIsReported(t *testing.T) {
	reader, closed := io.Pipe()
	reader.Close()
	for _, f := range []Format{Readable, CSV, JSON} {
		if err := f.Write(closed, New("t", 0, "a")); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", f, err)
		}
	}
}

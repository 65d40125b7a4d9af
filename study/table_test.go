package study

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// loadTable loads a study whose items are the given table, from another folder.
func loadTable(t *testing.T, items, table string) (s *Study, notes []string, err error) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"s.yaml":    "dimensions: [size]\ncategories: [low, high]\nphases: [{name: p, items: all, feedback: true}]\n" + items,
		"items.csv": table,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(path) }
	s, err = LoadWith(filepath.Join(dir, "s.yaml"), open, func(note string) { notes = append(notes, note) })
	return s, notes, err
}

func TestTableOfItems(t *testing.T) {
	want := []Condition{{Name: "main", Items: []Item{{"007", []float64{1.5}, "low", 2}, {"b", []float64{3}, "", 1}}}}
	for _, table := range []string{
		"name,size,category,count\n007,1.5,low,2\nb,3,,\n",
		"\ufeffCount;Item;Category;Size\r\n2;007;Low ;1,5\r\n\r\nNA;b;NA;3\r\n",
	} {
		s, notes, err := loadTable(t, "items: items.csv", table)
		if err != nil || notes != nil || !reflect.DeepEqual(s.Conditions, want) {
			t.Fatalf("%q: error %v, notes %v, study %+v", table, err, notes, s)
		}
		readsBack(t, s)
	}
	_, notes, err := loadTable(t, "items: items.csv", "name,size,category,cuont\na,1,low,2\n")
	if err != nil || !strings.Contains(fmt.Sprint(notes), "not used: cuont") {
		t.Errorf("error %v, notes %v", err, notes)
	}
}

func TestTableWithConditions(t *testing.T) {
	const table = "condition,name,size,category\none,a,1,low\ntwo,a,1,high\none,b,2,high\n"
	one, two := "{one [{a [1] low 1} {b [2] high 1}] []}", "{two [{a [1] high 1}] []}"
	for items, want := range map[string]string{
		"items: items.csv": "[" + one + " " + two + "]",
		"conditions: [{name: two, items: items.csv}]": "[" + two + "]",
	} {
		if s, _, err := loadTable(t, items, table); err != nil || fmt.Sprint(s.Conditions) != want {
			t.Errorf("%s: error %v, study %v", items, err, s)
		}
	}
	if _, _, err := loadTable(t, "conditions: [{name: twoo, items: items.csv}]", table); !strings.Contains(fmt.Sprint(err), `did you mean "two"`) {
		t.Error(err)
	}
}

func TestNoRowOfATableIsLostUnseen(t *testing.T) {
	const table = "condition,name,size,category\none,a,1,low\nOne,b,2,high\n"
	for _, items := range []string{"items: items.csv", "conditions: [{name: one, items: items.csv}]"} {
		s, notes, err := loadTable(t, items, table)
		if err != nil || notes != nil || fmt.Sprint(s.Conditions) != "[{one [{a [1] low 1} {b [2] high 1}] []}]" {
			t.Errorf("%s: error %v, notes %v, study %v", items, err, notes, s)
		}
	}
	_, notes, err := loadTable(t, "conditions: [{name: one, items: items.csv}]", table+"oen,c,3,high\n")
	if err != nil || !strings.Contains(fmt.Sprint(notes), "items.csv: conditions not used: oen (from line 4)") {
		t.Errorf("error %v, notes %v", err, notes)
	}
}

func TestFaultsOfATable(t *testing.T) {
	for table, want := range map[string]string{
		"name,size,category\na,1,low\n\nb,2,hihg\n": `items.csv, line 4: unknown category "hihg"; did you mean "high"`,
		"name,size,category\na,1,low\na,2,high\n":   `items.csv, line 3: two items are called "a"`,
		"name,size,category\na,,low\n":              `items.csv, line 2: item "a" has no size`,
		"name,size,count\na,1,0.5\n":                "items.csv, line 2: count is 0.5",
		"name,sise,category\na,1,low\n":             `has no column "size"`,
		"size,category\n1,low\n":                    "needs a column called name",
		"condition,name,size\nx\ty,a,1\n":           `items.csv, line 2: the name "x\ty"`,
		"name,size,category\n":                      "has no rows",
	} {
		if _, _, err := loadTable(t, "items: items.csv", table); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
	if _, _, err := loadTable(t, "items: other.csv", ""); !strings.Contains(fmt.Sprint(err), "s.yaml:4:8: there is no file") {
		t.Error(err)
	}
}

func TestATableInsideTheFile(t *testing.T) {
	const file = "dimensions: size\ncategories: [low, high]\nphases: [{name: p, items: all, feedback: true}]\nitems: |\n  name,size,category\n  a,1,low\n  b,2.5,high\n"
	s, err := Parse("s.yaml", []byte(file))
	if err != nil || len(s.Conditions[0].Items) != 2 || s.Conditions[0].Items[1].At[0] != 2.5 {
		t.Fatalf("got %+v, %v", s, err)
	}
	if _, err := Parse("s.yaml", []byte(file+"  c,3,middle\n")); err == nil || !strings.Contains(err.Error(), "the table in s.yaml, line 4") {
		t.Errorf("got %v", err)
	}
}

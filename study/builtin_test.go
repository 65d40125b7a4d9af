package study

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func builtin(t testing.TB, name string) *Study {
	t.Helper()
	s, err := Builtin(name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// readsBack checks that a study survives Marshal and Parse.
func readsBack(t testing.TB, s *Study) {
	t.Helper()
	data, err := s.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	again, err := Parse("marshaled", data)
	if err != nil || !reflect.DeepEqual(s, again) {
		t.Fatalf("error %v; read back\n%+v\nfor\n%+v\nfrom\n%s", err, again, s, data)
	}
}

func TestBuiltinsAreCitedAndReadBack(t *testing.T) {
	for _, name := range Builtins() {
		s := builtin(t, name)
		if s.Title == "" || s.Citation == "" || s.Description == "" {
			t.Errorf("%s lacks a title, a citation or a description", name)
		}
		readsBack(t, s)
		if !reflect.DeepEqual(s, s.Clone()) {
			t.Errorf("the clone of %s differs", name)
		}
	}
}

// column lists the values on one dimension of a category's items.
func column(c Condition, category string, d int) (values []float64) {
	for _, item := range c.Items {
		if item.Category == category {
			values = append(values, item.At[d])
		}
	}
	return values
}

// The paper's Figure 1 has the border item midway between the categories, in
// both conditions, and its triad shows their means.
func TestVariability(t *testing.T) {
	triad := builtin(t, "variability-triad")
	for i, c := range builtin(t, "variability").Conditions {
		border := c.Items[slices.IndexFunc(c.Items, func(item Item) bool { return item.Name == "N6" })].At[0]
		low, high := column(c, "low", 0), column(c, "high", 0)
		if len(c.Items) != 23 || border != 190 || low[5]+high[0] != 2*border || math.Abs(low[5]-low[0]) != 5*2 || math.Abs(high[5]-high[0]) != 5*20 {
			t.Errorf("%s: border %g, low %v, high %v", c.Name, border, low, high)
		}
		for category, members := range map[string][]float64{"low": low, "high": high} {
			if shown := column(triad.Conditions[i], category, 0)[0]; shown != stat.Mean(members, nil) {
				t.Errorf("%s: the triad shows %g for %v", c.Name, shown, members)
			}
		}
	}
}

// The six types are told apart by how many edges of the cube, along each
// dimension, join stimuli of different categories.
func TestSixProblems(t *testing.T) {
	want := map[string][]int{"I": {0, 0, 4}, "II": {0, 4, 4}, "III": {2, 2, 2}, "IV": {2, 2, 2}, "V": {2, 2, 4}, "VI": {4, 4, 4}}
	for _, c := range builtin(t, "shj").Conditions {
		crossings, most := make([]int, 3), 0
		for i, item := range c.Items {
			alike := 0
			for d := range 3 {
				if item.At[d] != float64(i>>(2-d)&1) {
					t.Fatalf("%s: item %s is at %v", c.Name, item.Name, item.At)
				}
				if c.Items[i^(4>>d)].Category == item.Category {
					alike++
				} else if item.At[d] == 0 {
					crossings[d]++
				}
			}
			most = max(most, alike)
		}
		slices.Sort(crossings)
		// Only type IV has a prototype, all of whose neighbors are in its category.
		if !slices.Equal(crossings, want[c.Name]) || (most == 3) != (c.Name == "IV") {
			t.Errorf("type %s has crossings %v, and up to %d like neighbors", c.Name, crossings, most)
		}
	}
}

func TestInformationIntegrationIsRuleBasedTurned(t *testing.T) {
	rule, diagonal := builtin(t, "rule-based").Conditions[0], builtin(t, "information-integration").Conditions[0]
	for _, category := range []string{"A", "B"} {
		across := column(diagonal, category, 0)
		for i, y := range column(diagonal, category, 1) {
			across[i] = 50 + (across[i]-y)/math.Sqrt2
		}
		mean, sd := stat.MeanStdDev(across, nil)
		wantMean, wantSD := stat.MeanStdDev(column(rule, category, 0), nil)
		if math.Abs(mean-wantMean) > 0.01 || math.Abs(sd-wantSD) > 0.01 {
			t.Errorf("%s: mean %g and SD %g across the diagonal, want %g and %g", category, mean, sd, wantMean, wantSD)
		}
	}
}

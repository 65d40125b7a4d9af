package study

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func sampleFile(dimensions, keys string) string {
	return fmt.Sprintf("dimensions: [%s]\ncategories: [A, B]\nphases: [{name: p, items: all, feedback: false}]\nitems:\n  - {category: A, %s}\n", dimensions, keys)
}

// A stored experiment relies on the sample never changing. The values are from a
// PCG-DXSM generator written in Python, through SciPy's norm.ppf.
func TestSampleIsFixed(t *testing.T) {
	text := sampleFile("x", "mean: 0, sd: 1, n: 4, exact: false")
	want := []float64{0.30011, -1.540382, -0.955988, 0.225759}
	c := parse(t, text).Conditions[0]
	if got := column(c, "A", 0); !slices.Equal(got, want) || c.Items[3].Name != "A_4" {
		t.Errorf("got %v, want %v", c.Items, want)
	}
	more := strings.Replace(text, "items:\n", "items:\n  - {category: B, mean: 0, sd: 1, n: 4, exact: false}\n", 1)
	c = parse(t, more).Conditions[0]
	if !slices.Equal(column(c, "A", 0), want) || slices.Equal(column(c, "B", 0), want) {
		t.Errorf("with a second sample: %v", c.Items)
	}
	if slices.Equal(column(parse(t, text+"seed: 2").Conditions[0], "A", 0), want) {
		t.Error("another seed drew the same sample")
	}
}

func TestSampleMoments(t *testing.T) {
	for keys, tolerance := range map[string]float64{
		"n: 3, sd: [2, 30], correlation: -0.6":                    1e-5,
		"n: 50, sd: [2, 30], correlation: [[1, -0.6], [-0.6, 1]]": 1e-5,
		"n: 50, covariance: [[4, -36], [-36, 900]]":               1e-5,
		"n: 10000, sd: [2, 30], correlation: -0.6, exact: false":  0.04, // four standard errors of a mean
	} {
		c := parse(t, sampleFile("x, y", "mean: [5, -100], "+keys)).Conditions[0]
		x, y := column(c, "A", 0), column(c, "A", 1)
		for what, off := range map[string]float64{
			"mean of x": (stat.Mean(x, nil) - 5) / 2, "mean of y": (stat.Mean(y, nil) + 100) / 30,
			"SD of x": stat.StdDev(x, nil)/2 - 1, "SD of y": stat.StdDev(y, nil)/30 - 1,
			"correlation": stat.Correlation(x, y, nil) + 0.6,
		} {
			if !(math.Abs(off) < tolerance) {
				t.Errorf("%s: the %s is off by %g", keys, what, off)
			}
		}
	}
}

func TestConstantDimensionStaysAsTyped(t *testing.T) {
	c := parse(t, sampleFile("x, y", "mean: [1, 0.123456789], sd: [1, 0], n: 3")).Conditions[0]
	if y := column(c, "A", 1); !slices.Equal(y, []float64{0.123456789, 0.123456789, 0.123456789}) {
		t.Error(y)
	}
}

func TestImpossibleSpreads(t *testing.T) {
	for keys, want := range map[string]string{
		"sd: 1, correlation: -0.6": "not positive definite",
		"sd: [1, 2]":               "sd needs 3 values",
		"sd: 1, correlation: [[4, 0, 0], [0, 1, 0], [0, 0, 1]]": "use covariance",
		"covariance: [[1, 0.5, 0], [0, 1, 0], [0, 0, 1]]":       "make them equal",
		"covariance: [[1, 0, 0], [0, 0, 0], [0, 0, 1]]":         "above 0",
		"sd: 1, covariance: 1":                                  "either",
	} {
		_, err := Parse("s.yaml", []byte(sampleFile("x, y, z", "mean: [0, 0, 0], n: 9, "+keys)))
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "s.yaml:5:") || !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %q", keys, got, want)
		}
	}
}

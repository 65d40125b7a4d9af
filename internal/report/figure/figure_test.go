package figure

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.org/varicat/internal/checks"
)

// gallery has every kind of panel, with made-up numbers.
func gallery() []*Figure {
	names := []string{"prototype", "gcm", "adaptive-exemplar", "adaptive-prototype"}
	y, low, high := []float64{.55, .7, .82, .9}, []float64{.5, .64, .77, .87}, []float64{.6, .76, .87, .93}
	other := []float64{.5, .58, .66, .69}
	blocks := []float64{1, 2, 3, 4}
	var at, spread []float64
	for i := range 80 {
		at, spread = append(at, float64(i%2)), append(spread, math.Exp(3*math.Sin(float64(i*i))))
	}
	heat := Panel{
		Title: "Confusion", X: Axis{Label: "Best fit", Names: names}, Y: Axis{Label: "True model", Names: names},
		Heat: &Heat{Key: "Share of people", Max: 1, Values: [][]float64{{.9, .1, 0, 0}, {.2, .6, .2, 0}, {0, .4, .55, .05}, {0, 0, math.NaN(), 1}}},
	}
	curves := Panel{Title: "Lines", X: Axis{Label: "Block"}, Y: Probability("P(correct)"), Rules: []Rule{{At: .5, Label: "chance"}}, Series: []Series{
		{Name: "gcm", X: blocks, Y: y, Low: low, High: high}, {Name: "prototype", Kind: LinePoints, X: blocks, Y: other},
	}}
	return []*Figure{
		{Name: "one", Panels: []Panel{curves}},
		{Name: "heat", Panels: []Panel{heat}},
		{Name: "grid", Panels: []Panel{
			curves,
			{Title: "Bars", X: Axis{Names: names}, Y: Axis{Label: "Share"}, Series: []Series{
				{Name: "gcm", Kind: Bars, Y: y, Low: low, High: high}, {Name: "prototype", Kind: Bars, Y: other},
			}},
			{Title: "Strips", X: Axis{Names: names[:2]}, Y: Axis{Label: "c", Log: true}, Series: []Series{{Name: "gcm", Kind: Strip, X: at, Y: spread}}},
			{Title: "Points", X: Axis{Label: "True"}, Y: Axis{Label: "Recovered"}, Rules: []Rule{{Diagonal: true}, {At: .6, Vertical: true, Label: "here"}},
				Series: []Series{{Name: "third", Kind: Points, X: other, Y: y, Low: low, High: high}}},
			heat,
			{Title: "Empty"},
			{Title: "Forest", Sideways: true, X: Axis{Names: names}, Y: Probability("Mean"), Rules: []Rule{{At: .5}}, Series: []Series{{Kind: Points, Data: true, Y: y, Low: low, High: high}}},
			{Title: "Map", X: Axis{Label: "Size"}, Y: Axis{Label: "Angle"}, Map: &Map{
				Categories: []string{"A", "B"}, X: []float64{0, 1, 2}, Y: []float64{0, 1, 2}, Shares: [][][]float64{{{1, 0}, {.4, .6}}, {nil, {0, 1}}},
			}, Series: []Series{{Name: "A", Kind: Points, X: []float64{.5}, Y: []float64{.5}}, {Name: "B", Kind: Points, X: []float64{1.5}, Y: []float64{1.5}}}},
		}},
	}
}

func svgOf(f *Figure) (file, element []byte) {
	var out bytes.Buffer
	d := f.Draw()
	_ = d.SVG(&out)
	return out.Bytes(), d.Element()
}

// texts checks that an SVG is well formed and has only finite numbers, and returns its text.
func texts(t rapid.TB, svg []byte) (all []string) {
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			if text := strings.TrimSpace(string(token)); text != "" && !strings.HasPrefix(text, "@font-face") {
				all = append(all, text)
			}
		case xml.StartElement:
			for _, a := range token.Attr {
				if strings.Contains(a.Value, "NaN") || strings.Contains(a.Value, "Inf") {
					t.Fatalf("<%s %s=%q>", token.Name.Local, a.Name.Local, a.Value)
				}
			}
		}
	}
}

// Set VARICAT_GALLERY to a folder to look at the figures.
func TestGalleryHasJournalWidths(t *testing.T) {
	for i, f := range gallery() {
		var image bytes.Buffer
		if err := f.Draw().PNG(&image); err != nil {
			t.Fatal(err)
		}
		if dir := os.Getenv("VARICAT_GALLERY"); dir != "" {
			if err := os.WriteFile(filepath.Join(dir, f.Name+".png"), image.Bytes(), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if !bytes.Contains(image.Bytes(), []byte("pHYs\x00\x00\x2e\x23\x00\x00\x2e\x23\x01")) { // 11811 dots a meter
			t.Errorf("%s does not state 300 dots an inch", f.Name)
		}
		decoded, err := png.Decode(&image)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := decoded.Bounds().Dx(), int(math.Round([]float64{85, 85, 174}[i]/25.4*300)); got != want {
			t.Errorf("%s is %d dots wide, want %d", f.Name, got, want)
		}
	}
}

func TestSVGHasItsTextAsText(t *testing.T) {
	f := gallery()[2]
	f.Panels[0].Title = "</text><script>&\x00"
	file, element := svgOf(f)
	got := texts(t, file)
	if !slices.Equal(texts(t, element), got) {
		t.Error("the page's texts differ from the file's")
	}
	for _, want := range []string{"</text><script>&\ufffd", "P(correct)", "chance", "third", "adaptive-exemplar", "0.55", "Share of people"} {
		if !slices.Contains(got, want) {
			t.Errorf("no text %q", want)
		}
	}
	if again, _ := svgOf(f); !bytes.Equal(file, again) {
		t.Error("two drawings differ")
	}
}

// In Arial and its twins an l is 0.222 em wide, so ten at 8 points take 17.8.
func TestPageHoldsTextToItsWidth(t *testing.T) {
	f := &Figure{Panels: []Panel{{X: Axis{Label: "llllllllll"}}}}
	file, element := svgOf(f)
	if !regexp.MustCompile(`textLength="17\.[78]\d"[^>]*>llllllllll<`).Match(element) {
		t.Errorf("the label has no width: %s", element)
	}
	if bytes.Contains(file, []byte("textLength")) {
		t.Error("text that is for editing is held to a width")
	}
}

func TestTicks(t *testing.T) {
	for want, ticks := range map[string][]string{
		"0.0 0.2 0.4 0.6 0.8 1.0": labels(linearTicks(-.04, 1.04, 5, false)),
		"1 2 3":                   labels(linearTicks(.9, 3.1, 8, true)),
		"−20 0 20 40":             labels(linearTicks(-25, 45, 4, true)),
		"0.01 0.1 1 10":           labels(logTicks(.009, 30, 5)),
		"0.5 1 2 5 10":            labels(logTicks(.4, 12, 5)),
	} {
		if got := strings.Join(ticks, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func labels(ticks []tick) (all []string) {
	for _, tick := range ticks {
		all = append(all, tick.label)
	}
	return all
}

func TestAnyDataCanBeDrawn(t *testing.T) {
	number := rapid.OneOf(rapid.SampledFrom([]float64{0, 1, -1, math.NaN(), math.Inf(1), math.MaxFloat64, 5e-324}), rapid.Float64())
	numbers := rapid.SliceOfN(number, 0, 4)
	axis := rapid.Custom(func(t *rapid.T) Axis {
		return Axis{Label: rapid.String().Draw(t, ""), Log: rapid.Bool().Draw(t, ""), Names: rapid.SliceOfN(rapid.String(), 0, 2).Draw(t, "")}
	})
	series := rapid.Custom(func(t *rapid.T) Series {
		return Series{
			Name: rapid.String().Draw(t, ""), Kind: Kind(rapid.IntRange(0, int(Strip)).Draw(t, "")),
			X: numbers.Draw(t, ""), Y: numbers.Draw(t, ""), Low: numbers.Draw(t, ""), High: numbers.Draw(t, ""),
		}
	})
	panel := rapid.Custom(func(t *rapid.T) Panel {
		p := Panel{X: axis.Draw(t, ""), Y: axis.Draw(t, "")}
		if rapid.Bool().Draw(t, "heat") {
			p.Heat = &Heat{Values: rapid.SliceOfN(numbers, 0, 3).Draw(t, "")}
			return p
		}
		p.Series = rapid.SliceOfN(series, 0, 3).Draw(t, "")
		p.Rules = []Rule{{At: number.Draw(t, ""), Vertical: rapid.Bool().Draw(t, ""), Diagonal: rapid.Bool().Draw(t, "")}}
		return p
	})
	checks.Property(t, func(t *rapid.T) {
		f := &Figure{Panels: rapid.SliceOfN(panel, 0, 3).Draw(t, "")}
		checkLabels(t, f)
		file, element := svgOf(f)
		texts(t, file)
		texts(t, element)
	})
}

func TestAnIntervalWithinItsMarkerIsNotDrawn(t *testing.T) {
	drawn := func(low, high []float64) []byte {
		series := Series{Kind: Points, Y: []float64{.5}, Low: low, High: high}
		file, _ := svgOf(&Figure{Panels: []Panel{{Y: Probability("P"), Series: []Series{series}}}})
		return file
	}
	if !bytes.Equal(drawn(nil, nil), drawn([]float64{.499}, []float64{.501})) {
		t.Error("a tiny interval changes the marker")
	}
	if bytes.Equal(drawn(nil, nil), drawn([]float64{.47}, []float64{.53})) {
		t.Error("a visible interval is missing")
	}
}

func TestASharedYAxisKeepsItsRangeAndHoldsTheBands(t *testing.T) {
	y := Axis{Label: "P(correct)", Min: .5, Max: 1, Shared: true}
	for i, p := range shareAxes([]Panel{
		{Y: y, Series: []Series{{Y: []float64{.7}}}},
		{Y: y, Series: []Series{{Y: []float64{.45}, Low: []float64{.3}, High: []float64{.6}}}},
	}) {
		if p.Y.Min != .3 || p.Y.Max != 1 {
			t.Errorf("panel %d runs from %v to %v", i, p.Y.Min, p.Y.Max)
		}
	}
}

func TestSharedAxes(t *testing.T) {
	panel := func(shared bool, x ...float64) Panel {
		return Panel{X: Axis{Label: "length", Shared: shared}, Series: []Series{{X: x, Y: x}}}
	}
	got := shareAxes([]Panel{panel(true, 120, 220), panel(true, 150, math.NaN(), 330), panel(false, 1, 900)})
	for i, want := range [][2]float64{{120, 330}, {120, 330}, {}} {
		if x := got[i].X; [2]float64{x.Min, x.Max} != want {
			t.Errorf("panel %d runs from %v to %v", i, x.Min, x.Max)
		}
	}
}

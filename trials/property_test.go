package trials_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.org/varicat/internal/checks"
	"example.org/varicat/internal/format/table"
	"example.org/varicat/internal/tables/trialtable"
	"example.org/varicat/trials"
)

func tidied(t *trials.Table) []byte {
	var text bytes.Buffer
	_ = table.CSV.Write(&text, trialtable.Whole(t)) // a buffer takes all
	return text.Bytes()
}

type row map[string]string

// design is a simulated experiment, and how its program saves it.
type design struct {
	people, sessions, blocks, items int
	labels                          []string
	validity                        float64 // how often feedback gives an item's usual category
	timeouts                        float64
	blocked, rare, fixedOrder       bool
	phases                          []string // of each session; "training" has feedback
	counted                         string   // where the trial numbers start again; empty for no numbers
	columns                         []string
}

func drawDesign(t *rapid.T) design {
	d := design{
		people: rapid.IntRange(1, 4).Draw(t, "people"), sessions: 1, blocks: rapid.SampledFrom([]int{3, 5, 12}).Draw(t, "blocks"), items: rapid.IntRange(6, 10).Draw(t, "items"),
		labels: rapid.SampledFrom([][]string{{"A", "B"}, {"0", "1"}, {"-1", "1"}, {"1", "2", "3"}}).Draw(t, "labels"), validity: 1,
		phases:  rapid.SampledFrom([][]string{{"training"}, {"training", "test"}}).Draw(t, "phases"),
		counted: rapid.SampledFrom([]string{"person", "phase", "block"}).Draw(t, "counted"),
		columns: words("participant phase block trial x_a category response feedback"),
	}
	if rapid.Bool().Draw(t, "timed") {
		d.columns = append(d.columns, "rt")
	}
	return d
}

func (d design) run(seed uint64) (rows []row) {
	random := rand.New(rand.NewPCG(seed, 1))
	usual := func(item int) int {
		switch last := len(d.labels) - 1; {
		case d.rare && item == 0:
			return last
		case d.rare:
			return item % last
		}
		return item * len(d.labels) / d.items
	}
	for person := range d.people {
		taught, number := 0.0, 0
		for session := range d.sessions {
			for _, phase := range d.phases {
				if d.counted == "phase" {
					number = 0
				}
				for block := range d.blocks {
					if d.counted == "block" {
						number = 0
					}
					order := random.Perm(d.items)
					if d.fixedOrder {
						order = rand.New(rand.NewPCG(seed, uint64(block))).Perm(d.items)
					}
					if d.blocked {
						slices.SortStableFunc(order, func(a, b int) int { return usual(a) - usual(b) })
					}
					for _, item := range order {
						truth, answer := usual(item), usual(item)
						if random.Float64() > d.validity {
							truth = random.IntN(len(d.labels))
						}
						if random.Float64() < max(0.15, 1-taught/20) {
							answer = random.IntN(len(d.labels))
						}
						number++
						r := row{"participant": fmt.Sprint("p", person), "session": fmt.Sprint(session + 1), "phase": phase, "block": fmt.Sprint(block + 1), "trial": fmt.Sprint(number),
							"x_a": fmt.Sprint(item), "category": d.labels[truth], "response": d.labels[answer], "feedback": fmt.Sprint(phase == "training"), "rt": fmt.Sprint(300 + random.IntN(900))}
						if random.Float64() < d.timeouts {
							r["response"], r["rt"] = "", ""
						}
						if phase == "training" {
							taught++
						}
						rows = append(rows, r)
					}
				}
			}
		}
	}
	return rows
}

func saved(columns []string, rows []row) []byte {
	text := []byte(strings.Join(columns, ",") + "\n")
	for _, r := range rows {
		for _, column := range columns {
			text = append(append(text, r[column]...), ',')
		}
		text[len(text)-1] = '\n'
	}
	return text
}

func TestValidDesignsAreRead(t *testing.T) {
	checks.Property(t, func(t *rapid.T) {
		d := drawDesign(t)
		d.validity, d.timeouts = rapid.SampledFrom([]float64{1, 0.6}).Draw(t, "validity"), rapid.SampledFrom([]float64{0, 0.2}).Draw(t, "timeouts")
		d.blocked, d.rare, d.fixedOrder = rapid.Bool().Draw(t, "blocked"), rapid.Bool().Draw(t, "rare"), rapid.Bool().Draw(t, "fixed order")
		d.phases = rapid.SampledFrom([][]string{d.phases, {"pretest", "training"}, {"baseline", "training", "transfer"}}).Draw(t, "more phases")
		if d.sessions = rapid.IntRange(1, 3).Draw(t, "sessions"); d.sessions > 1 {
			d.columns = append(d.columns, "session")
		}
		without := rapid.SampledFrom([]string{"", "trial", "block"}).Draw(t, "without")
		if without == "block" && d.counted == "block" {
			without = ""
		}
		rows := d.run(rapid.Uint64().Draw(t, "seed"))
		if d.people == 1 && rapid.Bool().Draw(t, "nameless") && d.sessions == 1 { // with columns that are no ids
			d.columns = append(d.columns[1:], "side", "place", "picture")
			places := rand.New(rand.NewPCG(1, 2))
			for i, r := range rows {
				r["side"], r["place"], r["picture"] = []string{"left", "right"}[i%2], fmt.Sprint(places.IntN(4)), "s"+r["x_a"]
			}
		}
		got, summary, err := readBytes(saved(slices.DeleteFunc(d.columns, func(c string) bool { return c == without }), rows), trials.Options{Needs: learning})
		if err != nil || summary.Trials != len(rows) || len(got.People) != d.people {
			t.Fatalf("%v; %s", err, summary)
		}
		if again, _, err := readBytes(written(got, table.CSV), trials.Options{Needs: learning}); err != nil || sketch(again) != sketch(got) {
			t.Fatalf("our own table is read otherwise; %v", err)
		}
	})
}

func TestSpoiledTablesAreReadRightOrStop(t *testing.T) {
	checks.Property(t, func(t *rapid.T) {
		d := drawDesign(t)
		rows := d.run(rapid.Uint64().Draw(t, "seed"))
		clean, _, err := readBytes(saved(d.columns, rows), trials.Options{Needs: learning})
		if err != nil {
			t.Fatal(err)
		}
		at := rapid.IntRange(0, len(rows)-1).Draw(t, "at")
		changed := func(r row, cells ...string) row {
			r = maps.Clone(r)
			for i := 0; i < len(cells); i += 2 {
				r[cells[i]] = cells[i+1]
			}
			return r
		}
		switch fault := rapid.SampledFrom(words("x_a category response phase block trial rt twice person renamed merged padded swapped")).Draw(t, "fault"); fault {
		case "twice":
			rows = slices.Insert(rows, at, rows[at])
		case "person":
			rows = append(rows, rows[:len(rows)/d.people]...)
		case "renamed":
			d.columns[0] = "who"
			for _, r := range rows {
				r["who"] = r["participant"]
			}
			if d.people == 1 {
				clean.People[0].ID = "stdin"
			}
		case "merged":
			for _, r := range rows {
				r["participant"] = strings.Replace(r["participant"], "p1", "p0", 1)
			}
		case "padded":
			var padded []row
			for i, r := range rows {
				padded = append(padded, changed(r, "response", "", "rt", "", "trial", fmt.Sprint(2*i)), changed(r, "trial", fmt.Sprint(2*i+1)))
			}
			rows = padded
		case "swapped":
			for _, r := range rows {
				r["category"], r["response"] = r["response"], r["category"]
			}
			varies := map[string]bool{}
			for _, r := range rows {
				if r["category"] != r["response"] {
					varies[r["participant"]+r["x_a"]] = true
				}
			}
			if len(varies) < 6 {
				t.Skip("too few errors to show it")
			}
		default:
			slices.SortStableFunc(rows, func(a, b row) int { return strings.Compare(a[fault], b[fault]) })
			if fault == "block" { // across phases it would give a real design, in which training and test take turns
				slices.SortStableFunc(rows, func(a, b row) int { return strings.Compare(b["phase"], a["phase"]) })
			}
			slices.SortStableFunc(rows, func(a, b row) int { return strings.Compare(a["participant"], b["participant"]) })
		}
		if got, _, err := readBytes(saved(d.columns, rows), trials.Options{Needs: learning}); err == nil && sketch(got) != sketch(clean) {
			t.Fatalf("read wrongly:\n%s", saved(d.columns, rows))
		}
	})
}

package trials_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.org/varicat/trials"
)

func sixPeople() []row {
	return design{people: 6, sessions: 1, blocks: 4, items: 8, labels: words("A B"), validity: 1, phases: words("training test"), counted: "person"}.run(1)
}

func TestPeopleWhoseRowsAreMixed(t *testing.T) {
	const each = 64
	// When a person's trial was saved.
	inStep := func(_, trial int) float64 { return float64(trial) }
	atOwnPace := func(person, trial int) float64 { return float64(trial) * (1 + 0.13*float64(person)) }
	staggered := func(person, trial int) float64 { return 20*float64(person) + atOwnPace(person, trial) }
	for _, c := range []struct {
		when           func(person, trial int) float64
		columns, cause string
	}{
		{inStep, "", "the 6 values of kid take turns"},
		{inStep, "phase block", "take turns"},
		{inStep, "trial", "the trial numbers count on within each value of kid"},
		{atOwnPace, "trial", "the trial numbers count on"},
		{atOwnPace, "step", "step counts on within each value of kid"},
		{atOwnPace, "phase", "in order only within each value of kid"},
		{staggered, "", "come and go"},
	} {
		rows, times := sixPeople(), map[string]float64{}
		for i, r := range rows {
			r["kid"], r["step"] = r["participant"][1:], r["trial"]
			times[r["kid"]+r["step"]] = c.when(i/each, i%each)
		}
		columns := words("kid x_a category response feedback " + c.columns)
		named := trials.Options{Needs: learning, Map: words("participant=kid")}
		want, _, err := readBytes(saved(columns, rows), named)
		if err != nil {
			t.Fatal(err)
		}
		slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(times[a["kid"]+a["step"]], times[b["kid"]+b["step"]]) })
		_, _, err = readBytes(saved(columns, rows), trials.Options{Needs: learning})
		if err == nil || !strings.Contains(err.Error(), c.cause) || !strings.Contains(err.Error(), "--map participant=kid") {
			t.Errorf("with %q: got %v, want %q", c.columns, err, c.cause)
		}
		if got, _, err := readBytes(saved(columns, rows), named); err != nil || sketch(got) != sketch(want) {
			t.Errorf("with %q and the flag: %v", c.columns, err)
		}
	}
}

func TestOnePersonWithOtherColumns(t *testing.T) {
	rows, random, level := sixPeople(), rand.New(rand.NewPCG(1, 2)), 20
	for i, r := range rows {
		level += 2*random.IntN(2) - 1
		r["trial"], r["round"], r["within"], r["staircase"], r["hand"] = fmt.Sprint(i+1), fmt.Sprint("round ", string(rune('a'+i/16))), fmt.Sprint(i%16+1), fmt.Sprint(level), fmt.Sprint(i%2)
	}
	if _, _, err := readBytes(saved(words("trial round within staircase hand x_a category response feedback"), rows), trials.Options{Needs: learning}); err != nil {
		t.Error(err)
	}
}

func TestRowsSortedByCategory(t *testing.T) {
	sorted := func(keys string) []row {
		rows := sixPeople()
		slices.SortStableFunc(rows, func(a, b row) (order int) {
			for _, key := range words(keys) {
				order = cmp.Or(order, strings.Compare(a[key], b[key]))
			}
			return order
		})
		return rows
	}
	const plain = "participant x_a category response feedback "
	for _, c := range [][2]string{{"participant category", plain}, {"category", plain}, {"participant category", plain + "phase block"}, {"participant feedback category", plain}} {
		text := saved(words(c[1]), sorted(c[0]))
		if _, _, err := readBytes(text, trials.Options{Needs: learning}); err == nil || c[0] != "category" && !strings.Contains(err.Error(), "sorted by category") {
			t.Errorf("%q: got %v", c, err)
		}
	}
	rows := sorted("participant category")
	for i := 32; i < len(rows); i += 64 {
		rows[i]["response"] = "A" // as a shuffled order also gives, to one who has met only A so far
	}
	if _, _, err := readBytes(saved(words(plain), rows), trials.Options{Needs: learning}); err == nil {
		t.Error("one stale answer each passed for blocked training")
	}
	if _, summary, err := readBytes(saved(words(plain+"block"), sorted("participant block category")), trials.Options{Needs: learning}); err != nil || !strings.Contains(summary.String(), "training to be blocked") {
		t.Errorf("within blocks: %v, %v", summary, err)
	}

	// Training in which all of one category comes first.
	for name, change := range map[string]func(r row, first bool){
		"with numbers": nil,
		"counterbalanced": func(r row, _ bool) {
			if r["participant"] == "p3" {
				r["category"], r["response"] = map[string]string{"A": "B", "B": "A"}[r["category"]], map[string]string{"A": "B", "B": "A"}[r["response"]]
			}
		},
		"only watched": func(r row, _ bool) {
			if r["feedback"] == "true" {
				r["response"] = ""
			}
		},
		"caught out by the change": func(r row, first bool) {
			if first || r["category"] == "A" {
				r["response"] = "A"
			}
		},
	} {
		rows, columns := sorted("participant category"), plain
		for i, r := range rows {
			if r["trial"] = fmt.Sprint(i); change != nil {
				change(r, i%64 == 32)
			} else {
				columns = plain + "trial"
			}
		}
		if _, _, err := readBytes(saved(words(columns), rows), trials.Options{Needs: learning}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAChanceRunIsNotBlockedTraining(t *testing.T) {
	for run, want := range map[int]bool{5: false, 12: true} {
		_, summary, err := read(trials.Options{Needs: learning, FeedbackOn: words("all")}, "x_a,category,response"+strings.Repeat(" 1,A,A", run)+strings.Repeat(" 2,B,B 1,A,A", 30))
		if err != nil || strings.Contains(summary.String(), "--score all") != want {
			t.Errorf("after %d: %v, %v", run, summary, err)
		}
	}
}

func TestAllThatIsLackingIsNamed(t *testing.T) {
	_, _, err := read(trials.Options{Needs: learning}, "size,truth,key 1,A,f")
	if err == nil || !strings.Contains(err.Error(), "--dims") || !strings.Contains(err.Error(), "--map category=COLUMN,response=COLUMN") {
		t.Errorf("got %v", err)
	}
}

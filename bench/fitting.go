//go:build unix

package main

import (
	"context"
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.org/varicat/infer"
	"example.org/varicat/internal/checks/calibration"
	"example.org/varicat/internal/format/table"
	"example.org/varicat/internal/run/seed"
	"example.org/varicat/model"
	"example.org/varicat/models"
)

// people gives the arguments that read the data to fit. By default 20 simulated people learn 32 items, 14 times each.
func (b *bench) people() (args []string, err error) {
	if b.data == "" {
		if args, err = (simulation{model.Spec{Model: models.GCM()}.With("lapse", "0.1"), randomStudy(2, 32, 14, false)}).command(b, 20, "--by", "trial"); err == nil {
			_, err = b.varicat("people.csv", args...)
		}
		return []string{"people.csv"}, err
	}
	args = strings.Fields(b.data)
	args[0], err = filepath.Abs(args[0])
	return args, err
}

// result runs a command on one core, and reads its table.
func (b *bench) result(args ...string) (cost, []map[string]string, error) {
	c, err := b.varicat("result.csv", append(args, "--jobs", "1", "--format", "csv")...)
	if err != nil {
		return c, nil, err
	}
	file, err := os.Open(filepath.Join(b.dir, "result.csv"))
	if err != nil {
		return c, nil, err
	}
	defer file.Close()
	lines, err := csv.NewReader(file).ReadAll()
	var rows []map[string]string
	for i := 1; i < len(lines); i++ {
		rows = append(rows, map[string]string{})
		for column, name := range lines[0] {
			rows[i-1][name] = lines[i][column]
		}
	}
	return c, rows, err
}

func number(text string) float64 {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

func rounded(x float64) float64 { return math.Round(100*x) / 100 }

// fits times fit, beside an earlier binary if there is one.
func (b *bench) fits() (*table.Table, error) {
	data, err := b.people()
	if err != nil {
		return nil, err
	}
	t := table.New("Fits: CPU seconds for a person", 1, "models", "now", "before", "times", "mean_gain_in_log_lik")
	for _, names := range []string{"gcm", "adaptive-exemplar", "alcove", "sustain", "rational", "gcm,prototype,density,bayes,adaptive-prototype,adaptive-exemplar"} {
		if !b.wants(names) {
			continue
		}
		seconds, logs := []float64{math.NaN(), math.NaN()}, []float64{math.NaN(), math.NaN()}
		for i, binary := range slices.DeleteFunc([]string{b.binary, b.before}, func(path string) bool { return path == "" }) {
			one := *b
			one.binary = binary
			c, rows, err := one.result(slices.Concat([]string{"fit", "-m", names}, data)...)
			if err != nil {
				return nil, err
			}
			seconds[i], logs[i] = c.cpu*float64(1+strings.Count(names, ","))/float64(len(rows)), 0
			for _, row := range rows {
				logs[i] += number(row["log_lik"]) / float64(len(rows))
			}
		}
		t.Add(names, seconds[0], seconds[1], rounded(seconds[1]/seconds[0]), rounded(logs[0]-logs[1]))
	}
	return t, nil
}

// optima counts the fits that end over 2 short of the best known, which is that of five seeds and of one longer search.
func (b *bench) optima() (*table.Table, error) {
	data, err := b.people()
	if err != nil {
		return nil, err
	}
	const seeds = 5
	t := table.New("Optima", 1, "model", "fits", "short", "flagged", "short_unflagged")
	for _, name := range []string{"gcm", "alcove", "sustain", "rational", "adaptive-prototype", "adaptive-exemplar", "adaptive-cluster"} {
		if !b.wants(name) {
			continue
		}
		var fits []map[string]string
		best := map[string]float64{}
		for n := range seeds + 1 {
			effort := 1 + 7*(n/seeds)
			_, rows, err := b.result(slices.Concat([]string{"fit", "-m", name, "--seed", strconv.Itoa(11 + n), "--effort", strconv.Itoa(effort)}, data)...)
			if err != nil {
				return nil, err
			}
			for _, row := range rows {
				if known, seen := best[row["participant"]]; !seen || number(row["log_lik"]) > known {
					best[row["participant"]] = number(row["log_lik"])
				}
			}
			if effort == 1 {
				fits = append(fits, rows...)
			}
		}
		var short, flagged, silent int
		for _, row := range fits {
			isShort := number(row["log_lik"]) < best[row["participant"]]-2
			isFlagged := slices.ContainsFunc(strings.Fields(row["diagnostics"]), func(word string) bool { return word == "one-start" || word == "sharp" || word == "rough" })
			short, flagged, silent = short+count(isShort), flagged+count(isFlagged), silent+count(isShort && !isFlagged)
		}
		t.Add(name, len(fits), short, flagged, silent)
	}
	return t, nil
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

// groups shows how infer's time grows with the people. They differ about as real ones do.
func (b *bench) groups() (*table.Table, error) {
	ctx, spec := context.Background(), model.Spec{Model: models.GCM()}
	truth := func([]string) calibration.Truth {
		return calibration.Truth{Mu: []float64{.4, -.1, -1.4}, Sigma: []float64{.15, .27, .7}}
	}
	t := table.New("infer -m gcm on simulated groups", 1, "people", "CPU_seconds", "for_a_person", "converged")
	for _, n := range []int{25, 100, 400} {
		people, err := calibration.Simulate(ctx, spec, n, truth, seed.Rand(1))
		if err != nil {
			return nil, err
		}
		var fits []*infer.Posterior
		c, err := inProcess(func() (err error) {
			fits, err = infer.Group(ctx, people, []model.Spec{spec}, infer.Options{Seed: 1})
			return err
		})
		if err != nil {
			return nil, err
		}
		t.Add(n, c.cpu, c.cpu/float64(n), fits[0].Converged)
	}
	return t, nil
}

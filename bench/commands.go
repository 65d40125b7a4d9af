//go:build unix

package main

import (
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"

	"example.org/varicat/internal/format/table"
)

// inputs are simulated by the binary, in this order, for the commands to read.
func inputs() [][2]string {
	return [][2]string{
		{"small.csv", "simulate variability -m adaptive-exemplar -n 5 --by trial"},
		{"class.csv", "simulate variability -m adaptive-exemplar -n 50 --by trial"},
		{"fits.csv", "fit class.csv -m gcm,prototype"},
		{"curves.csv", "simulate shj -m sustain --by block"},
		{"timed.csv", "simulate information-integration -m gcm -n 2 --by trial --response lba"},
		{"binary.csv", "simulate five-four -m gcm -n 2 --by trial"},
		{"million.csv", "simulate variability -m adaptive-exemplar -n 3013 --by trial"},
	}
}

func commandLines() []string {
	return []string{
		"--version",
		"models",
		"studies",
		"init --force",
		"reproduce",
		"reproduce -o report",
		"simulate variability -m gcm -n 100",
		"simulate variability -m adaptive-exemplar -n 100000",
		"simulate variability -m adaptive-exemplar -n 1000 --by state",
		"simulate variability -m gcm -n 3013 --by trial",
		"predict small.csv -m adaptive-exemplar",
		"predict million.csv -m adaptive-exemplar",
		"tidy small.csv",
		"tidy million.csv",
		"analyze small.csv",
		"analyze million.csv",
		"fit small.csv -m prototype",
		"fit class.csv -m gcm,adaptive-exemplar",
		"fit timed.csv -m gcm --response lba",
		"fit timed.csv -m dgcm",
		"fit timed.csv -m diva",
		"fit timed.csv -m covis",
		"fit binary.csv -m rational-rules",
		"fit --means curves.csv --study shj -m alcove",
		"compare fits.csv",
		"infer class.csv -m gcm --set gamma=1",
		"phenomena",
		"sweep variability -m adaptive-exemplar --vary apart=-40:40:9",
		"power variability -m adaptive-exemplar --item N6 --category high",
		"recover variability -m adaptive-exemplar,gcm",
		"design variability -m adaptive-exemplar,gcm --force",
		"teach five-four -m alcove --trials 27 --force",
	}
}

func (b *bench) prepare() error {
	for _, input := range inputs() {
		if _, err := b.varicat(input[0], strings.Fields(input[1])...); err != nil {
			return err
		}
	}
	return nil
}

// line is the measurement of a command line.
func (b *bench) line(line string) func() (cost, error) {
	return func() (cost, error) { return b.varicat("", strings.Fields(line)...) }
}

// commands times every command through the binary, on all cores.
func (b *bench) commands() (*table.Table, error) {
	if err := b.prepare(); err != nil {
		return nil, err
	}
	t := table.New("Commands, on all cores", 1, "varicat", "seconds", "CPU_seconds", "peak_MB")
	for _, line := range commandLines() {
		if !b.wants(line) {
			continue
		}
		c, err := b.best(b.line(line))
		if err != nil {
			return nil, err
		}
		t.Add(line, c.wall, c.cpu, int(c.megabytes))
	}
	return t, nil
}

// scaling shows what more cores gain, and that more learners cost no memory.
func (b *bench) scaling() (*table.Table, error) {
	if err := b.prepare(); err != nil {
		return nil, err
	}
	cores := strconv.Itoa(runtime.NumCPU())
	t := table.New("Scaling", 1, "varicat", "change", "before", "after", "ratio")
	for _, c := range []struct {
		line, before, after string
		memory              bool
	}{
		{"simulate variability -m adaptive-exemplar -n 100000 --jobs", "1", cores, false},
		{"simulate shj -m sustain -n 4000 --by block --jobs", "1", cores, false},
		{"fit class.csv -m gcm,adaptive-exemplar --jobs", "1", cores, false},
		{"simulate variability -m adaptive-exemplar -n", "20000", "400000", true},
		{"simulate variability -m gcm --by trial -n", "1000", "20000", true},
	} {
		if !b.wants(c.line) {
			continue
		}
		costs, err := b.inTurn(b.line(c.line+" "+c.before), b.line(c.line+" "+c.after))
		if err != nil {
			return nil, err
		}
		before, after := costs[0], costs[1]
		what, from, to, ratio := "seconds", before.wall, after.wall, before.wall/after.wall
		if c.memory {
			what, from, to, ratio = "peak MB", before.megabytes, after.megabytes, after.megabytes/before.megabytes
		}
		t.Add(c.line, fmt.Sprintf("%s to %s, %s", c.before, c.after, what), from, to, math.Round(100*ratio)/100)
	}
	return t, nil
}

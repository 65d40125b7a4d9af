//go:build unix

package main

import (
	"embed"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"example.org/varicat/internal/format/table"
	"example.org/varicat/model"
	"example.org/varicat/models"
	"example.org/varicat/study"
)

//go:embed peers
var peerFiles embed.FS

// peer is another program that does the same work.
type peer struct {
	name   string
	target float64 // how many times its speed ours should be
	// speed gives its trials per CPU second.
	speed func(*bench, simulation) (float64, error)
}

// peers times each piece of work here and in the other programs.
func (b *bench) peers() (*table.Table, error) {
	if err := os.CopyFS(b.dir, peerFiles); err != nil {
		return nil, err
	}
	exemplar := model.Spec{Model: models.AdaptiveExemplar(), Set: map[string]string{"centers": "known"}}
	alcove := model.Spec{Model: models.ALCOVE()}
	works := []struct {
		name string
		simulation
		peers []peer
	}{
		{"paper's exemplars", simulation{exemplar, builtin("variability", 0, 2)}, []peer{{"NumPy", 3, numPy}, {"C", .7, hardWired}}},
		{"ALCOVE 3 × 8", simulation{alcove, builtin("shj", 3, 1)}, catlearn(100, 200)},
		{"ALCOVE 6 × 60", simulation{alcove, randomStudy(6, 60, 10, false)}, catlearn(50, 30)},
		{"ALCOVE 2 × 500", simulation{alcove, randomStudy(2, 500, 2, false)}, catlearn(30, 5)},
		{"SUSTAIN, type VI", simulation{model.Spec{Model: models.SUSTAIN()}, builtin("shj", 5, 1)}, catlearn(1000, 4)},
		{"EXIT, 7 cues", simulation{model.Spec{Model: models.EXIT()}, builtin("inverse-base-rate", 0, 1)}, catlearn(30, 60)},
		{"DIVA, type IV", simulation{model.Spec{Model: models.DIVA()}, builtin("shj", 3, 1)}, catlearn(300, 20)},
		{"COVIS, five-four", simulation{model.Spec{Model: models.COVIS()}, builtin("five-four", 0, 1)}, catlearn(20, 500)},
		{"GCM 8 × 1,000", simulation{model.Spec{Model: models.GCM()}, transferStudy()}, catlearn(20, 1)},
	}
	t := table.New("Beside the peers: trials per CPU second on one core (dimensions × nodes)", 2, "work", "peer", "theirs", "library", "binary", "times", "target")
	for _, work := range works {
		if !b.wants(work.name) {
			continue
		}
		ours, theirs, err := b.race(work.simulation, work.peers)
		if err != nil {
			return nil, err
		}
		for i, p := range work.peers {
			t.Add(work.name, p.name, math.Round(theirs[i]), int(ours.library), int(ours.binary), math.Round(100*min(ours.library, ours.binary)/theirs[i])/100, p.target)
		}
	}
	return t, nil
}

// race gives everyone's best speed. They take turns, so that all meet the same load on the machine.
func (b *bench) race(s simulation, peers []peer) (ours speed, theirs []float64, err error) {
	once := *b
	once.repeats, theirs = 1, make([]float64, len(peers))
	for range b.repeats {
		now, err := s.time(&once)
		if err != nil {
			return ours, nil, err
		}
		ours.library, ours.binary = max(ours.library, now.library), max(ours.binary, now.binary)
		for i, p := range peers {
			if math.IsNaN(theirs[i]) {
				continue
			}
			now, err := p.speed(b, s)
			if err != nil {
				log.Printf("%s was not timed on %s: %v", p.name, s.spec.Model.Name, err)
				now = math.NaN()
			}
			theirs[i] = max(theirs[i], now)
		}
	}
	return ours, theirs, nil
}

// transferStudy teaches 1,000 items and tests 1,000 others. Ours also predicts
// each training item as it stores it, which catlearn's GCM does not.
func transferStudy() *study.Study {
	s := randomStudy(8, 2000, 1, false)
	test := study.Phase{Name: "test", Select: study.Named, Blocks: 1}
	for i := 1000; i < 2000; i++ {
		item := &s.Conditions[0].Items[i]
		item.Category, test.Items = "", append(test.Items, item.Name)
	}
	s.Phases = append(s.Phases, test)
	return s
}

// catlearn runs on the very trials of some of our simulated learners.
func catlearn(target float64, learners int) []peer {
	return []peer{{"catlearn", target, func(b *bench, s simulation) (float64, error) {
		args, err := s.command(b, learners, "--by", "trial")
		if err == nil {
			_, err = b.varicat("trials.csv", args...)
		}
		if err != nil {
			return 0, err
		}
		return b.printed("Rscript", "peers/catlearn.R", s.spec.Model.Name, "trials.csv")
	}}}
}

func numPy(b *bench, _ simulation) (float64, error) { return b.printed(b.python, "peers/exemplar.py") }

func hardWired(b *bench, _ simulation) (float64, error) {
	if _, err := b.output("cc", "-O3", "-ffast-math", "-mavx2", "-mfma", "-o", "exemplar", "peers/exemplar.c", "-lm"); err != nil {
		return 0, err
	}
	return b.printed("./exemplar")
}

// printed runs a program that prints one number.
func (b *bench) printed(program string, args ...string) (float64, error) {
	out, err := b.output(program, args...)
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(out, 64)
}

func (b *bench) output(program string, args ...string) (string, error) {
	var notes strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = b.dir, &notes
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, notes.String())
	}
	return strings.TrimSpace(string(out)), nil
}

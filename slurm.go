package varicat

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"example.org/varicat/internal/run/folder"
	"example.org/varicat/internal/run/job"
	"example.org/varicat/internal/run/slurm"
)

// checkSlurm refuses what it can before any input is read.
func (s *scale) checkSlurm(args []string) (err error) {
	if s.tasks < 1 {
		return fmt.Errorf("--slurm is %d; give a number of tasks, such as --slurm 20", s.tasks)
	}
	if slices.Contains(args, "-") {
		return tasksCanRead("-")
	}
	if slices.Contains(args, ":") { // it separates the parts of a heterogeneous job
		return errors.New(`sbatch would drop the lone ":" from the command; write ./: for that file`)
	}
	if s.sbatch, err = slurm.Options(s.sbatch); err != nil {
		return err
	}
	return slurm.Find()
}

func tasksCanRead(path string) error {
	const advice = "save the data to a file that the cluster's nodes can reach, and name that"
	if path == "-" || path == "/dev/stdin" {
		return errors.New("the tasks of --slurm cannot read your standard input; " + advice)
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() || strings.HasPrefix(path, "/dev/fd/") {
		return fmt.Errorf("the tasks of --slurm cannot read %s, which is a pipe or a device; %s", path, advice)
	}
	return nil
}

// checkRun says why a run cannot be done on Slurm, or a task cannot be part of its run.
func (s *scale) checkRun(run folder.Run) error {
	if s.submitted != "" {
		id, err := run.ID()
		if err == nil && id != s.submitted {
			err = errors.New("this task sees another program or other input files than those that were submitted")
		}
		return err
	}
	if s.tasks == 0 {
		return nil
	}
	s.hashes = map[string]string{}
	for _, input := range run.Inputs {
		if err := tasksCanRead(input.Path); err != nil {
			return err
		}
		s.hashes[input.Path] = input.SHA256
	}
	return nil
}

// unchanged names a file that is no longer what the run started with.
func (s *scale) unchanged() error {
	for _, path := range slices.Sorted(maps.Keys(s.hashes)) {
		if hash, _ := hashFile(path); hash != s.hashes[path] {
			return fmt.Errorf("%s has changed since the job was submitted, so its tasks cannot go on; "+
				"put it back and repeat the command, or add --force to start anew", path)
		}
	}
	return nil
}

// onSlurm has a job array do the units that the batch lacks.
func (r *run) onSlurm(ctx context.Context, batch *job.Batch, meter job.Progress) error {
	s := &r.scale
	program, err := os.Executable()
	if err != nil {
		return err
	}
	if s.hashes[program], err = hashFile(program); err != nil {
		return err
	}
	_, total := batch.Kept()
	if s.tasks > total {
		r.tellf("The units of work are only %d, so the array has as many tasks, not %d.", total, s.tasks)
		s.tasks = total
	}
	if meter == nil {
		meter = r.tellProgress
	}
	step, stop := meter(batch.Label, total)
	defer stop()
	shown := 0
	missing := func() []int {
		batch.Refresh()
		for kept, _ := batch.Kept(); shown < kept; shown++ {
			step()
		}
		return batch.Missing(s.tasks)
	}
	return slurm.Job{
		Tasks: s.tasks, Command: append([]string{program}, s.command...), Options: s.sbatch, Work: r.folder.Work(),
		Missing: missing, Check: s.unchanged, Notef: r.tellf,
	}.Run(ctx)
}

// tellProgress is a job.Progress for a log: a line for each tenth of the work.
func (r *run) tellProgress(label string, total int) (step, stop func()) {
	done := 0
	return func() {
		if done++; done*10/total > (done-1)*10/total {
			r.tellf("%s: %d of %d", label, done, total)
		}
	}, func() {}
}

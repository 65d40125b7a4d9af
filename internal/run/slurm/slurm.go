// Package slurm has the shards of a run done by a Slurm job array. It judges a
// task by the results that it kept: Slurm can report success for a canceled job.
package slurm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.org/varicat/internal/run/folder"
)

const (
	mostTries = 3
	stateName = "slurm.json"

	leastPause, mostPause = 250 * time.Millisecond, 30 * time.Second // between looks at the queue
	patience              = 30 * time.Minute                         // with a squeue that fails
	lastLooks             = 4                                        // for tasks that linger once all results are in
)

// Job is work for an array.
type Job struct {
	Tasks   int
	Command []string // what each task runs, in the present directory and with TaskVariable set
	Options []string // as Options returns them
	Work    folder.Work

	Missing func() []int // the tasks, from 1, whose results are not all there
	Check   func() error // says why a lost task would fail again
	Notef   func(format string, args ...any)
}

// state is kept with the work, so that a run which lost its terminal finds its arrays again.
type state struct {
	Tasks  int
	Arrays []array
}

type watcher struct {
	Job
	arrays []array
	queue  []entry
	tries  map[int]int
	latest map[int]array   // in which a task was last submitted
	absent map[int]bool    // at the last look, a task had neither its results nor a place in the queue
	told   map[string]bool // the notes on delays
	silent time.Time       // since when squeue fails
}

// Run submits the job and returns when all results are there. Unless Slurm is
// out of reach, it leaves no task in the queue.
func (j Job) Run(ctx context.Context) error {
	w := &watcher{Job: j, tries: map[int]int{}, latest: map[int]array{}, told: map[string]bool{}}
	if err := w.adopt(ctx); err != nil {
		return err
	}
	err := w.watch(ctx)
	if ctx.Err() == nil && err != nil && !w.silent.IsZero() {
		return fmt.Errorf("%w; the tasks may still run, and the same command finds them again", err)
	}
	if w.cancel(ctx) {
		w.Work.Remove(stateName)
	}
	if err != nil {
		w.Missing() // so that the count of what is kept is fresh
	}
	return err
}

// adopt takes over the tasks that an earlier process left in the queue.
func (w *watcher) adopt(ctx context.Context) error {
	var earlier state
	content, _ := w.Work.Read(stateName)
	_ = json.Unmarshal(content, &earlier) // at worst, work is done twice
	var err error
	if w.queue, err = squeue(ctx, earlier.Arrays); err != nil {
		return fmt.Errorf("cannot tell whether the tasks submitted earlier still run: %w", err)
	}
	if earlier.Tasks != w.Tasks { // their shares are not ours
		w.cancel(ctx)
		w.queue = nil
	}
	for _, e := range w.queue {
		w.latest[e.task], w.tries[e.task] = e.array, 1
		if !slices.Contains(w.arrays, e.array) {
			w.arrays = append(w.arrays, e.array)
			w.Notef("Job %s, submitted earlier, is still in the queue; waiting for it.", e.ID)
		}
	}
	return nil
}

func (w *watcher) watch(ctx context.Context) error {
	start := time.Now()
	for looks := 0; ; {
		// The queue was read first, so a task that has left it has written all it will.
		missing := w.Missing()
		pause := min(max(time.Since(start)/20, leastPause), mostPause)
		switch {
		case len(missing) == 0: // let the tasks close their logs
			if looks++; looks > lastLooks || !slices.ContainsFunc(w.queue, func(e entry) bool { return e.state == "RUNNING" }) {
				return nil
			}
			pause = min(pause, time.Second)
		case w.silent.IsZero():
			if err := w.submitMissing(ctx, missing); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
		if err := w.poll(ctx); err != nil {
			return err
		}
	}
}

// poll reads the queue, and bears with a controller that is busy or restarting.
func (w *watcher) poll(ctx context.Context) error {
	queue, err := squeue(ctx, w.arrays)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil:
		w.queue, w.silent = queue, time.Time{}
	case w.silent.IsZero():
		w.silent = time.Now()
		w.Notef("Cannot read the queue (%v); trying on.", err)
	case time.Since(w.silent) > patience:
		return fmt.Errorf("the queue could not be read for %.0f minutes: %w", patience.Minutes(), err)
	}
	for _, e := range queue {
		if note := e.delay(); note != "" && !w.told[note] {
			w.told[note] = true
			w.Notef("%s", note)
		}
	}
	return nil
}

// submitMissing submits those of the missing tasks that are not in the queue.
func (w *watcher) submitMissing(ctx context.Context, missing []int) error {
	queued, absent := map[int]bool{}, map[int]bool{}
	for _, e := range w.queue {
		queued[e.task] = true
	}
	var due, lost, failed []int
	for _, task := range missing {
		switch {
		case queued[task]:
		case w.tries[task] == 0:
			due = append(due, task)
		case !w.absent[task]: // another machine's files can be slow to appear
			absent[task] = true
		case w.tries[task] < mostTries:
			due, lost = append(due, task), append(lost, task)
		default:
			absent[task], failed = true, append(failed, task)
		}
	}
	w.absent = absent
	if len(failed) == len(missing) { // the others have had their time
		return fmt.Errorf("%s failed %d times. %s", tasksNamed(failed), mostTries, w.logTail(failed[0]))
	}
	if len(lost) > 0 {
		if err := w.Check(); err != nil {
			return err
		}
		w.Notef("Results are missing from %s. %s", tasksNamed(lost), w.logTail(lost[0]))
	}
	if len(due) == 0 {
		return nil
	}
	return w.submit(ctx, due)
}

func (w *watcher) submit(ctx context.Context, tasks []int) error {
	for _, task := range tasks {
		w.tries[task]++
	}
	a, err := w.sbatch(ctx, tasks)
	if err != nil && len(w.arrays) > 0 { // no reason to stop the tasks that run
		w.Notef("Cannot submit %s again: %v", tasksNamed(tasks), err)
		return nil
	} else if err != nil {
		return err
	}
	w.arrays = append(w.arrays, a)
	for _, task := range tasks {
		w.latest[task], w.queue = a, append(w.queue, entry{array: a, task: task})
	}
	content, err := json.Marshal(state{w.Tasks, w.arrays})
	err = errors.Join(err, w.Work.Write(stateName, content))
	w.Notef("Submitted %s of %d as job %s; the logs are in %s", tasksNamed(tasks), w.Tasks, a.ID, w.Work.Dir)
	return err
}

// cancel cancels the arrays that are in the queue, and reports whether it could.
func (w *watcher) cancel(ctx context.Context) bool {
	all, done := true, map[array]bool{}
	for _, e := range w.queue {
		if done[e.array] || e.state == "COMPLETING" {
			continue
		}
		done[e.array] = true
		if err := e.scancel(ctx); err != nil {
			all = false
			w.Notef("Cannot cancel job %s (%v); run 'scancel %[1]s' yourself.", e.ID, err)
		} else {
			w.Notef("Canceled job %s.", e.ID)
		}
	}
	return all
}

// logTail quotes the end of a task's latest log.
func (w *watcher) logTail(task int) string {
	name := logName(w.latest[task].ID, strconv.Itoa(task))
	content, err := w.Work.Read(name)
	if err != nil {
		return fmt.Sprintf("Task %d left no log: it never started, or its node cannot reach the folder.", task)
	}
	path, lines := filepath.Join(w.Work.Dir, name), strings.Split(strings.TrimSpace(string(content)), "\n")
	if lines[0] == "" {
		return fmt.Sprintf("The log %s is empty.", path)
	}
	return fmt.Sprintf("The log %s ends:\n  %s", path, strings.Join(lines[max(0, len(lines)-3):], "\n  "))
}

func tasksNamed(tasks []int) string {
	if len(tasks) == 1 {
		return "task " + ranges(tasks)
	}
	return "tasks " + ranges(tasks)
}

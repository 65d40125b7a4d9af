package varicat

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.org/varicat/internal/format/table"
	"example.org/varicat/internal/lab/task"
	"example.org/varicat/internal/report/figure"
	"example.org/varicat/model"
	"example.org/varicat/plan"
	"example.org/varicat/sim"
	"example.org/varicat/study"
)

const mostSteps = 1_000_000

// SearchOptions are what design and teach share: where a search starts, how long
// it goes on, and where the study that it finds is written. Without Save, Out
// or Stdout, that study is only in the Result.
type SearchOptions struct {
	Condition string `flag:"condition" value:"name" help:"use only the condition of this name"`
	Save      string `flag:"save" value:"file" help:"write the new study to this file"`
	Steps     int    `flag:"steps" help:"changes that the longest search tries"`
}

// studySearch is one run of design or teach.
type studySearch struct {
	SearchOptions
	name, source string // of the new study's file by default, and of the study as written
}

// study loads the study as written, and the part of it that the search works on.
func (f *studySearch) study(r *run) (whole, part *study.Study, err error) {
	if r.out == "" && !r.holds() {
		f.Save = cmp.Or(f.Save, f.name)
	}
	if err := cmp.Or(inRange("--steps", f.Steps, 1, mostSteps), f.checkSave(r)); err != nil {
		return nil, nil, err
	}
	if whole, err = r.study(f.source); err == nil {
		part, err = conditionOf(whole, f.Condition)
	}
	return whole, part, err
}

// checkSave refuses, before the search, a file that could not be written after it.
func (f *studySearch) checkSave(r *run) error {
	if f.Save == "" {
		return nil
	}
	if f.Save == "-" {
		return errors.New("--save takes the name of a file, as standard output has the table")
	}
	there, err := os.Stat(f.Save)
	if err != nil {
		if err := create(f.Save, nil, false); err != nil {
			return err
		}
		return os.Remove(f.Save)
	}
	source, err := os.Stat(f.source)
	switch {
	case there.IsDir():
		return fmt.Errorf("%s is a folder; give --save a file, such as %s", f.Save, filepath.Join(f.Save, f.name))
	case err == nil && os.SameFile(source, there):
		return fmt.Errorf("%s is the study that the search starts from; give --save another file", f.Save)
	case !r.force:
		return fmt.Errorf("%s exists; name another file with --save, or add --force to replace it", f.Save)
	}
	return nil
}

// populations is who.populations, with enough learners for the search and as many
// fresh ones. It makes sure that the folder of -o can take the study.
func (f *studySearch) populations(r *run, who *PopulationOptions, written *sim.Design, specs []model.Spec, fresh int) ([]plan.Population, error) {
	all, err := who.populations(r, written, specs, 2*fresh)
	if err == nil && r.folder != nil {
		err = r.folder.MayWrite(f.name)
		// Unlike other results, not even the same run replaces it: people edit it before they use it.
		path := filepath.Join(r.out, f.name)
		if _, missing := os.Lstat(path); err == nil && missing == nil && !r.force {
			err = fmt.Errorf("%s exists, and may have been edited; give -o another folder, or add --force to replace it", path)
		}
	}
	if err != nil {
		return nil, err
	}
	for _, p := range all {
		if n := len(p.Learners); n == 1 {
			r.notef("%s has one learner, who serves for the search and for its test: only the orders and responses are fresh.", p.Name())
		} else if p.Drawn == 0 || n < 2*fresh {
			r.notef("Of %s's learners the search meets %d, and the gain is measured on the other %d.", p.Name(), n-n/2, n/2)
		}
	}
	return all, nil
}

// finding is what a search has to show.
type finding interface {
	Table() *table.Table
	Words() string
	Figures() []*figure.Figure
}

func (f *studySearch) show(r *run, found finding, s *study.Study) error {
	if err := r.print(found.Table()); err != nil {
		return err
	}
	r.answer(found.Words())
	if err := r.draw(found.Figures); err != nil {
		return err
	}
	return f.write(r, s)
}

// write puts a study into the Result, the folder of -o and the file of --save.
func (f *studySearch) write(r *run, s *study.Study) (err error) {
	if r.result.Study, err = f.text(s, f.name); err != nil {
		return err
	}
	path := filepath.Join(r.out, f.name)
	if r.folder != nil {
		text, err := f.text(s, path)
		if err != nil {
			return err
		}
		err = r.folder.Write(f.name, func(w io.Writer) error {
			_, err := w.Write(text)
			return err
		})
		if err != nil {
			return err
		}
	}
	if f.Save != "" {
		path = f.Save
		text, err := f.text(s, path)
		if err == nil {
			err = create(path, text, r.force)
		}
		if err != nil {
			return keepResults(err)
		}
	}
	if r.folder != nil || f.Save != "" {
		r.tellf("The new study is %s.", path)
	}
	if s.Browser == nil {
		if _, err := task.New(s, nil); err != nil {
			r.notef("Like the study as written, it needs a browser section before people can do it; 'varicat serve' prints one to start from.")
		}
	}
	return nil
}

// text is the study's file for a path, from which it still finds its pictures or sounds.
func (f *studySearch) text(s *study.Study, path string) ([]byte, error) {
	if s.Browser == nil {
		return s.Marshal()
	}
	s = s.Clone()
	for _, files := range []*string{&s.Browser.Images, &s.Browser.Audio} {
		if *files == "" || filepath.IsAbs(*files) {
			continue
		}
		moved, err := filepath.Abs(filepath.Join(filepath.Dir(f.source), *files))
		home, homeErr := filepath.Abs(filepath.Dir(path))
		if err = cmp.Or(err, homeErr); err == nil {
			moved, err = filepath.Rel(home, moved)
		}
		if err != nil {
			return nil, err
		}
		*files = filepath.ToSlash(moved)
	}
	return s.Marshal()
}

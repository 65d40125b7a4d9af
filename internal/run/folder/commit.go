package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	replacedSuffix = "-replaced" // of the folder, beside the staging one, to which the earlier files move
	rescuedPrefix  = "new-results-"
)

// Commit puts the staged files and run.json in the place of the earlier run's
// files. Used adds to the record's settings. If it cannot, the earlier files stay
// whole, and the new ones are left in a folder that the error names. Wherever a
// kill stops it, the folder has the files of one run only, a record that says
// whose they are, and a run.json only if all its files are there.
func (f *Folder) Commit(used map[string]any) error {
	if err := f.writeRecord(used); err != nil {
		return err
	}
	if err := f.findRunFiles(); err != nil { // the folder may have changed during the work
		return f.rescue(err)
	}
	for _, name := range f.record.Files {
		if err := f.MayWrite(name); err != nil {
			return f.rescue(err)
		}
	}
	if err := os.MkdirAll(f.staging+replacedSuffix, 0o777); err != nil {
		return f.rescue(f.cannotWrite(err))
	}
	var done []move
	for _, m := range f.moves() {
		switch err := os.Rename(m.from, m.to); {
		case err == nil:
			done = append(done, m)
		case !m.ifPresent || !errors.Is(err, fs.ErrNotExist):
			return f.undo(done, fmt.Errorf("cannot replace %s (%w); if a program such as Excel has it open, close it and repeat the command",
				f.path(filepath.Base(m.from)), Plain(err)))
		}
	}
	f.dropStaging()
	f.dropWork()
	return nil
}

type move struct {
	from, to  string
	ifPresent bool
}

// moves lists the renames that replace the earlier files. None deletes anything, so all can be undone.
func (f *Folder) moves() []move {
	record, pending := f.path(recordName), f.path(pendingName)
	moves := []move{{record, pending, true}}
	for _, name := range slices.Concat(f.earlier, f.record.Files, []string{pendingName}) {
		moves = append(moves, move{f.path(name), filepath.Join(f.staging+replacedSuffix, name), true})
	}
	moves = append(moves, move{from: filepath.Join(f.staging, recordName), to: pending})
	for _, name := range f.record.Files {
		if name != recordName {
			moves = append(moves, move{from: filepath.Join(f.staging, name), to: f.path(name)})
		}
	}
	return append(moves, move{from: pending, to: record})
}

func (f *Folder) undo(done []move, cause error) error {
	for _, m := range slices.Backward(done) {
		if os.Rename(m.to, m.from) != nil {
			return cause // the folder is as a kill would leave it
		}
	}
	return f.rescue(cause)
}

// rescue turns the staged files, which are complete, into a result folder of their own.
func (f *Folder) rescue(cause error) error {
	rescued := f.path(rescuedPrefix + strings.TrimPrefix(filepath.Base(f.staging), stagingPrefix))
	if os.Rename(f.staging, rescued) != nil {
		return cause
	}
	return fmt.Errorf("%w. Nothing was replaced, and this run's results are in %s", cause, rescued)
}

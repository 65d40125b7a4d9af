package folder

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	workPrefix = "unfinished-"
	partSuffix = ".part"

	// LogSuffix ends the name of a file in a Work that is for reading, and no loss if removed.
	LogSuffix = ".log"
)

// Work is the place inside a result folder where one run keeps what it has done
// so far. Processes on several machines may use it at once: it takes no locks,
// which shared file systems often lack, and a file appears whole or not at all.
type Work struct {
	Dir    string // exists once something was written
	RunID  string
	folder *Folder
}

// Work returns the run's place for unfinished work. Commit removes it.
func (f *Folder) Work() Work {
	return Work{f.path(workPrefix + f.record.ID[:16]), f.record.ID, f}
}

// List names the files.
func (w Work) List() []string { return filesOf(w.Dir) }

// Read returns a file's content.
func (w Work) Read(name string) ([]byte, error) { return os.ReadFile(filepath.Join(w.Dir, name)) }

// Remove removes a file if it can.
func (w Work) Remove(name string) { _ = os.Remove(filepath.Join(w.Dir, name)) }

// Write writes a file so that it outlasts a crash.
func (w Work) Write(name string, content []byte) error {
	f := w.folder
	if _, err := os.Stat(filepath.Join(w.Dir, recordName)); errors.Is(err, fs.ErrNotExist) {
		if !f.repeat && readRecord(f.path(recordName)).ID == w.RunID {
			return nil // another process has finished the run meanwhile
		}
		if err := w.create(); err != nil {
			return f.cannotWrite(err)
		}
	}
	if err := w.put(name, content); err != nil {
		return f.cannotWrite(err)
	}
	return nil
}

// create makes the place, with a record that says whose it is.
func (w Work) create() error {
	owner, err := json.MarshalIndent(record{Format: recordFormat, ID: w.RunID, Run: w.folder.record.Run}, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(w.Dir, 0o777); err != nil {
		return err
	}
	return w.put(recordName, owner)
}

func (w Work) put(name string, content []byte) error {
	part := filepath.Join(w.Dir, rand.Text()+partSuffix)
	file, err := os.Create(part)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(part, filepath.Join(w.Dir, name))
	}
	if err != nil {
		_ = os.Remove(part)
	}
	return err
}

// filesOf names the whole files in a place for work, apart from its record.
func filesOf(dir string) []string {
	entries, _ := os.ReadDir(dir) // what cannot be read is done again
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); name != recordName && !strings.HasSuffix(name, partSuffix) {
			names = append(names, name)
		}
	}
	return names
}

// otherWork finds the places of other runs.
func (f *Folder) otherWork() []string {
	ours := regexp.MustCompile("^" + workPrefix + "[0-9a-f]{16}$")
	entries, _ := os.ReadDir(f.dir) // survey has reported any error
	var dirs []string
	for _, entry := range entries {
		if dir := f.path(entry.Name()); entry.IsDir() && ours.MatchString(entry.Name()) && dir != f.Work().Dir {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func holdsWork(dir string) bool {
	return slices.ContainsFunc(filesOf(dir), func(name string) bool { return !strings.HasSuffix(name, LogSuffix) })
}

// checkOtherWork refuses a folder that a different run has yet to finish.
func (f *Folder) checkOtherWork() error {
	if f.force || holdsWork(f.Work().Dir) { // a run that got in may go on
		return nil
	}
	for _, dir := range f.otherWork() {
		if holdsWork(dir) {
			return fmt.Errorf("%s holds the unfinished work of a different run (%s); repeat that run to finish it, choose another folder, or add --force to drop that work",
				f.dir, f.record.difference(readRecord(filepath.Join(dir, recordName)).Run))
		}
	}
	return nil
}

// dropWork removes the run's own place, and those of others that it may.
func (f *Folder) dropWork() {
	removeAll(f.Work().Dir)
	for _, dir := range f.otherWork() {
		if f.force || !holdsWork(dir) {
			removeAll(dir)
		}
	}
}

// Package folder keeps the result folder of a run. Files are written to a
// hidden folder inside it, and take their places only when all are complete.
// Until then, the work done so far may be kept there too.
package folder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofrs/flock"

	"example.org/varicat/internal/run/private"
)

// ReportName is the name of the report's file.
const ReportName = "report.html"

const (
	recordName    = "run.json"
	stagingPrefix = ".varicat-staging-"
	// pendingName holds the record while the files take their places.
	pendingName = ".varicat-pending.json"
)

// Folder is a result folder that is being written.
type Folder struct {
	dir, staging string
	lock         *flock.Flock // nil in a shard
	force        bool
	created      bool // dir did not exist before
	private      bool
	inputs       []os.FileInfo
	earlier      []string // the files of the run that dir holds
	repeat       bool     // that run is this one

	mu     sync.Mutex
	record record
}

// Open prepares dir for the results of run, and keeps other runs out until Discard.
// Unless force is set, it refuses a folder in which the results or unfinished work
// of another run, or anyone's files, could be lost. It never lets the run's inputs be lost.
func Open(dir string, run Run, force bool) (*Folder, error) { return open(dir, run, force, false) }

// Join is Open for a shard, which shares the folder with others and writes only to its Work.
func Join(dir string, run Run, force bool) (*Folder, error) { return open(dir, run, force, true) }

func open(dir string, run Run, force, shared bool) (*Folder, error) {
	id, err := run.ID()
	if err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, force: force, record: record{Format: recordFormat, ID: id, Run: run}}
	for _, input := range run.Inputs {
		if info, err := os.Stat(input.Path); err == nil {
			f.inputs = append(f.inputs, info)
		}
	}
	info, err := os.Stat(dir)
	if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; -o takes the name of a folder", dir)
	}
	f.created = err != nil
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, f.cannotWrite(err)
	}
	if !shared {
		if err := f.claim(); err != nil {
			return nil, err
		}
	}
	if err := f.check(); err != nil {
		f.dropStaging()
		f.release()
		return nil, err
	}
	return f, nil
}

// Write stages the file that write makes. It may be called from several goroutines.
func (f *Folder) Write(name string, write func(io.Writer) error) error {
	if !filepath.IsLocal(name) || name != filepath.Base(name) {
		return fmt.Errorf("%q cannot be the name of a result's file", name)
	}
	if err := f.checkNotInput(name); err != nil {
		return err
	}
	file, err := f.create(filepath.Join(f.staging, name))
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", f.path(name), Plain(err))
	}
	defer file.Close()
	if err := write(file); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return f.cannotWrite(err)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.record.Files = append(f.record.Files, name)
	return nil
}

func (f *Folder) create(path string) (*os.File, error) {
	if f.private {
		return private.Create(path)
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func (f *Folder) writeRecord(used map[string]any) error {
	slices.Sort(f.record.Files)
	whole := f.record
	whole.Settings = map[string]any{}
	maps.Copy(whole.Settings, f.record.Settings)
	maps.Copy(whole.Settings, used)
	return f.Write(recordName, func(w io.Writer) error {
		out := json.NewEncoder(w)
		out.SetIndent("", "  ")
		out.SetEscapeHTML(false)
		return out.Encode(whole)
	})
}

// Private makes the files that are written from now on readable by their owner alone.
func (f *Folder) Private() { f.private = true }

// Discard drops whatever was not committed, except for kept work.
func (f *Folder) Discard() {
	if f.lock == nil { // other processes may be about to write, so even what is empty stays
		return
	}
	f.dropStaging()
	if work := f.Work().Dir; len(filesOf(work)) == 0 {
		_ = os.Remove(filepath.Join(work, recordName))
		_ = os.Remove(work)
	}
	if f.release(); f.created {
		_ = os.Remove(f.dir) // fails, rightly, unless it is empty
	}
}

func (f *Folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *Folder) cannotWrite(err error) error {
	return fmt.Errorf("cannot write to the folder %s: %w", f.dir, Plain(err))
}

// Plain strips the system call and the path from an error of package os.
func Plain(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}

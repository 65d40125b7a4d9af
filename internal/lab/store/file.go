package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	codes "modernc.org/sqlite/lib"

	"example.org/varicat/internal/run/private"
)

// file is the database file, open for writing. It can tell when anything else has changed it.
type file struct {
	*connection
	path string

	main, log   os.FileInfo // as this process last left them
	dataVersion int64       // changes when another connection commits
	commits     int64
}

// openFile creates the file if it is missing, and migrates it if it is old. It
// checks all that it can before it changes anything.
func openFile(path string, note func(string)) (*file, error) {
	if err := create(path); err != nil && !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	if err := checkLog(path); err != nil {
		return nil, err
	}
	// In WAL mode only synchronous=FULL syncs each commit, and on macOS only
	// fullfsync makes a sync reach the disk (sqlite.org/pragma.html). Without
	// automatic checkpoints, the main file changes only in file.checkpoint.
	c, err := connectTo(path, "mode=rw&_busy_timeout=5000&_foreign_keys=1&_synchronous=FULL&_pragma=fullfsync(1)&_pragma=wal_autocheckpoint(0)")
	if hasCode(err, codes.SQLITE_NOTADB) {
		return nil, errForeign
	} else if err != nil {
		return nil, err
	}
	f := &file{connection: c, path: path}
	if err := f.start(note); err != nil {
		return nil, errors.Join(err, c.close())
	}
	return f, nil
}

// create makes an empty file that only its owner can read. It leaves an existing
// one alone, as closing that would drop this process's locks on it.
func create(path string) error {
	f, err := private.Create(path)
	if err != nil {
		return cannotCreate(err)
	}
	return f.Close()
}

func cannotCreate(err error) error {
	if e, ok := errors.AsType[*os.PathError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot create the file: %w", err)
}

func (f *file) start(note func(string)) error {
	format, err := f.format()
	if err != nil {
		return err
	}
	if err := private.Ensure(f.path); err != nil {
		return err
	}
	if format > 0 && format < newest {
		// This fails while any other program has the log open, such as an older server.
		if err := f.exec("PRAGMA journal_mode = DELETE"); err != nil {
			return fmt.Errorf("the database needs a new format, but another program is using it; stop that first: %w", err)
		}
		kept, err := f.keepCopy(fmt.Sprintf("%s.format%d", f.path, format))
		if err != nil {
			return fmt.Errorf("cannot keep a copy before changing its format: %w", err)
		}
		note(fmt.Sprintf("%s now has format %d. A copy for older releases of varicat is in %s.", f.path, newest, kept))
	}
	// On Windows, SQLite would give these the folder's permissions. It takes an empty one as new.
	for _, ending := range []string{"-wal", "-shm"} {
		if err := private.Ensure(f.path + ending); err != nil {
			return err
		}
	}
	if err := f.exec("PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	if format < newest {
		if err := f.migrate(format); err != nil {
			return err
		}
	}
	err = f.transact(func(c *connection) error {
		return c.exec(fmt.Sprintf("UPDATE identity SET mark = '%s'; UPDATE commits SET mark = '%[1]s', count = 0", rand.Text()))
	})
	if err == nil {
		err = errors.Join(f.exec("PRAGMA wal_checkpoint(TRUNCATE)"), f.scan("PRAGMA data_version", &f.dataVersion))
	}
	if err == nil {
		f.main, err = os.Stat(f.path)
	}
	if err == nil {
		f.log, err = os.Stat(f.path + "-wal")
	}
	return err
}

// commit makes a change, and returns when it is on disk.
func (f *file) commit(change func(*connection) error) error {
	err := f.transact(func(c *connection) error {
		if err := change(c); err != nil {
			return err
		}
		return c.exec("UPDATE commits SET count = ?", f.commits+1)
	})
	if err == nil {
		f.commits++
	}
	return err
}

// checkpoint reports whether all of the log is now in the main file. A reader
// can hold some back, and the data are then safe in the log.
func (f *file) checkpoint() bool {
	var busy, logged, folded int
	err := f.scan("PRAGMA wal_checkpoint(PASSIVE)", &busy, &logged, &folded)
	// The file's new time and size are taken for ours only if the disk has our last commit.
	var commits int64
	if now, err := os.Stat(f.path); err == nil && os.SameFile(now, f.main) &&
		f.exec("PRAGMA shrink_memory") == nil && f.scan("SELECT count FROM commits", &commits) == nil && commits == f.commits {
		f.main = now
	}
	return err == nil && busy == 0 && folded == logged
}

// isOurs reports whether the path still leads to this file, and nothing else has written to it.
func (f *file) isOurs() bool {
	main, err := os.Stat(f.path)
	if err != nil || !os.SameFile(main, f.main) || main.Size() != f.main.Size() || !main.ModTime().Equal(f.main.ModTime()) {
		return false
	}
	if log, err := os.Stat(f.path + "-wal"); err != nil || !os.SameFile(log, f.log) {
		return false
	}
	var version int64
	return f.scan("PRAGMA data_version", &version) == nil && version == f.dataVersion
}

// keepCopy writes the database to a new file with about the given name, and
// returns the name. The file appears whole or not at all.
func (c *connection) keepCopy(name string) (string, error) {
	partial, err := filepath.Abs(name + ".partial")
	if err != nil {
		return "", err
	}
	os.Remove(partial)
	os.Remove(partial + "-journal")
	defer os.Remove(partial)
	out, err := private.Create(partial)
	if err != nil {
		return "", err
	}
	if err := errors.Join(c.exec("VACUUM INTO ?", partial), out.Sync(), out.Close()); err != nil {
		return "", err
	}
	name = unusedName(name)
	return name, rename(partial, name)
}

// target follows a symbolic link, as SQLite keeps its log beside the file itself.
func target(path string) string {
	if _, err := os.Readlink(path); err == nil {
		if file, err := filepath.EvalSymlinks(path); err == nil {
			return file
		}
	}
	return path
}

func unusedName(name string) string {
	free := name
	for n := 2; exists(free); n++ {
		free = fmt.Sprintf("%s-%d", name, n)
	}
	return free
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// rename also syncs the folder, where the system allows it.
func rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(to)); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
	return nil
}

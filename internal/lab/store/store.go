// Package store keeps an experiment's data in one SQLite file. A write returns
// only when it is on disk.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

const (
	applicationID = 0x56434154 // "VCAT", in the file's header
	version       = 1
)

//go:embed schema.sql
var schema string

// Store is a database that is open for writing. One process at a time can hold it.
type Store struct {
	*Reader
	ID string // random, and fixed for the life of the file

	path     string
	db, lock *sql.DB
	conn     *sql.Conn // db's only one, held by commitLoop
	writer   *statements
	writes   chan write
	closing  chan struct{}
	closed   chan struct{}
}

// Open opens the database at path, and creates it if it is missing.
func Open(path string) (_ *Store, err error) {
	s := &Store{path: path, writes: make(chan write), closing: make(chan struct{}), closed: make(chan struct{})}
	defer func() {
		if err != nil {
			_ = s.release()
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	if err := s.takeLock(); err != nil {
		return nil, err
	}
	// In WAL mode only synchronous=FULL syncs each commit, and on macOS only
	// fullfsync makes a sync reach the disk (sqlite.org/pragma.html).
	s.db, err = create(path, "_busy_timeout=5000&_foreign_keys=1&_synchronous=FULL&_pragma=fullfsync(1)")
	if err != nil {
		return nil, err
	}
	if err := s.prepare(); err != nil {
		return nil, err
	}
	if s.Reader, err = OpenReader(path); err != nil {
		return nil, err
	}
	if s.conn, err = s.db.Conn(context.Background()); err != nil {
		return nil, errors.Join(err, s.Reader.Close())
	}
	s.writer = newStatements(s.conn)
	go s.commitLoop()
	return s, nil
}

// takeLock keeps a second server out. The lock is SQLite's own, on an empty
// file, so it works on every system and ends with the process.
func (s *Store) takeLock() error {
	lock, err := create(s.path+"-lock", "_journal_mode=OFF")
	if err != nil {
		return err
	}
	if _, err := lock.Exec("BEGIN EXCLUSIVE"); err != nil {
		lock.Close()
		if hasCode(err, codes.SQLITE_BUSY) {
			return errors.New("another varicat serve is using this database; stop it, or give another --db")
		}
		return err
	}
	s.lock = lock
	return nil
}

// prepare lays out an empty file, and checks any other before changing it.
func (s *Store) prepare() error {
	switch err := checkVersion(s.db); {
	case errors.Is(err, errEmpty):
		_, err := s.db.Exec(fmt.Sprintf("BEGIN; %s; INSERT INTO identity VALUES ('%s'); PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
			schema, rand.Text(), applicationID, version))
		if err != nil {
			return err
		}
	case err != nil:
		return err
	}
	// SQLite gives its log the permissions of the database.
	if err := os.Chmod(s.path, 0o600); err != nil {
		return err
	}
	if _, err := s.db.Exec("PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return s.db.QueryRow("SELECT id FROM identity").Scan(&s.ID)
}

var (
	errEmpty   = errors.New("the file is empty")
	errForeign = errors.New("this is not a database of varicat serve; give another --db")
)

func checkVersion(db *sql.DB) error {
	var id, found, tables int
	err := db.QueryRow("SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version").
		Scan(&id, &found, &tables)
	switch {
	case hasCode(err, codes.SQLITE_NOTADB):
		return errForeign
	case err != nil:
		return err
	case id == 0 && tables == 0:
		return errEmpty
	case id != applicationID:
		return errForeign
	case found != version:
		return fmt.Errorf("the database has version %d, and this varicat knows version %d; install a newer varicat", found, version)
	}
	return nil
}

// Close finishes the commit under way, and leaves all the data in the one file.
func (s *Store) Close() error {
	close(s.closing)
	<-s.closed
	s.Reader.Close()
	s.writer.close()
	s.conn.Close()
	// Out of WAL mode, the file can be read without making files beside it. This
	// fails while an export is reading, and then the log simply stays.
	_, _ = s.db.Exec("PRAGMA journal_mode = DELETE")
	return s.release()
}

func (s *Store) release() (err error) {
	if s.db != nil {
		err = s.db.Close()
	}
	if s.lock != nil {
		s.lock.Close()
		os.Remove(s.path + "-lock")
	}
	return err
}

// create opens one connection to a file which, if new, only its owner can read.
func create(path, options string) (*sql.DB, error) {
	// An existing file is left alone: closing it would drop this process's locks on it.
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = f.Close()
	}
	if err != nil && !errors.Is(err, os.ErrExist) {
		return nil, fmt.Errorf("cannot create the file: %w", errors.Unwrap(err))
	}
	return connect(path, "mode=rw&"+options, 1)
}

func connect(path, options string, connections int) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	db, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

// IsFull reports whether err means that the disk is full.
func IsFull(err error) bool { return hasCode(err, codes.SQLITE_FULL) }

func hasCode(err error, primary int) bool {
	e, ok := errors.AsType[*sqlite.Error](err)
	return ok && e.Code()&0xff == primary
}

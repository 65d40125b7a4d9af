package store

import (
	"database/sql"
	"errors"
	"time"
)

const (
	largestGroup = 256
	// After this long without a write the log is folded into the main file, so
	// that a copy of that file alone, made between participants, is complete.
	idleCheckpoint = 5 * time.Second
)

// write is a change that waits for its commit. It may be run more than once.
type write struct {
	apply func(*transaction) error
	done  chan error
}

// transaction prepares each statement once for a whole group of writes.
type transaction struct {
	*sql.Tx
	prepared map[string]*sql.Stmt
}

func (t *transaction) exec(query string, args ...any) (err error) {
	stmt := t.prepared[query]
	if stmt == nil {
		if stmt, err = t.Prepare(query); err != nil {
			return err
		}
		t.prepared[query] = stmt
	}
	_, err = stmt.Exec(args...)
	return err
}

// commit makes a change, and returns when it is on disk.
func (s *Store) commit(apply func(*transaction) error) error {
	w := write{apply, make(chan error, 1)}
	select {
	case s.writes <- w:
		return <-w.done
	case <-s.closing:
		return errors.New("the database is closed")
	}
}

// commitLoop gives all the writes that arrived during one sync the next one to share.
func (s *Store) commitLoop() {
	defer close(s.closed)
	idle := time.NewTimer(idleCheckpoint)
	for {
		select {
		case first := <-s.writes:
			s.commitGroup(s.waiting(first))
			idle.Reset(idleCheckpoint)
		case <-idle.C:
			_, _ = s.db.Exec("PRAGMA wal_checkpoint(PASSIVE)") // if it fails, the data are safe in the log
		case <-s.closing:
			return
		}
	}
}

func (s *Store) waiting(first write) []write {
	group := []write{first}
	for len(group) < largestGroup {
		select {
		case w := <-s.writes:
			group = append(group, w)
		default:
			return group
		}
	}
	return group
}

func (s *Store) commitGroup(group []write) {
	err := s.transact(group)
	for i, w := range group {
		if err != nil && len(group) > 1 { // one person's failure must not be everyone's
			w.done <- s.transact(group[i : i+1])
		} else {
			w.done <- err
		}
	}
}

func (s *Store) transact(group []write) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	t := &transaction{tx, map[string]*sql.Stmt{}}
	for _, w := range group {
		if err := w.apply(t); err != nil {
			return err
		}
	}
	return tx.Commit()
}

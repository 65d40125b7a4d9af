package store

import (
	"errors"
	"time"
)

const (
	largestGroup = 256
	// This long after a write the log is folded into the main file, so that a
	// copy of that file alone lacks no more than the last second.
	checkpointAfter = time.Second
)

// write is a change that waits for its commit. It may be run more than once.
type write struct {
	apply func(*statements) error
	done  chan error
}

// commit makes a change, and returns when it is on disk.
func (s *Store) commit(apply func(*statements) error) error {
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
	var checkpoint <-chan time.Time // nil while the main file has everything
	for {
		select {
		case first := <-s.writes:
			s.commitGroup(s.waiting(first))
			if checkpoint == nil {
				checkpoint = time.After(checkpointAfter)
			}
		case <-checkpoint:
			if checkpoint = nil; !s.checkpoint() {
				checkpoint = time.After(checkpointAfter)
			}
		case <-s.closing:
			return
		}
	}
}

// checkpoint reports whether all of the log is now in the main file. A reader
// can hold some back, and the data are then safe in the log.
func (s *Store) checkpoint() bool {
	var busy, logged, folded int
	err := s.writer.each("PRAGMA wal_checkpoint(PASSIVE)", nil, []any{&busy, &logged, &folded}, func() {})
	return err == nil && busy == 0 && folded == logged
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

func (s *Store) transact(group []write) (err error) {
	defer func() {
		if err != nil {
			_ = s.writer.exec("ROLLBACK") // SQLite may have done so already
		}
	}()
	if err := s.writer.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	for _, w := range group {
		if err := w.apply(s.writer); err != nil {
			return err
		}
	}
	return s.writer.exec("COMMIT")
}

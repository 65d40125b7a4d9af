package store

import (
	"context"
	"database/sql"
	"sync"
)

// statements runs queries, and prepares each only once: parsing one costs more than running it.
type statements struct {
	db       preparer
	mu       sync.Mutex
	prepared map[string]*sql.Stmt
}

type preparer interface {
	PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
}

func newStatements(db preparer) *statements {
	return &statements{db: db, prepared: map[string]*sql.Stmt{}}
}

func (s *statements) get(query string) (_ *sql.Stmt, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.prepared[query] == nil {
		s.prepared[query], err = s.db.PrepareContext(context.Background(), query)
	}
	return s.prepared[query], err
}

// close is needed for an [sql.Conn], whose statements would keep its file open.
func (s *statements) close() {
	for _, stmt := range s.prepared {
		if stmt != nil {
			stmt.Close()
		}
	}
}

func (s *statements) exec(query string, args ...any) error {
	stmt, err := s.get(query)
	if err == nil {
		_, err = stmt.Exec(args...)
	}
	return err
}

// each scans every row of a query into the same places, and calls visit after each.
func (s *statements) each(query string, args, into []any, visit func()) error {
	stmt, err := s.get(query)
	if err != nil {
		return err
	}
	rows, err := stmt.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		visit()
	}
	return rows.Err()
}

package server

import (
	"crypto/sha256"
	"errors"
	"maps"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"example.org/varicat/internal/lab/store"
	"example.org/varicat/internal/lab/task"
)

// A token is made by the participant's browser, and is the only key to the
// record. The database holds its hash. Since the browser makes it, a request to
// join can be repeated without making a second person.
type tokenHash [sha256.Size]byte

const tokenLength = 64

var errUnknown = refusal{http.StatusUnauthorized, "The server does not know this participant."}

func bearer(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

func tokenOf(r *http.Request) (tokenHash, error) {
	if len(bearer(r)) != tokenLength {
		return tokenHash{}, errUnknown
	}
	return sha256.Sum256([]byte(bearer(r))), nil
}

// session spares a person's requests the replay of their schedule. The database stays the truth.
type session struct {
	person  store.Person
	limiter *rate.Limiter
	used    time.Time // guarded by sessions.mu

	mu       sync.Mutex
	progress *task.Progress // nil if it must be replayed
	events   int
}

type sessions struct {
	mu      sync.Mutex
	byToken map[tokenHash]*session
	swept   time.Time
}

// get returns the token's session. If there is none it adopts fresh, which may be nil.
func (all *sessions) get(token tokenHash, fresh *session, now time.Time) *session {
	all.mu.Lock()
	defer all.mu.Unlock()
	if now.Sub(all.swept) > time.Hour {
		maps.DeleteFunc(all.byToken, func(_ tokenHash, s *session) bool { return now.Sub(s.used) > time.Hour })
		all.swept = now
	}
	if all.byToken[token] == nil && fresh != nil {
		all.byToken[token] = fresh
	}
	s := all.byToken[token]
	if s != nil {
		s.used = now
	}
	return s
}

// session returns the session of the person who sent a request.
func (s *Server) session(r *http.Request) (*session, error) {
	token, err := tokenOf(r)
	if err != nil {
		return nil, err
	}
	found := s.sessions.get(token, nil, s.now())
	if found == nil {
		person, err := s.db.Find(token[:])
		if errors.Is(err, store.ErrUnknown) {
			return nil, errUnknown
		} else if err != nil {
			return nil, err
		}
		found = s.sessions.get(token, &session{person: person, limiter: rate.NewLimiter(personRate, personBurst)}, s.now())
	}
	if !found.limiter.AllowN(s.now(), 1) {
		return nil, errBusy
	}
	return found, nil
}

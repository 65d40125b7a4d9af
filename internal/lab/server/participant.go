package server

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.org/varicat/internal/lab/store"
	"example.org/varicat/internal/lab/task"
)

func (s *Server) config(r *http.Request) (any, error) {
	t := s.task
	if n, err := strconv.Atoi(r.URL.Query().Get("wording")); err == nil && s.wordings[n] != nil {
		t = s.wordings[n]
	}
	return t.Config(s.db.ID), nil
}

// join gives the token a record of its own. A recruiting id opens no other
// record, and the reply does not tell whether the id has been seen.
func (s *Server) join(r *http.Request) (any, error) {
	var body struct {
		ID, Preview string
		Wording     int
	}
	token, err := tokenOf(r)
	if err != nil {
		return nil, err
	}
	if !s.addresses.allow(r, s.now()) {
		return nil, errBusy
	}
	switch err := decode(r, &body); {
	case err != nil:
		return nil, err
	case len(body.ID) > maxID || strings.ContainsFunc(body.ID, unicode.IsControl):
		return nil, refusal{http.StatusBadRequest, "The participant id in the link is not valid."}
	case body.Preview != "" && !same(body.Preview, s.PreviewKey()):
		return nil, refusal{http.StatusForbidden, "This preview link is not valid."}
	case s.wordings[body.Wording] == nil:
		return nil, refusal{http.StatusConflict, "The study has changed since this page was opened."}
	}
	// A seed of 15 digits survives a spreadsheet.
	person := store.Person{RecruitingID: body.ID, Preview: body.Preview != "", Seed: rand.Int64N(1e15), Wording: body.Wording}
	if person.Preview {
		person.RecruitingID = ""
	}
	if err := s.admit(token, person); err != nil {
		return nil, err
	}
	session, err := s.session(r)
	if err != nil {
		return nil, err
	}
	return s.update(session, nil)
}

// admit gives a person a cell and a record, unless the token has one already.
func (s *Server) admit(token tokenHash, p store.Person) (err error) {
	census, now := s.censusOf(p), s.now()
	p.Started = now.UnixMilli()
	census.reserve(&p, now)
	if p, err = s.db.Join(token[:], p); err != nil {
		p.ID = 0
	}
	census.settle(p)
	return s.health.saved(err, now)
}

func (s *Server) censusOf(p store.Person) *census {
	if p.Preview {
		return s.previews
	}
	return s.census
}

func (s *Server) save(r *http.Request) (any, error) {
	session, err := s.session(r)
	if err != nil {
		return nil, err
	}
	var body struct{ Entries []task.Entry }
	if err := decode(r, &body); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(body.Entries, malformed) {
		return nil, errMalformed
	}
	return s.update(session, body.Entries)
}

func malformed(e task.Entry) bool {
	return e.Answer != nil && (len(e.Answer.Key) > maxWord || e.Answer.RT != nil && *e.Answer.RT < 0) ||
		e.Event != nil && (max(len(e.Event.ID), len(e.Event.Kind)) > maxWord || len(e.Event.Value) > maxValue || e.Event.Trial < 1)
}

// update saves the entries, and only then returns the state, with any label that they earn.
func (s *Server) update(session *session, entries []task.Entry) (task.State, error) {
	session.mu.Lock()
	defer session.mu.Unlock()
	progress, err := s.takeProgress(session)
	if err != nil {
		return task.State{}, err
	}
	more, timings, err := progress.Accept(entries)
	if errors.Is(err, task.ErrOrder) {
		return task.State{}, refusal{http.StatusConflict, "The answers on this page do not follow on from those that are saved."}
	} else if err != nil {
		return task.State{}, errMalformed
	}
	more.Events = more.Events[:min(len(more.Events), maxEvents-session.events)]
	if len(entries) > 0 {
		person := progress.Person()
		person.LastSeen = s.now().UnixMilli()
		person.Practice, err = s.db.Save(person, more, timings)
		if err := s.health.saved(err, s.now()); err != nil {
			return task.State{}, err
		}
		s.censusOf(person).update(person)
	}
	if slices.ContainsFunc(more.Events, func(e store.Event) bool { return e.Kind == "refused" }) { // see outbox.js
		s.refusedEntry.Do(func() {
			s.health.notice(`A page sent something that did not fit its record. It is kept in the table of events, as "refused".`)
		})
	}
	session.progress, session.events = progress, session.events+len(more.Events)
	state := progress.State()
	if state.Ending != nil {
		s.task.Complete(state.Ending, session.person.RecruitingID) // a corrected code holds for everyone
	}
	return state, nil
}

// takeProgress takes the progress out of a session. Unless it is put back after
// a successful save, the next request starts again from what is on disk.
func (s *Server) takeProgress(session *session) (*task.Progress, error) {
	if progress := session.progress; progress != nil {
		session.progress = nil
		return progress, nil
	}
	saved, err := s.db.Record(session.person.ID)
	if err != nil {
		return nil, err
	}
	session.events = len(saved.Events)
	return s.wordings[session.person.Wording].Resume(session.person, saved)
}

func (s *Server) imageNames(r *http.Request) (any, error) {
	session, err := s.session(r)
	if err != nil {
		return nil, err
	}
	return s.task.FileNames(session.person.Condition), nil
}

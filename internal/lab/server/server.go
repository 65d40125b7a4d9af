// Package server runs a study over HTTP: the participant's page and its
// requests, and the researcher's page.
package server

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"example.org/varicat/internal/lab/page"
	"example.org/varicat/internal/lab/store"
	"example.org/varicat/internal/lab/task"
)

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// Server serves one study from one database.
type Server struct {
	db       *store.Store
	task     *task.Task // in the newest wording
	wordings map[int]*task.Task
	images   map[string][]byte
	secret   string
	now      func() time.Time

	census    *census
	previews  *census // balanced among themselves, so that a few of them show every condition
	curves    curveTotals
	setting   sync.Mutex // held while a record is set aside, so that the census follows the database
	sessions  sessions
	addresses *addressLimits
	health    *health

	refusedEntry sync.Once // any page can report one, and must not be able to fill the log
}

// New registers the task in the database, and returns its server. What the
// researcher should know goes to note, which never gets a secret, an id or an address.
func New(db *store.Store, t *task.Task, secret string, note func(string)) (*Server, error) {
	health := &health{note: note}
	db.Notify(health.notice)
	all, err := t.Register(db, time.Now())
	if err != nil {
		return nil, err
	}
	people, err := db.People()
	if err != nil {
		return nil, err
	}
	s := &Server{
		census: newCensus(t.Study, t.Namings(), people), previews: newCensus(t.Study, t.Namings(), nil),
		curves: curveTotals{counted: map[int64]int{}, blocks: map[block]score{}},
		db:     db, task: all[len(all)-1], wordings: map[int]*task.Task{}, images: t.Files(), secret: secret, now: time.Now,
		sessions: sessions{byToken: map[tokenHash]*session{}}, addresses: newAddressLimits(), health: health,
	}
	for _, t := range all {
		s.wordings[t.Wording] = t
	}
	return s, nil
}

// Serve answers requests until ctx ends, and then lets those under way finish.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	return serve(ctx, l, s.handler(), nil)
}

func serve(ctx context.Context, l net.Listener, handler http.Handler, encryption *tls.Config) error {
	web := &http.Server{
		Handler: handler, TLSConfig: encryption, MaxHeaderBytes: 32 << 10,
		ErrorLog:          log.New(io.Discard, "", 0), // its lines have the participant's address
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, WriteTimeout: 10 * time.Minute, IdleTimeout: 2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() {
		if encryption != nil {
			failed <- web.ServeTLS(l, "", "")
		} else {
			failed <- web.Serve(l)
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if web.Shutdown(grace) != nil {
		return web.Close() // the pages send again whatever was not acknowledged
	}
	return nil
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _ = page.Index.Execute(w, s.task.Config(s.db.ID)) })
	mux.HandleFunc("GET /researcher", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, page.Files, "researcher.html") })
	mux.Handle("GET /static/{file}", http.FileServerFS(page.Files))
	mux.Handle("GET /static/{folder}/{file}", http.FileServerFS(page.Files))
	mux.HandleFunc("GET /image/{name}", s.image)
	mux.Handle("GET /api/study", s.api(s.config))
	mux.Handle("POST /api/join", s.api(s.join))
	mux.Handle("POST /api/save", s.api(s.save))
	mux.Handle("GET /api/images", s.api(s.imageNames))
	mux.Handle("GET /api/researcher/status", s.guarded(s.api(s.status)))
	mux.Handle("POST /api/researcher/set-aside", s.guarded(s.api(s.setAside)))
	mux.Handle("GET /api/researcher/export", s.guarded(http.HandlerFunc(s.download)))
	return http.MaxBytesHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", policy)
		h.Set("Referrer-Policy", "no-referrer") // the link holds the recruiting id
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		if strings.HasSuffix(r.URL.Path, ".js") {
			h.Set("Content-Type", "text/javascript; charset=utf-8") // the Windows registry may say text/plain
		}
		mux.ServeHTTP(w, r)
	}), maxBody)
}

func (s *Server) image(w http.ResponseWriter, r *http.Request) {
	data, ok := s.images[r.PathValue("name")]
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "private, max-age=86400, immutable")
	w.Header().Set("Content-Type", http.DetectContentType(data))
	_, _ = w.Write(data)
}

// refusal is an error that the page is told as it stands.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

// api makes a handler that answers with JSON.
func (s *Server) api(answer func(*http.Request) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			if cause := recover(); cause != nil { // or nobody would hear of it
				s.refuse(w, fmt.Errorf("%v", cause))
			}
		}()
		reply, err := answer(r)
		if err != nil {
			s.refuse(w, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(reply) // a page that hears nothing asks again
	})
}

func (s *Server) refuse(w http.ResponseWriter, err error) {
	r, ok := errors.AsType[refusal](err)
	if !ok {
		s.health.report("A request failed: " + err.Error())
		r = refusal{http.StatusInternalServerError, "The server has a problem."}
	}
	http.Error(w, r.message, r.status)
}

func decode(r *http.Request, into any) error {
	err := json.NewDecoder(r.Body).Decode(into)
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return refusal{http.StatusRequestEntityTooLarge, "The request is too large."}
	}
	_, syntax := errors.AsType[*json.SyntaxError](err)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); syntax || mistyped {
		return errMalformed
	}
	if err != nil { // cut short on its way, so worth sending again
		return refusal{http.StatusRequestTimeout, "The request did not arrive whole."}
	}
	return nil
}

var errMalformed = refusal{http.StatusBadRequest, "The server could not read the request."}

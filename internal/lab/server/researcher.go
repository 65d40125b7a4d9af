package server

import (
	"cmp"
	"net/http"

	"example.org/varicat/internal/lab/export"
	"example.org/varicat/internal/lab/store"
	"example.org/varicat/internal/table"
)

// status is what the researcher's page shows. The page's side is types.js.
type status struct {
	Title      string   `json:"title"`
	Trouble    string   `json:"trouble"`
	PreviewKey string   `json:"previewKey"`
	Total      counts   `json:"total"`
	Repeats    int      `json:"repeats"`
	Cells      []cell   `json:"cells"`
	Conditions []string `json:"conditions"`
	Phases     []curves `json:"phases"`
}

type counts struct {
	Finished int `json:"finished"`
	Active   int `json:"active"`
	Left     int `json:"left"`
}

type cell struct {
	Condition string `json:"condition"`
	Naming    string `json:"naming"`
	counts
}

type curves struct {
	Phase  string  `json:"phase"`
	Points []point `json:"points"`
}

type point struct {
	Condition int     `json:"condition"`
	Block     int     `json:"block"`
	Accuracy  float64 `json:"accuracy"`
}

func (s *Server) status(*http.Request) (any, error) {
	design := s.task.Study
	st := status{Title: cmp.Or(design.Title, "Researcher's page"), Trouble: s.health.current(), PreviewKey: s.PreviewKey()}
	for _, c := range design.Conditions {
		st.Conditions = append(st.Conditions, c.Name)
		for naming := range s.task.Namings() {
			st.Cells = append(st.Cells, cell{Condition: c.Name, Naming: s.task.Naming(naming)})
		}
	}
	people, err := s.db.People()
	if err != nil {
		return nil, err
	}
	since := s.now().Add(-store.ActiveFor).UnixMilli()
	for _, p := range people {
		if p.Repeat {
			st.Repeats++
			continue
		}
		st.Total.add(p, since)
		st.Cells[p.Condition*s.task.Namings()+p.Naming].add(p, since)
	}
	st.Phases, err = s.curves()
	return st, err
}

func (c *counts) add(p store.Person, activeSince int64) {
	switch {
	case p.Finished:
		c.Finished++
	case p.LastSeen > activeSince:
		c.Active++
	default:
		c.Left++
	}
}

func (s *Server) curves() ([]curves, error) {
	scores, err := s.db.Scores()
	byPhase := map[string][]point{}
	for _, score := range scores {
		byPhase[score.Phase] = append(byPhase[score.Phase], point{score.Condition, score.Block, float64(score.Right) / float64(score.Answers)})
	}
	all := []curves{}
	for _, phase := range s.task.Study.Phases {
		if points := byPhase[phase.Name]; points != nil {
			all = append(all, curves{phase.Name, points})
		}
	}
	return all, err
}

// download sends a table as varicat export writes it. Recruiting ids never leave this way.
func (s *Server) download(w http.ResponseWriter, r *http.Request) {
	everyone := r.URL.Query().Has("everyone")
	e, err := export.New(s.db.Reader, export.Options{Unfinished: everyone, Repeats: everyone})
	if err != nil {
		s.refuse(w, err)
		return
	}
	t, err := e.Table(r.URL.Query().Get("table"))
	if err != nil {
		s.refuse(w, refusal{http.StatusBadRequest, err.Error()})
		return
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	out := table.CSV.Writer(w, t, 0)
	if t.Each(out.Row) != nil || out.Close() != nil {
		panic(http.ErrAbortHandler) // so that half a file does not pass for a whole one
	}
}

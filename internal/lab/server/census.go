package server

import (
	"cmp"
	"container/list"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"example.org/varicat/internal/lab/store"
)

// activeFor is how long someone who has gone quiet keeps a place in the balance.
const activeFor = 15 * time.Minute

type counts struct {
	Finished int `json:"finished"`
	Active   int `json:"active"`
	Left     int `json:"left"`
}

// census keeps running counts of the people in the database, so that the cost
// of a request does not grow with their number.
type census struct {
	mu       sync.Mutex
	cells    [][]counts // by condition and naming
	repeats  int
	members  map[int64]*member
	families map[string]*family // by recruiting id
	recent   list.List          // of *member, the longest unheard first
	changed  map[int64]bool
}

type member struct {
	store.Person
	recent *list.Element // nil once gone quiet
}

// family is the records of one recruiting id. Those after firstFinished are
// repeats, as in [store.Reader.People].
type family struct {
	members       []*member
	firstFinished int64 // an ID, or 0
}

func newCensus(conditions, namings int, people []store.Person) *census {
	c := &census{members: map[int64]*member{}, families: map[string]*family{}, changed: map[int64]bool{}}
	for range conditions {
		c.cells = append(c.cells, make([]counts, namings))
	}
	slices.SortFunc(people, func(a, b store.Person) int { return cmp.Compare(a.LastSeen, b.LastSeen) })
	for _, p := range people {
		c.put(p)
	}
	return c
}

// reserve holds a place in the condition with the fewest people, and its naming
// with the fewest, until settle. Ties are broken at random, so nobody can
// foresee the next assignment.
func (c *census) reserve(recruitingID string, now time.Time) store.Cell {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.expire(now)
	filled := func(namings ...counts) (n int) {
		for _, cell := range namings {
			n += cell.Finished + cell.Active
		}
		return n
	}
	// Repeats fill no place, so they would all be sent to the same one.
	if f := c.families[recruitingID]; f != nil && f.firstFinished != 0 {
		filled = func(...counts) int { return 0 }
	}
	condition := anyLeast(len(c.cells), func(i int) int { return filled(c.cells[i]...) })
	namings := c.cells[condition]
	naming := anyLeast(len(namings), func(i int) int { return filled(namings[i]) })
	namings[naming].Active++
	return store.Cell{Condition: condition, Naming: naming}
}

func anyLeast(n int, size func(i int) int) int {
	return slices.MinFunc(rand.Perm(n), func(a, b int) int { return cmp.Compare(size(a), size(b)) })
}

// settle gives a reserved place to p, or frees it if p has no ID.
func (c *census) settle(p store.Person) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cells[p.Condition][p.Naming].Active--
	if p.ID != 0 && c.members[p.ID] == nil {
		c.put(p)
	}
}

// update takes note of a person who has just been saved.
func (c *census) update(p store.Person) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.put(p)
}

func (c *census) put(p store.Person) {
	f := cmp.Or(c.families[p.RecruitingID], &family{})
	if p.RecruitingID != "" {
		c.families[p.RecruitingID] = f
	}
	m := c.members[p.ID]
	if m == nil {
		m = &member{}
		c.members[p.ID], f.members = m, append(f.members, m)
	} else {
		c.tally(m, -1)
	}
	if m.recent == nil {
		m.recent = c.recent.PushBack(m)
	}
	c.recent.MoveToBack(m.recent)
	p.Repeat = f.firstFinished != 0 && f.firstFinished < p.ID
	m.Person, c.changed[p.ID] = p, true
	c.tally(m, +1)
	if p.Finished && !p.Repeat && f.firstFinished != p.ID {
		c.finish(f, p.ID)
	}
}

// finish makes repeats of a family's records after the one that has finished.
func (c *census) finish(f *family, id int64) {
	f.firstFinished = id
	for _, m := range f.members {
		if m.ID > id {
			c.tally(m, -1)
			m.Repeat, c.changed[m.ID] = true, true
			c.tally(m, +1)
		}
	}
}

func (c *census) tally(m *member, n int) {
	switch cell := &c.cells[m.Condition][m.Naming]; {
	case m.Repeat:
		c.repeats += n
	case m.Finished:
		cell.Finished += n
	case m.recent != nil:
		cell.Active += n
	default:
		cell.Left += n
	}
}

func (c *census) expire(now time.Time) {
	for e := c.recent.Front(); e != nil; e = c.recent.Front() {
		m := e.Value.(*member)
		if m.LastSeen > now.Add(-activeFor).UnixMilli() {
			return
		}
		c.recent.Remove(e)
		c.tally(m, -1)
		m.recent = nil
		c.tally(m, +1)
	}
}

// count returns the people by condition and naming, and the repeats.
func (c *census) count(now time.Time) (cells [][]counts, repeats int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.expire(now)
	for _, namings := range c.cells {
		cells = append(cells, slices.Clone(namings))
	}
	return cells, c.repeats
}

// changes returns the people who have changed since it was last called.
func (c *census) changes() (people []store.Person) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id := range c.changed {
		people = append(people, c.members[id].Person)
	}
	c.changed = map[int64]bool{}
	return people
}

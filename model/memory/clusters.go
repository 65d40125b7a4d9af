// Package memory is the store of labeled examples that exemplar, prototype and cluster models share.
package memory

import (
	"math"
	"slices"

	"example.org/varicat/model"
	"example.org/varicat/vec"
)

// Clusters is a memory of labeled points. A new member joins the nearest
// cluster of its category within reach, or else founds one. With a reach of 0
// the clusters are exemplars, a repeated item being one stronger cluster, and
// with an infinite reach they are prototypes.
//
// The clusters are in order of category, and within it of founding. The exported
// lists are read only.
type Clusters struct {
	Center   [][]float64 // by dimension, then cluster: the mean of the members, weighted by their strengths
	Strength []float64   // of all its members together
	Category []float64   // a float64, so that a vector kernel can compare it
	Founder  []int       // the ID of the stimulus that founded it
	First    []int       // category k has the clusters from First[k] up to First[k+1]

	reach  float64
	metric []float64 // by dimension: the weight of a squared difference
	place  []int     // for exemplars, by stimulus and then category: its place in the category from 1, or 0

	distances []float64
	view      [][]float64
}

// New returns an empty memory, with room for all that the task teaches.
func New(t *model.Task, reach float64) *Clusters {
	dims, capacity := len(t.Dimensions), t.Lessons+len(t.Experience)
	c := &Clusters{First: make([]int, len(t.Categories)+1), reach: reach, metric: slices.Repeat([]float64{1}, dims), view: make([][]float64, dims)}
	switch {
	case math.IsInf(reach, 1):
		capacity = len(t.Categories)
	case reach == 0:
		capacity, c.place = t.Pairs+len(t.Experience), make([]int, len(t.Stimuli)*len(t.Categories))
	}
	lists := vec.Grid(dims+3, 0, capacity)
	c.Center, c.Strength, c.Category, c.distances, c.Founder = lists[3:], lists[0], lists[1], lists[2], make([]int, 0, capacity)
	return c
}

// SetReach changes the reach, and gives the unit in which each dimension counts
// toward it, which is at first 1. It reports false, and changes nothing, between 0 and any other reach.
func (c *Clusters) SetReach(reach float64, unit []float64) bool {
	if (reach == 0) != (c.reach == 0) {
		return false
	}
	c.reach = reach
	for d, size := range unit {
		c.metric[d] = 1 / (size * size)
	}
	return true
}

// Reset forgets everything.
func (c *Clusters) Reset() {
	for d := range c.Center {
		c.Center[d] = c.Center[d][:0]
	}
	c.Strength, c.Category, c.Founder, c.distances = c.Strength[:0], c.Category[:0], c.Founder[:0], c.distances[:0]
	clear(c.First)
	clear(c.place)
}

// Of returns category k's part of a list that has an entry for each cluster.
func (c *Clusters) Of(k int, list []float64) []float64 { return list[c.First[k]:c.First[k+1]] }

// Add stores a stimulus in category k, at a strength above 0. Its ID is
// model.None if it is not one of the task's. Add returns the place of the cluster that
// took it in, and whether that is new; the clusters after a new one move up a place.
func (c *Clusters) Add(s model.Stimulus, k int, strength float64) (at int, founded bool) {
	if at = c.Join(s, k, strength); at != model.None {
		return at, false
	}
	at = c.First[k+1]
	for d, x := range s.X {
		c.Center[d] = insert(c.Center[d], at, x)
	}
	c.Strength, c.Category = insert(c.Strength, at, strength), insert(c.Category, at, float64(k))
	c.Founder, c.distances = insert(c.Founder, at, s.ID), append(c.distances, 0)
	for later := k + 1; later < len(c.First); later++ {
		c.First[later]++
	}
	if c.reach == 0 && s.ID != model.None {
		c.place[s.ID*(len(c.First)-1)+k] = at - c.First[k] + 1
	}
	return at, true
}

// Join is Add that founds no cluster. It returns model.None if none is within reach.
func (c *Clusters) Join(s model.Stimulus, k int, strength float64) (at int) {
	if at = c.nearest(s, k); at == model.None {
		return at
	}
	c.Strength[at] += strength
	if c.reach > 0 {
		share := strength / c.Strength[at]
		for d, x := range s.X {
			c.Center[d][at] += share * (x - c.Center[d][at])
		}
	}
	return at
}

// nearest returns the nearest cluster of category k within reach, or model.None.
func (c *Clusters) nearest(s model.Stimulus, k int) int {
	from, to := c.First[k], c.First[k+1]
	switch {
	case c.reach == 0:
		if s.ID == model.None || c.place[s.ID*(len(c.First)-1)+k] == 0 {
			return model.None
		}
		return from + c.place[s.ID*(len(c.First)-1)+k] - 1
	case from == to:
		return model.None
	case c.reach > math.MaxFloat64:
		return from
	}
	for d := range c.view {
		c.view[d] = c.Center[d][from:to]
	}
	distances, best := c.distances[from:to], 0
	vec.Distances(distances, s.X, c.metric, c.view, 2, 1)
	for i, distance := range distances {
		if distance < distances[best] {
			best = i
		}
	}
	if distances[best] > c.reach {
		return model.None
	}
	return from + best
}

// insert is slices.Insert for one element, at a fraction of its cost on short lists.
func insert[T any](list []T, at int, value T) []T {
	list = append(list, value)
	copy(list[at+1:], list[at:])
	list[at] = value
	return list
}

// Weakest is the strength below which nothing fades, so that an old member stays a member.
const Weakest = 1e-100

// Fade multiplies every strength by a factor from 0 to 1.
func (c *Clusters) Fade(factor float64) { fade(c.Strength, factor) }

//vec:kernel fade
func fadeGo(strength []float64, factor float64) {
	for i := range strength {
		strength[i] = vec.Max(factor*strength[i], Weakest)
	}
}

// State appends how many clusters each category has, and their mean center.
func (c *Clusters) State(facts []model.Fact) []model.Fact {
	for k := range len(c.First) - 1 {
		n := float64(c.First[k+1] - c.First[k])
		about := model.Subject{Quantity: "clusters", Category: k, Dimension: model.None, Stimulus: model.None}
		facts = append(facts, model.Fact{Subject: about, Value: n})
		for d := 0; d < len(c.Center) && n > 0; d++ {
			about.Quantity, about.Dimension = "center", d
			facts = append(facts, model.Fact{Subject: about, Value: vec.Sum(c.Of(k, c.Center[d])) / n})
		}
	}
	return facts
}

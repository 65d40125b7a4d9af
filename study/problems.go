package study

import "slices"

// problems is the phases that one condition runs, in groups that each begin with a restart.
type problems struct {
	phases [][]int // by problem, as listed
	fixed  int     // how many of the first problems keep their place
}

func newProblems(s *Study, decks [][]int) problems {
	var ps problems
	for i, p := range s.Phases {
		if len(decks[i]) == 0 {
			continue
		}
		if p.Restart || ps.phases == nil {
			ps.phases = append(ps.phases, nil)
		}
		last := &ps.phases[len(ps.phases)-1]
		*last = append(*last, i)
		if !s.Counterbalanced || len(ps.phases) == 1 && !s.Phases[(*last)[0]].Restart {
			ps.fixed = len(ps.phases)
		}
	}
	return ps
}

// appendOrder appends the phases in one of the orders. These are the rows of a balanced
// Latin square, 0, 1, n − 1, 2, n − 2… plus the row's number, and for odd n their mirror images too.
func (ps problems) appendOrder(phases []int, order int) []int {
	n := len(ps.phases) - ps.fixed
	for _, problem := range ps.phases[:ps.fixed] {
		phases = append(phases, problem...)
	}
	for place := range n {
		if order >= n {
			place = n - 1 - place
		}
		step := (place + 1) / 2
		if place%2 == 0 {
			step = n - step
		}
		phases = append(phases, ps.phases[ps.fixed+(order+step)%n]...)
	}
	return phases
}

// Problems lists the phases of each problem, as indices into Study.Phases and in
// the order listed. Phases before the first restart count as a problem.
func (sc *Schedule) Problems() [][]int { return sc.problems.phases }

// Orders is the number of orders in which people meet the problems. Over all of
// them, each problem comes in each place, and right after each other one, equally often.
func (sc *Schedule) Orders() int {
	n := len(sc.problems.phases) - sc.problems.fixed
	if n > 1 && n%2 == 1 {
		return 2 * n
	}
	return max(n, 1)
}

// Order is the order, from 0, that a participant's seed gives.
func (sc *Schedule) Order(participantSeed uint64) int {
	return int(participantSeed % uint64(sc.Orders()))
}

// SeedFor changes a participant's seed slightly, so that it gives an order.
func (sc *Schedule) SeedFor(participantSeed uint64, order int) uint64 {
	n := uint64(sc.Orders())
	if n == 1 {
		return participantSeed
	}
	return (max(participantSeed/n, 1)-1)*n + uint64(order) // a step down, so that it cannot overflow
}

// OrderNames names the problems of an order after their first phases.
func (sc *Schedule) OrderNames(order int) (names []string) {
	for _, phase := range sc.problems.appendOrder(nil, order) {
		if p := sc.phases[phase]; p.Restart {
			names = append(names, p.Name)
		}
	}
	return names
}

// Restarts reports whether anyone meets more than one problem.
func (s *Study) Restarts() bool {
	return slices.ContainsFunc(s.Phases[1:], func(p Phase) bool { return p.Restart })
}

package trials

// This file has the signs of ids that start again in each condition.

// conditionOrder gathers the evidence from a table that is sorted by id. Tasks
// within a person mostly come in several orders, and groups that share ids in one.
type conditionOrder struct {
	places map[string]int // of the conditions, in the order first met
	varies bool           // someone has them in another order

	people int // who start again in a new condition
	person *person
	at     *Trial
}

func (o *conditionOrder) place(condition string) int {
	if _, known := o.places[condition]; !known {
		o.places[condition] = len(o.places)
	}
	return o.places[condition]
}

// checkConditions looks at the trials where a person's condition changes.
func (in *inspection) checkConditions(p *person) error {
	o, first, from, counted := &in.conditionOrder, &p.trials[0], 0, false
	for i := 1; i < len(p.trials); i++ {
		before, t := &p.trials[i-1], &p.trials[i]
		if t.Condition == before.Condition {
			continue
		}
		if o.place(before.Condition) > o.place(t.Condition) {
			o.varies = true
		}
		numbered, long := in.origin(t).numbered && in.origin(before).numbered, i-from >= 2*leastRows
		anew := long && t.Phase == first.Phase && t.Block == first.Block
		switch from = i; {
		case t.Restart || in.setting(t).session != in.setting(before).session || numbered && t.Number > before.Number:
		case in.origin(t).returns && (numbered || anew):
			return in.sharesID(p, t, "after other people's rows")
		case anew && !counted && !in.setting(t).file.byVaricat:
			if o.people, counted = o.people+1, true; o.person == nil {
				o.person, o.at = p, t
			}
		}
	}
	return nil
}

// checkConditionOrder stops if several people start again in a new condition, and all in the same order.
func (in *inspection) checkConditionOrder() error {
	o := &in.conditionOrder
	if o.people < 2 || o.varies {
		return nil
	}
	return in.sharesID(o.person, o.at, "and everyone has the conditions in the same order")
}

func (in *inspection) sharesID(p *person, t *Trial, how string) error {
	return in.stop(signSessions, "%s: participant %q starts again in condition %q, %s. If ids start again in each condition, add --map 'participant=%s+%s'; "+
		"if this is one person, add --sessions, or %s for a new task", in.at(t), p.id, t.Condition, how, in.first.name(condition), in.first.name(participant), flagFor("--restart", in.first.name(condition)))
}

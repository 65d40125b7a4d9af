package main

import (
	"maps"
	"slices"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

// dropCopies removes a copy between two vector registers if the two never hold
// different live values, by making them one register (Chaitin's coalescing).
func dropCopies(fn *ir.Function) error {
	for _, analyze := range []func(*ir.Function) error{pass.PruneJumpToFollowingLabel, pass.PruneDanglingLabels, pass.LabelTarget, pass.CFG, pass.Liveness} {
		if err := analyze(fn); err != nil {
			return err
		}
	}
	clashes := findClashes(fn)
	fn.Nodes = slices.DeleteFunc(fn.Nodes, func(node ir.Node) bool {
		from, to := copyOf(node)
		if from == nil || clashes[from.ID()][to.ID()] {
			return false
		}
		maps.Copy(clashes.of(to.ID()), clashes[from.ID()])
		for other := range clashes[from.ID()] {
			clashes.of(other)[to.ID()] = true
		}
		rename(fn, from, to)
		return true
	})
	for _, i := range fn.Instructions() {
		i.Pred, i.Succ = nil, nil // avo works them out again
	}
	return nil
}

// clashes holds, for each register, those that are live when it is written.
type clashes map[reg.ID]map[reg.ID]bool

func (c clashes) of(id reg.ID) map[reg.ID]bool {
	if c[id] == nil {
		c[id] = map[reg.ID]bool{}
	}
	return c[id]
}

func findClashes(fn *ir.Function) clashes {
	c := clashes{}
	for _, i := range fn.Instructions() {
		source, _ := copyOf(i)
		for _, written := range i.OutputRegisters() {
			for live := range i.LiveOut {
				if live != written.ID() && (source == nil || live != source.ID()) {
					c.of(live)[written.ID()], c.of(written.ID())[live] = true, true
				}
			}
		}
	}
	return c
}

func copyOf(node ir.Node) (from, to reg.VecVirtual) {
	if i, ok := node.(*ir.Instruction); ok && i.Opcode == "VMOVUPD" {
		from, isFrom := i.Operands[0].(reg.VecVirtual)
		if to, isTo := i.Operands[1].(reg.VecVirtual); isFrom && isTo {
			return from, to
		}
	}
	return nil, nil
}

func rename(fn *ir.Function, from, to reg.VecVirtual) {
	for _, i := range fn.Instructions() {
		for _, ops := range [][]operand.Op{i.Operands, i.Inputs, i.Outputs} {
			for n, op := range ops {
				switch r, ok := op.(reg.Register); {
				case !ok || r.ID() != from.ID():
				case r.Size() == from.Size():
					ops[n] = to
				default:
					ops[n] = to.AsX()
				}
			}
		}
	}
}

package main

import (
	"go/ast"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// With AVX-512, a loop that gathers nothing starts in vectors of eight. Each
// element meets the same operations, so the bits do not change.
const (
	wideSwitchName = "useAVX512"
	wideLanes      = 8
)

func (c *compiler) wide() bool { return c.loop != nil && c.loop.wide }

// perVector is the number of lanes in the vectors now in use.
func (c *compiler) perVector() int {
	if c.wide() {
		return wideLanes
	}
	return lanes
}

func (c *compiler) vector() reg.VecVirtual {
	if c.wide() {
		return c.ZMM()
	}
	return c.YMM()
}

// wideLoop runs the body for as long as two wide vectors are left.
func (c *compiler) wideLoop(body *ast.BlockStmt, index reg.GPVirtual, over slice) {
	const width = 2 * wideLanes
	skip, last := c.newLabel("narrow"), c.GP64()
	c.CMPQ(over.length, operand.U8(width))
	c.JLT(operand.LabelRef(skip))
	c.CMPB(symbol(wideSwitchName), operand.U8(0))
	c.JE(operand.LabelRef(skip))
	c.MOVQ(operand.U32(width-1), last)
	c.loop = &laneLoop{index: index, last: last, width: width, wide: true}
	c.repeat(body, last, over, width, index, last)
	c.Label(skip)
}

// fitted returns a constant, or a number from before the loop, in a form that fills the vectors now in use.
func (c *compiler) fitted(n number) number {
	if !c.wide() {
		return n
	}
	switch r, inRegister := n.parts[0].(reg.VecVirtual); {
	case !inRegister:
		n.scalar = true
	case r.Size() < wideLanes*word:
		filled := c.ZMM()
		c.VBROADCASTSD(n.low(), filled)
		return number{parts: []operand.Op{filled}, product: n.product}
	}
	return n
}

// wideCompare leaves its answer in mask registers.
func (c *compiler) wideCompare(predicate uint8, x, y number) number {
	mask := c.fresh(x, y)
	x, y = c.inVectors(x), c.readable(y)
	for j := range mask.parts {
		mask.parts[j] = c.K()
		c.VCMPPD(operand.U8(predicate), y.part(j), x.part(j), mask.parts[j])
	}
	return mask
}

func (c *compiler) wideBlend(mask, where, elsewhere number) number {
	n, where := c.copied(elsewhere, mask, where), c.readable(where)
	for j, part := range n.parts {
		c.VMOVUPD(where.part(j), mask.part(j), part)
	}
	return n
}

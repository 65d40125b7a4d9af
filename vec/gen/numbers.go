package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"

	"github.com/mmcloughlin/avo/operand"
	"golang.org/x/tools/go/types/typeutil"
)

const (
	vecPackage = "example.org/varicat/vec."
	signBit    = 1 << 63
)

func (c *compiler) number(e ast.Expr) number {
	if value := c.in.pkg.TypesInfo.Types[e].Value; value != nil {
		return c.constant(c.bits(e))
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return c.number(e.X)
	case *ast.Ident:
		if v := c.numbers[c.object(e)]; v != nil {
			return c.fitted(v.number)
		}
	case *ast.SelectorExpr:
		return c.fetch(e)
	case *ast.IndexExpr:
		return c.indexed(e)
	case *ast.CompositeLit:
		return number{parts: []operand.Op{c.constants.add(c.bits(e.Elts[0]), c.bits(e.Elts[1]), c.bits(e.Elts[2]), c.bits(e.Elts[3]))}}
	case *ast.UnaryExpr:
		if x := c.number(e.X); e.Op == token.SUB {
			negated := c.apply(c.VXORPD, x, c.constant(signBit))
			negated.product = x.product
			return negated
		}
	case *ast.BinaryExpr:
		if c.typeOf(e.X).Underlying() == types.Typ[types.Uint64] {
			return c.bitwise(e)
		}
		return c.arithmetic(e, e.Op, c.number(e.X), c.number(e.Y))
	case *ast.CallExpr:
		return c.call(e)
	}
	c.refuse(e, "this expression")
	return number{}
}

func (c *compiler) constant(bits uint64) number { return c.fitted(c.constants.all(bits)) }

// bits gives a constant as it lies in memory.
func (c *compiler) bits(e ast.Expr) uint64 {
	value := c.in.pkg.TypesInfo.Types[e].Value
	if c.typeOf(e).Underlying() == types.Typ[types.Uint64] {
		bits, _ := constant.Uint64Val(constant.ToInt(value))
		return bits
	}
	x, _ := constant.Float64Val(value)
	return math.Float64bits(x)
}

func (c *compiler) indexed(e *ast.IndexExpr) number {
	if gathered := c.gathered(e); gathered != nil {
		n := gathered.number
		n.varies = true
		return n
	}
	if _, isLanes := c.typeOf(e.X).Underlying().(*types.Array); !isLanes {
		return c.fetch(e)
	}
	if c.wide() {
		c.refuse(e, "a vec.Lanes in a loop over i that does not gather")
	}
	const everyLane = 0b01010101
	return c.emit(withByte(c.VPERMPD, c.constantInt(e.Index)*everyLane), c.number(e.X))
}

func (c *compiler) arithmetic(at ast.Node, op token.Token, x, y number) number {
	// The predicates of VCMPPD that treat NaN as Go does.
	predicates := map[token.Token]uint8{token.EQL: 0x00, token.NEQ: 0x04, token.LSS: 0x11, token.LEQ: 0x12, token.GEQ: 0x1d, token.GTR: 0x1e}
	if predicate, ok := predicates[op]; ok {
		if c.wide() {
			return c.wideCompare(predicate, x, y)
		}
		return c.apply(withByte(c.VCMPPD, predicate), x, y)
	}
	instructions := map[token.Token]func(...operand.Op){token.ADD: c.VADDPD, token.SUB: c.VSUBPD, token.MUL: c.VMULPD, token.QUO: c.VDIVPD}
	if instructions[op] == nil {
		c.refuse(at, "the operator "+op.String())
	}
	if (op == token.ADD || op == token.SUB) && (x.product || y.product) {
		c.refuse(at, "a sum with an unrounded product; use math.FMA or float64()")
	}
	n := c.apply(instructions[op], x, y)
	n.product = op == token.MUL
	return n
}

func (c *compiler) bitwise(e *ast.BinaryExpr) number {
	x := c.number(e.X)
	if shift, ok := (map[token.Token]func(...operand.Op){token.SHL: c.VPSLLQ, token.SHR: c.VPSRLQ})[e.Op]; ok {
		return c.emit(withByte(shift, c.constantInt(e.Y)), c.inVectors(x))
	}
	instruction := map[token.Token]func(...operand.Op){token.ADD: c.VPADDQ, token.AND: c.VANDPD, token.OR: c.VORPD}[e.Op]
	if instruction == nil {
		c.refuse(e, "the operator "+e.Op.String()+" on bits")
	}
	return c.apply(instruction, x, c.number(e.Y))
}

func (c *compiler) call(e *ast.CallExpr) number {
	arg := func(i int) number { return c.number(e.Args[i]) }
	switch c.callee(e) {
	case "float64", "math.Float64bits", "math.Float64frombits":
		n := arg(0)
		n.product = false
		return n
	case "math.Abs":
		return c.apply(c.VANDPD, arg(0), c.constant(signBit-1))
	case "math.Sqrt":
		return c.emit(c.VSQRTPD, c.readable(arg(0)))
	case "math.FMA":
		return c.multiplyAdd(arg(0), arg(1), arg(2))
	case vecPackage + "Log":
		return c.partByPart(e)
	case "(" + vecPackage + "Lanes).Sum": // in two steps, not four; the order of a sum's two terms changes no bit
		const swapHalves, swapNeighbors = 0b01001110, 0b0101
		x := c.inVectors(c.number(e.Fun.(*ast.SelectorExpr).X))
		x = c.apply(c.VADDPD, x, c.emit(withByte(c.VPERMPD, swapHalves), x))
		return c.apply(c.VADDPD, x, c.emit(withByte(c.VPERMILPD, swapNeighbors), x))
	case vecPackage + "Max":
		return c.apply(c.VMAXPD, arg(0), arg(1))
	case vecPackage + "Min":
		return c.apply(c.VMINPD, arg(0), arg(1))
	}
	return *c.inline(e)
}

func (c *compiler) callee(e *ast.CallExpr) string {
	if f := typeutil.StaticCallee(c.in.pkg.TypesInfo, e); f != nil {
		return f.FullName()
	}
	return types.ExprString(e.Fun)
}

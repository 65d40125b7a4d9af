package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"golang.org/x/tools/go/types/typeutil"
)

// number is four lanes of float64 or of uint64.
type number struct {
	op      operand.Op // a register, or memory that does not change
	scalar  bool       // op is one number in memory, to be copied to all lanes
	varies  bool       // it depends on i
	product bool       // it is a product that Go need not have rounded
	spare   bool       // op is a register that nothing else names, so it may be overwritten
	changes bool       // op is the register of a pinned variable
}

const (
	vecPackage = "example.org/varicat/vec."
	signBit    = 1 << 63
)

func (c *compiler) number(e ast.Expr) number {
	if value := c.in.pkg.TypesInfo.Types[e].Value; value != nil {
		return c.constants.all(c.bits(e))
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return c.number(e.X)
	case *ast.Ident:
		if v := c.numbers[c.object(e)]; v != nil {
			return v.number
		}
	case *ast.SelectorExpr:
		return c.fetch(e)
	case *ast.IndexExpr:
		return c.indexed(e)
	case *ast.CompositeLit:
		return number{op: c.constants.add(c.bits(e.Elts[0]), c.bits(e.Elts[1]), c.bits(e.Elts[2]), c.bits(e.Elts[3]))}
	case *ast.UnaryExpr:
		if x := c.number(e.X); e.Op == token.SUB {
			negated := c.apply(c.VXORPD, x, c.constants.all(signBit))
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
	const everyLane = 0b01010101
	n := c.fresh(number{})
	c.VPERMPD(operand.U8(c.constantInt(e.Index)*everyLane), c.number(e.X).op, n.op)
	return n
}

func (c *compiler) arithmetic(at ast.Node, op token.Token, x, y number) number {
	// The predicates of VCMPPD that treat NaN as Go does.
	predicates := map[token.Token]uint8{token.EQL: 0x00, token.NEQ: 0x04, token.LSS: 0x11, token.LEQ: 0x12, token.GEQ: 0x1d, token.GTR: 0x1e}
	if predicate, ok := predicates[op]; ok {
		return c.apply(func(ops ...operand.Op) { c.VCMPPD(operand.U8(predicate), ops[0], ops[1], ops[2]) }, x, y)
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
		n := c.fresh(x)
		shift(operand.U8(c.constantInt(e.Y)), c.register(x), n.op)
		return n
	}
	instruction := map[token.Token]func(...operand.Op){token.ADD: c.VPADDQ, token.AND: c.VANDPD, token.OR: c.VORPD}[e.Op]
	if instruction == nil {
		c.refuse(e, "the operator "+e.Op.String()+" on bits")
	}
	return c.apply(instruction, x, c.number(e.Y))
}

func (c *compiler) call(e *ast.CallExpr) number {
	arg := func(i int) number { return c.number(e.Args[i]) }
	name := types.ExprString(e.Fun)
	if f := typeutil.StaticCallee(c.in.pkg.TypesInfo, e); f != nil {
		name = f.FullName()
	}
	switch name {
	case "float64", "math.Float64bits", "math.Float64frombits":
		n := arg(0)
		n.product = false
		return n
	case "math.Abs":
		return c.apply(c.VANDPD, arg(0), c.constants.all(signBit-1))
	case "math.Sqrt":
		x := arg(0)
		n := c.fresh(x)
		c.VSQRTPD(c.register(x), n.op)
		return n
	case "math.FMA":
		return c.multiplyAdd(arg(0), arg(1), arg(2))
	case vecPackage + "Max":
		return c.apply(c.VMAXPD, arg(0), arg(1))
	case vecPackage + "Min":
		return c.apply(c.VMINPD, arg(0), arg(1))
	}
	return c.inline(e, name)
}

// multiplyAdd gives x*y + z. The instruction overwrites one of the three, so it takes a spare one.
func (c *compiler) multiplyAdd(x, y, z number) number {
	instruction, overwritten, factor, other := c.VFMADD213PD, y, x, z
	switch {
	case x.spare:
		overwritten, factor = x, y
	case z.spare && !y.spare:
		instruction, overwritten, other = c.VFMADD231PD, z, y
	}
	if !overwritten.spare {
		source := overwritten
		overwritten = c.fresh(source)
		c.load(source, overwritten.op.(reg.VecVirtual))
	}
	instruction(c.operand(other), c.register(factor), overwritten.op)
	return number{op: overwritten.op, spare: true, varies: x.varies || y.varies || z.varies}
}

func (c *compiler) blend(mask, where, elsewhere number) number {
	n := c.fresh(mask, where, elsewhere)
	c.VBLENDVPD(c.register(mask), c.operand(where), c.register(elsewhere), n.op)
	n.product = where.product || elsewhere.product
	return n
}

// apply runs an instruction of two inputs.
func (c *compiler) apply(instruction func(...operand.Op), x, y number) number {
	n := c.fresh(x, y)
	instruction(c.operand(y), c.register(x), n.op)
	return n
}

// fresh returns a new register for a result that depends on the inputs.
func (c *compiler) fresh(inputs ...number) number {
	n := number{op: c.YMM(), spare: true}
	for _, input := range inputs {
		n.varies = n.varies || input.varies
	}
	return n
}

// kept returns n in a form that a variable can hold.
func (c *compiler) kept(n number) number {
	if n.changes {
		copied := c.YMM()
		c.load(n, copied)
		n.op = copied
	}
	n.spare, n.changes = false, false
	return n
}

func (c *compiler) load(n number, into reg.VecVirtual) {
	if n.scalar {
		c.VBROADCASTSD(n.op, into)
	} else {
		c.VMOVUPD(n.op, into)
	}
}

func (c *compiler) register(n number) reg.VecVirtual {
	r, ok := n.op.(reg.VecVirtual)
	if !ok {
		r = c.YMM()
		c.load(n, r)
	}
	return r
}

func (c *compiler) operand(n number) operand.Op {
	if n.scalar {
		return c.register(n)
	}
	return n.op
}

package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"log"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	switchName = "useAVX2"
	plainLabel = "plain"
	lanes      = 4
)

// compiler translates one kernel. Every float64 and uint64 lives in a vector
// register; one that does not depend on i is the same in all its lanes.
type compiler struct {
	*build.Context
	constants *constants
	functions map[string]function
	in        function // the kernel, or the function being inlined

	numbers  map[types.Object]*variable
	integers map[types.Object]operand.Op // ints and pointers
	slices   map[types.Object]slice
	safe     map[types.Object]slice // what a loop variable ranges over, and so needs no check
	loop     *laneLoop              // nil outside the loop over i
	labels   int
}

func compile(ctx *build.Context, constants *constants, functions map[string]function, k function) {
	c := &compiler{
		Context: ctx, constants: constants, functions: functions, in: k,
		numbers: map[types.Object]*variable{}, integers: map[types.Object]operand.Op{},
		slices: map[types.Object]slice{}, safe: map[types.Object]slice{},
	}
	c.Function(k.kernel)
	c.Attributes(attr.NOSPLIT | attr.NOFRAME)
	c.Signature(gotypes.NewSignature(k.pkg.Types, k.signature()))
	c.CMPB(symbol(switchName), operand.U8(0))
	c.JE(operand.LabelRef("start_" + plainLabel))
	for param := range k.signature().Params().Variables() {
		c.declareParam(param)
	}
	if result := c.body(k.Body); result != nil {
		c.VMOVSD(c.inVectors(*result).low(), address(c.ReturnIndex(0)))
	}
	c.VZEROUPPER()
	c.RET()

	c.Label(plainLabel)
	c.VZEROUPPER()
	c.Label("start_" + plainLabel)
	c.Instruction(&ir.Instruction{Opcode: "JMP", Operands: []operand.Op{symbol(k.Name.Name)}, IsTerminal: true})
}

// declareParam leaves a parameter where the caller put it until it is used,
// except a pointer, which is used throughout.
func (c *compiler) declareParam(param *types.Var) {
	p := c.Param(param.Name())
	switch t := param.Type().Underlying().(type) {
	case *types.Slice:
		c.slices[param] = slice{base: address(p.Base()), length: address(p.Len())}
	case *types.Pointer:
		c.integers[param] = c.inRegister(address(p))
	default:
		if t == types.Typ[types.Int] {
			c.integers[param] = address(p)
		} else {
			c.numbers[param] = &variable{number: number{parts: []operand.Op{address(p)}, scalar: true}}
		}
	}
}

// body translates a function's statements and returns its result, if it has one.
func (c *compiler) body(block *ast.BlockStmt) *number {
	last, returns := block.List[len(block.List)-1].(*ast.ReturnStmt)
	if !returns {
		c.statements(block.List)
		return nil
	}
	c.statements(block.List[:len(block.List)-1])
	result := c.number(last.Results[0])
	return &result
}

// inline translates a call of another function, and returns its result if it has one.
func (c *compiler) inline(call *ast.CallExpr) *number {
	f, ok := c.functions[c.callee(call)]
	if !ok {
		c.refuse(call, "a call of "+c.callee(call))
	}
	if receiver := f.signature().Recv(); receiver != nil {
		c.define(receiver, call.Fun.(*ast.SelectorExpr).X)
	}
	// All arguments are worked out first, as one may call the same function.
	var bind []func()
	for i, arg := range call.Args {
		bind = append(bind, c.binding(f.signature().Params().At(i), arg))
	}
	for _, b := range bind {
		b()
	}
	caller := c.in
	c.in = f
	defer func() { c.in = caller }()
	return c.body(f.Body)
}

func (c *compiler) object(id *ast.Ident) types.Object { return c.in.pkg.TypesInfo.ObjectOf(id) }

func (c *compiler) typeOf(e ast.Expr) types.Type { return c.in.pkg.TypesInfo.TypeOf(e) }

func (c *compiler) newLabel(name string) string {
	c.labels++
	return fmt.Sprintf("%s%d", name, c.labels)
}

func (c *compiler) refuse(at ast.Node, what string) {
	log.Fatalf("%s: a kernel cannot contain %s", c.in.pkg.Fset.Position(at.Pos()), what)
}

func symbol(name string) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: "·" + name}, Base: reg.StaticBase}
}

func address(component gotypes.Component) operand.Mem {
	basic, err := component.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return basic.Addr
}

// partByPart inlines a function of one number for a vector at a time, because two at once would run out of registers.
func (c *compiler) partByPart(call *ast.CallExpr) number {
	f, x := c.functions[c.callee(call)], c.kept(c.number(call.Args[0]))
	caller, loop := c.in, c.loop
	defer func() { c.in, c.loop = caller, loop }()
	c.in, c.loop = f, &laneLoop{wide: c.wide()}
	result := number{varies: x.varies}
	for _, part := range x.parts {
		c.numbers[f.signature().Params().At(0)] = &variable{number: number{parts: []operand.Op{part}, scalar: x.scalar, varies: x.varies}}
		result.parts = append(result.parts, c.body(f.Body).parts[0])
	}
	return result
}

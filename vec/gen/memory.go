package main

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	word      = 8 // bytes
	sliceSize = 3 * word
)

// slice is where a slice's pointer and length are kept.
type slice struct{ base, length operand.Op }

func (c *compiler) slice(e ast.Expr) slice {
	if id, ok := e.(*ast.Ident); ok {
		return c.slices[c.object(id)]
	}
	header := c.place(e)
	return slice{base: header, length: header.Offset(word)}
}

// integer gives an int or a pointer.
func (c *compiler) integer(e ast.Expr) operand.Op {
	if id, ok := e.(*ast.Ident); ok {
		return c.integers[c.object(id)]
	}
	return c.place(e)
}

func (c *compiler) inRegister(op operand.Op) reg.Register {
	if r, ok := op.(reg.Register); ok {
		return r
	}
	r := c.GP64()
	c.MOVQ(op, r)
	return r
}

// place gives the address of a field or of an element of a slice.
func (c *compiler) place(e ast.Expr) operand.Mem {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		return c.field(e)
	case *ast.IndexExpr:
		return c.element(e)
	}
	c.refuse(e, "this expression")
	return operand.Mem{}
}

// field names its offset as go_asm.h does, so that the assembly follows the struct.
func (c *compiler) field(e *ast.SelectorExpr) operand.Mem {
	t := c.typeOf(e.X)
	var m operand.Mem
	if pointer, ok := t.(*types.Pointer); ok {
		t, m = pointer.Elem(), operand.Mem{Base: c.inRegister(c.integer(e.X))}
	} else {
		m = c.place(e.X)
	}
	for _, i := range c.in.pkg.TypesInfo.Selections[e].Index() {
		f := t.Underlying().(*types.Struct).Field(i)
		if m.Symbol.Name != "" {
			m.Symbol.Name += "+"
		}
		m.Symbol.Name += t.(*types.Named).Obj().Name() + "_" + f.Name()
		t = f.Type()
	}
	return m
}

func (c *compiler) element(e *ast.IndexExpr) operand.Mem {
	s, index := c.slice(e.X), c.inRegister(c.integer(e.Index))
	last := index
	if c.byLane(e) {
		last = c.loop.last
	}
	if id, ok := e.Index.(*ast.Ident); !ok || c.safe[c.object(id)] != s {
		c.CMPQ(last, s.length)
		c.JCC(operand.LabelRef(plainLabel))
	}
	base := c.inRegister(s.base)
	switch t := c.typeOf(e).Underlying().(type) {
	case *types.Slice:
		words := c.GP64()
		c.LEAQ(operand.Mem{Base: index, Index: index, Scale: sliceSize/word - 1}, words)
		index = words
	default:
		if t != types.Typ[types.Float64] && t != types.Typ[types.Int] {
			c.refuse(e, "a slice of "+t.String())
		}
	}
	return operand.Mem{Base: base, Index: index, Scale: word}
}

// byLane reports whether e is an element at index i.
func (c *compiler) byLane(e ast.Expr) bool {
	index, ok := e.(*ast.IndexExpr)
	return ok && c.isLane(index.Index)
}

// isLane reports whether e is i, under any name.
func (c *compiler) isLane(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	return ok && c.loop != nil && c.integers[c.object(id)] == c.loop.index
}

// gathered returns the vec.Lanes of which e is element i%4, or nil.
func (c *compiler) gathered(e ast.Expr) *variable {
	index, ok := e.(*ast.IndexExpr)
	if !ok {
		return nil
	}
	remainder, ok := index.Index.(*ast.BinaryExpr)
	if !ok || remainder.Op != token.REM || !c.isLane(remainder.X) || c.constantInt(remainder.Y) != lanes {
		return nil
	}
	return c.numbers[c.object(index.X.(*ast.Ident))]
}

func (c *compiler) constantInt(e ast.Expr) uint8 {
	value := c.in.pkg.TypesInfo.Types[e].Value
	if value == nil {
		c.refuse(e, "anything but a constant here")
	}
	n, _ := constant.Int64Val(constant.ToInt(value))
	return uint8(n)
}

func (c *compiler) fetch(e ast.Expr) number {
	if c.typeOf(e).Underlying() == types.Typ[types.Int] {
		c.refuse(e, "arithmetic on an int")
	}
	n, at := c.fresh(number{varies: c.byLane(e)}), c.place(e)
	if n.varies && c.loop.width == 2 {
		c.VBROADCASTF128(at, n.parts[0])
		return n
	}
	c.move(number{parts: c.spread(at, n), scalar: !n.varies || c.loop.width == 1}, n)
	return n
}

func (c *compiler) store(target ast.Expr, value number) {
	if c.loop != nil && !c.byLane(target) {
		c.refuse(target, "a store inside the loop over i that is not at index i")
	}
	value = c.inVectors(value)
	switch at := c.place(target); {
	case c.loop == nil || c.loop.width == 1:
		c.VMOVSD(value.low(), at)
	case c.loop.width == 2:
		c.VMOVUPD(value.low(), at)
	default:
		c.move(value, number{parts: c.spread(at, c.fresh(number{varies: true}))})
	}
}

// spread gives the address of each of n's parts.
func (c *compiler) spread(at operand.Mem, n number) (parts []operand.Op) {
	for j := range n.parts {
		parts = append(parts, at.Offset(j*c.perVector()*word))
	}
	return parts
}

// tailMask selects the lanes of the elements in hand. A pair always follows whole vectors.
func (c *compiler) tailMask() number {
	if c.loop.width == 2 {
		return number{parts: []operand.Op{c.constants.add(math.MaxUint64, math.MaxUint64, 0, 0)}, varies: true}
	}
	var rows [lanes * lanes]uint64
	for lane := range lanes {
		rows[lane*lanes+lane] = math.MaxUint64
	}
	offset, table := c.GP64(), c.GP64()
	c.MOVQ(c.loop.index, offset)
	c.ANDQ(operand.U8(lanes-1), offset)
	c.SHLQ(operand.U8(2), offset)
	c.LEAQ(c.constants.add(rows[:]...), table)
	return number{parts: []operand.Op{operand.Mem{Base: table, Index: offset, Scale: word}}, varies: true}
}

// constants is the read-only data of one assembly file.
type constants struct {
	ctx   *build.Context
	start operand.Mem
	size  int
	known map[string]operand.Mem
}

// all gives a vector with the same bits in every lane.
func (k *constants) all(bits uint64) number {
	return number{parts: []operand.Op{k.add(bits, bits, bits, bits)}, known: &bits}
}

func (k *constants) add(words ...uint64) operand.Mem {
	if k.known == nil {
		k.known, k.start = map[string]operand.Mem{}, k.ctx.StaticGlobal("constants")
		k.ctx.DataAttributes(attr.RODATA | attr.NOPTR)
	}
	key := fmt.Sprint(words)
	if _, ok := k.known[key]; !ok {
		k.known[key] = k.start.Offset(k.size)
		for _, w := range words {
			k.ctx.AppendDatum(operand.U64(w))
			k.size += word
		}
	}
	return k.known[key]
}

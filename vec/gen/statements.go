package main

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// variable is a local number. In straight code it is only a name for its latest
// value. While a loop or a switch assigns to it, it is pinned to one register.
type variable struct {
	number
	pinned  bool
	outside bool // it was declared before the present loop over i
}

// laneLoop is the loop over i.
type laneLoop struct {
	index, last reg.GPVirtual // of the first and the last lane
	width       int           // elements in hand at once; fewer than a vector's are repeated to fill it
	wide        bool          // its vectors are those of AVX-512
}

func (c *compiler) statements(list []ast.Stmt) {
	for _, s := range list {
		switch s := s.(type) {
		case *ast.AssignStmt:
			c.assignment(s, nil)
		case *ast.DeclStmt:
			c.declaration(s.Decl.(*ast.GenDecl))
		case *ast.ExprStmt:
			c.inline(s.X.(*ast.CallExpr))
		case *ast.RangeStmt:
			c.rangeLoop(s)
		case *ast.IfStmt:
			c.choice(s)
		case *ast.SwitchStmt:
			c.branches(s)
		default:
			c.refuse(s, "this statement")
		}
	}
}

func (c *compiler) declaration(decl *ast.GenDecl) {
	if decl.Tok == token.CONST {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		if spec.Values != nil {
			c.refuse(spec, "var with a value; use :=")
		}
		for _, name := range spec.Names {
			c.numbers[c.object(name)] = &variable{number: c.constant(0)}
		}
	}
}

func (c *compiler) define(name types.Object, value ast.Expr) { c.binding(name, value)() }

// binding works out a value, and returns the function that gives it the name.
func (c *compiler) binding(name types.Object, value ast.Expr) func() {
	t := name.Type().Underlying()
	if _, ok := t.(*types.Slice); ok {
		s := c.slice(value)
		if _, isRow := value.(*ast.IndexExpr); isRow {
			s = slice{base: c.inRegister(s.base), length: c.inRegister(s.length)}
		}
		return func() { c.slices[name] = s }
	}
	if _, ok := t.(*types.Pointer); ok || t == types.Typ[types.Int] {
		op := c.integer(value)
		return func() { c.integers[name] = op }
	}
	n := c.kept(c.number(value))
	return func() { c.numbers[name] = &variable{number: n} }
}

// assignment translates s. With a mask it changes only the lanes where the mask is set.
func (c *compiler) assignment(s *ast.AssignStmt, mask *number) {
	if s.Tok == token.DEFINE && mask == nil && len(s.Lhs) == len(s.Rhs) {
		for i, name := range s.Lhs {
			c.define(c.object(name.(*ast.Ident)), s.Rhs[i])
		}
		return
	}
	if len(s.Lhs) != 1 || s.Tok == token.DEFINE {
		c.refuse(s, "this assignment")
	}
	target, value := s.Lhs[0], c.number(s.Rhs[0])
	if s.Tok != token.ASSIGN {
		value = c.arithmetic(s, s.Tok-token.ADD_ASSIGN+token.ADD, c.number(target), value)
	}
	if mask != nil {
		value = c.blend(*mask, value, c.number(target))
	}
	if id, ok := target.(*ast.Ident); ok {
		if c.loop != nil && c.numbers[c.object(id)].outside {
			c.refuse(s, "a variable that is carried over the loop over i; use a vec.Lanes")
		}
		c.set(c.numbers[c.object(id)], value)
	} else if gathered := c.gathered(target); gathered != nil {
		if c.loop.width < lanes {
			value = c.blend(c.tailMask(), value, gathered.number)
		}
		c.set(gathered, value)
	} else {
		c.store(target, value)
	}
}

func (c *compiler) set(v *variable, value number) {
	if !v.pinned {
		v.number = c.kept(value)
		return
	}
	c.move(value, v.number)
	v.product = v.product || value.product
}

// pin gives each variable that node assigns to a register of its own, until unpin is called.
func (c *compiler) pin(node ast.Node) (unpin func()) {
	var pinned []*variable
	ast.Inspect(node, func(n ast.Node) bool {
		s, ok := n.(*ast.AssignStmt)
		if !ok || s.Tok == token.DEFINE {
			return true
		}
		target := s.Lhs[0]
		if index, ok := target.(*ast.IndexExpr); ok {
			target = index.X
		}
		id, ok := target.(*ast.Ident)
		if !ok || c.object(id).Pos() > node.Pos() {
			return true
		}
		if v := c.numbers[c.object(id)]; v != nil && !v.pinned {
			v.number = c.copied(v.number, number{varies: c.loop != nil})
			v.spare, v.changes, v.pinned = false, true, true
			pinned = append(pinned, v)
		}
		return true
	})
	return func() {
		for _, v := range pinned {
			v.pinned, v.changes = false, false
		}
	}
}

func (c *compiler) rangeLoop(s *ast.RangeStmt) {
	key, ok := s.Key.(*ast.Ident)
	if !ok || s.Value != nil || key.Name == "i" && c.loop != nil {
		c.refuse(s, "this loop")
	}
	defer c.pin(s.Body)()
	name, over, index := c.object(key), c.slice(s.X), c.GP64()
	c.integers[name], c.safe[name] = index, over
	c.XORQ(index, index)
	if key.Name != "i" {
		c.repeat(s.Body, index, over, 1, index)
		return
	}
	for _, v := range c.numbers {
		v.outside = true
	}
	loops, gathers := contents(s.Body)
	if !gathers {
		c.wideLoop(s.Body, index, over)
	}
	// An inner loop's own work is spread over more elements by taking two vectors at once.
	widths, done := []int{lanes, 2, 1}, c.newLabel("done")
	if loops && !gathers {
		widths = []int{2 * lanes, lanes, 2, 1}
	}
	for _, width := range widths {
		last := c.GP64()
		c.LEAQ(operand.Mem{Base: index, Disp: width - 1}, last)
		c.loop = &laneLoop{index: index, last: last, width: width}
		c.repeat(s.Body, last, over, uint8(width), index, last)
		if width == lanes { // most lists leave nothing over
			c.CMPQ(index, over.length)
			c.JGE(operand.LabelRef(done))
		}
	}
	c.Label(done)
	c.loop = nil
}

// contents reports whether a loop's body holds another loop, and whether it gathers in a vec.Lanes.
func contents(body *ast.BlockStmt) (loops, gathers bool) {
	ast.Inspect(body, func(n ast.Node) bool {
		_, isLoop := n.(*ast.RangeStmt)
		binary, isBinary := n.(*ast.BinaryExpr)
		loops, gathers = loops || isLoop, gathers || isBinary && binary.Op == token.REM
		return true
	})
	return loops, gathers
}

// repeat runs the body while last is an index of the slice, and steps the counters.
func (c *compiler) repeat(body *ast.BlockStmt, last reg.GPVirtual, over slice, step uint8, counters ...reg.GPVirtual) {
	again, done := c.newLabel("loop"), c.newLabel("done")
	c.CMPQ(last, over.length)
	c.JGE(operand.LabelRef(done))
	c.Label(again)
	c.statements(body.List)
	for _, counter := range counters {
		c.ADDQ(operand.U8(step), counter)
	}
	c.CMPQ(last, over.length)
	c.JLT(operand.LabelRef(again))
	c.Label(done)
}

// choice translates an if, by working out its body for all lanes and keeping some.
func (c *compiler) choice(s *ast.IfStmt) {
	if s.Init != nil || s.Else != nil {
		c.refuse(s, "an if with an else or a statement")
	}
	mask := c.kept(c.number(s.Cond))
	for _, inner := range s.Body.List {
		assignment, ok := inner.(*ast.AssignStmt)
		if !ok {
			c.refuse(inner, "this statement inside an if")
		}
		c.assignment(assignment, &mask)
	}
}

func (c *compiler) branches(s *ast.SwitchStmt) {
	tag := c.number(s.Tag)
	if tag.varies {
		c.refuse(s, "a switch on a number that depends on i")
	}
	if tag.known != nil {
		for _, clause := range s.Body.List {
			if clause := clause.(*ast.CaseClause); clause.List == nil || c.bits(clause.List[0]) == *tag.known {
				c.statements(clause.Body)
				break
			}
		}
		return
	}
	defer c.pin(s.Body)()
	value, done := c.inVectors(tag).low(), c.newLabel("done")
	for n, clause := range s.Body.List {
		clause, next := clause.(*ast.CaseClause), c.newLabel("case")
		if len(clause.List) > 1 || clause.List == nil && n < len(s.Body.List)-1 {
			c.refuse(clause, "a case of several values, or a default that is not last")
		}
		if clause.List != nil {
			c.VUCOMISD(c.number(clause.List[0]).parts[0], value)
			c.JNE(operand.LabelRef(next))
			c.JPS(operand.LabelRef(next))
		}
		c.statements(clause.Body)
		c.JMP(operand.LabelRef(done))
		c.Label(next)
	}
	c.Label(done)
}

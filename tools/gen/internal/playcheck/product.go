package playcheck

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"math/bits"
)

// product returns the origin that x*y is, unless fusing it could change nothing.
func (t *tracer) product(at ast.Node, x, y ast.Expr) []origin {
	kind := t.typeOf(x)
	if !hasInfo(kind, types.IsFloat) {
		return nil
	}
	for _, pair := range [][2]ast.Expr{{x, y}, {y, x}} {
		if factor, ok := t.constantOf(pair[0]); ok && math.Abs(factor) == 1 { // the compiler drops it
			return t.at(pair[1], "")
		}
	}
	room := 53
	if types.Identical(kind.Underlying(), types.Typ[types.Float32]) {
		room = 24
	}
	if a, b := t.precision(x), t.precision(y); a <= 1 || b <= 1 || a+b <= room {
		return nil
	}
	name, spelt := t.typeName(kind, at)
	if _, ok := y.(*ast.BinaryExpr); ok { // as in x *= 1 - y
		y = &ast.ParenExpr{X: y}
	}
	text := types.ExprString(&ast.BinaryExpr{X: x, Op: token.MUL, Y: y})
	f := t.finding(fusedKind, at, "some processors fuse the product %s with the sum that it reaches, so a replay may differ; round it with %s(...)", text, name)
	if inEngine(t.out.Path) || t.accepted(f) {
		return nil
	}
	if spelt {
		f.Edits = t.rounding(at, name)
	}
	return []origin{{Product: &f}}
}

func (s *scan) constantOf(x ast.Expr) (float64, bool) {
	value := s.TypesInfo.Types[x].Value
	if value == nil {
		return 0, false
	}
	f, _ := constant.Float64Val(constant.ToFloat(value))
	return f, true
}

// precision returns the most significant bits that x can have. A product that fits its
// type is exact, fused or not. An int is taken for a count or a coordinate, below 2²⁶.
func (s *scan) precision(x ast.Expr) int {
	if f, ok := s.constantOf(x); ok {
		return 53 - bits.TrailingZeros64(math.Float64bits(f)|1<<52)
	}
	if from := s.fromInteger(x); from != nil {
		if size := int(s.TypesSizes.Sizeof(from)); size < 4 {
			return 8 * size
		} else if from.Kind() == types.Int {
			return 26
		}
	}
	return 53
}

// fromInteger returns the type of integer that x converts, if it converts one.
func (s *scan) fromInteger(x ast.Expr) *types.Basic {
	if call, ok := ast.Unparen(x).(*ast.CallExpr); ok && s.conversion(call) && hasInfo(s.typeOf(call.Args[0]), types.IsInteger) {
		from, _ := s.typeOf(call.Args[0]).Underlying().(*types.Basic)
		return from
	}
	return nil
}

// typeName returns the name of t, and whether code at a node can use it.
func (s *scan) typeName(t types.Type, at ast.Node) (name string, ok bool) {
	named, isNamed := t.(interface{ Obj() *types.TypeName })
	if !isNamed {
		return t.String(), s.lookUp(t.String(), at) == types.Universe.Lookup(t.String())
	}
	obj := named.Obj()
	if obj.Pkg() == s.Pkg {
		return obj.Name(), s.lookUp(obj.Name(), at) == obj
	}
	pkg, missing, ok := s.importName(at, pathOf(obj), obj.Pkg().Name())
	return pkg + "." + obj.Name(), ok && missing == "" && obj.Exported()
}

// rounding returns the edits that put a conversion around a product.
func (s *scan) rounding(product ast.Node, name string) []Edit {
	insert := func(at token.Pos, text string) Edit { return s.edit(at, at, text) }
	if assign, ok := product.(*ast.AssignStmt); ok {
		if !plain(assign.Lhs[0]) {
			return nil
		}
		before, after := fmt.Sprintf("= %s(%s * ", name, types.ExprString(assign.Lhs[0])), ")"
		if _, ok := assign.Rhs[0].(*ast.BinaryExpr); ok {
			before, after = before+"(", "))"
		}
		return []Edit{s.edit(assign.TokPos, assign.Rhs[0].Pos(), before), insert(assign.End(), after)}
	}
	if paren, ok := s.parent[product].(*ast.ParenExpr); ok {
		return []Edit{insert(paren.Pos(), name)}
	}
	return []Edit{insert(product.Pos(), name+"("), insert(product.End(), ")")}
}

// floatsIn returns the paths of the floats in a value that is small enough to be
// taken apart into registers.
func floatsIn(t types.Type, depth int) (paths []string) {
	within := func(step any, t types.Type) {
		for _, path := range floatsIn(t, depth-1) {
			paths = append(paths, fmt.Sprint(".", step, path))
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for i := 0; i < u.NumFields() && depth > 0; i++ {
			within(u.Field(i).Name(), u.Field(i).Type())
		}
	case *types.Array:
		for i := int64(0); i < u.Len() && u.Len() <= 4 && depth > 0; i++ {
			within(i, u.Elem())
		}
	default:
		if hasInfo(t, types.IsFloat) {
			paths = []string{""}
		}
	}
	return paths
}

// cellOf returns the memory that x names or points to.
func (s *scan) cellOf(x ast.Expr) (c cell, ok bool) {
	x, _ = isAddress(x)
	switch x := ast.Unparen(x).(type) {
	case *ast.StarExpr:
		return s.cellOf(x.X)
	case *ast.IndexExpr:
		c, ok = s.cellOf(x.X)
		return cell{c.root, c.path + "." + types.ExprString(x.Index)}, ok
	case *ast.SelectorExpr:
		if s.TypesInfo.Selections[x] != nil {
			c, ok = s.cellOf(x.X)
			return cell{c.root, c.path + s.fieldPath(x)}, ok
		}
	}
	c.root = s.variable(ast.Unparen(x))
	return c, c.root != nil
}

// fieldPath spells out the fields that a selector goes through, the embedded ones too.
func (s *scan) fieldPath(sel *ast.SelectorExpr) (path string) {
	selection := s.TypesInfo.Selections[sel]
	if selection == nil {
		return ""
	}
	indices := selection.Index()
	if selection.Kind() != types.FieldVal {
		indices = indices[:len(indices)-1]
	}
	for field := range fieldsOn(selection.Recv(), indices) {
		path += "." + field.Name()
	}
	return path
}

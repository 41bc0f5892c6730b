package stub

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// warnOfFilter points out a function that makes its one result from param, which
// has the same type. Of x * 2 a release may want x, or nothing: only the author knows.
func (f *function) warnOfFilter(param *types.Var) {
	if _, pointer := param.Type().Underlying().(*types.Pointer); pointer || f.gatedType(param.Type()) || !f.reworks(param) {
		return
	}
	d := f.decl
	f.warnings.Add(d.file.Position(d.name.Pos()), "warning: the stub of %s returns zero whatever %s is; "+
		"if a release needs it back, put //hosanna:release return %[2]s above it, and if not, //hosanna:release alone", d.key(), param.Name())
}

// reworks reports whether the gated body computes its result from
// param, or ignores param, and so stands in for code that would not. A key or an
// index that only picks the result does not count.
func (f *function) reworks(param *types.Var) bool {
	body := f.decl.fn.Body
	if body == nil {
		return false
	}
	from := map[types.Object]bool{param: true}
	flow := func(target, value ast.Expr) {
		if obj := f.info.ObjectOf(rootName(target)); obj != nil && f.keyAt[obj.Pos()] == "" && f.carries(value, from) {
			from[obj] = true
		}
	}
	used, returned := false, false
	ast.PreorderStack(body, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			used = used || f.info.Uses[n] == param
		case *ast.AssignStmt:
			for j, target := range n.Lhs {
				flow(target, valueAt(n.Rhs, j))
			}
		case *ast.ValueSpec:
			for j, name := range n.Names {
				flow(name, valueAt(n.Values, j))
			}
		case *ast.RangeStmt:
			flow(n.Value, n.X)
		case *ast.ReturnStmt:
			if !inClosure(stack) {
				returned = returned || f.carries(valueAt(n.Results, 0), from) || len(n.Results) == 0 && from[f.sig.Results().At(0)]
			}
		}
		return true
	})
	return returned || !used && param != f.sig.Recv()
}

// carries reports whether the value of x is made from one of the variables.
func (f *function) carries(x ast.Expr, variables map[types.Object]bool) bool {
	if x == nil {
		return false
	}
	found := false
	ast.Inspect(x, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			found = found || variables[f.info.Uses[n]]
		case *ast.IndexExpr:
			found = found || f.carries(n.X, variables)
			return false
		case *ast.BinaryExpr:
			return n.Op.Precedence() != token.EQL.Precedence() // a comparison
		}
		return true
	})
	return found
}

// valueAt returns the expression that gives place i of a list, or nil.
func valueAt(values []ast.Expr, i int) ast.Expr {
	if len(values) == 0 {
		return nil
	}
	return values[min(i, len(values)-1)]
}

// rootName returns the v of a target such as v.items[i].x.
func rootName(x ast.Expr) *ast.Ident {
	switch x := ast.Unparen(x).(type) {
	case *ast.SelectorExpr:
		return rootName(x.X)
	case *ast.IndexExpr:
		return rootName(x.X)
	}
	return baseName(x)
}

func inClosure(stack []ast.Node) bool {
	return slices.ContainsFunc(stack, func(outer ast.Node) bool { _, ok := outer.(*ast.FuncLit); return ok })
}

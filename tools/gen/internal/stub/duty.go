package stub

import (
	"go/ast"
	"go/types"
	"slices"
)

// runs reports whether param holds callbacks that the gated body may call, as
// opposed to only storing them. Whether a release build must call them too is
// for the author to say.
func (f *function) runs(param *types.Var) bool {
	if !isCallback(param.Type()) || f.areOptions(param.Type()) || f.decl.fn.Body == nil {
		return false
	}
	found := false
	ast.PreorderStack(f.decl.fn.Body, nil, func(n ast.Node, stack []ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok && f.info.Uses[name] == param {
			found = found || !f.stores(stack[len(stack)-1])
		}
		return true
	})
	return found
}

// areOptions reports whether t is a list of functions that set up a gated type.
func (f *function) areOptions(t types.Type) bool {
	list, ok := t.Underlying().(*types.Slice)
	if !ok {
		return false
	}
	option, ok := list.Elem().Underlying().(*types.Signature)
	return ok && option.Params().Len() == 1 && f.gatedType(pointee(option.Params().At(0).Type()))
}

// stores reports whether a node only files its operands away or compares them.
func (f *function) stores(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.BinaryExpr, *ast.CompositeLit, *ast.KeyValueExpr, *ast.SendStmt:
		return true
	case *ast.CallExpr:
		return f.info.Types[n.Fun].IsBuiltin()
	case *ast.AssignStmt:
		return !slices.ContainsFunc(n.Lhs, func(target ast.Expr) bool {
			name, ok := target.(*ast.Ident)
			return ok && name.Name != "_" && f.symbols[name.Name] == nil
		})
	}
	return false
}

// isCallback reports whether t is a function type, or a slice or type set of them.
func isCallback(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Signature:
		return true
	case *types.Slice:
		_, ok := u.Elem().Underlying().(*types.Signature)
		return ok
	case *types.Union:
		return isCallback(u.Term(0).Type())
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(u.EmbeddedTypes()), isCallback)
	}
	return false
}

// signals names something that the gated body does to param and that another
// goroutine may wait for, as in "close done", or returns "".
func (f *function) signals(param *types.Var) string {
	if f.decl.fn.Body == nil {
		return ""
	}
	_, channel := param.Type().Underlying().(*types.Chan)
	if !channel && types.TypeString(param.Type(), nil) != "*sync.WaitGroup" {
		return ""
	}
	for n := range ast.Preorder(f.decl.fn.Body) {
		switch n := n.(type) {
		case *ast.SendStmt:
			if f.names(n.Chan, param) {
				return "send on " + param.Name()
			}
		case *ast.RangeStmt:
			if f.names(n.X, param) {
				return "drain " + param.Name()
			}
		case *ast.CallExpr:
			switch types.ExprString(n) {
			case "close(" + param.Name() + ")":
				return "close " + param.Name()
			case param.Name() + ".Done()":
				if !f.addsTo(param) {
					return "call " + param.Name() + ".Done"
				}
			}
		}
	}
	return ""
}

// addsTo reports whether the gated body calls Add on a wait group itself.
func (f *function) addsTo(group *types.Var) bool {
	return slices.ContainsFunc(slices.Collect(ast.Preorder(f.decl.fn.Body)), func(n ast.Node) bool {
		method, ok := n.(*ast.SelectorExpr)
		return ok && method.Sel.Name == "Add" && f.names(method.X, group)
	})
}

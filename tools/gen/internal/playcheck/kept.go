package playcheck

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// keeps returns the condition on which the value of x, a function or a pointer, is
// stored somewhere that outlasts the call in which x is evaluated.
func (s *scan) keeps(x ast.Expr) atom {
	switch parent := s.parent[x].(type) {
	case *ast.ParenExpr:
		return s.keeps(parent)
	case *ast.CallExpr:
		return s.keptByCall(parent, x)
	case *ast.SelectorExpr:
		if call, ok := s.parent[parent].(*ast.CallExpr); ok && call.Fun == parent {
			return s.keptByCall(call, x)
		}
	case *ast.AssignStmt:
		return s.keptByAssignment(parent.Lhs, parent.Rhs, x)
	case *ast.ValueSpec:
		return s.keptByAssignment(names(parent), parent.Values, x)
	case *ast.ReturnStmt:
		if !iterator(s.typeOf(x)) {
			return always
		}
	case *ast.KeyValueExpr, *ast.CompositeLit, *ast.SendStmt:
		return always
	}
	return never
}

// iterator reports whether t is a function to range over, which is used up where it is made.
func iterator(t types.Type) bool {
	sig, ok := t.Underlying().(*types.Signature)
	return ok && sig.Params().Len() == 1 && sig.Results().Len() == 0 && isFunc(sig.Params().At(0).Type())
}

func (s *scan) keptByAssignment(lhs, rhs []ast.Expr, x ast.Expr) atom {
	i := slices.Index(rhs, x)
	if i < 0 {
		return never
	}
	if v := s.variable(lhs[i]); local(v) {
		return kept(s.keyOf(v))
	}
	return always
}

func (s *scan) keptByCall(call *ast.CallExpr, x ast.Expr) atom {
	args := s.arguments(call)
	i := slices.IndexFunc(args, func(arg argument) bool { return arg.Expr == x })
	switch f, name := s.callee(call), s.builtin(call); {
	case i < 0:
		return never
	case s.conversion(call):
		return s.keeps(call)
	case name != "":
		if name != "append" || i == 0 {
			return never
		}
	case f == nil || abstract(f):
	case pathOf(f) == hs2dPath && f.Name() == "Defer": // it runs before the next step
		return never
	case s.known[pathOf(f)] == nil:
		if f.Signature().Recv() == nil && within(pathOf(f), "math/rand") {
			return s.keeps(call) // a generator holds its source
		}
		return never
	default:
		return kept(param(s.keyOf(f), args[i].index))
	}
	return always
}

// noteKept learns from a mention of v whether what v holds, or v's own address, is stored.
func (s *scan) noteKept(x ast.Expr, v *types.Var) {
	if v.IsField() {
		return
	}
	stored := kept(s.keyOf(v))
	if unary, ok := s.parent[x].(*ast.UnaryExpr); ok && unary.Op == token.AND {
		s.imply(stored, s.keeps(unary))
	} else if isFunc(v.Type()) {
		s.imply(stored, s.either(s.keeps(x), s.captured(v, x)))
	} else if _, method := s.parent[x].(*ast.SelectorExpr); method || refers(v.Type()) || types.IsInterface(v.Type()) {
		s.imply(stored, s.keeps(x))
	}
}

package stubcost

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

// work names the first thing in x that the compiler keeps even if nothing uses
// the value, or returns "".
func (s *scan) work(x ast.Expr) string {
	if x == nil {
		return ""
	}
	found := ""
	ast.Inspect(x, func(n ast.Node) bool {
		expr, ok := n.(ast.Expr)
		if _, closure := n.(*ast.FuncLit); !ok || closure || found != "" {
			return false
		}
		if known := s.TypesInfo.Types[expr]; known.Value != nil || known.IsType() {
			return false
		}
		found = s.ownWork(expr)
		return true
	})
	return found
}

// ownWork is work, without the operands of x.
func (s *scan) ownWork(x ast.Expr) string {
	switch x := x.(type) {
	case *ast.CallExpr:
		return s.callWork(x)
	case *ast.BinaryExpr:
		if x.Op == token.ADD && s.isBasic(x, types.IsString) {
			return "a concatenation"
		}
		if (x.Op == token.QUO || x.Op == token.REM) && s.isBasic(x, types.IsInteger) && s.TypesInfo.Types[x.Y].Value == nil {
			return "a check for division by zero"
		}
	case *ast.IndexExpr:
		switch s.underlying(x.X).(type) {
		case *types.Signature, nil: // a generic function
		case *types.Map:
			return "a map look-up"
		case *types.Array, *types.Pointer:
			if s.TypesInfo.Types[x.Index].Value == nil {
				return "a bounds check"
			}
		default:
			return "a bounds check"
		}
	case *ast.SliceExpr:
		if x.Low != nil || x.High != nil {
			return "a bounds check"
		}
	case *ast.TypeAssertExpr:
		return "a type assertion"
	case *ast.UnaryExpr:
		if x.Op == token.ARROW {
			return "a channel receive"
		}
	case *ast.CompositeLit:
		if _, ok := s.underlying(x).(*types.Map); ok && len(x.Elts) > 0 {
			return "the filling of a map"
		}
	}
	return ""
}

func (s *scan) callWork(call *ast.CallExpr) string {
	if s.TypesInfo.Types[call.Fun].IsType() {
		if len(call.Args) == 1 && s.isBasic(call, types.IsString) != s.isBasic(call.Args[0], types.IsString) && !types.IsInterface(s.TypesInfo.TypeOf(call.Fun)) {
			return "a conversion that copies"
		}
		return ""
	}
	switch s.builtin(call) {
	case "len", "cap", "min", "max", "new", "real", "imag", "complex":
		return ""
	}
	if _, fact := s.callee(call); fact != nil && fact.Idle {
		return ""
	}
	return "a call"
}

// builtin returns the name of the built-in function that call calls, or "".
func (s *scan) builtin(call *ast.CallExpr) string {
	if fn, ok := typeutil.Callee(s.TypesInfo, call).(*types.Builtin); ok {
		return fn.Name()
	}
	return ""
}

func (s *scan) underlying(x ast.Expr) types.Type {
	if t := s.TypesInfo.TypeOf(x); t != nil {
		return t.Underlying()
	}
	return nil
}

func (s *scan) isBasic(x ast.Expr, kind types.BasicInfo) bool {
	basic, ok := s.underlying(x).(*types.Basic)
	return ok && basic.Info()&kind != 0
}

package playcheck

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// argument is a value that a call passes, be it the receiver.
type argument struct {
	ast.Expr
	index int        // among the inputs
	param *types.Var // nil if the function is not known
}

func (s *scan) callee(call *ast.CallExpr) *types.Func {
	f, _ := typeutil.Callee(s.TypesInfo, call).(*types.Func)
	if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && f != nil && abstract(f) {
		f, _ = s.TypesInfo.Uses[sel.Sel].(*types.Func) // as instantiated
	}
	return f
}

func (s *scan) builtin(call *ast.CallExpr) string {
	if b, ok := typeutil.Callee(s.TypesInfo, call).(*types.Builtin); ok {
		return b.Name()
	}
	return ""
}

func (s *scan) conversion(call *ast.CallExpr) bool { return s.TypesInfo.Types[call.Fun].IsType() }

func (s *scan) arguments(call *ast.CallExpr) []argument {
	values := call.Args
	var params []*types.Var
	if f := s.callee(call); f != nil {
		params = inputs(f.Signature())
		if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && s.bound(sel) {
			values = slices.Concat([]ast.Expr{sel.X}, values)
		}
	}
	list := make([]argument, len(values))
	for i, x := range values {
		list[i] = argument{x, i, nil}
		if last := min(i, len(params)-1); last >= 0 {
			list[i] = argument{x, last, params[last]}
		}
	}
	return list
}

// call scans a call whose result can affect play if c holds.
func (s *scan) call(call *ast.CallExpr, c atom, discarded bool) {
	f := s.callee(call)
	if f != nil {
		s.library(call.Fun, f, call, c)
		s.noteDeath(call.Fun, f, call)
	}
	s.imply(acts(s.key), s.acting(call))
	for x, when := range s.changed(call) {
		s.write(s.placeThrough(x), x, when)
	}
	switch name := s.builtin(call); {
	case name == "delete" || name == "clear" || name == "copy":
		c = s.either(c, s.effect(s.destination(&ast.IndexExpr{X: call.Args[0]})))
	case name != "" || s.conversion(call) || f != nil && inert(f):
	case f == nil:
		c = s.either(c, s.effect(played(s.key)))
		s.expr(call.Fun, c)
	default:
		s.invoke(f, c)
		if s.users(f) && !abstract(f) {
			s.passToUser(call, f, c, discarded)
			return
		}
		c = s.either(c, played(s.key))
	}
	s.reportFusions(call, c)
	for _, arg := range s.arguments(call) {
		s.passOutside(arg, f, c)
	}
}

// invoke notes that the current function calls f, and that the result matters if c holds.
func (s *scan) invoke(f *types.Func, c atom) {
	if !s.users(f) || abstract(f) {
		s.effect(played(s.key))
	}
	for _, k := range s.targets(f) {
		s.imply(played(k), played(s.key))
		s.imply(runs(k), runs(s.key))
		s.imply(matters(k), c)
	}
}

// passToUser scans the arguments of a call to a function whose parameters are known to
// matter or not.
func (s *scan) passToUser(call *ast.CallExpr, f *types.Func, c atom, discarded bool) {
	k, calling := s.keyOf(f), s.either(c, played(s.key))
	s.effect(s.both(played(s.key), acts(k)))
	if discarded {
		calling = runs(s.key)
	}
	for _, arg := range s.arguments(call) {
		when := calling
		if arg.param != nil && isFunc(arg.param.Type()) {
			when = runs(s.key)
		}
		when = s.both(matters(param(k, arg.index)), when)
		s.effect(s.both(when, s.either(acts(k), mutates(param(k, 0)))))
		s.effect(s.both(played(s.key), mutates(param(k, arg.index))))
		s.expr(arg.Expr, when)
		c = s.either(c, when)
	}
	s.reportFusions(call, c)
}

// passOutside scans an argument of the engine, a library or an unknown function. Those
// may call a function that they get, and the methods of an interface that they ask for.
func (s *scan) passOutside(arg argument, f *types.Func, c atom) {
	if arg.param != nil && !inert(f) && arg.param != f.Signature().Recv() {
		if isFunc(arg.param.Type()) && callsBack(pathOf(f)) && !inEngine(s.out.Path) {
			c = s.either(c, s.both(s.given(f.Name()), s.keeps(arg.Expr)))
		}
		if wanted, ok := arg.param.Type().Underlying().(*types.Interface); ok {
			s.lend(arg.Expr, wanted, c)
		}
	}
	s.expr(arg.Expr, c)
}

func (s *scan) lend(x ast.Expr, as *types.Interface, c atom) {
	for m := range as.Methods() {
		obj, _, _ := types.LookupFieldOrMethod(s.typeOf(x), true, m.Pkg(), m.Name())
		if method, ok := obj.(*types.Func); ok && !draws(m.Signature()) {
			for _, k := range s.targets(method) {
				s.imply(played(k), played(s.key))
				s.imply(matters(k), c)
			}
		}
	}
}

// acting returns the condition on which a call has an effect beyond its arguments.
func (s *scan) acting(call *ast.CallExpr) atom {
	switch f := s.callee(call); {
	case s.builtin(call) != "" || s.conversion(call) || f != nil && inert(f) || media(s.typeOf(call)):
		return never
	case f == nil || abstract(f):
		return always
	case s.known[pathOf(f)] != nil:
		return acts(s.keyOf(f))
	case pathOf(f) == "slices" || pathOf(f) == "maps" || pathOf(f) == "sort":
		return never
	}
	return always
}

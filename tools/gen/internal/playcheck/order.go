package playcheck

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// mapOrder returns the finding for code at n that goes through the map m.
func (s *scan) mapOrder(n ast.Node, what string, m ast.Expr) Finding {
	sorted := "slices.SortedFunc(maps.Keys(m), compare)"
	if t, ok := core(s.typeOf(m)).(*types.Map); !ok || hasInfo(t.Key(), types.IsOrdered) {
		sorted = "slices.Sorted(maps.Keys(m))"
	}
	return s.finding(orderKind, n, "%s goes through a map, in an order that differs from run to run; "+
		"keep the values in a slice, or go through %s", what, sorted)
}

// iteratorOrder checks a call of maps.Keys, Values or All.
func (s *scan) iteratorOrder(call *ast.CallExpr, c atom) {
	when := always
	if loop, ok := s.parent[call].(*ast.RangeStmt); ok {
		when = s.ordered(loop)
	} else if s.orderless(call) {
		return
	}
	s.report(s.mapOrder(call, types.ExprString(call.Fun), call.Args[0]), never, c, when)
}

// orderless reports whether the sequence x is sorted, or used for what has no order.
func (s *scan) orderless(x ast.Expr) bool {
	switch user := s.parent[x].(type) {
	case *ast.AssignStmt:
		i := slices.Index(user.Rhs, x)
		return i >= 0 && s.sortedAfter(user, user.Lhs[i])
	case *ast.CallExpr:
		f := s.callee(user)
		if pathOf(f) == "slices" && listed("Collect AppendSeq", f.Name()) {
			return s.orderless(user)
		}
		return s.builtin(user) == "len" || sorts(f) || pathOf(f) == "maps" ||
			pathOf(f) == "slices" && listed("Contains ContainsFunc Max Min", f.Name())
	}
	return false
}

func sorts(f *types.Func) bool {
	path := pathOf(f)
	return path == "slices" && strings.HasPrefix(f.Name(), "Sort") ||
		path == "sort" && listed("Sort Stable Slice SliceStable Ints Strings Float64s", f.Name())
}

// sortedAfter reports whether a statement's block goes on to sort a list.
func (s *scan) sortedAfter(stmt ast.Stmt, list ast.Expr) bool {
	for n := range ast.Preorder(s.parent[stmt]) {
		if call, ok := n.(*ast.CallExpr); ok && call.Pos() >= stmt.End() && sorts(s.callee(call)) && mentions(call.Args[0], list) > 0 {
			return true
		}
	}
	return false
}

// mentions counts the expressions under n that are spelt as x is.
func mentions(n ast.Node, x ast.Expr) (count int) {
	text := types.ExprString(x)
	for n := range ast.Preorder(n) {
		if other, ok := n.(ast.Expr); ok && types.ExprString(other) == text {
			count++
		}
	}
	return count
}

func (s *scan) rangeOrder(loop *ast.RangeStmt, c atom) {
	if _, ok := core(s.typeOf(loop.X)).(*types.Map); ok && !inEngine(s.out.Path) {
		s.report(s.mapOrder(loop, "this loop", loop.X), never, c, s.ordered(loop))
	}
}

// core returns the underlying type, and for a type parameter that of the last term of its constraint.
func core(t types.Type) types.Type {
	switch u := t.Underlying().(type) {
	case *types.Interface:
		if n := u.NumEmbeddeds(); n > 0 {
			return core(u.EmbeddedType(n - 1))
		}
	case *types.Union:
		return core(u.Term(u.Len() - 1).Type())
	}
	return t.Underlying()
}

// ordered returns the condition on which the outcome of a loop depends on its order.
// It does not if each turn changes only its own entry, or adds to a whole number, or
// gathers what is sorted afterwards, or if the loop only looks whether an entry exists.
func (s *scan) ordered(loop *ast.RangeStmt) atom {
	if loop.Key == nil {
		return never
	}
	when, writes, leaves := never, false, false
	for n := range ast.Preorder(loop.Body) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for i, x := range n.Lhs {
				value := n.Rhs[min(i, len(n.Rhs)-1)]
				if !s.ofEntry(loop, x) && !s.commutes(loop, x, n.Tok, value) {
					return always
				}
				writes = writes || n.Tok != token.DEFINE && (n.Tok != token.ASSIGN || !s.fixed(value) || s.ofEntry(loop, x))
			}
		case *ast.IncDecStmt:
			if writes = true; !s.ofEntry(loop, n.X) && !s.commutes(loop, n.X, token.ADD_ASSIGN, nil) {
				return always
			}
		case *ast.CallExpr:
			when = s.either(when, s.acting(n))
			for x, changes := range s.changed(n) {
				if s.builtin(n) == "delete" && mentions(n.Args[1], loop.Key) > 0 {
					writes = true
				} else if !s.ofEntry(loop, x) {
					when = s.either(when, changes)
				}
			}
		case *ast.ReturnStmt:
			if leaves = true; slices.ContainsFunc(n.Results, func(x ast.Expr) bool { return !s.fixed(x) && !s.failure(x) }) {
				return always
			}
		case *ast.BranchStmt:
			leaves = leaves || n.Tok != token.CONTINUE
		case *ast.SendStmt:
			return always
		}
	}
	if writes && leaves && !s.leavesOnlyToFail(loop) {
		return always
	}
	return when
}

// fixed reports whether x is a constant or nil.
func (s *scan) fixed(x ast.Expr) bool {
	return s.TypesInfo.Types[x].Value != nil || s.TypesInfo.Types[x].IsNil()
}

// failure reports whether x is an error or nil. Which of several errors ends a game is no part of play.
func (s *scan) failure(x ast.Expr) bool { return s.TypesInfo.Types[x].IsNil() || isError(s.typeOf(x)) }

func isError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

func (s *scan) leavesOnlyToFail(loop *ast.RangeStmt) bool {
	for n := range ast.Preorder(loop.Body) {
		if branch, ok := n.(*ast.BranchStmt); ok && branch.Tok != token.CONTINUE {
			return false
		}
		if ret, ok := n.(*ast.ReturnStmt); ok && (len(ret.Results) == 0 || !s.failure(ret.Results[len(ret.Results)-1])) {
			return false
		}
	}
	return true
}

// ofEntry reports whether x belongs to one turn of the loop alone, or to no play at all.
func (s *scan) ofEntry(loop *ast.RangeStmt, x ast.Expr) bool {
	p := s.placeThrough(x)
	if id, ok := x.(*ast.Ident); ok && id.Name == "_" || p.media || asset(s.typeOf(x), 3) {
		return true
	}
	if p.root != nil && contains(loop, p.root.Pos()) && (p.root.Pos() < loop.Body.Pos() || s.owned(s.placeOf(x))) {
		return true
	}
	for n := range ast.Preorder(x) {
		if index, ok := n.(*ast.IndexExpr); ok && types.ExprString(index.Index) == types.ExprString(loop.Key) {
			return true
		}
	}
	return false
}

// commutes reports whether the turns of a loop can assign to x in any order.
func (s *scan) commutes(loop *ast.RangeStmt, x ast.Expr, op token.Token, value ast.Expr) bool {
	uses := mentions(loop.Body, x)
	if op != token.ASSIGN {
		whole := hasInfo(s.typeOf(x), types.IsInteger)
		return whole && uses == 1 && listed("+= -= *= |= &= ^=", op.String())
	}
	if call, ok := value.(*ast.CallExpr); ok && uses == 2 && mentions(call, x) == 1 {
		name := s.builtin(call)
		return name == "min" || name == "max" || name == "append" && s.sortedAfter(loop, x)
	}
	if logic, ok := value.(*ast.BinaryExpr); ok && uses == 2 && listed("&& ||", logic.Op.String()) {
		return slices.ContainsFunc([]ast.Expr{logic.X, logic.Y}, func(side ast.Expr) bool { return types.ExprString(side) == types.ExprString(x) })
	}
	return uses == 1 && s.fixed(value) || uses == 2 && s.extreme(x, value)
}

// extreme reports whether value is assigned to x alone, and only if it is greater or less.
func (s *scan) extreme(x, value ast.Expr) bool {
	branch, ok := enclosing[*ast.IfStmt](s, x)
	if !ok || len(branch.Body.List) != 1 {
		return false
	}
	test, ok := branch.Cond.(*ast.BinaryExpr)
	return ok && listed("< <= > >=", test.Op.String()) && mentions(test, x) == 1 && mentions(test, value) == 1
}

func hasInfo(t types.Type, info types.BasicInfo) bool {
	basic, ok := core(t).(*types.Basic)
	return ok && basic.Info()&info != 0
}

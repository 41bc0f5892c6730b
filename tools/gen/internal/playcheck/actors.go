package playcheck

import (
	"go/ast"
	"go/types"
	"slices"
)

// dataOf returns the key of T, for a pointer to an Actor[T] or a Group[T].
func dataOf(t types.Type, names ...string) (key, bool) {
	if !isPointer(t) || !is(t, hs2dPath, names...) {
		return "", false
	}
	return key(types.TypeString(types.Unalias(pointee(t).(*types.Named).TypeArgs().At(0)), nil)), true
}

// noteDeath learns which actors can be killed. The pointer of one that cannot, such
// as a hero who is only hidden, stays good.
func (s *scan) noteDeath(fun ast.Expr, f *types.Func, call *ast.CallExpr) {
	if pathOf(f) != hs2dPath {
		return
	}
	s.noteSpawn(f, call)
	var subject types.Type
	if sel, ok := fun.(*ast.SelectorExpr); ok && slices.Contains([]string{"Kill", "KillAfter", "Clear"}, f.Name()) {
		subject = s.typeOf(sel.X)
	} else if f.Name() == "NewGroup" && call != nil && bounded(call.Args[len(call.Args)-1]) {
		subject = s.typeOf(call)
	} else {
		return
	}
	if data, ok := dataOf(subject, "Actor", "Group"); ok {
		s.imply(dies(data), always)
	}
}

// bounded reports whether a group's options may have Bounds, beyond which it kills.
func bounded(options ast.Expr) bool {
	lit, ok := options.(*ast.CompositeLit)
	return !ok || slices.ContainsFunc(lit.Elts, func(element ast.Expr) bool {
		pair, ok := element.(*ast.KeyValueExpr)
		return !ok || types.ExprString(pair.Key) == "Bounds"
	})
}

// capturedActors checks the actors that a closure takes from around it.
func (s *scan) capturedActors(lit *ast.FuncLit) {
	var actors []*ast.Ident
	seen := map[*types.Var]bool{}
	for n := range ast.Preorder(lit.Body) {
		id, _ := n.(*ast.Ident)
		v, _ := s.TypesInfo.Uses[id].(*types.Var)
		if !local(v) || seen[v] || contains(lit, v.Pos()) {
			continue
		}
		if seen[v] = true; is(v.Type(), runtimePath+"/pool", "Life") {
			return // it asks whether the actor lives
		}
		actors = append(actors, id)
	}
	for _, id := range actors {
		s.keptActor(lit, id, nil)
	}
}

// boundActor checks a method value such as coin.Kill.
func (s *scan) boundActor(sel *ast.SelectorExpr) {
	var edits []Edit
	if call, ok := s.parent[sel].(*ast.CallExpr); ok && sel.Sel.Name == "Kill" {
		if after, ok := call.Fun.(*ast.SelectorExpr); ok && after.Sel.Name == "After" && is(s.typeOf(after.X), hs2dPath, "Timers") && plain(sel.X) {
			edits = []Edit{s.edit(after.Pos(), after.End(), types.ExprString(sel.X)+".KillAfter"), s.edit(call.Args[0].End(), sel.End(), "")}
		}
	}
	s.keptActor(sel, sel.X, edits)
}

func (s *scan) keptActor(callback, actor ast.Expr, edits []Edit) {
	data, ok := dataOf(s.typeOf(actor), "Actor")
	if !ok || s.endsWith(callback, actor) {
		return
	}
	f := s.finding(actorKind, actor, "a later callback keeps the pointer %[1]s, which by then may be another actor's; "+
		"use %[1]s.After, %[1]s.Every or %[1]s.KillAfter, or keep %[1]s.Handle() and look it up", types.ExprString(actor))
	f.Edits = edits
	s.report(f, never, s.keeps(callback), dies(data))
}

// endsWith reports whether a callback goes when the actor does: it is given to a method
// of the actor or to a tween of one of its fields, or is stored in the actor.
func (s *scan) endsWith(callback, actor ast.Expr) bool {
	of := func(x ast.Expr) bool {
		for {
			sel, ok := x.(*ast.SelectorExpr)
			if !ok {
				return false
			}
			if x = sel.X; types.ExprString(x) == types.ExprString(actor) {
				return true
			}
		}
	}
	for n := s.parent[callback]; n != nil; n = s.parent[n] {
		switch n := n.(type) {
		case *ast.CallExpr:
			return of(n.Fun) || slices.ContainsFunc(n.Args, func(arg ast.Expr) bool {
				target, ok := isAddress(arg)
				return ok && of(target)
			})
		case *ast.AssignStmt:
			return of(n.Lhs[0])
		case ast.Stmt:
			return false
		}
	}
	return false
}

// plain reports whether x can be copied as text, and evaluated again without effect.
func plain(x ast.Expr) bool {
	for n := range ast.Preorder(x) {
		switch n.(type) {
		case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.StarExpr, *ast.ParenExpr, *ast.BasicLit, *ast.BinaryExpr:
		default:
			return false
		}
	}
	return true
}

package playcheck

import (
	"go/ast"
	"go/types"
	"slices"
)

// noteSpawn learns which actors come in numbers. One that is only ever spawned into a
// field, such as a hero with several lives, has no other to take its place.
func (s *scan) noteSpawn(f *types.Func, call *ast.CallExpr) {
	if call == nil || f.Name() != "Spawn" || inEngine(s.out.Path) {
		return
	}
	if assignment, ok := s.parent[call].(*ast.AssignStmt); ok {
		if i := slices.Index(assignment.Rhs, ast.Expr(call)); i >= 0 && s.fieldOf(assignment.Lhs[i]) != nil {
			return
		}
	}
	if data, ok := dataOf(s.typeOf(call), "Actor"); ok {
		s.imply(many(data), always)
	}
}

// fieldOf returns the field that x selects, if it selects one.
func (s *scan) fieldOf(x ast.Expr) *types.Var {
	if sel, ok := x.(*ast.SelectorExpr); ok {
		if v, ok := s.TypesInfo.Uses[sel.Sel].(*types.Var); ok && v.IsField() {
			return v
		}
	}
	return nil
}

// storedActor checks a value that is put in a field. Asking Alive later is no remedy,
// as the actor that has taken the place is alive. Clearing the field with the kill is.
func (s *scan) storedActor(field *types.Var, value ast.Expr) {
	if field == nil || !s.users(field) {
		return
	}
	data, ok := dataOf(field.Type(), "Actor")
	switch {
	case !ok || !s.hasOwnData(field.Type()):
	case s.TypesInfo.Types[value].IsNil():
		if block, ok := enclosing[*ast.BlockStmt](s, value); ok && s.kills(block, field.Type()) {
			s.imply(cleared(s.keyOf(field)), always)
		}
	default:
		f := s.finding(actorKind, value, "the field %s keeps an actor's pointer, which may be another actor's once this one is killed; "+
			"keep its Handle() and look that up with the group's Get", field.Name())
		s.report(f, cleared(s.keyOf(field)), runs(s.key), dies(data), many(data))
	}
}

// hasOwnData reports whether an actor's data is of a type that the game has declared.
// Any other, such as struct{}, does not tell one group's actors from another's.
func (s *scan) hasOwnData(actor types.Type) bool {
	data, ok := pointee(pointee(actor).(*types.Named).TypeArgs().At(0)).(*types.Named)
	return ok && s.users(data.Obj())
}

// kills reports whether a block, or the one around it in its function, kills an actor of a type.
func (s *scan) kills(block *ast.BlockStmt, actor types.Type) bool {
	if _, guarded := s.parent[block].(*ast.IfStmt); guarded {
		block, _ = enclosing[*ast.BlockStmt](s, block)
	}
	for n := range ast.Preorder(block) {
		if sel, ok := n.(*ast.SelectorExpr); ok && sel.Sel.Name == "Kill" && types.Identical(s.typeOf(sel.X), actor) {
			return true
		}
	}
	return false
}

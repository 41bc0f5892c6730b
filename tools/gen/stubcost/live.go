package stubcost

import (
	"go/ast"
	"go/constant"
	"go/token"
)

// live visits the nodes under root that constant conditions leave in the build.
func (s *scan) live(root ast.Node) {
	if root == nil {
		return
	}
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BlockStmt:
			s.statements(n.List)
		case *ast.CommClause:
			s.live(n.Comm)
			s.statements(n.Body)
		case *ast.CaseClause:
			for _, x := range n.List {
				s.live(x)
			}
			s.statements(n.Body)
		case *ast.IfStmt:
			s.live(n.Init)
			s.live(n.Cond)
			if !s.always(n.Cond, false) {
				s.live(n.Body)
			}
			if !s.always(n.Cond, true) {
				s.live(n.Else)
			}
		case *ast.ForStmt:
			if !s.always(n.Cond, false) {
				return true
			}
			s.live(n.Init)
		case *ast.SwitchStmt:
			if n.Tag != nil {
				return true
			}
			s.conditions(n)
		case *ast.BinaryExpr:
			if n.Op != token.LAND && n.Op != token.LOR || !s.always(n.X, n.Op == token.LOR) {
				return true
			}
			s.live(n.X)
		default:
			return s.visit(n)
		}
		return false
	})
}

// conditions visits a switch that has no tag.
func (s *scan) conditions(n *ast.SwitchStmt) {
	s.live(n.Init)
	for _, stmt := range n.Body.List {
		clause := stmt.(*ast.CaseClause)
		if len(clause.List) != 1 || !s.always(clause.List[0], false) {
			s.live(clause)
		}
		if len(clause.List) == 1 && s.always(clause.List[0], true) {
			return
		}
	}
}

// statements stops after one such as "if !variant.Dev { return }".
func (s *scan) statements(list []ast.Stmt) {
	reachable := true
	for _, stmt := range list {
		if _, label := stmt.(*ast.LabeledStmt); reachable || label {
			s.live(stmt)
			reachable = !s.leaves(stmt)
		}
	}
}

func (s *scan) leaves(stmt ast.Stmt) bool {
	switch stmt := stmt.(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	case *ast.BlockStmt:
		return len(stmt.List) > 0 && s.leaves(stmt.List[len(stmt.List)-1])
	case *ast.IfStmt:
		return s.always(stmt.Cond, true) && s.leaves(stmt.Body) || s.always(stmt.Cond, false) && s.leaves(stmt.Else)
	case *ast.ExprStmt:
		call, ok := stmt.X.(*ast.CallExpr)
		return ok && s.builtin(call) == "panic"
	}
	return false
}

// always reports whether constants alone give a condition this value.
func (s *scan) always(cond ast.Expr, value bool) bool {
	if known := s.TypesInfo.Types[cond].Value; known != nil && known.Kind() == constant.Bool {
		return constant.BoolVal(known) == value
	}
	switch cond := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		return cond.Op == token.NOT && s.always(cond.X, !value)
	case *ast.BinaryExpr:
		if cond.Op != token.LAND && cond.Op != token.LOR {
			return false
		}
		if value == (cond.Op == token.LOR) { // either side settles it
			return s.always(cond.X, value) || s.always(cond.Y, value)
		}
		return s.always(cond.X, value) && s.always(cond.Y, value)
	}
	return false
}

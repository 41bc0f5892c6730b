package stubcost

import (
	"go/ast"
	"go/constant"
	"go/token"
	"slices"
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
			s.live(n.Init)
			s.live(n.Tag)
			clauses, _ := s.clauses(n)
			for _, clause := range clauses {
				s.live(clause)
			}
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

// clauses returns the clauses of a switch that constants leave in the build, and
// whether one of them is sure to run.
func (s *scan) clauses(n *ast.SwitchStmt) (live []*ast.CaseClause, sure bool) {
	matches := func(x ast.Expr, answer bool) bool {
		if n.Tag == nil {
			return s.always(x, answer)
		}
		tag, value := s.TypesInfo.Types[n.Tag].Value, s.TypesInfo.Types[x].Value
		return tag != nil && value != nil && tag.Kind() == value.Kind() && constant.Compare(tag, token.EQL, value) == answer
	}
	var fallback *ast.CaseClause
	for _, stmt := range n.Body.List {
		clause := stmt.(*ast.CaseClause)
		if clause.List == nil {
			fallback = clause
		} else if !sure && slices.ContainsFunc(clause.List, func(x ast.Expr) bool { return !matches(x, false) }) {
			live = append(live, clause)
			sure = slices.ContainsFunc(clause.List, func(x ast.Expr) bool { return matches(x, true) })
		}
	}
	if !sure && fallback != nil {
		live, sure = append(live, fallback), true
	}
	for i, stmt := range n.Body.List {
		if clause := stmt.(*ast.CaseClause); i > 0 && !slices.Contains(live, clause) {
			if above := n.Body.List[i-1].(*ast.CaseClause); slices.Contains(live, above) && branches(above, token.FALLTHROUGH) {
				live = append(live, clause)
			}
		}
	}
	return live, sure
}

// branches reports whether the clause holds a statement such as break.
func branches(clause *ast.CaseClause, keyword token.Token) bool {
	for n := range ast.Preorder(clause) {
		if branch, ok := n.(*ast.BranchStmt); ok && branch.Tok == keyword {
			return true
		}
	}
	return false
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
	case *ast.SwitchStmt:
		clauses, sure := s.clauses(stmt)
		return sure && !slices.ContainsFunc(clauses, func(c *ast.CaseClause) bool {
			return branches(c, token.BREAK) || !s.leaves(&ast.BlockStmt{List: c.Body})
		})
	case *ast.ExprStmt:
		call, ok := stmt.X.(*ast.CallExpr)
		return ok && s.builtin(call) == "panic"
	}
	return false
}

// always reports whether a condition has this value through constants alone,
// or through stubs that the compiler turns into constants.
func (s *scan) always(cond ast.Expr, value bool) bool {
	if known := s.TypesInfo.Types[cond].Value; known != nil && known.Kind() == constant.Bool {
		return constant.BoolVal(known) == value
	}
	switch cond := ast.Unparen(cond).(type) {
	case *ast.CallExpr:
		callee, fact := s.callee(cond)
		return fact != nil && fact.False && !value && s.inlinable(callee)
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

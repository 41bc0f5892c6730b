package playcheck

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

func (s *scan) walkFunction(fn ast.Node) {
	k, sig, body := s.describe(fn)
	outer, top := s.function, s.newAtom()
	s.function = function{k, top, top}
	s.imply(runs(k), played(k))
	for result := range sig.Results().Variables() {
		if result.Name() != "" {
			s.imply(matters(s.keyOf(result)), matters(k))
		}
	}
	s.statement(body)
	s.function = outer
}

// effect notes that the conditions around the current statement matter if c holds.
func (s *scan) effect(c atom) atom {
	s.imply(s.control, c)
	return c
}

// governed scans statements that a condition or a loop governs, and returns the atom
// which says that one of them matters.
func (s *scan) governed(list ...ast.Stmt) atom {
	outer, inner := s.control, s.newAtom()
	s.control = inner
	for _, stmt := range list {
		s.statement(stmt)
	}
	s.control = outer
	return s.effect(inner)
}

func (s *scan) statement(stmt ast.Stmt) {
	switch n := stmt.(type) {
	case nil:
	case *ast.BlockStmt:
		for _, inner := range n.List {
			s.statement(inner)
		}
	case *ast.LabeledStmt:
		s.statement(n.Stmt)
	case *ast.DeclStmt:
		for _, spec := range n.Decl.(*ast.GenDecl).Specs {
			if values, ok := spec.(*ast.ValueSpec); ok {
				s.assign(values, names(values), values.Values)
			} else if t, ok := spec.(*ast.TypeSpec); ok && s.TypesInfo.Defs[t.Name] != nil {
				s.enterType(s.TypesInfo.Defs[t.Name])
			}
		}
	case *ast.AssignStmt:
		s.assign(n, n.Lhs, n.Rhs)
	case *ast.IncDecStmt:
		s.assign(n, []ast.Expr{n.X}, nil)
	case *ast.ExprStmt:
		s.discard(n.X)
	case *ast.DeferStmt:
		s.discard(n.Call)
	case *ast.GoStmt:
		if !inEngine(s.out.Path) {
			s.report(s.finding(goKind, n, "a goroutine runs at a moment that no replay or rewind repeats, and must not touch the game or its Env; "+
				"make the call directly, or use a loading scene"), never, played(s.key))
		}
		s.discard(n.Call)
	case *ast.SendStmt:
		s.imply(acts(s.key), always)
		s.expr(n.Value, s.effect(played(s.key)))
	case *ast.ReturnStmt:
		s.effect(s.body)
		for _, result := range n.Results {
			s.expr(result, s.effect(matters(s.key)))
		}
	case *ast.BranchStmt:
		s.effect(s.body)
	case *ast.IfStmt:
		s.statement(n.Init)
		if known := s.TypesInfo.Types[n.Cond].Value; known == nil {
			s.expr(n.Cond, s.governed(n.Body, n.Else))
		} else if constant.BoolVal(known) {
			s.statement(n.Body)
		} else {
			s.statement(n.Else)
		}
	case *ast.ForStmt:
		s.statement(n.Init)
		s.expr(n.Cond, s.governed(n.Body, n.Post))
	case *ast.RangeStmt:
		c := s.governed(n.Body)
		s.expr(n.X, c)
		s.rangeOrder(n, c)
	case *ast.SwitchStmt:
		s.statement(n.Init)
		c := s.governed(n.Body)
		s.expr(n.Tag, c)
		for _, clause := range n.Body.List {
			for _, x := range clause.(*ast.CaseClause).List {
				s.expr(x, c)
			}
		}
	case *ast.TypeSwitchStmt:
		s.statement(n.Init)
		s.expr(switched(n), s.governed(n.Body))
	case *ast.SelectStmt:
		s.governed(n.Body)
	case *ast.CaseClause:
		s.governed(n.Body...)
	case *ast.CommClause:
		s.governed(append([]ast.Stmt{n.Comm}, n.Body...)...)
	}
}

func switched(n *ast.TypeSwitchStmt) ast.Expr {
	if assign, ok := n.Assign.(*ast.AssignStmt); ok {
		return assign.Rhs[0]
	}
	return n.Assign.(*ast.ExprStmt).X
}

// discard scans an expression that stands as a statement.
func (s *scan) discard(x ast.Expr) {
	if call, ok := ast.Unparen(x).(*ast.CallExpr); ok {
		s.call(call, never, true)
	} else {
		s.expr(x, s.effect(played(s.key)))
	}
}

func (s *scan) assign(stmt ast.Node, lhs, rhs []ast.Expr) {
	some := never
	for i, x := range lhs {
		c := s.effect(s.destination(x))
		if _, declared := stmt.(*ast.ValueSpec); !declared {
			s.write(s.placeOf(x), x, always)
			s.expr(x, c)
		}
		if some = s.either(some, c); len(rhs) == len(lhs) {
			s.expr(rhs[i], c)
			s.storedActor(s.fieldOf(x), rhs[i])
		}
	}
	if len(rhs) == 1 && len(lhs) > 1 {
		s.expr(rhs[0], some)
	}
	s.reportFusions(stmt, some)
}

// destination returns the condition on which a value matters that is assigned to x.
// All the state that gameplay writes does. What loading code writes matters if
// gameplay reads it.
func (s *scan) destination(x ast.Expr) atom {
	p := s.placeOf(x)
	if id, ok := x.(*ast.Ident); ok && id.Name == "_" || p.media || isError(s.typeOf(x)) {
		return never
	}
	if s.private(p) {
		return matters(s.keyOf(p.root))
	}
	c := never
	if sel, ok := x.(*ast.SelectorExpr); ok {
		field, _ := s.TypesInfo.Uses[sel.Sel].(*types.Var)
		c = s.callback(field)
	}
	if p.field != nil {
		c = s.either(c, s.both(runs(s.key), matters(s.keyOf(p.field))))
	} else if p.root != nil {
		c = s.either(c, s.both(runs(s.key), matters(s.keyOf(p.root))))
	}
	if p.unsaved {
		return c
	}
	return s.either(played(s.key), c)
}

func isAddress(x ast.Expr) (ast.Expr, bool) {
	if unary, ok := ast.Unparen(x).(*ast.UnaryExpr); ok && unary.Op == token.AND {
		return unary.X, true
	}
	return x, false
}

package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// Walker visits code, and follows what if, for, switch, && and || make of the
// known values. It knows that nothing runs after a return or a branch.
type Walker struct {
	Info *types.Info
	// Known returns the value of an operand, or nil.
	Known func(ast.Expr) Value
	// Visit gets a node and the builds in which it can run, and reports whether
	// its children need a visit. It is not told of the nodes that only steer.
	Visit func(n ast.Node, when tags.Expr) bool
}

// Walk visits the nodes under root, which runs in the given builds.
func (w *Walker) Walk(root ast.Node, when tags.Expr) {
	if root == nil || when == tags.Never {
		return
	}
	provided := func(cond ast.Expr, answer bool) tags.Expr {
		return tags.And(when, Evaluate(cond, w.Known).maybe(answer))
	}
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BlockStmt:
			w.statements(n.List, when)
		case *ast.CommClause:
			w.Walk(n.Comm, when)
			w.statements(n.Body, when)
		case *ast.CaseClause: // of a type switch
			w.clause(clause{n, tags.Always, tags.Always}, when)
		case *ast.IfStmt:
			w.Walk(n.Init, when)
			w.Walk(n.Cond, when)
			w.Walk(n.Body, provided(n.Cond, true))
			w.Walk(n.Else, provided(n.Cond, false))
		case *ast.ForStmt:
			if n.Cond == nil {
				return true
			}
			w.Walk(n.Init, when)
			w.Walk(n.Cond, when)
			w.Walk(n.Post, provided(n.Cond, true))
			w.Walk(n.Body, provided(n.Cond, true))
		case *ast.SwitchStmt:
			w.Walk(n.Init, when)
			w.Walk(n.Tag, when)
			clauses, _ := w.clauses(n)
			for _, c := range clauses {
				w.clause(c, when)
			}
		case *ast.BinaryExpr:
			if n.Op != token.LAND && n.Op != token.LOR {
				return true
			}
			w.Walk(n.X, when)
			w.Walk(n.Y, provided(n.X, n.Op == token.LAND))
		default:
			return w.Visit(n, when)
		}
		return false
	})
}

func (w *Walker) statements(list []ast.Stmt, entered tags.Expr) {
	when := entered
	for _, stmt := range list {
		if _, label := stmt.(*ast.LabeledStmt); label { // a goto may lead here
			when = entered
		}
		w.Walk(stmt, when)
		when = tags.And(when, w.passes(stmt))
	}
}

// clause is a case of a switch, with the builds in which the switch may test it
// and those in which it may enter it.
type clause struct {
	*ast.CaseClause
	tested, entered tags.Expr
}

func (w *Walker) clause(c clause, when tags.Expr) {
	for _, x := range c.List {
		w.Walk(x, tags.And(when, c.tested))
	}
	w.statements(c.Body, tags.And(when, c.entered))
}

// clauses also returns the builds in which the switch may enter no clause.
func (w *Walker) clauses(n *ast.SwitchStmt) (clauses []clause, unmatched tags.Expr) {
	unmatched = tags.Always
	for _, stmt := range n.Body.List {
		c := clause{stmt.(*ast.CaseClause), unmatched, tags.Never}
		for _, x := range c.List {
			match := Evaluate(x, w.Known)
			if n.Tag != nil {
				match = compare(Evaluate(n.Tag, w.Known), token.EQL, match)
			}
			c.entered = tags.Or(c.entered, tags.And(unmatched, match.maybe(true)))
			unmatched = tags.And(unmatched, match.maybe(false))
		}
		clauses = append(clauses, c)
	}
	for i := range clauses {
		c := &clauses[i]
		if c.List == nil {
			c.entered, unmatched = unmatched, tags.Never
		}
		if i > 0 && branches(clauses[i-1].CaseClause, token.FALLTHROUGH) {
			c.entered = tags.Or(c.entered, clauses[i-1].entered)
		}
	}
	return clauses, unmatched
}

// branches reports whether the clause holds a statement such as break.
func branches(c *ast.CaseClause, keyword token.Token) bool {
	for n := range ast.Preorder(c) {
		if branch, ok := n.(*ast.BranchStmt); ok && branch.Tok == keyword {
			return true
		}
	}
	return false
}

// passes returns the builds in which control may go from stmt to the next one.
func (w *Walker) passes(stmt ast.Stmt) tags.Expr {
	switch stmt := stmt.(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return tags.Never
	case *ast.ExprStmt:
		if call, ok := stmt.X.(*ast.CallExpr); ok && w.ends(call) {
			return tags.Never
		}
	case *ast.BlockStmt:
		when := tags.Always
		for _, inner := range stmt.List {
			if _, label := inner.(*ast.LabeledStmt); label {
				when = tags.Always
			}
			when = tags.And(when, w.passes(inner))
		}
		return when
	case *ast.IfStmt:
		if body, other := w.passes(stmt.Body), w.passes(stmt.Else); body != tags.Always || other != tags.Always {
			cond := Evaluate(stmt.Cond, w.Known)
			return tags.Or(tags.And(cond.maybe(true), body), tags.And(cond.maybe(false), other))
		}
	case *ast.SwitchStmt:
		clauses, when := w.clauses(stmt)
		for _, c := range clauses {
			if !branches(c.CaseClause, token.BREAK) {
				c.entered = tags.And(c.entered, w.passes(&ast.BlockStmt{List: c.Body}))
			}
			when = tags.Or(when, c.entered)
		}
		return when
	}
	return tags.Always
}

// ends reports whether call panics, or skips a test.
func (w *Walker) ends(call *ast.CallExpr) bool {
	switch callee := typeutil.Callee(w.Info, call).(type) {
	case *types.Builtin:
		return callee.Name() == "panic"
	case *types.Func:
		return strings.HasPrefix(callee.FullName(), "(*testing.common).Skip") && callee.Signature().Results().Len() == 0
	}
	return false
}

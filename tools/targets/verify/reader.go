package verify

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

// reader fills a decl in from the code that can run.
type reader struct {
	decl   *decl
	info   *types.Info
	lines  *token.File
	inBody bool
}

func (r reader) Visit(node ast.Node) ast.Visitor {
	switch n := node.(type) {
	case *ast.Ident:
		obj := r.info.Uses[n]
		if _, function := obj.(*types.Func); obj != nil && obj.Pkg() != nil && (function || obj.Parent() == obj.Pkg().Scope()) {
			r.decl.uses = append(r.decl.uses, use{obj.Pkg().Path(), keyOf(obj), r.inBody})
		}
	case *ast.BasicLit:
		if n.Kind == token.STRING {
			r.decl.texts = append(r.decl.texts, span{r.lines.Offset(n.Pos()), r.lines.Offset(n.End())})
		}
	case *ast.BlockStmt:
		r.inBody = true
		r.statements(n.List)
		return nil
	case *ast.IfStmt:
		r.walk(n.Init, n.Cond)
		if r.truth(n.Cond) != no {
			r.walk(n.Body)
		}
		if r.truth(n.Cond) != yes {
			r.walk(n.Else)
		}
		return nil
	case *ast.SwitchStmt:
		if n.Tag != nil {
			return r
		}
		r.walk(n.Init)
		for _, clause := range n.Body.List {
			if list := clause.(*ast.CaseClause).List; len(list) == 1 && r.truth(list[0]) == no && !fallsThrough(n) {
				r.walk(list[0])
			} else {
				r.walk(clause)
			}
		}
		return nil
	case *ast.BinaryExpr:
		if n.Op == token.LAND && r.truth(n.X) == no || n.Op == token.LOR && r.truth(n.X) == yes {
			r.walk(n.X)
			return nil
		}
	}
	return r
}

func (r reader) walk(nodes ...ast.Node) {
	for _, node := range nodes {
		if node != nil {
			ast.Walk(r, node)
		}
	}
}

// statements passes over those after a guard that always leaves, up to the next label.
func (r reader) statements(list []ast.Stmt) {
	reached := true
	for _, statement := range list {
		if _, labelled := statement.(*ast.LabeledStmt); !reached && !labelled {
			continue
		}
		r.walk(statement)
		guard, ok := statement.(*ast.IfStmt)
		reached = !ok || r.truth(guard.Cond) != yes || !leaves(guard.Body.List)
	}
}

func leaves(list []ast.Stmt) bool {
	if len(list) > 0 {
		switch list[len(list)-1].(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			return true
		}
	}
	return false
}

func fallsThrough(n *ast.SwitchStmt) bool {
	for node := range ast.Preorder(n) {
		if branch, ok := node.(*ast.BranchStmt); ok && branch.Tok == token.FALLTHROUGH {
			return true
		}
	}
	return false
}

func (r reader) truth(condition ast.Expr) truth {
	if value := r.info.Types[condition].Value; value != nil && value.Kind() == constant.Bool {
		return truthOf(constant.BoolVal(value))
	}
	switch x := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		if x.Op == token.NOT {
			return r.truth(x.X).not()
		}
	case *ast.BinaryExpr:
		decisive := map[token.Token]truth{token.LAND: no, token.LOR: yes}[x.Op]
		if decisive != unknown && (r.truth(x.X) == decisive || r.truth(x.Y) == decisive) {
			return decisive
		}
	}
	return unknown
}

package stub

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
)

// noteHazards finds the places in f where a stub's zero would wipe out a product
// or panic: a factor, a divisor, an indexed slice.
func (p *pkg) noteHazards(f *source.File) {
	if f.Test() {
		return
	}
	info := p.typed[f].TypesInfo
	ast.PreorderStack(f.Syntax(), nil, func(n ast.Node, stack []ast.Node) bool {
		note := func(x ast.Expr, verb string) {
			if key := p.stubbedKey(f, x); key != "" && p.hazards[key] == "" && !p.checked(f, append(stack, n)) {
				p.hazards[key] = fmt.Sprintf("%s:%d %s", f.Name(), f.Position(x.Pos()).Line, verb)
			}
		}
		operands := func(op token.Token, x, y ast.Expr) {
			switch {
			case op == token.QUO || op == token.REM || op == token.QUO_ASSIGN || op == token.REM_ASSIGN:
				note(y, "divides by")
			case (op == token.MUL || op == token.MUL_ASSIGN) && info.Types[x].Value == nil: // 2*x is only x in other units
				note(y, "multiplies by")
			}
		}
		switch n := n.(type) {
		case *ast.BinaryExpr:
			if operands(n.Op, n.X, n.Y); n.Op == token.MUL {
				operands(n.Op, n.Y, n.X)
			}
		case *ast.AssignStmt:
			operands(n.Tok, n.Lhs[0], n.Rhs[0])
		case *ast.IndexExpr:
			if t := info.TypeOf(n.X); t != nil {
				if _, ok := t.Underlying().(*types.Slice); ok {
					note(n.X, "indexes")
				}
			}
		}
		return true
	})
}

// stubbedKey returns the key of the declaration or field that x reads or calls,
// if some build of f gets it from a stub. It sees through conversions.
func (p *pkg) stubbedKey(f *source.File, x ast.Expr) string {
	info := p.typed[f].TypesInfo
	if call, ok := ast.Unparen(x).(*ast.CallExpr); ok {
		if info.Types[call.Fun].IsType() && len(call.Args) == 1 {
			return p.stubbedKey(f, call.Args[0])
		}
		x = call.Fun
	}
	obj := info.Uses[baseName(x)]
	if obj == nil {
		return ""
	}
	key := p.keyAt[obj.Pos()]
	owner, _, _ := strings.Cut(key, ".")
	if p.lacks(p.symbols[key], f.Constraint) || p.symbols[key] == nil && p.lacks(p.symbols[owner], f.Constraint) {
		return key
	}
	return ""
}

// checked reports whether the last node of the path runs only after a test of a
// guard constant or of a stub, in which case its author has thought of zero.
func (p *pkg) checked(f *source.File, path []ast.Node) bool {
	info := p.typed[f].TypesInfo
	tests := func(cond ast.Expr) bool {
		// In "if n%every == 0", the test comes too late for the division.
		return cond != nil && cond.End() <= path[len(path)-1].Pos() && slices.ContainsFunc(slices.Collect(ast.Preorder(cond)), func(n ast.Node) bool {
			name, ok := n.(*ast.Ident)
			c, isConst := info.Uses[name].(*types.Const)
			return isConst && c.Val().Kind() == constant.Bool || ok && p.stubbedKey(f, name) != ""
		})
	}
	for i, outer := range path[:len(path)-1] {
		var conds []ast.Expr
		var earlier []ast.Stmt
		switch outer := outer.(type) {
		case *ast.IfStmt:
			conds = []ast.Expr{outer.Cond}
			if init, ok := outer.Init.(*ast.AssignStmt); ok {
				conds = append(conds, init.Rhs...)
			}
		case *ast.BinaryExpr:
			if outer.Op == token.LAND || outer.Op == token.LOR {
				conds = []ast.Expr{outer.X}
			}
		case *ast.ForStmt:
			conds = []ast.Expr{outer.Cond}
		case *ast.RangeStmt:
			conds = []ast.Expr{outer.X}
		case *ast.SwitchStmt:
			conds = []ast.Expr{outer.Tag}
		case *ast.CaseClause:
			conds, earlier = slices.Clone(outer.List), outer.Body
		case *ast.BlockStmt:
			earlier = outer.List
		}
		for _, stmt := range earlier {
			if exit, ok := stmt.(*ast.IfStmt); ok && exit.End() <= path[i+1].Pos() && leaves(exit.Body) {
				conds = append(conds, exit.Cond)
			}
		}
		if slices.ContainsFunc(conds, tests) {
			return true
		}
	}
	return false
}

func leaves(block *ast.BlockStmt) bool {
	return slices.ContainsFunc(block.List, func(stmt ast.Stmt) bool {
		switch stmt.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			return true
		}
		return false
	})
}

// neutral returns "1" for a factor that the gated code starts at 1, or else "".
// The sources are what the gated code gives d, whose type is t. The error says
// which code could not do with a zero.
func (p *pkg) neutral(d *decl, t types.Type, sources ...ast.Expr) (string, error) {
	is := func(n int64) bool {
		return slices.ContainsFunc(sources, func(x ast.Expr) bool {
			value := constant.ToInt(p.initial(d.file, x))
			return value.Kind() == constant.Int && constant.Compare(value, token.EQL, constant.MakeInt64(n))
		})
	}
	hazard := p.hazards[d.key()]
	basic, ok := t.Underlying().(*types.Basic)
	switch {
	case is(1) && !is(0) && ok && (hazard != "" || basic.Info()&types.IsFloat != 0):
		return "1", nil
	case hazard == "" || d.fn == nil && (d.value == nil && ok || is(0)): // it starts at zero in the gated build too
		return "", nil
	}
	return "", fmt.Errorf("zero, which %s", hazard)
}

// initial returns the value of x, if it is a constant or names a gated variable
// that starts as one.
func (p *pkg) initial(f *source.File, x ast.Expr) constant.Value {
	info := p.typed[f].TypesInfo
	value := info.Types[x].Value
	if name, ok := x.(*ast.Ident); ok && value == nil && info.Uses[name] != nil {
		if s := p.symbols[p.keyAt[info.Uses[name].Pos()]]; s != nil && s.home != nil {
			value = info.Types[s.home.value].Value
		}
	}
	if value == nil {
		return constant.MakeUnknown()
	}
	return value
}

// adjusts reports whether x is the number or vector param, changed by some state,
// as in speed * boost or pos.Add(c.shake).
func (f *function) adjusts(x ast.Expr, param *types.Var) bool {
	if basic, ok := param.Type().Underlying().(*types.Basic); ok && basic.Info()&types.IsNumeric == 0 {
		return false
	}
	var starts func(x ast.Expr) bool
	starts = func(x ast.Expr) bool {
		switch x := ast.Unparen(x).(type) {
		case *ast.BinaryExpr:
			return starts(x.X) || starts(x.Y)
		case *ast.CallExpr:
			if method, ok := x.Fun.(*ast.SelectorExpr); ok && f.info.Selections[method] != nil {
				return starts(method.X)
			}
			return f.info.Types[x.Fun].IsType() && slices.ContainsFunc(x.Args, starts)
		}
		return f.names(x, param)
	}
	return starts(x) && slices.ContainsFunc(slices.Collect(ast.Preorder(x)), func(n ast.Node) bool {
		name, _ := n.(*ast.Ident)
		obj := f.info.Uses[name]
		_, variable := obj.(*types.Var)
		_, function := obj.(*types.Func)
		return (variable || function) && f.keyAt[obj.Pos()] != ""
	})
}

// permits reports whether x is true while every switch is off, as !paused || step is.
func (f *function) permits(x ast.Expr) bool {
	switch x := ast.Unparen(x).(type) {
	case *ast.UnaryExpr:
		_, variable := f.info.Uses[baseName(x.X)].(*types.Var)
		return x.Op == token.NOT && variable && f.keyAt[f.info.Uses[baseName(x.X)].Pos()] != ""
	case *ast.BinaryExpr:
		return x.Op == token.LOR && (f.permits(x.X) || f.permits(x.Y)) || x.Op == token.LAND && f.permits(x.X) && f.permits(x.Y)
	}
	return false
}

// leaveOverrides gives no stub to a gated method of an ungated type if it hides a
// method of an embedded field, which an empty one would go on hiding.
func (p *pkg) leaveOverrides() {
	for typeName, methods := range p.methods {
		if typ := p.symbols[typeName]; typ == nil || typ.home != nil {
			continue
		}
		for _, s := range methods {
			if s.home != nil && s.home.release == nil && p.overrides(s.home) {
				s.home = nil
			}
		}
	}
}

func (p *pkg) overrides(d *decl) bool {
	method, ok := p.typed[d.file].TypesInfo.Defs[d.name].(*types.Func)
	if !ok || method.Type() == nil || method.Signature().Recv() == nil {
		return false
	}
	s, ok := structOf(method.Signature().Recv().Type())
	return ok && slices.ContainsFunc(slices.Collect(s.Fields()), func(field *types.Var) bool {
		hidden, _, _ := types.LookupFieldOrMethod(field.Type(), true, method.Pkg(), method.Name())
		return field.Embedded() && hidden != nil && types.Identical(hidden.Type(), method.Type())
	})
}

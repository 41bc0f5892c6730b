package stub

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/hosanna-go/hosanna/tools/gen/internal/flow"
	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// knownIn returns what is known, in every build, of an operand of typed code. It
// goes by declarations, since a type checker's value is that of one build only.
func (p *pkg) knownIn(info *types.Info, self *types.Package) func(ast.Expr) flow.Value {
	lookUp := func(obj types.Object) flow.Value {
		if obj.Pkg() == self {
			return p.valueOf(keyOf(obj))
		}
		return p.imported(obj.Pkg().Path()).valueOf(keyOf(obj))
	}
	return func(x ast.Expr) flow.Value {
		switch x := x.(type) {
		case *ast.BasicLit:
			return literal(x)
		case *ast.Ident:
			if c, ok := info.Uses[x].(*types.Const); ok && c.Pkg() == nil {
				return literal(x)
			} else if ok {
				return lookUp(c)
			}
		case *ast.SelectorExpr:
			// This works even for an import that was left unread.
			qualifier, _ := x.X.(*ast.Ident)
			if name, ok := info.Uses[qualifier].(*types.PkgName); ok {
				return p.imported(name.Imported().Path()).constantOf(x.Sel.Name)
			}
		case *ast.CallExpr:
			if fn := typeutil.StaticCallee(info, x); fn != nil && fn.Pkg() != nil {
				return lookUp(fn)
			}
		}
		return nil
	}
}

// knownAtTop is knownIn for the value of a constant of f, which needs no types.
func (p *pkg) knownAtTop(f *source.File) func(ast.Expr) flow.Value {
	return func(x ast.Expr) flow.Value {
		switch x := x.(type) {
		case *ast.Ident:
			if v := p.constantOf(x.Name); v != nil {
				return v
			}
		case *ast.SelectorExpr:
			for _, spec := range f.Syntax().Imports {
				if p.w.LocalName(spec) == types.ExprString(x.X) {
					return p.imported(source.ImportPath(spec)).constantOf(x.Sel.Name)
				}
			}
		}
		return literal(x)
	}
}

func literal(x ast.Expr) flow.Value {
	switch x := x.(type) {
	case *ast.BasicLit:
		return flow.Constant(constant.MakeFromLiteral(x.Value, x.Kind, 0))
	case *ast.Ident:
		if x.Name == "true" || x.Name == "false" {
			return flow.Constant(constant.MakeBool(x.Name == "true"))
		}
	}
	return nil
}

// imported returns the index of a package. It is nil for a standard one, whose
// constants, such as runtime.GOOS, guard nothing.
func (pl *Planner) imported(path string) *pkg {
	d, standard := pl.w.Import(path)
	if d == nil || standard {
		return nil
	}
	return pl.pkgOf(d, d.Name())
}

func (p *pkg) constantOf(name string) flow.Value {
	if p == nil || p.symbols[name] != nil && p.symbols[name].decls[0].fn != nil {
		return nil
	}
	return p.valueOf(name)
}

// valueOf returns the value of a constant, or the result of a function whose
// whole body returns a literal.
func (p *pkg) valueOf(key string) flow.Value {
	if p == nil {
		return nil
	}
	for _, g := range p.dir.Guards {
		if g.Name == key && g.File.Package == p.name {
			return flow.Bool(g.When, tags.Not(g.When))
		}
	}
	s := p.symbols[key]
	if s == nil {
		return nil
	}
	if !s.valued {
		s.valued = true // first, for a constant that is defined by itself
		var v flow.Value
		for _, d := range s.decls {
			v = append(v, p.declared(d).In(d.file.Constraint)...)
		}
		if s.home != nil && s.home.release != nil {
			v = append(v, p.released(s.home).In(s.missing)...)
		}
		s.value = v
	}
	return s.value
}

func (p *pkg) declared(d *decl) flow.Value {
	if d.fn != nil {
		return soleResult(d.fn.Body)
	}
	if d.block.Tok == token.CONST && d.value != nil {
		return flow.Evaluate(d.value, p.knownAtTop(d.file))
	}
	return nil
}

// released returns the value that its directive gives d.
func (p *pkg) released(d *decl) flow.Value {
	code, off := d.release.code, flow.Constant(constant.MakeBool(false))
	switch {
	case d.fn != nil && code != "":
		x, _ := parser.ParseExpr("func() {\n" + code + "\n}")
		if fn, ok := x.(*ast.FuncLit); ok {
			return soleResult(fn.Body)
		}
	case d.fn != nil:
		if results := d.fn.Type.Results; results.NumFields() == 1 && types.ExprString(results.List[0].Type) == "bool" {
			return off
		}
	case d.block.Tok != token.CONST: // any code may assign to a variable
	case code != "":
		if x, err := parser.ParseExpr(code); err == nil {
			return flow.Evaluate(x, p.knownAtTop(d.file))
		}
	default:
		if v := p.declared(d); len(v) > 0 && v[0].Is.Kind() == constant.Bool {
			return off
		}
	}
	return nil
}

func soleResult(body *ast.BlockStmt) flow.Value {
	if body != nil && len(body.List) == 1 {
		if only, ok := body.List[0].(*ast.ReturnStmt); ok && len(only.Results) == 1 {
			return literal(only.Results[0])
		}
	}
	return nil
}

package stub

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// requireAtStartUp refuses the gated code that runs without being called, and so
// with no guard in sight, unless its author has said that other builds can do
// without its effects. It passes over the names that are refused already.
func (p *pkg) requireAtStartUp(f *source.File, refused map[token.Pos]bool) {
	if !p.dir.Gated(f) || f.Test() || p.typed[f] == nil || !p.overlap(tags.Not(f.Constraint), tags.Always) {
		return
	}
	for _, d := range declsOf(f) {
		if why := p.startUpEffect(d); why != "" && !refused[d.name.Pos()] {
			p.problems.Add(f.Position(d.name.Pos()), "%s needs %s, because %s\n\tif other builds can do without that, add: %[2]s\n\tif they need it, move it to a file that is not gated",
				d.key(), directive, why)
		}
	}
}

// startUpEffect says how d may change, as the program starts, what other builds
// have too. It returns "" if it cannot, or if a directive answers for it.
func (p *pkg) startUpEffect(d *decl) string {
	switch {
	case d.release != nil:
	case d.key() == "init":
		if fileRelease(d.file) == nil {
			return "it runs at start-up, and other builds go without whatever it sets up"
		}
	case d.variable() && d.value != nil:
		effects := effectsIn(d.value, p.typed[d.file].TypesInfo)
		if len(effects) > 0 && !d.named() {
			return "its initializer runs at start-up, and other builds go without whatever it sets up"
		}
		search := stateSearch{tags.Not(d.file.Constraint), map[*decl]bool{}}
		for _, effect := range effects {
			if name := search.in(p, d.file, effect); name != "" {
				return "its initializer runs at start-up and can reach " + name + ", which other builds have too"
			}
		}
	}
	return ""
}

func (d *decl) variable() bool { return d.block != nil && d.block.Tok == token.VAR }

// effectsIn returns the outermost parts of x that may change something as it is
// evaluated: its receives and its calls, but no conversion, and of the built-ins only copy.
func effectsIn(x ast.Expr, info *types.Info) (effects []ast.Node) {
	ast.Inspect(x, func(n ast.Node) bool {
		acts := false
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.UnaryExpr:
			acts = n.Op == token.ARROW
		case *ast.CallExpr:
			fun := info.Types[n.Fun]
			acts = !fun.IsType() && (!fun.IsBuiltin() || types.ExprString(n.Fun) == "copy")
		}
		if acts {
			effects = append(effects, n)
		}
		return !acts
	})
	return effects
}

// stateSearch looks for a package-level variable that some other build declares.
// It follows names through every package outside the standard library. Those have
// no types for their bodies, so a selector stands for all the methods of its name.
type stateSearch struct {
	others tags.Expr
	seen   map[*decl]bool
}

// in returns the first such variable that code in f, a file of p, leads to, or "".
func (s stateSearch) in(p *pkg, f *source.File, code ast.Node) (found string) {
	ast.Inspect(code, func(n ast.Node) bool {
		if found != "" {
			return false
		}
		switch n := n.(type) {
		case *ast.Field: // its names are new ones
			return false
		case *ast.Ident:
			found = s.behind(p, n.Name)
		case *ast.SelectorExpr:
			found = s.selected(p, f, n)
			return false
		}
		return true
	})
	return found
}

func (s stateSearch) selected(p *pkg, f *source.File, x *ast.SelectorExpr) string {
	for _, spec := range f.Syntax().Imports {
		if p.w.LocalName(spec) == types.ExprString(x.X) {
			return s.behind(p.imported(source.ImportPath(spec)), x.Sel.Name)
		}
	}
	var methods []string
	for owner := range p.methods {
		methods = append(methods, owner+"."+x.Sel.Name)
	}
	slices.Sort(methods)
	found := s.in(p, f, x.X)
	for _, key := range methods {
		if found == "" {
			found = s.behind(p, key)
		}
	}
	return found
}

// behind is in for the declarations of one key.
func (s stateSearch) behind(p *pkg, key string) (found string) {
	if p == nil || p.symbols[key] == nil {
		return ""
	}
	for _, d := range p.symbols[key].decls {
		if found != "" || s.seen[d] || d.file.Test() {
			continue
		}
		switch s.seen[d] = true; {
		case d.variable() && p.overlap(d.file.Constraint, s.others):
			found = p.name + "." + key
		case d.variable() && d.value != nil:
			found = s.in(p, d.file, d.value)
		case d.fn != nil && d.fn.Body != nil:
			found = s.in(p, d.file, d.fn.Body)
		}
	}
	return found
}

package stub

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/flow"
	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// use is a place where one declaration names another, be it to call it or not.
type use struct {
	from, to string // keys; from is "" in code that anything may run
	file     *source.File
	pos      token.Pos
	when     tags.Expr // the builds in which it runs, if from does
}

// keyOf returns the key of a package's member or of a method, or else "".
func keyOf(obj types.Object) string {
	if fn, ok := obj.(*types.Func); ok && fn.Type() != nil && fn.Signature().Recv() != nil {
		if named, ok := types.Unalias(pointee(fn.Signature().Recv().Type())).(*types.Named); ok {
			return named.Obj().Name() + "." + fn.Name()
		}
	} else if obj != nil && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope() {
		return obj.Name()
	}
	return ""
}

// noteUses notes the uses in f, which is a file of the author's or a twin.
func (p *pkg) noteUses(f *source.File, info *types.Info, self *types.Package) {
	var from string
	selected := map[*ast.Ident]bool{}
	w := flow.Walker{Info: info, Known: p.knownIn(info, self), Visit: func(n ast.Node, when tags.Expr) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			selected[n.Sel] = true
		case *ast.Ident:
			for _, to := range p.meanings(n, selected[n], info, self) {
				if p.symbols[to] != nil {
					p.uses = append(p.uses, use{from, to, f, n.Pos(), when})
				}
			}
		}
		return true
	}}
	for _, d := range declsOf(f) {
		if from = keyOf(info.Defs[d.name]); p.isEntry(d) {
			from = ""
		}
		switch {
		case d.fn != nil:
			w.Walk(d.fn, f.Constraint)
		case d.spec != nil:
			w.Walk(d.spec, f.Constraint)
		default:
			w.Walk(d.typ, f.Constraint)
			if d.variable() { // an initializer runs whether or not its variable is used
				from = ""
			}
			w.Walk(d.value, f.Constraint)
		}
	}
}

// meanings returns the keys that a name may stand for.
func (p *pkg) meanings(name *ast.Ident, selected bool, info *types.Info, self *types.Package) []string {
	obj := info.Uses[name]
	_, defined := info.Defs[name]
	fn, _ := obj.(*types.Func)
	switch {
	case obj == nil && selected, fn != nil && fn.Signature().Recv() != nil && types.IsInterface(fn.Signature().Recv().Type()):
		if name.IsExported() { // such methods are entries anyway
			return nil
		}
		var keys []string
		for _, owner := range p.owners[name.Name] {
			keys = append(keys, owner+"."+name.Name)
		}
		return keys
	case obj == nil && !defined: // code with a type error
		return []string{name.Name}
	case obj != nil && obj.Pkg() == self:
		return []string{keyOf(obj)}
	}
	return nil
}

// isEntry reports whether something outside the package can reach d.
func (p *pkg) isEntry(d *decl) bool {
	linked := func(c *ast.Comment) bool {
		return strings.HasPrefix(c.Text, "//export ") || strings.HasPrefix(c.Text, "//go:linkname ") || strings.HasPrefix(c.Text, "//go:wasmexport ")
	}
	return d.name.IsExported() || !d.named() || p.isMain(d) || d.doc != nil && slices.ContainsFunc(d.doc.List, linked)
}

func (p *pkg) isMain(d *decl) bool { return p.name == "main" && d.key() == "main" }

// reached returns, for each key, the builds in which its code can run. Code that
// nothing uses yet counts as running.
func (p *pkg) reached() map[string]tags.Expr {
	reach, by := map[string]tags.Expr{}, map[string][]use{}
	for _, u := range p.uses {
		reach[u.from], by[u.from] = tags.Always, append(by[u.from], u)
	}
	for _, u := range p.uses {
		reach[u.to] = tags.Never
	}
	for queue := slices.Sorted(maps.Keys(by)); len(queue) > 0; queue = queue[1:] {
		for _, u := range by[queue[0]] {
			when := reach[u.from]
			if p.overlap(when, tags.Not(u.when)) { // or else it would only get longer
				when = tags.And(when, u.when)
			}
			if !p.overlap(when, tags.Not(reach[u.to])) {
				continue
			}
			if p.overlap(reach[u.to], tags.Not(when)) {
				when = tags.Or(reach[u.to], when)
			}
			reach[u.to], queue = when, append(queue, u.to)
		}
	}
	return reach
}

// unguarded returns, by key, a use that can run in a build with only the stub.
// It prefers one that is not in a test.
func (p *pkg) unguarded() map[string]*use {
	reach, found := p.reached(), map[string]*use{}
	for i, u := range p.uses {
		if first := found[u.to]; (first == nil || first.file.Test() && !u.file.Test()) && p.lacks(p.symbols[u.to], tags.And(reach[u.from], u.when)) {
			found[u.to] = &p.uses[i]
		}
	}
	return found
}

package stub

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// keeper decides which gated declarations get a stub: the exported ones, those
// that other files use where the gated file is left out, and whatever their
// stubs mention in turn.
type keeper struct {
	queue   []*symbol
	fields  map[string]bool     // T.name of the unexported fields to keep
	members map[string]bool     // the methods that the package's interfaces ask for
	owners  map[string][]string // the types with a field or method of this name
}

func (p *pkg) keepNeeded() {
	p.keeper = keeper{fields: map[string]bool{}, members: map[string]bool{}, owners: map[string][]string{}}
	p.imports = map[*source.File]*importSet{}
	for _, f := range p.files {
		p.noteInterfaces(f)
		for _, d := range p.decls[f] {
			if d.recv != "" {
				p.owners[d.name.Name] = append(p.owners[d.name.Name], d.recv)
			}
			for _, field := range d.fields() {
				for _, name := range field.Names {
					p.owners[name.Name] = append(p.owners[name.Name], d.key())
				}
			}
		}
	}
	for _, f := range p.files {
		for _, d := range p.decls[f] {
			if d.spec != nil {
				p.keepMethods(d.key())
			} else if d.recv != "" {
				continue
			}
			if !f.Test() && (d.name.IsExported() || p.isMain(d)) {
				p.keep(d.key())
			}
		}
		if p.typed[f] != nil {
			p.keepUsedBy(f.Syntax(), p.typed[f].TypesInfo, f.Constraint)
		}
	}
	p.keepForExternalTests()
	for len(p.queue) > 0 {
		s := p.queue[0]
		p.queue = p.queue[1:]
		if s.home.release != nil {
			p.keepUsedByRelease(s)
		}
		p.render(s)
	}
}

func (p *pkg) keep(key string) {
	if s := p.symbols[key]; s != nil && !s.kept && p.lacks(s, tags.Always) {
		s.kept = true
		p.queue = append(p.queue, s)
		p.keepMethods(key)
	}
}

// lacks reports whether one of the given builds needs a stub to have s.
func (p *pkg) lacks(s *symbol, builds tags.Expr) bool {
	return s != nil && s.home != nil && p.overlap(s.missing, builds)
}

// keepMethods keeps the methods that a type must have wherever it exists.
func (p *pkg) keepMethods(typeName string) {
	typ := p.symbols[typeName]
	for _, s := range p.methods[typeName] {
		if typ == nil || s.home == nil || !s.home.name.IsExported() && !p.members[s.home.name.Name] {
			continue
		}
		if typ.kept || p.lacks(s, tags.Not(typ.missing)) {
			p.keep(s.home.key())
		}
	}
}

// keepField keeps the field T.name, and renders T again if it came too late.
func (p *pkg) keepField(owner *symbol, key string) {
	if !p.fields[key] && owner.text != "" {
		p.queue = append(p.queue, owner)
	}
	p.fields[key] = true
}

// noteInterfaces notes the methods that a stub must keep, or else a type
// assertion would answer differently in its builds.
func (p *pkg) noteInterfaces(f *source.File) {
	for n := range ast.Preorder(f.Syntax()) {
		if iface, ok := n.(*ast.InterfaceType); ok {
			for _, method := range iface.Methods.List {
				for _, name := range method.Names {
					p.members[name.Name] = true
				}
			}
		}
	}
}

// keepUsedBy keeps what code needs from stubs in the given builds.
func (p *pkg) keepUsedBy(code ast.Node, info *types.Info, builds tags.Expr) {
	use := func(key string) {
		if p.lacks(p.symbols[key], builds) {
			p.keep(key)
		} else if owner, _, member := strings.Cut(key, "."); member && p.symbols[key] == nil && p.lacks(p.symbols[owner], builds) {
			p.keepField(p.symbols[owner], key)
		}
	}
	useObject := func(obj types.Object) { use(p.keyAt[obj.Pos()]) }
	selected := map[*ast.Ident]bool{}
	ast.Inspect(code, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			// Code with type errors leaves names unresolved, so go by the name.
			if obj := info.Uses[n]; obj != nil {
				useObject(obj)
			} else if _, defined := info.Defs[n]; !defined && !selected[n] {
				use(n.Name)
			}
		case *ast.SelectorExpr:
			selected[n.Sel] = true
			if selection := info.Selections[n]; selection != nil {
				for _, field := range embeddedPath(selection) {
					useObject(field)
				}
			} else if info.Uses[n.Sel] == nil && !n.Sel.IsExported() {
				for _, owner := range p.owners[n.Sel.Name] {
					use(owner + "." + n.Sel.Name)
				}
			}
		case *ast.CompositeLit:
			if s, ok := structOf(info.TypeOf(n)); ok && len(n.Elts) > 0 {
				if _, keyed := n.Elts[0].(*ast.KeyValueExpr); !keyed {
					for field := range s.Fields() {
						useObject(field)
					}
				}
			}
		}
		return true
	})
}

// keepUsedByRelease keeps the fields and methods that the author's release code
// uses. It types the code as if it stood at the start of the gated declaration.
func (p *pkg) keepUsedByRelease(s *symbol) {
	d := s.home
	code, at := d.release.code, d.name.Pos()
	if d.fn != nil && d.fn.Body != nil {
		code, at = "func()"+d.file.Text(d.fn.Type.Params.End(), d.fn.Type.End())+" {\n"+code+"\n}", d.fn.Body.Lbrace+1
	}
	x, err := parser.ParseExprFrom(p.w.Fset, "", code, parser.SkipObjectResolution)
	if err != nil {
		return // render reports it
	}
	info := source.NewInfo()
	_ = types.CheckExpr(p.w.Fset, p.typed[d.file].Types, at, x, info) // verify reports the errors
	p.keepUsedBy(x, info, s.missing)
}

// keepForExternalTests keeps what a gated export_test.go offers package x_test.
func (p *pkg) keepForExternalTests() {
	for _, f := range p.dir.Files {
		if f.Package != p.name+"_test" {
			continue
		}
		ast.Inspect(f.Syntax(), func(n ast.Node) bool {
			if x, ok := n.(*ast.SelectorExpr); ok && x.Sel.IsExported() && p.lacks(p.symbols[x.Sel.Name], f.Constraint) {
				p.keep(x.Sel.Name)
			}
			return true
		})
	}
}

// structOf returns the struct that t is or points to.
func structOf(t types.Type) (*types.Struct, bool) {
	if t == nil {
		return nil, false
	}
	s, ok := pointee(t).Underlying().(*types.Struct)
	return s, ok
}

// embeddedPath returns the embedded fields that a selector passes through.
func embeddedPath(selection *types.Selection) []*types.Var {
	var path []*types.Var
	t, indices := selection.Recv(), selection.Index()
	for _, i := range indices[:len(indices)-1] {
		if s, ok := structOf(t); ok {
			path = append(path, s.Field(i))
			t = s.Field(i).Type()
		}
	}
	return path
}

// keepMentioned keeps what the Go declaration src refers to, and returns the
// names in it that it does not declare itself.
func (p *pkg) keepMentioned(s *symbol, src string) ([]string, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+src, 0)
	if err != nil {
		return nil, err
	}
	var free []string
	selected := map[*ast.Ident]bool{file.Name: true}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			selected[n.Name] = true
		case *ast.Field:
			for _, name := range n.Names {
				selected[name] = true
			}
		case *ast.SelectorExpr:
			selected[n.Sel] = true
		case *ast.KeyValueExpr:
			// The key names a field, unless a package-level name fits.
			if key, ok := n.Key.(*ast.Ident); ok && p.symbols[key.Name] == nil {
				selected[key] = true
			}
		case *ast.Ident:
			if !selected[n] && n.Obj == nil { //nolint:staticcheck // the text has no types yet, and scopes are all that is needed
				free = append(free, n.Name)
				if p.lacks(p.symbols[n.Name], s.missing) {
					p.keep(n.Name)
				}
			}
		}
		return true
	})
	return free, nil
}

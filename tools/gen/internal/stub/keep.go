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
	queue    []*symbol
	fields   map[string]bool     // T.name of the unexported fields to keep
	members  map[string]bool     // the unexported methods that interfaces ask for
	owners   map[string][]string // the gated types with an unexported member of this name
	assigned map[string]bool     // the variables that gated code assigns to, and the fields that it builds a value for
	hazards  map[string]string   // by key, the code that a zero would break: "a.go:7 divides by"
}

func (p *pkg) keepNeeded() {
	p.keeper = keeper{
		fields: map[string]bool{}, members: map[string]bool{}, owners: map[string][]string{},
		assigned: map[string]bool{}, hazards: map[string]string{},
	}
	p.imports = map[*source.File]*importSet{}
	for _, f := range p.files {
		for _, d := range p.decls[f] {
			if d.recv != "" && p.dir.Gated(f) {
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
			if !f.Test() && (d.name.IsExported() || p.name == "main" && d.key() == "main") {
				p.keep(d.key())
			}
		}
		if p.typed[f] != nil {
			p.keepUsedBy(f.Syntax(), p.typed[f].TypesInfo, f.Constraint)
			p.noteAssignments(f)
			p.noteHazards(f)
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

// keepInterface keeps the unexported methods that may satisfy an interface.
func (p *pkg) keepInterface(iface *ast.InterfaceType, builds tags.Expr) {
	for _, method := range iface.Methods.List {
		for _, name := range method.Names {
			for _, owner := range p.owners[name.Name] {
				if !name.IsExported() && p.lacks(p.symbols[owner+"."+name.Name], builds) {
					p.members[name.Name] = true
					p.keepMethods(owner)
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
		case *ast.InterfaceType:
			p.keepInterface(n, builds)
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

func (p *pkg) noteAssignments(f *source.File) {
	if !p.dir.Gated(f) {
		return
	}
	info := p.typed[f].TypesInfo
	note := func(target ast.Expr) {
		if name, ok := target.(*ast.Ident); ok && info.Uses[name] != nil {
			p.assigned[p.keyAt[info.Uses[name].Pos()]] = true
		}
	}
	for n := range ast.Preorder(f.Syntax()) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				note(target)
			}
		case *ast.KeyValueExpr:
			switch n.Value.(type) {
			case *ast.CallExpr, *ast.UnaryExpr: // such as make(chan T), newT() and &T{}
				if field, ok := info.Uses[baseName(n.Key)].(*types.Var); ok && field.IsField() {
					note(n.Key)
				}
			}
		}
	}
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
		case *ast.InterfaceType:
			p.keepInterface(n, s.missing)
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

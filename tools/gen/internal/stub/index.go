package stub

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/hosanna-go/hosanna/tools/gen/internal/flow"
	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// decl is one top-level name, or one method, in one file.
type decl struct {
	file    *source.File
	name    *ast.Ident
	doc     *ast.CommentGroup
	release *release // the author's own release body or value

	fn   *ast.FuncDecl
	recv string // the name of a method's receiver type

	block   *ast.GenDecl
	row     int // of the spec in the block, which is the value of iota
	comment *ast.CommentGroup
	spec    *ast.TypeSpec
	typ     ast.Expr // of a constant or variable; a constant may inherit it and its value
	value   ast.Expr
}

func (d *decl) key() string {
	if d.recv != "" {
		return d.recv + "." + d.name.Name
	}
	return d.name.Name
}

// named reports whether code can refer to d.
func (d *decl) named() bool { return d.name.Name != "_" && d.key() != "init" }

// symbol is all the declarations of one name.
type symbol struct {
	decls   []*decl
	home    *decl     // the gated declaration that the stub is made from, if any
	missing tags.Expr // the builds that have none of the declarations

	kept bool
	text string   // of the stub, without the keyword of a block
	uses []string // the free names in text

	valued bool // whether value has been looked for
	value  flow.Value
}

// index finds the declarations of a package.
type index struct {
	decls   map[*source.File][]*decl // in source order
	symbols map[string]*symbol
	keyAt   map[token.Pos]string // the key of the declaration or struct field named there
	methods map[string][]*symbol // by the name of the receiver type
}

func (p *pkg) buildIndex() {
	p.index = index{map[*source.File][]*decl{}, map[string]*symbol{}, map[token.Pos]string{}, map[string][]*symbol{}}
	aliases := map[string]string{}
	for _, f := range p.files {
		p.decls[f] = slices.DeleteFunc(declsOf(f), func(d *decl) bool { return !d.named() })
		for _, d := range p.decls[f] {
			if d.spec != nil && d.spec.Assign.IsValid() {
				aliases[d.name.Name] = baseName(d.spec.Type).Name
			}
		}
	}
	for _, f := range p.files {
		for _, d := range p.decls[f] {
			for range aliases { // bounded, for aliases that form a cycle
				target, ok := aliases[d.recv]
				if !ok {
					break
				}
				d.recv = target
			}
			p.addDecl(d)
		}
	}
	for _, f := range p.files {
		p.applyFileRelease(f)
	}
	for _, s := range p.symbols {
		present, seen := tags.Never, map[string]bool{}
		for _, d := range s.decls {
			// A test's declaration does not help the package proper.
			if x := d.file.Constraint; !seen[x.String()] && (!d.file.Test() || s.home != nil && s.home.file.Test()) {
				present, seen[x.String()] = tags.Or(present, x), true
			}
		}
		s.missing = tags.Not(present)
	}
}

func (p *pkg) addDecl(d *decl) {
	s := p.symbols[d.key()]
	if s == nil {
		s = &symbol{}
		p.symbols[d.key()] = s
		if d.recv != "" {
			p.methods[d.recv] = append(p.methods[d.recv], s)
		}
	}
	s.decls = append(s.decls, d)
	p.keyAt[d.name.Pos()] = d.key()
	for _, field := range d.fields() {
		for _, name := range fieldNames(field) {
			p.keyAt[name.Pos()] = d.key() + "." + name.Name
		}
	}
	switch {
	case !p.dir.Gated(d.file) || !p.overlap(d.file.Constraint, tags.Always):
	case s.home == nil || s.home.release == nil && d.release != nil:
		s.home = d
	case d.release != nil && d.release.code != s.home.release.code:
		p.problems.Add(d.release.pos, "%s has one stub, but %s gives it other release code; keep one of the two", d.key(), s.home.file.Name())
	}
}

func declsOf(f *source.File) []*decl {
	var decls []*decl
	for _, node := range f.Syntax().Decls {
		switch node := node.(type) {
		case *ast.FuncDecl:
			d := &decl{name: node.Name, doc: node.Doc, fn: node}
			if node.Recv.NumFields() > 0 {
				d.recv = baseName(node.Recv.List[0].Type).Name
			}
			decls = append(decls, d)
		case *ast.GenDecl:
			decls = append(decls, blockDecls(node)...)
		}
	}
	for _, d := range decls {
		d.file, d.release = f, readRelease(f, d.doc)
	}
	return decls
}

func blockDecls(block *ast.GenDecl) []*decl {
	var decls []*decl
	var last *ast.ValueSpec
	for row, spec := range block.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			decls = append(decls, &decl{name: spec.Name, doc: spec.Doc, comment: spec.Comment, block: block, row: row, spec: spec})
		case *ast.ValueSpec:
			if last == nil || block.Tok == token.VAR || len(spec.Values) > 0 {
				last = spec
			}
			for i, name := range spec.Names {
				d := &decl{name: name, doc: spec.Doc, comment: spec.Comment, block: block, row: row, typ: last.Type}
				d.value = valueAt(last.Values, i)
				decls = append(decls, d)
			}
		}
	}
	if !block.Lparen.IsValid() {
		for _, d := range decls {
			d.doc = block.Doc
		}
	}
	return decls
}

// fields returns the fields of a struct type's declaration.
func (d *decl) fields() []*ast.Field {
	if d.spec != nil {
		if s, ok := ast.Unparen(d.spec.Type).(*ast.StructType); ok {
			return s.Fields.List
		}
	}
	return nil
}

func fieldNames(field *ast.Field) []*ast.Ident {
	if len(field.Names) == 0 {
		return []*ast.Ident{baseName(field.Type)}
	}
	return field.Names
}

// baseName returns the T of a type such as *pkg.T[int].
func baseName(typ ast.Expr) *ast.Ident {
	switch typ := ast.Unparen(typ).(type) {
	case *ast.Ident:
		return typ
	case *ast.StarExpr:
		return baseName(typ.X)
	case *ast.IndexExpr:
		return baseName(typ.X)
	case *ast.IndexListExpr:
		return baseName(typ.X)
	case *ast.SelectorExpr:
		return typ.Sel
	}
	return ast.NewIdent("_")
}

// valueAt returns the expression that gives place i of a list, or nil.
func valueAt(values []ast.Expr, i int) ast.Expr {
	if len(values) == 0 {
		return nil
	}
	return values[min(i, len(values)-1)]
}

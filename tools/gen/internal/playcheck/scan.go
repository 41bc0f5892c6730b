package playcheck

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
)

// scan makes the summary of a package.
type scan struct {
	*analysis.Pass
	out   *summary
	known map[string]*summary // by import path, this package too

	files    []*ast.File // without the tests
	parent   map[ast.Node]ast.Node
	allowed  map[line]bool
	params   map[*types.Var]key
	aliases  map[*types.Var]bool       // may refer to memory that came from elsewhere
	pointsTo map[*types.Var]ast.Expr   // x, for a local declared as &x
	bodies   map[types.Object]ast.Node // of functions, and of locals that name a literal
	fused    map[ast.Node][]Finding    // by the sum or the call that fuses them
	hooks    []*types.Named            // the engine's interfaces
	atoms    int

	function
}

// function is where the scan stands.
type function struct {
	key     key
	body    atom // some statement of the function matters
	control atom // some statement matters that the innermost condition or loop governs
}

type line struct {
	file   string
	number int
}

func summarize(pass *analysis.Pass, known map[string]*summary) *summary {
	s := &scan{
		Pass: pass, known: known, out: &summary{Path: pass.Pkg.Path(), Inlines: map[key]*inline{}},
		parent: map[ast.Node]ast.Node{}, allowed: map[line]bool{}, params: map[*types.Var]key{},
		aliases: map[*types.Var]bool{}, bodies: map[types.Object]ast.Node{}, fused: map[ast.Node][]Finding{},
		pointsTo: map[*types.Var]ast.Expr{},
	}
	known[s.out.Path] = s.out
	for _, file := range pass.Files {
		if !strings.HasSuffix(pass.Fset.File(file.Pos()).Name(), "_test.go") {
			s.files = append(s.files, file)
			s.index(file)
		}
	}
	s.findFusions()
	s.findHooks()
	for _, file := range s.files {
		for _, decl := range file.Decls {
			s.declaration(decl)
		}
	}
	if inEngine(s.out.Path) {
		s.out.Faults = nil
	}
	return s.out
}

// index notes what the rest of the scan looks up.
func (s *scan) index(file *ast.File) {
	code := map[line]bool{}
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		if len(stack) > 0 {
			s.parent[n] = stack[len(stack)-1]
		}
		switch n := n.(type) {
		case *ast.CommentGroup:
			return false
		case *ast.Ident:
			code[s.lineOf(n.Pos())] = true
		case *ast.FuncDecl:
			if f, ok := s.TypesInfo.Defs[n.Name].(*types.Func); ok && n.Body != nil {
				s.bodies[f] = n
				s.nameParams(n)
			}
		case *ast.FuncLit:
			s.nameParams(n)
		case *ast.AssignStmt:
			s.noteValues(n.Lhs, n.Rhs)
		case *ast.ValueSpec:
			s.noteValues(names(n), n.Values)
		case *ast.RangeStmt:
			s.noteValues([]ast.Expr{n.Key, n.Value}, []ast.Expr{n.X})
		}
		return true
	})
	for _, group := range file.Comments {
		for _, c := range group.List {
			if verb, _, _ := source.Directive(c); verb == "allow" {
				at := s.lineOf(c.Pos())
				if !code[at] {
					at.number = s.lineOf(group.End()).number + 1
				}
				s.allowed[at] = true
			}
		}
	}
}

func (s *scan) position(pos token.Pos) token.Position { return s.Fset.PositionFor(pos, false) }

func (s *scan) lineOf(pos token.Pos) line {
	p := s.position(pos)
	return line{p.Filename, p.Line}
}

func names(spec *ast.ValueSpec) []ast.Expr {
	var list []ast.Expr
	for _, name := range spec.Names {
		list = append(list, name)
	}
	return list
}

// describe returns the key, the signature and the body of a function declaration or literal.
func (s *scan) describe(fn ast.Node) (key, *types.Signature, *ast.BlockStmt) {
	if decl, ok := fn.(*ast.FuncDecl); ok {
		f := s.TypesInfo.Defs[decl.Name].(*types.Func)
		return s.keyOf(f), f.Signature(), decl.Body
	}
	lit := fn.(*ast.FuncLit)
	sig, ok := s.typeOf(lit).(*types.Signature)
	if !ok {
		sig = new(types.Signature)
	}
	return key(fmt.Sprint(s.out.Path, " func ", lit.Pos())), sig, lit.Body
}

// inputs returns the parameters of a function, after its receiver if it has one.
func inputs(sig *types.Signature) []*types.Var {
	list := slices.Collect(sig.Params().Variables())
	if sig.Recv() != nil {
		list = slices.Insert(list, 0, sig.Recv())
	}
	return list
}

func param(fn key, i int) key { return key(fmt.Sprint(fn, "#", i)) }

func (s *scan) nameParams(fn ast.Node) {
	k, sig, _ := s.describe(fn)
	for i, v := range inputs(sig) {
		s.params[v], s.aliases[v] = param(k, i), true
	}
}

func (s *scan) keyOf(obj types.Object) key {
	switch obj := obj.(type) {
	case *types.Func:
		return key(obj.Origin().FullName())
	case *types.Var:
		switch {
		case s.params[obj] != "":
			return s.params[obj]
		case obj.IsField(): // export data has lines, but no columns
			return key(fmt.Sprint(pathOf(obj), " field ", obj.Name(), s.Fset.Position(obj.Pos()).Line))
		case local(obj):
			return key(fmt.Sprint(s.out.Path, " var ", obj.Pos()))
		}
	}
	return key(pathOf(obj) + "." + obj.Name())
}

func local(v *types.Var) bool {
	return v != nil && !v.IsField() && v.Pkg() != nil && v.Parent() != v.Pkg().Scope()
}

// users reports whether the user's own code declares obj.
func (s *scan) users(obj types.Object) bool {
	return s.known[pathOf(obj)] != nil && !inEngine(pathOf(obj))
}

func (s *scan) typeOf(x ast.Expr) types.Type {
	if t := s.TypesInfo.TypeOf(x); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

// variable returns the variable that x names, if it names one.
func (s *scan) variable(x ast.Expr) *types.Var {
	if sel, ok := x.(*ast.SelectorExpr); ok && s.TypesInfo.Selections[sel] == nil {
		x = sel.Sel
	}
	id, _ := x.(*ast.Ident)
	v, _ := s.TypesInfo.ObjectOf(id).(*types.Var)
	return v
}

// enclosing returns the nearest node of a type around n.
func enclosing[N ast.Node](s *scan, n ast.Node) (found N, ok bool) {
	for n = s.parent[n]; n != nil && !ok; n = s.parent[n] {
		found, ok = n.(N)
	}
	return found, ok
}

func contains(n ast.Node, pos token.Pos) bool { return n.Pos() <= pos && pos < n.End() }

// imply adds the rule that then holds if all the conditions do.
func (s *scan) imply(then atom, conditions ...atom) {
	if then != never && !slices.Contains(conditions, never) {
		s.out.Rules = append(s.out.Rules, rule{Then: then, If: conditions})
	}
}

func (s *scan) newAtom() atom {
	s.atoms++
	return atom(fmt.Sprint(s.out.Path, " ", s.atoms))
}

func (s *scan) both(a, b atom) atom {
	if a == never || b == never {
		return never
	}
	c := s.newAtom()
	s.imply(c, a, b)
	return c
}

func (s *scan) either(a, b atom) atom {
	if a == never || a == b {
		return b
	} else if b == never {
		return a
	}
	c := s.newAtom()
	s.imply(c, a)
	s.imply(c, b)
	return c
}

func (s *scan) finding(kind string, at ast.Node, format string, args ...any) Finding {
	return Finding{Kind: kind, Package: s.out.Path, Pos: s.position(at.Pos()), Size: int(at.End() - at.Pos()), Message: fmt.Sprintf(format, args...)}
}

func (s *scan) edit(from, to token.Pos, text string) Edit {
	return Edit{s.position(from).Offset, s.position(to).Offset, text}
}

func (s *scan) accepted(f Finding) bool { return s.allowed[line{f.Pos.Filename, f.Pos.Line}] }

// report adds a fault that counts if all the conditions hold, and unless does not.
func (s *scan) report(f Finding, unless atom, conditions ...atom) {
	if !s.accepted(f) && !slices.Contains(conditions, never) {
		s.out.Faults = append(s.out.Faults, fault{f, conditions, unless})
	}
}

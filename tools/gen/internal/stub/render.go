package stub

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// render sets the text of a kept symbol's stub, and keeps what that mentions.
func (p *pkg) render(s *symbol) {
	d := s.home
	var err error
	keyword := ""
	switch {
	case d.fn != nil:
		s.text, err = p.funcText(d)
	case d.spec != nil:
		keyword, s.text = "type ", p.typeText(d)
	case d.block.Tok == token.CONST:
		keyword, s.text = "const ", constText(d)
	default:
		keyword = "var "
		s.text, err = p.varText(d)
	}
	pos := d.file.Position(d.name.Pos())
	if err != nil {
		p.problems.Add(pos, "no safe stub for %s: %v", d.key(), err)
		return
	}
	s.uses, err = p.keepMentioned(s, keyword+s.text)
	list, broken := errors.AsType[scanner.ErrorList](err)
	switch {
	case broken && d.release != nil:
		p.problems.Add(d.release.pos, "the release code of %s is not valid Go: %s", d.key(), list[0].Msg)
	case broken:
		p.problems.Add(pos, "no stub for %s: its type is unknown; fix the errors that go vet reports in builds that hold this file", d.key())
	case slices.Contains(s.uses, "C") && p.importsOf(d.file).byName["C"] != nil:
		p.problems.Add(pos, "no stub for %s: it would need cgo; keep C names out of its declaration", d.key())
	}
}

// comments returns the lines of a comment, without directives such as
// //go:embed and //go:noinline, which are for the gated code alone.
func comments(group *ast.CommentGroup) string {
	if group == nil {
		return ""
	}
	var lines []string
	for _, c := range group.List {
		_, directive := ast.ParseDirective(c.Pos(), c.Text)
		if !directive && !constraint.IsPlusBuild(c.Text) && !strings.HasPrefix(c.Text, "//export ") && !strings.HasPrefix(c.Text, "//line ") {
			lines = append(lines, c.Text+"\n")
		}
	}
	for len(lines) > 0 && lines[len(lines)-1] == "//\n" {
		lines = lines[:len(lines)-1]
	}
	return strings.Join(lines, "")
}

// trailing returns a line's closing comment, and the end of the line.
func trailing(group *ast.CommentGroup) string { return " " + cmp.Or(comments(group), "\n") }

func (p *pkg) typeText(d *decl) string {
	if len(d.fields()) == 0 {
		return d.file.TextOf(d.spec)
	}
	var body strings.Builder
	for _, field := range d.fields() {
		var names []string
		for _, name := range fieldNames(field) {
			if p.keepsField(d, field, name) {
				names = append(names, name.Name)
			}
		}
		if len(names) == 0 {
			continue
		}
		if len(field.Names) == 0 {
			names = nil
		}
		fmt.Fprintf(&body, "%s%s %s%s", comments(field.Doc), strings.Join(names, ", "), d.file.Text(field.Type.Pos(), field.End()), trailing(field.Comment))
	}
	head := d.file.Text(d.spec.Pos(), d.spec.Type.Pos())
	if body.Len() == 0 {
		return head + "struct{}"
	}
	return head + "struct {\n" + body.String() + "}"
}

func (p *pkg) keepsField(d *decl, field *ast.Field, name *ast.Ident) bool {
	if name.IsExported() || p.fields[d.key()+"."+name.Name] {
		return true
	}
	return len(field.Names) == 0 && p.promotes(p.typed[d.file].TypesInfo.TypeOf(field.Type), map[types.Type]bool{})
}

// promotes reports whether embedding t gives a struct members that code outside
// the gated files may rely on.
func (p *pkg) promotes(t types.Type, seen map[types.Type]bool) bool {
	if t == nil || seen[t] {
		return false
	}
	seen[t] = true
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() || p.members[method.Obj().Name()] {
				return true
			}
		}
	}
	if s, ok := structOf(t); ok {
		for field := range s.Fields() {
			if field.Exported() || field.Embedded() && p.promotes(field.Type(), seen) {
				return true
			}
		}
	}
	return false
}

// constText keeps a constant's value, except that true becomes false: a gated
// "const Enabled = true" says that its file is in the build.
func constText(d *decl) string {
	text, value := d.name.Name, ""
	if d.typ != nil {
		text += " " + d.file.TextOf(d.typ)
	}
	if d.value != nil {
		value = d.file.TextOf(d.value)
	}
	if d.release != nil && d.release.code != "" {
		value = d.release.code
	} else if value == "true" {
		value = "false"
	}
	return text + " = " + value
}

func (p *pkg) varText(d *decl) (string, error) {
	v, info := p.valuesFor(d), p.typed[d.file].TypesInfo
	var t types.Type = types.Typ[types.Invalid]
	if obj := info.Defs[d.name]; obj != nil {
		t = obj.Type()
	}
	var typeText string
	if d.typ != nil {
		typeText = d.file.TextOf(d.typ)
	}
	value := ""
	switch {
	case d.release != nil:
		value = d.release.code
	case d.value == nil && !p.assigned[d.key()]: // it starts out zero in the gated build too
	case d.value != nil && isError(t) && !isTuple(info.TypeOf(d.value)):
		// A nil sentinel would match every success.
		if call := firstWork(info, d.value); call != nil {
			return "", fmt.Errorf("an error keeps its initializer, but the call in line %d may do more than make one; "+
				"put //hosanna:release VALUE above it, or //hosanna:release alone for nil", d.file.Position(call.Pos()).Line)
		}
		p.keepUsedBy(d.value, info, p.symbols[d.key()].missing)
		return d.name.Name + " " + typeText + " = " + d.file.TextOf(d.value), nil
	default:
		var err error
		if value, err = v.like(d, t, d.value); err != nil {
			return "", fmt.Errorf("it would be %w; put //hosanna:release VALUE above it, or //hosanna:release alone to accept that", err)
		}
	}
	if d.typ == nil && (value == "" || !v.hidden(t)) {
		typeText = v.typeText(t)
	}
	if value != "" {
		value = " = " + value
	}
	return d.name.Name + " " + typeText + value, nil
}

// firstWork returns a call in x that is not known only to make an error, or nil.
func firstWork(info *types.Info, x ast.Expr) *ast.CallExpr {
	for n := range ast.Preorder(x) {
		call, ok := n.(*ast.CallExpr)
		if !ok || info.Types[call.Fun].IsType() || info.Types[call.Fun].IsBuiltin() {
			continue
		}
		if fn := typeutil.StaticCallee(info, call); fn == nil || fn.Pkg().Name() != "errors" && fn.FullName() != "fmt.Errorf" {
			return call
		}
	}
	return nil
}

// hidden reports whether t is, or points to, an unexported type of another package.
func (p *pkg) hidden(t types.Type) bool {
	named, ok := pointee(t).(*types.Named)
	return ok && named.Obj().Pkg() != nil && !named.Obj().Exported() && !p.local(named)
}

func isTuple(t types.Type) bool {
	_, ok := t.(*types.Tuple)
	return ok
}

func isError(t types.Type) bool {
	return valid(t) && types.Implements(t, types.Universe.Lookup("error").Type().Underlying().(*types.Interface))
}

func valid(t types.Type) bool { return t.Underlying() != types.Typ[types.Invalid] }

// blockText returns the stubs of some of the declarations of one block.
func (p *pkg) blockText(decls []*decl) string {
	block := decls[0].block
	keyword := block.Tok.String()
	var text strings.Builder
	if !block.Lparen.IsValid() {
		for _, d := range decls {
			text.WriteString(comments(d.doc) + keyword + " " + p.symbols[d.key()].text + trailing(d.comment))
		}
		return text.String()
	}
	counts := slices.ContainsFunc(decls, func(d *decl) bool { return slices.Contains(p.symbols[d.key()].uses, "iota") })
	text.WriteString(comments(block.Doc) + keyword + " (\n")
	row, previous := 0, ""
	for _, d := range decls {
		rest := strings.TrimPrefix(p.symbols[d.key()].text, d.name.Name)
		if counts && d.row < row { // a second name of one row needs the same iota
			text.WriteString(")\n\nconst (\n")
			row, previous = 0, ""
		}
		for ; counts && row < d.row; row++ {
			if strings.HasSuffix(previous, " = iota") {
				text.WriteString("_\n")
			} else {
				previous = " = iota"
				text.WriteString("_ = iota\n")
			}
		}
		if row++; counts && rest == previous {
			rest = ""
		} else {
			previous = rest
		}
		text.WriteString(comments(d.doc) + d.name.Name + rest + trailing(d.comment))
	}
	return text.String() + ")\n"
}

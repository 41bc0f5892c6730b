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
)

// render sets the text of a kept symbol's stub, and keeps what that mentions.
func (p *pkg) render(s *symbol) {
	d := s.home
	keyword := ""
	switch v := p.valuesFor(d); {
	case d.fn != nil:
		s.text = v.funcText()
	case d.spec != nil:
		keyword, s.text = "type ", p.typeText(d)
	case d.block.Tok == token.CONST:
		keyword, s.text = "const ", v.constText()
	default:
		keyword, s.text = "var ", v.varText()
	}
	pos := d.file.Position(d.name.Pos())
	var err error
	s.uses, err = p.keepMentioned(s, keyword+s.text)
	list, broken := errors.AsType[scanner.ErrorList](err)
	switch {
	case broken && d.release != nil && d.release.code != "":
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

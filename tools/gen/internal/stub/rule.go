package stub

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// requireDirectives refuses each gated function, method, constant and variable
// that other builds can get at, and whose author has not said what they get.
func (p *pkg) requireDirectives(twins []*twin) {
	unguarded, refused := p.unguarded(), map[token.Pos]bool{}
	for key, s := range p.symbols {
		d := s.home
		if !p.lacks(s, tags.Always) || d.release != nil || d.spec != nil {
			continue
		}
		var why string
		switch owner := p.symbols[d.recv]; {
		case s.kept && unguarded[key] != nil:
			why = "other builds reach it outside a guard such as \"if variant.Dev\"\n\t" + p.show(unguarded[key], twins)
		case owner != nil && owner.home == nil:
			why = "every build has the type " + d.recv + ", and an interface can reach its methods"
		case s.kept && d.name.IsExported():
			why = "it is exported"
		case s.kept && p.isMain(d):
			why = "every build starts there"
		default:
			continue
		}
		p.problems.Add(d.file.Position(d.name.Pos()), "%s needs %s, because %s%s", key, directive, why, p.valuesFor(d).choices())
		refused[d.name.Pos()] = true
	}
	for _, f := range p.files {
		p.requireAtStartUp(f, refused)
	}
}

// show returns the place and the line of a use. For one in a twin, the place is
// that of the declaration or directive that it came from.
func (p *pkg) show(u *use, twins []*twin) string {
	pos := u.file.Position(u.pos)
	line := u.file.LineAt(u.pos)
	for _, t := range twins {
		if t.file == u.file {
			pos = t.origin(u.pos)
		}
	}
	return fmt.Sprintf("%s:%d: %s", filepath.Base(pos.Filename), pos.Line, line)
}

// choices lists the lines that the author can put above the declaration, each
// after what it would do. It recommends none of them.
func (v values) choices() string {
	var text strings.Builder
	offer := func(effect, code string) {
		fmt.Fprintf(&text, "\n\t%s, add: %s", effect, strings.TrimSpace(directive+" "+code))
	}
	d := v.decl
	sig, _ := v.t.(*types.Signature)
	if d.fn == nil {
		offer("to make it "+v.empty(v.t), "")
		if d.value != nil && !strings.Contains(d.file.TextOf(d.value), "\n") {
			offer("to keep its value", d.file.TextOf(d.value))
		}
		offer("for another value", "VALUE")
		return text.String()
	}
	lead, code, effect := "", "STATEMENTS", "do nothing"
	if sig != nil && sig.Results().Len() > 0 {
		lead, code, effect = "return ", "return VALUE", v.emptyBody(sig)
	}
	offer("to "+effect, "")
	if call := hiddenCall(d.name, sig); call != "" {
		offer("to run the method that it hides", lead+call)
	}
	offer("for another body", code)
	return text.String()
}

// hiddenCall returns a call of the embedded method that a method hides, or "".
func hiddenCall(name *ast.Ident, sig *types.Signature) string {
	if sig == nil || sig.Recv() == nil {
		return ""
	}
	fields, ok := structOf(sig.Recv().Type())
	if !ok {
		return ""
	}
	var args []string
	for param := range sig.Params().Variables() {
		args = append(args, cmp.Or(param.Name(), "ARGUMENT"))
	}
	if sig.Variadic() {
		args[len(args)-1] += "..."
	}
	for field := range fields.Fields() {
		if hidden, _, _ := types.LookupFieldOrMethod(field.Type(), true, field.Pkg(), name.Name); field.Embedded() && hidden != nil {
			return fmt.Sprintf("%s.%s.%s(%s)", cmp.Or(sig.Recv().Name(), "RECEIVER"), field.Name(), name.Name, strings.Join(args, ", "))
		}
	}
	return ""
}

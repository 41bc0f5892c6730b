package stub

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// values writes the bodies and values of one declaration's stub. They come from
// its release code or else from its type, and never from the gated body.
type values struct {
	*pkg
	decl *decl
	t    types.Type // invalid if the declaration has an error
}

func (p *pkg) valuesFor(d *decl) values {
	v := values{p, d, types.Typ[types.Invalid]}
	if obj := p.typed[d.file].TypesInfo.Defs[d.name]; obj != nil && obj.Type() != nil {
		v.t = obj.Type()
	}
	return v
}

func (v values) spell(t types.Type) string {
	return types.TypeString(t, v.importsOf(v.decl.file).qualifier)
}

// empty returns the zero value of t, except that a function does nothing and a
// map can be written to. The outer types are those of the functions around it.
func (v values) empty(t types.Type, outer ...types.Type) string {
	if _, generic := types.Unalias(t).(*types.TypeParam); generic {
		return "*new(" + v.spell(t) + ")"
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		switch {
		case u.Info()&types.IsBoolean != 0:
			return "false"
		case u.Info()&types.IsString != 0:
			return `""`
		case u.Info()&types.IsNumeric != 0:
			return "0"
		}
	case *types.Struct, *types.Array, *types.Map:
		return v.spell(t) + "{}"
	case *types.Signature:
		// A function that returns its own type has to end in nil somewhere.
		if !slices.ContainsFunc(outer, func(o types.Type) bool { return types.Identical(o, t) }) {
			return v.emptyFunc(u, append(outer, t))
		}
	}
	return "nil"
}

func (v values) emptyFunc(sig *types.Signature, outer []types.Type) string {
	var params, results []string
	for i := range sig.Params().Len() {
		t, dots := sig.Params().At(i).Type(), ""
		if slice, ok := t.(*types.Slice); ok && sig.Variadic() && i == sig.Params().Len()-1 {
			t, dots = slice.Elem(), "..."
		}
		params = append(params, dots+v.spell(t))
	}
	for result := range sig.Results().Variables() {
		results = append(results, v.spell(result.Type()))
	}
	head := "func(" + strings.Join(params, ", ") + ")"
	if len(results) > 0 {
		head += " (" + strings.Join(results, ", ") + ")"
	}
	return fmt.Sprintf("%s {%s}", head, v.emptyBody(sig, outer...))
}

func (v values) emptyBody(sig *types.Signature, outer ...types.Type) string {
	var results []string
	for result := range sig.Results().Variables() {
		results = append(results, v.empty(result.Type(), outer...))
	}
	if len(results) == 0 {
		return ""
	}
	return "return " + strings.Join(results, ", ")
}

func (v values) funcText() string {
	d := v.decl
	if d.release != nil && d.release.code != "" {
		return d.file.Text(d.fn.Pos(), d.fn.Type.End()) + " {\n" + d.release.code + "\n}"
	}
	// Without a directive only guarded code calls it, unless that has changed since.
	body := fmt.Sprintf("panic(%q)", d.key()+" is called outside a guard; run gen stubs")
	if sig, ok := v.t.(*types.Signature); ok && d.release != nil {
		body = v.emptyBody(sig)
	}
	return unshadowed(d, body) + " {" + body + "}"
}

// unshadowed returns the signature, with _ for each parameter or result whose
// name hides something that the body needs, as in func(time int) time.Time.
func unshadowed(d *decl, body string) string {
	needed := map[string]bool{}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(body)), []byte(body), nil, 0)
	for previous := token.ILLEGAL; previous != token.EOF; {
		_, tok, text := s.Scan()
		needed[text] = needed[text] || tok == token.IDENT && previous != token.PERIOD
		previous = tok
	}
	var text strings.Builder
	from := d.fn.Pos()
	for _, list := range []*ast.FieldList{d.fn.Recv, d.fn.Type.Params, d.fn.Type.Results} {
		if list == nil {
			continue
		}
		for _, field := range list.List {
			for _, name := range field.Names {
				if needed[name.Name] {
					text.WriteString(d.file.Text(from, name.Pos()) + "_")
					from = name.End()
				}
			}
		}
	}
	return text.String() + d.file.Text(from, d.fn.Type.End())
}

func (v values) varText() string {
	d, value := v.decl, ""
	if d.release != nil {
		value = d.release.code
		switch v.t.Underlying().(type) {
		case *types.Map, *types.Signature:
			if value == "" {
				value = v.empty(v.t)
			}
		}
	}
	if value == "" {
		return d.name.Name + " " + cmp.Or(v.declaredType(), v.spell(v.t))
	}
	return d.name.Name + " " + v.declaredType() + " = " + value
}

// constText gives a constant without a directive its gated value, which only
// guarded code sees, and which that code may need in order to compile.
func (v values) constText() string {
	d := v.decl
	if d.release == nil {
		text := d.name.Name
		if d.typ != nil {
			text += " " + d.file.TextOf(d.typ)
		}
		if d.value != nil {
			text += " = " + d.file.TextOf(d.value)
		}
		return text
	}
	value := d.release.code
	if value == "" {
		value = v.empty(v.t)
	}
	if v.t == types.Typ[types.UntypedFloat] {
		value = v.asFloat(value)
	}
	return d.name.Name + " " + v.declaredType() + " = " + value
}

// asFloat keeps an untyped float one: with a value of 1, half of it would be 0.
func (v values) asFloat(code string) string {
	x, err := parser.ParseExprFrom(v.w.Fset, "", code, parser.SkipObjectResolution)
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	if err != nil || types.CheckExpr(v.w.Fset, v.typed[v.decl.file].Types, v.decl.name.Pos(), x, info) != nil ||
		info.TypeOf(x) != types.Typ[types.UntypedInt] {
		return code
	}
	if strings.Trim(code, "0123456789") == "" && (code == "0" || code[0] != '0') {
		return code + ".0"
	}
	return "1.0 * (" + types.ExprString(x) + ")"
}

// declaredType returns the type of a constant or variable, or "" if only its
// value can say it: it is untyped, or another package does not export it.
func (v values) declaredType() string {
	if v.decl.typ != nil {
		return v.decl.file.TextOf(v.decl.typ)
	}
	basic, isBasic := v.t.(*types.Basic)
	named, isNamed := pointee(v.t).(*types.Named)
	if isBasic && (basic.Info()&types.IsUntyped != 0 || basic.Kind() == types.Invalid) ||
		isNamed && named.Obj().Pkg() != nil && named.Obj().Pkg() != v.typed[v.decl.file].Types && !named.Obj().Exported() {
		return ""
	}
	return v.spell(v.t)
}

// pointee returns what t points to, or t if it is no pointer.
func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

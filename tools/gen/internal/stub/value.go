package stub

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// values writes Go expressions for the stubs of one gated file.
type values struct {
	*pkg
	imports *importSet
	open    []types.Type // the types whose values are being written
}

func (p *pkg) valuesFor(d *decl) *values { return &values{pkg: p, imports: p.importsOf(d.file)} }

func (v *values) typeText(t types.Type) string { return types.TypeString(t, v.imports.qualifier) }

// zero returns the zero value of t.
func (v *values) zero(t types.Type) string {
	if _, generic := types.Unalias(t).(*types.TypeParam); generic {
		return "*new(" + v.typeText(t) + ")"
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
	case *types.Struct, *types.Array:
		return v.typeText(t) + "{}"
	}
	return "nil"
}

// harmless returns a value of t that does nothing when it is used, or "" if the
// zero value is one. The error describes a zero value that cannot be made safe.
func (v *values) harmless(t types.Type) (string, error) {
	if !valid(t) {
		return "", errors.New("a value whose type cannot be resolved (go vet tells why; if another tag gates it, name that with -tags)")
	}
	if _, generic := types.Unalias(t).(*types.TypeParam); generic || isError(t) {
		return "", nil
	}
	if slices.ContainsFunc(v.open, func(o types.Type) bool { return types.Identical(o, t) }) {
		return "", nil // a recursive type has to end in nil somewhere
	}
	v.open = append(v.open, t)
	defer func() { v.open = v.open[:len(v.open)-1] }()

	switch u := t.Underlying().(type) {
	case *types.Signature:
		return v.emptyFunc(u)
	case *types.Map:
		return v.typeText(t) + "{}", nil
	case *types.Chan:
		return "", errors.New("a nil channel, which blocks for ever")
	case *types.Interface:
		if u.NumMethods() > 0 {
			return "", fmt.Errorf("a nil %s, whose methods panic", v.typeText(t))
		}
	case *types.Pointer:
		return v.pointerTo(u.Elem())
	case *types.Struct:
		return v.filled(t, u)
	}
	return "", nil
}

// like is harmless, for a place of d where the gated code puts the given values.
// If t is an interface and one of them is a gated struct, its stub serves.
func (v *values) like(d *decl, t types.Type, given ...ast.Expr) (string, error) {
	value, err := v.harmless(t)
	if value == "" && err == nil {
		return v.neutral(d, t, given...)
	}
	if err == nil || !types.IsInterface(t) {
		return value, err
	}
	for _, x := range given {
		concrete := v.typed[d.file].TypesInfo.TypeOf(x)
		if _, isStruct := structOf(concrete); isStruct && v.gatedType(pointee(concrete)) {
			value, err := v.harmless(concrete)
			return cmp.Or(value, v.zero(concrete)), err
		}
	}
	return "", err
}

// pointee returns what t points to, or t if it is no pointer.
func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func (v *values) emptyFunc(sig *types.Signature) (string, error) {
	var params, results, returned []string
	for i := range sig.Params().Len() {
		t, dots := sig.Params().At(i).Type(), ""
		if slice, ok := t.(*types.Slice); ok && sig.Variadic() && i == sig.Params().Len()-1 {
			t, dots = slice.Elem(), "..."
		}
		if isCallback(t) && !isIterator(sig) {
			return "", errors.New("a function that never calls its callback")
		}
		for result := range sig.Results().Variables() {
			if types.Identical(result.Type(), t) {
				return "", fmt.Errorf("a function that loses the %s that it is given", v.typeText(t))
			}
		}
		params = append(params, dots+v.typeText(t))
	}
	for result := range sig.Results().Variables() {
		value, err := v.harmless(result.Type())
		if err != nil {
			return "", fmt.Errorf("a function that returns %w", err)
		}
		results = append(results, v.typeText(result.Type()))
		returned = append(returned, cmp.Or(value, v.zero(result.Type())))
	}
	head := "func(" + strings.Join(params, ", ") + ")"
	if len(results) == 0 {
		return head + " {}", nil
	}
	return fmt.Sprintf("%s (%s) { return %s }", head, strings.Join(results, ", "), strings.Join(returned, ", ")), nil
}

// isIterator reports whether sig has the shape of iter.Seq or iter.Seq2.
func isIterator(sig *types.Signature) bool {
	if sig.Params().Len() != 1 || sig.Results().Len() != 0 {
		return false
	}
	yield, ok := sig.Params().At(0).Type().Underlying().(*types.Signature)
	return ok && yield.Results().Len() == 1 && types.Identical(yield.Results().At(0).Type(), types.Typ[types.Bool])
}

func (v *values) pointerTo(elem types.Type) (string, error) {
	s, isStruct := elem.Underlying().(*types.Struct)
	if isStruct && !v.local(elem) && !zeroIsUsable(elem, s) {
		return "", fmt.Errorf("a nil *%s, which panics when it is used", v.typeText(elem))
	}
	if isStruct {
		if literal, err := v.harmless(elem); literal != "" || err != nil {
			return "&" + literal, err
		}
	}
	return "new(" + v.typeText(elem) + ")", nil
}

// zeroIsUsable reports whether a struct of another package can do without its
// constructor: it hides no pointer, map, function, channel or interface.
func zeroIsUsable(t types.Type, s *types.Struct) bool {
	switch name, _, _ := strings.Cut(types.TypeString(t, nil), "["); name {
	case "strings.Builder", "time.Time", "sync.Map", "sync/atomic.Value", "sync/atomic.Pointer", "container/list.List":
		return true
	}
	for field := range s.Fields() {
		switch u := field.Type().Underlying().(type) {
		case *types.Basic, *types.Slice, *types.Array:
		case *types.Struct:
			if !field.Exported() && !zeroIsUsable(field.Type(), u) {
				return false
			}
		default:
			if !field.Exported() || field.Embedded() {
				return false
			}
		}
	}
	return true
}

// filled returns a literal of a gated struct in which the fields that the stub
// keeps are safe to use, or "" if they are when zero.
func (v *values) filled(t types.Type, s *types.Struct) (string, error) {
	if !v.gatedType(t) {
		return "", nil
	}
	var elements []string
	for field := range s.Fields() {
		if hazard := v.hazards[v.keyAt[field.Pos()]]; hazard != "" {
			return "", fmt.Errorf("a %s whose field %s is zero, which %s", v.typeText(t), field.Name(), hazard)
		}
		switch field.Type().Underlying().(type) {
		case *types.Map, *types.Signature, *types.Struct:
		default:
			if !field.Embedded() && !v.assigned[v.keyAt[field.Pos()]] {
				continue
			}
		}
		if !field.Exported() && !v.fields[v.keyAt[field.Pos()]] && (!field.Embedded() || !v.promotes(field.Type(), map[types.Type]bool{})) {
			continue
		}
		value, err := v.harmless(field.Type())
		if err != nil {
			return "", fmt.Errorf("a %s whose field %s is %w", v.typeText(t), field.Name(), err)
		}
		if value != "" {
			elements = append(elements, field.Name()+": "+value)
		}
	}
	if len(elements) == 0 {
		return "", nil
	}
	return v.typeText(t) + "{" + strings.Join(elements, ", ") + "}", nil
}

// symbolOf returns the declarations of t, if it is a named type of this package.
func (p *pkg) symbolOf(t types.Type) *symbol {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return p.symbols[p.keyAt[named.Obj().Pos()]]
	}
	return nil
}

func (p *pkg) local(t types.Type) bool { return p.symbolOf(t) != nil }

func (p *pkg) gatedType(t types.Type) bool {
	s := p.symbolOf(t)
	return s != nil && s.home != nil && p.overlap(s.missing, s.missing)
}

package stub

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// function is a gated function whose stub is being written.
type function struct {
	*values
	decl    *decl
	info    *types.Info
	sig     *types.Signature
	params  []*types.Var // with the receiver
	returns [][]ast.Expr // of the gated body; nil for one that names no value for each result
	changed map[types.Object]bool
	passed  map[string]bool // the parameters that the stub's body uses
}

func (p *pkg) funcText(d *decl) (string, error) {
	signature := d.file.Text(d.fn.Pos(), d.fn.Type.End())
	if d.release != nil && d.release.code != "" {
		return signature + " {\n" + d.release.code + "\n}", nil
	}
	f := &function{values: p.valuesFor(d), decl: d, info: p.typed[d.file].TypesInfo, passed: map[string]bool{}}
	obj, ok := f.info.Defs[d.name].(*types.Func)
	if !ok || obj.Type() == nil {
		return "", errors.New("its name is declared twice in one build")
	}
	f.sig = obj.Signature()
	f.params = slices.Collect(f.sig.Params().Variables())
	if f.sig.Recv() != nil {
		f.params = append(f.params, f.sig.Recv())
	}
	results, err := f.results()
	if err != nil {
		return "", err
	}
	if len(results) == 0 {
		return signature + " {}", nil
	}
	body := "return " + strings.Join(results, ", ")
	return f.unshadowed(body) + " { " + body + " }", nil
}

func (f *function) results() ([]string, error) {
	results := make([]string, f.sig.Results().Len())
	if f.decl.release != nil {
		for i := range results {
			results[i] = f.zero(f.sig.Results().At(i).Type())
		}
		return results, nil
	}
	f.readBody()
	if err := f.encodes(); err != nil {
		return nil, err
	}
	for i := range results {
		value, err := f.result(i)
		if err != nil {
			return nil, err
		}
		results[i] = cmp.Or(value, f.zero(f.sig.Results().At(i).Type()))
	}
	for _, param := range f.params {
		if !f.passed[param.Name()] && param != f.sig.Recv() && f.runs(param) {
			return nil, refusal(fmt.Errorf("an empty body would never call %s", param.Name()), "to accept that")
		}
		if act := f.signals(param); act != "" {
			return nil, refusal(fmt.Errorf("an empty body would never %s, and its caller may wait for that", act), "to accept that")
		}
	}
	return results, nil
}

func refusal(cause error, alone string) error {
	return fmt.Errorf("%w; put //hosanna:release STATEMENTS above it to give it a release body, or //hosanna:release alone %s", cause, alone)
}

// result returns what the stub returns in place i, or "" for the zero value.
func (f *function) result(i int) (string, error) {
	t := f.sig.Results().At(i).Type()
	same := slices.DeleteFunc(slices.Clone(f.params), func(param *types.Var) bool {
		return !valid(t) || !types.AssignableTo(param.Type(), t) || param.Name() == "" || param.Name() == "_"
	})
	for _, param := range same {
		if always, _ := f.handsBack(i, param); always {
			return f.pass(param), nil
		}
	}
	same = slices.DeleteFunc(same, func(param *types.Var) bool { return !types.Identical(param.Type(), t) })
	if len(same) == 1 && wraps(t) { // a decorator: of a handler, a context, an error or a function
		return f.pass(same[0]), nil
	}
	handed := slices.DeleteFunc(slices.Clone(same), func(param *types.Var) bool {
		_, sometimes := f.handsBack(i, param)
		return !sometimes
	})
	if len(handed) == 1 && handed[0] == f.sig.Recv() {
		return f.pass(handed[0]), nil
	} else if len(handed) == 1 {
		return "", refusal(fmt.Errorf("it hands %s back, which a zero result would lose", handed[0].Name()), "to return zero")
	}
	if i == 0 {
		if value, err := f.stream(); value != "" || err != nil {
			return value, err
		}
	}
	if f.callersExpectZero(i) {
		return "", nil
	}
	var given []ast.Expr
	for _, values := range f.returns {
		if values != nil {
			given = append(given, values[i])
		}
	}
	if slices.ContainsFunc(given, f.permits) {
		return "", refusal(errors.New("it is true until something is switched on, so false may be wrong"), "to return false")
	}
	value, err := f.like(f.decl, t, given...)
	if err != nil {
		return "", refusal(fmt.Errorf("it would return %w", err), "to return that")
	}
	if len(same) == 1 && f.sig.Results().Len() == 1 {
		f.warnOfFilter(same[0])
	}
	return value, nil
}

func (f *function) pass(param *types.Var) string {
	f.passed[param.Name()] = true
	return param.Name()
}

func wraps(t types.Type) bool {
	if _, generic := types.Unalias(t).(*types.TypeParam); generic {
		return false
	}
	switch u := t.Underlying().(type) {
	case *types.Interface:
		return u.NumMethods() > 0
	case *types.Signature, *types.Chan:
		return true
	}
	return false
}

// callersExpectZero reports whether callers must already cope with nil in place
// i: a closing bool tells them, or the gated body returns nil without an error.
func (f *function) callersExpectZero(i int) bool {
	results := f.sig.Results()
	t := results.At(i).Type()
	switch u := t.Underlying().(type) {
	case *types.Signature, *types.Map:
		return false // an empty one is safe either way
	case *types.Pointer:
		if f.gatedType(u.Elem()) && f.sig.Recv() != nil {
			return false // the nil may only answer a nil receiver
		}
	}
	last := results.Len() - 1
	if i < last && types.Identical(results.At(last).Type(), types.Typ[types.Bool]) {
		return valid(t)
	}
	return valid(t) && slices.ContainsFunc(f.returns, func(values []ast.Expr) bool {
		return values != nil && f.info.Types[values[i]].IsNil() && (!isError(results.At(last).Type()) || f.info.Types[values[last]].IsNil())
	})
}

func (f *function) readBody() {
	f.changed = map[types.Object]bool{}
	if f.decl.fn.Body == nil {
		return
	}
	change := func(x ast.Expr) {
		if name, ok := ast.Unparen(x).(*ast.Ident); ok {
			f.changed[f.info.Uses[name]] = true
		}
	}
	ast.PreorderStack(f.decl.fn.Body, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				change(target)
			}
		case *ast.IncDecStmt:
			change(n.X)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				change(n.X)
			}
		case *ast.ReturnStmt:
			if inClosure(stack) {
				break
			}
			if len(n.Results) == f.sig.Results().Len() {
				f.returns = append(f.returns, n.Results)
			} else {
				f.returns = append(f.returns, nil)
			}
		}
		return true
	})
}

// handsBack reports whether the gated body returns param in place i: always and
// unchanged, or at least sometimes, perhaps changed, scaled or appended to.
func (f *function) handsBack(i int, param *types.Var) (always, sometimes bool) {
	always = len(f.returns) > 0 && !f.changed[param]
	_, isSlice := param.Type().Underlying().(*types.Slice)
	for _, values := range f.returns {
		plain := values != nil && f.names(values[i], param)
		always, sometimes = always && plain, sometimes || plain || values != nil && f.adjusts(values[i], param)
		if values != nil && isSlice {
			call, ok := ast.Unparen(values[i]).(*ast.CallExpr)
			sometimes = sometimes || ok && len(call.Args) > 0 && f.names(call.Args[0], param) &&
				strings.HasPrefix(strings.ToLower(baseName(call.Fun).Name), "append")
		}
	}
	return always, sometimes
}

func (f *function) names(x ast.Expr, param *types.Var) bool {
	name, ok := ast.Unparen(x).(*ast.Ident)
	return ok && f.info.Uses[name] == param
}

// unshadowed returns the signature, with _ for each parameter or result whose
// name hides something that the body needs, as in func(time int) time.Time.
func (f *function) unshadowed(body string) string {
	needed := map[string]bool{}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(body)), []byte(body), nil, 0)
	for previous := token.ILLEGAL; previous != token.EOF; {
		_, tok, text := s.Scan()
		needed[text] = needed[text] || tok == token.IDENT && previous != token.PERIOD && !f.passed[text]
		previous = tok
	}
	fn, file := f.decl.fn, f.decl.file
	var text strings.Builder
	from := fn.Pos()
	for _, list := range []*ast.FieldList{fn.Recv, fn.Type.Params, fn.Type.Results} {
		if list == nil {
			continue
		}
		for _, field := range list.List {
			for _, name := range field.Names {
				if needed[name.Name] {
					text.WriteString(file.Text(from, name.Pos()) + "_")
					from = name.End()
				}
			}
		}
	}
	return text.String() + file.Text(from, fn.Type.End())
}

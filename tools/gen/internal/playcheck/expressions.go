package playcheck

import (
	"go/ast"
	"go/types"
)

// expr scans an expression whose value can affect play if c holds.
func (s *scan) expr(x ast.Expr, c atom) {
	if x == nil || s.TypesInfo.Types[x].Value != nil || s.TypesInfo.Types[x].IsType() {
		return
	}
	if media(s.typeOf(x)) {
		c = never
	}
	switch x := x.(type) {
	case *ast.CallExpr:
		s.call(x, c, false)
	case *ast.CompositeLit:
		s.composite(x, c)
	case *ast.FuncLit:
		k, _, _ := s.describe(x)
		s.functionValue(x, c, k)
		s.capturedActors(x)
		s.walkFunction(x)
	case *ast.Ident:
		s.use(x, s.TypesInfo.Uses[x], c)
	case *ast.SelectorExpr:
		s.use(x, s.TypesInfo.Uses[x.Sel], c)
		s.expr(x.X, c)
	default:
		s.reportFusions(x, c)
		ast.Inspect(x, func(n ast.Node) bool {
			if child, ok := n.(ast.Expr); ok && n != x {
				s.expr(child, c)
			}
			return n == x
		})
	}
}

// use scans the mention of a variable, or of a function that is not called there.
func (s *scan) use(x ast.Expr, obj types.Object, c atom) {
	switch obj := obj.(type) {
	case *types.Var:
		s.imply(matters(s.keyOf(obj)), c)
		s.noteKept(x, obj)
	case *types.Func:
		s.library(x, obj, nil, c)
		s.noteDeath(x, obj, nil)
		s.functionValue(x, c, s.targets(obj)...)
		if sel, ok := x.(*ast.SelectorExpr); ok && s.bound(sel) {
			s.boundActor(sel)
			s.boundWrite(sel, obj, c)
			s.expr(sel.X, s.both(runs(s.key), matters(param(s.keyOf(obj), 0))))
		}
	}
}

// bound reports whether sel selects the method of a value.
func (s *scan) bound(sel *ast.SelectorExpr) bool {
	selection := s.TypesInfo.Selections[sel]
	return selection != nil && selection.Kind() == types.MethodVal
}

// functionValue notes that whoever gets the value x may call the functions.
func (s *scan) functionValue(x ast.Expr, c atom, functions ...key) {
	sig, ok := s.typeOf(x).Underlying().(*types.Signature)
	if !ok || draws(sig) {
		return
	}
	for _, k := range functions {
		s.imply(runs(k), runs(s.key))
		s.imply(matters(k), c)
		s.imply(played(k), c, s.either(played(s.key), s.keeps(x)))
		if sig.Results().Len() > 0 && stage(sig.Results().At(0).Type()) {
			s.imply(matters(k), always)
		}
	}
}

func (s *scan) composite(lit *ast.CompositeLit, c atom) {
	fields, _ := pointee(s.typeOf(lit)).Underlying().(*types.Struct)
	for i, element := range lit.Elts {
		if fields == nil {
			s.expr(element, c)
			continue
		}
		var field *types.Var
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			field, element = s.variable(pair.Key), pair.Value
		} else if i < fields.NumFields() {
			field = fields.Field(i)
		}
		s.storedActor(field, element)
		switch {
		case field == nil || !s.users(field):
			s.expr(element, s.either(s.callback(field), c))
		case isFunc(field.Type()):
			s.expr(element, matters(s.keyOf(field)))
		default:
			s.expr(element, s.both(c, s.either(played(s.key), matters(s.keyOf(field)))))
		}
	}
}

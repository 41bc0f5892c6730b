package stubcost

import (
	"go/ast"
	"go/types"
)

func (s *scan) convertArguments(call *ast.CallExpr) {
	fun := s.TypesInfo.Types[call.Fun]
	if fun.IsType() && len(call.Args) == 1 {
		s.convert(call.Args[0], fun.Type)
	} else if sig, ok := fun.Type.(*types.Signature); ok {
		last := sig.Params().Len() - 1
		for i, arg := range call.Args {
			if sig.Variadic() && i >= last {
				s.convert(arg, elemOf(sig.Params().At(last).Type()))
			} else if i <= last {
				s.convert(arg, sig.Params().At(i).Type())
			}
		}
	}
}

// convert reports a value of a stub type that goes into an interface with methods.
func (s *scan) convert(value ast.Expr, to types.Type) {
	from := s.TypesInfo.TypeOf(value)
	if from == nil || to == nil || types.IsInterface(from) {
		return
	}
	if pointer, ok := types.Unalias(from).(*types.Pointer); ok {
		from = pointer.Elem()
	}
	if iface, ok := to.Underlying().(*types.Interface); ok && iface.NumMethods() > 0 {
		if name, fact := s.stubType(from); fact != nil && isEmpty(from) {
			s.report(value, "the stub type %s goes into an interface, so calls to its methods stay; keep it concrete, or put this %s", name, fact.guard())
		}
	}
}

// elemOf returns the element type of a slice, array or map, or nil.
func elemOf(t types.Type) types.Type {
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return nil
}

func (s *scan) convertElements(literal *ast.CompositeLit) {
	whole := s.underlying(literal)
	if pointer, ok := whole.(*types.Pointer); ok { // an element whose &T is left out
		whole = pointer.Elem().Underlying()
	}
	fields, isStruct := whole.(*types.Struct)
	for i, value := range literal.Elts {
		pair, keyed := value.(*ast.KeyValueExpr)
		if keyed {
			value = pair.Value
		}
		switch {
		case isStruct && keyed:
			s.convert(value, s.TypesInfo.TypeOf(pair.Key))
		case isStruct && i < fields.NumFields():
			s.convert(value, fields.Field(i).Type())
		case whole != nil:
			s.convert(value, elemOf(whole))
		}
	}
}

// convertResults notes what the values of a function's own return statements
// become, for those of them that turn out to be in the build.
func (s *scan) convertResults(body *ast.BlockStmt, fn types.Type) {
	sig, ok := fn.(*types.Signature)
	if !ok || body == nil {
		return
	}
	ast.Inspect(body, func(n ast.Node) bool {
		if stmt, ok := n.(*ast.ReturnStmt); ok && len(stmt.Results) == sig.Results().Len() {
			for i, value := range stmt.Results {
				s.returned[value] = sig.Results().At(i).Type()
			}
		}
		_, inner := n.(*ast.FuncLit)
		return !inner
	})
}

package playcheck

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// input returns the argument of a call that holds a slot, and the path within it.
func (t *tracer) input(call *ast.CallExpr, in slot) (ast.Expr, string) {
	args := t.arguments(call)
	if in.Index >= len(args) {
		return nil, ""
	}
	if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && in.Index == 0 && t.bound(sel) {
		return sel.X, t.fieldPath(sel) + in.Path
	}
	return args[in.Index].Expr, in.Path
}

// resolve turns origins in the callee's terms into the caller's.
func (t *tracer) resolve(call *ast.CallExpr, from []origin) (resolved []origin) {
	for _, o := range from {
		if o.Product != nil {
			resolved = union(resolved, []origin{o})
		} else if x, path := t.input(call, o.Input); x != nil {
			resolved = union(resolved, t.at(x, path))
		}
	}
	return resolved
}

// nth returns the origins of a float in the i-th of n values, which one call may give.
func (t *tracer) nth(values []ast.Expr, i, n int, path string) []origin {
	if len(values) == n {
		return t.at(values[i], path)
	}
	if call, ok := ast.Unparen(values[0]).(*ast.CallExpr); ok {
		return t.resolve(call, t.inlined(call).Results[slot{i, path}])
	}
	return nil
}

// at returns the origins of the float at a path within the value of x.
func (t *tracer) at(x ast.Expr, path string) []origin {
	if x = ast.Unparen(x); t.TypesInfo.Types[x].Value != nil || path == "" && !hasInfo(pointee(t.typeOf(x)), types.IsFloat) {
		return nil
	}
	if c, ok := t.cellOf(x); ok {
		c.path += path
		from, assigned := t.cells[c]
		if i := slices.Index(inputs(t.sig), c.root); !assigned && i >= 0 {
			return []origin{{Input: slot{i, c.path}}}
		}
		return from
	}
	switch x := x.(type) {
	case *ast.UnaryExpr:
		if x.Op != token.ARROW {
			return t.at(x.X, path)
		}
	case *ast.BinaryExpr:
		if x.Op == token.MUL {
			return t.product(x, x.X, x.Y)
		}
	case *ast.SelectorExpr:
		return t.at(x.X, t.fieldPath(x)+path)
	case *ast.CallExpr:
		if !t.conversion(x) {
			return t.resolve(x, t.inlined(x).Results[slot{0, path}])
		} else if path != "" { // converting a struct rounds nothing
			return t.at(x.Args[0], path)
		}
	case *ast.CompositeLit:
		return t.inLiteral(x, path)
	}
	return nil
}

func (t *tracer) inLiteral(lit *ast.CompositeLit, path string) []origin {
	fields, _ := t.typeOf(lit).Underlying().(*types.Struct)
	for i, element := range lit.Elts {
		step := fmt.Sprint(".", i)
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			step, element = "."+types.ExprString(pair.Key), pair.Value
		} else if fields != nil && i < fields.NumFields() {
			step = "." + fields.Field(i).Name()
		}
		if rest, ok := strings.CutPrefix(path, step); ok && (rest == "" || rest[0] == '.') {
			return t.at(element, rest)
		}
	}
	return nil
}

// Package stubcost defines an analyzer that finds the uses of generated stubs
// which still cost something.
//
// The compiler removes a call to an empty function, but not:
//
//   - the work in its arguments: calls, concatenations, map look-ups, bounds
//     checks, type assertions, receives and conversions that copy;
//   - a defer or go statement around it;
//   - a closure that it returns;
//   - a call through an interface or a function value;
//   - a call to a method of a package that the caller does not import, unless a
//     package that it does import embeds the type, and so passes the body on;
//   - the padding after a zero-size field that ends a struct.
//
// Code is exempt if a constant condition, such as "if variant.Dev", takes it out
// of the build being analyzed. So are the unexported functions that only such
// code uses, tests, and a line with the comment //hosanna:allow on or above it.
//
// The analyzer visits each file once. The command gen check runs it in every
// variant; any driver of go/analysis can run it in one.
package stubcost

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
)

// Analyzer reports the uses of stubs that cost something outside a guard.
var Analyzer = &analysis.Analyzer{
	Name:             "stubcost",
	Doc:              "report uses of generated stubs that cost something outside a guard such as if variant.Dev",
	Run:              run,
	RunDespiteErrors: true,
	FactTypes:        []analysis.Fact{new(stub), new(embeds)},
}

func run(pass *analysis.Pass) (any, error) {
	generated := map[*ast.File]bool{}
	for _, file := range pass.Files {
		generated[file] = exportFacts(pass, file)
	}
	exportEmbeds(pass)
	if pass.TypesInfo.Types == nil { // a dependency, checked without its bodies
		return nil, nil
	}
	r := newReachable(pass.TypesInfo)
	for _, file := range pass.Files {
		if strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go") {
			continue
		}
		s := newScan(pass, file)
		for _, decl := range file.Decls {
			if s.found = r.add(pass.TypesInfo, decl); generated[file] {
				s.found.mention(pass.TypesInfo, decl)
			} else {
				s.live(decl)
			}
		}
	}
	r.report(pass)
	return nil, nil
}

// scan is the analysis of one file.
type scan struct {
	*analysis.Pass
	found   *findings         // of the current declaration
	allowed map[int]bool      // by line
	called  map[ast.Expr]bool // the names that a call applies, as opposed to values
}

func newScan(pass *analysis.Pass, file *ast.File) *scan {
	s := &scan{pass, nil, map[int]bool{}, map[ast.Expr]bool{}}
	for _, group := range file.Comments {
		for _, c := range group.List {
			if verb, _, _ := source.Directive(c); verb == "allow" {
				line := pass.Fset.Position(c.Pos()).Line
				s.allowed[line], s.allowed[line+1] = true, true
			}
		}
	}
	return s
}

func (s *scan) report(at ast.Node, format string, args ...any) {
	s.found.mention(s.TypesInfo, at)
	if !s.allowed[s.Fset.Position(at.Pos()).Line] {
		s.found.diagnostics = append(s.found.diagnostics, analysis.Diagnostic{Pos: at.Pos(), End: at.End(), Message: fmt.Sprintf(format, args...)})
	}
}

// visit looks at one node that is in the build, and reports whether its
// children need a look too.
func (s *scan) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.DeferStmt:
		return s.statement(n, "defer", n.Call)
	case *ast.GoStmt:
		return s.statement(n, "go", n.Call)
	case *ast.CallExpr:
		return s.call(n)
	case *ast.Ident:
		s.found.mention(s.TypesInfo, n)
		if fn, ok := s.TypesInfo.Uses[n].(*types.Func); ok && !s.called[n] {
			if fact := s.stubOf(fn); fact != nil && fact.Idle {
				s.report(n, "the stub %s is used as a function value, so calls to it stay; call it directly, or put this %s", n.Name, fact.guard())
			}
		}
	case *ast.ValueSpec:
		if n.Type != nil && len(n.Names) == len(n.Values) {
			for i, value := range n.Values {
				if n.Names[i].Name != "_" {
					s.convert(value, s.TypesInfo.TypeOf(n.Type))
				}
			}
		}
	case *ast.AssignStmt:
		if len(n.Lhs) == len(n.Rhs) {
			for i, value := range n.Rhs {
				s.convert(value, s.TypesInfo.TypeOf(n.Lhs[i]))
			}
		}
	case *ast.KeyValueExpr:
		if key, ok := n.Key.(*ast.Ident); ok {
			if field, ok := s.TypesInfo.Uses[key].(*types.Var); ok && field.IsField() {
				s.convert(n.Value, field.Type())
			}
		}
	case *ast.StructType:
		s.padding(n)
	}
	return true
}

func (s *scan) statement(at ast.Stmt, keyword string, call *ast.CallExpr) bool {
	if inner, ok := ast.Unparen(call.Fun).(*ast.CallExpr); ok { // defer Trace()()
		call = inner
	}
	if literal, ok := ast.Unparen(call.Fun).(*ast.FuncLit); ok && len(literal.Body.List) == 1 { // defer func() { End() }()
		if only, ok := literal.Body.List[0].(*ast.ExprStmt); ok {
			if inner, ok := only.X.(*ast.CallExpr); ok {
				call = inner
			}
		}
	}
	callee, fact := s.callee(call)
	if fact == nil || !fact.Idle {
		return true
	}
	s.report(at, "%s costs time even though %s is a stub; put the statement %s", keyword, callee.Name(), fact.guard())
	return false
}

func (s *scan) callee(call *ast.CallExpr) (*types.Func, *stub) {
	fn, _ := typeutil.Callee(s.TypesInfo, call).(*types.Func)
	if fn == nil {
		return nil, nil
	}
	return fn, s.stubOf(fn)
}

func (s *scan) call(call *ast.CallExpr) bool {
	name, receiver := parts(call.Fun)
	s.called[name] = true
	callee, fact := s.callee(call)
	if fact == nil {
		s.convertArguments(call)
		return true
	}
	if recv := callee.Signature().Recv(); recv != nil && types.IsInterface(recv.Type()) {
		s.report(call, "%s is called through a gated interface, so the call stays; use a concrete type, or put the call %s", callee.Name(), fact.guard())
		return false
	}
	if fact.Closure {
		s.report(call, "the stub %s returns a closure, which the compiler keeps; return a value with a method, or put the call %s", callee.Name(), fact.guard())
		return false
	}
	if work := s.work(receiver); work != "" && fact.Idle && callee.Signature().Recv() != nil && !fact.UsesReceiver {
		s.report(receiver, "the receiver of the stub %s still costs %s; put the call %s", callee.Name(), work, fact.guard())
		return false
	}
	for i, arg := range call.Args {
		if work := s.work(arg); work != "" && !slices.Contains(fact.Uses, min(i, callee.Signature().Params().Len()-1)) {
			s.report(arg, "this argument of the stub %s still costs %s; put the call %s", callee.Name(), work, fact.guard())
			return false
		}
	}
	if fact.Idle && !s.inlinable(callee) {
		s.report(call, "the call to the stub %s stays, since the compiler inlines from direct imports only; add import _ %q, or put the call %s",
			callee.Name(), callee.Pkg().Path(), fact.guard())
	}
	return true
}

// parts splits the function of a call, such as x.F[int], into F and x.
func parts(fun ast.Expr) (name, operand ast.Expr) {
	switch fun := ast.Unparen(fun).(type) {
	case *ast.IndexExpr:
		return parts(fun.X)
	case *ast.IndexListExpr:
		return parts(fun.X)
	case *ast.SelectorExpr:
		return fun.Sel, fun.X
	default:
		return fun, nil
	}
}

func (s *scan) convertArguments(call *ast.CallExpr) {
	fun := s.TypesInfo.Types[call.Fun]
	if fun.IsType() && len(call.Args) == 1 {
		s.convert(call.Args[0], fun.Type)
	} else if sig, ok := fun.Type.(*types.Signature); ok {
		for i, arg := range call.Args[:min(len(call.Args), sig.Params().Len())] {
			s.convert(arg, sig.Params().At(i).Type())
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

func (s *scan) padding(node *ast.StructType) {
	whole, ok := s.TypesInfo.TypeOf(node).(*types.Struct)
	if !ok || whole.NumFields() < 2 || isEmpty(whole) {
		return
	}
	last := whole.Field(whole.NumFields() - 1)
	if name, fact := s.stubType(last.Type()); fact != nil && isEmpty(last.Type()) {
		s.report(node.Fields.List[len(node.Fields.List)-1], "the stub type %s has size zero, and as the last field it pads the struct; put it first", name)
	}
}

// isEmpty reports whether t is made of empty structs alone. Unlike types.Sizes,
// it accepts type parameters.
func isEmpty(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	return ok && !slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return !isEmpty(field.Type()) })
}

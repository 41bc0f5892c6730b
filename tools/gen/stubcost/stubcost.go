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
// of the build being analyzed; a stub that returns false counts as one. So are
// the unexported functions that only such code uses, the closures that a stub
// ignores, tests, and a line with the comment //hosanna:allow on or above it.
//
// The analyzer visits each file once. The command gen check runs it in every
// variant; any driver of go/analysis can run it in one.
package stubcost

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/hosanna-go/hosanna/tools/gen/internal/flow"
	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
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

	returned map[ast.Expr]types.Type // the type of the result that each returned value becomes
}

func newScan(pass *analysis.Pass, file *ast.File) *scan {
	s := &scan{pass, nil, map[int]bool{}, map[ast.Expr]bool{}, map[ast.Expr]types.Type{}}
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

// live visits the nodes under root that constant conditions leave in the build.
func (s *scan) live(root ast.Node) {
	w := flow.Walker{Info: s.TypesInfo, Known: s.known, Visit: func(n ast.Node, _ tags.Expr) bool { return s.visit(n) }}
	w.Walk(root, tags.Always)
}

// known returns the value of a constant, or of a stub that the compiler turns into one.
func (s *scan) known(x ast.Expr) flow.Value {
	if value := s.TypesInfo.Types[x].Value; value != nil {
		return flow.Constant(value)
	}
	if call, ok := x.(*ast.CallExpr); ok {
		if callee, fact := s.callee(call); fact != nil && fact.False && s.inlinable(callee) {
			return flow.Constant(constant.MakeBool(false))
		}
	}
	return nil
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
	case *ast.CompositeLit:
		s.convertElements(n)
	case *ast.FuncDecl:
		s.convertResults(n.Body, s.TypesInfo.TypeOf(n.Name))
	case *ast.FuncLit:
		s.convertResults(n.Body, s.TypesInfo.TypeOf(n))
	case *ast.ReturnStmt:
		for _, value := range n.Results {
			s.convert(value, s.returned[value])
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
	callee, fact := s.idle(call)
	if fact == nil {
		return true
	}
	s.report(at, "%s costs time even though %s is a stub; put the statement %s", keyword, callee.Name(), fact.guard())
	return false
}

// idle returns the stub that makes call do nothing: its function, or the last one
// in a literal such as func() { End() } that calls nothing else.
func (s *scan) idle(call *ast.CallExpr) (callee *types.Func, fact *stub) {
	literal, ok := ast.Unparen(call.Fun).(*ast.FuncLit)
	if !ok {
		if callee, fact = s.callee(call); fact == nil || !fact.Idle {
			return nil, nil
		}
		return callee, fact
	}
	for _, stmt := range literal.Body.List {
		fact = nil
		if stmt, ok := stmt.(*ast.ExprStmt); ok {
			if inner, ok := stmt.X.(*ast.CallExpr); ok {
				callee, fact = s.idle(inner)
			}
		}
		if fact == nil {
			return nil, nil
		}
	}
	return callee, fact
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
	if variable, ok := typeutil.Callee(s.TypesInfo, call).(*types.Var); ok {
		if fact := s.stubOf(variable); fact != nil && fact.Idle {
			s.report(call, "the stub %s is a variable, so the call stays; make it a function, or put the call %s", variable.Name(), fact.guard())
			return false
		}
	}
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
	var used []ast.Expr // the others vanish with the call, closures and all
	for i, arg := range call.Args {
		if slices.Contains(fact.Uses, min(i, callee.Signature().Params().Len()-1)) {
			used = append(used, arg)
		} else if work := s.work(arg); work != "" {
			s.report(arg, "this argument of the stub %s still costs %s; put the call %s", callee.Name(), work, fact.guard())
			return false
		}
	}
	if fact.Idle && !s.inlinable(callee) {
		s.report(call, "the call to the stub %s stays, since the compiler inlines from direct imports only; add import _ %q, or put the call %s",
			callee.Name(), callee.Pkg().Path(), fact.guard())
	}
	for _, x := range append(used, call.Fun) {
		s.live(x)
	}
	return false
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

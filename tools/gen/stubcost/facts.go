package stubcost

import (
	"go/ast"
	"go/build/constraint"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// stub is the fact that a function, method, type or function variable is declared in a generated twin.
type stub struct {
	Gate         string // a tag, or a negated one, that brings in the real thing
	Uses         []int  // the parameters that a release body needs
	UsesReceiver bool
	Idle         bool // the body does nothing but return
	Closure      bool // it returns an empty function
	False        bool // its whole body is return false
}

func (*stub) AFact() {}

func (*stub) String() string { return "stub" }

// guard completes "put it ...".
func (s *stub) guard() string {
	switch s.Gate {
	case tags.Dev:
		return "behind a guard constant such as if variant.Dev"
	case tags.Telemetry:
		return "behind a guard constant such as if variant.Telemetry"
	}
	return "behind a guard constant (//hosanna:guard NAME " + s.Gate + ")"
}

// exportFacts marks the declarations of file if it is generated, and reports
// whether it is.
func exportFacts(pass *analysis.Pass, file *ast.File) bool {
	if len(file.Comments) == 0 || file.Comments[0].List[0].Text != source.Header {
		return false
	}
	gate := gateOf(file)
	export := func(name *ast.Ident, fact stub) {
		if obj := pass.TypesInfo.Defs[name]; obj != nil {
			fact.Gate = gate
			pass.ExportObjectFact(obj, &fact)
		}
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Body != nil {
				export(n.Name, describe(n))
			}
			return false
		case *ast.ValueSpec:
			for i, value := range n.Values {
				if literal, ok := value.(*ast.FuncLit); ok && i < len(n.Names) {
					export(n.Names[i], describe(&ast.FuncDecl{Type: literal.Type, Body: literal.Body}))
				}
			}
			return false
		case *ast.TypeSpec:
			export(n.Name, stub{})
			if iface, ok := n.Type.(*ast.InterfaceType); ok {
				for _, method := range iface.Methods.List {
					for _, name := range method.Names {
						export(name, stub{})
					}
				}
			}
		}
		return true
	})
	return true
}

func gateOf(file *ast.File) string {
	for _, group := range file.Comments {
		for _, c := range group.List {
			if x, err := constraint.Parse(c.Text); err == nil {
				if gates := slices.DeleteFunc(tags.Wanted(tags.Not(x)), tags.Reserved); len(gates) > 0 {
					return gates[0]
				}
				if gates := slices.DeleteFunc(tags.Wanted(x), tags.Reserved); len(gates) > 0 {
					return "!" + gates[0]
				}
			}
		}
	}
	return tags.Dev
}

// describe goes by syntax, since a driver may skip the bodies of dependencies.
func describe(fn *ast.FuncDecl) stub {
	fact := stub{Idle: true}
	mentioned := map[string]bool{}
	for n := range ast.Preorder(fn.Body) {
		switch n := n.(type) {
		case *ast.Ident:
			mentioned[n.Name] = true
		case *ast.FuncLit:
			fact.Closure = true
		case *ast.CallExpr:
			name, ok := n.Fun.(*ast.Ident)
			fact.Idle = fact.Idle && ok && (name.Name == "new" || name.Name == "len")
		case *ast.BlockStmt, *ast.ReturnStmt:
		case ast.Stmt:
			fact.Idle = false
		}
	}
	fact.Closure = fact.Closure && fact.Idle
	if len(fn.Body.List) == 1 {
		only, ok := fn.Body.List[0].(*ast.ReturnStmt)
		fact.False = ok && len(only.Results) == 1 && types.ExprString(only.Results[0]) == "false"
	}
	i := 0
	for _, field := range fn.Type.Params.List {
		for _, name := range field.Names {
			if mentioned[name.Name] {
				fact.Uses = append(fact.Uses, i)
			}
			i++
		}
	}
	if fn.Recv.NumFields() > 0 && len(fn.Recv.List[0].Names) > 0 {
		fact.UsesReceiver = mentioned[fn.Recv.List[0].Names[0].Name]
	}
	return fact
}

func (s *scan) stubOf(obj types.Object) *stub {
	if fn, ok := obj.(*types.Func); ok {
		obj = fn.Origin()
	}
	if fact := new(stub); s.ImportObjectFact(obj, fact) {
		return fact
	}
	return nil
}

func (s *scan) stubType(t types.Type) (name string, fact *stub) {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj().Name(), s.stubOf(named.Obj())
	}
	return "", nil
}

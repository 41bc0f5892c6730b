package stubcost

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// embeds is the fact that a package embeds stub types of other packages. The
// compiler then puts the bodies of their methods into its export data.
type embeds struct{ Types []string }

func (*embeds) AFact() {}

func (*embeds) String() string { return "embeds" }

func exportEmbeds(pass *analysis.Pass) {
	var fact embeds
	for _, file := range pass.Files {
		ast.Inspect(file, func(n ast.Node) bool {
			name, _ := n.(*ast.Ident)
			if field, ok := pass.TypesInfo.Defs[name].(*types.Var); ok && field.Embedded() {
				if named := namedOf(field.Type()); named != nil && named.Obj().Pkg() != pass.Pkg && pass.ImportObjectFact(named.Obj(), new(stub)) {
					fact.Types = append(fact.Types, named.String())
				}
			}
			_, body := n.(*ast.BlockStmt)
			return !body
		})
	}
	if len(fact.Types) > 0 {
		pass.ExportPackageFact(&fact)
	}
}

// inlinable reports whether the compiler has the body of fn in this package.
func (s *scan) inlinable(fn *types.Func) bool {
	recv := fn.Signature().Recv()
	if recv == nil || fn.Pkg() == s.Pkg {
		return true
	}
	named := namedOf(recv.Type())
	if named == nil || named.TypeParams().Len() > 0 { // generic bodies are always passed on
		return true
	}
	return slices.ContainsFunc(s.Pkg.Imports(), func(direct *types.Package) bool {
		var fact embeds
		return direct.Path() == fn.Pkg().Path() || s.ImportPackageFact(direct, &fact) && slices.Contains(fact.Types, named.String())
	})
}

// namedOf returns the named type that t is or points to, or nil.
func namedOf(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

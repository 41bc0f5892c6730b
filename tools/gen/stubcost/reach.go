package stubcost

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"
)

// findings holds what is in one top-level declaration, as far as it is in the build.
type findings struct {
	diagnostics []analysis.Diagnostic
	mentions    []*types.Func
}

// mention notes the functions named under n.
func (f *findings) mention(info *types.Info, n ast.Node) {
	for n := range ast.Preorder(n) {
		if name, ok := n.(*ast.Ident); ok {
			if fn, ok := info.Uses[name].(*types.Func); ok {
				f.mentions = append(f.mentions, fn.Origin())
			}
		}
	}
}

// reachable decides which findings count: all but those of a helper that only
// guarded code uses, which the linker drops.
type reachable struct {
	used    map[*types.Func]bool // anywhere, guarded or not
	dynamic map[string]bool      // the names of interface methods that are called
	roots   []*findings
	helpers map[*types.Func]*findings
}

func newReachable(info *types.Info) *reachable {
	r := &reachable{used: map[*types.Func]bool{}, dynamic: map[string]bool{}, helpers: map[*types.Func]*findings{}}
	for _, obj := range info.Uses {
		if fn, ok := obj.(*types.Func); ok {
			r.used[fn.Origin()] = true
			if recv := fn.Signature().Recv(); recv != nil && types.IsInterface(recv.Type()) {
				r.dynamic[fn.Name()] = true
			}
		}
	}
	return r
}

// add returns the findings of decl, still empty.
func (r *reachable) add(info *types.Info, decl ast.Decl) *findings {
	f := new(findings)
	if decl, ok := decl.(*ast.FuncDecl); ok {
		if fn, ok := info.Defs[decl.Name].(*types.Func); ok && !fn.Exported() && r.used[fn] && !r.dynamic[fn.Name()] {
			r.helpers[fn] = f
			return f
		}
	}
	r.roots = append(r.roots, f)
	return f
}

func (r *reachable) report(pass *analysis.Pass) {
	for queue := r.roots; len(queue) > 0; queue = queue[1:] {
		for _, d := range queue[0].diagnostics {
			pass.Report(d)
		}
		for _, fn := range queue[0].mentions {
			if helper := r.helpers[fn]; helper != nil {
				queue = append(queue, helper)
				delete(r.helpers, fn)
			}
		}
	}
}

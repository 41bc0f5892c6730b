package playcheck

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// The language lets a compiler fuse a product with a sum wherever no conversion rounds
// it on the way: through variables, fields and pointers, and into and out of the calls
// that it inlines. So this file follows each product to the sums that it reaches.

// inlineNodes is the size of the largest function that the compiler might inline, in
// nodes of syntax. Its own budget is 80, in coarser units.
const inlineNodes = 200

// slot is a float within one of a function's inputs or results, as in the path ".Vel.X".
type slot struct {
	Index int
	Path  string
}

// origin is where an unrounded float comes from: a product or, if that is nil, an input.
type origin struct {
	Product *Finding
	Input   slot
}

// inline is what a small function does with unrounded floats.
type inline struct {
	Sums    []slot
	Results map[slot][]origin
	Stores  map[slot][]origin // through pointers among the inputs
}

// cell is a float within a variable, or within what that points to.
type cell struct {
	root *types.Var
	path string
}

// tracer follows the floats through one function.
type tracer struct {
	*scan
	inline
	sig   *types.Signature
	cells map[cell][]origin
}

func (s *scan) findFusions() {
	for _, file := range s.files {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.FuncLit:
				s.inlineOf(n)
			case *ast.FuncDecl:
				if s.bodies[s.TypesInfo.Defs[n.Name]] != nil {
					s.inlineOf(n)
				}
			case *ast.GenDecl:
				if s.parent[n] == file {
					s.newTracer(new(types.Signature)).trace(n)
				}
			}
		}
	}
}

func (s *scan) reportFusions(at ast.Node, c atom) {
	for _, f := range s.fused[at] {
		s.report(f, never, c)
	}
}

func (s *scan) newTracer(sig *types.Signature) *tracer {
	return &tracer{s, inline{Results: map[slot][]origin{}, Stores: map[slot][]origin{}}, sig, map[cell][]origin{}}
}

// inlineOf traces a function of this package, once. For one that is too large to be
// inlined, or that is calling itself, it returns an empty result.
func (s *scan) inlineOf(fn ast.Node) *inline {
	k, sig, body := s.describe(fn)
	if done := s.out.Inlines[k]; done != nil {
		return done
	}
	s.out.Inlines[k] = new(inline)
	t := s.newTracer(sig)
	t.trace(body)
	for c, from := range t.cells {
		if i := slices.Index(inputs(sig), c.root); i >= 0 && isPointer(c.root.Type()) {
			t.Stores[slot{i, c.path}] = from
		}
	}
	if len(slices.Collect(ast.Preorder(body))) <= inlineNodes {
		*s.out.Inlines[k] = t.inline
	}
	return s.out.Inlines[k]
}

func (t *tracer) inlined(call *ast.CallExpr) *inline {
	obj := typeutil.Callee(t.TypesInfo, call)
	if lit, ok := ast.Unparen(call.Fun).(*ast.FuncLit); ok {
		return t.inlineOf(lit)
	} else if fn := t.bodies[obj]; fn != nil {
		return t.inlineOf(fn)
	} else if home := t.known[pathOf(obj)]; home != nil && home.Inlines[t.keyOf(obj)] != nil {
		return home.Inlines[t.keyOf(obj)]
	}
	return new(inline)
}

// trace visits the nodes under root in the order in which they run.
func (t *tracer) trace(root ast.Node) {
	var before map[cell][]origin
	switch root.(type) {
	case *ast.FuncLit:
		return
	case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
		before = maps.Clone(t.cells)
	}
	ast.Inspect(root, func(n ast.Node) bool {
		if n != nil && n != root {
			t.trace(n)
		}
		return n == root
	})
	for c, from := range before { // the block may not have run
		t.cells[c] = union(t.cells[c], from)
	}
	switch n := root.(type) {
	case *ast.BinaryExpr:
		if n.Op == token.ADD || n.Op == token.SUB {
			t.sum(n, t.at(n.X, ""), t.at(n.Y, ""))
		}
	case *ast.IncDecStmt:
		t.sum(n, t.at(n.X, ""))
		t.store(n.X, "", nil)
	case *ast.AssignStmt:
		t.assignment(n)
	case *ast.ValueSpec:
		t.copy(names(n), n.Values)
	case *ast.CallExpr:
		t.apply(n)
	case *ast.ReturnStmt:
		for i, result := range slices.Collect(t.sig.Results().Variables()) {
			for _, path := range floatsIn(result.Type(), 3) {
				from := t.cells[cell{result, path}]
				if len(n.Results) > 0 {
					from = t.nth(n.Results, i, t.sig.Results().Len(), path)
				}
				t.Results[slot{i, path}] = union(t.Results[slot{i, path}], from)
			}
		}
	}
}

func union(a, b []origin) []origin {
	for _, o := range b {
		if !slices.Contains(a, o) {
			a = append(slices.Clip(a), o)
		}
	}
	return a
}

func (t *tracer) sum(at ast.Node, terms ...[]origin) {
	for _, o := range slices.Concat(terms...) {
		if o.Product != nil {
			t.fused[at] = append(t.fused[at], *o.Product)
		} else if !slices.Contains(t.Sums, o.Input) {
			t.Sums = append(t.Sums, o.Input)
		}
	}
}

func (t *tracer) assignment(n *ast.AssignStmt) {
	switch n.Tok {
	case token.ASSIGN, token.DEFINE:
		t.copy(n.Lhs, n.Rhs)
	case token.ADD_ASSIGN, token.SUB_ASSIGN:
		t.sum(n, t.at(n.Lhs[0], ""), t.at(n.Rhs[0], ""))
		t.store(n.Lhs[0], "", nil)
	case token.MUL_ASSIGN:
		t.store(n.Lhs[0], "", t.product(n, n.Lhs[0], n.Rhs[0]))
	default:
		t.store(n.Lhs[0], "", nil)
	}
}

func (t *tracer) copy(lhs, rhs []ast.Expr) {
	stores := map[cell][]origin{}
	for i, x := range lhs {
		if c, ok := t.cellOf(x); ok && len(rhs) > 0 {
			for _, path := range floatsIn(t.typeOf(x), 3) {
				stores[cell{c.root, c.path + path}] = t.nth(rhs, i, len(lhs), path)
			}
		}
	}
	maps.Copy(t.cells, stores)
}

func (t *tracer) store(x ast.Expr, path string, from []origin) {
	if c, ok := t.cellOf(x); ok {
		t.cells[cell{c.root, c.path + path}] = from
	}
}

// apply does what an inlined call does to its arguments.
func (t *tracer) apply(call *ast.CallExpr) {
	callee := t.inlined(call)
	for _, input := range callee.Sums {
		t.sum(call, t.resolve(call, []origin{{Input: input}}))
	}
	stores := map[slot][]origin{}
	for to, from := range callee.Stores {
		stores[to] = t.resolve(call, from)
	}
	for to, from := range stores {
		if x, path := t.input(call, to); x != nil {
			t.store(x, path, from)
		}
	}
}

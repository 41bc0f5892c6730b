package playcheck

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// findHooks collects the interfaces that the engine may ask of a game.
func (s *scan) findHooks() {
	seen := map[*types.Package]bool{}
	for queue := slices.Clone(s.Pkg.Imports()); len(queue) > 0 && !inEngine(s.out.Path); queue = queue[1:] {
		pkg := queue[0]
		if seen[pkg] || s.known[pkg.Path()] == nil {
			continue
		}
		seen[pkg], queue = true, append(queue, pkg.Imports()...)
		if !inEngine(pkg.Path()) || output(pkg.Path()) {
			continue
		}
		for _, name := range pkg.Scope().Names() {
			obj, _ := pkg.Scope().Lookup(name).(*types.TypeName)
			if obj == nil || !obj.Exported() {
				continue
			}
			if t, ok := obj.Type().(*types.Named); ok && types.IsInterface(t) && t.TypeParams() == nil {
				s.hooks = append(s.hooks, t)
			}
		}
	}
}

// enter makes a function gameplay, if the condition holds.
func (s *scan) enter(fn key, name string, when atom) {
	for _, then := range []atom{played(fn), matters(fn)} {
		s.out.Rules = append(s.out.Rules, rule{then, []atom{when}, name})
	}
}

// enterType makes gameplay of the hooks of a controller, a scene or a level's gameplay.
func (s *scan) enterType(obj types.Object) {
	named, ok := obj.Type().(*types.Named)
	if !ok || types.IsInterface(named) {
		return
	}
	var t types.Type = named
	if params := named.TypeParams(); params.Len() > 0 {
		var args []types.Type
		for p := range params.TypeParams() {
			args = append(args, p)
		}
		t, _ = types.Instantiate(nil, named, args, false) // only validation can fail
	}
	t = types.NewPointer(t)
	has := slices.DeleteFunc(slices.Clone(s.hooks), func(hook *types.Named) bool {
		return !types.Implements(t, hook.Underlying().(*types.Interface))
	})
	if !slices.ContainsFunc(has, func(hook *types.Named) bool { return stage(hook) }) {
		return
	}
	for _, hook := range has {
		for m := range hook.Underlying().(*types.Interface).Methods() {
			if method, _, _ := types.LookupFieldOrMethod(t, false, m.Pkg(), m.Name()); !draws(m.Signature()) && s.users(method) {
				s.enter(s.keyOf(method), obj.Name()+"."+m.Name(), always)
			}
		}
	}
}

// declaration scans what stands at the top level of a file.
func (s *scan) declaration(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		f, _ := s.TypesInfo.Defs[decl.Name].(*types.Func)
		if s.bodies[f] == nil {
			return
		}
		k, sig := s.keyOf(f), f.Signature()
		setup := !inEngine(s.out.Path) && sig.Results().Len() > 0 && stage(sig.Results().At(0).Type())
		if setup {
			s.imply(matters(k), always)
		}
		if setup || sig.Recv() == nil && (f.Name() == "init" || f.Name() == "main") {
			s.imply(runs(k), always)
		}
		if sig.Recv() != nil && s.users(f) {
			s.implement(f)
		}
		s.walkFunction(decl)
	case *ast.GenDecl:
		s.function = function{key: key(s.out.Path + ".init")}
		s.imply(runs(s.key), always)
		s.statement(&ast.DeclStmt{Decl: decl})
	}
}

// A call through an interface reaches every method with its name and signature. Where
// type parameters keep signatures from being compared, their lengths must do.
func dispatchKeys(m *types.Func) (exact, fromGeneric, toGeneric key) {
	sig := m.Signature()
	var text strings.Builder
	for _, v := range slices.Concat(slices.Collect(sig.Params().Variables()), slices.Collect(sig.Results().Variables())) {
		text.WriteString(" " + types.TypeString(types.Unalias(v.Type()), nil))
	}
	shape := key(fmt.Sprint("method ", m.Name(), " ", sig.Params().Len(), sig.Results().Len()))
	return shape + key(text.String()), "generic call of " + shape, "generic " + shape
}

func (s *scan) implement(m *types.Func) {
	exact, fromGeneric, toGeneric := dispatchKeys(m)
	callers := []key{exact, fromGeneric}
	if m.Signature().RecvTypeParams().Len() > 0 {
		callers = []key{toGeneric}
	}
	for _, caller := range callers {
		for _, what := range []func(key) atom{played, runs, matters} {
			s.imply(what(s.keyOf(m)), what(caller))
		}
	}
}

// targets returns the keys of what a call of f may run.
func (s *scan) targets(f *types.Func) []key {
	if !abstract(f) {
		return []key{s.keyOf(f)}
	}
	exact, fromGeneric, toGeneric := dispatchKeys(f)
	if f != f.Origin() {
		exact = fromGeneric
	}
	return []key{exact, toGeneric}
}

func abstract(f *types.Func) bool {
	recv := f.Signature().Recv()
	return recv != nil && types.IsInterface(recv.Type())
}

// callback returns the condition on which the engine calls what a field holds as gameplay.
// A bare loop may drive anything, so it counts only beside the engine's other packages.
func (s *scan) callback(field *types.Var) atom {
	if field == nil || !isFunc(field.Type()) || inEngine(s.out.Path) {
		return never
	}
	if path := pathOf(field); callsBack(path) || path == loopPath && field.Name() == "FixedUpdate" && s.known[geomPath] != nil {
		return s.given(field.Name())
	}
	return never
}

// given returns an atom that holds, and names a callback as the way into gameplay.
func (s *scan) given(to string) atom {
	a := s.newAtom()
	s.out.Rules = append(s.out.Rules, rule{a, []atom{always}, "a callback given to " + to})
	return a
}

func isFunc(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

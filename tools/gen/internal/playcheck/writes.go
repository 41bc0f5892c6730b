package playcheck

import (
	"go/ast"
	"go/types"
	"iter"
	"reflect"
	"strings"
)

// place is what an assignment writes to.
type place struct {
	root     *types.Var // the variable that the expression starts from, if any
	field    *types.Var // the last field on the way that the user declared
	indirect bool       // the way leads through a pointer, a slice or a map
	deep     bool       // and through a pointer other than the root
	media    bool       // it is a part of a picture or a sound
	unsaved  bool       // a struct tag says that it is no part of play
}

func (s *scan) placeOf(x ast.Expr) place {
	x = ast.Unparen(x)
	p := place{root: s.variable(x)}
	switch x := x.(type) {
	case *ast.StarExpr:
		p = s.placeThrough(x.X)
	case *ast.SliceExpr:
		p = s.placeOf(x.X)
	case *ast.IndexExpr:
		p = s.placeThrough(x.X)
	case *ast.SelectorExpr:
		if selection := s.TypesInfo.Selections[x]; selection != nil && selection.Kind() == types.FieldVal {
			p = s.placeThrough(x.X)
			embedded := false
			for field, tag := range fieldsOn(selection.Recv(), selection.Index()) {
				p.deep = p.deep || embedded
				embedded = isPointer(field.Type())
				p.unsaved = p.unsaved || reflect.StructTag(tag).Get("snapshot") == "-"
				if s.users(field) {
					p.field = field
				}
			}
		}
	}
	p.media = p.media || media(s.typeOf(x))
	return p
}

// placeThrough returns the place of x's fields or elements, or of what x points to.
func (s *scan) placeThrough(x ast.Expr) place {
	if operand, ok := isAddress(x); ok {
		return s.placeOf(operand)
	}
	p, t := s.placeOf(x), s.typeOf(x)
	p.indirect = p.indirect || refers(t)
	p.deep = p.deep || isPointer(t) && s.variable(ast.Unparen(x)) == nil
	return p
}

// fieldsOn yields the fields, with their tags, along the indices of a selection.
func fieldsOn(t types.Type, indices []int) iter.Seq2[*types.Var, string] {
	return func(yield func(*types.Var, string) bool) {
		for _, i := range indices {
			fields, ok := pointee(t).Underlying().(*types.Struct)
			if !ok || !yield(fields.Field(i), fields.Tag(i)) {
				return
			}
			t = fields.Field(i).Type()
		}
	}
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

func refers(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map:
		return true
	}
	return false
}

// owned reports whether p is memory that its root variable was given for itself.
func (s *scan) owned(p place) bool {
	return p.root != nil && !p.deep && (!p.indirect || !s.aliases[p.root])
}

// private reports whether p can be read only through its root, a local variable.
func (s *scan) private(p place) bool {
	return local(p.root) && s.owned(p) && (!p.indirect || !isPointer(p.root.Type()))
}

// noteValues learns from an assignment which variables have memory of their own.
func (s *scan) noteValues(lhs, rhs []ast.Expr) {
	for i, x := range lhs {
		v := s.variable(x)
		if v == nil || len(rhs) == 0 {
			continue
		}
		value := rhs[min(i, len(rhs)-1)]
		s.aliases[v] = s.aliases[v] || len(lhs) != len(rhs) || !s.fresh(value, v)
		if lit, ok := value.(*ast.FuncLit); ok && v.Pos() == x.Pos() {
			s.bodies[v] = lit
		} else if target, ok := isAddress(value); ok && v.Pos() == x.Pos() && local(v) && s.placeOf(target).root != nil {
			s.pointsTo[v] = target
		}
	}
}

// fresh reports whether x is new memory, or memory that v has already.
func (s *scan) fresh(x ast.Expr, v *types.Var) bool {
	x, _ = isAddress(x)
	switch x := ast.Unparen(x).(type) {
	case *ast.CompositeLit:
		return true
	case *ast.SliceExpr:
		return s.fresh(x.X, v)
	case *ast.CallExpr:
		if f := s.callee(x); f != nil {
			return !inEngine(pathOf(f)) && f.Signature().Recv() == nil && strings.HasPrefix(strings.ToLower(f.Name()), "new")
		}
		name := s.builtin(x)
		return name == "make" || name == "new" || name == "append" && s.fresh(x.Args[0], v)
	default:
		return s.TypesInfo.Types[x].IsNil() || s.variable(x) == v
	}
}

// changed yields the arguments that a call may write through, each with the condition.
func (s *scan) changed(call *ast.CallExpr) iter.Seq2[ast.Expr, atom] {
	return func(yield func(ast.Expr, atom) bool) {
		f, name := s.callee(call), s.builtin(call)
		for _, arg := range s.arguments(call) {
			when := never
			if f != nil {
				when = s.changes(f, arg.index)
			} else if arg.index == 0 && (name == "delete" || name == "clear" || name == "copy") {
				when = always
			}
			if when != never && !yield(arg.Expr, when) {
				return
			}
		}
	}
}

// changes returns the condition on which f writes through one of its inputs.
func (s *scan) changes(f *types.Func, i int) atom {
	switch path := pathOf(f); {
	case inert(f):
		return never
	case s.known[path] != nil:
		return mutates(param(s.keyOf(f), i))
	case i == 0 && (within(path, "math/rand") && f.Signature().Recv() != nil || path == "container/heap"):
		return always
	}
	return never
}

// write notes that the current function writes to p, which x spells, if when holds.
func (s *scan) write(p place, x ast.Expr, when atom) {
	if p.media || p.unsaved || p.root != nil && p.root.Name() == "_" {
		return
	}
	if target := s.pointsTo[p.root]; target != nil && p.indirect && !p.deep {
		s.write(s.placeOf(target), x, when)
		return
	}
	captured := s.captured(p.root, x)
	if p.root != nil && s.params[p.root] != "" && p.indirect && !p.deep && captured == never {
		s.imply(mutates(s.keyOf(p.root)), when)
	} else if !local(p.root) || !s.owned(p) || captured != never {
		s.imply(acts(s.key), when)
	}
	if !s.owned(p) || !s.users(p.root) || asset(s.typeOf(x), 3) {
		return
	}
	if local(p.root) {
		s.reportWrite(x, p, "a local variable that a callback captures", played(s.key), when, captured)
	} else {
		s.reportWrite(x, p, "a package variable", played(s.key), when)
	}
}

// boundWrite checks a method value that alone holds on to its receiver.
func (s *scan) boundWrite(sel *ast.SelectorExpr, method *types.Func, c atom) {
	if p := s.placeThrough(sel.X); s.owned(p) && s.users(p.root) && !p.media && !p.unsaved {
		s.reportWrite(sel, p, "which only the callback "+types.ExprString(sel)+" holds", c, s.changes(method, 0), s.keeps(sel))
	}
}

func (s *scan) reportWrite(at ast.Node, p place, what string, conditions ...atom) {
	f := s.finding(writeKind, at, "gameplay writes to %s, %s, and a rewind cannot bring that back; make it a field of the game", p.root.Name(), what)
	pointedTo := kept(s.keyOf(p.root)) // then a snapshot can follow the pointer
	if t := p.root.Type(); !p.indirect && (refers(t) || isFunc(t) || types.IsInterface(t)) {
		pointedTo = never // what is stored is its value
	}
	s.report(f, pointedTo, conditions...)
}

// captured returns the condition on which x is in a closure that outlives the call which declared v.
func (s *scan) captured(v *types.Var, x ast.Node) atom {
	when := never
	for lit, ok := enclosing[*ast.FuncLit](s, x); ok && local(v) && !contains(lit, v.Pos()); lit, ok = enclosing[*ast.FuncLit](s, lit) {
		when = s.either(when, s.keeps(lit))
	}
	return when
}

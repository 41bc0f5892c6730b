// Package flow works out in which builds a piece of code can run, given what is
// known of the conditions around it. It errs on the side of "can run".
package flow

import (
	"go/ast"
	"go/constant"
	"go/token"

	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// Value is what an expression comes to, build by build. In a build that no case
// covers, it may be anything.
type Value []Case

// Case is the value of an expression in some builds.
type Case struct {
	When tags.Expr
	Is   constant.Value
}

// Constant returns the value that is c in every build.
func Constant(c constant.Value) Value { return Value{{tags.Always, c}} }

// Bool returns the value that is true in some builds, and false in others.
func Bool(whenTrue, whenFalse tags.Expr) Value {
	return Value{{whenTrue, constant.MakeBool(true)}, {whenFalse, constant.MakeBool(false)}}
}

// In returns what v says of the given builds alone.
func (v Value) In(builds tags.Expr) Value {
	var within Value
	for _, c := range v {
		within = append(within, Case{tags.And(builds, c.When), c.Is})
	}
	return within
}

// surely returns the builds in which v is known to be the answer.
func (v Value) surely(answer bool) tags.Expr {
	builds := tags.Never
	for _, c := range v {
		if c.Is.Kind() == constant.Bool && constant.BoolVal(c.Is) == answer {
			builds = tags.Or(builds, c.When)
		}
	}
	return builds
}

// maybe returns the builds in which v can be the answer.
func (v Value) maybe(answer bool) tags.Expr { return tags.Not(v.surely(!answer)) }

// Evaluate returns the value of x. It asks known about x, and if that returns
// nil, about the operands of a logical operator or a comparison.
func Evaluate(x ast.Expr, known func(ast.Expr) Value) Value {
	x = ast.Unparen(x)
	if v := known(x); v != nil {
		return v
	}
	switch x := x.(type) {
	case *ast.UnaryExpr:
		if x.Op == token.NOT {
			v := Evaluate(x.X, known)
			return Bool(v.surely(false), v.surely(true))
		}
	case *ast.BinaryExpr:
		a, b := Evaluate(x.X, known), Evaluate(x.Y, known)
		switch {
		case x.Op == token.LAND:
			return Bool(tags.And(a.surely(true), b.surely(true)), tags.Or(a.surely(false), b.surely(false)))
		case x.Op == token.LOR:
			return Bool(tags.Or(a.surely(true), b.surely(true)), tags.And(a.surely(false), b.surely(false)))
		case x.Op.Precedence() == token.EQL.Precedence():
			return compare(a, x.Op, b)
		}
	}
	return nil
}

func compare(a Value, op token.Token, b Value) Value {
	var result Value
	for _, x := range a {
		for _, y := range b {
			kind := x.Is.Kind()
			ordered := kind == constant.String || kind == constant.Int
			if kind == y.Is.Kind() && (ordered || kind == constant.Bool && (op == token.EQL || op == token.NEQ)) {
				result = append(result, Case{tags.And(x.When, y.When), constant.MakeBool(constant.Compare(x.Is, op, y.Is))})
			}
		}
	}
	return result
}

// Package tags reasons about build constraints: which builds hold a file, and
// whether two files can meet in one build. No answer depends on the host's
// operating system or architecture.
package tags

import (
	"go/build/constraint"
	"slices"
)

// The tags that gate code in every module.
const (
	Dev       = "hosanna_dev"
	Telemetry = "hosanna_telemetry"
)

// Expr is a build constraint.
type Expr = constraint.Expr

// Always is the constraint of a file that has none, and Never is its negation.
// And, Or and Not fold them away, so neither is ever part of a larger Expr.
var (
	Always Expr = &constraint.TagExpr{Tag: "<always>"}
	Never  Expr = &constraint.TagExpr{Tag: "<never>"}
)

// Tag returns the constraint that holds when name is set.
func Tag(name string) Expr { return &constraint.TagExpr{Tag: name} }

// Valid reports whether name can stand in a //go:build line as one tag.
func Valid(name string) bool {
	x, err := constraint.Parse("//go:build " + name)
	tag, ok := x.(*constraint.TagExpr)
	return err == nil && ok && tag.Tag == name
}

// Not returns the negation of x.
func Not(x Expr) Expr {
	if not, ok := x.(*constraint.NotExpr); ok {
		return not.X
	}
	switch x {
	case Always:
		return Never
	case Never:
		return Always
	}
	return &constraint.NotExpr{X: x}
}

// And returns the constraint that holds when both x and y do.
func And(x, y Expr) Expr {
	switch {
	case x == Never || y == Always:
		return x
	case y == Never || x == Always:
		return y
	}
	return &constraint.AndExpr{X: x, Y: y}
}

// Or returns the constraint that holds when x or y does.
func Or(x, y Expr) Expr {
	switch {
	case x == Always || y == Never:
		return x
	case y == Always || x == Never:
		return y
	}
	return &constraint.OrExpr{X: x, Y: y}
}

// rewrite replaces each tag of x. The callback learns whether the tag stands
// under an odd number of negations.
func rewrite(x Expr, negated bool, replace func(tag string, negated bool) Expr) Expr {
	switch x := x.(type) {
	case *constraint.NotExpr:
		return Not(rewrite(x.X, !negated, replace))
	case *constraint.AndExpr:
		return And(rewrite(x.X, negated, replace), rewrite(x.Y, negated, replace))
	case *constraint.OrExpr:
		return Or(rewrite(x.X, negated, replace), rewrite(x.Y, negated, replace))
	}
	if x == Always || x == Never {
		return x
	}
	return replace(x.String(), negated)
}

func constant(value bool) Expr {
	if value {
		return Always
	}
	return Never
}

func collect(x Expr, withNegated bool) []string {
	var names []string
	rewrite(x, false, func(tag string, negated bool) Expr {
		if withNegated || !negated {
			names = append(names, tag)
		}
		return Always
	})
	return Set(names)
}

// Mentioned returns the tags in x, sorted.
func Mentioned(x Expr) []string { return collect(x, true) }

// Wanted returns the tags that x asks for, as opposed to those it rules out.
func Wanted(x Expr) []string { return collect(x, false) }

// Without returns what x demands of a build apart from the given tags: linux,
// for "hosanna_dev && linux" without hosanna_dev.
func Without(x Expr, names []string) Expr {
	return rewrite(x, false, func(tag string, negated bool) Expr {
		if slices.Contains(names, tag) {
			return constant(!negated)
		}
		return Tag(tag)
	})
}

// Set returns the names in the lists, sorted and each once.
func Set(lists ...[]string) []string {
	names := slices.Concat(lists...)
	slices.Sort(names)
	return slices.Compact(names)
}

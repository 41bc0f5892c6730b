package playcheck

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
)

// The functions of package math that are polynomials, which fuse, or that have assembly
// for some processors. The others round exactly. Package geom has the first seven.
const (
	inGeom  = "Sin Cos Sincos Atan2 Exp Log Pow"
	varying = inGeom + ` Hypot Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Exp2 Expm1 Log2 Log10 Log1p
		Cbrt Erf Erfc Erfinv Erfcinv Gamma Lgamma J0 J1 Jn Y0 Y1 Yn`
)

func listed(list, name string) bool { return slices.Contains(strings.Fields(list), name) }

// library checks the mention x of a function, which is called there unless call is nil,
// and whose result matters if c holds.
func (s *scan) library(x ast.Expr, f *types.Func, call *ast.CallExpr, c atom) {
	path, name, method := pathOf(f), f.Name(), f.Signature().Recv() != nil
	if f.Signature().Results().Len() == 0 || name == "AfterFunc" || name == "Read" {
		c = s.either(c, played(s.key)) // its effect is what counts
	}
	switch {
	case path == "math" && listed(varying, name) && !s.exactPower(f, call):
		s.report(s.varyingMath(x, name, call), never, c)
	case within(path, "math/rand") && method && listed("NormFloat64 ExpFloat64", name):
		s.report(s.finding(mathKind, x, "%s uses math.Log and math.Exp, whose bits vary by processor, so a replay may differ; "+
			"compute the distribution from Float64, with geom.Log", name), never, c)
	case method:
	case path == "time" && listed("Now Since Until After AfterFunc Tick NewTimer NewTicker", name):
		s.report(s.finding(clockKind, x, "time.%s goes by the wall clock, which no replay or rewind repeats; "+
			"use the delta, the level's Time or its Timers", name), never, c)
	case within(path, "math/rand", "crypto/rand") && !strings.HasPrefix(name, "New"):
		s.report(s.globalRandom(x, f), never, c)
	case path == "maps" && listed("Keys Values All", name) && call != nil:
		s.iteratorOrder(call, c)
	}
}

// exactPower reports whether a call is math.Pow with a whole exponent or a half, for
// which it only multiplies, or takes a square root.
func (s *scan) exactPower(f *types.Func, call *ast.CallExpr) bool {
	if f.Name() != "Pow" || call == nil || len(call.Args) != 2 {
		return false
	}
	if exponent := s.TypesInfo.Types[call.Args[1]].Value; exponent != nil {
		return constant.ToInt(exponent).Kind() == constant.Int || constant.Compare(exponent, token.EQL, constant.MakeFloat64(0.5))
	}
	return s.fromInteger(call.Args[1]) != nil
}

func (s *scan) varyingMath(x ast.Expr, name string, call *ast.CallExpr) Finding {
	const reason = "the bits of math.%s vary by processor, so a replay may differ; "
	f := s.finding(mathKind, x, reason+"build it from the functions of package geom", name)
	geom, missing, ok := s.importName(x, geomPath, "geom")
	var edits []Edit
	if listed(inGeom, name) {
		f = s.finding(mathKind, x, reason+"use geom.%[1]s", name)
		edits = []Edit{s.edit(x.Pos(), x.End(), geom+"."+name)}
	} else if name == "Hypot" && call != nil {
		f = s.finding(mathKind, x, reason+"use geom.V(x, y).Len()", name)
		edits = []Edit{s.edit(x.Pos(), x.End(), geom+".V"), s.edit(call.Rparen, call.End(), ").Len()")}
	}
	if ok && edits != nil {
		f.Edits, f.Import = edits, missing
	}
	return f
}

// importName returns the name by which code at x can use a package, and its path if
// the file has yet to import it. It fails if that name means something else there.
func (s *scan) importName(x ast.Node, path, name string) (localName, missing string, ok bool) {
	file, _ := enclosing[*ast.File](s, x)
	spec := importSpec(file, path)
	if spec != nil && spec.Name != nil {
		name = spec.Name.Name
	}
	obj := s.lookUp(name, x)
	if spec == nil {
		return name, path, obj == nil
	}
	_, ok = obj.(*types.PkgName)
	return name, "", ok
}

func (s *scan) lookUp(name string, at ast.Node) types.Object {
	_, obj := s.Pkg.Scope().Innermost(at.Pos()).LookupParent(name, at.Pos())
	return obj
}

func importSpec(file *ast.File, path string) *ast.ImportSpec {
	for _, spec := range file.Imports {
		if source.ImportPath(spec) == path {
			return spec
		}
	}
	return nil
}

func (s *scan) globalRandom(x ast.Expr, fn *types.Func) Finding {
	f := s.finding(randomKind, x, "rand.%s draws from a source that no recording or snapshot holds; "+
		"use the level's Rand, or a PCG in a field of the game, seeded from Env.Seed", fn.Name())
	for scope := s.Pkg.Scope().Innermost(x.Pos()); scope != nil && scope != s.Pkg.Scope(); scope = scope.Parent() {
		for _, name := range scope.Names() {
			level, _ := s.lookUp(name, x).(*types.Var)
			if level == nil || s.params[level] == "" || !is(level.Type(), hs2dPath, "LevelScene") {
				continue
			}
			method := strings.Replace(fn.Name(), "Intn", "IntN", 1)
			if random, _, _ := types.LookupFieldOrMethod(level.Type(), true, nil, "Rand"); random != nil && hasLike(random.Type(), method, fn) {
				f.Edits = []Edit{s.edit(x.Pos(), x.End(), name+".Rand."+method)}
				return f
			}
		}
	}
	return f
}

// hasLike reports whether t has a method that can stand in for a function.
func hasLike(t types.Type, name string, fn *types.Func) bool {
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return method != nil && types.Identical(method.Type(), fn.Type())
}

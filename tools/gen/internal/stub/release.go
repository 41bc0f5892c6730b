package stub

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

const directive = "//hosanna:release"

// release is the code of a declaration's //hosanna:release lines. If it is
// empty, the author vouches for doing nothing, with zero values.
type release struct {
	code string
	pos  token.Position
}

func readRelease(f *source.File, doc *ast.CommentGroup) *release {
	if doc == nil {
		return nil
	}
	var r *release
	for _, c := range doc.List {
		if verb, code, _ := source.Directive(c); verb == "release" {
			if r == nil {
				r = &release{pos: f.Position(c.Pos())}
			}
			r.code = strings.TrimSpace(r.code + "\n" + code)
		}
	}
	return r
}

// fileRelease returns the directive above f's package clause, or nil.
func fileRelease(f *source.File) *release {
	for _, group := range f.Syntax().Comments {
		if r := readRelease(f, group); r != nil && group.Pos() < f.Syntax().Package {
			return r
		}
	}
	return nil
}

// applyFileRelease gives the directive of the whole file, if f has one, to each
// function without a result that has none of its own.
func (p *pkg) applyFileRelease(f *source.File) {
	r := fileRelease(f)
	for _, d := range p.decls[f] {
		if home := p.symbols[d.key()].home; home != nil && home.release == nil && d.fn != nil && d.fn.Type.Results.NumFields() == 0 {
			home.release = r
		}
	}
}

// strayDirectives finds the //hosanna:release lines that would have no effect.
func strayDirectives(dir *source.Dir) source.Problems {
	var problems source.Problems
	for _, f := range dir.Files {
		// A file may be gated on a tag that this run was not told of.
		if !f.Mentions(directive) || !dir.Gated(f) && slices.ContainsFunc(tags.Mentioned(f.Constraint), tags.Own) {
			continue
		}
		owners, nameless := map[*ast.CommentGroup]int{}, map[*ast.CommentGroup]bool{}
		for _, d := range declsOf(f) {
			if d.spec == nil && d.named() {
				owners[d.doc]++
			} else if d.key() == "init" || d.variable() {
				nameless[d.doc] = true
			}
		}
		for _, group := range f.Syntax().Comments {
			switch r := readRelease(f, group); {
			case r == nil:
			case !dir.Gated(f):
				problems.Add(r.pos, "%s has no effect, because this file is not gated; start it with a line such as //go:build %s", directive, tags.Dev)
			case group.Pos() < f.Syntax().Package:
				if r.code != "" {
					problems.Add(r.pos, "above the package clause, %s takes no code; put the code above one declaration", directive)
				}
			case owners[group] == 0 && nameless[group]:
				if r.code != "" {
					problems.Add(r.pos, "above init or a blank variable, %s takes no code; put what other builds should run in a file of their own", directive)
				}
			case owners[group] == 0:
				problems.Add(r.pos, "%s belongs in the comment right above one function, method, constant or variable, or above the package clause", directive)
			case owners[group] > 1 && r.code != "":
				problems.Add(r.pos, "%s gives one value; declare each of these names on a line of its own", directive)
			}
		}
	}
	return problems
}

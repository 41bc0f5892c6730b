package stub

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// commonSystems are those on which a stub is tried even if no file names them.
var commonSystems = []string{"windows", "darwin", "js", "linux"}

// confine limits a stub to the platforms of its gated file if it would not
// compile on the others, as when a signature has a type that only Linux knows.
// Such stubs move to a twin of their own, so that their neighbours stay portable.
func (p *pkg) confine(twins []*twin, names *namer) []*twin {
	local := map[*twin]*twin{} // by the twin that the stubs came from
	for changed := true; changed && len(p.problems) == 0; {
		changed = false
		files, errs := p.withTwins(twins), map[string][]types.Error{}
		for _, t := range twins {
			home := p.platformsOf(t)
			bound := p.failingAbroad(t, home, files, errs)
			if len(bound) == 0 {
				continue
			}
			changed = true
			if len(bound) == len(t.decls) {
				t.constraint = tags.And(t.constraint, home)
				p.write(t)
				continue
			}
			if local[t] == nil {
				local[t] = &twin{of: t.of, name: names.twinOf(t.of), constraint: tags.And(t.constraint, home)}
				twins = append(twins, local[t])
			}
			t.decls = slices.DeleteFunc(t.decls, func(d *decl) bool { return slices.Contains(bound, d) })
			local[t].decls = append(local[t].decls, bound...)
			slices.SortFunc(local[t].decls, func(a, b *decl) int { return cmp.Compare(a.name.Pos(), b.name.Pos()) })
			p.write(t)
			p.write(local[t])
		}
	}
	return twins
}

// platformsOf returns what the gated declarations behind t ask for besides gates.
func (p *pkg) platformsOf(t *twin) tags.Expr {
	home := tags.Never
	for _, d := range t.decls {
		for _, other := range p.symbols[d.key()].decls {
			if x := tags.Without(other.file.Constraint, p.dir.Gates); p.dir.Gated(other.file) && p.overlap(x, tags.Not(home)) {
				home = tags.Or(home, x)
			}
		}
	}
	return home
}

// failingAbroad returns the declarations of t whose stubs have a type error on
// some platform outside home. It keeps the errors of each build in errs.
func (p *pkg) failingAbroad(t *twin, home tags.Expr, files []*source.File, errs map[string][]types.Error) []*decl {
	failing := map[*decl]bool{}
	for _, platform := range commonSystems {
		abroad, ok := tags.Find(tags.And(tags.And(t.constraint, tags.Not(home)), tags.Tag(platform)), nil)
		if !ok || home == tags.Never {
			continue
		}
		if _, checked := errs[abroad.String()]; !checked {
			errs[abroad.String()] = p.check(abroad, source.In(abroad, files)).TypeErrors
		}
		for _, err := range errs[abroad.String()] {
			if t.file.Contains(err.Pos) {
				failing[t.declAt(err.Pos)] = true
			}
			for _, spec := range t.file.Syntax().Imports {
				if spec.Pos() <= err.Pos && err.Pos < spec.End() {
					for _, d := range t.decls {
						failing[d] = failing[d] || slices.Contains(p.symbols[d.key()].uses, p.w.LocalName(spec))
					}
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(t.decls), func(d *decl) bool { return !failing[d] })
}

package stub

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// verify type-checks the package with its twins in every variant, and reports
// the errors that the twins bring.
func (p *pkg) verify(twins []*twin) {
	if len(p.problems) > 0 {
		return
	}
	p.confine(twins)
	files := p.withTwins(twins)
	seen, reported := map[string]bool{}, map[token.Pos]bool{}
	for _, base := range p.builds {
		for _, b := range p.variants(base) {
			held := source.In(b, files)
			var id strings.Builder
			for _, f := range held {
				id.WriteString(f.Name() + "/")
			}
			if seen[b.OS+b.Arch+id.String()] || !slices.ContainsFunc(twins, func(t *twin) bool { return b.Holds(t.constraint) }) {
				continue
			}
			seen[b.OS+b.Arch+id.String()] = true
			for _, err := range p.check(b, held).TypeErrors {
				// A message that starts with a tab continues the one before.
				if !p.faulty[int(err.Pos)] && !reported[err.Pos] && !strings.HasPrefix(err.Msg, "\t") {
					reported[err.Pos] = true
					p.blame(twins, b, err)
				}
			}
		}
	}
}

func (p *pkg) withTwins(twins []*twin) []*source.File {
	files := slices.Concat(p.files, p.guards)
	for _, t := range twins {
		files = append(files, t.file)
	}
	return files
}

// confine limits a twin to the platforms of its gated file if it would not
// compile on the others, as when a signature has a type that only Linux knows.
func (p *pkg) confine(twins []*twin) {
	for changed := true; changed; {
		changed = false
		files, errs := p.withTwins(twins), map[string][]types.Error{}
		for _, t := range twins {
			home := tags.Never
			for _, d := range t.decls {
				for _, other := range p.symbols[d.key()].decls {
					if x := tags.Without(other.file.Constraint, p.dir.Gates); p.dir.Gated(other.file) && p.overlap(x, tags.Not(home)) {
						home = tags.Or(home, x)
					}
				}
			}
			for _, platform := range []string{"windows", "darwin", "js", "linux"} {
				abroad, ok := tags.Find(tags.And(tags.And(t.constraint, tags.Not(home)), tags.Tag(platform)), nil)
				if !ok || home == tags.Never {
					continue
				}
				if _, checked := errs[abroad.String()]; !checked {
					errs[abroad.String()] = p.check(abroad, source.In(abroad, files)).TypeErrors
				}
				if slices.ContainsFunc(errs[abroad.String()], func(err types.Error) bool { return t.file.Contains(err.Pos) }) {
					t.constraint, changed = tags.And(t.constraint, home), true
					p.write(t)
					break
				}
			}
		}
	}
}

// variants returns base with the gates that the package mentions set in every
// way, or, if there are more than four, with all, none, one, and all but one.
func (p *pkg) variants(base tags.Build) []tags.Build {
	var gates []string
	for _, f := range p.files {
		gates = tags.Set(gates, f.Gates(p.dir.Gates))
	}
	others := slices.DeleteFunc(slices.Clone(base.Tags), func(tag string) bool { return slices.Contains(p.dir.Gates, tag) })
	sets := [][]string{nil}
	for i, gate := range gates {
		if len(gates) > 4 {
			sets = append(sets, []string{gate}, slices.Delete(slices.Clone(gates), i, i+1), gates)
			continue
		}
		for _, set := range sets {
			sets = append(sets, tags.Set(set, []string{gate}))
		}
	}
	var builds []tags.Build
	for _, set := range sets {
		builds = append(builds, tags.Build{Platform: base.Platform, Tags: tags.Set(others, set)})
	}
	return builds
}

// blame reports a type error at the place in the user's files that can cure it.
func (p *pkg) blame(twins []*twin, b tags.Build, err types.Error) {
	i := slices.IndexFunc(twins, func(t *twin) bool { return t.file.Contains(err.Pos) })
	if i < 0 {
		p.problems.Add(p.w.Fset.PositionFor(err.Pos, false), "this would not compile against the stubs (%s): %s; move it into a gated file", b, err.Msg)
		return
	}
	t := twins[i]
	pos, subject := t.of.Start(), "the twin of this file"
	for _, generated := range declsOf(t.file) {
		start := generated.name.Pos()
		if generated.fn != nil {
			start = generated.fn.Pos()
		}
		if s := p.symbols[generated.key()]; s != nil && s.home != nil && start <= err.Pos {
			pos, subject = s.home.file.Position(s.home.name.Pos()), "the stub of "+generated.key()
			if s.home.release != nil {
				pos = s.home.release.pos
			}
		}
	}
	p.problems.Add(pos, "%s would not compile (%s): %s; correct the declaration or its release code, or declare it yourself in a file with //go:build %s",
		subject, b, err.Msg, t.constraint)
}

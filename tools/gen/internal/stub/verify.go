package stub

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// verify type-checks the package with its twins in every variant. It reports the
// errors that the twins bring, and notes the uses in each of those builds.
func (p *pkg) verify(twins []*twin) {
	files := p.withTwins(twins)
	seen, reported := map[string]bool{}, map[token.Pos]bool{}
	for _, b := range p.variants(p.builds, twins...) {
		held := source.In(b, files)
		var id strings.Builder
		for _, f := range held {
			id.WriteString(f.Name() + "/")
		}
		if seen[b.OS+b.Arch+id.String()] || !slices.ContainsFunc(twins, func(t *twin) bool { return b.Holds(t.constraint) }) {
			continue
		}
		seen[b.OS+b.Arch+id.String()] = true
		typed := p.check(b, held)
		for _, f := range held {
			p.noteUses(f, typed.TypesInfo, typed.Types)
		}
		for _, err := range typed.TypeErrors {
			// A message that starts with a tab continues the one before.
			if !p.faulty[int(err.Pos)] && !reported[err.Pos] && !strings.HasPrefix(err.Msg, "\t") {
				reported[err.Pos] = true
				p.blame(twins, b, err)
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

// variants returns each base with the gates that the package mentions set in every
// way, or, if there are more than four, with all, none, one, and all but one. It
// adds a build for a twin that none of those holds.
func (p *pkg) variants(bases []tags.Build, twins ...*twin) []tags.Build {
	var gates []string
	for _, f := range p.files {
		gates = tags.Set(gates, f.Gates(p.dir.Gates))
	}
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
	for _, base := range bases {
		others := slices.DeleteFunc(slices.Clone(base.Tags), func(tag string) bool { return slices.Contains(p.dir.Gates, tag) })
		for _, set := range sets {
			builds = append(builds, tags.Build{Platform: base.Platform, Tags: tags.Set(others, set)})
		}
	}
	for _, t := range twins {
		if slices.ContainsFunc(builds, func(b tags.Build) bool { return b.Holds(t.constraint) }) {
			continue
		}
		if b, ok := tags.Find(t.constraint, nil); ok {
			builds = append(builds, b)
		}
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
	subject := "the twin of this file"
	if d := t.declAt(err.Pos); d != nil {
		subject = "the stub of " + d.key()
	}
	p.problems.Add(t.origin(err.Pos), "%s would not compile (%s): %s; correct the declaration or its release code, or declare it yourself in a file with //go:build %s",
		subject, b, err.Msg, t.constraint)
}

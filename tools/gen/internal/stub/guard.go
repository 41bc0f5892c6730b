package stub

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// guardFiles returns the two files of each guard constant of d.
func (pl *Planner) guardFiles(d *source.Dir, names *namer) []*source.File {
	var files []*source.File
	for _, g := range d.Guards {
		verb := "has"
		if len(tags.Wanted(g.When)) == 0 {
			verb = "lacks"
		}
		for _, on := range []bool{true, false} {
			when, suffix := g.When, "_guard_on"
			if !on {
				when, suffix = tags.Not(when), "_guard_off"
			}
			text := fmt.Sprintf("%s\n\n//go:build %s\n\npackage %s\n\n// %s reports whether the build %s the tag %s.\nconst %[4]s = %[7]t\n",
				source.Header, when, g.File.Package, g.Name, verb, g.Tag, on)
			name := names.take(strings.TrimLeft(strings.ToLower(g.Name)+suffix, "_"), ".go")
			files = append(files, pl.w.NewFile(filepath.Join(d.Path, name), []byte(text)))
		}
	}
	return files
}

// checkGuards refuses a guard constant whose name the package has already.
func (p *pkg) checkGuards() {
	seen := map[string]bool{}
	for _, g := range p.dir.Guards {
		if g.File.Package != p.name {
			continue
		}
		if seen[g.Name] || p.symbols[g.Name] != nil || g.Name == "init" || g.Name == "_" {
			p.problems.Add(g.Pos, "the name %s is taken in package %s; give the guard constant another", g.Name, p.name)
		}
		seen[g.Name] = true
	}
}

// namer hands out file names that none of the user's files has, even where the
// file system ignores case.
type namer struct{ taken map[string]bool }

func newNamer(d *source.Dir) *namer {
	ours := map[string]bool{}
	for _, f := range d.Generated {
		ours[f.Name()] = true
	}
	n := &namer{map[string]bool{}}
	for _, name := range d.Entries {
		if !ours[name] {
			n.taken[strings.ToLower(name)] = true
		}
	}
	return n
}

func (n *namer) take(stem, extension string) string {
	name := stem + extension
	for i := 2; n.taken[strings.ToLower(name)]; i++ {
		name = fmt.Sprint(stem, i, extension)
	}
	n.taken[strings.ToLower(name)] = true
	return name
}

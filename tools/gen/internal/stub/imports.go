package stub

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
)

// importSet is what the stubs of one gated file may import: what that file
// does, and the packages of types that it uses without naming them.
type importSet struct {
	p      *pkg
	self   *types.Package
	byName map[string]*imported // by the name that needs the import
	nameOf map[string]string    // import path to qualifier, which is "" for a dot import
}

type imported struct{ alias, path string }

func (p *pkg) importsOf(f *source.File) *importSet {
	if p.imports[f] != nil {
		return p.imports[f]
	}
	set := &importSet{p, p.typed[f].Types, map[string]*imported{}, map[string]string{}}
	p.imports[f] = set
	for _, spec := range f.Syntax().Imports {
		name, entry := p.w.LocalName(spec), &imported{path: source.ImportPath(spec)}
		if spec.Name != nil {
			entry.alias = name
		}
		switch name {
		case "_": // how a file imports what only its release code uses
			if name = p.w.PackageName(entry.path); set.byName[name] == nil && p.symbols[name] == nil {
				set.byName[name] = &imported{path: entry.path}
			}
		case ".":
			set.nameOf[entry.path] = ""
			for _, dependency := range set.self.Imports() {
				for _, member := range dependency.Scope().Names() {
					if dependency.Path() == entry.path && dependency.Scope().Lookup(member).Exported() {
						set.byName[member] = entry
					}
				}
			}
		default:
			set.byName[name], set.nameOf[entry.path] = entry, name
		}
	}
	return set
}

// qualifier is a types.Qualifier that adds an import where one is lacking.
func (set *importSet) qualifier(other *types.Package) string {
	if other == set.self {
		return ""
	}
	name, known := set.nameOf[other.Path()]
	if !known {
		entry := &imported{path: other.Path()}
		name = other.Name()
		for i := 2; set.byName[name] != nil || set.self.Scope().Lookup(name) != nil || set.p.symbols[name] != nil; i++ {
			name = fmt.Sprint(other.Name(), i)
			entry.alias = name
		}
		set.byName[name], set.nameOf[entry.path] = entry, name
	}
	return name
}

// text returns the import declaration that the free names need, with the
// standard library first.
func (set *importSet) text(free []string) string {
	var groups [2]map[string]bool
	for _, name := range free {
		if entry := set.byName[name]; entry != nil {
			group := 0
			if first, _, _ := strings.Cut(entry.path, "/"); strings.Contains(first, ".") {
				group = 1
			}
			if groups[group] == nil {
				groups[group] = map[string]bool{}
			}
			groups[group][entry.alias+" "+strconv.Quote(entry.path)+"\n"] = true
		}
	}
	lines := func(group int) string { return strings.Join(slices.Sorted(maps.Keys(groups[group])), "") }
	switch len(groups[0]) + len(groups[1]) {
	case 0:
		return ""
	case 1:
		return "import " + lines(0) + lines(1)
	}
	return "import (\n" + lines(0) + "\n" + lines(1) + ")\n"
}

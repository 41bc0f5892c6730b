// Package stub works out which generated files a package should have, and what
// is in them. It writes nothing, and it never reads the stubs that are there.
//
// A package is type-checked once for each platform that its files tell apart,
// to learn what the ungated code needs, and once more for each variant, with
// the new stubs in place.
//
// No stub is made from what a gated body does. The author says what other builds
// get, wherever they can reach it: reach.go finds where, and rule.go insists.
// startup.go does both for the code that runs without being called.
package stub

import (
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// Planner plans the packages of one workspace, and shares their dependencies.
type Planner struct {
	w         *source.Workspace
	universes map[tags.Platform]*source.Universe
	overlaps  map[[2]string]bool
	packages  map[pkgID]*pkg
}

type pkgID struct {
	dir  *source.Dir
	name string
}

// NewPlanner returns a planner for w.
func NewPlanner(w *source.Workspace) *Planner {
	return &Planner{w: w, universes: map[tags.Platform]*source.Universe{}, overlaps: map[[2]string]bool{}, packages: map[pkgID]*pkg{}}
}

// Plan returns the generated files that d should have, or what stands in the way.
func (pl *Planner) Plan(d *source.Dir) ([]*source.File, source.Problems) {
	problems := slices.Concat(d.Problems, strayDirectives(d))
	if len(d.Guards) == 0 && !slices.ContainsFunc(d.Files, d.Gated) {
		return nil, problems
	}
	var packageNames []string
	for _, f := range d.Files {
		problems = append(problems, f.SyntaxErrors()...)
		packageNames = append(packageNames, f.Package)
	}
	if len(problems) > 0 {
		return nil, problems
	}
	names := newNamer(d)
	guards := pl.guardFiles(d, names)
	planned := slices.Clone(guards)
	for _, name := range tags.Set(packageNames) {
		p := pl.pkgOf(d, name)
		p.guards = slices.DeleteFunc(slices.Clone(guards), func(f *source.File) bool { return f.Package != name })
		planned = append(planned, p.plan(names)...)
		problems = append(problems, p.problems...)
	}
	return planned, problems
}

// pkgOf returns one of the packages in d, with its index.
func (pl *Planner) pkgOf(d *source.Dir, name string) *pkg {
	id := pkgID{d, name}
	if pl.packages[id] == nil {
		files := slices.DeleteFunc(slices.Clone(d.Files), func(f *source.File) bool { return f.Package != name })
		pl.packages[id] = &pkg{Planner: pl, dir: d, name: name, files: files}
		pl.packages[id].buildIndex()
	}
	return pl.packages[id]
}

// universe returns the world in which every imported package has all its gated
// code, and so needs no stubs.
func (pl *Planner) universe(p tags.Platform) *source.Universe {
	if pl.universes[p] == nil {
		pl.universes[p] = pl.w.NewUniverse(p, func(d *source.Dir) []*source.File {
			return withGated(d, tags.Build{Platform: p, Tags: d.Gates}, slices.Concat(d.Files, pl.guardFiles(d, newNamer(d))))
		})
	}
	return pl.universes[p]
}

// withGated returns the files of the build, followed by the other gated files,
// which declare whatever the build would get from stubs.
func withGated(d *source.Dir, b tags.Build, files []*source.File) []*source.File {
	chosen := source.In(b, files)
	for _, f := range files {
		if !f.Generated && d.Gated(f) && !b.Holds(f.Constraint) {
			chosen = append(chosen, f)
		}
	}
	return chosen
}

// overlap reports whether some build holds both x and y.
func (pl *Planner) overlap(x, y tags.Expr) bool {
	if x == tags.Never || y == tags.Never {
		return false
	}
	key := [2]string{x.String(), y.String()}
	answer, known := pl.overlaps[key]
	if !known {
		answer = tags.Possible(tags.And(x, y))
		pl.overlaps[key] = answer
	}
	return answer
}

// pkg is the planning of one package.
type pkg struct {
	*Planner
	dir      *source.Dir
	name     string
	files    []*source.File
	guards   []*source.File
	problems source.Problems

	index
	builds  []tags.Build                       // between them they hold every file
	typed   map[*source.File]*packages.Package // from the first build that holds the file
	faulty  map[int]bool                       // the positions of type errors that stubs have no part in
	imports map[*source.File]*importSet
	uses    []use
	keeper
}

func (p *pkg) plan(names *namer) []*source.File {
	p.checkGuards()
	if !slices.ContainsFunc(p.files, p.dir.Gated) {
		return nil
	}
	p.typeCheck()
	p.keepNeeded()
	for _, f := range p.files {
		if typed := p.typed[f]; typed != nil {
			p.noteUses(f, typed.TypesInfo, typed.Types)
		}
	}
	var twins []*twin
	if len(p.problems) == 0 {
		twins = p.confine(p.group(names), names)
	}
	if len(p.problems) == 0 {
		p.verify(twins)
		p.refuseLeaks(twins)
	}
	p.requireDirectives(twins)
	var files []*source.File
	for _, t := range twins {
		if t.file != nil {
			files = append(files, t.file)
		}
	}
	return files
}

func (p *pkg) typeCheck() {
	p.typed, p.faulty = map[*source.File]*packages.Package{}, map[int]bool{}
	for _, f := range p.files {
		if p.typed[f] != nil {
			continue
		}
		b, ok := tags.Find(f.Constraint, p.dir.Gates)
		if !ok {
			continue
		}
		p.builds = append(p.builds, b)
		typed := p.check(b, withGated(p.dir, b, slices.Concat(p.files, p.guards)))
		for _, held := range source.In(b, p.files) {
			if p.typed[held] == nil {
				p.typed[held] = typed
			}
		}
		for _, err := range typed.TypeErrors {
			p.faulty[int(err.Pos)] = true
		}
	}
}

func (p *pkg) check(b tags.Build, files []*source.File) *packages.Package {
	path := p.dir.ImportPath
	if p.name != p.dir.Name() {
		path += "_test"
	}
	return p.universe(b.Platform).Check(path, files)
}

package lint

import (
	"cmp"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/hosanna-go/hosanna/tools/gen/internal/playcheck"
	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// Play returns what the analyzers of package playcheck find in the directories and in
// the workspace's packages that they import. It looks at the release build, and at the
// release build with each of the user's own tags. Code that does not compile is an error.
func Play(w *source.Workspace, dirs []*source.Dir, own []string) ([]playcheck.Finding, error) {
	release, _ := tags.Find(tags.Always, nil)
	builds := []tags.Build{release}
	for _, tag := range own {
		if tags.Own(tag) {
			builds = append(builds, tags.Build{Platform: release.Platform, Tags: []string{tag}})
		}
	}
	var all []playcheck.Finding
	for _, b := range builds {
		found, err := play(w, dirs, b)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	compare := func(a, b playcheck.Finding) int {
		return cmp.Or(cmp.Compare(a.Pos.Filename, b.Pos.Filename), cmp.Compare(a.Pos.Offset, b.Pos.Offset), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Size, b.Size))
	}
	slices.SortStableFunc(all, compare)
	return slices.CompactFunc(all, func(a, b playcheck.Finding) bool { return compare(a, b) == 0 }), nil
}

func play(w *source.Workspace, dirs []*source.Dir, b tags.Build) ([]playcheck.Finding, error) {
	view := func(d *source.Dir) []*source.File {
		return slices.DeleteFunc(source.In(b, d.Files, d.Generated), (*source.File).Test)
	}
	studied := studied(w, dirs, view)
	u := w.NewUniverse(b.Platform, view, studied...)
	var roots []*packages.Package
	var broken source.Problems
	for _, d := range studied {
		for _, f := range view(d) {
			broken = append(broken, f.SyntaxErrors()...)
		}
		if pkg := u.Package(d); len(pkg.Syntax) > 0 {
			pkg.Module, roots = &packages.Module{Path: d.ImportPath}, append(roots, pkg)
			for _, e := range pkg.TypeErrors {
				broken.Add(w.Fset.Position(e.Pos), "%s", e.Msg)
			}
		}
	}
	if len(broken) > 0 {
		return nil, broken
	}
	for _, pkg := range roots { // of any other package, only the declarations have been read
		maps.DeleteFunc(pkg.Imports, func(_ string, imported *packages.Package) bool { return !slices.Contains(roots, imported) })
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{playcheck.Reach}, roots, nil)
	if err != nil {
		return nil, err
	}
	var found []playcheck.Finding
	for _, action := range graph.Roots {
		if action.Err != nil {
			return nil, action.Err
		}
		found = append(found, action.Result.([]playcheck.Finding)...)
	}
	return found, nil
}

// studied returns the packages whose function bodies the analyzers need: those among
// dirs that lead to the engine, and all of the user's and the engine's that they import.
func studied(w *source.Workspace, dirs []*source.Dir, view func(*source.Dir) []*source.File) []*source.Dir {
	imports := func(d *source.Dir) (list []*source.Dir) {
		for _, f := range view(d) {
			for _, spec := range f.Syntax().Imports {
				if imported, own := w.Imported(source.ImportPath(spec)); imported != nil && playcheck.Studied(imported.ImportPath, own) {
					list = append(list, imported)
				}
			}
		}
		return list
	}
	var all []*source.Dir
	for _, d := range dirs {
		if !playcheck.Studied(d.ImportPath, true) || playcheck.Studied(d.ImportPath, false) {
			continue // the engine's own
		}
		reached := []*source.Dir{d}
		for i := 0; i < len(reached); i++ {
			reached = addNew(reached, imports(reached[i]))
		}
		if slices.ContainsFunc(reached, func(d *source.Dir) bool { return playcheck.Studied(d.ImportPath, false) }) {
			all = addNew(all, reached)
		}
	}
	return all
}

func addNew(list, more []*source.Dir) []*source.Dir {
	for _, d := range more {
		if !slices.Contains(list, d) {
			list = append(list, d)
		}
	}
	return list
}

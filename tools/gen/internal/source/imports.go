package source

import (
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// Import returns the directory of an imported package, or nil, and whether it is
// in the standard library.
func (w *Workspace) Import(importPath string) (d *Dir, standard bool) {
	if importPath == "C" {
		return nil, false
	}
	dir, standard := w.locate(importPath)
	if dir == "" {
		return nil, false
	}
	return w.Dir(dir, importPath), standard
}

// Lacking returns a package that has d in the build b, but nothing that imports
// importPath, or nil if there is none. It is d itself, or one of the workspace's
// programs or outermost libraries. Tests and generated files do not count.
func (w *Workspace) Lacking(b tags.Build, d *Dir, importPath string) *Dir {
	seen := map[*Dir]bool{d: true}
	for queue := []*Dir{d}; len(queue) > 0; queue = queue[1:] {
		if w.depends(b, queue[0], importPath) {
			continue
		}
		importers := w.importersOf(queue[0])
		if len(importers) == 0 {
			return queue[0]
		}
		for _, importer := range importers {
			if !seen[importer] && slices.Contains(importer.imports(b), queue[0].ImportPath) {
				seen[importer], queue = true, append(queue, importer)
			}
		}
	}
	return nil
}

// depends reports whether d imports a package, directly or not.
func (w *Workspace) depends(b tags.Build, d *Dir, importPath string) bool {
	_, wantsStandard := w.locate(importPath)
	seen := map[string]bool{}
	for queue := []*Dir{d}; len(queue) > 0; queue = queue[1:] {
		paths := queue[0].imports(b)
		if slices.Contains(paths, importPath) && !w.vendored(queue[0].ImportPath, importPath) {
			return true
		}
		for _, path := range paths {
			if seen[path] || w.vendored(queue[0].ImportPath, path) {
				continue
			}
			seen[path] = true
			// A standard package leads only to others.
			if next, standard := w.Import(path); next != nil && (wantsStandard || !standard) {
				queue = append(queue, next)
			}
		}
	}
	return false
}

// vendored reports whether an import names the standard library's own copy of a
// package, which is not the one that other code gets.
func (w *Workspace) vendored(importer, importPath string) bool {
	if first, _, _ := strings.Cut(importPath, "/"); !strings.Contains(first, ".") {
		return false
	}
	_, standard := w.locate(importer)
	return standard
}

// importersOf returns the workspace's packages that import d in any build.
func (w *Workspace) importersOf(d *Dir) []*Dir {
	if w.importers == nil {
		w.importers = map[string][]*Dir{}
		dirs, _ := w.Match([]string{"work"}) // with fewer importers, Lacking only finds more
		for _, importer := range dirs {
			for _, path := range importsOf(importer.Files) {
				w.importers[path] = append(w.importers[path], importer)
			}
		}
	}
	return w.importers[d.ImportPath]
}

func (d *Dir) imports(b tags.Build) []string { return importsOf(In(b, d.Files)) }

func importsOf(files []*File) []string {
	var paths []string
	for _, f := range files {
		if !f.Test() {
			paths = append(paths, f.Imports()...)
		}
	}
	return tags.Set(paths)
}

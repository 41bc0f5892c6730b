package pin

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/internal/workspace"
)

// graph says which siblings each module needs, directly or not.
type graph struct {
	modules []workspace.Module // every module comes after those it needs
	needs   map[workspace.Module][]workspace.Module
}

// readGraph works from the imports in the source, under any build constraint,
// since the requirements are what is being written.
func readGraph(root string) (graph, error) {
	modules, err := workspace.Modules(root)
	if err != nil {
		return graph{}, err
	}
	direct := map[workspace.Module][]workspace.Module{}
	for _, module := range modules {
		if direct[module], err = importedSiblings(root, module, modules); err != nil {
			return graph{}, err
		}
	}
	g := graph{modules: modules, needs: map[workspace.Module][]workspace.Module{}}
	for _, module := range modules {
		needs := slices.Clone(direct[module])
		for i := 0; i < len(needs); i++ {
			for _, next := range direct[needs[i]] {
				if !slices.Contains(needs, next) {
					needs = append(needs, next)
				}
			}
		}
		if slices.Contains(needs, module) {
			return graph{}, fmt.Errorf("%s imports itself through its siblings %v", module, direct[module])
		}
		g.needs[module] = needs
	}
	// A module needs all that its siblings need, and them too.
	slices.SortStableFunc(g.modules, func(a, b workspace.Module) int { return len(g.needs[a]) - len(g.needs[b]) })
	return g, nil
}

func importedSiblings(root string, module workspace.Module, modules []workspace.Module) ([]workspace.Module, error) {
	siblings := map[workspace.Module]bool{}
	err := filepath.WalkDir(module.Dir(root), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == module.Dir(root) {
			return err
		}
		if entry.IsDir() {
			isModule := slices.ContainsFunc(modules, func(m workspace.Module) bool { return m.Dir(root) == name })
			if isModule || entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "_") {
				return filepath.SkipDir
			}
		}
		if entry.IsDir() || filepath.Ext(name) != ".go" {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if owner := workspace.Owner(modules, strings.Trim(spec.Path.Value, "\"`")); owner != "" && owner != module {
				siblings[owner] = true
			}
		}
		return nil
	})
	return slices.Sorted(maps.Keys(siblings)), err
}

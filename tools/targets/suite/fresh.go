package suite

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/internal/golist"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// tested is the builds of packages that earlier variants have tested. The go command's
// cache does not know them again, since it records the tags in each test binary.
type tested map[[sha256.Size]byte]bool

// listed is a package as go list describes it.
type listed struct {
	ImportPath, ForTest                        string
	Match                                      []string
	Deps, GoFiles, CgoFiles, IgnoredOtherFiles []string
}

// fresh returns the packages that match some patterns and that a variant builds as no
// earlier one did, and the others. It notes them all as tested.
func (t tested) fresh(ctx context.Context, p *project.Project, v project.Variant, patterns []string) (fresh, others []string, err error) {
	list, err := golist.Run[listed](ctx, p.Shell, append([]string{"-e", "-deps", "-test", "-tags=" + p.Tags(v)}, patterns...)...)
	if err != nil {
		return nil, nil, err
	}
	all, matched := map[string]listed{}, []string(nil)
	for _, pkg := range list {
		if all[pkg.ImportPath] = pkg; len(pkg.Match) > 0 && pkg.ForTest == "" {
			matched = append(matched, pkg.ImportPath)
		}
	}
	build := func(names ...string) [sha256.Size]byte {
		var files strings.Builder
		for _, name := range names {
			fmt.Fprintf(&files, "%q %q %q %q\n", name, all[name].GoFiles, all[name].CgoFiles, all[name].IgnoredOtherFiles)
		}
		return sha256.Sum256([]byte(files.String()))
	}
	for _, path := range matched {
		own := build(path)
		whole := own // with no test to run, compiling the same files again tells little
		if test, ok := all[path+".test"]; ok {
			whole = build(slices.Concat([]string{path}, all[path].Deps, test.Deps)...)
		}
		if !t[whole] {
			t[whole], t[own], fresh = true, true, append(fresh, path)
		} else {
			others = append(others, path)
		}
	}
	slices.Sort(fresh)
	return fresh, others, nil
}

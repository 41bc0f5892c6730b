package suite

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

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
// earlier one did, and how many others there are. It notes them all as tested.
func (t tested) fresh(ctx context.Context, p *project.Project, v project.Variant, patterns []string) (fresh []string, others int, err error) {
	const fields = "-json=ImportPath,ForTest,Match,Deps,GoFiles,CgoFiles,IgnoredOtherFiles"
	out, err := p.Shell.Output(ctx, "go", append([]string{"list", "-e", "-deps", "-test", fields, "-tags=" + p.Tags(v)}, patterns...)...)
	if err != nil {
		return nil, 0, err
	}
	all, matched := map[string]listed{}, []string(nil)
	for decoder := json.NewDecoder(strings.NewReader(out)); decoder.More(); {
		var pkg listed
		if err := decoder.Decode(&pkg); err != nil {
			return nil, 0, err
		}
		if all[pkg.ImportPath] = pkg; len(pkg.Match) > 0 && pkg.ForTest == "" {
			matched = append(matched, pkg.ImportPath)
		}
	}
	for _, path := range matched {
		var files strings.Builder
		for _, name := range slices.Concat([]string{path}, all[path].Deps, all[path+".test"].Deps) {
			fmt.Fprintf(&files, "%q %q %q %q\n", name, all[name].GoFiles, all[name].CgoFiles, all[name].IgnoredOtherFiles)
		}
		if build := sha256.Sum256([]byte(files.String())); !t[build] {
			t[build], fresh = true, append(fresh, path)
		}
	}
	slices.Sort(fresh)
	return fresh, len(matched) - len(fresh), nil
}

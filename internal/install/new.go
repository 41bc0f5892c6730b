package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/hosanna-go/hosanna/internal/workspace"
)

// The targets take long, and where the modules came from makes no difference to them.
var (
	newInFull  = use{"new", "gen new writes a project that mage lints, tests, builds, verifies and packs", tryNew}
	newInBrief = use{"new", "gen new writes a project that mage tests", func(p newcomer) error {
		return p.newProject("test", "-variant=release")
	}}
)

// newProject runs gen new, and then mage in the directory x that it has made.
func (p newcomer) newProject(targets ...string) error {
	if err := p.sh.Quiet(p.ctx, "go", "run", workspace.Module("tools/gen").Path()+"@main", "new", "example.com/x", "x"); err != nil {
		return err
	}
	return p.sh.In(filepath.Join(p.sh.Dir, "x")).Quiet(p.ctx, "go", append([]string{"tool", "mage"}, targets...)...)
}

func tryNew(p newcomer) error {
	failures := p.newProject("lint", "test", "build", "verify", "package")
	if failures != nil {
		return failures
	}
	for _, pattern := range []string{
		"*/release/x*", "*/dev-telemetry/x*", "web/x/index.html", "package/SHA256SUMS", "package/x-*-web.zip",
		"package/x-*-windows-amd64.zip", "package/x-*-darwin-arm64.zip", "package/x-*-linux-amd64.tar.gz",
	} {
		if found, _ := fs.Glob(os.DirFS(filepath.Join(p.sh.Dir, "x", "dist")), pattern); len(found) == 0 {
			failures = errors.Join(failures, fmt.Errorf("dist has no %s", pattern))
		}
	}
	return failures
}

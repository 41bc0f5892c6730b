package pin

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// FileURL returns the file URL of an absolute path.
func FileURL(name string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(name), "/") }

// WithModuleCache returns sh with a module cache of its own in dir, which
// os.RemoveAll can delete. Other people's modules are copied from the usual
// cache where it has them.
func WithModuleCache(ctx context.Context, sh project.Shell, dir string) (project.Shell, error) {
	env, err := sh.In("").Output(ctx, "go", "env", "GOMODCACHE", "GOPROXY")
	usual, proxy, _ := strings.Cut(env, "\n")
	// -trimpath lets the build cache serve packages from wherever they are unpacked.
	return sh.With("GOMODCACHE="+dir, "GOFLAGS=-modcacherw -trimpath -buildvcs=false",
		"GOPROXY="+FileURL(filepath.Join(usual, "cache", "download"))+","+proxy), err
}

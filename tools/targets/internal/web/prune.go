package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/internal/golist"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// methodLookup is where text/template asks whether a name is a method of its data,
// and noMethod is the answer that it gets in a page.
const (
	methodLookup = "if method := ptr.MethodByName(fieldName); method.IsValid() {"
	noMethod     = "if method := (reflect.Value{}); ptr.IsValid() && method.IsValid() {"
)

type listedPackage struct {
	ImportPath, Dir string
	Imports         []string
	Module          *listedModule
}

type listedModule struct {
	Version string
	Replace *listedModule
}

// fieldsOnly reports whether a package's templates are known to read only fields.
// Those fill in Ebitengine's built-in shaders; read them before adding a version.
func (p listedPackage) fieldsOnly() bool {
	const internal = "github.com/hajimehoshi/ebiten/v2/internal/"
	return (p.ImportPath == internal+"builtinshader" || p.ImportPath == internal+"colormshader") &&
		p.Module != nil && p.Module.Replace == nil && strings.HasPrefix(p.Module.Version, "v2.10.")
}

// pruningOverlay writes into scratch an overlay that lets the linker drop the
// methods that nothing calls, about a seventh of a download, and returns its name.
//
// A template can call any exported method, so the linker keeps them all in a
// program that runs one, as every Ebitengine program does. The overlay takes that
// power from text/template, and leaves the linker's care for other reflection as it
// is. In any doubt there is none: for a program that may need it, a Go whose source
// is not as expected, a toolchain in the module cache, whose files the go command
// will not overlay, and a user who has an overlay already.
func pruningOverlay(ctx context.Context, p *project.Project, job project.Job, scratch string) (string, error) {
	packages, err := golist.Run[listedPackage](ctx, job.Platform.Shell(p.Shell), "-e", "-deps", "-tags="+p.Tags(job.Variant), job.Program.ImportPath)
	if err != nil {
		return "", err
	}
	settings, err := p.Shell.Output(ctx, "go", "env", "GOMODCACHE", "GOFLAGS")
	if err != nil {
		return "", err
	}
	cache, flags, _ := strings.Cut(settings, "\n")
	dir := prunable(packages)
	if dir == "" || strings.HasPrefix(dir, cache+string(filepath.Separator)) || strings.Contains(flags, "-overlay") {
		return "", nil
	}
	return writeOverlay(filepath.Join(dir, "exec.go"), scratch)
}

// writeOverlay returns "" unless the original has its one lookup of a method.
func writeOverlay(original, scratch string) (string, error) {
	source, err := os.ReadFile(original)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if bytes.Count(source, []byte(methodLookup)) != 1 {
		return "", nil
	}
	pruned, overlay := filepath.Join(scratch, "exec.go.txt"), filepath.Join(scratch, "overlay.json")
	list, err := json.Marshal(map[string]any{"Replace": map[string]string{original: pruned}})
	return overlay, errors.Join(err,
		os.WriteFile(pruned, bytes.Replace(source, []byte(methodLookup), []byte(noMethod), 1), 0o644),
		os.WriteFile(overlay, list, 0o644),
	)
}

// prunable returns the directory of text/template, if none of the packages can
// need its method calls. Any that uses html/template is found through that.
func prunable(packages []listedPackage) (dir string) {
	for _, pkg := range packages {
		if pkg.ImportPath == "text/template" {
			dir = pkg.Dir
		}
		if slices.Contains(pkg.Imports, "text/template") && !pkg.fieldsOnly() {
			return ""
		}
	}
	return dir
}

package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// methodLookup is where text/template asks whether a name is a method of its data.
const methodLookup = "ptr.MethodByName(fieldName)"

// fieldsOnly lists the packages whose templates are known to read only fields.
// They fill in Ebitengine's built-in shaders.
func fieldsOnly() []string {
	const internal = "github.com/hajimehoshi/ebiten/v2/internal/"
	return []string{internal + "builtinshader", internal + "colormshader"}
}

type listedPackage struct {
	ImportPath, Dir string
	Imports         []string
}

// pruningOverlay writes into scratch an overlay that lets the linker drop the
// methods that nothing calls, about a seventh of a download, and returns its name.
//
// A template can call any exported method, so the linker keeps them all in a
// program that runs one, as every Ebitengine program does. The overlay takes that
// power from text/template. There is none for a program that may need it, or for a
// toolchain in the module cache, whose files the go command will not overlay.
func pruningOverlay(ctx context.Context, p *project.Project, job project.Job, scratch string) (string, error) {
	packages, err := project.List[listedPackage](ctx, job.Platform.Shell(p.Shell), "-e", "-deps", "-tags="+p.Tags(job.Variant), job.Program.ImportPath)
	if err != nil {
		return "", err
	}
	cache, err := p.Shell.Output(ctx, "go", "env", "GOMODCACHE")
	if err != nil {
		return "", err
	}
	dir := prunable(packages)
	if dir == "" || strings.HasPrefix(dir, cache+string(filepath.Separator)) {
		return "", nil
	}
	original, pruned, overlay := filepath.Join(dir, "exec.go"), filepath.Join(scratch, "exec.go.txt"), filepath.Join(scratch, "overlay.json")
	source, err := os.ReadFile(original)
	if err != nil {
		return "", err
	}
	list, err := json.Marshal(map[string]any{"Replace": map[string]string{original: pruned}})
	return overlay, errors.Join(err,
		os.WriteFile(pruned, bytes.ReplaceAll(source, []byte(methodLookup), []byte("(reflect.Value{})")), 0o644),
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
		if slices.Contains(pkg.Imports, "text/template") && !slices.Contains(fieldsOnly(), pkg.ImportPath) {
			return ""
		}
	}
	return dir
}

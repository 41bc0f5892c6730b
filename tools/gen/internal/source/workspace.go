// Package source finds, reads and type-checks packages.
//
// Unlike go/packages it sees the files of every build at once, and compiles
// nothing, so it works when stubs are missing or a dependency is broken. Each
// file is parsed at most once, and a dependency is read only if declarations,
// as opposed to function bodies, lead to it.
package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/gen/internal/tags"
)

// Workspace is the main module, or the modules of a go.work file.
type Workspace struct {
	Fset *token.FileSet

	cwd      string
	goroot   string
	gates    []string
	modules  []mainModule
	dirs     map[string]*Dir
	located  map[string]string // import path to directory, or to ""
	standard map[tags.Platform]*Universe

	importers map[string][]*Dir // by import path; nil until it is needed
}

type mainModule struct {
	Path, Dir, GoMod string
	ignore           []ignore
}

// ignore is a directive of go.mod.
type ignore struct{ Path string }

// Open returns the workspace around the directory cwd. The extra tags gate code
// in addition to hosanna_dev and hosanna_telemetry.
func Open(cwd string, extra []string) (*Workspace, error) {
	w := &Workspace{
		Fset:     token.NewFileSet(),
		cwd:      cwd,
		gates:    tags.Set(extra, []string{tags.Dev, tags.Telemetry}),
		dirs:     map[string]*Dir{},
		located:  map[string]string{},
		standard: map[tags.Platform]*Universe{},
	}
	env, err := goJSON[struct{ GOROOT string }](cwd, "env", "-json", "GOROOT")
	if err != nil {
		return nil, err
	}
	w.goroot = filepath.Join(env[0].GOROOT, "src")
	if w.modules, err = goJSON[mainModule](cwd, "list", "-m", "-json"); err != nil {
		return nil, err
	}
	for i, m := range w.modules {
		if m.Dir == "" {
			return nil, fmt.Errorf("%s is not in a Go module; run go mod init first", cwd)
		}
		file, err := goJSON[struct{ Ignore []ignore }](cwd, "mod", "edit", "-json", m.GoMod)
		if err != nil {
			return nil, err
		}
		w.modules[i].ignore = file[0].Ignore
	}
	// Nested modules come before the modules around them.
	slices.SortFunc(w.modules, func(a, b mainModule) int { return strings.Compare(b.Dir, a.Dir) })
	return w, nil
}

// goJSON runs the go command and decodes the values that it prints.
func goJSON[T any](dir string, args ...string) ([]T, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	var values []T
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var value T
		if err := decoder.Decode(&value); err != nil {
			return nil, fmt.Errorf("go %s: %w", args[0], err)
		}
		values = append(values, value)
	}
	return values, nil
}

// below returns the slash-separated path of dir relative to root, if it is inside.
func below(root, dir string) (string, bool) {
	rel, err := filepath.Rel(root, dir)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

func (w *Workspace) moduleOf(dir string) (mainModule, bool) {
	for _, m := range w.modules {
		if _, ok := below(m.Dir, dir); ok {
			return m, true
		}
	}
	return mainModule{}, false
}

// Match returns the directories that package patterns name, sorted. It takes
// the go command's patterns, but includes packages that no build on this
// machine would hold. It never leaves the workspace.
func (w *Workspace) Match(patterns []string) ([]*Dir, error) {
	var dirs []*Dir
	for _, pattern := range patterns {
		before := len(dirs)
		for _, glob := range w.globs(pattern) {
			found, err := w.walk(glob)
			if err != nil {
				return nil, fmt.Errorf("pattern %s: %w", pattern, err)
			}
			dirs = append(dirs, found...)
		}
		if len(dirs) == before {
			return nil, fmt.Errorf("pattern %s names no package of this module or workspace; use one such as ./... or ./game", pattern)
		}
	}
	slices.SortFunc(dirs, func(a, b *Dir) int { return strings.Compare(a.Path, b.Path) })
	return slices.Compact(dirs), nil
}

// globs turns a pattern into absolute paths, in which ... is a wildcard.
func (w *Workspace) globs(pattern string) []string {
	slashed := filepath.ToSlash(pattern)
	name := pattern
	if !filepath.IsAbs(name) {
		name = filepath.Join(w.cwd, name)
	}
	if info, err := os.Stat(name); err == nil && !info.IsDir() && strings.HasSuffix(name, ".go") { // as from $GOFILE
		return []string{filepath.Dir(name)}
	}
	if first, _, _ := strings.Cut(slashed, "/"); first == "." || first == ".." || filepath.IsAbs(pattern) {
		return []string{filepath.Clean(name)}
	}
	var globs []string
	for _, m := range w.modules {
		if rest, ok := strings.CutPrefix(slashed+"/", m.Path+"/"); ok {
			globs = append(globs, filepath.Join(m.Dir, rest))
		} else if pattern == "work" || pattern == "all" || strings.HasSuffix(pattern, "...") && wildcard(slashed).MatchString(m.Path) {
			globs = append(globs, filepath.Join(m.Dir, "..."))
		}
	}
	return globs
}

func wildcard(pattern string) *regexp.Regexp {
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(pattern, "?"))
	if stem, ok := strings.CutSuffix(quoted, `/\.\.\.`); ok {
		quoted = stem + `(/.*)?`
	}
	return regexp.MustCompile("^" + strings.ReplaceAll(quoted, `\.\.\.`, ".*") + "$")
}

func (w *Workspace) walk(glob string) ([]*Dir, error) {
	root, _, recursive := strings.Cut(glob, "...")
	if recursive {
		root = filepath.Dir(root)
	}
	matches := wildcard(filepath.ToSlash(glob))
	var dirs []*Dir
	// The trailing separator makes the walk follow a root that is a link.
	err := filepath.WalkDir(root+string(filepath.Separator), func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		dir = filepath.Clean(dir)
		m, ours := w.moduleOf(dir)
		rel, _ := below(m.Dir, dir)
		if dir != root && (!recursive || hidden(entry.Name()) || entry.Name() == "testdata" || entry.Name() == "vendor" || m.ignores(rel)) {
			return fs.SkipDir
		}
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil && dir != m.Dir {
			return fs.SkipDir
		}
		if ours && matches.MatchString(filepath.ToSlash(dir)) {
			if d := w.Dir(dir, path.Join(m.Path, rel)); len(d.Files)+len(d.Generated)+len(d.Problems) > 0 {
				dirs = append(dirs, d)
			}
		}
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return dirs, err
}

// ignores reports whether an ignore directive of go.mod names the directory.
func (m mainModule) ignores(rel string) bool {
	return slices.ContainsFunc(m.ignore, func(i ignore) bool {
		name := path.Clean(i.Path)
		return rel == name || !strings.HasPrefix(i.Path, "./") && strings.HasSuffix(rel, "/"+name)
	})
}

// locate returns the directory of an imported package, or "", and whether it
// is in the standard library.
func (w *Workspace) locate(importPath string) (dir string, standard bool) {
	dir, known := w.located[importPath]
	if !known {
		dir = w.search(importPath)
		w.located[importPath] = dir
	}
	return dir, strings.HasPrefix(dir, w.goroot+string(filepath.Separator))
}

func (w *Workspace) search(importPath string) string {
	places := []string{filepath.Join(w.goroot, importPath)}
	for _, m := range w.modules {
		if rest, ok := strings.CutPrefix(importPath+"/", m.Path+"/"); ok {
			places = append(places, filepath.Join(m.Dir, rest))
		}
	}
	for _, dir := range places {
		entries, _ := os.ReadDir(dir)
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.HasSuffix(e.Name(), ".go") }) {
			return dir
		}
	}
	// A failure shows as an import that cannot be resolved.
	listed, _ := goJSON[struct{ ImportPath, Dir string }](w.cwd, "list", "-e", "-deps", "-json=ImportPath,Dir", "--", importPath)
	for _, pkg := range listed {
		w.located[pkg.ImportPath] = pkg.Dir
	}
	return w.located[importPath]
}

// Imported returns the directory of an imported package, and whether it is one of the
// workspace's own. It returns nil for the standard library and for a missing package.
func (w *Workspace) Imported(importPath string) (d *Dir, own bool) {
	dir, standard := w.locate(importPath)
	if dir == "" || standard {
		return nil, false
	}
	m, own := w.moduleOf(dir)
	return w.Dir(dir, importPath), own && strings.HasPrefix(importPath+"/", m.Path+"/")
}

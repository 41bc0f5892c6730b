// Package scaffold writes a new project: a small game, with its tests, magefile and CI.
package scaffold

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"go/build"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// The template is a package that the workspace can run and test as it stands.
//
//go:generate go run ../.. stubs ./_project
//go:embed all:_project
var template embed.FS

const hosanna = "github.com/hosanna-go/hosanna/"

// Project is what to make.
type Project struct {
	Module string
	Dir    string // the default is the last element of Module
	// Go runs the go command in a directory, outside any workspace. The default is the real one.
	Go func(dir string, args ...string) error
}

// Write makes the project, with cwd as the working directory, and tells out what to do
// next. It replaces no file, and on an error it leaves nothing behind.
func (p Project) Write(cwd string, out io.Writer) error {
	if err := module.CheckImportPath(p.Module); err != nil {
		return fmt.Errorf("%w; a module's path is like example.com/game", err)
	}
	if reserved(p.Module) {
		return fmt.Errorf("the path %q has a meaning of its own in Go; use one like example.com/%[1]s", p.Module)
	}
	prefix, _, _ := module.SplitPathVersion(p.Module)
	name := path.Base(prefix)
	shown := cmp.Or(p.Dir, name)
	dir := shown
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(cwd, dir)
	}
	files, err := render(name)
	if err != nil {
		return err
	}
	// A workspace above that does not use the new module would keep it from building.
	workspace := above(dir, "go.work")
	if files["go.mod"], files["go.sum"] = nil, nil; workspace != "" {
		files["go.work"] = nil
	}
	kept, err := makeRoom(dir, files)
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "Fetching the modules.")
	if err := p.resolve(files); err != nil {
		return err
	}
	if err := create(dir, files); err != nil {
		return err
	}

	fmt.Fprintf(out, "Wrote %s into %s.\n", p.Module, shown)
	for _, name := range kept {
		fmt.Fprintf(out, "Your own %s is as it was.%s\n", name, optional[name])
	}
	if workspace != "" {
		fmt.Fprintf(out, "It has a go.work of its own. To join %s instead, delete that and run go work use.\n", workspace)
	}
	fmt.Fprint(out, "In that directory:\n\n\tgo tool mage run     # play it\n\tgo tool mage test    # test every variant\n\tgo tool mage -l      # list the other targets\n")
	return nil
}

// reserved reports whether a path is a standard package's, a pattern of the go
// command's, or main, which a test cannot import.
func reserved(path string) bool {
	if first, _, _ := strings.Cut(path, "/"); strings.Contains(first, ".") {
		return false
	}
	info, err := os.Stat(filepath.Join(build.Default.GOROOT, "src", path))
	return err == nil && info.IsDir() || slices.Contains([]string{"main", "all", "std", "tool", "work"}, path)
}

// render returns the template's files, with the project's name in place of its own.
// An import path has no character that needs an escape in any of them.
func render(name string) (map[string][]byte, error) {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' })
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	title := cmp.Or(strings.Join(words, " "), name)
	rename := strings.NewReplacer(`"Firefly"`, `"`+title+`"`, "# Firefly\n", "# "+title+"\n", "/firefly\n", "/"+name+"\n")
	files := map[string][]byte{}
	return files, fs.WalkDir(template, "_project", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := template.ReadFile(file)
		if path.Ext(file) != ".png" {
			data = []byte(rename.Replace(string(data)))
		}
		files[strings.TrimPrefix(file, "_project/")] = data
		return err
	})
}

// resolve has the go command work out go.mod, go.sum and any go.work, in a scratch copy.
func (p Project) resolve(files map[string][]byte) error {
	scratch, err := os.MkdirTemp("", "hosanna-new-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	sources := maps.Clone(files)
	maps.DeleteFunc(sources, func(_ string, data []byte) bool { return data == nil })
	if err := create(scratch, sources); err != nil {
		return err
	}
	get := []string{"get"}
	for _, m := range []string{"modules/loop", "modules/runtime", "modules/hs2d", "modules/hosts", "tools/gen", "tools/targets"} {
		get = append(get, hosanna+m+"@"+ownVersion())
	}
	commands := [][]string{
		{"mod", "init", p.Module},
		get,
		{"mod", "edit", "-tool=github.com/magefile/mage", "-tool=" + hosanna + "tools/gen"},
		{"mod", "tidy"},
		// Tidying keeps only what the template imports. With these, the game can go on to
		// import maps, sounds or shaped text without a stop to update go.mod.
		{"get", hosanna + "modules/hs2d/...@" + ownVersion(), hosanna + "modules/runtime/...@" + ownVersion()},
	}
	run := p.Go
	if run == nil {
		run = runGo
	}
	for _, args := range commands {
		if err := run(scratch, args...); err != nil {
			return fmt.Errorf("nothing was written, since %w", err)
		}
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		if files[name], err = os.ReadFile(filepath.Join(scratch, name)); err != nil {
			return err
		}
	}
	if _, wanted := files["go.work"]; wanted {
		mod, err := modfile.ParseLax("go.mod", files["go.mod"], nil)
		if err != nil {
			return err
		}
		files["go.work"] = fmt.Appendf(nil, "go %s\n\nuse .\n", mod.Go.Version)
	}
	return nil
}

func runGo(dir string, args ...string) error {
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off")
	out, err := cmd.CombinedOutput()
	if err == nil {
		return nil
	}
	if args[0] == "get" {
		out = append(out, "Hosanna's modules come from a clone: see \"Fetch the modules\" in its docs/getting-started.md."...)
	}
	return fmt.Errorf("go %s failed: %w\n%s", args[0], err, bytes.TrimSpace(out))
}

// ownVersion returns the version of this program's module, for which the template was
// written. The modules move together. A program built in a checkout has none to go by.
func ownVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" {
		return info.Main.Version
	}
	return "main"
}

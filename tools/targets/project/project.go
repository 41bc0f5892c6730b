// Package project describes a Go project to mage targets: its modules, programs,
// variants and platforms. It also runs commands there and compiles the programs.
// The targets of package targets are written with it, and yours can be.
package project

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/internal/golist"
)

// Project is the Go code in a directory and below it.
type Project struct {
	Config    Config
	Shell     Shell // runs commands in the project's directory, which is absolute
	Name      string
	Modules   []Module   // in the order of go.work, if there is one
	Platforms []Platform // those of Config, unless a target aims at others
}

// Module is one of a project's modules.
type Module struct {
	Path string
	Dir  string // from the project's directory, with slashes
}

// Open reads the project in dir. Of a workspace, it takes the modules that are in
// dir or below it.
func Open(ctx context.Context, dir string, config Config) (*Project, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	p := &Project{Config: config, Shell: Shell{dir, config.Env}, Name: config.Name}
	if len(config.Platforms) == 0 {
		p.Config.Platforms = []string{"linux/amd64", "linux/arm64", "darwin/arm64", "windows/amd64", "js/wasm"}
	}
	if p.Platforms, err = ParsePlatforms(p.Config.Platforms...); err != nil {
		return nil, err
	}
	if err := p.checkVariants(); err != nil {
		return nil, err
	}
	if err := p.findModules(ctx); err != nil {
		return nil, err
	}
	if p.Name == "" {
		p.Name = filepath.Base(dir)
		if i := slices.IndexFunc(p.Modules, func(m Module) bool { return m.Dir == "." }); i >= 0 {
			p.Name = lastElement(p.Modules[i].Path)
		}
	}
	return p, nil
}

func (p *Project) findModules(ctx context.Context) error {
	modules, err := golist.Run[Module](ctx, p.Shell, "-m")
	if err != nil {
		return err
	}
	var enclosing Module
	for _, m := range modules {
		if rel, inside := within(p.Shell.Dir, m.Dir); inside {
			p.Modules = append(p.Modules, Module{m.Path, rel})
		} else if _, around := within(m.Dir, p.Shell.Dir); around && len(m.Dir) > len(enclosing.Dir) {
			enclosing = m
		}
	}
	if enclosing.Dir != "" && !slices.ContainsFunc(p.Modules, func(m Module) bool { return m.Dir == "." }) {
		p.Modules = append(p.Modules, Module{enclosing.Path, "."})
	}
	if len(p.Modules) == 0 {
		return fmt.Errorf("the go command finds no module in %s: run go mod init, or go work use if a go.work lies above", p.Shell.Dir)
	}
	return nil
}

// within returns name as a path from dir, with slashes, if it is dir or lies below it.
func within(dir, name string) (string, bool) {
	rel, err := filepath.Rel(dir, name)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

var majorVersion = regexp.MustCompile(`/v([2-9]|[1-9]\d+)$`)

// lastElement names a package as go build does: example.com/game/v2 is game.
func lastElement(importPath string) string {
	return path.Base(majorVersion.ReplaceAllString(importPath, ""))
}

// Patterns returns the patterns that name all of the project's packages.
func (p *Project) Patterns() []string {
	patterns := make([]string, len(p.Modules))
	for i, m := range p.Modules {
		patterns[i] = "./" + path.Join(m.Dir, "...")
	}
	return patterns
}

// Owner returns the module that holds a package, or the zero Module if none does.
func (p *Project) Owner(importPath string) (owner Module) {
	for _, m := range p.Modules {
		if strings.HasPrefix(importPath+"/", m.Path+"/") && len(m.Path) > len(owner.Path) {
			owner = m
		}
	}
	return owner
}

// Path returns the absolute name of a file in the project, given with slashes.
func (p *Project) Path(elements ...string) string {
	return filepath.Join(p.Shell.Dir, filepath.FromSlash(path.Join(elements...)))
}

package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hosanna-go/hosanna/tools/targets/internal/golist"
)

// Program is one of a project's main packages.
type Program struct {
	// Name names the program's files. It is the name that go build would give it, or
	// its directory's path with dashes if another program has that name too.
	Name        string
	ImportPath  string
	Dir         string // absolute
	Title       string // never empty
	Description string
	Icon        string // absolute, or empty if there is none
	Picture     string // the same
	ID          string // as configured
	Files       []string
	Kind        Kind
	// Platforms are those that it is built for: the configured ones, less any that
	// its build constraints rule out.
	Platforms []Platform
}

const ebitengine = "github.com/hajimehoshi/ebiten/v2"

type listedPackage struct {
	ImportPath, Name, Dir string
	GoFiles, CgoFiles     []string
	Deps, Match           []string
	Error                 *struct{ Err string }
}

// Programs returns the project's programs, sorted by import path. If list is not
// empty, it returns only those that list names, separated by commas. It is an error to
// find none.
func (p *Project) Programs(ctx context.Context, list string) ([]Program, error) {
	found, err := p.findPrograms(ctx)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%s has no main package outside internal directories; Config.Packages can name one", p.Name)
	}
	namesakes := map[string]int{}
	for _, program := range found {
		namesakes[strings.ToLower(program.Name)]++
	}
	for i := range found {
		program := &found[i]
		if rel, inside := within(p.Shell.Dir, program.Dir); inside && rel != "." && namesakes[strings.ToLower(program.Name)] > 1 {
			program.Name = strings.ReplaceAll(rel, "/", "-")
		}
		if program.Title = program.Name; len(found) == 1 {
			program.Title = cmp.Or(p.Config.Name, program.Name)
		}
		if err := p.describe(program, p.Config.Programs[program.Name]); err != nil {
			return nil, fmt.Errorf("the program %s: %w", program.Name, err)
		}
	}
	if _, err := pick(found, slices.Concat(slices.Sorted(maps.Keys(p.Config.Programs)), p.Config.Site)); err != nil {
		return nil, fmt.Errorf("in the magefile's Config: %w", err)
	}
	if names := splitList(list); len(names) > 0 {
		return pick(found, names)
	}
	return found, nil
}

// Program returns the program that has a name. With no name it returns the only
// one, or else the only one with a window.
func (p *Project) Program(ctx context.Context, name string) (Program, error) {
	programs, err := p.Programs(ctx, name)
	if err != nil {
		return Program{}, err
	}
	if games := slices.DeleteFunc(slices.Clone(programs), func(g Program) bool { return g.Kind != Window }); len(games) == 1 {
		programs = games
	}
	if len(programs) > 1 {
		return Program{}, fmt.Errorf("name one program with -program=NAME: %s", names(programs))
	}
	return programs[0], nil
}

func pick(programs []Program, wanted []string) (picked []Program, err error) {
	for n, name := range wanted {
		i := slices.IndexFunc(programs, func(program Program) bool { return program.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no program %q; the project has %s", name, names(programs))
		}
		if !slices.Contains(wanted[:n], name) {
			picked = append(picked, programs[i])
		}
	}
	return picked, nil
}

func names(programs []Program) string {
	all := make([]string, len(programs))
	for i, program := range programs {
		all[i] = program.Name
	}
	return strings.Join(all, ", ")
}

// findPrograms lists the main packages on every platform that the configuration
// names, and on this one, so that they are the same for every target. Each program's
// Platforms are those where it exists.
func (p *Project) findPrograms(ctx context.Context) ([]Program, error) {
	pairs := append([]string{Host().String()}, p.Config.Platforms...)
	for _, platform := range p.Platforms {
		pairs = append(pairs, platform.String())
	}
	for _, details := range p.Config.Programs {
		pairs = append(pairs, details.Platforms...)
	}
	platforms, err := ParsePlatforms(pairs...)
	if err != nil {
		return nil, err
	}
	patterns := p.Config.Packages
	if len(patterns) == 0 {
		patterns = p.Patterns()
	}
	lists, errs := make([][]listedPackage, len(platforms)), make([]error, len(platforms))
	var listing sync.WaitGroup
	for i, platform := range platforms {
		listing.Go(func() {
			lists[i], errs[i] = golist.Run[listedPackage](ctx, platform.Shell(p.Shell), append([]string{"-e", "-tags=" + p.Tags(Variant{})}, patterns...)...)
		})
	}
	listing.Wait()

	found := map[string]Program{}
	for i, list := range lists {
		for _, pkg := range list {
			if pkg.Dir == "" && pkg.Error != nil && len(p.Config.Packages) > 0 {
				return nil, fmt.Errorf("Config.Packages has %s: %s", pkg.ImportPath, pkg.Error.Err)
			}
			if !p.isProgram(pkg) {
				continue
			}
			program, seen := found[pkg.ImportPath]
			if !seen {
				program = Program{Name: lastElement(pkg.ImportPath), ImportPath: pkg.ImportPath, Dir: pkg.Dir, Kind: Console}
			}
			if program.Platforms = append(program.Platforms, platforms[i]); slices.Contains(pkg.Deps, ebitengine) {
				program.Kind = Window
			}
			found[pkg.ImportPath] = program
		}
	}
	byPath := func(a, b Program) int { return strings.Compare(a.ImportPath, b.ImportPath) }
	return slices.SortedFunc(maps.Values(found), byPath), cmp.Or(errs...)
}

func (p *Project) isProgram(pkg listedPackage) bool {
	rel, _ := within(p.Shell.Dir, pkg.Dir)
	private := slices.ContainsFunc(strings.Split(rel, "/"), func(dir string) bool {
		return dir == "internal" || dir == "magefiles" || dir == "node_modules"
	})
	named := slices.ContainsFunc(pkg.Match, func(pattern string) bool { return !strings.Contains(pattern, "...") && pattern != "work" })
	return pkg.Name == "main" && len(pkg.GoFiles)+len(pkg.CgoFiles) > 0 && (named || !private)
}

// describe applies the details, and the defaults that stand in for them.
func (p *Project) describe(program *Program, d Details) (err error) {
	if slices.Equal(program.Platforms, []Platform{Browser()}) {
		program.Kind = Window
	}
	program.Kind, program.Title = cmp.Or(d.Kind, program.Kind), cmp.Or(d.Title, program.Title)
	program.Description, program.ID, program.Files = d.Description, d.ID, d.Files

	wanted := slices.DeleteFunc(slices.Clone(p.Platforms), func(platform Platform) bool { return platform == Browser() && program.Kind == Console })
	if len(d.Platforms) > 0 {
		if wanted, err = ParsePlatforms(d.Platforms...); err != nil {
			return err
		}
	}
	program.Platforms = slices.DeleteFunc(wanted, func(platform Platform) bool { return !slices.Contains(program.Platforms, platform) })

	for _, icon := range []string{p.Path("icon.png"), filepath.Join(program.Dir, "icon.png")} {
		if _, err := os.Stat(icon); err == nil {
			program.Icon = icon
		}
	}
	return errors.Join(p.locate(&program.Icon, d.Icon), p.locate(&program.Picture, d.Picture))
}

// locate sets *file to the absolute name of a configured file, which must exist.
func (p *Project) locate(file *string, configured string) error {
	if configured == "" {
		return nil
	}
	*file = p.Path(configured)
	_, err := os.Stat(*file)
	return err
}

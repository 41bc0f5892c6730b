// Package lint runs go vet, golangci-lint and the generator's checks on a project.
package lint

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hosanna-go/hosanna/tools/targets/internal/golist"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

const golangciVersion = "v2.15.0"

// Run checks every variant, then the packages that have files for the browser alone,
// the stubs and the gameplay. It reports all that it finds before it fails.
func Run(ctx context.Context, p *project.Project, out io.Writer) error {
	golangci, err := installGolangci(ctx, p, out)
	if err != nil {
		return err
	}
	var findings error
	check := func(name string, sh project.Shell, tags string, packages []string) {
		fmt.Fprintf(out, "linting %s\n", name)
		findings = errors.Join(findings, sh.Run(ctx, "go", append([]string{"vet", "-tags=" + tags}, packages...)...))
		if golangci != "" {
			findings = errors.Join(findings, sh.Run(ctx, golangci, append([]string{"run", "--build-tags=" + tags}, packages...)...))
		}
	}
	for _, variant := range p.Variants() {
		check(variant.Name, p.Shell, p.Tags(variant, p.Config.LintTags...), p.Patterns())
	}
	if slices.Contains(p.Platforms, project.Browser()) {
		tags := p.Tags(project.Variant{}, p.Config.LintTags...)
		packages, err := browserPackages(ctx, p, tags)
		if findings = errors.Join(findings, err); len(packages) > 0 {
			check(project.Browser().String(), project.Browser().Shell(p.Shell), tags, packages)
		}
	}
	fmt.Fprintln(out, "checking the stubs")
	findings = errors.Join(findings, p.Gen(ctx, "check"))
	fmt.Fprintln(out, "vetting the gameplay")
	return errors.Join(findings, p.Gen(ctx, "vet", p.Config.Packages...))
}

// browserPackages returns the directories of the packages that have a file which is
// compiled for the browser and not for this machine.
func browserPackages(ctx context.Context, p *project.Project, tags string) (dirs []string, err error) {
	type listed struct {
		Dir                                string
		GoFiles, TestGoFiles, XTestGoFiles []string
	}
	seen := map[string]bool{}
	for _, platform := range []project.Platform{project.Host(), project.Browser()} {
		packages, err := golist.Run[listed](ctx, platform.Shell(p.Shell), append([]string{"-e", "-find", "-tags=" + tags}, p.Patterns()...)...)
		if err != nil {
			return nil, err
		}
		for _, pkg := range packages {
			for _, name := range slices.Concat(pkg.GoFiles, pkg.TestGoFiles, pkg.XTestGoFiles) {
				if file := filepath.Join(pkg.Dir, name); platform == project.Host() {
					seen[file] = true
				} else if !seen[file] {
					dirs = append(dirs, pkg.Dir)
				}
			}
		}
	}
	return slices.Compact(dirs), nil
}

// installGolangci builds the linter once, into the user's cache, and returns its
// file. A project with no .golangci file does without it. It is not a Go tool of the
// project because its hundreds of requirements would join the project's.
func installGolangci(ctx context.Context, p *project.Project, out io.Writer) (string, error) {
	if settings, err := fs.Glob(os.DirFS(p.Path()), ".golangci.*"); len(settings) == 0 {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "hosanna", "golangci-lint-"+golangciVersion)
	program := filepath.Join(dir, project.Host().Executable("golangci-lint"))
	if p.Shell.Quiet(ctx, program, "version") == nil {
		return program, nil
	}
	fmt.Fprintf(out, "installing golangci-lint %s\n", golangciVersion)
	return program, project.Host().Shell(p.Shell).With("GOBIN="+dir).Quiet(ctx, "go", "install", "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@"+golangciVersion)
}

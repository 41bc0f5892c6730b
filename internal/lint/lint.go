// Package lint runs go vet, golangci-lint and the stub check on the workspace.
package lint

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/hosanna-go/hosanna/internal/build"
	"github.com/hosanna-go/hosanna/internal/workspace"
)

const golangciVersion = "v2.15.0"

// Run checks every variant, with the magefile and the end-to-end tests, and
// then the browser's build. It reports all that it finds before it fails.
func Run(ctx context.Context, sh workspace.Shell, out io.Writer) error {
	golangci, err := installGolangci(ctx, sh, out)
	if err != nil {
		return err
	}
	modules, err := workspace.Modules(sh.Dir)
	if err != nil {
		return err
	}
	var everything []string // golangci-lint does not know the pattern "work"
	for _, module := range modules {
		everything = append(everything, "./"+string(module)+"/...")
	}

	var findings error
	check := func(name string, sh workspace.Shell, tags string, packages []string) {
		fmt.Fprintf(out, "linting %s\n", name)
		findings = errors.Join(findings,
			sh.Run(ctx, "go", append([]string{"vet", "-tags=" + tags}, packages...)...),
			sh.Run(ctx, golangci, append([]string{"run", "--build-tags=" + tags}, packages...)...))
	}
	for _, variant := range workspace.Variants() {
		check(variant.Name, sh, variant.With("mage", "e2e"), everything)
	}
	check(build.Browser().String(), build.Browser().Shell(sh), "e2e", []string{"./modules/loop/...", "./modules/hosts/..."})

	fmt.Fprintln(out, "checking the stubs")
	return errors.Join(findings, sh.Run(ctx, "go", "run", "./tools/gen", "check", "work"))
}

// installGolangci builds the linter once, into the user's cache. It is not a Go
// tool of the workspace because its hundreds of requirements would join ours.
func installGolangci(ctx context.Context, sh workspace.Shell, out io.Writer) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "hosanna", "golangci-lint-"+golangciVersion)
	program := filepath.Join(dir, "golangci-lint")
	if sh.Quiet(ctx, program, "version") == nil {
		return program, nil
	}
	fmt.Fprintf(out, "installing golangci-lint %s\n", golangciVersion)
	return program, sh.With("GOBIN="+dir).Quiet(ctx, "go", "install", "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@"+golangciVersion)
}

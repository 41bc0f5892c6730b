//go:build mage

// Run these targets from the repository's root, as go tool mage TARGET.
// Build is short for build:all, and verify for verify:variants.
package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/magefile/mage/mg"

	"github.com/hosanna-go/hosanna/internal/build"
	"github.com/hosanna-go/hosanna/internal/demo"
	"github.com/hosanna-go/hosanna/internal/install"
	"github.com/hosanna-go/hosanna/internal/lint"
	"github.com/hosanna-go/hosanna/internal/pin"
	"github.com/hosanna-go/hosanna/internal/suite"
	"github.com/hosanna-go/hosanna/internal/verify"
	"github.com/hosanna-go/hosanna/internal/web"
	"github.com/hosanna-go/hosanna/internal/workspace"
)

// Aliases gives a namespace's main target the namespace's own name.
var Aliases = map[string]any{"build": Build.All, "verify": Verify.Variants}

// root is a shell in the repository's root, where mage runs its targets.
func root() workspace.Shell {
	dir, err := os.Getwd()
	if err != nil {
		panic(err)
	}
	return workspace.Shell{Dir: dir}
}

// Demo plays the shooter, or with no display records it into out/.
func Demo(ctx context.Context) error { return demo.Run(ctx, root(), os.Stdout) }

// Test runs the tests of every module in every variant.
func Test(ctx context.Context) error {
	return suite.Run(ctx, root(), os.Stdout, workspace.Variants(), "work")
}

// Race runs the tests under the race detector; it needs a C compiler.
func Race(ctx context.Context) error { return suite.Race(ctx, root(), os.Stdout) }

// E2e plays the games in a real window and a browser; it needs Xvfb, xdotool, ImageMagick, Chromium and Node.
func E2e(ctx context.Context) error {
	mg.CtxDeps(ctx, Build.Web)
	return suite.EndToEnd(ctx, root(), os.Stdout)
}

// Lint runs go vet and golangci-lint in every variant, and checks the stubs.
func Lint(ctx context.Context) error { return lint.Run(ctx, root(), os.Stdout) }

// Generate rewrites the stubs, the variant constants, the assembly and the art.
func Generate(ctx context.Context) error {
	if err := root().Run(ctx, "go", "run", "./tools/gen", "stubs", "work"); err != nil {
		return err
	}
	return root().Run(ctx, "go", "generate", "work")
}

// Bench measures each feature beside its peer, into out/bench.json.
func Bench(
	ctx context.Context,
	run *string, // only the cases whose names match this regular expression
	list *bool, // name the cases and measure nothing
) error {
	args := []string{"run", "./tools/bench"}
	if run != nil {
		args = append(args, "-run", *run)
	}
	if list != nil && *list {
		args = append(args, "-list")
	}
	return root().Run(ctx, "go", args...)
}

// Web builds both games for the browser and serves them on loopback.
func Web(ctx context.Context) error { return web.Serve(ctx, root(), os.Stdout) }

// Tidy runs go mod tidy in every module.
func Tidy(ctx context.Context) error { return pin.Tidy(ctx, root()) }

// Pin makes each module require its siblings as they are committed.
func Pin(ctx context.Context) error { return pin.Update(ctx, root(), os.Stdout) }

// Dist packs the committed modules into dist/proxy, a file GOPROXY.
func Dist(ctx context.Context) error {
	return pin.Dist(ctx, root(), os.Stdout, filepath.Join(root().Dir, "dist", "proxy"))
}

// Release commits and tags the modules at a version, and pushes nothing.
func Release(ctx context.Context, version string) error {
	return pin.Release(ctx, root(), os.Stdout, version)
}

// Build holds the targets that compile the examples into dist/.
type Build mg.Namespace

// All builds every variant of the examples, and the static site.
func (b Build) All(ctx context.Context) error {
	if err := b.Web(ctx); err != nil {
		return err
	}
	return build.Examples(ctx, root(), os.Stdout, workspace.Variants())
}

// Release builds the examples with no tags, stripped.
func (Build) Release(ctx context.Context) error {
	return build.Examples(ctx, root(), os.Stdout, workspace.Named("release"))
}

// Dev builds the examples with hosanna_dev.
func (Build) Dev(ctx context.Context) error {
	return build.Examples(ctx, root(), os.Stdout, workspace.Named("dev"))
}

// Telemetry builds the examples with hosanna_telemetry.
func (Build) Telemetry(ctx context.Context) error {
	return build.Examples(ctx, root(), os.Stdout, workspace.Named("telemetry"))
}

// Matrix builds every variant for every supported platform.
func (Build) Matrix(ctx context.Context) error {
	return build.Matrix(ctx, root(), os.Stdout, build.Platforms(), workspace.Variants())
}

// Web builds both games into dist/web, ready for a static host.
func (Build) Web(ctx context.Context) error { return web.Build(ctx, root(), os.Stdout) }

// Verify holds the targets that prove the project's claims.
type Verify mg.Namespace

// Variants proves on the built shooter that a release pays nothing for gated code.
func (Verify) Variants(ctx context.Context) error { return verify.Run(ctx, root().Dir, os.Stdout) }

// Install uses each module from outside the repository, from git and from zips.
func (Verify) Install(ctx context.Context) error { return install.Verify(ctx, root(), os.Stdout) }

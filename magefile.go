//go:build mage

// Run these targets from the repository's root, as go tool mage TARGET.
package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/magefile/mage/mg"

	"github.com/hosanna-go/hosanna/internal/checks"
	"github.com/hosanna-go/hosanna/internal/demo"
	"github.com/hosanna-go/hosanna/internal/install"
	"github.com/hosanna-go/hosanna/internal/pin"
	"github.com/hosanna-go/hosanna/internal/verify"
	"github.com/hosanna-go/hosanna/tools/targets" //mage:import
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

func init() {
	targets.Configure(targets.Config{
		Name:     "Hosanna games",
		Packages: []string{"./examples/..."},
		LintTags: []string{"mage", "e2e"},
		Site:     []string{"shooter", "platformer", "survivors"},
		Programs: map[string]targets.Details{
			"shooter":    {Description: "Arrows move, Space fires, P pauses."},
			"platformer": {Description: "Arrows run, Space jumps, P pauses."},
			"survivors":  {Description: "WASD or the arrows walk, Space or Enter dashes and talks, P pauses."},
		},
	})
	targets.AddProofs(verify.Engine(root(), os.Stdout))
}

// root is a shell in the repository's root, where mage runs its targets.
func root() project.Shell {
	dir, err := os.Getwd()
	if err != nil {
		panic(err)
	}
	return project.Shell{Dir: dir}
}

// Demo plays the shooter, or with no display records it into out/.
func Demo(ctx context.Context) error { return demo.Run(ctx, root(), os.Stdout) }

// Race runs the tests under the race detector; it needs a C compiler.
func Race(ctx context.Context) error {
	p, err := targets.Open(ctx)
	if err != nil {
		return err
	}
	return checks.Race(ctx, *p, os.Stdout)
}

// E2e plays the games in a real window, in a browser and on arm64; it needs Xvfb, xdotool, ImageMagick, Chromium, Node and qemu-user.
func E2e(ctx context.Context) error {
	mg.CtxDeps(ctx, targets.BUILD.Web)
	p, err := targets.Open(ctx)
	if err != nil {
		return err
	}
	return checks.EndToEnd(ctx, *p, os.Stdout)
}

// Bench measures each feature beside its peer, into out/bench.json.
func Bench(
	ctx context.Context,
	run *string, // only the cases whose names match this regular expression
	list *bool, // name the cases and measure nothing
	wasm *bool, // run them as WebAssembly, in Node
) error {
	args := []string{"run", "./tools/bench"}
	if wasm != nil && *wasm {
		args = append(args, "-wasm")
	}
	if run != nil {
		args = append(args, "-run", *run)
	}
	if list != nil && *list {
		args = append(args, "-list")
	}
	return root().Run(ctx, "go", args...)
}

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

// Verify holds verify:install, beside the imported target verify.
type Verify mg.Namespace

// Install uses each module from outside the repository, from git and from zips.
func (Verify) Install(ctx context.Context) error { return install.Verify(ctx, root(), os.Stdout) }

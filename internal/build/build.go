// Package build compiles the examples into dist/GOOS-GOARCH/VARIANT/.
package build

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/hosanna-go/hosanna/internal/workspace"
)

// Platform is a GOOS and a GOARCH.
type Platform struct{ OS, Arch string }

// Browser is the platform of the web build.
func Browser() Platform { return Platform{"js", "wasm"} }

func (p Platform) String() string { return p.OS + "-" + p.Arch }

// Shell returns sh with the go command aimed at p.
func (p Platform) Shell(sh workspace.Shell) workspace.Shell {
	return sh.With("GOOS="+p.OS, "GOARCH="+p.Arch)
}

// Platforms returns the platforms that the project supports.
func Platforms() []Platform {
	return []Platform{{"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "arm64"}, {"windows", "amd64"}, Browser()}
}

// Compile builds packages into out, a file or an existing directory. The
// binaries hold no local path, and a release is stripped.
func Compile(ctx context.Context, sh workspace.Shell, variant workspace.Variant, out string, packages ...string) error {
	args := []string{"build", "-trimpath", "-tags=" + variant.Tags, "-o", out}
	if variant.Tags == "" {
		args = append(args, "-ldflags=-s -w")
	}
	return sh.Run(ctx, "go", append(args, packages...)...)
}

// Examples builds the variants of every example for the platform that the go
// command is set to, and prints their sizes.
func Examples(ctx context.Context, sh workspace.Shell, out io.Writer, variants []workspace.Variant) error {
	env, err := sh.Output(ctx, "go", "env", "GOOS", "GOARCH")
	if err != nil {
		return err
	}
	goos, goarch, _ := strings.Cut(env, "\n")
	return Matrix(ctx, sh, out, []Platform{{goos, goarch}}, variants)
}

// Matrix builds the variants of every example for each platform, and prints
// their sizes.
func Matrix(ctx context.Context, sh workspace.Shell, out io.Writer, platforms []Platform, variants []workspace.Variant) error {
	examples, err := examplePackages(sh.Dir)
	if err != nil {
		return err
	}
	for _, platform := range platforms {
		for _, variant := range variants {
			dir := directory(sh.Dir, platform, variant)
			fmt.Fprintf(out, "building dist/%s/%s\n", platform, variant.Name)
			if err := os.MkdirAll(dir, 0o755); err != nil {
				return err
			}
			if err := Compile(ctx, platform.Shell(sh), variant, dir, examples...); err != nil {
				return err
			}
		}
	}
	return printSizes(out, sh.Dir, platforms, variants)
}

// examplePackages returns the examples' programs, and not the tools below them.
func examplePackages(root string) ([]string, error) {
	packages, err := fs.Glob(os.DirFS(root), "examples/*/main.go")
	for i, file := range packages {
		packages[i] = "./" + path.Dir(file)
	}
	return packages, err
}

func directory(root string, p Platform, v workspace.Variant) string {
	return filepath.Join(root, "dist", p.String(), v.Name)
}

func printSizes(out io.Writer, root string, platforms []Platform, variants []workspace.Variant) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprint(table, "\nplatform\tprogram")
	for _, variant := range variants {
		fmt.Fprint(table, "\t", variant.Name)
	}
	for _, platform := range platforms {
		programs, err := os.ReadDir(directory(root, platform, variants[0]))
		if err != nil {
			return err
		}
		for _, program := range programs {
			fmt.Fprintf(table, "\n%s\t%s", platform, program.Name())
			for _, variant := range variants {
				if info, err := os.Stat(filepath.Join(directory(root, platform, variant), program.Name())); err == nil {
					fmt.Fprintf(table, "\t%4.1f MB", float64(info.Size())/1e6)
				} else {
					fmt.Fprint(table, "\t-")
				}
			}
		}
	}
	fmt.Fprintln(table)
	return table.Flush()
}

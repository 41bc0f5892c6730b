package targets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/magefile/mage/mg"

	"github.com/hosanna-go/hosanna/tools/targets/internal/matrix"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Build compiles every variant for this machine, into dist/GOOS-GOARCH/VARIANT. With
// no flag it builds the web site too.
func Build(
	ctx context.Context,
	program *string, // only these programs, separated by commas
	variant *string, // only this variant
	platform *string, // for these GOOS/GOARCH pairs instead, separated by commas
) error {
	p, err := openChecked(ctx)
	if err != nil {
		return err
	}
	env, err := p.Shell.Output(ctx, "go", "env", "GOOS", "GOARCH")
	if err != nil {
		return err
	}
	platforms := cmp.Or(value(platform), strings.Join(strings.Fields(env), "/"))
	if err := compile(ctx, p, value(program), value(variant), platforms); err != nil || program != nil || variant != nil || platform != nil {
		return err
	}
	if _, err := buildSite(ctx, p, "", ""); !errors.Is(err, errNoPage) {
		return err
	}
	return nil
}

// BUILD is the namespace of the targets build:release, build:web and so on. It is in
// capitals only because the name Build is taken; mage ignores case.
type BUILD mg.Namespace

// Release compiles the programs with no gated feature, stripped.
func (BUILD) Release(ctx context.Context) error { return Build(ctx, nil, new("release"), nil) }

// Dev compiles the programs with hosanna_dev.
func (BUILD) Dev(ctx context.Context) error { return Build(ctx, nil, new("dev"), nil) }

// Telemetry compiles the programs with hosanna_telemetry.
func (BUILD) Telemetry(ctx context.Context) error { return Build(ctx, nil, new("telemetry"), nil) }

// Matrix compiles every variant for every platform, and prints the sizes.
func (BUILD) Matrix(
	ctx context.Context,
	program *string, // only these programs, separated by commas
	variant *string, // only this variant
) error {
	p, err := openChecked(ctx)
	if err != nil {
		return err
	}
	return advise(compile(ctx, p, value(program), value(variant), ""))
}

// compile builds what three flags select. An empty one selects all that the project has.
func compile(ctx context.Context, p *project.Project, programs, variant, platforms string) error {
	variants, err := variantsOf(p, variant)
	if err != nil {
		return err
	}
	rows, err := rowsOf(ctx, p, programs, platforms)
	if err != nil {
		return err
	}
	return matrix.Build(ctx, p, os.Stdout, rows, variants)
}

// openChecked is Open for a target whose results may be shipped.
func openChecked(ctx context.Context) (*project.Project, error) {
	p, err := Open(ctx)
	if err != nil {
		return nil, err
	}
	return p, p.CheckStubs(ctx)
}

// advise adds the way out to a failure on one of many platforms.
func advise(err error) error {
	if _, failed := errors.AsType[*exec.ExitError](err); !failed {
		return err
	}
	return fmt.Errorf("%w\nIf a program is not meant for a platform, say so in a build constraint or in Details.Platforms", err)
}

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
// no flag it builds the site too.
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
	variants, err := variantsOf(p, value(variant))
	if err != nil {
		return err
	}
	env, err := p.Shell.Output(ctx, "go", "env", "GOOS", "GOARCH")
	if err != nil {
		return err
	}
	rows, err := rowsOf(ctx, p, value(program), cmp.Or(value(platform), strings.Join(strings.Fields(env), "/")))
	if err != nil {
		return err
	}
	if err := matrix.Build(ctx, p, os.Stdout, rows, variants); err != nil || program != nil || variant != nil || platform != nil {
		return err
	}
	if _, err := buildSite(ctx, p, "", ""); !errors.Is(err, errNoPage) {
		return err
	}
	return nil
}

// BUILD holds the targets build:release and so on. Mage ignores the case of a name,
// and the capitals leave Build free for the target of that name.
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
	variants, err := variantsOf(p, value(variant))
	if err != nil {
		return err
	}
	rows, err := rowsOf(ctx, p, value(program), "")
	if err != nil {
		return err
	}
	return advise(matrix.Build(ctx, p, os.Stdout, rows, variants))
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

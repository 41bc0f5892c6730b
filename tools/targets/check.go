package targets

import (
	"context"
	"os"

	"github.com/hosanna-go/hosanna/tools/targets/internal/lint"
	"github.com/hosanna-go/hosanna/tools/targets/project"
	"github.com/hosanna-go/hosanna/tools/targets/suite"
)

// Test runs the tests in every variant, and sums them up in a table.
func Test(
	ctx context.Context,
	variant *string, // only this variant
	run *string, // only the tests whose names match this regular expression
) error {
	p, err := Open(ctx)
	if err != nil {
		return err
	}
	variants, err := variantsOf(p, value(variant))
	if err != nil {
		return err
	}
	args := p.Patterns()
	if run != nil {
		args = append([]string{"-run=" + *run}, args...)
	}
	return p.BlameStubs(ctx, suite.Run(ctx, p, os.Stdout, variants, args...))
}

// Lint vets every variant, and checks the stubs and the gameplay. A project that has
// a .golangci file gets golangci-lint too.
func Lint(ctx context.Context) error {
	p, err := Open(ctx)
	if err != nil {
		return err
	}
	return lint.Run(ctx, p, os.Stdout)
}

// Generate rewrites the stubs of gated code, and runs go generate.
func Generate(ctx context.Context) error {
	p, err := Open(ctx)
	if err != nil {
		return err
	}
	// The stubs come first, since a generator may import a gated package.
	if err := p.Gen(ctx, "stubs"); err != nil {
		return err
	}
	return project.Host().Shell(p.Shell).Run(ctx, "go", append([]string{"generate", "-tags=" + p.Tags(Variant{})}, p.Patterns()...)...)
}

// variantsOf returns the variant that has a name, or all of them if it is empty.
func variantsOf(p *project.Project, name string) ([]Variant, error) {
	if name == "" {
		return p.Variants(), nil
	}
	v, err := p.Variant(name)
	return []Variant{v}, err
}

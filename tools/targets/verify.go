package targets

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/hosanna-go/hosanna/tools/targets/project"
	"github.com/hosanna-go/hosanna/tools/targets/verify"
)

// Verify checks that no variant contains a gated feature that it should lack.
func Verify(
	ctx context.Context,
	program *string, // only these programs, separated by commas
	platform *string, // for these GOOS/GOARCH pairs, instead of each program's first
) error {
	p, err := Open(ctx)
	if err != nil {
		return err
	}
	rows, err := rowsOf(ctx, p, value(program), value(platform))
	if err != nil {
		return err
	}
	var programs []project.Program
	for _, row := range rows {
		if platform != nil || !slices.ContainsFunc(programs, func(p project.Program) bool { return p.Name == row.Program.Name }) {
			row.Program.Platforms = []project.Platform{row.Platform}
			programs = append(programs, row.Program)
		}
	}
	// The proofs run even so, to show what an edited twin has let in.
	return errors.Join(verify.Run(ctx, p, os.Stdout, programs, provers...), p.CheckStubs(ctx))
}

var provers []verify.Prover

// AddProofs adds checks of your own to [Verify]. Call it from the magefile's init
// function.
func AddProofs(prover verify.Prover) { provers = append(provers, prover) }

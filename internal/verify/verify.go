// Package verify adds the engine's own proofs to the verify target: the features that
// the manual names, the stubs that are left, what a frame calls, and that gameplay
// holds no fused multiply-add.
package verify

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/project"
	"github.com/hosanna-go/hosanna/tools/targets/verify"
)

const (
	game  = "./examples/shooter"
	probe = "./internal/verify/testdata/probe"
)

type proof = verify.Proof

func newProof(claim string, against []string, control string, fired []string) proof {
	return proof{Claim: claim, Against: against, Control: control, Fired: fired}
}

// lab is where the proofs build.
type lab struct{ host, linux project.Shell }

// Engine returns the prover for the repository that sh is in. It makes its proofs when
// the shooter is verified for Linux on amd64, as it is by default.
func Engine(sh project.Shell, out io.Writer) verify.Prover {
	linux := project.Platform{OS: "linux", Arch: "amd64"}
	l := lab{sh, linux.Shell(sh).With("GOAMD64=v1")}
	return func(ctx context.Context, program project.Program, binaries []*verify.Binary) ([]proof, error) {
		if program.Name != path.Base(game) || program.Platforms[0] != linux {
			return nil, nil
		}
		fmt.Fprintln(out, "measuring the stub types")
		sizes, stubTypes, err := l.sizes(ctx)
		if err != nil {
			return nil, err
		}
		proofs, err := binaryProofs(binaries, stubTypes)
		if err != nil {
			return nil, err
		}
		proofs = append(proofs, sizes...)
		for _, step := range []struct {
			doing string
			run   func(context.Context) ([]proof, error)
		}{
			{"compiling a function with and without instrumentation", l.instructions},
			{"counting the clock reads of a running game", l.clockReads},
			{"compiling the frame's code with GOAMD64=v3", l.frameCode},
		} {
			fmt.Fprintln(out, step.doing)
			more, err := step.run(ctx)
			if err != nil {
				return nil, err
			}
			proofs = append(proofs, more...)
		}
		return proofs, nil
	}
}

// named returns the variant of that name.
func named(name string) project.Variant {
	return project.Standard()[slices.IndexFunc(project.Standard(), func(v project.Variant) bool { return v.Name == name })]
}

// list runs go list with a template and returns its lines that are not empty.
func (l lab) list(ctx context.Context, v project.Variant, template string, args ...string) ([]string, error) {
	out, err := l.linux.Output(ctx, "go", append([]string{"list", "-tags=" + v.Tags, "-f", template}, args...)...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == '\n' || r == '\r' }), err
}

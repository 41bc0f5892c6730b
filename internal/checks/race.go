// Package checks runs this repository's slower tests: under the race detector, and
// in a real window and a browser.
package checks

import (
	"context"
	"io"

	"github.com/hosanna-go/hosanna/internal/workspace"
	"github.com/hosanna-go/hosanna/tools/targets/project"
	"github.com/hosanna-go/hosanna/tools/targets/suite"
)

// Race runs the tests under the race detector, which needs a C compiler, in the
// variant that holds all of the code. It leaves out the games, which start no
// goroutines and whose long plays take minutes there, and the benchmarks.
func Race(ctx context.Context, p project.Project, out io.Writer) error {
	full, err := p.Variant("dev-telemetry")
	if err != nil {
		return err
	}
	p.Shell = p.Shell.With("CGO_ENABLED=1")
	return suite.Run(ctx, &p, out, []project.Variant{full}, "-race", "-short",
		workspace.Prefix+"/modules/...", "./tools/gen/...", "./tools/targets/internal/matrix", "./examples/tickserver/...")
}

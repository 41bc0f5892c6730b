// Package suite runs the workspace's tests in several variants and sums them up.
package suite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/hosanna-go/hosanna/internal/workspace"
)

// Run runs go test with args, which end in the packages, once for each variant.
// It prints the output of whatever fails, and then a table.
func Run(ctx context.Context, sh workspace.Shell, out io.Writer, variants []workspace.Variant, args ...string) error {
	modules, err := workspace.Modules(sh.Dir)
	if err != nil {
		return err
	}
	var failures error
	columns := make([]column, len(variants))
	for i, variant := range variants {
		fmt.Fprintf(out, "testing %s\n", variant.Name)
		// The lint target vets every variant, so go test need not.
		cmd := sh.Command(ctx, "go", append([]string{"test", "-json", "-vet=off", "-tags=" + variant.Tags}, args...)...)
		cmd.Stderr = os.Stderr
		events, err := cmd.StdoutPipe()
		if err != nil {
			return err
		}
		if err := cmd.Start(); err != nil {
			return err
		}
		columns[i].name = variant.Name
		columns[i].tallies, err = tallyEvents(events, modules, out)
		if err = errors.Join(err, cmd.Wait()); err != nil {
			failures = errors.Join(failures, fmt.Errorf("the %s tests failed: %w", variant.Name, err))
		}
	}
	return errors.Join(failures, printTable(out, modules, columns))
}

// Race runs the tests under the race detector, which needs a C compiler, in the
// variant that holds all of the code. It leaves out the games, which start no
// goroutines and whose long plays take minutes there, and the benchmarks.
func Race(ctx context.Context, sh workspace.Shell, out io.Writer) error {
	return Run(ctx, sh.With("CGO_ENABLED=1"), out, workspace.Named("dev-telemetry"), "-race", "-short",
		workspace.Prefix+"/modules/...", "./tools/gen/...", "./examples/tickserver/...")
}

// Package suite runs a project's tests in several variants and sums them up.
package suite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Run runs go test with args, which end in the packages, once for each variant.
// It prints the output of whatever fails, and then a table. A -run= that no test matches
// is a failure.
func Run(ctx context.Context, p *project.Project, out io.Writer, variants []project.Variant, args ...string) error {
	var failures error
	columns := make([]column, len(variants))
	for i, variant := range variants {
		fmt.Fprintf(out, "testing %s\n", variant.Name)
		// The lint target vets every variant, so go test need not.
		cmd := p.Shell.Command(ctx, "go", append([]string{"test", "-json", "-vet=off", "-tags=" + p.Tags(variant)}, args...)...)
		cmd.Stderr = os.Stderr
		events, err := cmd.StdoutPipe()
		if err != nil {
			return err
		}
		if err := cmd.Start(); err != nil {
			return err
		}
		columns[i].name = variant.Name
		columns[i].tallies, err = tallyEvents(events, p, out)
		if err = errors.Join(err, cmd.Wait()); err != nil {
			failures = errors.Join(failures, fmt.Errorf("the %s tests failed: %w", variant.Name, err))
		}
	}
	if i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-run=") }); i >= 0 && failures == nil && !ranAny(columns) {
		return fmt.Errorf("no test matches %s", args[i])
	}
	return errors.Join(failures, printTable(out, p.Modules, columns))
}

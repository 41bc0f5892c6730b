// Package suite runs a project's tests in several variants and sums them up.
package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

const (
	// gcPercent is GOGC unless that is set. At Go's default, the compiler and the linker
	// spend about a quarter of their time collecting garbage.
	gcPercent = "400"
	// longestCommand is a little less than Windows allows.
	longestCommand = 30_000
)

// Run runs go test once for each variant. Args are its flags, each as one argument
// with =, and then its packages. Run prints the output of whatever fails, and then a
// table of results. It fails if -run matches no test.
//
// A package is skipped in a variant if it, its tests and all that they import consist
// of the same files as in an earlier variant. If it has no tests in that variant, only
// its own files count.
func Run(ctx context.Context, p *project.Project, out io.Writer, variants []project.Variant, args ...string) error {
	var failures error
	columns := make([]column, len(variants))
	flags := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	patterns, done := args[len(flags):], tested{}
	for i, variant := range variants {
		columns[i].name = variant.Name
		packages, note := patterns, ""
		if len(variants) > 1 {
			fresh, others, err := done.fresh(ctx, p, variant, patterns)
			if err != nil {
				return err
			}
			if len(others) > 0 && len(strings.Join(fresh, " ")) < longestCommand {
				packages, note = fresh, fmt.Sprintf(" (%d of %d packages differ from earlier variants)", len(fresh), len(fresh)+len(others))
				columns[i].spared = sparedModules(p, others)
			}
		}
		if fmt.Fprintf(out, "testing %s%s\n", variant.Name, note); len(packages) == 0 {
			continue
		}
		// The lint target vets every variant, so go test need not.
		test := []string{"test", "-json", "-vet=off", "-tags=" + p.Tags(variant)}
		cmd := p.Shell.With("GOGC="+cmp.Or(os.Getenv("GOGC"), gcPercent)).Command(ctx, "go", slices.Concat(test, flags, packages)...)
		cmd.Stderr = os.Stderr
		events, err := cmd.StdoutPipe()
		if err != nil {
			return err
		}
		if err := cmd.Start(); err != nil {
			return err
		}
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

// Package verify proves that a build pays nothing for the gated features that it
// lacks, and that gameplay holds no fused multiply-add.
//
// Every proof looks for something that must not be there. It also looks in a
// control, where that thing is, and fails if it finds nothing: a proof that has
// gone blind does not pass.
//
// What is inspected is built for linux/amd64, whatever the host.
package verify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

const (
	game  = "./examples/shooter"
	probe = "./internal/verify/testdata/probe"
)

// proof is a claim, with what was found against it and in its control.
type proof struct {
	claim   string
	against []string
	control string   // where the same search must find something
	fired   []string // what it found there
}

// lab is where the proofs build.
type lab struct {
	host, linux project.Shell
	scratch     string
}

// Run makes all the proofs for the repository at root, and prints a line for each.
func Run(ctx context.Context, root string, out io.Writer) error {
	scratch, err := os.MkdirTemp("", "hosanna-verify")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	host := project.Shell{Dir: root}
	l := lab{host, host.With("GOOS=linux", "GOARCH=amd64", "GOAMD64=v1"), scratch}

	var proofs []proof
	for _, step := range []struct {
		doing string
		run   func(context.Context) ([]proof, error)
	}{
		{"building the shooter in four variants", l.binaries},
		{"measuring the stub types", l.sizes},
		{"compiling a function with and without instrumentation", l.instructions},
		{"counting the clock reads of a running game", l.clockReads},
		{"compiling the frame's code with GOAMD64=v3", l.frameCode},
	} {
		fmt.Fprintln(out, step.doing)
		more, err := step.run(ctx)
		if err != nil {
			return err
		}
		proofs = append(proofs, more...)
	}
	return report(out, proofs)
}

func report(out io.Writer, proofs []proof) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprint(table, "\nresult\tclaim\tfound\tcontrol\tfound\n")
	var failures []error
	for _, p := range proofs {
		result := "ok"
		if len(p.against) > 0 {
			result = "FAIL"
			failures = append(failures, fmt.Errorf("it is not true that %s:\n\t%s", p.claim, strings.Join(p.against, "\n\t")))
		}
		if len(p.fired) == 0 {
			result = "FAIL"
			failures = append(failures, fmt.Errorf("the proof that %s finds nothing in its control (%s), so it proves nothing", p.claim, p.control))
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\t%d\n", result, p.claim, len(p.against), p.control, len(p.fired))
	}
	return errors.Join(append(failures, table.Flush())...)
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

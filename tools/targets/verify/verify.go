// Package verify inspects a program's executables to check that no variant contains
// anything of a gated feature that it should lack.
//
// It compares each variant with every one that has more features. A feature consists
// of gated files, guarded blocks, and the declarations and imports that only those
// use. It leaves instructions, symbols, strings and imports in the build that has it,
// which serves as the control. The check passes if the other build has none of the
// traces that the same search finds in the control.
package verify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/hosanna-go/hosanna/tools/targets/internal/matrix"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Proof is the result of checking one claim. It fails if there is any evidence against
// the claim. It also fails if the search found nothing in the control, since such a
// search may simply not work.
type Proof struct {
	Claim   string
	Against []string // the evidence that it is false
	Control string   // names the build in which the same search must find something
	Fired   []string // what the search found in the control
}

// Prover checks further claims about a program. The binaries are in the order of
// [project.Project.Variants].
type Prover func(ctx context.Context, program project.Program, binaries []*Binary) ([]Proof, error)

// Run builds every variant of each program for the first of its platforms, checks
// them, and prints a table of the results. It is an error if nothing at all is gated.
func Run(ctx context.Context, p *project.Project, out io.Writer, programs []project.Program, more ...Prover) error {
	var failures error
	proved := false
	for _, program := range programs {
		binaries, err := buildAll(ctx, p, out, program)
		if err != nil {
			return errors.Join(failures, err)
		}
		proofs, err := prove(p, binaries)
		if err != nil {
			return errors.Join(failures, err)
		}
		for _, prover := range more {
			extra, err := prover(ctx, program, binaries)
			if err != nil {
				return errors.Join(failures, err)
			}
			proofs = append(proofs, extra...)
		}
		if len(proofs) == 0 {
			fmt.Fprintf(out, "\n%s has no gated feature.\n\n", program.Name)
			continue
		}
		proved, failures = true, errors.Join(failures, report(out, program.Name, proofs))
	}
	if !proved {
		return errors.New("no variant links any gated code, so nothing was proved; if you gate on tags of your own, list them in Config.Variants")
	}
	return failures
}

func buildAll(ctx context.Context, p *project.Project, out io.Writer, program project.Program) ([]*Binary, error) {
	scratch, err := os.MkdirTemp("", "hosanna-verify-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	platform, variants := program.Platforms[0], p.Variants()
	binaries, tasks := make([]*Binary, len(variants)), make([]matrix.Task, len(variants))
	for i, v := range variants {
		job := project.Job{Program: program, Variant: v, Platform: platform, Out: filepath.Join(scratch, v.Name), Symbols: true}
		tasks[i] = matrix.Task{Name: program.Name + " " + v.Name, Platform: platform, Do: func() (err error) {
			binaries[i], err = build(ctx, p, job)
			return err
		}}
	}
	fmt.Fprintf(out, "building %s for %s\n", program.Name, platform)
	return binaries, matrix.Run(ctx, out, tasks)
}

func report(out io.Writer, program string, proofs []Proof) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "\nresult\tclaim about %s\tfound\tcontrol\tfound\n", program)
	var failures []error
	for _, p := range proofs {
		before := len(failures)
		if len(p.Against) > 0 {
			failures = append(failures, fmt.Errorf("%s: it is not true that %s:\n\t%s", program, p.Claim, strings.Join(p.Against, "\n\t")))
		}
		if len(p.Fired) == 0 {
			failures = append(failures, fmt.Errorf("%s: the proof that %s finds nothing in its control (%s), so it proves nothing", program, p.Claim, p.Control))
		}
		result := "ok"
		if len(failures) > before {
			result = "FAIL"
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\t%d\n", result, p.Claim, len(p.Against), p.Control, len(p.Fired))
	}
	fmt.Fprintln(table)
	return errors.Join(append(failures, table.Flush())...)
}

// prove makes a claim for each variant and each kind of sign that its controls show.
func prove(p *project.Project, binaries []*Binary) (proofs []Proof, err error) {
	for _, poor := range binaries {
		var pairs []*pair
		for _, rich := range binaries {
			if lacks(p.Variants(), poor.Variant, rich.Variant) {
				pairs = append(pairs, newPair(p, poor, rich))
			}
		}
		for _, kind := range []struct {
			name string
			seek func(*pair) ([]sign, error)
		}{{"instruction", (*pair).instructions}, {"symbol", (*pair).symbols}, {"string", (*pair).texts}, {"import", (*pair).imports}} {
			proof := Proof{Claim: fmt.Sprintf("%s has no %s of a feature that it lacks", poor.Name, kind.name)}
			var controls []string
			for _, c := range pairs {
				signs, err := kind.seek(c)
				if err != nil {
					return nil, err
				}
				for _, s := range signs {
					if proof.Fired, controls = append(proof.Fired, s.name), append(controls, c.rich.Name); s.leak != "" {
						proof.Against = append(proof.Against, s.leak)
					}
				}
			}
			proof.Control, proof.Fired, proof.Against = strings.Join(slices.Compact(controls), ", "), set(proof.Fired), set(proof.Against)
			if len(proof.Fired) > 0 {
				proofs = append(proofs, proof)
			}
		}
	}
	return proofs, nil
}

func set(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}

// lacks reports whether rich has every feature that poor has, and more.
func lacks(all []project.Variant, poor, rich project.Variant) (more bool) {
	for _, v := range all {
		for _, tag := range v.List() {
			omits := !slices.ContainsFunc(all, func(v project.Variant) bool { return !v.Omits && slices.Contains(v.List(), tag) })
			inPoor, inRich := slices.Contains(poor.List(), tag) != omits, slices.Contains(rich.List(), tag) != omits
			if inPoor && !inRich {
				return false
			}
			more = more || inRich && !inPoor
		}
	}
	return more
}

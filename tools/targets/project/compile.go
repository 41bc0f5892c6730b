package project

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

// Job is one program to compile.
type Job struct {
	Program  Program
	Variant  Variant  // the zero value is the release
	Platform Platform // the default is [Host]
	Out      string   // the file to write; its directory is made if need be
	LDFlags  []string // more flags for the linker
	Symbols  bool     // keep the table of symbols in any variant, and no debugging data
	Overlay  string   // a file for the go command's -overlay
	// Local makes a program for use on this machine only. It keeps its symbols and
	// its sources' full paths, and shares compiled packages with go test and go run.
	Local bool
}

// Compile builds a program. If that fails, the error holds the compiler's messages.
//
// Unless the job is Local, the same sources and the same Go give the same bytes: the
// file holds no path of this machine and no state of its repository, and runs on the
// oldest processors of its architecture. A variant that adds no feature is stripped.
func (p *Project) Compile(ctx context.Context, job Job) error {
	sh, flags := p.BuildFlags(job)
	args := slices.Concat([]string{"build", "-o", job.Out}, flags, []string{job.Program.ImportPath})
	if out, err := sh.Command(ctx, "go", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s does not build for %s as %s: %w\n%s",
			job.Program.Name, cmp.Or(job.Platform, Host()), cmp.Or(job.Variant.Name, "release"), err, strings.TrimSpace(string(out)))
	}
	return nil
}

// BuildFlags returns the shell and the flags that [Project.Compile] gives the go command.
func (p *Project) BuildFlags(job Job) (Shell, []string) {
	sh, ldflags := cmp.Or(job.Platform, Host()).Shell(p.Shell), slices.Clone(job.LDFlags)
	flags := []string{"-buildvcs=false", "-tags=" + p.Tags(job.Variant)}
	if job.Overlay != "" {
		flags = append(flags, "-overlay="+job.Overlay)
	}
	if !job.Local {
		sh.Env = append([]string{"GOAMD64=v1", "GOARM64=v8.0"}, sh.Env...)
		flags = append(flags, "-trimpath", "-gcflags=all=") // whatever GOFLAGS says
		if job.Symbols {
			ldflags = append(ldflags, "-w")
		} else if job.Variant.Tags == "" || job.Variant.Omits {
			ldflags = append(ldflags, "-s", "-w")
		}
	}
	return sh, append(flags, "-ldflags="+strings.Join(append(ldflags, p.Config.LDFlags), " "))
}

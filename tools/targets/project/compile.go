package project

import (
	"cmp"
	"context"
	"fmt"
	"strings"
)

// Job is one program to compile.
type Job struct {
	Program  Program
	Variant  Variant  // the zero value is the release
	Platform Platform // the default is [Host]
	Out      string   // the file to write; its directory is made if need be
	LDFlags  []string // more flags for the linker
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
	platform := cmp.Or(job.Platform, Host())
	sh, ldflags := platform.Shell(p.Shell), job.LDFlags
	args := []string{"build", "-buildvcs=false", "-tags=" + p.Tags(job.Variant), "-o", job.Out}
	if !job.Local {
		sh.Env = append([]string{"GOAMD64=v1", "GOARM64=v8.0"}, sh.Env...)
		args = append(args, "-trimpath")
		if job.Variant.Tags == "" || job.Variant.Omits {
			ldflags = append([]string{"-s", "-w"}, ldflags...)
		}
	}
	if job.Overlay != "" {
		args = append(args, "-overlay="+job.Overlay)
	}
	args = append(args, "-ldflags="+strings.Join(ldflags, " "), job.Program.ImportPath)
	if out, err := sh.Command(ctx, "go", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s does not build for %s as %s: %w\n%s",
			job.Program.Name, platform, cmp.Or(job.Variant.Name, "release"), err, strings.TrimSpace(string(out)))
	}
	return nil
}

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"
)

const genPath = "github.com/hosanna-go/hosanna/tools/gen"

func genCases() []benchCase {
	cases := []benchCase{
		scaling("gen/packages", 8, 15, func(packages int) (workload, error) { return genWorkload(packages, 20) }),
		scaling("gen/declarations", 100, 15, func(features int) (workload, error) { return genWorkload(1, features) }),
	}
	for i := range cases {
		cases[i].native = true
	}
	return cases
}

// gatedModule returns a chain of packages, each with so many gated features and
// an ungated caller for every one.
func gatedModule(packages, features int) fstest.MapFS {
	module := fstest.MapFS{"go.mod": {Data: []byte("module game\n\ngo 1.26\n")}}
	for p := range packages {
		gated := []byte("//go:build hosanna_dev\n\npackage p\n\nimport \"time\"\n")
		caller := []byte("package p\n\n//hosanna:guard Dev hosanna_dev\n\n")
		if p > 0 {
			caller = fmt.Appendf(caller, "import previous \"game/p%d\"\n\nvar _ previous.Probe0\n", p-1)
		}
		for i := range features {
			gated = fmt.Appendf(gated, "type Probe%d struct{ at time.Time }\n"+
				"func (p *Probe%[1]d) mark(name string) time.Duration { return time.Since(p.at) }\n", i)
			caller = fmt.Appendf(caller, "func Step%d(p *Probe%[1]d, s string) { if Dev { p.mark(s + s) } }\n", i)
		}
		module[fmt.Sprintf("p%d/probe.go", p)] = &fstest.MapFile{Data: gated}
		module[fmt.Sprintf("p%d/game.go", p)] = &fstest.MapFile{Data: caller}
	}
	return module
}

// genWorkload runs gen stubs and gen check as a user does, in processes of their own.
func genWorkload(packages, features int) (workload, error) {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return workload{}, err
	}
	if err := os.CopyFS(dir, gatedModule(packages, features)); err != nil {
		return workload{}, errors.Join(err, os.RemoveAll(dir))
	}
	program := filepath.Join(dir, "gen.exe")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", program, genPath).CombinedOutput(); err != nil {
		return workload{}, errors.Join(fmt.Errorf("building gen: %w\n%s", err, out), os.RemoveAll(dir))
	}
	var failure error
	return workload{
		run: func() {
			for _, verb := range []string{"stubs", "check"} {
				gen := exec.Command(program, verb, "./...")
				gen.Dir = dir
				gen.Env = append(gen.Environ(), "GOWORK=off")
				if out, err := gen.CombinedOutput(); err != nil {
					failure = fmt.Errorf("gen %s: %w\n%s", verb, err, out)
				}
			}
		},
		check: func() error {
			last, err := os.ReadFile(filepath.Join(dir, fmt.Sprint("p", packages-1), "probe_stub.go"))
			return errors.Join(failure, err, same("stubs", strings.Count(string(last), ") mark("), features))
		},
		close: func() { os.RemoveAll(dir) },
	}, nil
}

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

const packagePath = "github.com/hosanna-go/hosanna/tools/bench"

// children runs cases in processes of their own.
type children struct {
	dir      string
	programs map[childBuild]string
}

// childBuild is how a child is built.
type childBuild struct {
	tags string
	wasm bool
}

func (ch *children) measure(c benchCase, quick bool) (outcome, error) {
	var args []string
	if c.host != nil && runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		if _, err := exec.LookPath("xvfb-run"); err != nil {
			return outcome{}, fmt.Errorf("%w: a display, or xvfb-run", errMissing)
		}
		args = []string{"xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24"}
	}
	if c.wasm {
		if _, err := exec.LookPath("node"); err != nil {
			return outcome{}, fmt.Errorf("%w: node", errMissing)
		}
		root, err := exec.Command("go", "env", "GOROOT").Output()
		if err != nil {
			return outcome{}, fmt.Errorf("go env GOROOT: %w", err)
		}
		// A game soon runs optimized code, which a short run would have to wait for.
		args = []string{"node", "--no-liftoff", filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js")}
	}
	program, err := ch.build(childBuild{c.tags, c.wasm})
	if err != nil {
		return outcome{}, err
	}
	file := filepath.Join(ch.dir, "outcome.json")
	defer os.Remove(file)
	args = append(args, program, "-child", c.name, "-quick="+strconv.FormatBool(quick), "-out", file)
	if output, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
		return outcome{}, fmt.Errorf("child process: %w\n%s", err, output)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return outcome{}, err
	}
	var result outcome
	err = json.Unmarshal(data, &result)
	return result, err
}

func (ch *children) build(v childBuild) (string, error) {
	if program, ok := ch.programs[v]; ok {
		return program, nil
	}
	program := filepath.Join(ch.dir, fmt.Sprintf("bench%d.exe", len(ch.programs)))
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-w", "-tags="+v.tags, "-o", program, packagePath)
	if v.wasm {
		build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	}
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building with tags %q: %w\n%s", v.tags, err, output)
	}
	ch.programs[v] = program
	return program, nil
}

// runAsChild measures the named case here and writes its outcome to file.
func runAsChild(cases []benchCase, name string, quick bool, file string) error {
	i := slices.IndexFunc(cases, func(c benchCase) bool { return c.name == name })
	if i < 0 {
		return fmt.Errorf("this build has no case %q", name)
	}
	return writeJSON(file, measure(cases[i], quick))
}

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// fiveMinutes is the frames of the run that each build has to return to.
const fiveMinutes = 5 * 60 * 60

func devCases() []benchCase {
	return []benchCase{{
		name: "dev/save-to-play", peer: "go build alone", unit: "ms", target: addsAtMost(500), budget: 20 * time.Second,
		setup: setupDev, slow: true, native: true,
		// The game opens the window. The case needs only the display.
		host: func(frame func() (done bool)) error {
			for done := false; !done; {
				done = frame()
			}
			return nil
		},
	}}
}

// devProject is a copy of the examples with mage dev running its shooter.
type devProject struct {
	dir     string
	mage    *exec.Cmd
	output  *bufio.Scanner
	frame   int // that the last build came back to
	failure error
}

// setupDev times an edit to the shooter's rules, from the save until the new build
// plays. The peer builds the same edit in a second copy, with the game running too.
func setupDev() (trial, error) {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return trial{}, err
	}
	ours, peer := &devProject{dir: filepath.Join(dir, "ours")}, &devProject{dir: filepath.Join(dir, "peer")}
	finish := func() {
		ours.stop()
		os.RemoveAll(dir)
	}
	if err = errors.Join(ours.copyExamples(), peer.copyExamples()); err == nil {
		err = errors.Join(peer.build(), ours.start())
	}
	if err != nil {
		finish()
		return trial{}, err
	}
	return trial{
		ours: ours.timeEdit(ours.awaitPlay),
		peer: peer.timeEdit(peer.build),
		check: func() error {
			return errors.Join(ours.failure, peer.failure, same("it came back five minutes in", ours.frame >= fiveMinutes, true))
		},
		close: finish,
	}, nil
}

// copyExamples makes a workspace of the copy and the repository's other modules.
func (p *devProject) copyExamples() error {
	out, err := exec.Command("go", "env", "GOWORK").Output()
	if err != nil {
		return err
	}
	name := strings.TrimSpace(string(out))
	work, err := os.ReadFile(name)
	if err != nil {
		return fmt.Errorf("%w: the repository's go.work", errMissing)
	}
	root := filepath.ToSlash(filepath.Dir(name))
	moved := strings.NewReplacer("./examples", "./", "./", root+"/", "\t.\n", "\t"+root+"\n").Replace(string(work))
	const magefile = "//go:build mage\n\npackage main\n\n//mage:import\nimport _ \"github.com/hosanna-go/hosanna/tools/targets\"\n"
	return errors.Join(
		os.CopyFS(p.dir, os.DirFS(filepath.Join(root, "examples"))),
		os.WriteFile(filepath.Join(p.dir, "go.work"), []byte(moved), 0o666),
		os.WriteFile(filepath.Join(p.dir, "magefile.go"), []byte(magefile), 0o666),
	)
}

func (p *devProject) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = p.dir
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0", "GOWORK="+filepath.Join(p.dir, "go.work"))
	return cmd
}

func (p *devProject) run(name string, args ...string) error {
	if out, err := p.command(name, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s %v: %w\n%s", name, args, err, out)
	}
	return nil
}

func (p *devProject) build() error {
	return p.run("go", "build", "-buildvcs=false", "-tags=hosanna_dev", "-ldflags=-w", "-o", "shooter.exe", "./shooter")
}

func (p *devProject) start() error {
	mage := filepath.Join(p.dir, "mage.exe")
	err := errors.Join(
		p.build(),
		p.run(filepath.Join(p.dir, "shooter.exe"), "-headless", "-autopilot", "-frames", fmt.Sprint(fiveMinutes), "-record", "long.hsr"),
		p.run("go", "tool", "mage", "-compile", mage),
	)
	if err != nil {
		return err
	}
	cmd := p.command(mage, "dev", "-program=shooter", "-args=-autopilot -resume long.hsr -store saves")
	var output io.Reader
	if output, err = cmd.StderrPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	p.mage, p.output = cmd, bufio.NewScanner(output)
	return p.awaitPlay()
}

func (p *devProject) awaitPlay() error {
	var said strings.Builder
	for p.output.Scan() {
		line := p.output.Text()
		if _, rest, found := strings.Cut(line, "playing from frame "); found {
			_, err := fmt.Sscan(rest, &p.frame)
			return err
		}
		if said.WriteString(line + "\n"); strings.Contains(line, "has failed") || strings.Contains(line, "does not build") {
			break
		}
	}
	return fmt.Errorf("mage dev did not come to play:\n%s", &said)
}

// timeEdit returns a side that saves a change which no cache has seen, and times
// what follows.
func (p *devProject) timeEdit(follow func() error) side {
	return func(time.Duration) []float64 {
		time.Sleep(time.Second) // until the last build has settled down
		source := fmt.Appendf(nil, "package game\n\nvar edit int64\n\nfunc init() { edit = %d }\n", time.Now().UnixNano())
		start := time.Now()
		if p.failure == nil {
			p.failure = os.WriteFile(filepath.Join(p.dir, "shooter", "game", "edit.go"), source, 0o666)
		}
		if p.failure == nil {
			p.failure = follow()
		}
		return []float64{float64(time.Since(start)) / float64(time.Millisecond)}
	}
}

// stop ends mage, and with it the game.
func (p *devProject) stop() {
	if p.mage != nil {
		if p.mage.Process.Signal(os.Interrupt) != nil {
			_ = p.mage.Process.Kill()
		}
		_ = p.mage.Wait()
	}
}

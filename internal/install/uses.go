package install

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/internal/workspace"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

//go:embed testdata
var programs embed.FS

// use is one thing that a newcomer does. Its name is that of its program in testdata.
type use struct {
	name, claim string
	try         func(newcomer) error
}

func uses() []use {
	const xSys, xImage, xText = "golang.org/x/sys", "golang.org/x/image", "golang.org/x/text"
	loop, runtime := workspace.Module("modules/loop").Path(), workspace.Module("modules/runtime").Path()
	return []use{
		{"loop", "loop runs alone and links only x/sys", library("steps: 3", xSys)},
		{"runtime", "runtime runs alone", library("accepted: false true", xSys, xImage, loop)},
		{"hs2d", "hs2d runs alone", library("steps: 60", xSys, xImage, xText, loop, runtime)},
		{"hosts", "hosts/headless runs alone and does not link Ebitengine", library("frames: 9 <nil>", xSys, xImage, loop, runtime)},
		{"gen", "go get -tool adds tools/gen, and it writes a stub", tryGen},
		{"shooter", "go run …/examples/shooter@main -headless draws a picture", tryShooter},
	}
}

// library fetches one module, runs its program, and holds it to the other
// modules that it may link.
func library(want string, mayLink ...string) func(newcomer) error {
	return func(p newcomer) error {
		module := workspace.Module("modules/" + p.name).Path()
		if err := p.start("get", module+"@main"); err != nil {
			return err
		}
		if err := p.expect(want, "run", "."); err != nil {
			return err
		}
		linked, err := p.sh.Output(p.ctx, "go", "list", "-deps", "-f={{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}", ".")
		for path := range strings.FieldsSeq(linked) {
			if path != module && !slices.Contains(mayLink, path) {
				return fmt.Errorf("the program links %s; it may link only %v", path, mayLink)
			}
		}
		return err
	}
}

func tryGen(p newcomer) error {
	if err := p.start("get", "-tool", workspace.Module("tools/gen").Path()+"@main"); err != nil {
		return err
	}
	if p.sh.Quiet(p.ctx, "go", "build", ".") == nil {
		return errors.New("the program builds without its stub, so it shows nothing")
	}
	if err := p.sh.Quiet(p.ctx, "go", "tool", "gen", "stubs", "./..."); err != nil {
		return err
	}
	return errors.Join(p.expect("extra lives: 0", "run", "."), p.expect("extra lives: 99", "run", "-tags=hosanna_dev", "."))
}

func tryShooter(p newcomer) error {
	if err := p.sh.Quiet(p.ctx, "go", "run", workspace.Prefix+"/examples/shooter@main", "-headless", "-png=out.png"); err != nil {
		return err
	}
	picture, err := os.Open(filepath.Join(p.sh.Dir, "out.png"))
	if err != nil {
		return err
	}
	defer picture.Close()
	_, err = png.Decode(picture)
	return err
}

// newcomer is someone at work in an empty directory.
type newcomer struct {
	ctx  context.Context
	sh   project.Shell
	name string
}

// start makes a module of the newcomer's program, and runs a go command in it.
func (p newcomer) start(args ...string) error {
	program, err := fs.Sub(programs, "testdata/"+p.name)
	if err != nil {
		return err
	}
	if err := errors.Join(os.CopyFS(p.sh.Dir, program), p.sh.Quiet(p.ctx, "go", "mod", "init", "example.com/game")); err != nil {
		return err
	}
	return p.sh.Quiet(p.ctx, "go", args...)
}

// expect runs a go command that must print want.
func (p newcomer) expect(want string, args ...string) error {
	got, err := p.sh.Output(p.ctx, "go", args...)
	if err == nil && got != want {
		return fmt.Errorf("go %s printed %q, not %q", strings.Join(args, " "), got, want)
	}
	return err
}

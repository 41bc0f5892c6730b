package web

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

const (
	hostsPackage = "github.com/hosanna-go/hosanna/modules/hosts"
	// patience bounds a game that does not heed its flags.
	patience = 30 * time.Second
)

// describe takes a program's title and picture from the configuration. For those
// that it lacks, the game itself is asked. It runs in scratch.
func describe(ctx context.Context, p *project.Project, program project.Program, scratch string) (*game, error) {
	icon, iconErr := readIfNamed(program.Icon)
	picture, pictureErr := readIfNamed(program.Picture)
	g := &game{Name: program.Name, Title: program.Title, Description: program.Description, Icon: icon, Picture: picture}
	if untitled := g.Title == g.Name; untitled || g.Picture == nil {
		title, picture := interview(ctx, p, program, scratch)
		if untitled && title != "" {
			g.Title = title
		}
		if g.Picture == nil {
			g.Picture = picture
		}
	}
	return g, errors.Join(iconErr, pictureErr)
}

func readIfNamed(file string) ([]byte, error) {
	if file == "" {
		return nil, nil
	}
	return os.ReadFile(file)
}

// interview runs a game on this machine for its Config.Title, and for its screen
// after two seconds of headless play. A program that has no such flags, or cannot
// run here, gives neither; its page does without them.
func interview(ctx context.Context, p *project.Project, program project.Program, scratch string) (title string, picture []byte) {
	deps, err := p.Shell.Output(ctx, "go", "list", "-deps", "-tags="+p.Tags(project.Variant{}), program.ImportPath)
	if err != nil || !slices.Contains(strings.Fields(deps), hostsPackage) {
		return "", nil
	}
	file := filepath.Join(scratch, "untitled.exe")
	if p.Compile(ctx, project.Job{Program: program, Out: file, Local: true}) != nil {
		return "", nil
	}
	// A program names the functions that it links.
	if code, err := os.ReadFile(file); err != nil || !bytes.Contains(code, []byte(hostsPackage+".ParseFlags\x00")) {
		return "", nil
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	sh := project.Shell{Dir: scratch}
	if out, err := sh.Output(ctx, file, "-version"); err == nil {
		title = titleIn(out, filepath.Base(file))
	}
	if _, err := sh.Output(ctx, file, "-headless", "-frames=120", "-png=picture.png"); err == nil {
		picture, _ = os.ReadFile(filepath.Join(scratch, "picture.png"))
	}
	return title, picture
}

// titleIn reads what -version prints, which names the file if the game has no title.
func titleIn(out, file string) string {
	line := out[strings.LastIndexByte(out, '\n')+1:]
	if title, found := strings.CutSuffix(line, ": release build"); found && title != file {
		return title
	}
	return ""
}

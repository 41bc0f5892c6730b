// Pictures plays the steps of the tutorial headless, and writes the pictures on its page.
// Its argument is the repository's root.
package main

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"image"
	"image/png"
	"log"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/hosanna-go/hosanna/internal/tutorial"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// shot is the picture of a step after some frames.
type shot struct {
	name         string
	step, frames int
}

var shots = []shot{{"boxes", 2, 110}, {"animals", 3, 110}, {"meadow", 4, 260}, {"title", 5, 3}, {"finished", 6, 7200}}

//go:embed testdata/shepherd.go
var shepherd string

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: pictures ROOT")
	}
	root := os.Args[1]
	steps, err := tutorial.Follow(os.DirFS(root))
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range shots {
		if err := s.take(root, maps.Clone(steps[s.step-1])); err != nil {
			log.Fatal(err)
		}
	}
}

func (s shot) take(root string, files tutorial.Files) error {
	scratch, err := os.MkdirTemp("", "hosanna-tutorial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	files["shepherd.go"], files["main.go"] = shepherd, strings.Replace(files["main.go"], "new(game)", "played", 1)
	overlay, err := files.Overlay(scratch)
	if err != nil {
		return err
	}
	frame := filepath.Join(scratch, "frame.png")
	if err := (project.Shell{Dir: root}).Run(context.Background(), "go", "run", "-tags=hosanna_dev,hosanna_telemetry", overlay, tutorial.Package,
		"-headless", fmt.Sprint("-frames=", s.frames), "-png="+frame); err != nil {
		return err
	}
	return double(frame, filepath.Join(root, "docs", "tutorial", s.name+".png"))
}

// double copies a PNG file at twice its size, since a browser would blur it in enlarging it.
func double(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	small, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return err
	}
	large := image.NewRGBA(image.Rectangle{Max: small.Bounds().Max.Mul(2)})
	for y := range large.Rect.Dy() {
		for x := range large.Rect.Dx() {
			large.Set(x, y, small.At(x/2, y/2))
		}
	}
	var out bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, large); err != nil {
		return err
	}
	return os.WriteFile(to, out.Bytes(), 0o666)
}

package gametest

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// UpdateEnv names the environment variable that, set to 1, makes
// [Game.AssertGolden] write its file instead of comparing with it.
const UpdateEnv = "HOSANNA_UPDATE_GOLDEN"

// AssertGolden fails the test unless the last frame has exactly the pixels of
// a PNG file. For NAME.png it then writes the frame to NAME.got.png, and to
// NAME.diff.png a dimmed copy with the differing pixels in magenta. A match
// removes those two. See [UpdateEnv].
func (g *Game) AssertGolden(file string) {
	g.t.Helper()
	if g.Frames() == 0 {
		g.t.Errorf("gametest: no frame has been drawn to compare with %s; call Run first", file)
	} else if err := checkGolden(g.Picture(), file); err != nil {
		g.t.Errorf("gametest: frame %d: %v", g.Frames(), err)
	}
}

func checkGolden(got *image.RGBA, file string) error {
	const toAccept = "; to accept the frame, run the test with " + UpdateEnv + "=1"
	stem := strings.TrimSuffix(file, filepath.Ext(file))
	gotFile, diffFile := stem+".got.png", stem+".diff.png"
	_, _ = os.Remove(gotFile), os.Remove(diffFile) // usually they are not there

	if os.Getenv(UpdateEnv) == "1" {
		return writePNG(file, got)
	}
	want, err := readPNG(file)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.Join(fmt.Errorf("there is no %s; see %s"+toAccept, file, gotFile), writePNG(gotFile, got))
	} else if err != nil {
		return err
	}
	if want.Bounds() != got.Rect {
		return errors.Join(fmt.Errorf("the size is %v and that of %s is %v; see %s"+toAccept, got.Rect.Max, file, want.Bounds().Max, gotFile),
			writePNG(gotFile, got))
	}
	picture, count, within := difference(got, want)
	if count == 0 {
		return nil
	}
	return errors.Join(fmt.Errorf("%d pixels within %v differ from %s; see %s and %s"+toAccept, count, within, file, gotFile, diffFile),
		writePNG(gotFile, got), writePNG(diffFile, picture))
}

func difference(got *image.RGBA, want image.Image) (picture *image.RGBA, count int, within image.Rectangle) {
	picture = image.NewRGBA(got.Rect)
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			c := got.RGBAAt(x, y)
			mark := color.RGBA{R: c.R / 4, G: c.G / 4, B: c.B / 4, A: 0xff}
			if c != color.RGBAModel.Convert(want.At(x, y)) {
				mark = color.RGBA{R: 0xff, B: 0xff, A: 0xff}
				count, within = count+1, within.Union(image.Rect(x, y, x+1, y+1))
			}
			picture.SetRGBA(x, y, mark)
		}
	}
	return picture, count, within
}

func readPNG(file string) (image.Image, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return img, nil
}

func writePNG(file string, img image.Image) error {
	var data bytes.Buffer
	if err := errors.Join(png.Encode(&data, img), os.MkdirAll(filepath.Dir(file), 0o777)); err != nil {
		return err
	}
	return os.WriteFile(file, data.Bytes(), 0o666)
}

package pixelart

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Files is all that a generator makes: pictures by the names of their PNG files.
type Files map[string]Picture

// Write saves every picture in dir, which it makes if need be.
func (f Files) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return each(f, dir, func(path string, pic Picture) error {
		var data bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&data, pic); err != nil {
			return err
		}
		return os.WriteFile(path, data.Bytes(), 0o666)
	})
}

// Check returns an error that names each file in dir that is missing or whose
// pixels are not those that Write would save.
func (f Files) Check(dir string) error {
	return each(f, dir, func(path string, pic Picture) error {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		saved, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return err
		}
		size := saved.Bounds().Size()
		pixels := Paint(size.X, size.Y, func(x, y int) gfx.Color { return gfx.ColorOf(saved.At(x, y)) })
		if pixels.Rect != pic.Rect || !bytes.Equal(pixels.Pix, pic.Pix) {
			return errors.New("it differs from its drawing; run go generate")
		}
		return nil
	})
}

func each[T any](f map[string]T, dir string, fn func(path string, content T) error) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if err := fn(filepath.Join(dir, name), f[name]); err != nil {
			errs = append(errs, fmt.Errorf("pixelart: %s: %w", name, err))
		}
	}
	return errors.Join(errs...)
}

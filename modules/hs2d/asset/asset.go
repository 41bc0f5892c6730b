// Package asset loads images, sprite sheets and fonts from any [fs.FS].
//
// A [Loader] reads each image once, and collects errors so that you check only once, at
// the end. [Bytes] and [Decode] are for writing a loader for another format. Every error
// is an [fs.PathError] that names the file and wraps the cause. Loading allocates, so do
// it when a scene enters and not in every frame.
package asset

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif" // the formats that Decode reads
	_ "image/jpeg"
	_ "image/png"
	"io"
	"io/fs"

	_ "golang.org/x/image/bmp" // as above

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/files"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Limits on what is loaded. Past them a file is refused before it is decoded.
const (
	// MaxFileSize is the largest file, in bytes.
	MaxFileSize = 256 << 20
	// MaxPixels is the largest area of an image, that of 8192×8192. Neither
	// side may be above [gfx.MaxSize].
	MaxPixels = 1 << 26
)

// Bytes returns the contents of a file of at most [MaxFileSize] bytes.
func Bytes(fsys fs.FS, name string) ([]byte, error) {
	data, err := read(fsys, name)
	return data, failure(name, err)
}

func read(fsys fs.FS, name string) ([]byte, error) {
	f, err := files.Open(fsys, name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() <= MaxFileSize {
		// A stream can hold more than its stated size.
		data, err := io.ReadAll(io.LimitReader(f, MaxFileSize+1))
		if len(data) <= MaxFileSize {
			return data, err
		}
	}
	return nil, fmt.Errorf("the file is larger than the limit of %d bytes", MaxFileSize)
}

// Decode returns the picture in a PNG, JPEG, GIF or BMP file, or in any other
// format that the program registers with package image. A JPEG is turned upright, as its
// EXIF orientation says.
func Decode(fsys fs.FS, name string) (image.Image, error) {
	data, err := Bytes(fsys, name)
	if err != nil {
		return nil, err
	}
	img, err := DecodeBytes(data)
	return img, failure(name, err)
}

// DecodeBytes is [Decode] for a file that is already in memory.
func DecodeBytes(data []byte) (image.Image, error) {
	img, err := DecodeAsStored(data)
	if err != nil {
		return nil, err
	}
	return upright(img, orientation(data)), nil
}

// DecodeAsStored is like [DecodeBytes], but ignores a JPEG's EXIF orientation, as
// editors such as Tiled do.
func DecodeAsStored(data []byte) (image.Image, error) {
	size, err := Measure(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	img, format, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	img = trueColors(img, format)
	if whole := (image.Rectangle{Max: size}); img.Bounds() != whole {
		// A GIF may store only the part that is not transparent.
		padded := image.NewRGBA(whole)
		draw.Draw(padded, whole, img, image.Point{}, draw.Src)
		return padded, nil
	}
	return img, nil
}

// Measure reads a picture's header and returns its size, ignoring EXIF orientation. It
// returns an error for a header that [Decode] would refuse.
func Measure(file io.Reader) (image.Point, error) {
	config, _, err := image.DecodeConfig(io.LimitReader(file, MaxFileSize))
	if errors.Is(err, image.ErrFormat) {
		err = fmt.Errorf("%w; PNG, JPEG, GIF and BMP are known", err)
	} else if err == nil {
		err = gfx.CheckSize(config.Width, config.Height)
	}
	if err == nil && config.Width*config.Height > MaxPixels {
		err = fmt.Errorf("the image is %d×%d; it can have at most %d pixels", config.Width, config.Height, MaxPixels)
	}
	return image.Pt(config.Width, config.Height), err
}

// failure names the file in err, once.
func failure(name string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "asset: load", Path: name, Err: files.Cause(err)}
}

package asset

import (
	"errors"
	"io/fs"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// Loader loads a game's files with one error check for all of them. A method
// that fails returns nil and keeps its error for Err, so check Err before using
// what was loaded. Each image is read once, however often it is asked for.
type Loader struct {
	fsys   fs.FS
	images map[string]*gfx.Texture
	errs   []error
}

// NewLoader returns a loader of the files in fsys.
func NewLoader(fsys fs.FS) *Loader { return &Loader{fsys: fsys, images: map[string]*gfx.Texture{}} }

// Err returns every failure so far, or nil.
func (l *Loader) Err() error { return errors.Join(l.errs...) }

// Image is the function [Image].
func (l *Loader) Image(name string) *gfx.Texture {
	texture, tried := l.images[name]
	if !tried {
		var err error
		texture, err = Image(l.fsys, name)
		l.images[name] = texture
		l.keep(err)
	}
	return texture
}

// Frame loads a picture as one frame that pivots on its middle.
func (l *Loader) Frame(name string) *sprite.Frame {
	if texture := l.Image(name); texture != nil {
		return sprite.Whole(texture)
	}
	return nil
}

// Sheet is the function [Sheet].
func (l *Loader) Sheet(name string, grid sprite.Grid) *sprite.Sheet {
	texture := l.Image(name)
	if texture == nil {
		return nil
	}
	sheet, err := sprite.NewSheet(texture, grid)
	l.keep(failure(name, err))
	return sheet
}

// Animation loads a sheet and makes a [sprite.Sheet.Animation] of it.
func (l *Loader) Animation(name string, grid sprite.Grid, mode sprite.Mode, each time.Duration, numbers ...int) *sprite.Animation {
	sheet := l.Sheet(name, grid)
	if sheet == nil {
		return nil
	}
	animation, err := sheet.Animation(mode, each, numbers...)
	l.keep(failure(name, err))
	return animation
}

// Font is the function [Font].
func (l *Loader) Font(name string, size float64) *text.Font {
	font, err := Font(l.fsys, name, size)
	l.keep(err)
	return font
}

func (l *Loader) keep(err error) {
	if err != nil {
		l.errs = append(l.errs, err)
	}
}

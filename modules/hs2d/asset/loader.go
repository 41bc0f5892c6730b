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
	_ struct{} `snapshot:"-"`

	fsys   fs.FS
	images map[string]*gfx.Texture
	sheets map[*sprite.Sheet]string // the file of each
	errs   []error
}

// NewLoader returns a loader of the files in fsys.
func NewLoader(fsys fs.FS) *Loader {
	return &Loader{fsys: fsys, images: map[string]*gfx.Texture{}, sheets: map[*sprite.Sheet]string{}}
}

// Err returns every failure so far, or nil.
func (l *Loader) Err() error { return errors.Join(l.errs...) }

// Load reads a file with any function of the right form, such as tiled.Load or
// sound.Load, and adds its error to the loader's.
func Load[T any](l *Loader, read func(fs.FS, string) (T, error), name string) T {
	value, err := read(l.fsys, name)
	l.keep(err)
	return value
}

// Image loads a picture, as [Decode] does, into a texture.
func (l *Loader) Image(name string) *gfx.Texture {
	texture, tried := l.images[name]
	if !tried {
		img, err := Decode(l.fsys, name)
		if err == nil {
			texture, err = gfx.NewTexture(img)
		}
		l.images[name] = texture
		l.keep(failure(name, err))
	}
	return texture
}

// Frame loads a picture as a sprite's frame, with the pivot at its centre.
func (l *Loader) Frame(name string) *sprite.Frame {
	if texture := l.Image(name); texture != nil {
		return sprite.Whole(texture)
	}
	return nil
}

// Sheet loads a picture and cuts it into frames.
func (l *Loader) Sheet(name string, grid sprite.Grid) *sprite.Sheet {
	texture := l.Image(name)
	if texture == nil {
		return nil
	}
	sheet, err := sprite.NewSheet(texture, grid)
	l.keep(failure(name, err))
	l.sheets[sheet] = name
	return sheet
}

// Animation makes an animation from a sheet's frames, as [sprite.Sheet.Animation] does,
// and keeps any error. It accepts the nil sheet of a failed load.
func (l *Loader) Animation(sheet *sprite.Sheet, mode sprite.Mode, each time.Duration, numbers ...int) *sprite.Animation {
	if sheet == nil {
		if len(l.errs) == 0 {
			l.keep(errors.New("asset: the animation's sheet is nil"))
		}
		return nil
	}
	animation, err := sheet.Animation(mode, each, numbers...)
	l.keep(failure(l.sheets[sheet], err))
	return animation
}

// Font loads a TrueType or OpenType font. The size is that of the em square, in pixels.
func (l *Loader) Font(name string, size float64) *text.Font { return l.FontBy(text.Parse, name, size) }

// FontBy is [Loader.Font] with another parser, such as shape.Parse.
func (l *Loader) FontBy(parse func(data []byte, size float64) (*text.Font, error), name string, size float64) (font *text.Font) {
	data, err := Bytes(l.fsys, name)
	if err == nil {
		font, err = parse(data, size)
	}
	l.keep(failure(name, err))
	return font
}

// BitmapFont loads a picture of glyphs, as for [text.NewBitmap].
func (l *Loader) BitmapFont(name string, grid text.Grid) *text.Font {
	texture := l.Image(name)
	if texture == nil {
		return nil
	}
	font, err := text.NewBitmap(texture.Pixels(), grid)
	l.keep(failure(name, err))
	return font
}

func (l *Loader) keep(err error) {
	if err != nil {
		l.errs = append(l.errs, err)
	}
}

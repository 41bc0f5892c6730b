package gfx

import (
	"image"
	"image/draw"
	"slices"
	"sync/atomic"
)

// Texture is a picture in memory that any screen can draw. A screen that needs
// its own copy, on a GPU for instance, makes one at first use and lets it go
// when the texture is collected, so there is nothing to dispose.
//
// Games on several goroutines may share a texture as long as none writes to it.
type Texture struct {
	_ struct{} `snapshot:"-"`

	pixels  *image.RGBA
	version uint64
	solid   int // how many pixels are opaque

	// loan is not zero once a screen may hold on to the pixels.
	loan     uint32 //nolint:modernize // package tiled copies a Texture, which vet forbids with an atomic.Uint32
	restless bool   // written to since it was lent, and so lent no more
}

// loans counts the textures that have been lent.
var loans atomic.Uint32

// NewTexture copies img into a texture. Its size must pass [CheckSize].
func NewTexture(img image.Image) (*Texture, error) {
	size := img.Bounds().Size()
	if err := CheckSize(size.X, size.Y); err != nil {
		return nil, err
	}
	t := &Texture{pixels: image.NewRGBA(image.Rectangle{Max: size})}
	t.Write(image.Point{}, img)
	return t, nil
}

// Bounds returns the texture's pixels. Min is always (0, 0).
func (t *Texture) Bounds() image.Rectangle { return t.pixels.Rect }

// Write replaces a part of the texture by img, whose top-left corner goes to
// at. Quads drawn earlier keep the old pixels. A GPU screen uploads the whole
// texture again, so write seldom.
func (t *Texture) Write(at image.Point, img image.Image) {
	if atomic.LoadUint32(&t.loan) != 0 && !t.restless {
		t.pixels.Pix, t.restless = slices.Clone(t.pixels.Pix), true
	}
	from := img.Bounds()
	to := from.Sub(from.Min).Add(at)
	if covered := to.Intersect(t.pixels.Rect).Size(); t.Opaque() {
		t.solid -= covered.X * covered.Y
	} else {
		t.solid -= t.countSolid(to)
	}
	draw.Draw(t.pixels, to, img, from.Min, draw.Src)
	t.solid += t.countSolid(to)
	t.version++
}

func (t *Texture) countSolid(r image.Rectangle) (n int) {
	r = r.Intersect(t.pixels.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := t.pixels.Pix[t.pixels.PixOffset(r.Min.X, y):t.pixels.PixOffset(r.Max.X, y)]
		for len(row) > 0 {
			if len(row) >= 32 && row[3]&row[7]&row[11]&row[15]&row[19]&row[23]&row[27]&row[31] == 0xff {
				n, row = n+8, row[32:]
				continue
			}
			some := row[:min(len(row), 128)]
			for alpha := 3; alpha < len(some); alpha += 4 {
				n += (int(some[alpha]) + 1) >> 8
			}
			row = row[len(some):]
		}
	}
	return n
}

// Opaque reports whether every pixel is opaque, which lets a screen copy the
// texture instead of blending it. The answer is kept up to date by Write.
func (t *Texture) Opaque() bool { return 4*t.solid == len(t.pixels.Pix) }

// Pixels returns the texture's premultiplied pixels, for reading only.
func (t *Texture) Pixels() *image.RGBA { return t.pixels }

// Lend is for screens that defer their drawing. It reports whether the screen may keep
// the current Pixels().Pix, because that memory will never change: the next Write will
// move the texture to new memory. A texture moves only once, so after that Lend returns
// false. The loan numbers textures in the order in which they were first lent.
func (t *Texture) Lend() (loan uint32, ok bool) {
	for loan = atomic.LoadUint32(&t.loan); loan == 0; loan = atomic.LoadUint32(&t.loan) {
		atomic.CompareAndSwapUint32(&t.loan, 0, loans.Add(1))
	}
	return loan, !t.restless
}

// Version is never zero and changes with every Write. It tells a screen that
// its copy is out of date.
func (t *Texture) Version() uint64 { return t.version }

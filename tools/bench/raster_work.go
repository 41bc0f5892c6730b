package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

const (
	rasterWidth, rasterHeight           = 1280, 720
	rasterBackground          gfx.Color = 0x182030ff
)

// rasterWork describes a frame of square sprites, all on the screen.
type rasterWork struct {
	count, size int
	drawnSize   int // zero means size
	textures    int // used in turn; zero means one

	fill, tinted, rotated bool
	blend                 gfx.Blend
	filter                gfx.Filter
	portable              bool
}

// rasterFrame is a rasterWork laid out, in a form that every side can draw.
type rasterFrame struct {
	rasterWork
	pictures []*image.NRGBA
	sprites  []rasterSprite
}

type rasterSprite struct {
	picture int
	place   image.Rectangle // before rotation
	quad    gfx.Quad
}

func (w rasterWork) layOut() *rasterFrame {
	random := rand.New(rand.NewPCG(1, 2))
	f := &rasterFrame{rasterWork: w}
	brightest := 255
	if w.blend == gfx.BlendAdd {
		brightest = 24 // or the screen would be all white, and prove nothing
	}
	for range cmp.Or(w.textures, 1) {
		f.pictures = append(f.pictures, softDisc(w.size, brightest, random))
	}
	side := cmp.Or(w.drawnSize, w.size)
	for i := range w.count {
		at := image.Pt(random.IntN(rasterWidth-side), random.IntN(rasterHeight-side))
		place := image.Rect(0, 0, side, side).Add(at)
		q := gfx.Stretch(f.pictures[0].Rect, geom.FromImage(place))
		if w.rotated {
			q = q.Rotate(geom.FromImage(place).Center(), 2*math.Pi*random.Float64())
		}
		if w.tinted || w.fill {
			q.Tint = (gfx.Color(random.Uint32()) | 0xff).Tint()
		}
		q.Blend, q.Filter = w.blend, w.filter
		f.sprites = append(f.sprites, rasterSprite{i % len(f.pictures), place, q})
	}
	return f
}

// softDisc is a shaded disc that fades out over the outer eighth of its radius.
func softDisc(size, brightest int, random *rand.Rand) *image.NRGBA {
	disc, radius := image.NewNRGBA(image.Rect(0, 0, size, size)), float64(size)/2
	blue := uint8(random.IntN(brightest + 1))
	for y := range size {
		for x := range size {
			out := geom.V(float64(x)+0.5-radius, float64(y)+0.5-radius).Len() / radius
			alpha := uint8(255 * geom.Clamp(8*(1-out), 0, 1))
			disc.SetNRGBA(x, y, color.NRGBA{R: uint8(brightest * x / size), G: uint8(brightest * y / size), B: blue, A: alpha})
		}
	}
	return disc
}

// ours returns a screen and the function that draws the frame on it, with one
// call through gfx.Screen for each sprite.
func (f *rasterFrame) ours() (*image.RGBA, func(), error) {
	create := raster.New
	if f.portable {
		create = raster.NewPortable
	}
	target, err := create(rasterWidth, rasterHeight)
	if err != nil {
		return nil, nil, err
	}
	target.Clear(rasterBackground)
	images := make([]gfx.Image, len(f.pictures))
	if !f.fill {
		for i, picture := range f.pictures {
			if images[i], err = gfx.NewTexture(picture); err != nil {
				return nil, nil, err
			}
		}
	}
	return target.RGBA(), func() { drawRasterSprites(target, images, f.sprites) }, nil
}

// drawRasterSprites is not inlined, so that its calls stay behind the interface.
//
//go:noinline
func drawRasterSprites(screen gfx.Screen, images []gfx.Image, sprites []rasterSprite) {
	for i := range sprites {
		screen.Draw(images[sprites[i].picture], sprites[i].quad)
	}
}

// samePicture checks that something was drawn, and that no colour channel of
// the two pictures differs by more than tolerance.
func samePicture(ours, peer *image.RGBA, tolerance uint8) error {
	if err := wasDrawnOn(ours); err != nil {
		return err
	}
	for i, a := range ours.Pix {
		if b := peer.Pix[i]; i%4 != 3 && max(a, b)-min(a, b) > tolerance {
			x, y := i%ours.Stride/4, i/ours.Stride
			return fmt.Errorf("pixel (%d, %d): ours is %v, the peer's is %v", x, y, ours.At(x, y), peer.At(x, y))
		}
	}
	return nil
}

func wasDrawnOn(screen *image.RGBA) error {
	for i := range rasterWidth * rasterHeight {
		if screen.RGBAAt(i%rasterWidth, i/rasterWidth) != rasterBackground.Premultiplied() {
			return nil
		}
	}
	return errors.New("nothing was drawn")
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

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
	drawnSize   int                                            // zero means size
	textures    int                                            // used in turn; zero means one
	paint       func(size int, random *rand.Rand) *image.NRGBA // nil means softDisc

	fill, tinted, rotated bool
	tiles                 bool // they come from one sheet, and cover the screen
	blend                 gfx.Blend
	filter                gfx.Filter

	cores                int  // zero means one
	singly               bool // a Draw for each, rather than batches as hs2d makes them
	portable, undeferred bool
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
	paint, across := w.paint, 1
	if paint == nil {
		brightest := 255
		if w.blend == gfx.BlendAdd {
			brightest = 24 // or the screen would be all white, and prove nothing
		}
		paint = func(size int, random *rand.Rand) *image.NRGBA { return softDisc(size, brightest, random) }
	}
	if w.tiles {
		across = 16
	}
	for range cmp.Or(w.textures, 1) {
		f.pictures = append(f.pictures, paint(across*w.size, random))
	}
	side := cmp.Or(w.drawnSize, w.size)
	for i := range w.count {
		at, from := image.Pt(random.IntN(rasterWidth-side+1), random.IntN(rasterHeight-side+1)), image.Point{}
		if w.tiles {
			at, from = image.Pt(i%(rasterWidth/side), i/(rasterWidth/side)).Mul(side), image.Pt(random.IntN(across), random.IntN(across)).Mul(w.size)
		}
		place := image.Rect(0, 0, side, side).Add(at)
		q := gfx.Stretch(image.Rect(0, 0, w.size, w.size).Add(from), geom.FromImage(place))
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

// pixelArt is a figure whose rows have hard, ragged ends, and a few holes.
func pixelArt(size int, random *rand.Rand) *image.NRGBA {
	art := opaqueNoise(size, random)
	for y := range size {
		left, right := random.IntN(size/3), size-random.IntN(size/3)
		for x := range size {
			if x < left || x >= right || random.IntN(20) == 0 {
				art.SetNRGBA(x, y, color.NRGBA{})
			}
		}
	}
	return art
}

func opaqueNoise(size int, random *rand.Rand) *image.NRGBA {
	noise := image.NewNRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		noise.SetNRGBA(i%size, i/size, (gfx.Color(random.Uint32()) | 0xff).NRGBA())
	}
	return noise
}

// newScreen returns a screen that defers its drawing, as those of the hosts do.
func (w rasterWork) newScreen() (*raster.Screen, error) {
	create := raster.New
	if w.portable {
		create = raster.NewPortable
	}
	screen, err := create(rasterWidth, rasterHeight)
	if err != nil {
		return nil, err
	}
	if !w.undeferred {
		screen.Defer(cmp.Or(w.cores, 1))
	}
	screen.Clear(rasterBackground)
	return screen, nil
}

// ours returns a picture and the function that draws the frame on it.
func (f *rasterFrame) ours() (*image.RGBA, func(), error) {
	target, err := f.newScreen()
	if err != nil {
		return nil, nil, err
	}
	images := make([]gfx.Image, len(f.pictures))
	if !f.fill {
		for i, picture := range f.pictures {
			if images[i], err = gfx.NewTexture(picture); err != nil {
				return nil, nil, err
			}
		}
	}
	quads, each := make([]gfx.Quad, f.count), make([]gfx.Image, f.count)
	for i, sprite := range f.sprites {
		quads[i], each[i] = sprite.quad, images[sprite.picture]
	}
	return target.RGBA(), func() {
		f.draw(target, each, quads)
		target.Present()
	}, nil
}

// draw is not inlined, so that its calls stay behind the interface.
//
//go:noinline
func (f *rasterFrame) draw(screen gfx.Screen, images []gfx.Image, quads []gfx.Quad) {
	const runLength = 128
	if len(f.pictures) == 1 && !f.singly {
		for run := range slices.Chunk(quads, runLength) {
			screen.DrawBatch(images[0], run)
		}
		return
	}
	for i := range quads {
		screen.Draw(images[i], quads[i])
	}
}

// samePicture checks that something was drawn, and that no more than strays
// pixels have a colour channel that differs by more than tolerance.
func samePicture(ours, peer *image.RGBA, tolerance uint8, strays int) error {
	if err := wasDrawnOn(ours); err != nil {
		return err
	}
	differs := func(i int) bool { return max(ours.Pix[i], peer.Pix[i])-min(ours.Pix[i], peer.Pix[i]) > tolerance }
	for i := 0; i < len(ours.Pix); i += 4 {
		if differs(i) || differs(i+1) || differs(i+2) {
			if strays--; strays < 0 {
				x, y := i%ours.Stride/4, i/ours.Stride
				return fmt.Errorf("pixel (%d, %d): ours is %v, the peer's is %v", x, y, ours.At(x, y), peer.At(x, y))
			}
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

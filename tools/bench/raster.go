package main

import (
	"image"
	"image/color"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// rasterPeer is another way to draw a frame.
type rasterPeer struct {
	name      string
	tolerance uint8 // how far its rounding may stray, over many layers of sprites
	open      func(f *rasterFrame) (peerScreen, error)
}

type peerScreen struct {
	draw    side
	picture func() *image.RGBA
	close   func() // may be nil
}

func rasterCases() []benchCase {
	const usual, size = 10_000, 32
	sdl := rasterPeer{"SDL2", 8, openSDL}
	std := rasterPeer{"image/draw", 6, openImageDraw}
	x := rasterPeer{"x/image/draw", 6, openImageDraw}
	return []benchCase{
		rasterCase("sprites", sdl, 2.5, rasterWork{count: usual, size: size}),
		rasterCase("tinted", sdl, 8, rasterWork{count: usual, size: size, tinted: true}),
		rasterCase("scaled", sdl, 2, rasterWork{count: usual, size: size, drawnSize: 48}),
		rasterCase("shrunk", sdl, 2, rasterWork{count: usual, size: size, drawnSize: 24}),
		rasterCase("scaled-linear", x, 2, rasterWork{count: usual / 5, size: size, drawnSize: 48, filter: gfx.FilterLinear}),
		rasterCase("rotated", x, 2, rasterWork{count: usual, size: size, rotated: true}),
		rasterCase("additive", sdl, 2, rasterWork{count: usual, size: size, blend: gfx.BlendAdd}),
		rasterCase("fills", sdl, 2, rasterWork{count: usual, size: size, fill: true}),
		// SDL2 fills past the cache, which is slow for small rectangles; image/draw does not.
		rasterCase("fills-go", std, 2, rasterWork{count: usual, size: size, fill: true}),
		rasterTextCase(),
		rasterCase("portable", std, 1.5, rasterWork{count: usual, size: size, portable: true}),
		rasterCase("tiny-sprites", sdl, 1, rasterWork{count: usual, size: 4}),
		rasterCase("huge-sprites", sdl, 1, rasterWork{count: 40, size: 512}),
		rasterCase("many-textures", sdl, 1, rasterWork{count: usual, size: size, textures: 1000}),
		scaling("raster/sprites", usual/10, 15, func(n int) (workload, error) {
			picture, frame, err := rasterWork{count: n, size: size}.layOut().ours()
			return workload{run: frame, check: func() error { return wasDrawnOn(picture) }}, err
		}),
		scaling("raster/text", 5, 15, func(lines int) (workload, error) {
			picture, page, err := ourText(lines)
			return workload{run: page, check: func() error { return wasDrawnOn(picture) }}, err
		}),
	}
}

func rasterCase(name string, peer rasterPeer, times float64, work rasterWork) benchCase {
	return benchCase{
		name: "raster/" + name, peer: peer.name, unit: "ns/sprite", target: faster(times),
		setup: func() (trial, error) {
			f := work.layOut()
			picture, frame, err := f.ours()
			if err != nil {
				return trial{}, err
			}
			theirs, err := peer.open(f)
			return trial{
				ours: timed(f.count, frame), peer: theirs.draw, close: theirs.close,
				check: func() error { return samePicture(picture, theirs.picture(), peer.tolerance) },
			}, err
		},
	}
}

func blankPicture() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, rasterWidth, rasterHeight))
	draw.Draw(picture, picture.Rect, image.NewUniform(rasterBackground), image.Point{}, draw.Src)
	return picture
}

// openImageDraw draws from an *image.RGBA, for which both packages have their
// fastest loops. x/image/draw hands unscaled drawing to image/draw.
func openImageDraw(f *rasterFrame) (peerScreen, error) {
	dst, src := blankPicture(), image.NewRGBA(f.pictures[0].Rect)
	draw.Draw(src, src.Rect, f.pictures[0], image.Point{}, draw.Src)
	filter := draw.NearestNeighbor
	if f.filter == gfx.FilterLinear {
		filter = draw.ApproxBiLinear
	}
	solid, colors := &image.Uniform{}, make([]color.Color, len(f.sprites))
	for i, s := range f.sprites {
		colors[i] = s.quad.Tint.Color().Premultiplied()
	}
	frame := func() {
		for i := range f.sprites {
			switch s := &f.sprites[i]; {
			case f.fill:
				solid.C = colors[i]
				draw.Draw(dst, s.place, solid, image.Point{}, draw.Src)
			case f.rotated:
				q, size := s.quad, float64(f.size)
				filter.Transform(dst, f64.Aff3{
					float64(q.UX) / size, float64(q.VX) / size, float64(q.X),
					float64(q.UY) / size, float64(q.VY) / size, float64(q.Y),
				}, src, src.Rect, draw.Over, nil)
			case f.drawnSize != 0:
				filter.Scale(dst, s.place, src, src.Rect, draw.Over, nil)
			default:
				draw.Draw(dst, s.place, src, image.Point{}, draw.Over)
			}
		}
	}
	return peerScreen{draw: timed(f.count, frame), picture: func() *image.RGBA { return dst }}, nil
}

const (
	textLine             = "Wave 7 cleared: 12,450 points, a quick bonus of x3, and five jolly good ships left."
	textColor  gfx.Color = 0xffd040ff
	textMargin           = 14 // from the screen's corner to the start of the first baseline
	textPitch            = 14 // between baselines
)

func ourText(lines int) (*image.RGBA, func(), error) {
	screen, err := raster.New(rasterWidth, rasterHeight)
	if err != nil {
		return nil, nil, err
	}
	screen.Clear(rasterBackground)
	ours, err := text.NewFont(inconsolata.Regular8x16)
	return screen.RGBA(), func() {
		for i := range lines {
			ours.Draw(screen, textLine, geom.V(textMargin, float64(textMargin+i*textPitch)), text.Style{Tint: textColor.Tint(), VAlign: text.Baseline})
		}
	}, err
}

// rasterTextCase uses a face whose glyphs are already rendered, so that the peer
// has only to draw them.
func rasterTextCase() benchCase {
	const lines = 50
	return benchCase{
		name: "raster/text", peer: "x/image/font", unit: "ns/glyph", target: faster(2),
		setup: func() (trial, error) {
			picture, page, err := ourText(lines)
			dst, glyphs := blankPicture(), lines*len(strings.ReplaceAll(textLine, " ", ""))
			drawer := font.Drawer{Dst: dst, Src: image.NewUniform(textColor.Premultiplied()), Face: inconsolata.Regular8x16}
			return trial{
				ours: timed(glyphs, page),
				peer: timed(glyphs, func() {
					for i := range lines {
						drawer.Dot = fixed.P(textMargin, textMargin+i*textPitch)
						drawer.DrawString(textLine)
					}
				}),
				check: func() error { return samePicture(picture, dst, 2) },
			}, err
		},
	}
}

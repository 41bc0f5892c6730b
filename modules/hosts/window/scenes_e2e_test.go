//go:build e2e

package window

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

const sceneWidth, sceneHeight = 192, 128

// The cells of the sheet. Each is ringed by magenta, which no picture may show.
var (
	solidCell = image.Rect(1, 1, 17, 13)
	softCell  = image.Rect(18, 1, 34, 13)
)

func paint(t testing.TB, width, height int, at func(x, y int) color.NRGBA) *gfx.Texture {
	t.Helper()
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, at(x, y))
		}
	}
	texture, err := gfx.NewTexture(img)
	require.NoError(t, err)
	return texture
}

func flat(t testing.TB, width, height int, c gfx.Color) *gfx.Texture {
	t.Helper()
	return paint(t, width, height, func(int, int) color.NRGBA { return c.NRGBA() })
}

// newSheet has no blue in its cells, and no two neighbours alike.
func newSheet(t testing.TB) *gfx.Texture {
	t.Helper()
	return paint(t, 35, 14, func(x, y int) color.NRGBA {
		c := color.NRGBA{R: uint8(x % 17 * 15), G: uint8(y*14 + x%2*70), A: 0xff}
		switch p := image.Pt(x, y); {
		case p.In(softCell):
			c.A = uint8(x % 17 * y)
		case !p.In(solidCell):
			return color.NRGBA{R: 0xff, B: 0xff, A: 0xff}
		}
		return c
	})
}

// stage is what a scene draws with. Both screens get one made alike.
type stage struct {
	gfx.Screen
	t      *testing.T
	sheet  *gfx.Texture
	random *rand.Rand
}

// each visits a grid of places, 32 pixels apart.
func (s stage) each(draw func(i int, at geom.Vec)) {
	for i := range 24 {
		draw(i, geom.V(float64(i%6*32+4), float64(i/6*32+4)))
	}
}

func (s stage) anywhere() geom.Vec {
	return geom.V(s.random.Float64()*(sceneWidth+40)-30, s.random.Float64()*(sceneHeight+40)-30)
}

func (s stage) surface(width, height int) gfx.Surface {
	surface, err := s.NewSurface(width, height)
	require.NoError(s.t, err)
	return surface
}

// patchwork fills the screen with bands that are opaque, translucent and transparent.
func (s stage) patchwork() {
	for i, c := range []gfx.Color{0xf0e0d0ff, 0x3070c0ff, 0xff802090, gfx.Transparent, gfx.Black, gfx.White, 0x20c04030, 0x808080ff} {
		s.SetClip(image.Rect(0, 16*i, sceneWidth, 16*i+16))
		s.Clear(c)
	}
	s.SetClip(s.Bounds())
}

func sized(src image.Rectangle, at geom.Vec, width, height float64) gfx.Quad {
	return gfx.Stretch(src, geom.XYWH(at.X, at.Y, width, height))
}

func flipped(q gfx.Quad, how int) gfx.Quad {
	if how&1 != 0 {
		q = q.FlipX()
	}
	if how&2 != 0 {
		q = q.FlipY()
	}
	return q
}

type scene struct {
	name string
	// shade is how far a channel may differ, for rounding. strays is how many
	// pixels may differ by more: a GPU may round slanted corners to a sixteenth of a
	// pixel, which takes an edge across the odd centre.
	shade, strays int
	draw          func(s stage)
}

var scenes = []scene{
	{"clear", 0, 0, func(s stage) {
		s.Clear(0x80402080)
		s.SetClip(image.Rect(10, 20, 90, 70))
		s.Clear(gfx.Transparent)
	}},
	{"positions", 0, 0, func(s stage) {
		s.each(func(i int, at geom.Vec) {
			parts := [...]float64{0, 0.25, 0.4999, 0.5, 0.5001, 0.99}
			s.Draw(s.sheet, gfx.At(solidCell, at.Add(geom.V(parts[i%6], parts[(i+i/6)%6]))))
		})
	}},
	{"flips", 0, 0, func(s stage) {
		s.each(func(i int, at geom.Vec) {
			q := flipped(gfx.At(solidCell, at.Add(geom.V(float64(i%3)/4, float64(i%3)/4))), i)
			if i >= 12 {
				q.UX, q.UY, q.VX, q.VY = 0, q.UX, q.VY, 0
			}
			s.Draw(s.sheet, q)
		})
	}},
	{"scales", 0, 0, func(s stage) {
		s.each(func(i int, at geom.Vec) {
			scale := [...]float64{0.25, 0.5, 0.75, 1.25, 1.5, 2}[i%6]
			s.Draw(s.sheet, flipped(sized(solidCell, at.Add(geom.V(float64(i/12)/2, 0)), 16*scale, 12*scale), i/6))
		})
	}},
	{"any-scale", 0, 0, func(s stage) {
		for i := range 60 {
			s.Draw(s.sheet, flipped(sized(solidCell, s.anywhere(), 50*s.random.Float64(), 50*s.random.Float64()), i))
		}
	}},
	{"rotation", 0, 160, func(s stage) {
		for i := range 60 {
			at := s.anywhere()
			s.Draw(s.sheet, flipped(sized(solidCell, at, 33, 21), i).Rotate(at, float64(i)*0.37))
		}
	}},
	{"sheared-with-ties", 0, 0, func(s stage) {
		whole := s.surface(sceneWidth, sceneHeight)
		s.each(func(i int, at geom.Vec) {
			// Pixels lie on the borders of texels. Those on the quad's own edges are left out.
			q := gfx.At(solidCell, at.Add(geom.V(0.5, 0.5)))
			q.UY = 8
			whole.Draw(s.sheet, flipped(q, i))
			inside := image.Rect(2, 8, 12, 13).Add(image.Pt(int(at.X), int(at.Y)))
			s.Draw(whole, gfx.At(inside, at))
		})
	}},
	{"linear", 3, 20, func(s stage) {
		s.each(func(i int, at geom.Vec) {
			q := flipped(sized([...]image.Rectangle{solidCell, softCell}[i%2], at.Add(geom.V(0.3, 0.6)), float64(8+i), float64(30-i)), i/2)
			if i >= 12 {
				q = q.Rotate(at.Add(geom.V(10, 10)), float64(i))
			}
			q.Filter = gfx.FilterLinear
			s.Draw(s.sheet, q)
		})
	}},
	{"tints-and-blends", 3, 0, func(s stage) {
		s.SetClip(image.Rect(0, 0, sceneWidth/2, sceneHeight))
		s.Clear(gfx.Transparent)
		s.SetClip(s.Bounds())
		for i := range 200 {
			q := gfx.At([...]image.Rectangle{solidCell, softCell}[i%2], s.anywhere())
			q.Tint, q.Blend = gfx.Color(s.random.Uint32()).Tint(), gfx.Blend(i/2%2)
			s.Draw([...]gfx.Image{s.sheet, s.sheet, nil}[i%3], q)
		}
	}},
	{"arcs-and-polygons", 1, 0, func(s stage) {
		s.each(func(i int, at geom.Vec) {
			center, from, sweep := at.Add(geom.V(12+float64(i%3)/4, 12)), float64(i)*0.7, float64(i%6+1)*1.1
			star := make([]geom.Vec, 2*(3+i%6))
			for j := range star {
				star[j] = center.Add(geom.Polar(from+float64(j)*2*math.Pi/float64(len(star)), float64(14-j%2*7)))
			}
			switch i / 6 {
			case 0:
				gfx.FillArc(s, center, 14, from, sweep, 0xffff00c0)
			case 1:
				gfx.StrokeArc(s, center, 14.3, 4, from, -sweep, 0x00ffffc0)
			case 2:
				gfx.FillPolygon(s, star, 0xff8000c0)
			case 3:
				gfx.StrokePolygon(s, star, 1+float64(i%6)/2, 0xffffff80)
			}
		})
	}},
	// As package hs2d/light draws: a part of a texture is written anew, and stretched over
	// the picture from beyond its edges.
	{"light-map", 4, 0, func(s stage) {
		s.patchwork()
		texture := flat(s.t, 64, 48, gfx.Transparent)
		for _, lamp := range []geom.Vec{{X: 12, Y: 20}, {X: 26, Y: 9}} {
			lights := paint(s.t, 43, 30, func(x, y int) color.NRGBA {
				return gfx.White.Lerp(0x6070a0ff, geom.V(float64(x), float64(y)).Sub(lamp).Len()/24+float64(x/8%2*(y/8%2))).NRGBA()
			})
			texture.Write(image.Point{}, lights.Pixels())
			q := gfx.Stretch(lights.Bounds(), geom.FromImage(s.Bounds()).Inset(-lamp.Y/2))
			q.Blend, q.Filter = gfx.BlendMultiply, gfx.FilterLinear
			s.Draw(texture, q)
		}
	}},
	{"multiply-erase-screen", 3, 0, func(s stage) {
		s.patchwork()
		for i := range 150 {
			q := gfx.At([...]image.Rectangle{solidCell, softCell}[i%2], s.anywhere())
			q.Blend = [...]gfx.Blend{gfx.BlendMultiply, gfx.BlendErase, gfx.BlendScreen, gfx.BlendScreen + 1}[i/2%4]
			if i%7 > 1 {
				q.Tint = gfx.Color(s.random.Uint32()).Tint()
			}
			s.Draw([...]gfx.Image{s.sheet, s.sheet, nil}[i%3], q)
		}
	}},
	{"flashes", 3, 25, func(s stage) {
		s.patchwork()
		s.each(func(i int, at geom.Vec) {
			for j, cell := range []image.Rectangle{solidCell, softCell} {
				q := gfx.At(cell, at.Add(geom.V(8, 13).Scale(float64(j))))
				q.Flash = [...]gfx.Color{gfx.White, 0xff000080, 0x40a0ff00, gfx.Color(s.random.Uint32())}[i%4]
				q.Blend, q.Filter = gfx.Blend(i%5), gfx.Filter(i/12)
				if i%3 == 0 {
					q.Tint = gfx.Color(s.random.Uint32()).Tint()
				}
				if i%7 == 6 {
					q = q.Rotate(at.Add(geom.V(9, 9)), 1)
				}
				s.Draw([...]gfx.Image{s.sheet, s.sheet, s.sheet, s.sheet, s.sheet, nil}[i%6], q)
			}
		})
	}},
	{"shapes", 1, 30, func(s stage) {
		gfx.FillRect(s, geom.XYWH(5.5, 5.5, 30, 20.25), 0xff0000ff)
		gfx.StrokeRect(s, geom.XYWH(45, 5, 40, 30), 2.5, 0x00ff0080)
		gfx.FillCircle(s, geom.V(120, 30), 22.3, 0xffff00c0)
		gfx.StrokeCircle(s, geom.V(180, 30), 25, 3, gfx.White)
		for i := range 12 {
			gfx.Line(s, geom.V(96.2, 140), geom.V(float64(i)*20-15, 60.1), 1+float64(i)/4, 0x80ff80ff)
		}
	}},
	{"tiles-without-seams", 1, 0, func(s stage) {
		for i := range 12 * 10 {
			edge := func(n int) float64 { return float64(n)*16*1.3 - 0.65 }
			q := gfx.Stretch(solidCell, geom.Rect{Min: geom.V(edge(i%12), edge(i/12)), Max: geom.V(edge(i%12+1), edge(i/12+1))})
			q.Tint = gfx.Color(0xffffff80).Tint()
			s.Draw(s.sheet, q)
		}
	}},
	{"clipping", 0, 10, func(s stage) {
		s.each(func(i int, at geom.Vec) {
			s.SetClip(image.Rect(0, 0, 1+i, 24-i).Add(image.Pt(int(at.X), int(at.Y))))
			s.Draw(s.sheet, sized(solidCell, at.Sub(geom.V(8.2, 9.1)), 48, 36).Rotate(at, float64(i%3)*0.4))
			s.Draw(s.sheet, gfx.At(solidCell, at.Sub(geom.V(9, 4))))
		})
		s.SetClip(image.Rect(-50, -50, -1, -1))
		s.Clear(gfx.White)
		s.Draw(nil, gfx.Quad{X: -100, Y: -100, UX: 500, VY: 500})
	}},
	{"huge", 0, 35, func(s stage) {
		s.Draw(nil, gfx.Quad{X: -1e30, Y: 10, UX: 2e30, VY: 10})
		s.Draw(nil, gfx.Quad{X: 20, Y: -1e9, UX: 10, VY: 2e9, Tint: gfx.Color(0x00ff00ff).Tint()})
		gfx.Line(s, geom.V(-1e5, -5e4), geom.V(1e5, 5e4+61), 5, 0xffff00ff)
		s.SetClip(image.Rect(100, 30, 190, 70))
		s.Draw(s.sheet, sized(solidCell, geom.V(-7860, -5950), 16000, 12000))
	}},
	{"nothing", 0, 0, func(s stage) {
		nan, inf := float32(math.NaN()), float32(math.Inf(1))
		for _, img := range []gfx.Image{s.sheet, nil} {
			for _, bad := range []float32{nan, inf, -inf} {
				for field := range 6 {
					q := gfx.At(solidCell, geom.V(20, 20))
					*[...]*float32{&q.X, &q.Y, &q.UX, &q.UY, &q.VX, &q.VY}[field] = bad
					s.Draw(img, q)
				}
			}
			for _, at := range []geom.Vec{{X: -16}, {Y: -12}, {X: sceneWidth}, {Y: sceneHeight}, {X: 1e30}, {Y: -1e10}} {
				s.Draw(img, gfx.At(solidCell, at))
			}
			s.Draw(img, gfx.Quad{Src: solidCell, X: 9, Y: 9, UX: 20, UY: 20, VX: 40, VY: 40})
		}
		for _, src := range []image.Rectangle{{}, image.Rect(-1, 0, 5, 5), image.Rect(30, 0, 36, 5), {Min: image.Pt(9, 9), Max: image.Pt(2, 2)}} {
			s.Draw(s.sheet, sized(src, geom.V(5, 5), 30, 30))
		}
		for _, img := range []gfx.Image{(*gfx.Texture)(nil), new(gfx.Texture), s.sheet.Pixels(), s.Screen} {
			s.Draw(img, gfx.At(solidCell, geom.V(5, 5)))
		}
		s.Draw(s.sheet, gfx.At(solidCell, geom.V(-15, -11)))
	}},
	{"surfaces", 2, 0, func(s stage) {
		inner, outer, gone := s.surface(20, 20), s.surface(64, 40), s.surface(8, 8)
		inner.Draw(s.sheet, gfx.At(softCell, geom.V(2, 3)))
		outer.Clear(0x00800060)
		outer.Draw(inner, sized(inner.Bounds(), geom.V(4, 0), 40, 40))
		outer.Draw(outer, gfx.At(outer.Bounds(), geom.V(9, 9)))
		s.Draw(outer, gfx.At(outer.Bounds(), geom.V(4, 4)))
		outer.Draw(s.sheet, gfx.At(solidCell, geom.V(46, 20)))
		s.Draw(outer, gfx.At(outer.Bounds(), geom.V(80, 4)).FlipX())
		gone.Clear(gfx.White)
		s.Draw(gone, gfx.At(gone.Bounds(), geom.V(10, 80)))
		gone.Dispose()
		gone.Dispose()
		gone.Clear(gfx.White)
		s.Draw(gone, gfx.At(gone.Bounds(), geom.V(30, 80)))
	}},
	{"texture-writes", 0, 0, func(s stage) {
		s.each(func(i int, at geom.Vec) {
			s.sheet.Write(image.Pt(1+i%8*2, 1+i/8*4), flat(s.t, 2, 3, 0xffff00ff).Pixels())
			s.Draw(s.sheet, gfx.At(solidCell, at))
		})
	}},
	{"many-textures", 0, 0, func(s stage) {
		s.each(func(i int, at geom.Vec) {
			width, height := [...]int{3, 700, 1024, 1100, 40, 9}[i%6], [...]int{5, 600, 30, 1024}[i/6]
			texture := paint(s.t, width, height, func(x, y int) color.NRGBA { return color.NRGBA{R: uint8(x * 40), G: uint8(y*30 + i), A: 0xff} })
			s.Draw(texture, sized(image.Rect(width-3, height-4, width, height), at, 24, 24))
		})
	}},
	{"near-ties-on-the-edge", 0, 0, func(s stage) {
		s.SetClip(s.Bounds().Inset(1))
		for i, off := range []float64{-0.0005, 0, 0.0005} {
			for how := range 4 {
				along := float64(48*i+12*how) + 0.5 + off
				s.Draw(s.sheet, flipped(gfx.At(solidCell, geom.V(along, -2.5+off)), how))
				s.Draw(s.sheet, flipped(gfx.At(solidCell, geom.V(-2.5+off, along)), how))
			}
		}
	}},
	{"long-batch", 0, 0, func(s stage) {
		quads := make([]gfx.Quad, 5*batchQuads+1)
		for i := range quads {
			quads[i] = gfx.At(solidCell, s.anywhere())
		}
		s.DrawBatch(s.sheet, quads)
	}},
	{"text", 3, 0, func(s stage) {
		font := text.Default()
		font.Draw(s, "Sphinx of black quartz,\njudge my vow: é 0123456789", geom.V(3.4, 3.5), text.Style{})
		font.Draw(s, "SCORE", geom.V(96, 40), text.Style{Scale: 3, Align: text.Center, Tint: gfx.Color(0xffc020ff).Tint()})
		font.Draw(s, "smooth", geom.V(20.3, 85.7), text.Style{Scale: 2.5, Filter: gfx.FilterLinear, Blend: gfx.BlendAdd})
	}},
}

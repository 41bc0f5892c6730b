package raster

import (
	"image"
	"image/color"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const (
	red       gfx.Color = 0xff0000ff
	halfGreen gfx.Color = 0x00ff0080
)

var halfGreenOverRed = color.RGBA{R: 127, G: 128, A: 255}

func newSurface(t *testing.T, s gfx.Screen, c gfx.Color) gfx.Surface {
	surface, err := s.NewSurface(4, 4)
	require.NoError(t, err)
	if c != gfx.Transparent {
		surface.Clear(c)
	}
	return surface
}

func show(s gfx.Screen, img gfx.Image) { s.Draw(img, gfx.At(image.Rect(0, 0, 4, 4), geom.Vec{})) }

func TestBadSizesAreRefused(t *testing.T) {
	_, err := New(0, 10)
	require.ErrorContains(t, err, "0×10")
	onEveryPath(t, 1, 1, func(t *testing.T, s *Screen) {
		surface, err := s.NewSurface(1, gfx.MaxSize+1)
		require.ErrorContains(t, err, "from 1 to 16384")
		assert.Nil(t, surface)
	})
}

func TestClearReplacesOnlyTheClip(t *testing.T) {
	onEveryPath(t, 70, 3, func(t *testing.T, s *Screen) {
		assert.Equal(t, s.Bounds(), s.Clip())
		s.Clear(red)
		s.SetClip(image.Rect(3, 1, 100, 2))
		assert.Equal(t, image.Rect(3, 1, 70, 2), s.Clip())
		s.Clear(halfGreen)
		s.SetClip(image.Rect(80, 0, 90, 3))
		s.Clear(gfx.White)
		gfx.FillRect(s, geom.XYWH(-100, -100, 300, 300), gfx.White)
		s.Present()
		for i := range 70 * 3 {
			x, y, want := i%70, i/70, red
			if x >= 3 && y == 1 {
				want = halfGreen
			}
			require.Equal(t, want.Premultiplied(), s.RGBA().RGBAAt(x, y), "at (%d, %d)", x, y)
		}
	})
}

func TestBatchIsEachQuadInTurn(t *testing.T) {
	onEveryPath(t, 50, 40, func(t *testing.T, s *Screen) {
		d := newDice(9)
		texture := d.texture(t, 20, 20, false)
		var quads []gfx.Quad
		for range 200 {
			q := d.quad(s.Bounds(), texture.Bounds())
			quads = append(quads, q)
			s.Draw(texture, q)
		}
		want, given := slices.Clone(s.RGBA().Pix), slices.Clone(quads)
		s.Clear(gfx.Transparent)
		s.DrawBatch(texture, quads)
		assert.Equal(t, want, s.RGBA().Pix)
		assert.Equal(t, given, quads)
	})
}

func TestSurfacesStartTransparentAndDrawOnEachOther(t *testing.T) {
	onEveryPath(t, 4, 4, func(t *testing.T, s *Screen) {
		outer := newSurface(t, s, gfx.Transparent)
		show(s, outer)
		assert.True(t, isBlank(s))
		show(outer, newSurface(t, outer, halfGreen))
		s.Clear(red)
		show(s, outer)
		assert.Equal(t, halfGreenOverRed, s.RGBA().RGBAAt(3, 3))
	})
}

func TestImagesThatWereOpaqueBlendOnceTheyAreNot(t *testing.T) {
	onEveryPath(t, 4, 4, func(t *testing.T, s *Screen) {
		holed, patched := newSurface(t, s, gfx.White), newSurface(t, s, halfGreen)
		holed.SetClip(image.Rect(0, 0, 1, 1))
		holed.Clear(halfGreen)
		patched.SetClip(image.Rect(1, 1, 4, 4))
		patched.Clear(gfx.White)

		erased := newSurface(t, s, gfx.White)
		erased.Draw(nil, gfx.Quad{UX: 1, VY: 1, Blend: gfx.BlendErase})
		erased.Draw(nil, gfx.Quad{UX: 1, VY: 1, Tint: halfGreen.Tint()})

		texture := newDice(10).texture(t, 4, 4, true)
		require.True(t, texture.Opaque())
		dot := image.NewRGBA(image.Rect(0, 0, 2, 2))
		dot.Set(1, 1, halfGreen)
		texture.Write(image.Pt(-1, -1), dot)

		for _, img := range []gfx.Image{holed, patched, erased, texture} {
			s.Clear(red)
			show(s, img)
			assert.Equal(t, halfGreenOverRed, s.RGBA().RGBAAt(0, 0))
		}

		dot.Set(1, 1, red)
		texture.Write(image.Pt(-1, -1), dot)
		assert.True(t, texture.Opaque())
	})
}

func TestImagesThatAreNotTheScreensOwnDrawNothing(t *testing.T) {
	onEveryPath(t, 4, 4, func(t *testing.T, s *Screen) {
		other, err := New(4, 4)
		require.NoError(t, err)
		other.Clear(red)
		for _, img := range []gfx.Image{other, other.RGBA(), newSurface(t, other, red), (*gfx.Texture)(nil), &gfx.Texture{}} {
			show(s, img)
			assert.True(t, isBlank(s), "%T", img)
		}
	})
}

func TestSurfaceDrawnOntoItselfIsUnchanged(t *testing.T) {
	onEveryPath(t, 4, 4, func(t *testing.T, s *Screen) {
		surface := newSurface(t, s, halfGreen)
		show(surface, surface)
		show(s, surface)
		assert.Equal(t, halfGreen.Premultiplied(), s.RGBA().RGBAAt(0, 0))
	})
}

func TestDisposedSurfaceDoesNothing(t *testing.T) {
	onEveryPath(t, 4, 4, func(t *testing.T, s *Screen) {
		surface := newSurface(t, s, red)
		surface.Dispose()
		surface.Dispose()
		surface.SetClip(s.Bounds())
		surface.Clear(red)
		show(surface, nil)
		show(s, surface)
		assert.True(t, isBlank(s))
	})
}

func TestDrawingDoesNotAllocate(t *testing.T) {
	onEveryPath(t, 64, 48, func(t *testing.T, s *Screen) {
		d := newDice(11)
		texture, surface := d.texture(t, 4, 4, false), newSurface(t, s, halfGreen)
		quads := make([]gfx.Quad, 100)
		for i := range quads {
			quads[i] = d.quad(s.Bounds(), texture.Bounds())
		}
		assert.Zero(t, alloctest.Count(func() {
			for _, img := range [...]gfx.Image{nil, texture, surface} {
				s.Clear(red)
				s.DrawBatch(img, quads)
				s.Draw(img, quads[0])
				s.Present()
			}
		}))
	})
}

func TestScreensOnSeveralGoroutinesShareATexture(t *testing.T) {
	texture := newDice(12).texture(t, 30, 30, false)
	var screens [4]*Screen
	var all sync.WaitGroup
	for i := range screens {
		s, err := NewPortable(40, 40) // the race detector does not see into assembly
		require.NoError(t, err)
		screens[i] = s
		all.Go(func() {
			d := newDice(13)
			for range 100 {
				s.Draw(texture, d.quad(s.Bounds(), texture.Bounds()))
			}
		})
	}
	all.Wait()
	assert.False(t, isBlank(screens[0]))
	for _, s := range screens[1:] {
		assert.Equal(t, screens[0].RGBA().Pix, s.RGBA().Pix)
	}
}

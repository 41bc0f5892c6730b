package raster

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// requireWithin fails at the first channel that is further off than tolerance.
func requireWithin(t *testing.T, want, got *image.RGBA, tolerance int, q gfx.Quad) {
	t.Helper()
	if bytes.Equal(want.Pix, got.Pix) {
		return
	}
	for i, w := range want.Pix {
		if g := got.Pix[i]; int(max(w, g)-min(w, g)) > tolerance {
			x, y := i%want.Stride/4, i/want.Stride
			require.Failf(t, "pixels differ", "at (%d, %d): want %v, got %v\n%+v", x, y, want.RGBAAt(x, y), got.RGBAAt(x, y), q)
		}
	}
}

// compare draws random quads on s and with ref, each on the same background.
func compare(t *testing.T, s *Screen, ref reference, quads int, tolerance func(gfx.Quad) int) {
	d := newDice(1)
	textures := d.textures(t)
	background, want := d.paint(image.NewRGBA(s.Bounds()), false), image.NewRGBA(s.Bounds())
	visible := 0
	for range quads {
		copy(want.Pix, background.Pix)
		copy(s.RGBA().Pix, background.Pix)
		s.SetClip(pick(d, s.Bounds(), d.part(s.Bounds())))
		texture := pick(d, textures...)
		q := d.styled(d.quad(s.Bounds(), texture.Bounds()))
		if d.IntN(5) == 0 {
			s.Draw(nil, q)
			ref.draw(want, s.Clip(), nil, q)
		} else {
			s.Draw(texture, q)
			ref.draw(want, s.Clip(), texture.Pixels(), q)
		}
		requireWithin(t, want, s.RGBA(), tolerance(q), q)
		if !bytes.Equal(want.Pix, background.Pix) {
			visible++
		}
	}
	assert.Greater(t, visible, quads/2)
}

func exactly(gfx.Quad) int { return 0 }

func TestRandomQuadsMatchTheReferenceExactly(t *testing.T) {
	onEveryPath(t, 43, 23, func(t *testing.T, s *Screen) { compare(t, s, reference{}, 2000, exactly) })
}

func TestQuadsLargerThanTheScratchBufferMatchTheReference(t *testing.T) {
	onEveryPath(t, 150, 70, func(t *testing.T, s *Screen) { compare(t, s, reference{}, 60, exactly) })
	onEveryPath(t, gfx.MaxSize, 2, func(t *testing.T, s *Screen) {
		texture := newDice(2).texture(t, 3001, 2, false)
		for _, q := range []gfx.Quad{
			{Src: texture.Bounds(), X: -0.3, UX: gfx.MaxSize, VY: 2},
			{Src: texture.Bounds(), X: 5, Y: -1, UX: gfx.MaxSize, UY: 1, VY: 3, Filter: gfx.FilterLinear},
		} {
			want := image.NewRGBA(s.Bounds())
			reference{}.draw(want, s.Bounds(), texture.Pixels(), q)
			s.Clear(gfx.Transparent)
			s.Draw(texture, q)
			requireWithin(t, want, s.RGBA(), 0, q)
		}
	})
}

func TestPixelsAreWithinRoundingOfFullPrecision(t *testing.T) {
	s, err := New(43, 23)
	require.NoError(t, err)
	compare(t, s, reference{ideal: true}, 1000, func(q gfx.Quad) int {
		roundings := 0
		if q.Tint != (gfx.Tint{}) {
			roundings += 2
		}
		if q.Filter == gfx.FilterLinear {
			roundings += 2
		}
		roundings = min(roundings, 3)
		if q.Flash != 0 {
			roundings += 2
		}
		return roundings
	})
}

func TestEveryAlphaOverEveryValueRoundsToNearest(t *testing.T) {
	alphas := image.NewRGBA(image.Rect(0, 0, 256, 256))
	onEveryPath(t, 256, 256, func(t *testing.T, s *Screen) {
		want := image.NewRGBA(s.Bounds())
		for a := range 256 {
			for v := range 256 {
				alphas.SetRGBA(v, a, color.RGBA{A: uint8(a)})
				s.RGBA().SetRGBA(v, a, color.RGBA{R: uint8(v), G: uint8(v), B: uint8(v), A: 255})
				left := uint8(math.Round(float64(v*(255-a)) / 255))
				want.SetRGBA(v, a, color.RGBA{R: left, G: left, B: left, A: 255})
			}
		}
		texture, err := gfx.NewTexture(alphas)
		require.NoError(t, err)
		q := gfx.At(texture.Bounds(), geom.Vec{})
		s.Draw(texture, q)
		requireWithin(t, want, s.RGBA(), 0, q)
	})
}

// The checksum pins the pixels across processors and compilers, also for quads
// too extreme for the reference to judge.
func TestPicturesAreTheSameOnEveryPlatform(t *testing.T) {
	onEveryPath(t, 61, 37, func(t *testing.T, s *Screen) {
		d, sum := newDice(3), crc32.NewIEEE()
		textures := d.textures(t)
		for range 10_000 {
			texture := pick(d, textures...)
			s.Draw(pick[gfx.Image](d, texture, texture, nil), d.wildQuad(s.Bounds(), texture.Bounds()))
			sum.Write(s.RGBA().Pix)
		}
		assert.Equal(t, "31cb7017", fmt.Sprintf("%08x", sum.Sum32()))
	})
}

func isBlank(s *Screen) bool { return slices.Max(s.RGBA().Pix) == 0 }

func TestQuadsWithoutAreaOrFiniteCoordinatesDrawNothing(t *testing.T) {
	onEveryPath(t, 16, 16, func(t *testing.T, s *Screen) {
		texture := newDice(4).texture(t, 8, 8, true)
		plain := gfx.At(texture.Bounds(), geom.V(4, 4))
		quads := []gfx.Quad{
			{Src: plain.Src, X: 4, Y: 4, UX: 8}, {Src: plain.Src, X: 4, Y: 4, VY: 8},
			{Src: plain.Src, X: 0.5, Y: 0.5, UX: 4, UY: 4, VX: 8, VY: 8},
		}
		for _, shape := range []gfx.Quad{plain, plain.FlipX(), plain.Rotate(geom.V(8, 8), 1)} {
			for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
				for i := range coordinates(&shape) {
					q := shape
					*coordinates(&q)[i] = float32(bad)
					quads = append(quads, q)
				}
			}
		}
		s.DrawBatch(texture, quads)
		s.DrawBatch(nil, quads)
		assert.True(t, isBlank(s))
	})
}

func TestSourceOutsideTheImageDrawsNothing(t *testing.T) {
	onEveryPath(t, 16, 16, func(t *testing.T, s *Screen) {
		texture := newDice(4).texture(t, 8, 8, true)
		for _, src := range []image.Rectangle{{}, rect(-1, 0, 4, 4), rect(0, -1, 4, 4), rect(4, 4, 9, 8), rect(4, 4, 8, 9), rect(6, 6, 2, 2)} {
			s.Draw(texture, gfx.Stretch(src, geom.XYWH(0, 0, 16, 16)))
		}
		assert.True(t, isBlank(s))
	})
}

func TestUnscaledQuadLandsOnItsRoundedPosition(t *testing.T) {
	onEveryPath(t, 40, 1, func(t *testing.T, s *Screen) {
		texture := newDice(5).texture(t, 32, 1, true)
		for x, at := range map[float32]int{0.49999997: 0, 0.5: 1, 2.4: 2, -0.5: 0} {
			s.Clear(gfx.Transparent)
			s.Draw(texture, gfx.At(texture.Bounds(), vec(x, 0)))
			want := make([]byte, len(s.RGBA().Pix))
			copy(want[4*at:], texture.Pixels().Pix)
			assert.Equal(t, want, s.RGBA().Pix, "x = %v", x)
		}
	})
}

func TestWholeScalesKeepEveryTexelTheSameSize(t *testing.T) {
	onEveryPath(t, 1200, 1, func(t *testing.T, s *Screen) {
		texture := newDice(6).texture(t, 100, 1, true)
		for scale := 2; scale < 12; scale++ {
			s.Draw(texture, gfx.Stretch(texture.Bounds(), geom.XYWH(0.5, 0, float64(100*scale), 1)))
			for x := range 100 * scale {
				require.Equal(t, texture.Pixels().RGBAAt(x/scale, 0), s.RGBA().RGBAAt(1+x, 0), "scale %d, x = %d", scale, x)
			}
		}
	})
}

func TestTilesLeaveNoSeamAndDoNotBleed(t *testing.T) {
	// The middle tile of the atlas is dim; any overlap, gap or bleeding changes the sum.
	dim := color.RGBA{R: 10, G: 20, B: 30, A: 40}
	atlas, tile := newDice(7).paint(image.NewRGBA(image.Rect(0, 0, 48, 48)), true), image.Rect(16, 16, 32, 32)
	for i := range 16 * 16 {
		atlas.SetRGBA(16+i%16, 16+i/16, dim)
	}
	texture, err := gfx.NewTexture(atlas)
	require.NoError(t, err)

	grids := map[string]func(column, row float64) gfx.Quad{
		"zoomed": func(column, row float64) gfx.Quad {
			corner := func(i, j float64) geom.Vec { return geom.V(16*i-0.5, 16*j).Scale(1.3) }
			return gfx.Stretch(tile, geom.Rect{Min: corner(column, row), Max: corner(column+1, row+1)})
		},
		"turned": func(column, row float64) gfx.Quad {
			return gfx.Quad{Src: tile, X: float32(0.5 + 12*column - 9*row), Y: float32(0.5 + 9*column + 12*row), UX: 12, UY: 9, VX: -9, VY: 12}
		},
	}
	onEveryPath(t, 100, 100, func(t *testing.T, s *Screen) {
		for name, grid := range grids {
			for _, filter := range []gfx.Filter{gfx.FilterNearest, gfx.FilterLinear} {
				s.Clear(gfx.Transparent)
				for i := range 20 * 20 {
					q := grid(float64(i%20-8), float64(i/20-8))
					q.Blend, q.Filter = gfx.BlendAdd, filter
					s.Draw(texture, q)
				}
				assert.True(t, bytes.Equal(bytes.Repeat([]byte{dim.R, dim.G, dim.B, dim.A}, 100*100), s.RGBA().Pix), "%s, filter %d", name, filter)
			}
		}
	})
}

// The sizes cover each class of width in the kernels, and the picture has runs of
// empty and opaque pixels for their shortcuts.
func TestEveryOpAtEveryWidthMatchesTheReference(t *testing.T) {
	d := newDice(14)
	picture := d.paint(image.NewRGBA(image.Rect(0, 0, 130, 3)), false)
	clear(picture.Pix[4*20 : 4*70])
	copy(picture.Pix[4*160:], d.paint(image.NewRGBA(image.Rect(0, 0, 50, 1)), true).Pix)
	texture, err := gfx.NewTexture(picture)
	require.NoError(t, err)
	background := d.paint(image.NewRGBA(image.Rect(0, 0, 132, 3)), false)
	var screens []*Screen
	onEveryPath(t, 132, 3, func(_ *testing.T, s *Screen) { screens = append(screens, s) })

	for _, width := range []int{1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 24, 25, 32, 33, 64, 65, 130} {
		for o := range opCopy {
			q := gfx.At(image.Rect(0, 0, width, 3), geom.V(1, 0))
			q.Blend = gfx.Blend(o / sources)
			img, pixels := gfx.Image(texture), picture
			if o.source() == opSolid {
				img, pixels = nil, nil
			}
			if o.source() != opPlain {
				q.Tint = gfx.Color(d.Uint32()).Tint()
			}
			if o.source() == opFlashed {
				q.Flash = gfx.Color(d.Uint32())
			}
			want := &image.RGBA{Pix: slices.Clone(background.Pix), Stride: background.Stride, Rect: background.Rect}
			reference{}.draw(want, image.Rect(1, 0, 1+width, 3), pixels, q)
			for _, s := range screens {
				copy(s.RGBA().Pix, background.Pix)
				s.Draw(img, q)
				requireWithin(t, want, s.RGBA(), 0, q)
			}
		}
	}
}

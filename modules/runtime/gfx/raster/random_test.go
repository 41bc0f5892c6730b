package raster

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// dice makes seeded inputs, the same on every platform.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 7))} }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) between(low, high float64) float64 { return geom.Lerp(low, high, d.Float64()) }

// paint fills img with clear, opaque, translucent and glowing pixels, the last
// brighter than their alpha.
func (d dice) paint(img *image.RGBA, opaque bool) *image.RGBA {
	for i := 0; i < len(img.Pix); i += 4 {
		alpha := pick(d, 0, 255, d.IntN(256), d.IntN(256))
		if opaque {
			alpha = 255
		}
		brightest := pick(d, alpha, alpha, alpha, 255)
		for c := range 3 {
			img.Pix[i+c] = uint8(d.IntN(brightest + 1))
		}
		img.Pix[i+3] = uint8(alpha)
	}
	return img
}

func (d dice) texture(t testing.TB, width, height int, opaque bool) *gfx.Texture {
	texture, err := gfx.NewTexture(d.paint(image.NewRGBA(image.Rect(0, 0, width, height)), opaque))
	require.NoError(t, err)
	return texture
}

func (d dice) textures(t testing.TB) []*gfx.Texture {
	return []*gfx.Texture{
		d.texture(t, 1, 1, false), d.texture(t, 7, 9, false), d.texture(t, 8, 3, false),
		d.texture(t, 33, 21, true), d.texture(t, 70, 45, false), d.texture(t, 300, 16, false),
	}
}

func (d dice) part(r image.Rectangle) image.Rectangle {
	if d.IntN(3) == 0 {
		return r
	}
	x, y := d.IntN(r.Dx()), d.IntN(r.Dy())
	return image.Rect(x, y, x+1+d.IntN(r.Dx()-x), y+1+d.IntN(r.Dy()-y))
}

// quad returns a quad on or near a screen. Half of them lie on a grid of half
// pixels, where edges meet pixel centres.
func (d dice) quad(screen, texture image.Rectangle) gfx.Quad {
	snap := pick(d, 1, 2, 1<<20, 1<<20)
	number := func(low, high int) float32 {
		return float32(math.Round(d.between(float64(low), float64(high))*float64(snap)) / float64(snap))
	}
	src := d.part(texture)
	q := gfx.At(src, vec(number(-src.Dx(), screen.Dx()+2), number(-src.Dy(), screen.Dy()+2)))
	switch d.IntN(9) {
	case 0:
		q.UX, q.VY = q.UX*pick[float32](d, 0.5, 1.5, 2, 3, 7), q.VY*pick[float32](d, 0.5, 1, 2, 3)
	case 1:
		q.UX, q.VY = number(0, 90), number(0, 70)
	case 2:
		q = q.Rotate(vec(q.X+q.UX/2, q.Y+q.VY/2), d.between(0, 7))
	case 3:
		q.UX, q.UY, q.VX, q.VY = number(-50, 50), number(-50, 50), number(-50, 50), number(-50, 50)
	case 4:
		q.UX, q.UY, q.VX, q.VY = 0, q.UX, q.VY, 0
	case 5:
		q.UX, q.UY, q.VX, q.VY = number(0, 2), number(-1, 1)*pick[float32](d, 0, 1), 0, number(0, 2)
	case 6:
		q.X, q.Y, q.UX, q.VY = number(-9000, 0), number(-9000, 0), number(9000, 30000), number(9000, 30000)
		q.UY = number(-900, 900) * pick[float32](d, 0, 1)
	}
	q = pick(d, q, q, q, q.FlipX(), q.FlipY(), q.FlipX().FlipY())
	c := gfx.Color(d.Uint32())
	q.Tint = pick(d, gfx.White, gfx.White, c, c|0xff).Tint()
	q.Blend = pick(d, gfx.BlendAlpha, gfx.BlendAlpha, gfx.BlendAdd)
	q.Filter = pick(d, gfx.FilterNearest, gfx.FilterLinear)
	return q
}

// styled gives some quads one of the rarer blends, an unknown one, or a flash.
func (d dice) styled(q gfx.Quad) gfx.Quad {
	if d.IntN(2) == 0 {
		q.Blend = pick(d, gfx.BlendMultiply, gfx.BlendErase, gfx.BlendScreen, 200)
	}
	c := gfx.Color(d.Uint32())
	q.Flash = pick(d, 0, 0, 0, 0, c, c|0xff, c&^0xff)
	return q
}

func coordinates(q *gfx.Quad) []*float32 { return []*float32{&q.X, &q.Y, &q.UX, &q.UY, &q.VX, &q.VY} }

// wildQuad is quad with some of its numbers at the limits of their types.
func (d dice) wildQuad(screen, texture image.Rectangle) gfx.Quad {
	q := d.quad(screen, texture)
	for _, x := range coordinates(&q) {
		if d.IntN(6) == 0 {
			*x = pick[float32](d, -1, 1) * pick(d, 0, math.SmallestNonzeroFloat32, 1e-20, 1e-6, 1<<15, 1<<31,
				1e19, math.MaxFloat32, float32(math.Inf(1)), float32(math.NaN()))
		}
	}
	if d.IntN(10) == 0 {
		*pick(d, &q.Src.Min.X, &q.Src.Min.Y, &q.Src.Max.X, &q.Src.Max.Y) = pick(d, -1, 301, math.MinInt, math.MaxInt)
	}
	return q
}

// onEveryPath runs a test on a screen with each kind of kernels that the processor has.
func onEveryPath(t *testing.T, width, height int, test func(t *testing.T, s *Screen)) {
	t.Helper()
	for k := range bestKernels() + 1 {
		t.Run(fmt.Sprint("kernels-", k), func(t *testing.T) {
			s, err := newScreen(width, height, newQueue(k))
			require.NoError(t, err)
			test(t, s)
		})
	}
}

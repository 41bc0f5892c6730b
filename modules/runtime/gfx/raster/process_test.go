package raster_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// speckled returns a surface of random pixels, of which some are opaque and some transparent.
func speckled(t *testing.T, screen *raster.Screen, seed uint64) (gfx.Surface, *image.RGBA) {
	t.Helper()
	random, picture := rand.New(rand.NewPCG(seed, 1)), image.NewRGBA(screen.Bounds())
	for i := range len(picture.Pix) / 4 {
		c := gfx.Color(random.Uint32())
		picture.SetRGBA(i%picture.Rect.Dx(), i/picture.Rect.Dx(), [...]gfx.Color{c, c, c | 0xff, c | 0xff, 0, c | 0xff0000ff}[random.IntN(6)].Premultiplied())
	}
	texture, err := gfx.NewTexture(picture)
	require.NoError(t, err)
	surface, err := screen.NewSurface(picture.Rect.Dx(), picture.Rect.Dy())
	require.NoError(t, err)
	surface.Draw(texture, gfx.At(picture.Rect, geom.Vec{}))
	return surface, picture
}

func levelsOf(c color.RGBA) [4]float64 {
	return [4]float64{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, float64(c.A) / 255}
}

// passByTheBook works out one pixel of a pass in the obvious way.
func passByTheBook(p gfx.Pass, from, under *image.RGBA, x, y int) (out [4]float64) {
	gather := func(x, y int, share float64) {
		for i, level := range levelsOf(from.RGBAAt(max(p.Area.Min.X, min(x, p.Area.Max.X-1)), max(p.Area.Min.Y, min(y, p.Area.Max.Y-1)))) {
			out[i] += share * level
		}
	}
	s := levelsOf(from.RGBAAt(x, y))
	switch p.Op {
	case gfx.OpCopy:
		return s
	case gfx.OpRecolor, gfx.OpGlow:
		for i, row := range p.Matrix.Rows() {
			out[i] = max(0, min(row[0]*s[0]+row[1]*s[1]+row[2]*s[2]+row[3]*s[3], 1))
		}
		if out[3] = max(out[0], out[1], out[2]); p.Op == gfx.OpRecolor {
			return [4]float64{min(out[0], s[3]), min(out[1], s[3]), min(out[2], s[3]), s[3]}
		}
	case gfx.OpHalve:
		for i := range 4 {
			gather(p.Area.Min.X+2*x+i%2, p.Area.Min.Y+2*y+i/2, 0.25)
		}
	case gfx.OpBlurX, gfx.OpBlurY:
		gather(x, y, 1)
		for i, weight := range p.Weights {
			dx, dy := (i+1)*int(gfx.OpBlurY-p.Op), (i+1)*int(p.Op-gfx.OpBlurX)
			gather(x-dx, y-dy, float64(weight)/256)
			gather(x+dx, y+dy, float64(weight)/256)
			gather(x, y, -float64(weight)/128)
		}
	case gfx.OpMix:
		d := levelsOf(under.RGBAAt(x, y))
		for i := range out {
			straight := func(c [4]float64) float64 { return math.Floor(c[i]/max(c[3], 1e-9)*255+0.500001) / 255 }
			both := 1.0
			if i < 3 {
				both = modeByTheBook(p.Mode, straight(d), straight(s))
			}
			out[i] = geom.Lerp(d[i], s[i]*(1-d[3])+d[i]*(1-s[3])+s[3]*d[3]*both, float64(p.Opacity)/255)
		}
	}
	return out
}

// modeByTheBook is the W3C's blend function of a backdrop and a source.
func modeByTheBook(mode gfx.Mode, b, s float64) float64 {
	switch {
	case mode == gfx.ModeMultiply:
		return b * s
	case mode == gfx.ModeOverlay:
		return modeByTheBook(gfx.ModeHardLight, s, b)
	case mode == gfx.ModeDarken:
		return min(b, s)
	case mode == gfx.ModeLighten:
		return max(b, s)
	case mode == gfx.ModeColorDodge && b == 0, mode == gfx.ModeColorBurn && b == 1:
		return b
	case mode == gfx.ModeColorDodge:
		return min(1, b/(1-s))
	case mode == gfx.ModeColorBurn:
		return 1 - min(1, (1-b)/s)
	case mode == gfx.ModeHardLight && s <= 0.5:
		return b * 2 * s
	case mode == gfx.ModeHardLight:
		return b + (2*s - 1) - b*(2*s-1)
	case mode == gfx.ModeSoftLight && s <= 0.5:
		return b - (1-2*s)*b*(1-b)
	case mode == gfx.ModeSoftLight && b <= 0.25:
		return b + (2*s-1)*(((16*b-12)*b+4)*b-b)
	case mode == gfx.ModeSoftLight:
		return b + (2*s-1)*(math.Sqrt(b)-b)
	case mode == gfx.ModeDifference:
		return math.Abs(b - s)
	}
	return b + s - 2*b*s
}

func TestPassesFollowTheirFormulasWithAndWithoutAssembly(t *testing.T) {
	passes := []gfx.Pass{
		{Op: gfx.OpCopy}, {Op: gfx.OpHalve},
		{Op: gfx.OpRecolor, Matrix: gfx.Hue(1).Then(gfx.Invert())},
		{Op: gfx.OpRecolor, Matrix: gfx.Contrast(10_000)},
		{Op: gfx.OpGlow, Matrix: gfx.Contrast(3)},
		{Op: gfx.OpBlurX, Weights: [7]uint8{40, 30, 20, 0, 5, 2, 1}},
		{Op: gfx.OpBlurY, Weights: [7]uint8{100, 28}},
	}
	for mode := gfx.ModeMultiply; mode <= gfx.ModeExclusion; mode++ {
		passes = append(passes, gfx.Pass{Op: gfx.OpMix, Mode: mode, Opacity: 0xff - 90*uint8(mode%2)})
	}
	for _, area := range []image.Rectangle{image.Rect(0, 0, 1, 1), image.Rect(3, 2, 42, 13), image.Rect(1, 1, 1044, 2)} {
		var screens [2]*raster.Screen
		var tops, unders [2]gfx.Surface
		var top, under *image.RGBA
		for i, create := range []func(int, int) (*raster.Screen, error){raster.New, raster.NewPortable} {
			var err error
			screens[i], err = create(area.Max.X+1, area.Max.Y+1)
			require.NoError(t, err)
			tops[i], top = speckled(t, screens[i], 1)
			unders[i], under = speckled(t, screens[i], 2)
		}
		for n, p := range passes {
			for i, screen := range screens {
				p.From, p.Under, p.Area = tops[i], unders[i], area
				screen.Clear(gfx.White)
				require.True(t, screen.Process(p))
			}
			got, worst := screens[0].RGBA(), 0.0
			require.Equal(t, screens[1].RGBA().Pix, got.Pix, "pass %d on %v", n, area)
			for i := range len(got.Pix) / 4 {
				x, y, want := i%got.Rect.Dx(), i/got.Rect.Dx(), [4]float64{1, 1, 1, 1}
				if image.Pt(x, y).In(p.Output()) {
					want = passByTheBook(p, top, under, x, y)
				}
				for c, level := range levelsOf(got.RGBAAt(x, y)) {
					worst = max(worst, 255*math.Abs(level-want[c]))
				}
			}
			assert.Less(t, worst, map[bool]float64{false: 0.6, true: 1.8}[p.Op == gfx.OpMix], "pass %d on %v", n, area)
		}
	}
}

func TestAPassThatBreaksTheRulesChangesNothing(t *testing.T) {
	screen, err := raster.New(8, 8)
	require.NoError(t, err)
	other, err := raster.New(8, 8)
	require.NoError(t, err)
	good, _ := speckled(t, screen, 1)
	gone, _ := speckled(t, screen, 1)
	foreign, _ := speckled(t, other, 1)
	gone.Dispose()
	all := screen.Bounds()
	for i, p := range []gfx.Pass{
		{From: gone}, {From: foreign}, {From: other},
		{Op: gfx.OpCopy, Area: all},
		{Op: gfx.OpCopy, From: good},
		{Op: gfx.OpCopy, From: good, Area: all.Inset(-1)},
		{Op: gfx.OpCopy, To: gone, Area: all},
		{Op: gfx.OpBlurX, From: good, Area: all, Weights: [7]uint8{128, 1}},
		{Op: gfx.OpMix, From: good, Area: all, Mode: gfx.ModeDarken},
		{Op: gfx.OpMix, From: good, Under: good, Area: all, Mode: gfx.ModeExclusion + 1},
		{Op: gfx.OpMix + 1, From: good, Under: good, Area: all, Mode: gfx.ModeDarken},
	} {
		assert.False(t, screen.Process(p), i)
	}
	assert.Equal(t, make([]byte, 8*8*4), screen.RGBA().Pix)
}

func TestAPassSeesAHoleThatWasCutInThePixelsByHand(t *testing.T) {
	screen, err := raster.New(8, 8)
	require.NoError(t, err)
	copied, err := screen.NewSurface(8, 8)
	require.NoError(t, err)
	screen.Clear(gfx.White)
	screen.RGBA().SetRGBA(1, 1, color.RGBA{})
	require.True(t, screen.Process(gfx.Pass{Op: gfx.OpCopy, To: copied, Area: screen.Bounds()}))
	screen.Clear(gfx.Black)
	screen.Draw(copied, gfx.At(copied.Bounds(), geom.Vec{}))
	assert.Equal(t, gfx.Black.Premultiplied(), screen.RGBA().RGBAAt(1, 1))
}

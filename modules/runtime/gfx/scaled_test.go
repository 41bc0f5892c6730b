package gfx_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
)

func scaled(t *testing.T, width, height int, density float64) (*gfx.Scaled, *raster.Screen) {
	t.Helper()
	pixels, err := raster.New(width, height)
	require.NoError(t, err)
	screen, err := gfx.NewScaled(pixels)
	require.NoError(t, err)
	require.NoError(t, screen.SetDensity(density))
	return screen, pixels
}

func surfaceOf(t *testing.T, screen gfx.Screen, width, height int) gfx.Surface {
	t.Helper()
	surface, err := screen.NewSurface(width, height)
	require.NoError(t, err)
	return surface
}

func TestAWholeDensityEnlargesWhatIsOnWholeUnits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := image.NewRGBA(image.Rect(0, 0, 8, 8))
	for i := range noise.Pix {
		noise.Pix[i] = byte(random.Uint32()) | byte(i%4/3*0xff)
	}
	texture, err := gfx.NewTexture(noise)
	require.NoError(t, err)
	paint := func(screen gfx.Screen) {
		surface := surfaceOf(t, screen, 12, 10)
		surface.Draw(texture, gfx.At(texture.Bounds(), geom.V(2, 1)).FlipX())
		screen.Clear(0x102030ff)
		screen.SetClip(image.Rect(1, 2, 27, 19))
		screen.DrawBatch(surface, []gfx.Quad{gfx.At(image.Rect(3, 0, 12, 8), geom.V(-1, 0)), gfx.At(surface.Bounds(), geom.V(20, 12))})
		screen.Draw(surface, gfx.At(image.Rect(0, 0, 13, 10), geom.V(10, 5))) // reaches outside, so draws nothing
		gfx.StrokeRect(screen, geom.XYWH(9, 4, 12, 9), 2, 0xff000080)
	}
	plain, err := raster.New(30, 20)
	require.NoError(t, err)
	paint(plain)
	screen, pixels := scaled(t, 30, 20, 3)
	paint(screen)

	assert.Equal(t, image.Rect(0, 0, 30, 20), screen.Bounds())
	assert.Equal(t, plain.Clip(), screen.Clip())
	require.Equal(t, image.Rect(0, 0, 90, 60), pixels.Bounds())
	for y := range 60 {
		for x := range 90 {
			require.Equal(t, plain.RGBA().At(x/3, y/3), pixels.RGBA().At(x, y), "at %d,%d", x, y)
		}
	}
}

func TestTilesNeitherOverlapNorLeaveASeamAtAnyDensity(t *testing.T) {
	for _, density := range []float64{1.21875, 1.5, 13.0 / 6, 3.3, 16.0 / 3} {
		screen, pixels := scaled(t, 300, 6, density)
		tile := surfaceOf(t, screen, 3, 3)
		tile.Clear(0xffffff40)
		for i := range 200 {
			screen.Draw(tile, gfx.At(tile.Bounds(), geom.V(float64(i/2*3), float64(i%2*3))))
		}
		for i, value := range pixels.RGBA().Pix {
			require.EqualValues(t, 0x40, value, "density %v, byte %d", density, i)
		}
	}
}

func TestACircleIsRoundOnTheScreensOwnPixels(t *testing.T) {
	screen, pixels := scaled(t, 10, 10, 6)
	gfx.FillCircle(screen, geom.V(5, 5), 4, gfx.White)
	want, err := raster.New(60, 60)
	require.NoError(t, err)
	gfx.FillCircle(want, geom.V(30, 30), 24, gfx.White)
	assert.Equal(t, want.RGBA(), pixels.RGBA())
}

func TestASurfaceKeepsItsPictureAndTakesANewDensityWhenCleared(t *testing.T) {
	screen, pixels := scaled(t, 4, 4, 2)
	surface := surfaceOf(t, screen, 4, 4)
	gfx.FillRect(surface, geom.XYWH(0, 0, 1, 4), gfx.White)
	require.False(t, gfx.Outdated(surface))

	require.NoError(t, screen.SetDensity(5))
	assert.True(t, gfx.Outdated(surface))
	screen.Draw(surface, gfx.At(surface.Bounds(), geom.Vec{}))
	assert.Equal(t, color.RGBA{0xff, 0xff, 0xff, 0xff}, pixels.RGBA().At(4, 19))
	assert.Zero(t, pixels.RGBA().At(5, 19))

	surface.Clear(gfx.Transparent)
	own, density := gfx.Pixels(surface)
	assert.False(t, gfx.Outdated(surface))
	assert.Equal(t, 5.0, density)
	assert.Equal(t, image.Rect(0, 0, 20, 20), own.Bounds())
}

func TestALargeSurfaceIsLessDenseRatherThanRefused(t *testing.T) {
	screen, _ := scaled(t, 4, 4, 6)
	for width, want := range map[int]int{600: 3600, 2048: 4096, gfx.MaxSize: gfx.MaxSize} {
		own, _ := gfx.Pixels(surfaceOf(t, screen, width, 1))
		assert.Equal(t, want, own.Bounds().Dx())
	}
}

func TestResizingStretchesThePictureAndABadSizeChangesNothing(t *testing.T) {
	screen, pixels := scaled(t, 4, 4, 2)
	gfx.FillRect(screen, geom.XYWH(0, 0, 2, 4), gfx.White)
	screen.SetClip(image.Rect(1, 1, 2, 2))
	require.NoError(t, screen.Resize(8, 3))
	assert.Equal(t, image.Rect(0, 0, 8, 3), screen.Clip())
	assert.NotZero(t, pixels.RGBA().At(7, 5))
	assert.Zero(t, pixels.RGBA().At(8, 5))

	require.ErrorContains(t, screen.Resize(0, 3), "0×3")
	require.ErrorContains(t, screen.SetDensity(math.NaN()), "density is NaN")
	require.ErrorContains(t, screen.SetDensity(4000), "32000×12000")
	assert.Equal(t, image.Rect(0, 0, 16, 6), pixels.Bounds())

	_, err := gfx.NewScaled(struct{ gfx.Screen }{pixels})
	require.ErrorContains(t, err, "no Resize method")
}

func TestDrawingOnAScaledScreenAllocatesNothing(t *testing.T) {
	screen, _ := scaled(t, 20, 20, 2.5)
	var surface gfx.Image = surfaceOf(t, screen, 4, 4)
	quads := make([]gfx.Quad, 300)
	assert.Zero(t, alloctest.Count(func() {
		screen.Clear(gfx.Black)
		screen.Draw(surface, gfx.At(surface.Bounds(), geom.V(1, 1)))
		screen.DrawBatch(nil, quads)
		gfx.FillCircle(screen, geom.V(9, 9), 5, gfx.White)
	}))
}

func TestASnapshotBringsBackASurfaceThatWasRenewedAndDisposed(t *testing.T) {
	screen, pixels := scaled(t, 4, 4, 2)
	surface := surfaceOf(t, screen, 4, 4)
	shown := func() gfx.Color {
		screen.Clear(gfx.Black)
		screen.Draw(surface, gfx.At(surface.Bounds(), geom.Vec{}))
		return gfx.ColorOf(pixels.RGBA().At(7, 7))
	}
	surface.Clear(gfx.White)
	before := snapshot.New(&surface)
	require.NoError(t, before.Save())
	require.NoError(t, screen.SetDensity(3))
	surface.Clear(0xff0000ff)
	surface.Dispose()
	assert.Equal(t, gfx.Black, shown())

	require.NoError(t, before.Restore())
	assert.Equal(t, gfx.White, shown())
	assert.True(t, gfx.Outdated(surface))
}

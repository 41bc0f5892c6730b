package surface_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/drawtest"
	"github.com/hosanna-go/hosanna/modules/hs2d/surface"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

func TestSurfaceIsPaintedOnlyWhenInvalidated(t *testing.T) {
	screen := drawtest.New(t, 8, 8)
	paints := 0
	c, err := surface.New(screen, 4, 4, func(s gfx.Screen) {
		gfx.FillRect(s, geom.XYWH(float64(paints), 0, 1, 1), gfx.White)
		s.SetClip(image.Rectangle{})
		paints++
	})
	require.NoError(t, err)
	frame := func() [2]gfx.Color {
		screen.Clear(gfx.Black)
		c.Draw(screen, geom.V(2, 2))
		return [2]gfx.Color{screen.At(2, 2), screen.At(3, 2)}
	}
	assert.Zero(t, paints)
	frame()
	assert.Equal(t, [2]gfx.Color{gfx.White, gfx.Black}, frame())
	assert.Equal(t, 1, paints)

	c.Invalidate()
	c.Invalidate()
	assert.Equal(t, [2]gfx.Color{gfx.Black, gfx.White}, frame(), "the old picture and the old clip are gone")
	assert.Equal(t, 2, paints)

	c.Dispose()
	c.Invalidate()
	assert.Equal(t, [2]gfx.Color{gfx.Black, gfx.Black}, frame())
	assert.Equal(t, 2, paints)
}

func TestRepaintingNeverAllocates(t *testing.T) {
	screen, err := raster.New(8, 8)
	require.NoError(t, err)
	c, err := surface.New(screen, 4, 4, func(s gfx.Screen) { s.Clear(gfx.White) })
	require.NoError(t, err)
	// Go fills its caches of interface conversions at random, on about one call in
	// a thousand. So the warm-up is one frame, and the measured run is many.
	frames := 1
	assert.Zero(t, alloctest.Count(func() {
		for range frames {
			c.Invalidate()
			c.Draw(screen, geom.Vec{})
			screen.Draw(c.Image(), gfx.Quad{})
		}
		frames = 10_000
	}))
}

func TestBadSurfaceIsRefused(t *testing.T) {
	screen := drawtest.New(t, 8, 8)
	_, err := surface.New(screen, 0, 4, func(gfx.Screen) {})
	require.ErrorContains(t, err, "0×4")
	_, err = surface.New(screen, 4, 4, nil)
	require.ErrorContains(t, err, "nil")
}

func TestSurfaceIsPaintedAgainWhenItsScreenChangesDensity(t *testing.T) {
	pixels, err := raster.New(4, 4)
	require.NoError(t, err)
	screen, err := gfx.NewScaled(pixels)
	require.NoError(t, err)
	var densities []float64
	c, err := surface.New(screen, 4, 4, func(s gfx.Screen) {
		_, density := gfx.Pixels(s)
		densities = append(densities, density)
	})
	require.NoError(t, err)
	for _, density := range []float64{1, 1, 2.5, 2.5, 6} {
		require.NoError(t, screen.SetDensity(density))
		c.Draw(screen, geom.Vec{})
	}
	assert.Equal(t, []float64{1, 2.5, 6}, densities)
}

func TestAKeptImageIsPaintedWhenItIsDrawn(t *testing.T) {
	pixels, err := raster.New(4, 4)
	require.NoError(t, err)
	scaled, err := gfx.NewScaled(pixels)
	require.NoError(t, err)
	for _, screen := range []gfx.Screen{pixels, scaled} {
		var color gfx.Color
		paints := 0
		c, err := surface.New(screen, 4, 4, func(s gfx.Screen) { s.Clear(color); paints++ })
		require.NoError(t, err)
		kept := c.Image()
		for _, color = range []gfx.Color{gfx.White, gfx.RGB(9, 80, 200)} {
			screen.Draw(kept, gfx.At(kept.Bounds(), geom.Vec{}))
			screen.DrawBatch(kept, []gfx.Quad{gfx.At(kept.Bounds(), geom.Vec{})})
			assert.Equal(t, color, gfx.ColorOf(pixels.RGBA().At(1, 1)))
			c.Invalidate()
		}
		assert.Equal(t, 2, paints)
	}
}

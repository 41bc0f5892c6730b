package bunnies_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/bunnymark/bunnies"
	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

func start(t *testing.T, n int, fps float64) *gametest.Game {
	t.Helper()
	return gametest.New(t, gametest.Config{Width: bunnies.Width, Height: bunnies.Height, FPS: fps},
		func(env *runtime.Env) (runtime.Controller, error) { return bunnies.New(env, n) })
}

func TestCountAndFrameRateAreOnScreen(t *testing.T) {
	for fps, caption := range map[float64]string{60: "25 bunnies  60.0 FPS", 20: "25 bunnies  20.0 FPS"} {
		g := start(t, 25, fps)
		g.RunFor(1200 * time.Millisecond)

		want, err := raster.New(bunnies.Width, 34)
		require.NoError(t, err)
		want.Clear(gfx.Black)
		text.Default().Draw(want, caption, geom.V(bunnies.Width/2, 4), text.Style{Scale: 2, Align: text.Center})
		assert.True(t, bytes.HasPrefix(g.Picture().Pix, want.RGBA().Pix), "the top of the screen does not read %q", caption)
	}
}

func TestBunniesKeepBouncingOnScreenWithoutAllocating(t *testing.T) {
	g := start(t, 200, 60)
	g.SetDrawing(false)
	g.Run(10)
	g.AssertNoAllocs(1000)
	g.SetDrawing(true)
	g.Run(1)
	picture := g.Picture()
	g.Run(1)
	assert.False(t, bytes.Equal(picture.Pix, g.Picture().Pix))

	background := []byte{0x2c, 0x3e, 0x70, 0xff}
	covered := bunnies.Width*(bunnies.Height-34) - bytes.Count(picture.Pix, background)
	assert.Greater(t, covered, 200*500, "a bunny has about 600 pixels")
}

func TestCountOutOfRangeIsRefused(t *testing.T) {
	for _, n := range []int{0, -1, bunnies.Max + 1} {
		_, err := bunnies.New(nil, n)
		require.EqualError(t, err, fmt.Sprintf("bunnymark: -n is %d; it must be from 1 to 2000000", n))
	}
}

func TestTheBunniesRewind(t *testing.T) { start(t, 100, 60).AssertRewinds(120) }

package tilemap_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

func TestADenseScreenShowsDetailThatAZoomedOutMapWouldLose(t *testing.T) {
	m := filled(t, 40, "", anyCell(rand.New(rand.NewPCG(1, 2))))
	bothWays(t, func(t *testing.T, options tilemap.Options) {
		pixels := newStage(t)
		screen, err := gfx.NewScaled(pixels)
		require.NoError(t, err)
		require.NoError(t, screen.Resize(75, 50))
		drawn, view := tilemap.New(m, options), camera.View{Offset: geom.V(10, 5), Size: geom.V(75, 50), Zoom: 0.25}
		drawn.Draw(screen, view)

		require.NoError(t, screen.SetDensity(4))
		screen.Clear(gfx.Transparent)
		drawn.Draw(screen, view)
		plain := newStage(t)
		requireSamePixels(t, plain.show(tilemap.New(m, options), viewAt(40, 20, 1)), pixels.RGBA(), 0, "density 4")
		assert.Equal(t, plain.chunks, pixels.chunks, "it takes the chunks that so many pixels take on any screen")
	})
}

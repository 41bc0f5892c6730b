//go:build e2e

package window

import (
	"image"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// numbered returns a texture in which no two nearby pixels are alike.
func numbered(t *testing.T, width, height int) *gfx.Texture {
	t.Helper()
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetRGBA(x, y, color.RGBA{R: byte(x), G: byte(y), B: byte(x >> 8), A: 0xff})
		}
	}
	texture, err := gfx.NewTexture(picture)
	require.NoError(t, err)
	return texture
}

func assertSameOnBoth(t *testing.T, gpu *Screen, paint func(gfx.Screen)) {
	t.Helper()
	cpu, err := raster.New(gpu.Bounds().Dx(), gpu.Bounds().Dy())
	require.NoError(t, err)
	paint(cpu)
	paint(gpu)
	assert.True(t, assert.ObjectsAreEqual(cpu.RGBA(), pixelsOf(gpu)))
}

func TestATextureOverTheGPUsLimitDrawsAsAnyOther(t *testing.T) {
	screen, texture := newTestScreen(t, 200, 150), numbered(t, 70, 50)
	screen.batch.textures.limit = 32
	paint := func(screen gfx.Screen) {
		screen.Clear(gfx.Black)
		screen.DrawBatch(texture, []gfx.Quad{
			whole(texture, -3.2, 2),
			whole(texture, 80, 1).FlipX().FlipY(),
			gfx.Stretch(image.Rect(20, 25, 68, 40), geom.XYWH(2, 60, 144, 30)),
			{Src: texture.Bounds(), X: 150, Y: 60, UY: 70, VX: 50},
			gfx.At(image.Rect(60, 0, 71, 9), geom.V(0, 120)),
		})
	}
	assertSameOnBoth(t, screen, paint)
	assert.Len(t, screen.batch.textures.sourceOf(texture).pieces, 6)

	texture.Write(image.Pt(28, 28), numbered(t, 9, 9).Pixels())
	assertSameOnBoth(t, screen, paint)
}

func TestTheWidestTextureDrawsOnThisGPU(t *testing.T) {
	texture := numbered(t, gfx.MaxSize, 4)
	t.Log("the GPU's limit is", ebiten.MaxImageSize())
	assertSameOnBoth(t, newTestScreen(t, 64, 8), func(screen gfx.Screen) {
		screen.Draw(texture, whole(texture, -4070, 0))
		screen.Draw(texture, whole(texture, 64-gfx.MaxSize, 4))
	})
}

func TestAScaledAndResizedScreenDrawsAsTheRasterOneDoes(t *testing.T) {
	gpu, texture := newTestScreen(t, 20, 10), numbered(t, 8, 8)
	assertSameOnBoth(t, gpu, func(pixels gfx.Screen) {
		screen, err := gfx.NewScaled(pixels)
		require.NoError(t, err)
		screen.Draw(texture, whole(texture, 1, 1))
		require.NoError(t, screen.SetDensity(3))
		surface, err := screen.NewSurface(9, 9)
		require.NoError(t, err)
		gfx.FillCircle(surface, geom.V(4, 4), 4, gfx.White)
		require.NoError(t, screen.Resize(40, 10))
		screen.Draw(surface, whole(surface, 28, 0))
	})
	assert.Equal(t, image.Rect(0, 0, 120, 30), gpu.Bounds())
}

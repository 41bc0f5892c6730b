package tilemap_test

import (
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

func TestEveryBlendModeIsDrawnByItsFormula(t *testing.T) {
	const below, above = 0.6, 0.2 // the red of two tints, 0x99 and 0x33
	for mode, mixed := range map[string]float64{
		"normal": above, "add": below + above, "multiply": below * above, "screen": 1 - (1-below)*(1-above),
		"overlay": 1 - 2*(1-below)*(1-above), "darken": above, "lighten": below,
		"color-dodge": below / (1 - above), "color-burn": 0, "hard-light": 2 * below * above,
		"soft-light": below - (1-2*above)*below*(1-below), "difference": below - above, "exclusion": below + above - 2*below*above,
	} {
		for _, content := range []string{`<layer X><data>1,0,1</data></layer>`, `<objectgroup X><object gid="1" y="16"/></objectgroup>`} {
			m := build(t, `width="3" height="1"`, `<layer tintcolor="#999999"><data>1,1,1</data></layer>`+
				strings.Replace(content, "X", `tintcolor="#333333" opacity="0.75" mode="`+mode+`"`, 1))
			require.Empty(t, m.Warnings)
			for _, cache := range []int{0, -1} {
				layers, stage := tilemap.New(m, tilemap.Options{CacheBytes: cache}), newStage(t)
				assert.Zero(t, alloctest.Count(func() {
					stage.Clear(gfx.Black)
					layers.Draw(stage.Screen, viewAt(0, 0, 1))
				}), mode)
				assert.InDelta(t, math.Round(255*(0.25*below+0.75*mixed)), stage.RGBA().RGBAAt(5, 5).R, 2, mode)
				assert.Equal(t, color.RGBA{R: 0x99, A: 255}, stage.RGBA().RGBAAt(20, 5), mode)
			}
		}
	}
}

func TestLayersThatShareChunksShowEveryChange(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	layer := `<layer><data>` + strings.Repeat("0,", 24*16) + `</data></layer>`
	m := build(t, `width="24" height="16"`, layer+`<group>`+layer+layer+`</group><objectgroup><object/></objectgroup>`+layer)
	cached := tilemap.New(m, tilemap.Options{})
	tiles, cell := []*tiled.Layer{m.Layers[0], m.Layers[2], m.Layers[3], m.Layers[5]}, anyCell(random)
	change := func(l *tiled.Layer) {
		require.NoError(t, cached.SetTile(l, random.IntN(24), random.IntN(16), cell()))
	}
	for i := range 600 {
		change(tiles[i%4])
	}
	got, want, view := newStage(t), newStage(t), viewAt(20, 9, 1)
	got.show(cached, view)
	assert.Equal(t, 2, got.quads, "one for each chunk, and not for each layer")
	for i := range 80 {
		l := tiles[random.IntN(4)]
		switch random.IntN(7) {
		case 0:
			l.Visible = random.IntN(3) > 0
		case 1:
			l.Offset.X = float64(random.IntN(3) / 2)
		case 2:
			l.Opacity = 0.5 + random.Float64()/2
		case 3:
			got.show(cached.Only(l), view)
		case 4:
			got.show(cached.Behind(l), view)
		}
		change(l)
		view.Time += 20 * time.Millisecond
		requireSamePixels(t, want.show(tilemap.New(m, tilemap.Options{CacheBytes: -1}), view), got.show(cached, view), 4, i)
	}
}

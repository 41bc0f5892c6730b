//go:build e2e

package window

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

const backdrop gfx.Color = 0x203000ff

func play(t *testing.T, screen gfx.Screen, draw func(stage)) {
	t.Helper()
	screen.Clear(backdrop)
	draw(stage{Screen: screen, t: t, sheet: newSheet(t), random: rand.New(rand.NewPCG(1, 2))})
}

// With -artifacts, each scene leaves the CPU's picture, the GPU's and their
// difference side by side.
func TestTheWindowDrawsWhatTheRasterScreenDraws(t *testing.T) {
	for _, scene := range slices.Concat(scenes, effectScenes()) {
		t.Run(scene.name, func(t *testing.T) {
			cpu, err := raster.New(sceneWidth, sceneHeight)
			require.NoError(t, err)
			gpu := newTestScreen(t, sceneWidth, sceneHeight)
			play(t, cpu, scene.draw)
			play(t, gpu, scene.draw)
			want, got := cpu.RGBA(), pixelsOf(gpu)

			sheet := image.NewRGBA(image.Rect(0, 0, 3*sceneWidth, sceneHeight))
			draw.Draw(sheet, want.Rect, want, image.Point{}, draw.Src)
			draw.Draw(sheet, got.Rect.Add(image.Pt(sceneWidth, 0)), got, image.Point{}, draw.Src)
			drawn, strays := 0, 0
			for i := range sceneWidth * sceneHeight {
				x, y := i%sceneWidth, i/sceneWidth
				if want.RGBAAt(x, y) != backdrop.Premultiplied() {
					drawn++
				}
				if distance(want.RGBAAt(x, y), got.RGBAAt(x, y)) > scene.shade {
					strays++
					sheet.Set(2*sceneWidth+x, y, color.RGBA{R: 0xff, A: 0xff})
				}
			}
			if runtime.GOOS != "js" {
				var file bytes.Buffer
				require.NoError(t, png.Encode(&file, sheet))
				require.NoError(t, os.WriteFile(filepath.Join(t.ArtifactDir(), scene.name+".png"), file.Bytes(), 0o666))
			}
			t.Logf("%d of %d drawn pixels differ", strays, drawn)
			assert.Positive(t, drawn)
			assert.LessOrEqual(t, strays, scene.strays)
			assert.Equal(t, cpu.Clip(), gpu.Clip())
		})
	}
}

func distance(a, b color.RGBA) int {
	apart := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A))
}

func TestNoTransformBleedsFromNeighboursInTheSheet(t *testing.T) {
	screen := newTestScreen(t, sceneWidth, sceneHeight)
	play(t, screen, func(s stage) {
		for i := range 2000 {
			at := s.anywhere()
			q := flipped(sized(solidCell, at, 60*s.random.Float64(), 60*s.random.Float64()), i).Rotate(at, float64(i%3)*s.random.Float64())
			q.Filter, q.Blend = gfx.Filter(i/4%2), gfx.BlendAdd
			s.Draw(s.sheet, q)
		}
	})
	pixels := pixelsOf(screen)
	require.EqualValues(t, 0xff, pixels.RGBAAt(90, 60).R)
	for i := 2; i < len(pixels.Pix); i += 4 {
		require.Zero(t, pixels.Pix[i], "blue in pixel %d", i/4)
	}
}

func TestSlantedQuadsThatShareEdgesCoverEachPixelOnce(t *testing.T) {
	screen := newTestScreen(t, sceneWidth, sceneHeight)
	u, v := geom.V(19.5, 7.25), geom.V(-6.75, 17.5)
	for i := range 40 * 40 {
		at := u.Scale(float64(i%40 - 20)).Add(v.Scale(float64(i/40 - 20)))
		screen.Draw(nil, gfx.Quad{
			X: float32(at.X), Y: float32(at.Y), UX: float32(u.X), UY: float32(u.Y), VX: float32(v.X), VY: float32(v.Y),
			Tint: gfx.Color(0xffffff40).Tint(), Blend: gfx.BlendAdd,
		})
	}
	assert.Equal(t, sceneWidth*sceneHeight*4, bytes.Count(pixelsOf(screen).Pix, []byte{0x40}))
}

package sprite_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// A set culls its sprites in runs, while a batch places each one that it is given.
func TestASetThatIsMostlyOffTheScreenDrawsWhatABatchDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	around := func(reach float64) geom.Vec {
		return geom.V(random.Float64()-0.5, random.Float64()-0.5).Scale(2 * reach)
	}
	frames := []*sprite.Frame{
		sprite.Box(2, 2), sprite.Box(90, 6), nil,
		{Src: image.Rect(5, 5, 15, 45), Pivot: geom.V(-60, 70)},
		{Src: image.Rect(0, 0, 9, 9), Pivot: geom.V(30, 30), Untrimmed: image.Rect(-4, -4, 60, 60)},
	}
	for _, zoom := range []float64{1, 3, 0.4, 1.7} {
		cam, set := camera.New(geom.V(160, 120)), newStage(t, 0)
		require.NoError(t, cam.SetZoom(zoom))
		for range 1500 {
			set.Add(0, sprite.Sprite{
				Pos: around(250 / zoom), Frame: frames[random.IntN(len(frames))],
				FlipX: random.IntN(2) == 0, FlipY: random.IntN(2) == 0, Hidden: random.IntN(20) == 0,
			})
		}
		for _, alpha := range []float64{0, 0.3, 1, 0.05} {
			set.BeginStep(step)
			var copies []sprite.Sprite
			for _, s := range set.All() {
				s.Pos = s.Pos.Add(around([...]float64{0, 3, 15, 60}[random.IntN(4)] / zoom))
				s.Scale, s.Rotation = geom.V(1, 1).Scale(float64(1+5*(random.IntN(12)/11))), float64(random.IntN(12)/11)
				copies = append(copies, *s)
			}
			cam.Pos = around(20)
			cam.Step(step)
			var got, want reel
			var batch sprite.Batch
			batch.Begin(&want, cam.View(alpha))
			for i := range copies {
				batch.Add(&copies[i])
			}
			batch.End()
			set.Draw(&got, cam.View(alpha))
			require.Greater(t, len(want.quads), 50)
			require.Less(t, len(want.quads), len(copies)/3)
			require.Equal(t, want.quads, got.quads)
		}
	}
}

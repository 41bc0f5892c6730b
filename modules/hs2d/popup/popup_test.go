package popup_test

import (
	"image"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/popup"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// hits shows a red number in its first step, and green ones for as long as more is set.
type hits struct {
	options popup.Options
	set     *popup.Set
	more    bool
}

const red, green gfx.Color = 0xff0000ff, 0x00ff00ff

func (h *hits) Start(l *hs2d.LevelScene) error {
	h.set = popup.New(l, 0, h.options)
	l.Camera.Teleport(geom.V(1000, 1000))
	h.set.Number(geom.V(1000, 1000), red, "-%d", 1234)
	return nil
}

func (h *hits) Step(*hs2d.LevelScene) {
	if h.more {
		h.set.Text(geom.V(900, 1000), green, "100%")
	}
}

// start returns a level, and a function that takes steps and returns the box round the pixels of a colour.
func start(t *testing.T, h *hits) (*hs2d.LevelScene, func(steps int, c gfx.Color) image.Rectangle) {
	l := hs2d.NewLevelScene(h, hs2d.LevelOptions{})
	require.NoError(t, l.Simulate(hs2d.SimulateOptions{Size: image.Pt(320, 180)}))
	t.Cleanup(l.Exit)
	screen, err := raster.New(320, 180)
	require.NoError(t, err)
	return l, func(steps int, c gfx.Color) (box image.Rectangle) {
		for range steps {
			require.NoError(t, l.Step(l.Input.Next()))
		}
		view := l.Camera.View(1)
		view.Time = l.Time()
		screen.Clear(gfx.Black)
		h.set.Draw(screen, view)
		for i, pixels := 0, screen.RGBA(); i < 320*180; i++ {
			if p, want := pixels.RGBAAt(i%320, i/320), c.NRGBA(); p.R&want.R|p.G&want.G != 0 {
				box = box.Union(image.Rect(i%320, i/320, i%320+1, i/320+1))
			}
		}
		return box
	}
}

func TestANumberRisesFromItsPlaceAndGoes(t *testing.T) {
	_, after := start(t, &hits{options: popup.Options{Life: time.Second, Rise: 40}})
	first := after(0, red)
	assert.InDelta(t, 160, (first.Min.X+first.Max.X)/2, 1)
	assert.InDelta(t, 90, first.Max.Y, 3)
	assert.InDelta(t, 5*7, first.Dx(), 2)
	assert.Equal(t, first.Sub(image.Pt(0, 35)), after(30, red))
	assert.Equal(t, first.Sub(image.Pt(0, 40)), after(28, red))
	assert.Empty(t, after(3, red))
}

func TestTheOldestGivesWayAndComesBackWithASnapshot(t *testing.T) {
	h := &hits{options: popup.Options{Capacity: 4}, more: true}
	l, after := start(t, h)
	before := after(3, red)
	require.NotEmpty(t, before)
	snap := hs2d.NewSnapshot(l)
	require.NoError(t, snap.Save())
	assert.Empty(t, after(1, red))
	assert.InDelta(t, 4*7, after(0, green).Dx(), 2, "a text is no format")
	require.NoError(t, snap.Restore())
	assert.Equal(t, before, after(0, red))

	screen, err := raster.New(320, 180)
	require.NoError(t, err)
	assert.Zero(t, alloctest.Count(func() {
		h.set.Number(geom.V(1000, 1000), red, "%d", 5000)
		h.set.Draw(screen, l.View())
	}))
}

func TestBadOptionsEndTheGame(t *testing.T) {
	l := hs2d.NewLevelScene(&hits{options: popup.Options{Capacity: -1}}, hs2d.LevelOptions{})
	require.ErrorContains(t, l.Simulate(hs2d.SimulateOptions{}), "Capacity -1")
}

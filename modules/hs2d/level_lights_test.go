package hs2d_test

import (
	"image/color"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/light"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// cellar is a dark level in which a hero carries a torch.
type cellar struct {
	walls  *collision.Tiles
	lights *light.Set
	hero   *hs2d.Actor[struct{}]
	torch  *light.Light
}

const lightsLayer = 2

func (c *cellar) Start(l *hs2d.LevelScene) error {
	c.walls = &collision.Tiles{Size: geom.V(32, 64), Columns: 20, Cells: make([]collision.Tile, 20)}
	c.hero = hs2d.NewGroup[struct{}](l, hs2d.GroupOptions{}).Spawn(geom.V(100, 32), struct{}{})

	c.lights = l.NewLights(lightsLayer, light.Options{Ambient: 0x202848ff, Walls: c.walls})
	_, c.torch = c.lights.Attach(c.hero.Sprite, light.Light{Radius: 150, Color: 0xffc880ff})
	c.lights.Add(light.Light{Pos: geom.V(500, 32), Radius: 80, Color: 0x60a0ffff, Flicker: 0.2})
	return nil
}

func (*cellar) Step(*hs2d.LevelScene) {}

func newCellar(t *testing.T) (*rig, *hs2d.LevelScene, *cellar) {
	t.Helper()
	c := new(cellar)
	l := hs2d.NewLevelScene(c, hs2d.LevelOptions{Background: gfx.White})
	return newRig(t, l), l, c
}

var cellarAmbient = color.RGBA{0x20, 0x28, 0x48, 0xff}

func TestLightsFallOnTheLayersBelowTheirOwn(t *testing.T) {
	r, l, _ := newCellar(t)
	l.Sprites.Add(lightsLayer-1, sprite.Sprite{Pos: geom.V(300, 32), Frame: sprite.Box(8, 8)})
	l.Sprites.Add(lightsLayer, sprite.Sprite{Pos: geom.V(320, 32), Frame: sprite.Box(8, 8)})
	r.run(1)
	assert.Equal(t, cellarAmbient, r.screen.RGBA().RGBAAt(300, 32))
	assert.Equal(t, color.RGBA{255, 255, 255, 255}, r.screen.RGBA().RGBAAt(320, 32))
	assert.Greater(t, r.screen.RGBA().RGBAAt(100, 32).R, uint8(250))
}

func TestLightsCoverTheScreenWhileTheCameraMovesAndShakes(t *testing.T) {
	r, l, c := newCellar(t)
	c.hero.Vel = geom.V(333, 0)
	l.Camera.Track(&c.hero.Pos)
	l.Camera.Shake(5, time.Second)
	for i := range 8 {
		require.NoError(t, l.Camera.SetZoom(0.8+0.11*float64(i)))
		r.Tick(step * 2 / 3)
		picture := r.screen.RGBA()
		assert.Equal(t, cellarAmbient, picture.RGBAAt(0, 0))
		assert.Equal(t, cellarAmbient, picture.RGBAAt(0, 63))
		assert.Greater(t, picture.RGBAAt(320, 32).R, uint8(245))
	}
	assert.Zero(t, alloctest.Count(func() { r.run(3) }))
}

func TestATorchAndItsTweenEndWithTheActorAndComeBackWithASnapshot(t *testing.T) {
	r, l, c := newCellar(t)
	l.Tweens.Float(&c.torch.Radius, 300, tween.Options{Duration: time.Second})
	r.run(2)
	snap := hs2d.NewSnapshot(l)
	require.NoError(t, snap.Save())
	r.run(3)
	want := append([]byte(nil), r.screen.RGBA().Pix...)

	c.hero.Kill()
	c.walls.Cells[14], c.lights.Ambient = collision.Solid, gfx.Black
	r.run(1)
	assert.Zero(t, r.screen.RGBA().RGBAAt(100, 32).R)
	r.run(1)
	assert.Equal(t, 1, c.lights.Len())
	assert.Zero(t, l.Tweens.Len())

	require.NoError(t, snap.Restore())
	r.run(3)
	assert.Equal(t, want, r.screen.RGBA().Pix)
}

package hs2d_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/drawtest"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/effect"
)

const swatch gfx.Color = 0x800000ff

// swatches shows layer n in pixel n, the level's own Render in pixel 5 and the background in 6.
type swatches struct {
	play
	paused *effect.Effect
	level  *hs2d.LevelScene
}

func (s *swatches) Start(l *hs2d.LevelScene) error {
	s.level = l
	for layer := range sprite.Layer(5) {
		if l.SetSpace(layer, camera.ScreenSpace()); layer%2 == 0 {
			l.Sprites.Add(layer, sprite.Sprite{Frame: dot, Pos: geom.V(float64(layer), 0), Tint: swatch.Tint()})
			continue
		}
		l.AddDrawable(layer, hs2d.DrawFunc(func(screen gfx.Screen, _ camera.View) {
			gfx.FillRect(screen, geom.XYWH(float64(layer), 0, 1, 1), swatch)
		}))
	}
	return s.play.Start(l)
}

func (*swatches) Render(screen gfx.Screen) { gfx.FillRect(screen, geom.XYWH(5, 0, 1, 1), swatch) }
func (s *swatches) Cover()                 { s.level.SetEffect(s.paused) }
func (s *swatches) Uncover()               { s.level.SetEffect(nil) }

// swatchMenu is an overlay that shows in pixel 7.
type swatchMenu struct{ menu }

func (swatchMenu) Render(screen gfx.Screen) { gfx.FillRect(screen, geom.XYWH(7, 0, 1, 1), swatch) }

// reddened returns an effect whose place in a sequence of them shows in the result.
func reddened(gain, lift float64) *effect.Effect {
	return &effect.Effect{Color: gfx.NewColorMatrix([3][4]float64{{gain, 0, 0, lift / 255}})}
}

func newSwatches(t *testing.T, start func(l *hs2d.LevelScene)) (*rig, *swatches) {
	t.Helper()
	s := &swatches{play: play{start: start}, paused: reddened(0.5, 0)}
	return newRig(t, hs2d.NewLevelScene(s, hs2d.LevelOptions{Background: swatch})), s
}

func (r *rig) reds() (reds [8]uint8) {
	r.run(1)
	for x := range reds {
		reds[x] = r.screen.At(x, 0).NRGBA().R
	}
	return reds
}

func TestEffectsReachTheirOwnLayersFromTheInsideOut(t *testing.T) {
	r, _ := newSwatches(t, func(l *hs2d.LevelScene) {
		l.AddEffect(2, 2, reddened(0.5, 0))
		l.AddEffectUnder(4, reddened(1, 1))
		l.AddEffect(1, 3, reddened(0.5, 10))
		l.AddEffect(2, 2, reddened(1, 20))
		l.AddEffect(4, 9, reddened(1, 70))
		l.AddEffect(20, sprite.Layers-1, reddened(0, 0))
		l.AddEffectUnder(0, reddened(1, 5))
		l.AddEffect(3, 30, nil)
	})
	require.NoError(t, r.err())
	assert.Equal(t, [8]uint8{129, 75, 53, 75, 198, 128, 134, 134}, r.reds())
	assert.Zero(t, alloctest.Count(func() { r.run(20) }))
}

func TestALevelsEffectLiesUnderAMenuAndTheGamesOverIt(t *testing.T) {
	r, _ := newSwatches(t, nil)
	r.game.PushScene(swatchMenu{})
	assert.Equal(t, [8]uint8{64, 64, 64, 64, 64, 64, 64, 128}, r.reds())
	r.game.SetEffect(reddened(1, 3))
	assert.Equal(t, [8]uint8{67, 67, 67, 67, 67, 67, 67, 131}, r.reds())
	r.game.PopScene()
	r.game.SetEffect(nil)
	assert.Equal(t, [8]uint8{128, 128, 128, 128, 128, 128, 128, 128}, r.reds())
}

// sketch keeps the last frame's picture, and adds one pixel to it in each frame.
type sketch struct {
	menu
	next float64
}

func (*sketch) Overlay() bool { return false }

func (s *sketch) Render(screen gfx.Screen) {
	gfx.FillRect(screen, geom.XYWH(s.next, 0, 1, 1), swatch)
	s.next++
}

func TestTheGamesEffectDoesNotBuildUpOnASceneThatKeepsItsPicture(t *testing.T) {
	r := newRig(t, new(sketch))
	r.screen.Clear(gfx.Black)
	r.game.SetEffect(reddened(0.5, 3))
	r.run(3)
	assert.Equal(t, [8]uint8{67, 67, 67, 67, 3, 3, 3, 3}, r.reds())
	r.game.SetEffect(reddened(1, 10))
	assert.Equal(t, [8]uint8{138, 138, 138, 138, 138, 10, 10, 10}, r.reds())
	assert.Zero(t, alloctest.Count(func() { r.run(1) }))
	r.game.SetEffect(nil)
	assert.Equal(t, [8]uint8{128, 128, 128, 128, 128, 128, 128, 128}, r.reds())
}

func TestEffectsOnBadRangesAreRefused(t *testing.T) {
	for want, add := range map[string]func(l *hs2d.LevelScene){
		"layers 3 to 1; the first must not be above":         func(l *hs2d.LevelScene) { l.AddEffect(3, 1, reddened(0, 0)) },
		"on layers 4 to 6 overlaps the one on layers 2 to 4": func(l *hs2d.LevelScene) { l.AddEffect(4, 6, reddened(0, 0)) },
		"under layer 3 overlaps the one on layers 2 to 4":    func(l *hs2d.LevelScene) { l.AddEffectUnder(3, reddened(0, 0)) },
	} {
		r, _ := newSwatches(t, func(l *hs2d.LevelScene) {
			l.AddEffect(2, 4, reddened(0, 0))
			add(l)
		})
		assert.ErrorContains(t, r.err(), want)
	}
}

// surfaceCounter is a screen that knows which of its surfaces have not been disposed.
type surfaceCounter struct {
	*drawtest.Screen
	made []gfx.Surface
}

func (c *surfaceCounter) NewSurface(width, height int) (gfx.Surface, error) {
	c.made = append(c.made, must(c.Screen.NewSurface(width, height)))
	return c.made[len(c.made)-1], nil
}

func (c *surfaceCounter) living() (n int) {
	for _, s := range c.made {
		if c.Process(gfx.Pass{From: s}) {
			n++
		}
	}
	return n
}

func TestEffectsAreDisposedWhenReplacedAndWhenTheirOwnerEnds(t *testing.T) {
	r, s := newSwatches(t, func(l *hs2d.LevelScene) {
		l.AddEffect(1, 1, &effect.Effect{Fade: 0.5})
		l.AddEffectUnder(1, reddened(0, 0))
	})
	screen := &surfaceCounter{Screen: r.screen}
	for range 3 {
		s.level.SetEffect(reddened(0, 0))
		r.game.SetEffect(reddened(0, 0))
		r.game.Render(screen)
		assert.Equal(t, 4, screen.living())
	}
	r.game.ReplaceScene(menu{})
	assert.Equal(t, 1, screen.living())
	r.game.Dispose()
	assert.Zero(t, screen.living())
}

func TestASnapshotBringsBackEffectsAsTheyWere(t *testing.T) {
	onLayer := reddened(0.5, 0)
	r, s := newSwatches(t, func(l *hs2d.LevelScene) {
		l.AddEffect(1, 1, onLayer)
		l.SetEffect(reddened(1, 9))
	})
	before, snap := r.reds(), hs2d.NewSnapshot(s.level)
	require.NoError(t, snap.Save())
	onLayer.Color = gfx.Invert()
	s.level.SetEffect(nil)
	s.level.AddEffectUnder(3, reddened(0, 0))
	require.NotEqual(t, before, r.reds())
	require.NoError(t, snap.Restore())
	assert.Equal(t, before, r.reds())
}

func TestAnOverlayLevelsEffectsDoNotBuildUpOnASceneThatKeepsItsPicture(t *testing.T) {
	for _, start := range []func(l *hs2d.LevelScene){
		func(l *hs2d.LevelScene) { l.SetEffect(reddened(0.5, 3)) },
		func(l *hs2d.LevelScene) { l.AddEffectUnder(1, reddened(0.5, 3)) },
	} {
		r := newRig(t, new(sketch))
		r.screen.Clear(gfx.Black)
		r.game.PushScene(hs2d.NewLevelScene(&play{start: start}, hs2d.LevelOptions{Overlay: true}))
		r.run(3)
		assert.Equal(t, [8]uint8{67, 67, 67, 67, 3, 3, 3, 3}, r.reds())
		r.game.SetEffect(reddened(1, 10))
		assert.Equal(t, [8]uint8{77, 77, 77, 77, 77, 13, 13, 13}, r.reds())
		r.game.SetEffect(nil)
		r.game.PopScene()
		assert.Equal(t, [8]uint8{128, 128, 128, 128, 128, 128, 0, 0}, r.reds())
	}
}

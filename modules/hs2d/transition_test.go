package hs2d_test

import (
	"image"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const scarlet, azure gfx.Color = 0xff0000ff, 0x0000ffff

// halfway starts a transition of ten frames from a red level to a blue one, and plays five.
func halfway(t *testing.T, look hs2d.Transition) (*rig, *hs2d.LevelScene) {
	r, _, _ := newLevel(t, hs2d.LevelOptions{Background: scarlet})
	next := hs2d.NewLevelScene(new(play), hs2d.LevelOptions{Background: azure})
	r.game.With(look).ReplaceScene(next)
	r.Redraw()
	require.Equal(t, scarlet, r.screen.At(5, 5), "it starts as the old scene, which has exited")
	r.run(5)
	return r, next
}

func TestEachTransitionIsHalfDoneAtHalfTimeAndThenGone(t *testing.T) {
	const length, mixed = 10 * step, 0x80007fff
	for name, c := range map[string]struct {
		look        hs2d.Transition
		first, last gfx.Color // the top-left and bottom-right quarters
	}{
		"fade":       {hs2d.Fade(length, gfx.White), gfx.White, gfx.White},
		"cross-fade": {hs2d.CrossFade(length), mixed, mixed},
		"slide left": {hs2d.Slide(length, input.Left), scarlet, azure},
		"slide down": {hs2d.Slide(length, input.Down), azure, scarlet},
		"wipe right": {hs2d.Wipe(length, input.Right), azure, scarlet},
		"wipe up":    {hs2d.Wipe(length, input.Up), scarlet, azure},
	} {
		r, next := halfway(t, c.look)
		assert.Equal(t, []gfx.Color{c.first, c.first, c.last, c.last},
			[]gfx.Color{r.screen.At(0, 0), r.screen.At(319, 31), r.screen.At(320, 32), r.screen.At(639, 63)}, name)
		assert.Zero(t, alloctest.Count(func() { r.run(1) }), name)
		r.run(4)
		assert.False(t, r.game.InTransition(), name)
		assert.Equal(t, azure, r.screen.At(0, 0), name)
		assert.GreaterOrEqual(t, next.Steps(), 9, "%s lets the new level run", name)
	}
}

func TestAHoldingTransitionKeepsTimeAndInputFromTheNewScene(t *testing.T) {
	r, next := halfway(t, hs2d.Fade(10*step, gfx.Black).Holding())
	next.Pause = new(menu)
	r.tap(input.Pause)
	assert.Zero(t, next.Steps())
	r.run(8)
	assert.Positive(t, next.Steps())
	assert.Equal(t, 1, r.game.Depth())
}

func TestATransitionStartsFromWhatWasOnTheScreen(t *testing.T) {
	r, _ := halfway(t, hs2d.Slide(10*step, input.Left))
	r.game.With(hs2d.CrossFade(time.Second)).ReplaceScene(new(menu))
	r.Redraw()
	assert.Equal(t, []gfx.Color{scarlet, azure}, []gfx.Color{r.screen.At(0, 0), r.screen.At(639, 0)})

	r, _, _ = newLevel(t, hs2d.LevelOptions{Background: gfx.White})
	r.game.PushScene(hs2d.NewMenu("", hs2d.MenuItem{Do: func(g *hs2d.Game) {
		g.PopScene()
		g.With(hs2d.Wipe(time.Second, input.Up)).ReplaceScene(new(menu))
	}}))
	r.tap(input.OK)
	assert.Equal(t, gfx.RGB(102, 102, 102), r.screen.At(0, 0), "with the menu that asked for it")
}

func TestATransitionOutlivesARewindAndAChangeOfView(t *testing.T) {
	r, _ := halfway(t, hs2d.Slide(10*step, input.Left))
	snap := runtime.NewSnapshot(r.GameRuntime)
	require.NoError(t, snap.Save())
	r.run(10)
	r.game.With(hs2d.CrossFade(time.Second)).PushScene(new(menu))
	require.NoError(t, snap.Restore())
	r.keys.SetView(image.Pt(100, 100))
	r.run(1)
	assert.Equal(t, []gfx.Color{scarlet, azure}, []gfx.Color{r.screen.At(0, 99), r.screen.At(99, 99)})
}

func TestATransitionOfNoLengthIsACutAndOneWithNoDirectionAnError(t *testing.T) {
	r, _, _ := newLevel(t, hs2d.LevelOptions{})
	r.game.With(hs2d.Transition{}).PushScene(new(menu))
	r.game.With(hs2d.CrossFade(-1)).PushScene(new(menu))
	assert.Equal(t, []any{3, false}, []any{r.game.Depth(), r.game.InTransition()})
	r.game.With(hs2d.Slide(time.Second, input.OK)).PopScene()
	assert.ErrorContains(t, r.err(), "goes towards OK")
}

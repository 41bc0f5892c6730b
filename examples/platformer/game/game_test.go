package game_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/platformer/game"
	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestTheAutopilotFinishesBothLevelsFromTheTitleWithoutFalling(t *testing.T) {
	for _, target := range []float64{30, 60} {
		t.Run(fmt.Sprint(target), func(t *testing.T) {
			r := newRig(t, func(c *gametest.Config) { c.FPS = target })
			require.Equal(t, game.Title, r.status().Screen)
			r.pilot(inRuins)
			inMeadow := r.status().Coins
			assert.Greater(t, inMeadow, 10)
			r.pilot(atEnding)
			assert.Greater(t, r.status().Coins, inMeadow+10)
			assert.Zero(t, r.status().Falls)
			assert.InDelta(t, target, float64(r.Frames())/r.Elapsed().Seconds(), 0.1)
		})
	}
}

func TestEveryScreenLooksAsItShould(t *testing.T) {
	r := newRig(t)
	r.Run(58)
	r.golden("title")
	r.pilot(beyond(1330))
	r.golden("meadow")
	r.Tap(input.Pause)
	r.golden("pause")
	r.Tap(input.Pause)
	r.pilot(inRuins)
	r.pilot(beyond(1060))
	r.golden("ruins")
	r.pilot(atEnding)
	r.Run(100)
	r.golden("ending")
}

func TestTheEndingWaitsAMomentAndThenLeadsToAFreshGame(t *testing.T) {
	r := newRig(t)
	r.pilot(atEnding)
	r.Run(5)
	r.Tap(input.OK)
	r.Run(60)
	require.Equal(t, game.Ending, r.status().Screen)
	last := r.status()
	r.Tap(input.OK)
	assert.Equal(t, game.Status{Screen: game.Title, Level: 1, BestCoins: last.Coins, BestSteps: last.BestSteps}, r.status())
}

func TestAFallLeadsBackToTheStartUntilTheLanternIsLit(t *testing.T) {
	r := inMeadow(t)
	fallAndReturn := func(n int) geom.Vec {
		r.Press(input.Right)
		r.until(falls(n))
		r.Release(input.Right)
		coins := r.status().Coins
		r.Run(60)
		assert.Equal(t, coins, r.status().Coins, "coins are kept")
		return r.fox()
	}
	r.pilot(beyond(moundX))
	assert.Equal(t, geom.V(startX, groundY), fallAndReturn(1))
	r.pilot(atLantern)
	assert.Equal(t, geom.V(lanternX, groundY), fallAndReturn(2))

	r.pilot(inRuins)
	assert.Equal(t, r.fox(), r.status().Checkpoint, "the next level has its own")
}

func TestPauseAndLostFocusFreezeTheLevel(t *testing.T) {
	for name, stop := range map[string]func(*rig){
		"pause": func(r *rig) { r.Tap(input.Pause) },
		"focus": func(r *rig) { r.Input().SetFocus(false); r.Run(1) },
	} {
		t.Run(name, func(t *testing.T) {
			r := inMeadow(t)
			r.Hold(5, input.OK)
			stop(r)
			midair := r.status()
			require.Equal(t, game.Paused, midair.Screen)
			r.Hold(100, input.Right)
			require.Equal(t, midair, r.status())

			r.Tap(input.Pause)
			r.Run(60)
			assert.Equal(t, geom.V(startX, groundY), r.fox())
		})
	}
}

func TestEscapePausesAndResumesAndOnlyTheMenusRowQuits(t *testing.T) {
	r := newRig(t)
	r.pilot(beyond(plankX))
	for _, want := range []game.Screen{game.Paused, game.Playing, game.Paused} {
		r.TapKey(input.KeyEscape)
		r.Run(2)
		require.Equal(t, want, r.status().Screen)
		require.Positive(t, r.status().Coins)
	}
	r.Tap(input.Up)
	r.Tap(input.OK)
	assert.Equal(t, game.Status{Screen: game.Title, Level: 1}, r.status())
}

func TestScrollingCollectingDyingAndPausingAllocateNothing(t *testing.T) {
	var r *rig
	r = newRig(t, withSound, func(c *gametest.Config) {
		c.Script = func(frame int, in *input.Manager) {
			s := r.status()
			if atLantern(s) && s.Falls == 0 { // walk into the lake
				in.SetButton(0, input.OK, false)
				in.SetButton(0, input.Right, true)
			} else {
				c.Autopilot(frame, in)
			}
			in.SetButton(0, input.Pause, frame%400 == 120 || frame%400 == 125)
		}
	})
	r.SetDrawing(true)
	r.Run(110) // past the wipe from the title, and short of the first pause
	before := r.status()
	r.AssertNoAllocs(1360)

	after := r.status()
	assert.Equal(t, 1, after.Level)
	assert.Greater(t, after.Fox.X, before.Fox.X+6*game.Width)
	assert.Greater(t, after.Coins, before.Coins+10)
	assert.Positive(t, after.Stomps)
	assert.Equal(t, 1, after.Falls)
}

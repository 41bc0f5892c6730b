package game_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/platformer/game"
	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

func (r *rig) touch(places ...geom.Vec) {
	for _, pos := range places {
		r.TapAt(pos)
		r.Run(2)
	}
}

func (r *rig) touchPause() {
	r.PressControl(input.Pause)
	r.Run(1)
	r.ReleaseControl(input.Pause)
}

func TestTheGameIsPlayedFromTitleToEndByTouchAlone(t *testing.T) {
	var autopilot func(int, *input.Manager)
	r := newRig(t, func(c *gametest.Config) { c.WindowSize, autopilot = image.Pt(390, 720), c.Autopilot })
	r.touch(geom.V(10, 10))
	r.touchPause()
	require.Equal(t, game.Paused, r.status().Screen)
	r.touch(r.Widget("QUIT TO TITLE").Bounds.Center())
	require.Equal(t, game.Title, r.status().Screen)
	r.touch(geom.V(10, 10))
	r.touchPause()
	r.touch(r.Widget("RESUME").Bounds.Center())

	// The autopilot presses the buttons of a manager that the game never sees, and thumbs copy it.
	wishes := input.NewManager()
	r.RunUntil(2*patience, func() bool {
		autopilot(r.Frames(), wishes)
		for _, e := range wishes.Drain() {
			if e.Release {
				r.ReleaseControl(e.Button)
			} else {
				r.PressControl(e.Button)
			}
		}
		return atEnding(r.status())
	})
	r.Run(70)
	r.touch(geom.V(10, 10))
	assert.Equal(t, game.Title, r.status().Screen)
}

func TestTheBestJourneyAndTheVolumeLastToTheNextRun(t *testing.T) {
	saves := store.Memory{"best-coins": []byte("99"), "best-steps": []byte("100000")}
	withSaves := func(c *gametest.Config) { c.Store = saves }
	r := newRig(t, withSaves)
	r.touch(geom.V(10, 10))
	r.Run(20)
	r.Tap(input.Pause)
	r.Click("OPTIONS")
	r.Set("VOLUME", "50%")
	r.golden("options")
	r.Click("BACK")
	r.Click("RESUME")
	r.pilot(atEnding)
	steps := r.status().BestSteps
	require.Less(t, steps, r.Frames())
	require.Greater(t, steps, r.Frames()/2)
	require.NoError(t, r.Close())

	r = newRig(t, withSaves, withSound)
	assert.Equal(t, game.Status{Level: 1, BestCoins: 99, BestSteps: steps}, r.status(), "fewer coins leave that record alone")
	assert.InDelta(t, 0.25, r.Runtime().Env().Audio.MasterVolume(), 0)
	r.Run(58)
	r.golden("best")
}

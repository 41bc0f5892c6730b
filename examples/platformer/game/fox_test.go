package game_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/platformer/game"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestTheFoxGathersSpeedAndSlidesToAStop(t *testing.T) {
	r := inMeadow(t)
	stride := func() float64 {
		from := r.fox().X
		r.Run(1)
		return r.fox().X - from
	}
	r.Press(input.Right)
	first := stride()
	r.Run(20)
	full := stride()
	assert.InDelta(t, 112.0/60, full, 1e-9)
	assert.InDelta(t, full/7, first, 0.05)

	r.Release(input.Right)
	assert.Greater(t, stride(), full/2)
	r.Run(10)
	assert.Zero(t, stride())
}

func TestAHeldJumpClearsThreeTilesAndATapLessThanOne(t *testing.T) {
	r := inMeadow(t)
	r.Tap(input.OK)
	assert.InDelta(t, 8, r.peak(60), 4)
	r.Press(input.OK)
	assert.InDelta(t, 52, r.peak(60), 3)
	assert.Zero(t, r.peak(60), "holding the button does not jump again")
}

// onMound leaves the fox standing on the first mound.
func onMound(t *testing.T) *rig {
	t.Helper()
	r := inMeadow(t)
	r.pilot(func(s game.Status) bool { return s.Fox.X > moundX && s.Fox.Y == moundY })
	r.Run(10)
	return r
}

func TestAJumpStillWorksJustAfterALedge(t *testing.T) {
	for late, works := range map[int]bool{1: true, 4: true, 8: false} {
		r := onMound(t)
		r.Press(input.Left)
		r.until(func(s game.Status) bool { return s.Fox.Y > moundY })
		r.Run(late)
		r.Press(input.OK)
		assert.Equal(t, works, r.peak(3) > 0, "%d frames late", late)
	}
}

func TestAJumpIsRememberedJustBeforeLanding(t *testing.T) {
	r := inMeadow(t)
	r.Hold(25, input.OK)
	from := r.Frames()
	r.until(func(s game.Status) bool { return s.Fox.Y == groundY })
	descent := r.Frames() - from

	for early, works := range map[int]bool{1: true, 5: true, 10: false} {
		r = inMeadow(t)
		r.Hold(25, input.OK)
		r.Run(descent - early)
		r.Hold(early+8, input.OK)
		assert.Equal(t, works, r.fox().Y < groundY, "%d frames early", early)
	}
}

func TestAPlankHoldsTheFoxUntilItPressesDown(t *testing.T) {
	r := onMound(t)
	r.Press(input.Right)
	r.until(beyond(plankX - 34))
	r.Hold(30, input.OK)
	r.Release(input.Right)
	r.Run(30)
	require.Equal(t, plankY, r.fox().Y)
	r.Hold(12, input.Down)
	assert.Greater(t, r.fox().Y, plankY+16)
}

func TestABeetleHurtsFromTheSide(t *testing.T) {
	r := onMound(t)
	r.Press(input.Right)
	r.until(func(s game.Status) bool { return s.Fox.Y == groundY })
	r.Release(input.Right)
	r.until(falls(1))
	assert.Equal(t, groundY, r.fox().Y, "it was standing still")
	assert.Zero(t, r.status().Stomps)
}

func TestAStompBouncesTheFoxUnharmed(t *testing.T) {
	r := inMeadow(t)
	r.pilot(func(s game.Status) bool { return s.Stomps == 1 })
	assert.Greater(t, r.peak(15), 12.0)
	assert.Zero(t, r.status().Falls)
}

func TestSpikesAreDeadly(t *testing.T) {
	const spikesX = 928
	r := inMeadow(t)
	r.pilot(beyond(spikesX - 60))
	r.Press(input.Right)
	r.until(falls(1))
	assert.InDelta(t, spikesX+16, r.fox().X, 16)
}

func TestAToadstoolThrowsTheFoxOntoTheRoofOfTheRuins(t *testing.T) {
	const toadstoolX, floorY, roofY = 888.0, 192.0, 80.0
	r := newRig(t)
	r.pilot(inRuins)
	r.pilot(beyond(toadstoolX - 10))
	r.Run(10)
	require.Equal(t, floorY, r.fox().Y, "walking into it does nothing")
	r.Hold(30, input.OK)
	r.until(func(s game.Status) bool { return s.Fox.Y < roofY })
	r.Hold(40, input.Right)
	assert.Equal(t, roofY, r.fox().Y)
}

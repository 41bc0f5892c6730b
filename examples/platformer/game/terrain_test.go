package game_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/platformer/game"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestTheFoxRunsDownTheMoundWithoutAHopAndCanStandHalfway(t *testing.T) {
	r := inMeadow(t)
	r.pilot(func(s game.Status) bool { return s.Fox.X > moundX && s.Fox.Y == moundY })
	const top = 288 + 5 // where its heel leaves the level
	for r.fox().X < top+10 {
		r.Hold(1, input.Right)
		require.InDelta(t, moundY+max(r.fox().X-top, 0), r.fox().Y, 1e-6)
	}
	r.Run(20)
	halfway := r.fox()
	r.Run(60)
	assert.Equal(t, halfway.X, r.fox().X)
	assert.True(t, halfway.Y > moundY+10 && halfway.Y < groundY, halfway)
}

func TestAnIsletCarriesTheFoxOverTheLake(t *testing.T) {
	r := newRig(t)
	r.pilot(beyond(1420))
	var last game.Status
	r.pilot(func(s game.Status) bool { // until it lands, which is the first time that it hardly falls
		landed := last.Fox.Y > 159 && s.Fox.Y > 159 && s.Fox.Y-last.Fox.Y < 1 && s.Fox.Y-last.Fox.Y > -1
		last = s
		return landed
	})
	r.Run(20)
	r.golden("islet")
	left, right := r.fox().X, r.fox().X
	for range 240 {
		r.Run(1)
		left, right = min(left, r.fox().X), max(right, r.fox().X)
	}
	assert.InDelta(t, 72, right-left, 0.01)
	assert.Zero(t, r.status().Falls)
}

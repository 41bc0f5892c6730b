package game_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func withSound(c *gametest.Config) { c.Mute = false }

func TestTheTuneStopsForAPauseAndAJumpIsHeardOverIt(t *testing.T) {
	r := newRig(t, withSound)
	mixer := r.Runtime().Env().Audio
	loudness := func(frames int) (peak float32) {
		mixer.SetCapture(func(samples []float32) { peak = max(peak, slices.Max(samples)) })
		r.Run(frames)
		return peak
	}
	r.Tap(input.OK)
	assert.InDelta(t, 0.3, loudness(60), 0.25)
	require.Equal(t, 1, mixer.Len(), "the title's tune has ended")

	r.Tap(input.Pause)
	r.Run(5)
	assert.Zero(t, loudness(30))
	r.Tap(input.Pause)
	assert.Greater(t, loudness(30), float32(0.05))

	r.Tap(input.OK)
	assert.Equal(t, 2, mixer.Len())
}

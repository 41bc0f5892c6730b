package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
)

func TestTheDrawnBallMovesEvenlyOnANoisyClock(t *testing.T) {
	var clock loop.ManualClock
	g, err := newGame(&clock)
	require.NoError(t, err)

	// 100 Hz, read alternately early and late, for most of the first crossing.
	var last float64
	for frame := range time.Duration(190) {
		clock.Advance((9 + frame%2*2) * time.Millisecond)
		require.NoError(t, g.Update())
		x := g.x.At(g.alpha)
		if frame > 50 {
			assert.InDelta(t, 3, x-last, 0.02, "frame %d", frame)
		}
		last = x
	}
}

func TestTheBallBouncesBetweenTheWalls(t *testing.T) {
	g, err := newGame(new(loop.ManualClock))
	require.NoError(t, err)
	for _, wall := range []float64{width - radius, radius, width - radius} {
		for range 20 {
			g.step(0.1)
		}
		assert.Equal(t, wall, g.x.Current())
	}
}

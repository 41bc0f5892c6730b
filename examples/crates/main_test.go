//go:build !js

package main

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// top returns the first row of the picture that has a crate in it.
func top(picture *image.RGBA) int {
	for i := 0; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] > 0x80 {
			return i / picture.Stride
		}
	}
	return -1
}

func TestCratesPileUpAndFlyAlikeOnEveryRun(t *testing.T) {
	var ends [2]*image.RGBA
	for i := range ends {
		g := gametest.New(t, gametest.Config{Width: 320, Height: 180}, setup)
		g.Run(90)
		assert.InDelta(t, 180-3*side, top(g.Picture()), 3)
		g.Tap(input.OK)
		g.Run(25)
		assert.Less(t, top(g.Picture()), 80)
		g.Run(120)
		ends[i] = g.Picture()
	}
	assert.True(t, assert.ObjectsAreEqual(ends[0], ends[1]))
}

func TestCratesGoOnFromASnapshot(t *testing.T) {
	y := new(yard)
	l := hs2d.NewLevelScene(y, hs2d.LevelOptions{})
	require.NoError(t, l.Simulate(hs2d.SimulateOptions{}))
	defer l.Exit()
	run := func(steps int) float64 {
		for range steps {
			require.NoError(t, l.Step(l.Input.Next()))
		}
		return y.crates[0].Pos.Y
	}
	saved, snap := run(10), hs2d.NewSnapshot(l)
	require.NoError(t, snap.Save())
	later := run(20)
	run(100)
	require.NoError(t, snap.Restore())
	assert.Equal(t, saved, run(0))
	assert.InDelta(t, later, run(20), 1e-9)
	assert.Greater(t, later, saved+40)
}

//go:build !js

package main

import (
	"bytes"
	"image"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// starAt returns the middle of the star's yellow pixels.
func starAt(t *testing.T, g *gametest.Game) geom.Vec {
	t.Helper()
	picture, star := g.Picture(), image.Rectangle{}
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y).R > 200 {
				star = star.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	require.False(t, star.Empty(), "the star is not on the screen")
	return geom.FromImage(star).Center()
}

func TestStarCirclesAndCanBeSteered(t *testing.T) {
	g := gametest.New(t, gametest.Config{Width: 320, Height: 180}, setup)
	g.Run(1)
	assert.InDelta(t, 0, starAt(t, g).Sub(geom.V(160, 50)).Len(), 2)
	g.Run(188) // half a turn
	assert.InDelta(t, 0, starAt(t, g).Sub(geom.V(160, 130)).Len(), 2)
	g.Hold(300, input.Right)
	assert.Greater(t, starAt(t, g).X, 310.0)
	g.AssertNoAllocs(100)
	g.AssertRewinds(100)
}

func TestHelloIsUnder60Lines(t *testing.T) {
	source, err := os.ReadFile("main.go")
	require.NoError(t, err)
	assert.Less(t, bytes.Count(source, []byte("\n")), 60)
}

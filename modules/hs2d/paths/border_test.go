package paths_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/paths"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// divided is open ground with a wall down column 7.
type divided struct{}

func (divided) TileSize() geom.Vec { return geom.V(10, 10) }
func (divided) TileAt(column, _ int) collision.Tile {
	if column == 7 {
		return collision.Solid
	}
	return collision.Empty
}

func TestABorderOffersOnlyPlacesThatLeadToAGoal(t *testing.T) {
	ground, err := paths.NewMap(divided{}, paths.Options{Bounds: image.Rect(0, 0, 10, 10), Radius: 4})
	require.NoError(t, err)
	field := paths.NewField(ground, 1)
	field.SetGoals(geom.V(40, 40))
	field.Step(paths.All)

	for along, want := range map[float64]geom.Vec{0: {X: 10, Y: 20}, 0.125: {X: 30, Y: 20}, 0.4375: {X: 60, Y: 40}, 0.625: {X: 40, Y: 50}, 0.9375: {X: 10, Y: 30}, 1: {X: 10, Y: 20}} {
		pos, ok := field.OnBorder(geom.XYWH(10, 20, 50, 30), along)
		assert.True(t, ok)
		assert.Equal(t, want, pos)
	}
	// Of this border, the left is out of bounds, and the right is in or behind the wall.
	for i := range 400 {
		pos, ok := field.OnBorder(geom.XYWH(-14.4, 15, 100, 50), float64(i)/400)
		assert.Equal(t, pos.X >= 4 && pos.X <= 66, ok, pos)
	}
	_, ok := field.OnBorder(geom.XYWH(10, 20, 50, 30), math.NaN())
	assert.False(t, ok)
}

package window

import (
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestOnlyThePlayerMovesTheMouse(t *testing.T) {
	m := input.NewManager()
	in := NewInput(m)
	in.pointAt(geom.V(math.NaN(), math.NaN()))
	in.pointAt(geom.V(40, 20))
	in.pointAt(geom.V(40, 20))
	var view ebiten.GeoM
	view.Scale(2, 2)
	in.SetView(view)
	in.pointAt(geom.V(40, 20))
	in.pointAt(geom.V(42, 20))
	assert.Equal(t, []input.Event{
		{Kind: input.KindPointerMove, Pos: geom.V(40, 20), Held: true},
		{Kind: input.KindPointerMove, Pos: geom.V(20, 10), Held: true},
		{Kind: input.KindPointerMove, Pos: geom.V(21, 10)},
	}, m.Drain())
}

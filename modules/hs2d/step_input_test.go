package hs2d_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestAClickAndThePointersLastPlaceReachOneStep(t *testing.T) {
	r, _, p := newLevel(t, hs2d.LevelOptions{})
	var clicks, places []geom.Vec
	p.step = func(l *hs2d.LevelScene) {
		if pos, ok := l.Input.Clicked(); ok {
			clicks = append(clicks, pos)
		}
		if pos, ok := l.Input.Pointed(); ok {
			places = append(places, pos)
		}
	}
	r.click(geom.V(3, 4))
	r.keys.SetMousePos(geom.V(5, 6))
	r.Tick(4 * step)
	r.keys.SetMouseButton(input.MouseRight, true)
	r.run(2)
	r.keys.SetTouches([]input.Touch{{ID: 1, Pos: geom.V(7, 8)}})
	r.run(2)
	assert.Equal(t, []geom.Vec{{X: 3, Y: 4}, {X: 7, Y: 8}}, clicks)
	assert.Equal(t, []geom.Vec{{X: 5, Y: 6}, {X: 7, Y: 8}}, places)
}

package sprite

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Backdrop is a drawable that repeats a frame across the screen without seams, for a sky
// or distant hills. It costs one quad for each visible copy.
type Backdrop struct {
	// Frame is the picture to repeat. Its pivot is ignored.
	Frame *Frame
	// Pos is the top-left corner of one copy, at time zero.
	Pos geom.Vec
	// Vel makes it drift, in units a second.
	Vel              geom.Vec
	RepeatX, RepeatY bool
	Tint             gfx.Tint
	Blend            gfx.Blend
}

// Draw fills the view with the copies that it sees, unless they would be
// smaller than a pixel.
func (b *Backdrop) Draw(screen gfx.Screen, view camera.View) {
	if b.Frame == nil {
		return
	}
	size := b.Frame.Size().Scale(view.Zoom)
	if !(size.X >= 1 && size.Y >= 1) {
		return
	}
	scroll, drifting := view.Scenery().Scroll(), view.Scroll()
	if b.Vel.X != 0 {
		scroll.X = drifting.X
	}
	if b.Vel.Y != 0 {
		scroll.Y = drifting.Y
	}
	origin := b.Pos.Add(b.Vel.Scale(view.Time.Seconds())).Scale(view.Zoom).Sub(scroll)
	left, columns := copies(origin.X, size.X, view.Size.X, b.RepeatX)
	top, rows := copies(origin.Y, size.Y, view.Size.Y, b.RepeatY)
	corner := func(column, row int) geom.Vec {
		return geom.V(float64(column), float64(row)).Mul(size).Add(geom.V(left, top)).Round()
	}
	for row := range rows {
		for column := range columns {
			q := b.Frame.Stretch(geom.Rect{Min: corner(column, row), Max: corner(column+1, row+1)})
			q.Tint, q.Blend = b.Tint, b.Blend
			screen.Draw(b.Frame.Image, q)
		}
	}
}

// copies returns, along one axis, where the first copy starts and how many there are.
func copies(origin, size, screen float64, repeat bool) (first float64, n int) {
	if !repeat {
		return origin, 1
	}
	if first = math.Mod(origin, size); first > 0 {
		first -= size
	}
	if math.IsNaN(first) {
		return 0, 0
	}
	return first, int(math.Ceil((screen - first) / size))
}

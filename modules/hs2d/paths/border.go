package paths

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// OnBorder picks a point on the border of r, and reports whether an agent fits there and
// can reach a goal. Use it with a rectangle a little larger than the camera's to spawn
// enemies out of sight.
//
// The point is the fraction along of the way round r, clockwise from the top left corner,
// so pass a random number from 0 to 1. If the result is false, try another number, now or
// in the next step. Each call takes constant time.
func (f *Field) OnBorder(r geom.Rect, along float64) (geom.Vec, bool) {
	size := r.Size()
	half := size.X + size.Y
	way, from, turn := float64(2*(along-math.Floor(along))*half), r.Min, 1.0
	if way >= half {
		way, from, turn = way-half, r.Max, -1
	}
	pos := from.Add(geom.V(min(way, size.X), max(0, way-size.X)).Scale(turn))
	n, within := f.m.locate(pos)
	return pos, within && f.shown.reached(n) && f.m.Clear(pos, pos)
}

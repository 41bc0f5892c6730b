package paths

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// OnBorder returns a place on the border of r where an agent fits and from which it can
// reach a goal. With a rectangle a little larger than the camera's, that is where an
// enemy can appear unseen.
//
// Along, from 0 to 1, chooses evenly among the places, clockwise from the top-left corner,
// so give it a random number. It reports false if that place will not do: try another,
// now or in the next step. It takes constant time.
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

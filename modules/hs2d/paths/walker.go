package paths

import "github.com/hosanna-go/hosanna/modules/runtime/geom"

// maxPoints is how many points of a path a [Walker] holds.
const maxPoints = 32

// Walker steers one agent along a path, of which it keeps its own copy. It is a plain
// value that can live in an actor's data. The zero Walker has no path and is done.
type Walker struct {
	points      [maxPoints]geom.Vec
	next, count int
}

// Follow replaces the walker's path, and reports whether all of it fitted. A walker holds
// 32 points. For a longer path it takes the first 32, so search again when it is done.
func (w *Walker) Follow(path []geom.Vec) bool {
	w.next, w.count = 0, copy(w.points[:], path)
	return w.count == len(path)
}

// Done reports whether the agent has reached the last point.
func (w *Walker) Done() bool { return w.next == w.count }

// Velocity returns the velocity that an agent at pos should have for the next dt seconds,
// and moves on to the next point when the agent has reached one. It is below speed where
// that is needed to land exactly on a point, so the agent never overshoots a corner. It is
// zero when the walker is done.
func (w *Walker) Velocity(pos geom.Vec, speed, dt float64) geom.Vec {
	const arrived = 1.0 / 1024
	if isNaN(pos) || !(speed > 0 && dt > 0) {
		return geom.Vec{}
	}
	for ; !w.Done(); w.next++ {
		if way := w.points[w.next].Sub(pos); way.Len() > arrived {
			return way.Unit().Scale(min(speed, way.Len()/dt))
		}
	}
	return geom.Vec{}
}

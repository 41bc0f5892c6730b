package paths

import "github.com/hosanna-go/hosanna/modules/runtime/geom"

// MaxPoints is how many points of a path a [Walker] holds.
const MaxPoints = 32

// Walker takes one agent along its own copy of a path. It is a plain value, to keep in
// an actor's data. The zero Walker has nowhere to go.
type Walker struct {
	points      [MaxPoints]geom.Vec
	next, count int
}

// Follow replaces the walker's path, and reports whether all of it fitted. If not, the
// walker takes the first MaxPoints; search again from there when it is done.
func (w *Walker) Follow(path []geom.Vec) bool {
	w.next, w.count = 0, copy(w.points[:], path)
	return w.count == len(path)
}

// Done reports whether the agent has reached the last point.
func (w *Walker) Done() bool { return w.next == w.count }

// Velocity returns how an agent at pos should move for the next dt seconds. It slows so
// as to land on each point and never swing wide of a corner, and is zero when done.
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

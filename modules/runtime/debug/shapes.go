//go:build hosanna_dev

//hosanna:release

package debug

import (
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// maxShapes is how many shapes and labels one frame can hold.
const maxShapes = 16384

type shapeKind uint8

const (
	rectShape shapeKind = iota
	circleShape
	lineShape
	labelShape
)

// shape is one item of the overlay. A circle has its radius in b.X.
type shape struct {
	a, b  geom.Vec
	text  string
	color gfx.Color
	kind  shapeKind
}

type shapeQueue struct {
	shapes  []shape
	refused int
}

func (q *shapeQueue) add(s shape) {
	if len(q.shapes) == cap(q.shapes) {
		q.refused++
		return
	}
	q.shapes = append(q.shapes, s)
}

// Rect queues the outline of r, in screen pixels, for this frame's overlay.
// Shapes last one frame, so queue them from Render. While the overlay is off they
// are ignored. It holds 16,384 shapes and labels, and says how many more it refused.
func (t *Tools) Rect(r geom.Rect, c gfx.Color) {
	if t.Overlay() {
		t.queue.add(shape{kind: rectShape, a: r.Min, b: r.Max, color: c})
	}
}

// Circle queues the outline of a circle, as [Tools.Rect] does a rectangle's.
func (t *Tools) Circle(center geom.Vec, radius float64, c gfx.Color) {
	if t.Overlay() {
		t.queue.add(shape{kind: circleShape, a: center, b: geom.V(radius, 0), color: c})
	}
}

// Line queues a line, as [Tools.Rect] does a rectangle.
func (t *Tools) Line(from, to geom.Vec, c gfx.Color) {
	if t.Overlay() {
		t.queue.add(shape{kind: lineShape, a: from, b: to, color: c})
	}
}

// Label queues text whose top-left corner is at pos, as [Tools.Rect] does a
// rectangle.
func (t *Tools) Label(pos geom.Vec, text string) {
	if t.Overlay() {
		t.queue.add(shape{kind: labelShape, a: pos, text: text, color: gfx.White})
	}
}

// DrawShapes draws what has been queued so far, and empties the queue. The
// runtime does this after Render. A controller that wants the shapes elsewhere,
// under its HUD for instance, calls DrawShapes itself and returns true from
// CollisionDebugRenderingHandled.
func (t *Tools) DrawShapes(screen gfx.Screen) {
	if !t.Overlay() {
		return
	}
	t.pen.ready()
	for i := range t.queue.shapes {
		switch s := &t.queue.shapes[i]; s.kind {
		case rectShape:
			gfx.StrokeRect(screen, geom.Rect{Min: s.a, Max: s.b}, 1, s.color)
		case circleShape:
			gfx.StrokeCircle(screen, s.a, s.b.X, 1, s.color)
		case lineShape:
			gfx.Line(screen, s.a, s.b, 1, s.color)
		case labelShape:
			t.pen.put(s.text).flush(screen, s.a, s.color)
		}
	}
	t.queue.shapes = t.queue.shapes[:0]
}

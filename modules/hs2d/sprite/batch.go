package sprite

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// runLength quads fill 16 KiB, so the screen finds them in the nearest cache.
const runLength = 256

// Batch draws sprites that are kept somewhere other than a [Set]: Begin, Add
// each one, End. The zero Batch is ready; keep it from frame to frame.
type Batch struct {
	screen  gfx.Screen
	view    camera.View
	roundUp bool

	frame *Frame // the latest, from which the fields below come
	image gfx.Image
	// Its box on the screen. A snapped view rounds the size up for sprites that
	// are neither scaled nor turned, so that a row of them has no gaps at any zoom.
	exact, whole box

	n     int
	quads [runLength]gfx.Quad
}

type box struct{ size, pivot geom.Vec }

// Begin starts drawing on a screen through a view.
func (b *Batch) Begin(screen gfx.Screen, view camera.View) {
	b.screen, b.view, b.frame, b.n = screen, view, nil, 0
	b.roundUp = view.Snap && view.Zoom != math.Floor(view.Zoom)
}

// End draws what is still waiting.
func (b *Batch) End() {
	b.flush()
	b.screen, b.image = nil, nil
}

func (b *Batch) flush() {
	if b.n > 0 {
		b.screen.DrawBatch(b.image, b.quads[:b.n])
		b.n = 0
	}
}

func (b *Batch) setFrame(f *Frame) {
	if f.Image != b.image {
		b.flush()
		b.image = f.Image
	}
	b.frame, b.exact = f, box{f.Size().Scale(b.view.Zoom), f.Pivot.Scale(b.view.Zoom)}
	b.whole = b.exact
	if b.roundUp {
		const noise = 1e-9
		size := b.exact.size
		b.whole.size = geom.V(math.Ceil(size.X-noise), math.Ceil(size.Y-noise))
		b.whole.pivot = b.exact.pivot.Add(b.whole.size.Sub(size).Scale(0.5))
	}
}

// Add draws s over those before it, unless it is hidden or off the screen. Its
// Scale is taken as it is, even if zero.
func (b *Batch) Add(s *Sprite) {
	if s.Hidden || s.Frame == nil {
		return
	}
	if s.Frame != b.frame {
		b.setFrame(s.Frame)
	}
	v := &b.view
	// This is v.ToScreen, without the copy of the view.
	at := s.PosAt(v.Alpha).Scale(v.Zoom)
	if v.Snap {
		at = at.Round()
	}
	at = at.Sub(v.Offset)

	q := &b.quads[b.n%runLength]
	if s.plain() {
		size := b.whole.size
		x, y := at.X-b.whole.pivot.X, at.Y-b.whole.pivot.Y
		if !(x < v.Size.X && y < v.Size.Y && x+size.X > 0 && y+size.Y > 0) {
			return
		}
		q.X, q.Y, q.UX, q.UY, q.VX, q.VY = float32(x), float32(y), float32(size.X), 0, 0, float32(size.Y)
	} else if !b.transform(q, s, at) {
		return
	}
	q.Src, q.Tint, q.Blend, q.Filter = s.Frame.Src, s.Tint, s.Blend, s.Filter
	if b.n++; b.n == runLength {
		b.flush()
	}
}

// plain reports whether s is neither scaled, turned nor flipped, now or when
// the step began. It compares bits, which needs one branch in place of a dozen.
func (s *Sprite) plain() bool {
	const one64, one32 = 0x3ff0000000000000, 0x3f800000
	now := (math.Float64bits(s.Scale.X) ^ one64) | (math.Float64bits(s.Scale.Y) ^ one64) | math.Float64bits(s.Rotation)
	then := (math.Float32bits(s.fromScale[0]) ^ one32) | (math.Float32bits(s.fromScale[1]) ^ one32) | math.Float32bits(s.fromRotation)
	return now == 0 && (then == 0 || !s.tracked) && !s.FlipX && !s.FlipY
}

// transform places q for any sprite whose pivot is at a point of the screen,
// and reports whether it can be seen.
func (b *Batch) transform(q *gfx.Quad, s *Sprite, at geom.Vec) bool {
	scale, rotation := s.Scale, s.Rotation
	if s.tracked {
		scale = geom.V(float64(s.fromScale[0]), float64(s.fromScale[1])).Lerp(scale, b.view.Alpha)
		if s.fromRotation != float32(rotation) {
			rotation = loop.LerpAngle(float64(s.fromRotation), rotation, b.view.Alpha)
		}
	}
	shape := &b.exact
	if b.roundUp && scale == geom.V(1, 1) && rotation == 0 {
		shape = &b.whole
	}
	if s.FlipX {
		scale.X = -scale.X
	}
	if s.FlipY {
		scale.Y = -scale.Y
	}
	right, down := geom.V(scale.X, 0), geom.V(0, scale.Y)
	if rotation != 0 {
		sin, cos := geom.Sincos(rotation)
		right, down = geom.V(cos, sin).Scale(scale.X), geom.V(-sin, cos).Scale(scale.Y)
	}
	u, v := right.Scale(shape.size.X), down.Scale(shape.size.Y)
	corner := at.Sub(right.Scale(shape.pivot.X)).Sub(down.Scale(shape.pivot.Y))

	// Twice the distance between the middles of quad and screen, against the sum of their sizes.
	screen := b.view.Size
	apart := corner.Add(corner).Add(u).Add(v).Sub(screen)
	if !(math.Abs(apart.X) < math.Abs(u.X)+math.Abs(v.X)+screen.X && math.Abs(apart.Y) < math.Abs(u.Y)+math.Abs(v.Y)+screen.Y) {
		return false
	}
	q.X, q.Y = float32(corner.X), float32(corner.Y)
	q.UX, q.UY, q.VX, q.VY = float32(u.X), float32(u.Y), float32(v.X), float32(v.Y)
	return true
}

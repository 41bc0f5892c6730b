package sprite

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// runLength sprites and their quads fit the nearest cache together.
const runLength = 128

// Batch draws sprites that are kept somewhere other than a [Set]: Begin, Add
// each one, End. The zero Batch is ready; keep it from frame to frame.
type Batch struct {
	screen gfx.Screen
	view   camera.View
	// A snapped view at a fractional zoom rounds up the size of sprites that are
	// neither scaled nor turned, so that a row of them has no gaps.
	roundUp bool

	// Sprites are gathered first, in a loop so short that their cache misses overlap.
	sprites [runLength]*Sprite
	waiting uint

	frame   *Frame // one of those whose image the quads have
	texture *gfx.Texture
	quads   [runLength]gfx.Quad
	ready   uint
}

// Begin starts drawing on a screen through a view.
func (b *Batch) Begin(screen gfx.Screen, view camera.View) {
	b.screen, b.view, b.roundUp = screen, view, view.Snap && view.Zoom != math.Floor(view.Zoom)
	b.frame, b.texture, b.waiting, b.ready = nil, nil, 0, 0
}

// Add draws s over those before it, unless it is hidden or off the screen. It
// must not change until End. Its Scale is taken as it is, even if zero.
func (b *Batch) Add(s *Sprite) {
	if b.gather(s) == runLength {
		b.End()
	}
}

// gather returns how many sprites are now waiting.
func (b *Batch) gather(s *Sprite) uint {
	if !s.Hidden && s.Frame != nil {
		b.sprites[b.waiting%runLength] = s
		b.waiting++
	}
	return b.waiting
}

// End draws what is still waiting.
func (b *Batch) End() {
	sprites := b.sprites[:b.waiting]
	for len(sprites) > 0 {
		s := sprites[0]
		if s.Frame != b.frame {
			if b.frame == nil || s.Frame.Image != b.frame.Image {
				b.flush()
			}
			b.frame = s.Frame
			b.texture, _ = s.Frame.Image.(*gfx.Texture)
		}
		if s.plain() {
			sprites = sprites[b.placePlain(sprites):]
		} else {
			b.place(s)
			sprites = sprites[1:]
		}
	}
	b.flush()
	b.waiting = 0
}

func (b *Batch) flush() {
	if b.ready > 0 {
		b.screen.DrawBatch(b.frame.Image, b.quads[:b.ready])
		b.ready = 0
	}
}

// plain reports whether s is neither scaled, turned nor flipped, now or when
// the step began.
func (s *Sprite) plain() bool { return !s.transformed() && !s.wasTransformed && !s.FlipX && !s.FlipY }

// placePlain is place for the common case, with no call in its loop. It takes
// sprites for as long as they are plain and share an image, and returns how many.
func (b *Batch) placePlain(sprites []*Sprite) int {
	v, ready := &b.view, b.ready
	for i, s := range sprites {
		f := s.Frame
		if t, _ := f.Image.(*gfx.Texture); t != b.texture || t == nil && f != b.frame || !s.plain() {
			b.ready = ready
			return i
		}
		at := s.PosAt(v.Alpha).Scale(v.Zoom)
		if v.Snap {
			at = at.Round()
		}
		size, pivot := f.Size().Scale(v.Zoom), f.Pivot.Scale(v.Zoom)
		if b.roundUp {
			size, pivot = wholePixels(size, pivot)
		}
		at = at.Sub(v.Offset).Sub(pivot)
		if at.X < v.Size.X && at.Y < v.Size.Y && at.X+size.X > 0 && at.Y+size.Y > 0 {
			q := &b.quads[ready%runLength]
			q.X, q.Y, q.UX, q.UY, q.VX, q.VY = float32(at.X), float32(at.Y), float32(size.X), 0, 0, float32(size.Y)
			q.Src, q.Tint, q.Blend, q.Filter = f.Src, s.Tint, s.Blend, s.Filter
			ready++
		}
	}
	b.ready = ready
	return len(sprites)
}

// wholePixels grows a box evenly about its middle to a whole size.
func wholePixels(size, pivot geom.Vec) (geom.Vec, geom.Vec) {
	const noise = 1e-9
	w, h := math.Ceil(size.X-noise), math.Ceil(size.Y-noise)
	return geom.Vec{X: w, Y: h}, geom.Vec{X: pivot.X + float64((w-size.X)/2), Y: pivot.Y + float64((h-size.Y)/2)}
}

// place adds the quad of any sprite, if it can be seen.
func (b *Batch) place(s *Sprite) {
	view := &b.view
	scale, rotation := s.Scale, s.Rotation
	if s.tracked {
		scale = geom.V(float64(s.fromScale[0]), float64(s.fromScale[1])).Lerp(scale, view.Alpha)
		if s.fromRotation != float32(rotation) {
			rotation = loop.LerpAngle(float64(s.fromRotation), rotation, view.Alpha)
		}
	}
	size, pivot := s.Frame.Size().Scale(view.Zoom), s.Frame.Pivot.Scale(view.Zoom)
	if b.roundUp && scale == geom.V(1, 1) && rotation == 0 {
		size, pivot = wholePixels(size, pivot)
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
	u, v := right.Scale(size.X), down.Scale(size.Y)
	corner := view.ToScreen(s.PosAt(view.Alpha)).Sub(right.Scale(pivot.X)).Sub(down.Scale(pivot.Y))

	// Twice the distance between the middles of quad and screen, against the sum of their sizes.
	apart := corner.Add(corner).Add(u).Add(v).Sub(view.Size)
	if math.Abs(apart.X) < math.Abs(u.X)+math.Abs(v.X)+view.Size.X && math.Abs(apart.Y) < math.Abs(u.Y)+math.Abs(v.Y)+view.Size.Y {
		q := &b.quads[b.ready]
		q.X, q.Y = float32(corner.X), float32(corner.Y)
		q.UX, q.UY, q.VX, q.VY = float32(u.X), float32(u.Y), float32(v.X), float32(v.Y)
		q.Src, q.Tint, q.Blend, q.Filter = s.Frame.Src, s.Tint, s.Blend, s.Filter
		b.ready++
	}
}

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
	grid   grid

	// Sprites are gathered first, in a loop so short that their cache misses overlap.
	sprites [runLength]*Sprite
	waiting uint

	image   gfx.Image // of the quads
	texture *gfx.Texture
	quads   [runLength]gfx.Quad
	ready   uint

	fit fit
}

// fit is a frame as it is drawn when plain, in pixels.
type fit struct {
	frame       *Frame
	size, pivot geom.Vec
	// The frame is on the screen while its pivot is less than reach from middle.
	middle, reach geom.Vec
}

// Begin starts drawing on a screen through a view.
func (b *Batch) Begin(screen gfx.Screen, view camera.View) {
	b.screen, b.view, b.grid = screen, view, gridOf(view)
	b.fit.frame, b.waiting, b.ready = nil, 0, 0
}

// Add draws s over those before it, unless it is hidden or off the screen. It
// must not change until End.
func (b *Batch) Add(s *Sprite) {
	s.sized = s.sized || s.Scale != geom.Vec{}
	if b.gather(s) == runLength {
		b.placeWaiting()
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
	b.placeWaiting()
	b.flush()
}

// placeWaiting turns the sprites that are waiting into quads.
func (b *Batch) placeWaiting() {
	sprites := b.sprites[:b.waiting]
	if b.ready+b.waiting > runLength {
		b.flush()
	}
	for len(sprites) > 0 {
		s := sprites[0]
		if s.Frame != b.fit.frame {
			b.use(s.Frame.Image)
			b.refit(s.Frame)
		}
		switch {
		case !s.plain():
			b.place(s)
			sprites = sprites[1:]
		case b.grid.fractional:
			sprites = sprites[b.placeBoxed(sprites):]
		default:
			sprites = sprites[b.placePlain(sprites):]
		}
	}
	b.waiting = 0
}

// addQuad draws a quad over the sprites before it.
func (b *Batch) addQuad(q *loneQuad) {
	if b.placeWaiting(); b.ready == runLength {
		b.flush()
	}
	b.use(q.image)
	b.quads[b.ready], b.fit.frame = q.Quad, nil
	b.ready++
}

// use readies the batch for quads of an image.
func (b *Batch) use(img gfx.Image) {
	if img != b.image {
		b.flush()
		b.image = img
		b.texture, _ = img.(*gfx.Texture)
	}
}

func (b *Batch) flush() {
	if b.ready > 0 {
		b.screen.DrawBatch(b.image, b.quads[:b.ready])
		b.ready = 0
	}
}

func (b *Batch) refit(f *Frame) {
	size, pivot, screen := f.srcSize().Scale(b.view.Zoom), f.Pivot.Scale(b.view.Zoom), b.view.Size
	b.fit.frame, b.fit.size, b.fit.pivot = f, size, pivot
	b.fit.middle, b.fit.reach = screen.Sub(size).Scale(0.5).Add(pivot), screen.Add(size).Scale(0.5)
}

// within reports whether a pivot puts the frame within a margin of the screen. It
// has one branch, as each of four would be as hard to predict.
func (f *fit) within(x, y, margin float64) bool {
	const sign = 1 << 63
	return math.Float64bits(math.Abs(x-f.middle.X)-f.reach.X-margin)&math.Float64bits(math.Abs(y-f.middle.Y)-f.reach.Y-margin)&sign != 0
}

// plain reports whether s is neither scaled, turned nor flipped, now or when
// the step began.
func (s *Sprite) plain() bool { return !s.transformed() && !s.wasTransformed && !s.FlipX && !s.FlipY }

// placePlain is place for the common case: plain sprites at a whole zoom. It takes
// sprites for as long as they are plain and share an image, and returns how many.
func (b *Batch) placePlain(sprites []*Sprite) int {
	g, f := &b.grid, &b.fit
	for i, s := range sprites {
		if s.Frame != f.frame || !s.plain() {
			if !b.continues(s) {
				return i
			}
			b.refit(s.Frame)
		}
		exact := g.locate(s).Scale(b.view.Zoom).Sub(g.scroll)
		if !f.within(exact.X, exact.Y, slip) {
			continue
		}
		x, y := fix(exact.X), fix(exact.Y)
		if g.resting {
			x, y = g.nearest(x), g.nearest(y)
		} else { // this is grid.point, which is too large to be inlined
			alongX, alongY := s.moving()
			x, y = s.shown.next(0, x, g.aim(0, x, alongX), s.moved || alongX || alongY), s.shown.next(1, y, g.aim(1, y, alongY), s.moved || alongX || alongY)
		}
		if at := geom.V(unfix(x), unfix(y)); f.within(at.X, at.Y, 0) {
			s.upright(&b.quads[b.ready%runLength], at.Sub(f.pivot), f.size)
			b.ready++
		}
	}
	return len(sprites)
}

// placeBoxed is placePlain for a zoom that is not whole.
func (b *Batch) placeBoxed(sprites []*Sprite) int {
	v, g := &b.view, &b.grid
	for i, s := range sprites {
		if !b.continues(s) {
			return i
		}
		if s.Frame.trimmed() {
			b.place(s)
			continue
		}
		corner, size := g.locate(s).Scale(v.Zoom).Sub(s.Frame.Pivot.Scale(v.Zoom)), s.Frame.srcSize().Scale(v.Zoom)
		if !b.sees(corner.Sub(g.scroll), size, slip) {
			continue
		}
		if at, size := g.box(s, corner, size); b.sees(at, size, 0) {
			s.upright(&b.quads[b.ready%runLength], at, size)
			b.ready++
		}
	}
	return len(sprites)
}

// sees reports whether an upright rectangle comes within a margin of the screen.
func (b *Batch) sees(at, size geom.Vec, margin float64) bool {
	return at.X-margin < b.view.Size.X && at.Y-margin < b.view.Size.Y && at.X+size.X > -margin && at.Y+size.Y > -margin
}

// continues reports whether s is plain and has the image of the quads so far.
func (b *Batch) continues(s *Sprite) bool {
	t, _ := s.Frame.Image.(*gfx.Texture)
	return t == b.texture && (t != nil || s.Frame == b.fit.frame) && s.plain()
}

func (s *Sprite) upright(q *gfx.Quad, at, size geom.Vec) {
	q.X, q.Y, q.UX, q.UY, q.VX, q.VY = float32(at.X), float32(at.Y), float32(size.X), 0, 0, float32(size.Y)
	s.dress(q)
}

// dress gives a quad all that s says but its place.
func (s *Sprite) dress(q *gfx.Quad) {
	q.Src, q.Tint, q.Flash, q.Blend, q.Filter = s.Frame.Src, s.Tint, s.Flash, s.Blend, s.Filter
}

// axes returns where one pixel to the right and one down in the frame of s lead
// in a frame with the given alpha, and whether that is so all through the step.
func (s *Sprite) axes(alpha float64) (right, down geom.Vec, steady bool) {
	scale, rotation := s.Scale, s.Rotation
	unset := !s.sized && scale == geom.Vec{}
	if unset {
		scale = geom.V(1, 1)
	}
	// Passing through zero would make a sprite that turns round blink.
	from := geom.V(sameSign(float64(s.fromScale[0]), scale.X), sameSign(float64(s.fromScale[1]), scale.Y))
	scaling := s.tracked && !unset && (float32(from.X) != float32(scale.X) || float32(from.Y) != float32(scale.Y))
	if scaling {
		scale = from.Lerp(scale, alpha)
	}
	turning := s.tracked && s.fromRotation != float32(rotation)
	if turning {
		rotation = loop.LerpAngle(float64(s.fromRotation), rotation, alpha)
	}
	if s.FlipX {
		scale.X = -scale.X
	}
	if s.FlipY {
		scale.Y = -scale.Y
	}
	right, down = geom.V(scale.X, 0), geom.V(0, scale.Y)
	if rotation != 0 {
		sin, cos := geom.Sincos(rotation)
		right, down = geom.V(cos, sin).Scale(scale.X), geom.V(-sin, cos).Scale(scale.Y)
	}
	return right, down, !scaling && !turning
}

func sameSign(x, as float64) float64 {
	if x*as < 0 {
		return -x
	}
	return x
}

// place adds the quad of any sprite, if it can be seen.
func (b *Batch) place(s *Sprite) {
	view := &b.view
	right, down, steady := s.axes(view.Alpha)
	world, size, pivot := b.grid.locate(s).Scale(view.Zoom), s.Frame.Size().Scale(view.Zoom), s.Frame.untrimmedPivot().Scale(view.Zoom)
	u, v := right.Scale(size.X), down.Scale(size.Y)
	toCorner := right.Scale(-pivot.X).Sub(down.Scale(pivot.Y))
	var corner geom.Vec
	if steady && b.grid.needsBox(u, v) {
		corner, u, v = b.grid.quad(s, world.Add(toCorner), u, v)
	} else {
		corner = b.grid.point(s, world).Add(toCorner)
	}
	if s.Frame.trimmed() {
		corner, u, v = s.Frame.crop(corner, u, v)
	}

	// Twice the distance between the middles of quad and screen, against the sum of their sizes.
	apart := corner.Add(corner).Add(u).Add(v).Sub(view.Size)
	if math.Abs(apart.X) < math.Abs(u.X)+math.Abs(v.X)+view.Size.X && math.Abs(apart.Y) < math.Abs(u.Y)+math.Abs(v.Y)+view.Size.Y {
		q := &b.quads[b.ready]
		q.X, q.Y = float32(corner.X), float32(corner.Y)
		q.UX, q.UY, q.VX, q.VY = float32(u.X), float32(u.Y), float32(v.X), float32(v.Y)
		s.dress(q)
		b.ready++
	}
}

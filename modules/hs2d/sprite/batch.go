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

// Batch draws sprites that are kept outside a [Set]. Call Begin, then Add for each
// sprite, and then End. The zero Batch is ready to use; reuse it from frame to frame.
type Batch struct {
	screen gfx.Screen
	view   camera.View
	grid   grid

	// Sprites are gathered first, in a loop so short that their cache misses overlap.
	sprites [runLength]*Sprite
	waiting uint
	near    [runLength]int32 // the slots that cull has kept

	image   gfx.Image // of the quads
	texture *gfx.Texture
	quads   [runLength]gfx.Quad
	ready   uint
	drawn   uint // quads, ever
}

// Begin starts drawing on a screen through a view.
func (b *Batch) Begin(screen gfx.Screen, view camera.View) {
	b.screen, b.view, b.grid = screen, view, gridOf(view)
	b.waiting, b.ready = 0, 0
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
	if s.shows() {
		b.sprites[b.waiting%runLength] = s
		b.waiting++
	}
	return b.waiting
}

func (s *Sprite) shows() bool { return !s.Hidden && s.Frame != nil }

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
		b.use(s.Frame.Image)
		switch {
		case !s.plain() || b.grid.fractional && (s.FlipX || s.FlipY || s.Frame.trimmed()):
			b.place(s)
			sprites = sprites[1:]
		case b.grid.fractional:
			b.placeBoxed(s)
			sprites = sprites[1:]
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
	b.quads[b.ready] = q.Quad
	b.ready++
}

// use readies the batch for quads of an image.
func (b *Batch) use(img gfx.Image) {
	if t, _ := img.(*gfx.Texture); t != b.texture || t == nil && img != b.image {
		b.flush()
		b.image, b.texture = img, t
	}
}

func (b *Batch) flush() {
	if b.ready > 0 {
		b.screen.DrawBatch(b.image, b.quads[:b.ready])
		b.drawn, b.ready = b.drawn+b.ready, 0
	}
}

// plain reports whether s is neither scaled nor turned, now or when the step began.
func (s *Sprite) plain() bool { return !s.transformed() && !s.wasTransformed }

// placePlain is place for the common case, with no call in its loop: plain sprites at
// a whole zoom. It takes the first, and more for as long as they are plain and share
// its texture or frame, and returns how many.
func (b *Batch) placePlain(sprites []*Sprite) int {
	g, first, zoom := &b.grid, sprites[0].Frame, b.view.Zoom
	mirror, half := [2]float64{zoom, -zoom}, b.view.Size.Scale(0.5)
	room := half.Add(geom.V(g.slip(), g.slip()))
	for i, s := range sprites {
		f := s.Frame
		if t, _ := f.Image.(*gfx.Texture); t != b.texture || t == nil && f != first || s.transformed() || s.wasTransformed {
			return i
		}
		exact, size := g.locate(s).Scale(zoom).Sub(g.scroll), f.srcSize()
		scale := geom.V(mirror[one(s.FlipX)], mirror[one(s.FlipY)])
		edges, pivot := size.Mul(scale), f.Pivot.Mul(scale)
		if !within(exact.Sub(pivot).Add(edges.Scale(0.5)).Sub(half), size.Scale(zoom/2).Add(room)) {
			continue
		}
		x, y := fix(exact.X), fix(exact.Y)
		if g.resting {
			x, y = g.nearest(x), g.nearest(y)
		} else { // this is grid.point, which is too large to be inlined
			alongX, alongY := s.moving()
			x, y = s.shown.next(0, x, g.aim(0, x, alongX), s), s.shown.next(1, y, g.aim(1, y, alongY), s)
		}
		s.upright(&b.quads[b.ready%runLength], geom.V(unfix(x), unfix(y)).Sub(pivot), edges)
		b.ready++
	}
	return len(sprites)
}

// within reports whether an offset is less than reach along both axes.
func within(offset, reach geom.Vec) bool { return under(offset.Mul(offset), reach.Mul(reach)) }

// under reports whether v is less than limit along both axes. It takes one branch, as
// each of two would be as hard to predict.
func under(v, limit geom.Vec) bool {
	return int64(math.Float64bits(v.X-limit.X)&math.Float64bits(v.Y-limit.Y)) < 0
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

// placeBoxed is place for a plain sprite, neither flipped nor trimmed, at a zoom that is not whole.
func (b *Batch) placeBoxed(s *Sprite) {
	v, g := &b.view, &b.grid
	corner, size := g.locate(s).Scale(v.Zoom).Sub(s.Frame.Pivot.Scale(v.Zoom)), s.Frame.srcSize().Scale(v.Zoom)
	if !b.sees(corner.Sub(g.scroll), size, slip) {
		return
	}
	if at, size := g.box(s, corner, size); b.sees(at, size, 0) {
		s.upright(&b.quads[b.ready%runLength], at, size)
		b.ready++
	}
}

// sees reports whether an upright rectangle comes within a margin of the screen.
func (b *Batch) sees(at, size geom.Vec, margin float64) bool {
	return at.X-margin < b.view.Size.X && at.Y-margin < b.view.Size.Y && at.X+size.X > -margin && at.Y+size.Y > -margin
}

func (s *Sprite) upright(q *gfx.Quad, at, size geom.Vec) {
	// One assignment of them all would have the compiler work out each address first.
	q.X = float32(at.X)
	q.Y = float32(at.Y)
	q.UX = float32(size.X)
	q.UY = 0
	q.VX = 0
	q.VY = float32(size.Y)
	s.dress(q)
}

// dress gives a quad all that s says but its place.
func (s *Sprite) dress(q *gfx.Quad) {
	q.Src = s.Frame.Src
	q.Tint, q.Flash, q.Blend, q.Filter = s.Tint, s.Flash, s.Blend, s.Filter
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

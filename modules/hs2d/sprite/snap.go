package sprite

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const (
	// slip is more than snapping ever moves an edge, in pixels.
	slip = 3
	// noise is less than any length that is meant, in pixels.
	noise = 1e-4
)

// grid puts sprites on the whole pixels of a view. Its methods take points of
// the world times the zoom.
//
// A sprite that moves is rounded where it truly is on the screen, so that it
// goes evenly. One at rest is rounded as the view's scenery, so that it sticks
// to the tiles and to its neighbours.
//
// A view that does not snap has a grid too, far finer than can be seen. Its
// points add up exactly in a quad's float32, so edges that meet stay together.
type grid struct {
	scroll, scenery geom.Vec
	alpha           float64
	glide           float64 // the longest move that is interpolated, in the world's units, squared
	snap            bool
	resting         bool // scroll and scenery have always been the same
	fractional      bool // the zoom is not whole
}

func gridOf(view camera.View) grid {
	glide := max(view.Size.X, view.Size.Y) / 2 / view.Zoom
	return grid{
		scroll: view.Scroll(), scenery: view.Scenery().Scroll(),
		alpha: view.Alpha, glide: glide * glide,
		snap: view.Snap, resting: view.Resting(), fractional: view.Zoom != math.Floor(view.Zoom),
	}
}

// locate is [Sprite.PosAt] but for a jump, as when a sprite wraps
// round the screen.
func (g *grid) locate(s *Sprite) geom.Vec {
	dx, dy := s.Pos.X-s.fromPos.X, s.Pos.Y-s.fromPos.Y
	if s.tracked && float64(dx*dx)+float64(dy*dy) <= g.glide {
		return geom.Vec{X: s.fromPos.X + float64(dx*g.alpha), Y: s.fromPos.Y + float64(dy*g.alpha)}
	}
	return s.Pos
}

// round returns the nearest point of the grid to a point of the screen.
func (g *grid) round(p geom.Vec) geom.Vec {
	const fine = 1024
	if g.snap {
		return p.Round()
	}
	return p.Scale(fine).Round().Scale(1.0 / fine)
}

// moving reports whether s changes its place along each axis in this step.
func (s *Sprite) moving() (x, y bool) {
	if !s.tracked {
		return s.moved, s.moved
	}
	return s.Pos.X != s.fromPos.X, s.Pos.Y != s.fromPos.Y
}

// point returns the pixel for a point of s.
func (g *grid) point(s *Sprite, world geom.Vec) geom.Vec {
	exact := world.Sub(g.scroll)
	if g.resting {
		return g.round(exact)
	}
	x, y := s.moving()
	mayWait := s.moved || x || y
	fineX, pixelX := aim(exact.X, world.X-g.scenery.X, x)
	fineY, pixelY := aim(exact.Y, world.Y-g.scenery.Y, y)
	return geom.V(s.shown.next(0, fineX, pixelX, mayWait), s.shown.next(1, fineY, pixelY, mayWait))
}

// aim returns an exact place in 256ths of a pixel, and the pixel to draw at: that of
// the exact place while a sprite is moving, and that of its place as scenery otherwise.
func aim(exact, scenery float64, moving bool) (fine, pixel int64) {
	fine = floor(exact * 256)
	if moving {
		return fine, (fine + 128) >> 8
	}
	return fine, floor(scenery + 0.5)
}

func floor(x float64) int64 { return int64(math.Floor(x)) }

// shown is where a sprite was last drawn along each axis, modulo 256 pixels.
type shown struct {
	fine  [2]int16
	pixel [2]int8
}

// next returns the pixel to draw at, given what [aim] has returned. Its two rules differ
// by up to a pixel, so a sprite that starts or stops waits, rather than step against its
// true motion.
func (m *shown) next(axis int, fine, pixel int64, mayWait bool) float64 {
	step := int64(int8(pixel) - m.pixel[axis])
	// This is one test, seldom true, as each half alone is too hard to predict.
	if (step*step-1)|max(step*int64(int16(fine)-m.fine[axis]), 0) == 0 && mayWait {
		pixel -= step
	}
	m.fine[axis], m.pixel[axis] = int16(fine), int8(pixel)
	return float64(pixel)
}

// box returns the pixels for an upright part of the world, such that boxes that
// touch leave no seam. Scenery has each edge rounded, and so never overlaps
// either. What has moved has its size rounded up, and so keeps it.
func (g *grid) box(s *Sprite, corner, size geom.Vec) (at, pixels geom.Vec) {
	at = g.point(s, corner)
	if x, y := s.moving(); g.snap && (s.moved || x || y) {
		return at, geom.V(math.Ceil(size.X-noise), math.Ceil(size.Y-noise))
	}
	pixels = g.round(corner.Add(size).Sub(g.scenery)).Sub(at)
	if !g.snap {
		return at, pixels
	}
	if pixels.X == 0 { // too small to reach a pixel's centre, but not to be seen
		pixels.X = math.Ceil(size.X - noise)
	}
	if pixels.Y == 0 {
		pixels.Y = math.Ceil(size.Y - noise)
	}
	return at, pixels
}

// needsBox reports whether the edges u and v make an upright rectangle that
// rounding its position would not fit to its neighbours.
func (g *grid) needsBox(u, v geom.Vec) bool {
	size := u.Add(v)
	upright := math.Abs(u.Y)+math.Abs(v.X) < noise || math.Abs(u.X)+math.Abs(v.Y) < noise
	off := size.Sub(size.Round())
	return upright && math.Abs(size.X) > noise && math.Abs(size.Y) > noise && (g.fractional || math.Abs(off.X)+math.Abs(off.Y) > noise)
}

// quad is box for a rectangle that may be mirrored or turned by quarters.
func (g *grid) quad(s *Sprite, corner, u, v geom.Vec) (_, _, _ geom.Vec) {
	diagonal := u.Add(v)
	back, size := geom.V(min(diagonal.X, 0), min(diagonal.Y, 0)), geom.V(math.Abs(diagonal.X), math.Abs(diagonal.Y))
	at, pixels := g.box(s, corner.Add(back), size)
	stretch := geom.V(pixels.X/size.X, pixels.Y/size.Y)
	return at.Sub(g.round(back.Mul(stretch))), g.round(u.Mul(stretch)), g.round(v.Mul(stretch))
}

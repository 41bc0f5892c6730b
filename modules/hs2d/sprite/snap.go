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
	// fineGrid is the points to a pixel in a view that does not snap.
	fineGrid = 1024
)

// fixed is a place on the screen in fixed point, where rounding is quickest: the bits
// of a float64 to which so much has been added that its lowest 32 are the fraction.
// Beyond half a million pixels it grows coarser, and NaN stays NaN.
type fixed int64

const (
	fixedBits = 32
	fixedZero = 3 << (51 - fixedBits)
)

func fix(pixels float64) fixed { return fixed(math.Float64bits(pixels + fixedZero)) }

func unfix(f fixed) float64 { return math.Float64frombits(uint64(f)) - fixedZero }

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
	lag             [2]fixed // scroll less scenery, in fixed point
	pitch           fixed    // of the grid, likewise
	alpha           float64
	glide           float64 // the longest move that is interpolated, in the world's units, squared
	snap            bool
	resting         bool // scroll and scenery have always been the same
	fractional      bool // the zoom is not whole
}

func gridOf(view camera.View) grid {
	glide := max(view.Size.X, view.Size.Y) / 2 / view.Zoom
	g := grid{
		scroll: view.Scroll(), scenery: view.Scenery().Scroll(),
		alpha: view.Alpha, glide: glide * glide,
		snap: view.Snap, resting: view.Resting(), fractional: view.Zoom != math.Floor(view.Zoom),
	}
	g.lag, g.pitch = [2]fixed{fix(g.scroll.X-g.scenery.X) - fix(0), fix(g.scroll.Y-g.scenery.Y) - fix(0)}, 1<<fixedBits
	if !g.snap {
		g.pitch /= fineGrid
	}
	return g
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
	if g.snap {
		return p.Round()
	}
	return p.Scale(fineGrid).Round().Scale(1.0 / fineGrid)
}

// slip returns how far onto the screen the grid may bring a point from off it.
func (g *grid) slip() float64 {
	if g.resting {
		return 0 // as the screen's edges are on the grid
	}
	return slip
}

// nearest is round along one axis.
func (g *grid) nearest(exact fixed) fixed { return (exact + g.pitch>>1) & -g.pitch }

// moving reports whether s changes its place along each axis in this step.
func (s *Sprite) moving() (x, y bool) {
	if !s.tracked {
		return s.moved, s.moved
	}
	return math.Float64bits(s.Pos.X) != math.Float64bits(s.fromPos.X), math.Float64bits(s.Pos.Y) != math.Float64bits(s.fromPos.Y)
}

// stirred reports whether s has ever moved, in this step or before.
func (s *Sprite) stirred() bool { return s.moved || s.tracked && s.Pos != s.fromPos }

// point returns the pixel for a point of s.
func (g *grid) point(s *Sprite, world geom.Vec) geom.Vec {
	exact := world.Sub(g.scroll)
	if g.resting {
		return g.round(exact)
	}
	x, y := fix(exact.X), fix(exact.Y)
	alongX, alongY := s.moving()
	return geom.V(unfix(s.shown.next(0, x, g.aim(0, x, alongX), s)), unfix(s.shown.next(1, y, g.aim(1, y, alongY), s)))
}

// aim returns the pixel to draw at, in a view that snaps: that of the exact place
// while a sprite is moving, and that of its place as scenery otherwise.
func (g *grid) aim(axis int, exact fixed, moving bool) fixed {
	lag := g.lag[axis]
	if moving {
		lag = 0
	}
	return (exact + lag + 1<<(fixedBits-1)) >> fixedBits
}

// shown is where a sprite was last drawn along each axis, modulo 256 pixels.
type shown struct {
	fine  [2]int16
	pixel [2]int8
}

// next returns where to draw s, given the pixel that it aims at. The two rules of
// [grid.aim] differ by up to a pixel, so a sprite that starts or stops waits, rather than
// step against its true motion.
func (m *shown) next(axis int, exact, pixel fixed, s *Sprite) fixed {
	fine, step := int16(exact>>(fixedBits-8)), fixed(int8(pixel)-m.pixel[axis])
	// The first test is for a step with no motion its way. It is seldom true, and so is predicted.
	if step*(fixed(fine-m.fine[axis])-step) < 0 && step*step == 1 && s.stirred() {
		pixel -= step
	}
	m.fine[axis], m.pixel[axis] = fine, int8(pixel)
	return pixel << fixedBits
}

// box returns the pixels for an upright part of the world, such that boxes that
// touch leave no seam. Scenery has each edge rounded, and so never overlaps
// either. What has moved has its size rounded up, and so keeps it.
func (g *grid) box(s *Sprite, corner, size geom.Vec) (at, pixels geom.Vec) {
	at = g.point(s, corner)
	if g.snap && s.stirred() {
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

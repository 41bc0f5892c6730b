package camera

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// View is a camera at the instant of one frame. It maps the world to the screen:
//
//	screen = world × Zoom − Offset
//
// With Snap, the result is rounded to a pixel only once, from the exact position of the
// camera, so things that move steadily do not jitter. Offset is then that position in
// whole pixels.
type View struct {
	// Offset is how far the view has scrolled, in screen pixels.
	Offset geom.Vec
	// Size is the size of the screen, in pixels.
	Size geom.Vec
	// Zoom is the number of screen pixels for each unit of the world.
	Zoom float64
	// Alpha is how far the frame is from the previous step (0) to the latest (1).
	Alpha float64
	// Time is the level's time at this frame, for animating a drawable.
	Time time.Duration
	// Snap rounds screen positions to whole pixels.
	Snap bool

	exact, scenery geom.Vec // what rounding took from Offset, for things that move and for the rest
	past           past
}

// past is what a camera has done so far.
type past struct {
	scrolled, zoomed bool
	scroll           geom.Vec // when the zoom first changed
	zoom             float64  // likewise
}

// Fixed returns the view in which the world's coordinates are the screen's,
// showing the latest step.
func Fixed(size geom.Vec) View { return View{Size: size, Zoom: 1, Alpha: 1} }

// ToScreen returns where a point of the world is drawn.
func (v View) ToScreen(world geom.Vec) geom.Vec {
	p := world.Scale(v.Zoom).Sub(v.Scroll())
	if v.Snap {
		return p.Round()
	}
	return p
}

// Scroll returns Offset including its fraction of a pixel. A loop over many points can
// compute ToScreen by rounding world × Zoom − Scroll.
func (v View) Scroll() geom.Vec {
	if v.Snap {
		return v.Offset.Add(v.exact).Sub(geom.V(tie, tie))
	}
	return v.Offset
}

// Scenery returns the view for things that stand still in the world, such as tiles and
// sprites at rest. With Snap it scrolls by whole pixels, so those things never shift
// relative to each other, even at fractional positions.
func (v View) Scenery() View {
	v.exact = v.scenery
	return v
}

// Resting reports whether the view has never differed from its Scenery, as for a camera
// that has never moved. Drawing code can then round moving and still things alike.
func (v View) Resting() bool { return !v.Snap || !v.past.scrolled && v.exact == v.scenery }

// RectToScreen returns where a rectangle of the world is drawn. Rectangles that
// share an edge in the world share it on the screen.
func (v View) RectToScreen(world geom.Rect) geom.Rect {
	return geom.Rect{Min: v.ToScreen(world.Min), Max: v.ToScreen(world.Max)}
}

// ToWorld returns the point of the world under a point of the screen.
func (v View) ToWorld(screen geom.Vec) geom.Vec {
	p := screen.Add(v.Offset).Add(v.exact)
	return geom.V(p.X/v.Zoom, p.Y/v.Zoom)
}

// Rect returns the part of the world that is on the screen.
func (v View) Rect() geom.Rect { return geom.Rect{Min: v.ToWorld(geom.Vec{}), Max: v.ToWorld(v.Size)} }

// Sees reports whether any of a rectangle of the world is on the screen.
func (v View) Sees(world geom.Rect) bool {
	return v.RectToScreen(world).Overlaps(geom.Rect{Max: v.Size})
}

// In returns the view of a layer that lies in the given space.
func (v View) In(s Space) View {
	if s.screen {
		return View{Size: v.Size, Zoom: 1, Alpha: v.Alpha, Time: v.Time, Snap: v.Snap}
	}
	if !s.parallax {
		return v
	}
	exact, world := s.scroll(v.Offset.Add(v.exact), v.Size, v.Zoom), v
	if v.Offset = exact; v.Snap {
		v.Offset = wholeScroll(exact)
	}
	v.exact, v.scenery = exact.Sub(v.Offset), geom.Vec{}
	if v.past.zoomed {
		// A change between whole pixels and exact ones could be a step backwards,
		// so scenery follows exactly from the first zoom on, from where it was then.
		then := s.scroll(v.past.scroll, v.Size, v.past.zoom)
		v.scenery = v.exact.Sub(then.Sub(wholeScroll(then)))
	}
	if s.factor.X == 1 {
		v.Offset.X, v.exact.X, v.scenery.X = world.Offset.X, world.exact.X, world.scenery.X
	}
	if s.factor.Y == 1 {
		v.Offset.Y, v.exact.Y, v.scenery.Y = world.Offset.Y, world.exact.Y, world.scenery.Y
	}
	return v
}

// Space says how a layer moves with the camera. The zero Space is the world.
type Space struct {
	factor           geom.Vec
	parallax, screen bool
}

// scroll returns how far a parallax layer has scrolled, given the world's
// scroll. The part that comes of zooming about the middle does not lag.
func (s Space) scroll(world, size geom.Vec, zoom float64) geom.Vec {
	zooming := size.Scale((zoom - 1) / 2)
	return world.Sub(zooming).Mul(s.factor).Add(zooming)
}

// Parallax returns a space that scrolls at x and y times the speed of the world: less
// than 1 for a background, and more for a foreground. It zooms with the world, about the
// centre of the screen. It lines up with the world when the camera is at its initial
// position.
func Parallax(x, y float64) Space { return Space{factor: geom.V(x, y), parallax: true} }

// ScreenSpace returns a space that does not scroll, zoom or shake, for a score or a
// menu.
func ScreenSpace() Space { return Space{screen: true} }

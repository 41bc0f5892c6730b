package camera

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// View is a camera at the instant of one frame. It maps the world to the screen:
//
//	screen = world × Zoom − Offset
//
// With Snap, world × Zoom is first rounded and Offset is whole, so things that
// stand still in the world never shift against each other as the view scrolls.
type View struct {
	Offset geom.Vec      // how far the view has scrolled, in screen pixels
	Size   geom.Vec      // of the screen
	Zoom   float64       // screen pixels for each unit of the world
	Alpha  float64       // how far the frame is from the previous step to the latest
	Time   time.Duration // the level's clock at the frame, for what animates by itself
	Snap   bool
}

// Fixed returns the view in which the world's coordinates are the screen's,
// showing the latest step.
func Fixed(size geom.Vec) View { return View{Size: size, Zoom: 1, Alpha: 1} }

// ToScreen returns where a point of the world is drawn.
func (v View) ToScreen(world geom.Vec) geom.Vec {
	return v.snap(world.Scale(v.Zoom)).Sub(v.Offset)
}

// RectToScreen returns where a rectangle of the world is drawn. Rectangles that
// share an edge in the world share it on the screen.
func (v View) RectToScreen(world geom.Rect) geom.Rect {
	return geom.Rect{Min: v.ToScreen(world.Min), Max: v.ToScreen(world.Max)}
}

// ToWorld returns the point of the world under a point of the screen.
func (v View) ToWorld(screen geom.Vec) geom.Vec {
	p := screen.Add(v.Offset)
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
		v.Offset, v.Zoom = geom.Vec{}, 1
	} else if s.parallax {
		v.Offset = v.snap(v.Offset.Mul(s.factor))
	}
	return v
}

func (v View) snap(p geom.Vec) geom.Vec {
	if v.Snap {
		return p.Round()
	}
	return p
}

// Space says how a layer moves with the camera. The zero Space is the world.
type Space struct {
	factor           geom.Vec
	parallax, screen bool
}

// Parallax returns the space that scrolls at x and y times the world's pace:
// below 1 for what is far away, above 1 for what is near. It zooms with the
// world, and lines up with it when the world's origin is at the top left.
func Parallax(x, y float64) Space { return Space{factor: geom.V(x, y), parallax: true} }

// ScreenSpace returns the space that neither scrolls, zooms nor shakes: that of
// a score or a menu.
func ScreenSpace() Space { return Space{screen: true} }

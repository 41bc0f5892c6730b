package session

import (
	"cmp"
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/letterbox"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Display is the window, page or virtual screen that shows a game.
type Display struct {
	// Size is in physical pixels. Zero means Config.WindowSize, or else the game's
	// size.
	Size image.Point
	// Density is the number of physical pixels to a device-independent one. Zero means
	// 1.
	Density float64
	// Safe is the part that no notch or system bar covers. Empty means all of it.
	Safe image.Rectangle
}

// Placement is where the game's picture lies on the display.
type Placement struct {
	// Rect is in the display's pixels. Under Config.Widen it may overhang the display,
	// by less than one of the game's pixels.
	Rect image.Rectangle
	// Scale is the number of display pixels to one of the game's.
	Scale float64
}

// ToGame converts a position from the display's pixels to the game's.
func (p Placement) ToGame(pos geom.Vec) geom.Vec {
	pos = pos.Sub(vec(p.Rect.Min))
	return geom.V(pos.X/p.Scale, pos.Y/p.Scale)
}

// ToDisplay converts a position from the game's pixels to the display's.
func (p Placement) ToDisplay(pos geom.Vec) geom.Vec { return pos.Scale(p.Scale).Add(vec(p.Rect.Min)) }

func vec(p image.Point) geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }

func point(v geom.Vec) image.Point {
	v = v.Round()
	return image.Pt(int(v.X), int(v.Y))
}

// stage is a session's display and what is on it.
type stage struct {
	display   Display
	placement Placement
	scaled    *gfx.Scaled // nil without NativeResolution
	density   float64     // the last that was asked of it
	view      image.Point // and its size then
	touches   []input.Touch
	place     image.Rectangle
}

// SetDisplay tells the session that the display has changed. A host may call it at any
// time. Under Config.Widen, the game sees the new shape in its next frame.
func (s *Session) SetDisplay(d Display) {
	if s.stage.set(d, &s.config) && s.runtime != nil {
		s.arrange()
	}
}

// set reports whether the display has changed.
func (st *stage) set(d Display, c *Config) bool {
	if d.Size.X <= 0 || d.Size.Y <= 0 {
		d.Size = cmp.Or(c.WindowSize, image.Pt(c.Width, c.Height))
	}
	if !(d.Density > 0) {
		d.Density = 1
	}
	whole := image.Rectangle{Max: d.Size}
	d.Safe = cmp.Or(d.Safe.Intersect(whole), whole)
	d, st.display = st.display, d
	return d != st.display
}

// Display returns the current display, with the defaults filled in.
func (s *Session) Display() Display { return s.stage.display }

// Placement returns where the last frame belongs on the display.
func (s *Session) Placement() Placement { return s.stage.placement }

// SetPlace tells the session the window's position and size on the desktop. The window
// host calls it as the run ends.
func (s *Session) SetPlace(place image.Rectangle) { s.stage.place = place }

// Place returns the window's position and size on the desktop: those last given to
// SetPlace, or else those at which it should open.
func (s *Session) Place() image.Rectangle { return cmp.Or(s.stage.place, s.config.Place) }

// SetTouches reports every finger that is down now, in the display's pixels. Those
// on the touch controls press buttons, and the others are the game's pointers.
func (s *Session) SetTouches(touches []input.Touch) {
	st := &s.stage
	st.touches = st.touches[:0]
	for _, t := range s.runtime.Env().Window.TouchPanel().Route(touches, s.input) {
		st.touches = append(st.touches, input.Touch{ID: t.ID, Pos: st.placement.ToGame(t.Pos)})
	}
	s.input.SetTouches(st.touches)
}

// widened returns the view that fills the display, and its scale.
func (s *Session) widened() (view image.Point, scale float64) {
	c, room := &s.config, s.stage.display.Safe
	_, scale = letterbox.Fit(image.Pt(c.Width, c.Height), room, c.PixelPerfect)
	side := func(room, least int) int {
		const noise = 1e-6
		return max(least, int(math.Ceil(min(float64(room)/scale-noise, runtime.MaxView))))
	}
	return image.Pt(side(room.Dx(), c.Width), side(room.Dy(), c.Height)), scale
}

// openStage returns the game's screen, at the size of its first view, which it
// notes for the recording.
func (s *Session) openStage() (screen gfx.Screen, err error) {
	st, c := &s.stage, &s.config
	st.set(s.platform.Display, c)
	screen = s.platform.Screen
	if c.NativeResolution {
		if st.scaled, err = gfx.NewScaled(screen); err != nil {
			return nil, err
		}
		screen = st.scaled
	}
	if s.recorded != nil {
		s.header.View = s.recorded.View
	} else if c.Widen {
		s.header.View, _ = s.widened()
	}
	if c.Fullscreen && !s.platform.Virtual {
		s.input.SetFullscreen(true)
	}
	if view := s.header.View; view != (image.Point{}) {
		err = runtime.ResizeView(screen, view)
	}
	return screen, err
}

// arrange lays out the picture and the touch controls. It follows whatever may
// move them: a new display, and every tick.
func (s *Session) arrange() {
	st, c, env := &s.stage, &s.config, s.runtime.Env()
	view, safe := env.Screen.Bounds().Max, st.display.Safe
	room := env.Window.TouchPanel().Arrange(geom.FromImage(safe), st.display.Density, vec(view))
	st.placement.Rect, st.placement.Scale = letterbox.Fit(view, image.Rectangle{Min: point(room.Min), Max: point(room.Max)}, c.PixelPerfect)
	if c.Widen {
		// A replay has the views of its recording, between bars if need be.
		wanted, scale := s.widened()
		if s.input.SetView(wanted); wanted == view {
			st.placement = Placement{letterbox.Centre(view, safe, scale), scale}
		}
	}
	if density := max(1, st.placement.Scale); st.scaled != nil && (density != st.density || view != st.view) {
		st.density, st.view = density, view
		_ = st.scaled.SetDensity(density) // too many pixels for the GPU: those that it has will do
	}
}

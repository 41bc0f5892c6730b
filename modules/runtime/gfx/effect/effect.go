// Package effect applies post-processing to a picture: colour changes, blur, bloom and
// blend modes.
//
// The window and the raster screen give the same result, to within rounding. On a screen
// that is not a [gfx.Processor], only Fade and the add, screen and multiply modes work,
// and the picture is otherwise unchanged.
//
// An effect's cost is proportional to the number of pixels within the clip, and does not
// grow with the width of a blur. It makes surfaces when it first needs them and when the
// screen changes size, up to 11 bytes for each of the screen's pixels, and allocates
// nothing otherwise.
package effect

import "github.com/hosanna-go/hosanna/modules/runtime/gfx"

// Effect is a set of changes to a picture, made in the order of its fields. The zero
// Effect changes nothing and costs nothing. The fields may change between any two uses,
// so they can be tweened; a number that is negative or NaN counts as 0.
//
// Use one Effect for screens of one size, and do not copy it after its first use.
type Effect struct {
	// Blur is the standard deviation of a Gaussian blur, in the screen's units.
	Blur float64
	// Color changes every pixel's colour.
	Color gfx.ColorMatrix
	// Mode says how the result joins what is under it.
	Mode gfx.Mode
	// Fade is how transparent the result is, from 0 to 1.
	Fade float64
	// Bloom adds a glow round the bright parts of the result.
	Bloom Bloom

	work *workshop `snapshot:"-"`
}

// Bloom is the light that bright pixels spill over their neighbours.
type Bloom struct {
	// Strength multiplies the glow. At 0 there is none, and 1 is usual.
	Strength float64
	// Threshold is the level, from 0 to 1, above which a channel glows.
	Threshold float64
	// Radius is the standard deviation of the glow, in the screen's units. 0 means 4.
	Radius float64
}

const defaultRadius = 4

// Apply changes what has been drawn on screen so far, within its clip. With a Mode or a
// Fade, the result is laid over the original. A nil Effect does nothing.
func (e *Effect) Apply(screen gfx.Screen) {
	if e == nil || !e.filters() && !e.blends() {
		return
	}
	on := e.prepare(screen)
	switch {
	case !on.processes:
	case e.blends():
		if l := e.work.push(on, screen); l != nil {
			on.run(gfx.Pass{Op: gfx.OpCopy, To: l.screen, Area: on.area})
		}
		e.End(screen)
	default:
		e.filter(on, nil)
		e.bloom(on, nil, 1)
	}
}

// Begin returns a transparent picture to draw on in place of screen, with the same size
// and clip. If the effect would change nothing, or is nil, it returns screen itself. Each
// Begin needs an End, and pairs may nest.
//
// What is drawn meanwhile blends with that picture alone, so a quad with
// [gfx.BlendMultiply] does not darken what the screen had before.
func (e *Effect) Begin(screen gfx.Screen) gfx.Screen {
	if e == nil {
		return screen
	}
	if e.blends() || e.filters() {
		// A Processor that declines has nothing to show: it is switched off, or its clip is empty.
		if on := e.prepare(screen); on.processes || on.processor == nil && e.blends() {
			l := e.work.push(on, screen)
			if l == nil {
				return screen
			}
			l.screen.Clear(gfx.Transparent)
			return l.units
		}
	}
	e.workshop().skip()
	return screen
}

// End changes what was drawn since Begin, and lays it on the screen that Begin was given.
func (e *Effect) End(screen gfx.Screen) {
	if e == nil || e.work == nil {
		return
	}
	l, opacity := e.work.pop(), 1-unit(e.Fade)
	if l == nil || opacity == 0 {
		return
	}
	on := targetOf(screen)
	if l.screen.SetClip(on.area); on.processes {
		e.filter(on, &l.picture)
	}
	e.work.lay(on, &l.picture, e.Mode, opacity)
	if on.processes {
		e.bloom(on, l.screen, opacity)
	}
}

// Dispose frees the effect's surfaces. It makes new ones if it is used again.
func (e *Effect) Dispose() {
	if e != nil && e.work != nil {
		e.work.dispose()
	}
}

func (e *Effect) filters() bool {
	return e.Blur > 0 || e.Color != gfx.ColorMatrix{} || e.Bloom.Strength > 0
}

func (e *Effect) blends() bool { return e.Mode != gfx.ModeNormal || e.Fade > 0 }

func (e *Effect) workshop() *workshop {
	if e.work == nil {
		e.work = new(workshop)
	}
	return e.work
}

// prepare drops the surfaces that do not suit screen.
func (e *Effect) prepare(screen gfx.Screen) target {
	on := targetOf(screen)
	e.workshop().suit(on)
	return on
}

// unit clamps x to the range from 0 to 1.
func unit(x float64) float64 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

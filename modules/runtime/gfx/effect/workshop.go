package effect

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/hook"
)

// target is the screen that an effect ends on, in its own pixels.
type target struct {
	pixels    gfx.Screen
	density   float64
	area      image.Rectangle // the clip
	processor gfx.Processor
	processes bool
}

func targetOf(screen gfx.Screen) (on target) {
	on.pixels, on.density = gfx.Pixels(screen)
	on.area = on.pixels.Clip()
	hook.Find(&on.processor, on.pixels)
	on.processes = on.processor != nil && !on.area.Empty() && on.run(gfx.Pass{Op: gfx.OpProbe})
	return on
}

func (on target) run(p gfx.Pass) bool { return on.processor.Process(p) }

// picture is a surface under each interface that it is used by, since converting one
// interface to another allocates now and then.
type picture struct {
	surface gfx.Surface
	screen  gfx.Screen // its pixels
	image   gfx.Image  // likewise
}

// layer is a picture that a game draws on.
type layer struct {
	picture
	units gfx.Screen // the surface, which may be scaled
}

// workshop holds an effect's surfaces, each from the time that it is first needed.
type workshop struct {
	// What they were made for.
	bounds  image.Rectangle
	density float64

	made   []picture    // all of them
	spare  picture      // as large as the screen
	levels [][2]picture // each half as large as the one before
	layers []*layer     // by depth
	open   []*layer     // one for each Begin that has had no End; nil if it needed none
}

// suit drops surfaces that were made for another size, or by another screen.
func (w *workshop) suit(on target) {
	foreign := on.processes && len(w.made) > 0 && !on.run(gfx.Pass{Op: gfx.OpProbe, From: w.made[0].screen})
	if foreign || w.bounds != on.pixels.Bounds() || w.density != on.density {
		w.dispose()
		w.bounds, w.density = on.pixels.Bounds(), on.density
	}
}

func (w *workshop) dispose() {
	for _, p := range w.made {
		p.surface.Dispose()
	}
	clear(w.open)
	*w = workshop{open: w.open}
}

// add makes a surface. That fails only on a GPU that could not hold the screen either.
func (w *workshop) add(like gfx.Screen, size image.Point) (p picture, ok bool) {
	surface, err := like.NewSurface(size.X, size.Y)
	if err != nil {
		return p, false
	}
	pixels, _ := gfx.Pixels(surface)
	p = picture{surface, pixels, pixels}
	w.made = append(w.made, p)
	return p, true
}

// ready makes the spare picture, and the levels too if asked. It makes all of those at
// once, so that a blur that grows allocates nothing.
func (w *workshop) ready(on target, levels bool) (ok bool) {
	size := on.pixels.Bounds().Max
	if w.spare.surface == nil {
		if w.spare, ok = w.add(on.pixels, size); !ok {
			return false
		}
	}
	for more := levels && w.levels == nil; more; more = max(size.X, size.Y) > 1 {
		size = size.Add(image.Pt(1, 1)).Div(2)
		first, _ := w.add(on.pixels, size)
		second, ok := w.add(on.pixels, size)
		if !ok || first.surface == nil {
			w.levels = nil
			return false
		}
		w.levels = append(w.levels, [2]picture{first, second})
	}
	return true
}

// push opens a layer that has the size and the clip of screen. It is nil if there can be none.
func (w *workshop) push(on target, screen gfx.Screen) *layer {
	depth := len(w.open)
	w.skip()
	for len(w.layers) <= depth {
		w.layers = append(w.layers, nil)
	}
	if w.layers[depth] == nil {
		p, ok := w.add(screen, screen.Bounds().Max)
		if !ok {
			return nil
		}
		w.layers[depth] = &layer{p, p.surface}
	}
	l := w.layers[depth]
	if l.screen.Bounds() != on.pixels.Bounds() {
		return nil // screen is a surface that is outdated, and will soon be painted again
	}
	l.units.SetClip(screen.Clip())
	l.screen.SetClip(on.area)
	w.open[depth] = l
	return l
}

// skip is push for a Begin that needs no layer.
func (w *workshop) skip() { w.open = append(w.open, nil) }

func (w *workshop) pop() (l *layer) {
	if last := len(w.open) - 1; last >= 0 {
		l, w.open[last] = w.open[last], nil
		w.open = w.open[:last]
	}
	return l
}

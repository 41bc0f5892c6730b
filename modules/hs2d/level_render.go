package hs2d

import (
	"cmp"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/surface"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Drawable is anything that can be drawn in one of a level's layers, such as a layer of
// a tile map, a [sprite.Backdrop] or a health bar.
type Drawable interface {
	// Draw must not change the game's state. The view converts world positions to the
	// screen, allowing for the layer's parallax.
	Draw(screen gfx.Screen, view camera.View)
}

// DrawFunc makes a function a [Drawable].
type DrawFunc func(screen gfx.Screen, view camera.View)

// Draw calls f.
func (f DrawFunc) Draw(screen gfx.Screen, view camera.View) { f(screen, view) }

// picture is all that a level needs to be drawn, and its simulation does not.
type picture struct {
	layers   layers
	surfaces []*surface.Cached
	hud      Renderer
	finish   finish
	outliner outliner `snapshot:"-"`
}

// layers is what a level draws besides its sprites, and where.
type layers struct {
	spaces    [sprite.Layers]camera.Space
	drawables []placed          // by layer, and then in the order of adding
	added     []placed          // since the last frame
	effects   layerScreens      // nil while there are none
	among     []sprite.Sortable `snapshot:"-"` // the sprites of the layer that is being drawn
}

type placed struct {
	Drawable
	layer    sprite.Layer
	sortable sprite.Sortable // the same, if it is one
}

// AddDrawable draws d in a layer for the rest of the level, over the drawables that were
// added to that layer earlier and under its sprites. In a layer that is sorted by y, a
// [sprite.Sortable] is sorted with the sprites instead.
func (l *LevelScene) AddDrawable(layer sprite.Layer, d Drawable) {
	l.mustHaveEntered()
	if d != nil {
		sortable, _ := d.(sprite.Sortable)
		l.picture.layers.added = append(l.picture.layers.added, placed{d, layer, sortable})
	}
}

// SetSpace says how a layer moves with the camera: [camera.Parallax] or
// [camera.ScreenSpace]. At first every layer is in the world.
func (l *LevelScene) SetSpace(layer sprite.Layer, space camera.Space) {
	l.mustHaveEntered()
	l.picture.layers.spaces[layer] = space
}

// View returns the camera's view at the instant of the current frame, for drawing.
// During a step it returns the view at the end of the step before, so that
// gameplay is the same at any frame rate.
func (l *LevelScene) View() camera.View {
	if l.stepping {
		view := l.Camera.View(1)
		view.Time = l.Time()
		return view
	}
	// The screen may have changed size while the level was covered.
	now := *l.Camera
	now.Size = l.Screen().Size()
	view := now.View(l.clock.alpha)
	view.Time = max(0, l.Time()-l.fixed+time.Duration(l.clock.alpha*float64(l.fixed)))
	return view
}

// Render draws the background, the layers from 0 up, and then the gameplay's own Render.
// It restores the state of Rand afterwards, so drawing cannot change the game.
func (l *LevelScene) Render(screen gfx.Screen) {
	source := l.source
	span := l.Game.begin("world render")
	for _, c := range l.picture.surfaces {
		c.Refresh()
	}
	if l.picture.finish.effect != nil || l.picture.layers.effects != nil {
		l.Game.keepPicture(screen)
	}
	if !l.opts.Overlay {
		screen.Clear(cmp.Or(l.opts.Background, gfx.Black))
	} else if l.opts.Background != gfx.Transparent {
		gfx.FillRect(screen, l.Screen(), l.opts.Background)
	}
	l.picture.layers.draw(screen, l.View(), l.Sprites)
	span.End()

	if variant.Dev && l.Env.Debug.Overlay() {
		l.outlineColliders()
	}
	if l.picture.hud != nil {
		span = l.Game.begin("gameplay render")
		l.picture.hud.Render(screen)
		span.End()
	}
	if l.widgets != nil {
		l.widgets.Render(screen)
	}
	l.picture.finish.apply(screen)
	if variant.Dev && l.source != source {
		l.Env.Debug.Misuse("hs2d: the level's Rand was used during Render")
	}
	l.source = source
}

// byLayer is a stable counting sort.
func byLayer(list []placed) []placed {
	var starts [sprite.Layers + 1]int
	for _, d := range list {
		starts[int(d.layer)+1]++
	}
	for i := range sprite.Layers {
		starts[i+1] += starts[i]
	}
	sorted := make([]placed, len(list))
	for _, d := range list {
		sorted[starts[d.layer]] = d
		starts[d.layer]++
	}
	return sorted
}

func (ls *layers) draw(screen gfx.Screen, world camera.View, sprites *sprite.Set) {
	if len(ls.added) > 0 {
		ls.drawables, ls.added = byLayer(append(ls.drawables, ls.added...)), nil
	}
	effects := ls.effects
	if effects != nil {
		effects.begin(screen)
	}
	screenOf := func(layer sprite.Layer) gfx.Screen {
		if effects != nil {
			return effects.at(layer)
		}
		return screen
	}
	waiting := ls.drawables
	drawUpTo := func(last sprite.Layer) {
		for ; len(waiting) > 0 && waiting[0].layer <= last; waiting = waiting[1:] {
			if d := &waiting[0]; d.sortable != nil && sprites.SortsByY(d.layer) {
				ls.among = append(ls.among, d.sortable)
			} else {
				d.Draw(screenOf(d.layer), world.In(ls.spaces[d.layer]))
			}
		}
	}
	for layer := range sprites.Used() {
		ls.among = ls.among[:0]
		drawUpTo(layer)
		sprites.DrawLayer(screenOf(layer), world.In(ls.spaces[layer]), layer, ls.among...)
	}
	drawUpTo(sprite.Layers - 1)
	if effects != nil {
		effects.end()
	}
}

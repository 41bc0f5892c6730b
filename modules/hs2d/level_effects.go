package hs2d

import (
	"fmt"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/effect"
)

// filter is an [effect.Effect]. It is an interface so that a game with no effects links none.
type filter interface {
	Apply(screen gfx.Screen)
	Begin(screen gfx.Screen) gfx.Screen
	End(screen gfx.Screen)
	Dispose()
}

// finish holds the effect on a level's whole picture, if there is one.
type finish struct{ effect filter }

func (f *finish) set(e *effect.Effect) {
	if f.effect != filter(e) {
		f.dispose()
	}
	if e != nil {
		f.effect = e
	}
}

func (f *finish) apply(screen gfx.Screen) {
	if f.effect != nil {
		f.effect.Apply(screen)
	}
}

func (f *finish) dispose() {
	if f.effect != nil {
		f.effect.Dispose()
		f.effect = nil
	}
}

// SetEffect applies e to the whole screen after every scene has drawn, which suits a
// brightness setting. Nil removes the effect. The game disposes of e when it is replaced
// and when the game ends.
func (g *Game) SetEffect(e *effect.Effect) {
	g.mustExist()
	g.needGrading().set(e)
}

func (g *Game) needGrading() *gameEffect {
	made, ok := g.grading.(*gameEffect)
	if !ok {
		made = new(gameEffect)
		g.grading = made
	}
	return made
}

// keepPicture comes before a level that has effects is drawn. If the scene at the bottom
// may not repaint the screen, the next frame starts from the picture as it is now.
func (g *Game) keepPicture(screen gfx.Screen) {
	if g.grading != nil && g.rendering && g.passage == nil && !g.repainted {
		g.grading.keep(screen)
	}
}

// grading is a [gameEffect]. It is an interface so that a game with no effects links none.
// A method that named [effect.Effect] would undo that.
type grading interface {
	keep(screen gfx.Screen)
	restore(screen gfx.Screen)
	apply(screen gfx.Screen, repainted bool)
	dispose()
}

// gameEffect is the effect on the whole screen, and the picture from before it.
type gameEffect struct {
	effect   *effect.Effect
	original effect.Original
}

func (f *gameEffect) set(e *effect.Effect) {
	if f.effect != e {
		f.effect.Dispose()
	}
	f.effect = e
}

func (f *gameEffect) keep(screen gfx.Screen) { f.original.Keep(screen) }

func (f *gameEffect) restore(screen gfx.Screen) { f.original.Restore(screen) }

func (f *gameEffect) apply(screen gfx.Screen, repainted bool) {
	if repainted {
		f.effect.Apply(screen)
	} else {
		f.original.Apply(f.effect, screen)
	}
}

func (f *gameEffect) dispose() {
	f.set(nil)
	f.original.Dispose()
}

// SetEffect applies e to the screen after the level has drawn, including the gameplay's
// Render. Nil removes the effect. Scenes above the level are not affected, so an effect
// that is set in Cover appears behind a pause menu. The level disposes of e when it is
// replaced and when the level exits.
func (l *LevelScene) SetEffect(e *effect.Effect) {
	l.mustHaveEntered()
	l.Game.needGrading()
	l.picture.finish.set(e)
}

// AddEffect applies e to the layers from first to last alone, for the rest of the level.
// They are drawn on a separate surface for that. Two ranges may nest or be equal, but
// must not partly overlap. The level disposes of e when it exits.
func (l *LevelScene) AddEffect(first, last sprite.Layer, e *effect.Effect) {
	if first > last {
		l.Check(fmt.Errorf("hs2d: an effect is on layers %d to %d; the first must not be above the last", first, last))
		return
	}
	l.addEffect(effectSpan{e, int(first), int(last)}, e != nil)
}

// AddEffectUnder applies e to everything below a layer, including the background, for
// the rest of the level. Unlike [LevelScene.AddEffect] it uses no separate surface, so
// lights and additive sprites blend as usual. The level disposes of e when it exits.
func (l *LevelScene) AddEffectUnder(layer sprite.Layer, e *effect.Effect) {
	l.addEffect(effectSpan{e, background, int(layer) - 1}, e != nil)
}

func (l *LevelScene) addEffect(s effectSpan, given bool) {
	if l.mustHaveEntered(); !given {
		return
	}
	l.Game.needGrading()
	effects, _ := l.picture.layers.effects.(*layerEffects)
	if effects == nil {
		effects = new(layerEffects)
		l.picture.layers.effects = effects
	}
	for _, other := range effects.spans {
		if s.first <= other.last && other.first <= s.last && !s.holds(other) && !other.holds(s) {
			l.Check(fmt.Errorf("hs2d: the effect %v overlaps the one %v; one must hold all of the other's layers, or none", s, other))
			return
		}
	}
	at := slices.IndexFunc(effects.spans, func(other effectSpan) bool { return s.first < other.first || s.holds(other) })
	if at < 0 {
		at = len(effects.spans)
	}
	effects.spans = slices.Insert(slices.Clip(effects.spans), at, s) // a copy, as a frame may be under way
	l.Defer(s.Dispose)
}

// background is the place under layer 0.
const background = -1

// effectSpan is an effect on a range of layers.
type effectSpan struct {
	filter
	first, last int
}

func (s effectSpan) holds(other effectSpan) bool {
	return s.first <= other.first && other.last <= s.last
}

func (s effectSpan) String() string {
	if s.first == background {
		return fmt.Sprintf("under layer %d", s.last+1)
	}
	return fmt.Sprintf("on layers %d to %d", s.first, s.last)
}

// layerScreens gives each layer of a frame the screen to draw on. Like filter, it keeps
// what follows out of a game that has no use for it.
type layerScreens interface {
	begin(screen gfx.Screen)
	at(layer sprite.Layer) gfx.Screen
	end()
}

// layerEffects is the layerScreens of a level with effects.
type layerEffects struct {
	spans []effectSpan // by their first layers, and outer ones before inner

	screen  gfx.Screen   `snapshot:"-"`
	waiting []effectSpan `snapshot:"-"`
	open    []openSpan   `snapshot:"-"`
}

type openSpan struct {
	effectSpan
	under gfx.Screen
}

func (e *layerEffects) begin(screen gfx.Screen) {
	e.screen, e.waiting, e.open = screen, e.spans, e.open[:0]
	e.reach(background)
}

// at returns the screen for a layer. Layers come in order.
func (e *layerEffects) at(layer sprite.Layer) gfx.Screen {
	e.reach(int(layer))
	return e.screen
}

func (e *layerEffects) end() { e.reach(sprite.Layers) }

// reach ends the effects that stop short of a layer, and begins those that hold it.
func (e *layerEffects) reach(layer int) {
	for n := len(e.open); n > 0 && e.open[n-1].last < layer; n-- {
		s := e.open[n-1]
		if e.open, e.screen = e.open[:n-1], s.under; s.first == background {
			s.Apply(s.under)
		} else {
			s.End(s.under)
		}
	}
	for ; len(e.waiting) > 0 && e.waiting[0].first <= layer; e.waiting = e.waiting[1:] {
		if s := e.waiting[0]; s.last >= layer { // or else nothing was drawn in it
			if e.open = append(e.open, openSpan{s, e.screen}); s.first != background {
				e.screen = s.Begin(e.screen)
			}
		}
	}
}

package hs2d

import (
	"fmt"
	"image"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Transition is an animation for a change of scene; see [Game.With]. The scene changes
// at once, and the animation goes from a still picture of the old screen to the running
// new one. It therefore does not affect gameplay, unless it is Holding. The zero value
// is a cut, with no animation.
type Transition struct {
	length  time.Duration
	compose func(f *transitionFrame)
	color   gfx.Color
	way     input.Button
	holds   bool
	moves   bool // the new picture, which must then be drawn on a surface
}

// Fade fades the old screen out to a colour, and the new one in from it.
func Fade(length time.Duration, through gfx.Color) Transition {
	return Transition{length: length, color: through, way: input.Left, compose: func(f *transitionFrame) {
		if f.done < 0.5 {
			f.draw(f.before, geom.Vec{}, 1)
		} else {
			f.game.renderScenes(f.screen)
		}
		gfx.FillRect(f.screen, geom.Rect{Max: f.size}, f.color.Fade(2*min(f.done, 1-f.done)))
	}}
}

// CrossFade dissolves the old screen into the new one.
func CrossFade(length time.Duration) Transition {
	return Transition{length: length, way: input.Left, compose: func(f *transitionFrame) {
		f.game.renderScenes(f.screen)
		f.draw(f.before, geom.Vec{}, 1-f.done)
	}}
}

// Slide pushes the old screen out with the new one, towards input.Left, Right, Up or
// Down.
func Slide(length time.Duration, towards input.Button) Transition {
	return Transition{length: length, way: towards, moves: true, compose: func(f *transitionFrame) {
		f.after.screen.SetClip(f.after.screen.Bounds())
		f.after.screen.Clear(gfx.Black)
		f.game.renderScenes(f.after.screen)
		f.draw(f.before, f.moved, 1)
		f.draw(f.after, f.moved.Sub(f.across), 1)
	}}
}

// Wipe uncovers the new screen behind an edge that moves towards input.Left, Right, Up or Down.
func Wipe(length time.Duration, towards input.Button) Transition {
	return Transition{length: length, way: towards, compose: func(f *transitionFrame) {
		f.game.renderScenes(f.screen)
		clip := f.screen.Clip()
		f.screen.SetClip(clip.Intersect(f.screen.Bounds().Add(image.Pt(int(f.moved.X), int(f.moved.Y)))))
		f.draw(f.before, geom.Vec{}, 1)
		f.screen.SetClip(clip)
	}}
}

// Holding returns a transition that gives the new scene no time and no input until it has ended.
func (t Transition) Holding() Transition { t.holds = true; return t }

// With animates a change of scene:
//
//	g.With(hs2d.Fade(time.Second/2, gfx.Black)).ReplaceScene(level)
//
// The transition applies to every change that the same callback requests. It needs a
// surface of the screen's size, or two for a Slide, so it allocates when it starts and ends.
func (g *Game) With(t Transition) SceneChange { return SceneChange{g, t} }

// InTransition reports whether a transition is showing.
func (g *Game) InTransition() bool { return g.passage != nil }

// SceneChange changes a game's scene with a transition. [Game.With] returns it.
type SceneChange struct {
	game *Game
	look Transition
}

// PushScene is [Game.PushScene] with the transition.
func (c SceneChange) PushScene(s Scene) { c.ask(transition{push: true, scene: s}) }

// PopScene is [Game.PopScene] with the transition.
func (c SceneChange) PopScene() { c.ask(transition{pop: true}) }

// ReplaceScene is [Game.ReplaceScene] with the transition.
func (c SceneChange) ReplaceScene(s Scene) { c.ask(transition{pop: true, push: true, scene: s}) }

func (c SceneChange) ask(t transition) {
	if look := c.look; look.compose != nil && (look.way < input.Up || look.way > input.Right) {
		c.game.Env().Quit(fmt.Errorf("hs2d: a transition goes towards %v; it must be input.Left, Right, Up or Down", look.way))
	} else if look.length > 0 {
		t.passage = &running{Transition: look}
	}
	c.game.ask(t)
}

// passage is a transition that is showing. It is an interface so that a game with no
// transitions links none of them.
type passage interface {
	begin(g *Game) // before the scenes change
	advance(g *Game, delta time.Duration) (held bool)
	render(g *Game, screen gfx.Screen)
	end(g *Game)
}

// running has surfaces of its own, so that going back to a snapshot finds their pixels.
type running struct {
	Transition
	elapsed       time.Duration
	before, after still
	frame         transitionFrame `snapshot:"-"`
}

// still is a surface under each interface that it is used by, since converting one
// interface to another allocates now and then.
type still struct {
	surface gfx.Surface
	screen  gfx.Screen
	image   gfx.Image
}

// renew replaces the surface by a black one of a screen's size.
func (s *still) renew(like gfx.Screen) error {
	made, err := like.NewSurface(like.Bounds().Dx(), like.Bounds().Dy())
	if err == nil {
		made.Clear(gfx.Black)
		s.dispose()
		*s = still{made, made, made}
	}
	return err
}

func (s *still) dispose() {
	if s.surface != nil {
		s.surface.Dispose()
	}
}

// transitionFrame is what one picture of a transition is made from.
type transitionFrame struct {
	*running
	game          *Game
	screen        gfx.Screen
	done          float64
	size          geom.Vec
	across, moved geom.Vec // the whole way of a slide or a wipe, and the part that is done
}

func (r *running) begin(g *Game) {
	err := r.before.renew(g.env.Screen)
	if err == nil && r.moves {
		err = r.after.renew(g.env.Screen)
	}
	if err != nil {
		g.env.Quit(fmt.Errorf("hs2d: starting a transition: %w", err))
		return
	}
	if g.passage != nil {
		g.passage.render(g, r.before.screen)
		g.passage.end(g)
	} else {
		g.renderScenes(r.before.screen)
	}
	g.passage = r
}

func (r *running) advance(g *Game, delta time.Duration) (held bool) {
	// The frame after a slow Enter would otherwise use up the whole transition.
	const longestFrame = 50 * time.Millisecond
	if r.elapsed += min(delta, longestFrame); r.elapsed >= r.length {
		r.end(g)
		return false
	}
	return r.holds
}

func (r *running) end(g *Game) {
	r.before.dispose()
	r.after.dispose()
	g.passage = nil
}

func (r *running) render(g *Game, screen gfx.Screen) {
	size, done := geom.FromImage(screen.Bounds()).Size(), float64(r.elapsed)/float64(r.length)
	if r.moves && r.after.screen.Bounds() != screen.Bounds() { // the view has changed size
		_ = r.after.renew(screen) // the old one, stretched, will do
	}
	across := input.Player{Buttons: 1 << r.way}.Direction().Mul(size)
	eased := float64(done*done) * geom.Lerp(3, 1, done)
	r.frame = transitionFrame{r, g, screen, done, size, across, across.Scale(eased).Round()}
	r.compose(&r.frame)
}

func (f *transitionFrame) draw(picture still, at geom.Vec, opacity float64) {
	q := gfx.Stretch(picture.image.Bounds(), geom.Rect{Min: at, Max: at.Add(f.size)})
	q.Tint = gfx.White.Fade(opacity).Tint()
	f.screen.Draw(picture.image, q)
}

package runtime

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/timer"
)

// Silently calls fn with the door to the world outside shut, for gameplay that has
// run before. Meanwhile Audio is nil, a mixer that the game has kept acts as if it were,
// and saving, deleting, rumbling, text entry and changing the Window do nothing. A call
// of Quit is returned to the caller and does not end the game.
func (e *Env) Silently(fn func()) (quit bool, err error) {
	r := e.runtime
	mixer, silent, shut, wasQuit, wasErr := e.Audio, r.silent, e.Window.shut, r.quit, r.quitErr
	defer func() {
		e.Audio, r.silent, e.Window.shut, r.quit, r.quitErr = mixer, silent, shut, wasQuit, wasErr
		mixer.SetShut(false)
	}()
	mixer.SetShut(true)
	e.Audio, r.silent, r.quit, r.quitErr = nil, true, false, nil
	e.Window.shut = !r.detached // whose window nobody sees
	fn()
	return r.quit, r.quitErr
}

// Silent reports whether the caller is within [Env.Silently].
func (e *Env) Silent() bool { return e.runtime.silent }

// ReplaysVersion1 reports whether this frame, or the game's setup, comes from a
// version 1 recording, which counts on the rules that levels had then.
func (e *Env) ReplaysVersion1() bool { return e.runtime.version1 || e.runtime.tick.OldHash }

// NewDetachedEnv returns an Env that has no host, for gameplay on a server or in
// a test. Its screen has a size and no pixels, its store is empty, and it has no
// sound, input or telemetry. Nothing ticks its timers.
func NewDetachedEnv(size image.Point, seed uint64) (*Env, error) {
	screen, err := blankScreen{}.NewSurface(size.X, size.Y)
	if err != nil {
		return nil, err
	}
	timers, err := timer.NewService(0)
	if err != nil {
		return nil, err
	}
	r := &GameRuntime{detached: true}
	r.setTarget(defaultFPS)
	return &r.env, r.makeEnv(Options{Screen: screen, Timers: timers, Seed: seed, Headless: true})
}

// blankScreen is a surface that draws nothing.
type blankScreen struct{ size image.Point }

func (s blankScreen) Bounds() image.Rectangle       { return image.Rectangle{Max: s.size} }
func (blankScreen) Clip() image.Rectangle           { return image.Rectangle{} }
func (blankScreen) SetClip(image.Rectangle)         {}
func (blankScreen) Clear(gfx.Color)                 {}
func (blankScreen) Draw(gfx.Image, gfx.Quad)        {}
func (blankScreen) DrawBatch(gfx.Image, []gfx.Quad) {}
func (blankScreen) Dispose()                        {}

func (blankScreen) NewSurface(width, height int) (gfx.Surface, error) {
	if err := gfx.CheckSize(width, height); err != nil {
		return nil, err
	}
	return blankScreen{image.Pt(width, height)}, nil
}

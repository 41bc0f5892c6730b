package runtime

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/timer"
)

// NewDetachedEnv returns an Env with no host, for gameplay on a server or in a test. Its
// screen has the given size but draws nothing, its store starts empty, and it has no
// sound, input or telemetry. Its timers run only if the caller ticks them.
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
	r.makeEnv(Options{Screen: screen, Timers: timers, Seed: seed, Headless: true})
	return &r.env, nil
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

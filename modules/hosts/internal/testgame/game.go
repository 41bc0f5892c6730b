// Package testgame is the small game that the hosts' tests play: a square that
// the direction buttons move. OK beeps, Back quits, Special panics.
package testgame

import (
	"errors"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// The colours of the picture.
const (
	Sky    gfx.Color = 0x203050ff
	Square gfx.Color = 0xffc020ff
)

// ErrGaveUp is what Back quits with.
var ErrGaveUp = errors.New("gave up")

// Game is a runtime.Controller.
type Game struct {
	Env      *runtime.Env
	Pos      geom.Vec // of the square, which is 8 pixels wide and moves one a frame
	Time     time.Duration
	Frames   int
	Disposed int

	// OnUpdate, if not nil, is called first in every Update.
	OnUpdate func(inputs []input.Event)

	beep *audio.Sound
}

// Config returns the game's title and size.
func Config() session.Config { return session.Config{Title: "Square", Width: 64, Height: 36} }

// Setup is a session.Setup.
func (g *Game) Setup(env *runtime.Env) (_ runtime.Controller, err error) {
	g.Env = env
	g.beep, err = audio.NewSound(slices.Repeat([]float32{0.5}, audio.SampleRate/10), 1)
	return g, err
}

// Update implements runtime.Controller.
func (g *Game) Update(delta time.Duration, inputs []input.Event) {
	if g.OnUpdate != nil {
		g.OnUpdate(inputs)
	}
	g.Frames++
	g.Time += delta
	g.Pos = g.Pos.Add(g.Env.Input.Direction())
	for _, e := range inputs {
		switch {
		case e.Pressed(input.OK):
			if _, err := g.Env.Audio.Play(g.beep, audio.Options{}); err != nil {
				g.Env.Quit(err)
			}
		case e.Pressed(input.Back):
			g.Env.Quit(ErrGaveUp)
		case e.Pressed(input.Special):
			panic("the square fell apart")
		}
	}
}

// Render implements runtime.Controller.
func (g *Game) Render(screen gfx.Screen) {
	screen.Clear(Sky)
	gfx.FillRect(screen, geom.XYWH(g.Pos.X, g.Pos.Y, 8, 8), Square)
}

// StateHash lets replays be checked.
func (g *Game) StateHash() uint64 {
	return g.Env.Seed + uint64(g.Time) + uint64(int64(g.Pos.X)<<40+int64(g.Pos.Y)<<20)
}

// Dispose counts its calls.
func (g *Game) Dispose() { g.Disposed++ }

// Hold returns a script that holds a button from one frame up to another.
func Hold(b input.Button, from, to int) session.Script {
	return func(frame int, in *input.Manager) { in.SetButton(0, b, frame >= from && frame < to) }
}

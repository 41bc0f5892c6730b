// Package uitest runs scenes of widgets on a real runtime, for tests that may not import a host.
package uitest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/drawtest"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Rig is a game on a screen of 320×180 pixels.
type Rig struct {
	*runtime.GameRuntime
	Game   *hs2d.Game
	In     *input.Manager
	Screen *drawtest.Screen
	t      testing.TB
}

// New starts a game on the scene that first makes.
func New(t testing.TB, opts runtime.Options, first func(env *runtime.Env) hs2d.Scene) *Rig {
	t.Helper()
	r := &Rig{In: input.NewManager(), Screen: drawtest.New(t, 320, 180), t: t}
	opts.Screen, opts.Input = r.Screen, r.In
	var err error
	r.GameRuntime, err = runtime.New(opts)
	require.NoError(t, err)
	require.NoError(t, r.SetTargetFPS(0))
	r.Game = hs2d.NewGame(r.Env(), first(r.Env()))
	r.SetController(r.Game)
	t.Cleanup(r.Dispose)
	return r
}

// Run plays some frames.
func (r *Rig) Run(frames int) {
	for range frames {
		for accepted := false; !accepted; accepted = r.Tick(time.Second / 60) {
			r.Screen.Quads = r.Screen.Quads[:0]
		}
	}
}

// Press plays a frame for each key or pad button, in which it goes down and up.
func (r *Rig) Press(controls ...input.Control) {
	for _, c := range controls {
		switch c := c.(type) {
		case input.Key:
			r.In.SetKey(c, true)
			r.In.SetKey(c, false)
		case input.PadButton:
			r.In.SetPads([]input.Pad{{Buttons: 1 << c}})
			r.In.SetPads([]input.Pad{{}})
		}
		r.Run(1)
	}
}

// Drag takes the mouse, or a finger, through some points with a frame for each, and lets go.
func (r *Rig) Drag(finger bool, path ...geom.Vec) {
	for _, pos := range path {
		if finger {
			r.In.SetTouches([]input.Touch{{Pos: pos}})
		} else {
			r.In.SetMousePos(pos)
			r.In.SetMouseButton(input.MouseLeft, true)
		}
		r.Run(1)
	}
	r.In.SetTouches(nil)
	r.In.SetMouseButton(input.MouseLeft, false)
	r.Run(1)
}

// Click clicks the middle of a widget.
func (r *Rig) Click(label string) {
	r.t.Helper()
	r.Drag(false, r.Widget(label).Bounds.Center())
}

// Widget returns the last widget with a label.
func (r *Rig) Widget(label string) (found runtime.Widget) {
	r.t.Helper()
	require.Contains(r.t, r.Labels(), label)
	for _, w := range r.Widgets() {
		if w.Label == label {
			found = w
		}
	}
	return found
}

// Labels returns those of all the widgets.
func (r *Rig) Labels() (labels []string) {
	for _, w := range r.Widgets() {
		labels = append(labels, w.Label)
	}
	return labels
}

// Focus returns the label of the widget that has the focus.
func (r *Rig) Focus() string {
	for _, w := range r.Widgets() {
		if w.Focused {
			return w.Label
		}
	}
	return ""
}

package game_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/platformer/game"
	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Landmarks of the meadow.
const (
	startX, groundY     = 72.0, 208.0
	moundX, moundY      = 208.0, 176.0 // the top left of the first mound
	plankX, plankY      = 320.0, 144.0 // and of the plank after it
	lanternX            = 1256.0
	patience        int = 4000 // frames, for anything to happen
)

// rig is the game under test, with an autopilot that can be switched on and off.
type rig struct {
	*gametest.Game
	status func() game.Status
	auto   bool
}

// newRig starts at the title, with sound and pixels switched off.
func newRig(t *testing.T, options ...func(*gametest.Config)) *rig {
	t.Helper()
	g := game.New()
	r, c := &rig{status: g.Status}, g.Config()
	c.Mute = true
	c.Script = func(frame int, in *input.Manager) {
		if r.auto {
			g.Autopilot(frame, in)
		}
	}
	for _, option := range options {
		option(&c)
	}
	r.Game = gametest.New(t, c, g.Setup)
	r.SetDrawing(false)
	return r
}

// inMeadow starts with the fox standing at the start of the first level.
func inMeadow(t *testing.T) *rig {
	t.Helper()
	r := newRig(t)
	r.Tap(input.OK)
	r.Run(5)
	require.Equal(t, geom.V(startX, groundY), r.fox())
	return r
}

func (r *rig) fox() geom.Vec { return r.status().Fox }

func (r *rig) until(done func(game.Status) bool) {
	r.RunUntil(patience, func() bool { return done(r.status()) })
}

// pilot lets the autopilot play for a while, and then lets go of its buttons.
func (r *rig) pilot(done func(game.Status) bool) {
	r.auto = true
	r.until(done)
	r.auto = false
	r.Release(input.Left, input.Right, input.OK)
}

// golden draws the next frame and compares it with testdata.
func (r *rig) golden(name string) {
	r.SetDrawing(true)
	defer r.SetDrawing(false)
	r.Run(1)
	r.AssertGolden("testdata/" + name + ".png")
}

// peak returns how far above its present height the fox gets in some frames.
func (r *rig) peak(frames int) (height float64) {
	from := r.fox().Y
	for range frames {
		r.Run(1)
		height = max(height, from-r.fox().Y)
	}
	return height
}

func beyond(x float64) func(game.Status) bool {
	return func(s game.Status) bool { return s.Fox.X > x }
}

func falls(n int) func(game.Status) bool {
	return func(s game.Status) bool { return s.Falls == n }
}

func atLantern(s game.Status) bool { return s.Checkpoint.X == lanternX }
func inRuins(s game.Status) bool   { return s.Level == 2 }
func atEnding(s game.Status) bool  { return s.Screen == game.Ending }

package window

import (
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

type fakePad struct {
	model    string
	unusual  bool // it has no standard layout
	joystick bool
	raw      []bool // its buttons by their numbers
	down     []ebiten.StandardGamepadButton
	axes     [ebiten.StandardGamepadAxisMax + 1]float64
	shaken   []ebiten.VibrateGamepadOptions
}

// fakePads is indexed by ID. As in Ebitengine, a new pad takes the lowest free one.
type fakePads [4]*fakePad

func (f *fakePads) plug(p *fakePad) *fakePad {
	f[slices.Index(f[:], nil)] = p
	return p
}

func (f *fakePads) unplug(p *fakePad) { f[slices.Index(f[:], p)] = nil }

func (f *fakePads) appendIDs(ids []ebiten.GamepadID) []ebiten.GamepadID {
	for id, p := range f {
		if p != nil {
			ids = append(ids, ebiten.GamepadID(id))
		}
	}
	return ids
}

func (f *fakePads) standard(id ebiten.GamepadID) bool { return !f[id].unusual }
func (f *fakePads) name(id ebiten.GamepadID) string   { return f[id].model }

func (f *fakePads) pressed(id ebiten.GamepadID, b ebiten.StandardGamepadButton) bool {
	return slices.Contains(f[id].down, b)
}

func (f *fakePads) axis(id ebiten.GamepadID, a ebiten.StandardGamepadAxis) float64 {
	return f[id].axes[a]
}

func (f *fakePads) vibrate(id ebiten.GamepadID, options ebiten.VibrateGamepadOptions) {
	f[id].shaken = append(f[id].shaken, options)
}

func (f *fakePads) isJoystick(id ebiten.GamepadID) bool        { return f[id].joystick }
func (f *fakePads) rawCount(id ebiten.GamepadID) int           { return len(f[id].raw) }
func (f *fakePads) rawPressed(id ebiten.GamepadID, b int) bool { return f[id].raw[b] }
func (f *fakePads) rawAxis(id ebiten.GamepadID, a int) float64 { return f[id].axes[a] }

func withPads(t *testing.T) (*gametest.Game, *testgame.Game, *fakePads) {
	t.Helper()
	c, square, devices := testgame.Config(), new(testgame.Game), new(fakePads)
	adapter := pads{driver: devices}
	c.Script = func(_ int, m *input.Manager) { adapter.poll(m) }
	return gametest.New(t, c, square.Setup), square, devices
}

func TestAPadSteersAndItsButtonsComeRawAndThenAsBound(t *testing.T) {
	g, square, devices := withPads(t)
	devices.plug(&fakePad{model: "a mouse", unusual: true, raw: []bool{true, false}, axes: [4]float64{-1, -1}})
	pad := devices.plug(&fakePad{model: "red", axes: [4]float64{0.1, -0.1}})
	g.Run(3)
	assert.Zero(t, square.Pos, "a stick at rest is a little off centre")
	pad.axes = [4]float64{1, 0}
	g.Run(5)
	assert.Equal(t, geom.V(5, 0), square.Pos)

	require.NoError(t, square.Env.Bindings.Bind(input.PadSouth, input.Binding{Button: input.Action}))
	var events []input.Event
	square.OnUpdate = func(inputs []input.Event) { events = append(events, inputs...) }
	pad.down = append(pad.down, ebiten.StandardGamepadButtonRightBottom)
	g.Run(1)
	require.Len(t, events, 2)
	assert.Equal(t, input.KindPadButton, events[0].Kind)
	assert.Equal(t, input.PadSouth, events[0].PadButton)
	assert.True(t, events[1].Pressed(input.Action))

	devices.unplug(pad)
	g.Run(1)
	assert.Zero(t, square.Env.Input.Player(0))
}

func TestRumbleReachesThePlayersPadWhateverItsID(t *testing.T) {
	g, square, devices := withPads(t)
	red, blue := devices.plug(&fakePad{model: "red"}), devices.plug(&fakePad{model: "blue"})
	g.Run(1)
	devices.unplug(red)
	devices.unplug(blue)
	g.Run(1)
	devices.plug(blue)
	devices.plug(red)
	g.Run(1)

	require.NoError(t, square.Env.Rumble(1, input.Rumble{Strong: 1, Weak: 0.25, Duration: time.Second}))
	g.Run(3)
	assert.Equal(t, []ebiten.VibrateGamepadOptions{{Duration: time.Second, StrongMagnitude: 1, WeakMagnitude: 0.25}}, blue.shaken)
	assert.Empty(t, red.shaken)

	require.NoError(t, square.Env.Rumble(0, input.Rumble{Weak: 1, Duration: time.Second}))
	devices.unplug(red)
	green := devices.plug(&fakePad{model: "green"})
	g.Run(1)
	assert.Empty(t, green.shaken, "it has only taken the other's ID")
}

func TestAPadOfNoKnownLayoutJoinsAtItsFirstPress(t *testing.T) {
	g, square, devices := withPads(t)
	stick := devices.plug(&fakePad{model: "arcade", unusual: true, joystick: true, raw: make([]bool, 16), axes: [4]float64{0, 0, -1, -1}})
	g.Run(2)
	assert.False(t, square.Env.Input.Player(0).Pad)

	stick.raw[0] = true
	g.Run(2)
	assert.True(t, square.Env.Input.Down(input.OK))
	assert.Zero(t, square.Env.Input.Player(0).Sticks, "its triggers are no stick")
	stick.raw[0], stick.axes[0] = false, 1
	g.Run(5)
	assert.Equal(t, geom.V(5, 0), square.Pos)
	g.AssertNoAllocs(5)

	devices.unplug(stick)
	devices.plug(&fakePad{model: "touchpad", unusual: true, raw: []bool{true}, axes: [4]float64{1, 1}})
	g.Run(2)
	assert.Zero(t, square.Env.Input.Player(0), "another device has only taken its ID")
}

func TestTheCrossOfAPadOfNoKnownLayoutIsItsHatOrWhereABrowserHasIt(t *testing.T) {
	places := func(from, count int, goos string) (all []input.Button) {
		for i := from; i < count; i++ {
			all = append(all, rawButton(i, count, goos))
		}
		return all
	}
	assert.Equal(t, []input.Button{input.Pause, input.Up, input.Right, input.Down, input.Left}, places(9, 14, "windows"))
	assert.Equal(t, []input.Button{input.Up, input.Down, input.Left, input.Right, 0}, places(12, 17, "js"))
	assert.Equal(t, []input.Button{input.OK, input.Back}, places(0, 2, "linux"))
}

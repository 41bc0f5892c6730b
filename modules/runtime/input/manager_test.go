package input_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func ExampleManager() {
	in := input.NewManager()
	_ = in.Bindings().Bind(input.KeyJ, input.Binding{Button: input.Action})
	in.SetKey(input.KeyJ, true)
	for _, e := range in.Drain() {
		if e.Pressed(input.Action) {
			fmt.Println("fire")
		}
	}
	// Output: fire
}

// rig is a manager and the state that its events build.
type rig struct {
	*input.Manager
	state input.State
}

func newRig() *rig { return &rig{Manager: input.NewManager()} }

// frame returns a frame's events of the given kinds.
func (r *rig) frame(delta time.Duration, kinds ...input.Kind) (events []input.Event) {
	r.Tick(delta)
	for _, e := range r.Drain() {
		r.state.Apply(e)
		if slices.Contains(kinds, e.Kind) {
			events = append(events, e)
		}
	}
	return events
}

func (r *rig) buttons() []input.Event { return r.frame(time.Millisecond, input.KindButton) }

func TestATapWithinOneFrameIsAPressAndThenARelease(t *testing.T) {
	r := newRig()
	r.SetKey(input.KeySpace, true)
	r.SetKey(input.KeySpace, false)
	assert.Equal(t, []input.Event{
		{Kind: input.KindKey, Key: input.KeySpace},
		{Button: input.OK},
		{Kind: input.KindKey, Key: input.KeySpace, Release: true},
		{Button: input.OK, Release: true},
	}, r.frame(time.Second, input.KindKey, input.KindButton))
	assert.False(t, r.state.Down(input.OK))
}

func TestAHeldButtonRepeatsAfterItsDelayAtMostOnceAFrame(t *testing.T) {
	r := newRig()
	r.SetButton(0, input.Down, true)
	assert.Equal(t, []input.Event{{Button: input.Down}}, r.frame(time.Hour, input.KindButton), "the time before the press does not count")
	var repeats []int
	for frame := 1; frame <= 30; frame++ {
		for _, e := range r.frame(20*time.Millisecond, input.KindButton) {
			assert.True(t, e.Repeated(input.Down) && !e.Pressed(input.Down))
			repeats = append(repeats, frame*20)
		}
	}
	assert.Equal(t, []int{400, 500, 600}, repeats)
	assert.Len(t, r.frame(time.Hour, input.KindButton), 1)
	r.SetButton(0, input.Down, false)
	assert.Equal(t, []input.Event{{Button: input.Down, Release: true}}, r.frame(time.Hour, input.KindButton))
}

func TestAButtonIsDownWhileAnyOfItsSourcesIs(t *testing.T) {
	r := newRig()
	r.SetKey(input.KeyA, true)
	r.SetKey(input.KeyArrowLeft, true)
	r.SetPads([]input.Pad{{Sticks: [2]geom.Vec{{X: -1}}}})
	r.SetKey(input.KeyA, false)
	r.SetKey(input.KeyArrowLeft, false)
	assert.Equal(t, []input.Event{{Button: input.Left}}, r.buttons())
	r.SetPads([]input.Pad{{}})
	assert.Equal(t, []input.Event{{Button: input.Left, Release: true}}, r.buttons())
}

func TestLosingFocusReleasesAKeyOnce(t *testing.T) {
	r := newRig()
	r.SetKey(input.KeyD, true)
	r.SetMouseButton(input.MouseRight, true)
	r.buttons()
	r.SetFocus(false)
	r.SetFocus(false)
	r.SetKey(input.KeyD, false)
	assert.Equal(t, []input.Event{
		{Button: input.Right, Release: true},
		{Kind: input.KindPointerButton, Mouse: input.MouseRight, Release: true},
		{Kind: input.KindFocus, Release: true},
	}, r.frame(0, input.KindButton, input.KindPointerButton, input.KindFocus))
	assert.False(t, r.state.Focused())
}

func TestAKeyThatIsReboundWhileDownReleasesWhatItPressed(t *testing.T) {
	r := newRig()
	r.SetKey(input.KeyW, true)
	second := input.Binding{Button: input.OK, Player: 1}
	require.NoError(t, r.Bindings().Bind(input.KeyW, second))
	r.SetKey(input.KeyW, false)
	r.SetKey(input.KeyW, true)
	assert.Equal(t, []input.Event{{Button: input.Up}, {Button: input.Up, Release: true}, {Button: input.OK, Player: 1}}, r.buttons())
	assert.Equal(t, []input.Control{input.KeyW, input.PadSouth}, r.Bindings().AppendControls(nil, second))
	r.Bindings().Unbind(input.KeyP)
	r.SetKey(input.KeyP, true)
	assert.Empty(t, r.buttons())
	assert.True(t, r.state.KeyDown(input.KeyP))
}

func TestAPadUnpluggedWithItsStickPushedIsCentredAndReleasedOnce(t *testing.T) {
	r := newRig()
	r.SetPads([]input.Pad{{ID: 4, Sticks: [2]geom.Vec{{X: 1}}}})
	r.buttons()
	assert.Equal(t, geom.V(1, 0), r.state.Direction())
	r.SetPads(nil)
	r.SetPads(nil)
	assert.Equal(t, []input.Event{{Button: input.Right, Release: true}}, r.buttons())
	assert.Zero(t, r.state.Player(0))
}

func TestPadsKeepTheirPlayersThroughUnplugging(t *testing.T) {
	r := newRig()
	a := input.Pad{ID: 0, Model: "a", Buttons: input.Buttons(0).With(input.OK, true)}
	b := input.Pad{ID: 1, Model: "b", Buttons: input.Buttons(0).With(input.Back, true)}
	r.SetPads([]input.Pad{a, b})
	r.SetPads([]input.Pad{b})
	a.ID = 7
	r.SetPads([]input.Pad{b, a})
	r.buttons()
	assert.Equal(t, a.Buttons, r.state.Player(0).Buttons)
	assert.Equal(t, b.Buttons, r.state.Player(1).Buttons)

	r.SetPads(nil)
	r.SetPads([]input.Pad{b})
	r.buttons()
	assert.False(t, r.state.Player(0).Pad)
	assert.Equal(t, b.Buttons, r.state.Player(1).Buttons, "alone, b still returns to its own slot")
}

func TestSticksHaveARoundDeadZoneAndDoNotChatter(t *testing.T) {
	r := newRig()
	lean := func(x, y float64) []input.Event {
		r.SetPads([]input.Pad{{Sticks: [2]geom.Vec{{X: x, Y: y}}}})
		return r.buttons()
	}
	lean(0.14, -0.14)
	assert.Zero(t, r.state.Direction())
	lean(math.NaN(), math.Inf(1))
	assert.Zero(t, r.state.Direction())
	assert.Len(t, lean(0, 0.61), 1)
	assert.InDelta(t, 0.5125, r.state.Direction().Y, 1e-12)
	assert.Empty(t, lean(0, 0.59))
	assert.Empty(t, lean(0, 0.61))
	lean(1, 1)
	assert.InDelta(t, 1, r.state.Direction().Len(), 1e-12)
}

func TestFingersKeepTheirPointers(t *testing.T) {
	r := newRig()
	r.SetTouches([]input.Touch{{ID: 50, Pos: geom.V(1, 1)}, {ID: 60, Pos: geom.V(2, 2)}})
	r.SetTouches([]input.Touch{{ID: 60, Pos: geom.V(3, 3)}})
	assert.Equal(t, []input.Event{
		{Kind: input.KindPointerButton, Pointer: 1, Pos: geom.V(1, 1)},
		{Kind: input.KindPointerButton, Pointer: 2, Pos: geom.V(2, 2)},
		{Kind: input.KindPointerButton, Pointer: 1, Pos: geom.V(1, 1), Release: true},
		{Kind: input.KindPointerMove, Pointer: 2, Pos: geom.V(3, 3)},
	}, r.frame(0, input.KindPointerButton, input.KindPointerMove))
	assert.Equal(t, input.Pointer{Pos: geom.V(3, 3), Buttons: [3]bool{true}}, r.state.Pointer(2))
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	m := input.NewManager()
	require.ErrorContains(t, m.Configure(input.Config{DeadZone: math.NaN()}), "DeadZone is NaN")
	require.ErrorContains(t, m.Configure(input.Config{RepeatInterval: -1}), "RepeatInterval is -1ns")
	require.ErrorContains(t, m.Bindings().Bind(input.KeyA, input.Binding{Button: 99}), "Button(99)")
	require.ErrorContains(t, m.Bindings().Bind(input.KeyA, input.Binding{Button: input.OK, Player: 8}), "Player is 8")
	assert.Equal(t, input.Left, m.Bindings().Lookup(input.KeyA).Button)
	_, err := input.ParseKey("")
	require.ErrorContains(t, err, `no key is named ""`)
}

// Recordings store these numbers.
func TestKeysAndButtonsKeepTheirNumbers(t *testing.T) {
	for name, number := range map[string]input.Key{
		"A": 0x04, "0": 0x27, "Space": 0x2c, "F1": 0x3a, "ArrowUp": 0x52, "ContextMenu": 0x65, "MetaRight": 0xe7,
	} {
		key, err := input.ParseKey(name)
		require.NoError(t, err)
		assert.Equal(t, number, key)
		assert.Equal(t, name, key.String())
	}
	assert.Equal(t, "Up OK Pause RightThumb", fmt.Sprint(input.Button(1), input.Button(5), input.Button(8), input.Button(16)))
}

// mash reports random states of every device.
func mash(m *input.Manager, rng *rand.Rand) {
	var pads [12]input.Pad
	var touches [12]input.Touch
	for i := range pads {
		lean := geom.V(rng.NormFloat64(), rng.NormFloat64())
		pads[i] = input.Pad{ID: 2*i + rng.IntN(2), Buttons: input.Buttons(rng.Uint32()), Sticks: [2]geom.Vec{lean}}
		touches[i] = input.Touch{ID: 2*i + rng.IntN(2), Pos: lean}
	}
	m.SetPads(pads[:rng.IntN(len(pads))])
	m.SetTouches(touches[:rng.IntN(len(touches))])
	m.SetKey(input.Key(rng.IntN(256)), rng.IntN(2) == 0)
	m.SetMouseButton(input.MouseButton(rng.IntN(4)), rng.IntN(2) == 0)
	m.Scroll(geom.V(0, float64(rng.IntN(2))))
}

func TestPressesAndReleasesAlternateWhateverTheDevicesDo(t *testing.T) {
	r, rng := newRig(), rand.New(rand.NewPCG(5, 6))
	down := map[input.Event]bool{}
	check := func() {
		for _, e := range r.frame(50*time.Millisecond, input.KindButton, input.KindKey, input.KindPointerButton, input.KindPad) {
			control := e
			control.Release, control.Held, control.Pos = false, false, geom.Vec{}
			require.True(t, e.Valid() && down[control] == (e.Release || e.Held), e)
			down[control] = !e.Release
		}
	}
	for range 1000 {
		mash(r.Manager, rng)
		check()
	}
	r.SetPads(nil)
	r.SetFocus(false)
	check()
	for control, isDown := range down {
		assert.False(t, isDown, control)
	}
}

func TestSteadyInputDoesNotAllocate(t *testing.T) {
	m, source := input.NewManager(), rand.NewPCG(0, 0)
	rng := rand.New(source)
	assert.Zero(t, alloctest.Count(func() {
		source.Seed(7, 8)
		for range 2001 {
			mash(m, rng)
			m.Tick(time.Second / 60)
			m.Drain()
		}
	}))
}

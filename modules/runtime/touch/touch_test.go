package touch_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/touch"
	"github.com/hosanna-go/hosanna/modules/runtime/touch/touchdraw"
)

// phone is a panel on an upright display, which has been touched once.
type phone struct {
	touch.Panel
	manager *input.Manager
	state   input.State
}

func newPhone(t *testing.T) *phone {
	t.Helper()
	p := &phone{manager: input.NewManager()}
	require.NoError(t, p.Set(touch.Stick(), touch.Button(input.OK, "Jump"), touch.Button(input.Action, ""), touch.Button(input.Pause, "")))
	p.Arrange(geom.XYWH(0, 0, 390, 720), 1, geom.V(320, 180))
	p.fingers(geom.Vec{})
	p.fingers()
	return p
}

// fingers numbers its arguments, and returns those that the game gets.
func (p *phone) fingers(at ...geom.Vec) []input.Touch {
	var touches []input.Touch
	for id, pos := range at {
		touches = append(touches, input.Touch{ID: id, Pos: pos})
	}
	return p.Route(touches, p.manager)
}

// held returns the buttons that are down, and how many events there were since the last call.
func (p *phone) held() (down []input.Button, events int) {
	for _, e := range p.manager.Drain() {
		p.state.Apply(e)
		events++
	}
	for b := input.Up; b <= input.RightThumb; b++ {
		if p.state.Down(b) {
			down = append(down, b)
		}
	}
	return down, events
}

func (p *phone) assertHeld(t *testing.T, want ...input.Button) {
	t.Helper()
	got, _ := p.held()
	assert.ElementsMatch(t, want, got)
}

func (p *phone) at(b input.Button) geom.Vec {
	pos, _ := p.Find(b)
	return pos
}

func (p *phone) stickCentre() geom.Vec { return p.at(input.Left).Lerp(p.at(input.Right), 0.5) }

func TestTheTouchThatShowsTheControlsIsTheGames(t *testing.T) {
	p := newPhone(t)
	p.Hide()
	require.False(t, p.Shown())
	assert.Len(t, p.fingers(p.at(input.OK)), 1)
	assert.True(t, p.Shown())
	assert.Len(t, p.fingers(p.at(input.OK)), 1, "for as long as it stays down")
	p.assertHeld(t)

	p.fingers()
	assert.Empty(t, p.fingers(p.at(input.OK)))
	p.assertHeld(t, input.OK)
	p.Hide()
	assert.True(t, p.Shown(), "not from under a thumb")
}

func TestTheStickGivesEightDirectionsWhereverItsFingerGoes(t *testing.T) {
	p := newPhone(t)
	centre := p.stickCentre()
	p.fingers(centre)
	p.assertHeld(t)
	for lean, want := range map[geom.Vec][]input.Button{
		{X: 30}: {input.Right}, {X: -30}: {input.Left}, {Y: -30}: {input.Up}, {Y: 30}: {input.Down},
		{X: 30, Y: 30}: {input.Right, input.Down}, {X: -30, Y: -25}: {input.Left, input.Up},
		{X: 40, Y: -12}: {input.Right}, {X: 260, Y: -20}: {input.Right}, {X: 4, Y: 4}: nil,
	} {
		assert.Empty(t, p.fingers(centre.Add(lean)))
		p.assertHeld(t, want...)
	}
	p.fingers()
	p.assertHeld(t)
}

func TestAThumbThatTremblesAtAThresholdPressesOnce(t *testing.T) {
	for _, between := range [][2]geom.Vec{{{X: 13}, {X: 15}}, {{X: 40, Y: 22}, {X: 40, Y: 25}}} {
		p := newPhone(t)
		p.fingers(p.stickCentre().Add(between[0]))
		p.held()
		for i := range 20 {
			p.fingers(p.stickCentre().Add(between[i%2]))
		}
		_, events := p.held()
		assert.Equal(t, 1, events)
	}
}

func TestEachFingerKeepsToWhatItLandedOn(t *testing.T) {
	p := newPhone(t)
	assert.Equal(t, []input.Touch{{ID: 2, Pos: geom.V(200, 100)}}, p.fingers(p.at(input.Left), p.at(input.OK), geom.V(200, 100)))
	p.assertHeld(t, input.Left, input.OK)

	assert.Len(t, p.fingers(p.at(input.Left), p.at(input.Action), p.at(input.Pause)), 1)
	p.assertHeld(t, input.Left, input.Action)

	p.fingers(p.at(input.Left), p.at(input.Pause), p.at(input.OK), p.at(input.Right))
	p.assertHeld(t, input.Left)
}

func TestAButtonUnderTwoFingersIsReleasedByTheLast(t *testing.T) {
	p := newPhone(t)
	p.fingers(p.at(input.OK), p.at(input.OK))
	p.fingers(p.at(input.OK))
	down, events := p.held()
	assert.Equal(t, []input.Button{input.OK}, down)
	assert.Equal(t, 1, events)
}

func TestRemovingControlsReleasesTheirButtons(t *testing.T) {
	p := newPhone(t)
	left, ok := p.at(input.Left), p.at(input.OK)
	p.fingers(left, ok)
	require.NoError(t, p.Set())
	p.fingers(left, ok)
	p.assertHeld(t)
	assert.False(t, p.Shown())
}

func TestBadControlsAreRefusedAndChangeNothing(t *testing.T) {
	p := newPhone(t)
	require.ErrorContains(t, p.Set(touch.Stick(), touch.Control{}), "control 1 presses no button")
	require.ErrorContains(t, p.Set(touch.Button(0, "x")), "presses no button")
	require.ErrorContains(t, p.Set(touch.Button(input.LastButton+1, "x")), "presses no button")
	require.ErrorContains(t, p.Set(touch.Stick(), touch.Stick()), "more than one stick")
	require.ErrorContains(t, p.Set(slices.Repeat([]touch.Control{touch.Button(input.OK, "")}, 7)...), "at most 6")
	require.ErrorContains(t, p.Set(slices.Repeat([]touch.Control{touch.Button(input.Back, "")}, 4)...), "at most 3")
	p.fingers(p.at(input.Pause))
	p.assertHeld(t, input.Pause)
}

func TestEveryControlIsInTheSafeAreaAndAnswersAloneOnAnyDisplay(t *testing.T) {
	buttons := []input.Button{
		input.OK, input.Action, input.Special, input.LeftBumper, input.RightBumper, input.LeftTrigger, input.Pause, input.Back, input.Options,
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		p, controls := newPhone(t), []touch.Control{touch.Stick()}
		for _, b := range buttons {
			controls = append(controls, touch.Button(b, ""))
		}
		require.NoError(t, p.Set(controls...))
		safe := geom.XYWH(random.Float64()*100, random.Float64()*100, 200+random.Float64()*2500, 200+random.Float64()*2500)
		p.Arrange(safe, 1+random.Float64()*2.5, geom.V(320, 180))
		for _, b := range append(buttons, input.Up, input.Down, input.Left, input.Right) {
			require.True(t, safe.Contains(p.at(b)), "%v in %v", b, safe)
			p.fingers(p.at(b))
			got, _ := p.held()
			require.Equal(t, []input.Button{b}, got, "in %v", safe)
			p.fingers()
		}
	}
}

func TestPlayingAndDrawingAllocateNothing(t *testing.T) {
	p := newPhone(t)
	screen, err := raster.New(390, 720)
	require.NoError(t, err)
	touches := []input.Touch{{ID: 1, Pos: p.at(input.Up)}, {ID: 2, Pos: p.at(input.OK)}, {ID: 3}}
	var painter touchdraw.Painter
	play := func() {
		for i := range 8 {
			p.Route(touches[:i%4], p.manager)
			p.manager.Drain()
			p.Arrange(geom.XYWH(0, 0, 390, 720), 1, geom.V(320, 180))
			painter.Draw(screen, &p.Panel)
		}
	}
	play()
	assert.Zero(t, alloctest.Count(play))
}

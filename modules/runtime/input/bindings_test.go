package input_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const (
	Jump = input.Custom + iota
	Dash
)

func ExampleBindings_Define() {
	bindings := input.NewManager().Bindings() // a game has env.Bindings
	_ = bindings.Define(Jump, "Jump", input.KeySpace, input.PadSouth)
	_ = bindings.Define(Dash, "Dash", input.KeyShiftLeft, input.MouseRight, input.PadWest)

	_ = bindings.Replace(input.KeySpace, input.Binding{Button: Dash})
	fmt.Println(bindings.Describe(input.Binding{Button: Dash}))
	for _, c := range bindings.AppendConflicts(nil, Jump, Dash) {
		fmt.Println(c.Control.Label(), "is", bindings.Name(c.First.Button), "and", bindings.Name(c.Second.Button))
	}
	// Output:
	// Space, Pad West
	// Space is Jump and Dash
}

func withActions(t *testing.T) *rig {
	r := newRig()
	require.NoError(t, r.Bindings().Define(Jump, "Jump", input.KeySpace, input.PadSouth))
	require.NoError(t, r.Bindings().Define(Dash, "Air dash", input.MouseRight, input.PadRightStickUp))
	return r
}

func pad(id int, down ...input.PadButton) input.Pad {
	p := input.Pad{ID: id}
	for _, b := range down {
		p.Buttons = p.Buttons.With(input.Button(b), true)
	}
	return p
}

func TestAnActionSharesItsControlWithTheMenusButton(t *testing.T) {
	r := withActions(t)
	r.SetKey(input.KeySpace, true)
	assert.Equal(t, []input.Event{{Button: input.OK}, {Button: Jump}}, r.buttons())
	r.SetPads([]input.Pad{pad(0), pad(1, input.PadSouth)})
	assert.Equal(t, []input.Event{
		{Kind: input.KindPadButton, PadButton: input.PadSouth, Device: input.PadDevice(1), Player: 1},
		{Button: input.OK, Player: 1},
		{Button: Jump, Player: 1},
	}, r.frame(0, input.KindButton, input.KindPadButton))
}

func TestEveryActionUpToTheLastCanBeNamedPressedAndSaved(t *testing.T) {
	r, fresh := newRig(), newRig()
	for b := input.Custom; b <= input.LastButton; b++ {
		name := fmt.Sprint("Spell = ", int(b))
		require.NoError(t, r.Bindings().Define(b, name, input.KeyM))
		require.NoError(t, fresh.Bindings().Define(b, name))
	}
	require.NoError(t, fresh.Bindings().UnmarshalText([]byte(saved(t, r.Bindings()))))
	fresh.SetKey(input.KeyM, true)
	assert.Len(t, fresh.buttons(), 47)
	assert.True(t, fresh.state.Down(input.LastButton))
}

func TestAMouseButtonPressesItsBindingAndAFingerDoesNot(t *testing.T) {
	r := newRig()
	require.NoError(t, r.Bindings().Bind(input.MouseLeft, input.Binding{Button: input.Action, Player: 2}))
	r.SetTouches([]input.Touch{{ID: 1}})
	assert.Empty(t, r.buttons())
	r.SetMouseButton(input.MouseLeft, true)
	r.SetFocus(false)
	assert.Equal(t, []input.Event{{Button: input.Action, Player: 2}, {Button: input.Action, Player: 2, Release: true}}, r.buttons())
}

func TestAStickCanBeBoundLikeAButton(t *testing.T) {
	r := withActions(t)
	leaning := pad(0)
	leaning.Sticks[input.RightStick].Y = -1
	r.SetPads([]input.Pad{leaning})
	assert.Equal(t, []input.Event{{Button: Dash}}, r.buttons())
}

func TestPadsFollowTheFirstPlayersBindingsUntilTheyHaveTheirOwn(t *testing.T) {
	r := newRig()
	require.NoError(t, r.Bindings().Bind(input.PadNorth, input.Binding{Button: input.OK}))
	require.NoError(t, r.Bindings().Bind(input.PadNorth, input.Binding{Button: input.Back, Player: 2}))
	r.SetPads([]input.Pad{pad(0, input.PadNorth), pad(1, input.PadNorth), pad(2, input.PadNorth, input.PadStart)})
	assert.Equal(t, []input.Event{
		{Button: input.OK}, {Button: input.OK, Player: 1}, {Button: input.Pause, Player: 2}, {Button: input.Back, Player: 2},
	}, r.buttons())
}

func TestAPadButtonThatIsReboundWhileDownReleasesWhatItPressed(t *testing.T) {
	r := newRig()
	r.SetPads([]input.Pad{pad(0, input.PadSouth)})
	r.Bindings().Unbind(input.PadSouth)
	r.SetPads([]input.Pad{pad(0)})
	r.SetPads([]input.Pad{pad(0, input.PadSouth)})
	assert.Equal(t, []input.Event{{Button: input.OK}, {Button: input.OK, Release: true}}, r.buttons())
}

func TestAKeyboardAndOnePadMakeTwoPlayers(t *testing.T) {
	for device, players := range map[input.Device][2]uint8{input.PadDevice(0): {0, 1}, input.Keyboard: {1, 0}} {
		r := newRig()
		require.NoError(t, r.Bindings().Assign(device, 1))
		r.Bindings().Reset()
		r.SetKey(input.KeyX, true)
		r.SetPads([]input.Pad{pad(9, input.PadSouth)})
		assert.Equal(t, []input.Event{{Button: input.Action, Player: players[0]}, {Button: input.OK, Player: players[1]}}, r.buttons())
		assert.Equal(t, 1, r.Bindings().Player(device))
		assert.Equal(t, input.Control(input.KeyX), r.Bindings().AppendControls(nil, input.Binding{Button: input.Action, Player: players[0]})[0])
	}
}

func TestAPadThatChangesHandsLeavesNothingHeldAndPressesNothing(t *testing.T) {
	r := newRig()
	joining := pad(0, input.PadSouth)
	joining.Sticks[input.LeftStick].X = 1
	r.SetPads([]input.Pad{joining})
	r.buttons()
	require.NoError(t, r.Bindings().Assign(input.PadDevice(0), 3))
	r.buttons()
	assert.Zero(t, r.state.Player(0))
	r.SetPads([]input.Pad{joining})
	assert.Empty(t, r.buttons())
	assert.Equal(t, input.Player{Pad: true, Sticks: joining.Sticks}, r.state.Player(3))
}

func TestAPlayerWithTwoPadsKeepsTheOneThatStays(t *testing.T) {
	r := newRig()
	require.NoError(t, r.Bindings().Assign(input.PadDevice(1), 0))
	first, second := pad(0), pad(1)
	first.Sticks[input.RightStick].X, second.Sticks[input.RightStick].Y = 1, 1
	r.SetPads([]input.Pad{first, second})
	r.SetPads([]input.Pad{second})
	r.buttons()
	assert.Equal(t, input.Player{Pad: true, Sticks: second.Sticks}, r.state.Player(0))
}

func TestReplaceKeepsToOneDeviceAndResetBringsTheGamesDefaultsBack(t *testing.T) {
	b, jump := withActions(t).Bindings(), input.Binding{Button: Jump}
	require.NoError(t, b.Bind(input.KeyI, input.Binding{Button: input.Up, Player: 1}))
	b.KeepAsDefaults()
	before := *b
	require.NoError(t, b.Replace(input.MouseMiddle, jump))
	require.NoError(t, b.Add(input.KeyNumpad0, jump))
	require.NoError(t, b.Replace(input.PadLeftTrigger, jump))
	assert.Equal(t, "Numpad 0, Mouse Middle, Pad Left Trigger", b.Describe(jump))
	b.Remove(input.KeyF12, jump)
	b.Remove(input.MouseMiddle, jump)
	assert.Equal(t, []input.Control{input.KeyNumpad0, input.PadLeftTrigger}, b.AppendControls(nil, jump))
	assert.Equal(t, input.OK, b.Lookup(input.KeySpace).Button)
	assert.Equal(t, "Space, Pad South", before.Describe(jump), "a copy is independent")
	b.Reset()
	assert.Equal(t, before, *b)
}

func TestConflictsAreFoundBetweenActionsAndBetweenPlayers(t *testing.T) {
	assert.Empty(t, newRig().Bindings().AppendConflicts(nil))
	b := withActions(t).Bindings()
	assert.Len(t, b.AppendConflicts(nil), 2, "Jump is on two controls of OK")
	assert.Empty(t, b.AppendConflicts(nil, Jump, Dash))
	require.NoError(t, b.Add(input.KeySpace, input.Binding{Button: Jump, Player: 1}))
	require.NoError(t, b.Add(input.PadSouth, input.Binding{Button: Dash, Player: 2}))
	assert.Equal(t, []input.Conflict{
		{Control: input.KeySpace, First: input.Binding{Button: Jump}, Second: input.Binding{Button: Jump, Player: 1}},
		{Control: input.PadSouth, First: input.Binding{Button: Jump, Player: 2}, Second: input.Binding{Button: Dash, Player: 2}},
	}, b.AppendConflicts(nil, Jump, Dash))
}

func TestBadBindingsAreRefusedAndChangeNothing(t *testing.T) {
	b := withActions(t).Bindings()
	before, ok := *b, input.Binding{Button: input.OK}
	for cause, err := range map[string]error{
		"control is <nil>":          b.Add(nil, ok),
		"control is PadButton(0)":   b.Replace(input.PadButton(0), ok),
		"control is MouseButton(3)": b.Define(Dash+1, "Roll", input.KeyR, input.MouseButton(3)),
		"Button(64)":                b.Define(input.LastButton+1, "Roll"),
		`"JUMP" is taken`:           b.Define(Dash, "JUMP"),
		`"Pause" is taken`:          b.Define(Dash, "Pause"),
		`name is "a\nb"`:            b.Define(Dash, "a\nb"),
		`name is "#1"`:              b.Define(Dash, "#1"),
		"no such device":            b.Assign(input.PadDevice(8), 0),
		"player is -1":              b.Assign(input.Keyboard, -1),
	} {
		require.ErrorContains(t, err, cause)
	}
	assert.Equal(t, before, *b)
}

func saved(t *testing.T, b *input.Bindings) string {
	text, err := b.MarshalText()
	require.NoError(t, err)
	return string(text)
}

func anyControl(rng *rand.Rand) input.Control {
	return []input.Control{
		input.KeyA + input.Key(rng.IntN(44)), input.MouseButton(rng.IntN(3)), input.PadUp + input.PadButton(rng.IntN(24)),
	}[rng.IntN(3)]
}

func TestWhateverThePlayersChangeComesBackFromItsText(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	b, loaded := withActions(t).Bindings(), withActions(t).Bindings()
	for range 200 {
		c, to := anyControl(rng), input.Binding{Button: input.Button(1 + rng.IntN(20)), Player: uint8(rng.IntN(3))}
		switch rng.IntN(5) {
		case 0:
			_ = b.Bind(c, to) // some numbers are no key
		case 1:
			_ = b.Add(c, to)
		case 2:
			_ = b.Replace(c, to)
		case 3:
			for _, c := range b.AppendControls(nil, to) {
				b.Remove(c, to)
			}
		case 4:
			b.Unbind(c)
		}
		if rng.IntN(30) == 0 {
			b.Reset()
		}
		require.NoError(t, loaded.UnmarshalText([]byte(saved(t, b))))
		require.True(t, sameControls(b, loaded), saved(t, b))
	}
}

func sameControls(a, b *input.Bindings) bool {
	for i := range 4 * 21 {
		if of := (input.Binding{Button: input.Button(i / 4), Player: uint8(i % 4)}); a.Describe(of) != b.Describe(of) {
			return false
		}
	}
	return true
}

// Players have files like this one, so it stays readable.
const edited = "\ufeff# mine\r\n[ Keyboard 0 ]\r\n\tjump=j,  mouseleft ,\r\nJump = \"K\" ; was = L\r\nPause =\r\n\r\n[pad 1]\rAir\u00a0Dash = PadEast PadWest"

func TestEditedTextIsReadAndWhatItOmitsHasItsDefaults(t *testing.T) {
	b := withActions(t).Bindings()
	b.Unbind(input.MouseRight)
	require.NoError(t, b.UnmarshalText([]byte(edited)))
	for of, want := range map[input.Binding]string{
		{Button: Jump}:            "J, K, Mouse Left, Pad South",
		{Button: input.Pause}:     "Pad Start",
		{Button: Dash}:            "Mouse Right, Pad Right Stick Up",
		{Button: Dash, Player: 1}: "Pad East, Pad West",
	} {
		assert.Equal(t, want, b.Describe(of))
	}
	assert.True(t, strings.HasPrefix(saved(t, b), "[keyboard 0]\nUp = W, ArrowUp\n"))
}

func TestBadTextNamesItsLineAndChangesNothing(t *testing.T) {
	b := withActions(t).Bindings()
	before := *b
	for text, cause := range map[string]string{
		"Jump = J":                         `line 1 of the bindings: "Jump = J" must come under a heading`,
		"[keyboard 0]\nUp = I\nJump = Spc": `line 3 of the bindings: no control is named "Spc"`,
		"[keyboard 0]\nJump = PadSouth":    "PadSouth does not belong under [keyboard 0]",
		"[pad 8]":                          `"[pad 8]" is neither a heading`,
		"[pad 0]\nJump: PadSouth":          "line 2",
		"\xff\xfe[\x00":                    "not UTF-8",
	} {
		require.ErrorContains(t, b.UnmarshalText([]byte(text)), cause)
		require.Equal(t, before, *b)
	}
}

func TestAnActionThatIsGoneIsNamedAndCostsNoOtherBinding(t *testing.T) {
	b := withActions(t).Bindings()
	err := b.UnmarshalText([]byte("[keyboard 0]\nCrouch = C\nJump = J\n"))
	require.ErrorIs(t, err, input.ErrUnknownAction)
	require.ErrorContains(t, err, `line 2 of the bindings: "Crouch"`)
	assert.Equal(t, Jump, b.Lookup(input.KeyJ).Button)
}

func TestTextMayNameControlsAsTheOptionsScreenShowsThem(t *testing.T) {
	b := input.NewManager().Bindings()
	require.NoError(t, b.UnmarshalText([]byte("[keyboard 0]\nOK = F 1, numpad 1, Shift Left, Mouse Right\n[pad 0]\nOK = Pad Left Stick Up")))
	assert.Equal(t, "F, 1, Numpad 1, Shift Left, Mouse Right, Pad Left Stick Up", b.Describe(input.Binding{Button: input.OK}))
	require.ErrorContains(t, b.UnmarshalText([]byte("[keyboard 0]\nOK = Left Shift")), `"Left Shift"`)
}

func TestAKeyWrittenAsItsSignDoesNotUnbindAnAction(t *testing.T) {
	b := input.NewManager().Bindings()
	for _, line := range []string{"OK = ;", "OK = ,", "OK = =", "OK = Z, ;"} {
		require.ErrorContains(t, b.UnmarshalText([]byte("[keyboard 0]\n"+line)), "Semicolon", line)
	}
	require.NoError(t, b.UnmarshalText([]byte("[keyboard 0]\n# OK = ;\nOK = ; none\nBack = B,")))
	assert.Equal(t, "Pad South", b.Describe(input.Binding{Button: input.OK}))
}

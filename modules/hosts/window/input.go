package window

import (
	"math"
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// focusEvery is the most polls between two looks at a desktop's focus.
const focusEvery = 15

// Input reports Ebitengine's keyboard, typed text, mouse, touches, standard
// gamepads and focus to an [input.Manager], and plays the manager's rumbles. It
// reports changes only, so a script may share the manager.
type Input struct {
	to      *input.Manager
	keys    keyTable
	view    ebiten.GeoM
	toGame  ebiten.GeoM
	polls   uint
	focused bool

	held    []ebiten.Key
	clicked [len(mouseButtons)]bool
	touches []input.Touch
	pads    pads
	typist  typist

	cursor, onScreen geom.Vec // the mouse, in the game's pixels and in Ebitengine's
	located          bool

	// Touches go to setTouches, in the pixels that touchView gives.
	setTouches func([]input.Touch)
	touchView  *ebiten.GeoM

	// Scratch space.
	chars    []rune
	pressed  []ebiten.Key
	touchIDs []ebiten.TouchID
}

// NewInput returns an adapter that reports to m.
func NewInput(m *input.Manager) *Input {
	in := &Input{to: m, keys: newKeyTable(), setTouches: m.SetTouches}
	in.touchView, in.pads.driver = &in.toGame, ebitenPads{}
	in.typist.init(m)
	return in
}

// SetView gives the transform with which you draw the game's picture on Ebitengine's
// screen, so that pointers can be reported in the game's pixels. The default is the
// identity. A matrix that has no inverse is ignored.
func (in *Input) SetView(view ebiten.GeoM) {
	if view.IsInvertible() {
		in.view, in.toGame = view, view
		in.toGame.Invert()
	}
}

// Poll passes changes of input to the manager. Call it once in every
// ebiten.Game.Update; anywhere else, it would miss a tap that is shorter than a frame.
func (in *Input) Poll() {
	if thePage().poll() {
		in.to.SetFocus(false)
	}
	busy := in.busy()
	in.pollKeys()
	in.pollMouse()
	in.pollTouches()
	in.pads.poll(in.to)
	// On a desktop the question is a round trip to the display server, and
	// allocates. So it is asked seldom, and at the likely moments: a loss of focus
	// releases everything, and a first press may have brought it back. A browser
	// answers at once, and may be about to stop its frames.
	if in.polls%focusEvery == 0 || runtime.GOOS == "js" || in.busy() != busy && busy == in.focused {
		in.focused = ebiten.IsFocused()
		in.to.SetFocus(in.focused)
	}
	in.polls++
}

// busy reports whether a key or a mouse button is down.
func (in *Input) busy() bool { return len(in.held) > 0 || slices.Contains(in.clicked[:], true) }

// inHand reports whether a key, or a button of a pad, is down.
func (in *Input) inHand() bool {
	return len(in.held) > 0 || slices.ContainsFunc(in.pads.samples, func(p input.Pad) bool { return p.Buttons != 0 })
}

func (in *Input) pollKeys() {
	in.pressed = inpututil.AppendJustPressedKeys(in.pressed[:0])
	if in.typist.poll(in.sampleTyping()) {
		in.pressed = in.pressed[:0] // they were the input method's
	}
	for _, key := range in.pressed {
		if !slices.Contains(in.held, key) {
			in.held = append(in.held, key)
		} else if inpututil.IsKeyJustReleased(key) {
			in.to.SetKey(in.keys[key], false)
		}
		in.to.SetKey(in.keys[key], true)
	}
	in.held = slices.DeleteFunc(in.held, func(key ebiten.Key) bool {
		// Ebitengine counts a modifier as held through the tick of its release.
		up := inpututil.KeyPressDuration(key) == 0 || inpututil.IsKeyJustReleased(key) && !inpututil.IsKeyJustPressed(key)
		if up {
			in.to.SetKey(in.keys[key], false)
		}
		return up
	})
}

func (in *Input) sampleTyping() typing {
	in.chars, in.touchIDs = ebiten.AppendInputChars(in.chars[:0]), inpututil.AppendJustPressedTouchIDs(in.touchIDs[:0])
	t := typing{chars: in.chars, view: in.view}
	t.clicked = len(in.touchIDs) > 0 || inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	t.erasing = slices.Contains(in.pressed, ebiten.KeyBackspace) || ebiten.IsKeyPressed(ebiten.KeyBackspace)
	t.edited = slices.ContainsFunc(in.pressed, movesCaret)
	return t
}

func (in *Input) pollMouse() {
	in.pointAt(geom.V(ebiten.CursorPositionF()))
	for ours, button := range mouseButtons {
		if inpututil.IsMouseButtonJustPressed(button) {
			in.click(ours, false)
			in.click(ours, true)
		}
		if inpututil.MouseButtonPressDuration(button) == 0 {
			in.click(ours, false)
		}
	}
	in.to.Scroll(thePage().wheel())
}

// pointAt reports a position on Ebitengine's screen. The first, and one that differs only
// through the view, are not the player's doing.
func (in *Input) pointAt(onScreen geom.Vec) {
	pos := geom.V(in.toGame.Apply(onScreen.X, onScreen.Y))
	if math.IsNaN(pos.X + pos.Y) {
		return
	}
	if in.located && onScreen != in.onScreen {
		in.to.SetMousePos(pos)
	} else if pos != in.cursor {
		in.to.PlaceMouse(pos)
	}
	in.cursor, in.onScreen, in.located = pos, onScreen, true
}

func (in *Input) click(button int, down bool) {
	if in.clicked[button] != down {
		in.clicked[button] = down
		in.to.SetMouseButton(input.MouseButton(button), down)
	}
}

func (in *Input) pollTouches() {
	in.touchIDs = ebiten.AppendTouchIDs(in.touchIDs[:0])
	if len(in.touchIDs) == 0 && len(in.touches) == 0 {
		return
	}
	in.touches = in.touches[:0]
	for _, id := range in.touchIDs {
		in.touches = append(in.touches, input.Touch{ID: int(id), Pos: geom.V(in.touchView.Apply(ebiten.TouchPositionF(id)))})
	}
	in.setTouches(in.touches)
}

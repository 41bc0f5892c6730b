package input

import "github.com/hosanna-go/hosanna/modules/runtime/geom"

// State tells which buttons, keys and pointers are down now. It is built from events
// alone, so a replay reproduces it. It sees every event, even in a frame in which the
// game does not update, so no button gets stuck. In the zero value everything is up.
//
// A tap that is shorter than a frame never shows here, so take presses from events.
type State struct {
	players   [MaxPlayers]Player
	anyone    Player
	keys      [256]bool
	pointers  [MaxPointers]Pointer
	pads      [MaxPlayers]uint16 // a bit for each Device
	unfocused bool

	composition string
	caret       int
	view        geom.Vec
}

// Player is the state of one player's controls.
type Player struct {
	Buttons Buttons
	Sticks  [stickCount]geom.Vec // indexed by Stick; zero within the dead zone
	Pad     bool                 // the player has a pad
}

// Direction returns where the player is steering, at a length of at most 1:
// the left stick if it is pushed, or else the four direction buttons.
func (p Player) Direction() geom.Vec {
	if stick := p.Sticks[LeftStick]; stick != (geom.Vec{}) {
		return stick
	}
	bit := func(b Button) float64 { return float64(p.Buttons >> b & 1) }
	return geom.V(bit(Right)-bit(Left), bit(Down)-bit(Up)).Unit()
}

// Pointer is the state of the mouse or of one finger.
type Pointer struct {
	Pos     geom.Vec               // where it is, or last was, in the game's pixels
	Buttons [mouseButtonCount]bool // indexed by MouseButton; a finger holds MouseLeft
}

// Down reports whether any player holds b.
func (s *State) Down(b Button) bool { return s.anyone.Buttons.Has(b) }

// Direction is [Player.Direction] for a game with one player, who may use the
// keyboard or any pad.
func (s *State) Direction() geom.Vec { return s.anyone.Direction() }

// KeyDown reports whether k is down.
func (s *State) KeyDown(k Key) bool { return s.keys[k] }

// Player returns the controls of player i, counting from 0. An i out of range
// holds nothing.
func (s *State) Player(i int) Player { return element(s.players[:], i) }

// Pointer returns [MousePointer] or a finger. An i out of range holds nothing.
func (s *State) Pointer(i int) Pointer { return element(s.pointers[:], i) }

// Focused reports whether the game has the keyboard focus.
func (s *State) Focused() bool { return !s.unfocused }

// Composition returns the unfinished text of an input method, which the game should draw
// at its caret, and the position of the input method's own caret in that text, in bytes.
func (s *State) Composition() (text string, caret int) { return s.composition, s.caret }

// View returns the size in the latest KindView event, or zero before the first.
func (s *State) View() geom.Vec { return s.view }

func element[T any](list []T, i int) (t T) {
	if i >= 0 && i < len(list) {
		t = list[i]
	}
	return t
}

// Apply brings the state up to date with one event. The runtime calls it; a
// game only reads. An event that is not Valid is ignored.
func (s *State) Apply(e Event) {
	if !e.Valid() {
		return
	}
	player, pointer := &s.players[e.Player], &s.pointers[e.Pointer]
	switch e.Kind {
	case KindButton:
		player.Buttons = player.Buttons.With(e.Button, !e.Release)
		s.mergePlayers()
	case KindStick:
		player.Sticks[e.Stick] = e.Value
		s.mergePlayers()
	case KindPad:
		pads := &s.pads[e.Player]
		if *pads |= 1 << e.Device; e.Release {
			*pads &^= 1 << e.Device
		}
		player.Pad = *pads != 0
	case KindKey:
		s.keys[e.Key] = !e.Release
	case KindPointerButton:
		pointer.Pos, pointer.Buttons[e.Mouse] = e.Pos, !e.Release
	case KindPointerMove:
		pointer.Pos = e.Pos
	case KindFocus:
		s.unfocused = e.Release
	case KindCompose:
		s.composition, s.caret = e.Text, e.Caret
	case KindView:
		s.view = e.Value
	}
}

func (s *State) mergePlayers() {
	s.anyone = Player{}
	for i := range s.players {
		s.anyone.Buttons |= s.players[i].Buttons
		if s.anyone.Sticks[LeftStick] == (geom.Vec{}) {
			s.anyone.Sticks[LeftStick] = s.players[i].Sticks[LeftStick]
		}
	}
}

package input

import (
	"fmt"
	"math/bits"
	"sync"
)

// Binding is one player's button: what a control can be bound to. Players count from 0.
type Binding struct {
	Button Button
	Player uint8
}

// Bindings maps controls (keys, mouse buttons and pad buttons) to buttons, and devices
// to players. The zero value binds nothing. A copy is independent, so an options screen
// can keep one and assign it back on Cancel. A change takes effect the next time a
// control is pressed; one that is already down releases the button that it pressed.
//
// A key or mouse button acts for the Player of its Binding, so several players can share
// a keyboard. A pad acts for the player to whom it is assigned. Every pad uses the
// bindings of player 0, until one of its own player's pad bindings is changed.
type Bindings struct {
	_ struct{} `snapshot:"-"`
	layout
	defaults *layout                // nil for the standard ones; never written, so copies may share it
	names    [LastButton + 1]string // from Define
	shift    [deviceCount]uint8     // how many players on from its first one each device is assigned
}

// perPlayer holds a set of buttons for each player.
type perPlayer [MaxPlayers]Buttons

// layout is the part of Bindings that a player changes and saves. A pad's
// columns are players. The keyboard's count from the player it is assigned to.
type layout struct {
	table  [slotCount]perPlayer
	ownPad [MaxPlayers]bool // the column does not follow the first
}

// standardLayout returns the default bindings, which are never written.
var standardLayout = sync.OnceValue(func() *layout {
	l := new(layout)
	for b, keys := range [...][]Key{
		Up: {KeyArrowUp, KeyW}, Down: {KeyArrowDown, KeyS}, Left: {KeyArrowLeft, KeyA}, Right: {KeyArrowRight, KeyD},
		OK: {KeyEnter, KeyNumpadEnter, KeySpace, KeyZ}, Back: {KeyEscape, KeyBackspace},
		Options: {KeyF1}, Pause: {KeyP}, Action: {KeyX}, Special: {KeyC}, LeftBumper: {KeyQ}, RightBumper: {KeyE},
	} {
		for _, key := range keys {
			l.table[key][0] = 1 << b
		}
	}
	for b := Up; b < Custom; b++ {
		l.table[PadButton(b).slot()][0] = 1 << b
	}
	for b := Up; b <= Right; b++ {
		l.table[(PadLeftStickUp + PadButton(b-Up)).slot()][0] = 1 << b
	}
	return l
})

// at returns the buttons of a slot in a column.
func (l *layout) at(slot int, column uint8) Buttons {
	if slot >= firstPadSlot && !l.ownPad[column] {
		column = 0
	}
	return l.table[slot][column]
}

// set changes what at returns.
func (l *layout) set(slot int, column uint8, to Buttons) {
	if to == l.at(slot, column) {
		return
	}
	if slot >= firstPadSlot {
		l.separatePad(column)
	}
	l.table[slot][column] = to
}

// separatePad gives a column a copy of the pad's bindings that it has followed.
func (l *layout) separatePad(column uint8) {
	if column != 0 && !l.ownPad[column] {
		l.ownPad[column] = true
		for slot := firstPadSlot; slot < slotCount; slot++ {
			l.table[slot][column] = l.table[slot][0]
		}
	}
}

// column returns where a player's bindings of a slot are.
func (b *Bindings) column(slot int, player uint8) uint8 {
	if slot >= firstPadSlot {
		return player
	}
	return (player + MaxPlayers - b.shift[Keyboard]) % MaxPlayers
}

// buttons returns what a slot presses for a player, who may be out of range.
func (b *Bindings) buttons(slot int, player uint8) Buttons {
	if player >= MaxPlayers {
		return 0
	}
	return b.at(slot, b.column(slot, player))
}

// put adds or removes one binding of a slot.
func (b *Bindings) put(slot int, to Binding, bound bool) {
	b.set(slot, b.column(slot, to.Player), b.buttons(slot, to.Player).With(to.Button, bound))
}

// meaning returns all that a control presses. holder is the player who has the pad.
func (b *Bindings) meaning(c Control, holder uint8) (means perPlayer) {
	slot := c.slot()
	for player := range uint8(MaxPlayers) {
		if slot < firstPadSlot || player == holder {
			means[player] = b.buttons(slot, player)
		}
	}
	return means
}

func (b *Bindings) defaultLayout() layout {
	if b.defaults == nil {
		return *standardLayout()
	}
	return *b.defaults
}

// Reset restores the default bindings. Those are the ones that the [Button] constants
// list, or the ones that KeepAsDefaults stored, plus any from Define. The names of
// actions and the assignments of devices do not change.
func (b *Bindings) Reset() { b.layout = b.defaultLayout() }

// KeepAsDefaults makes the present bindings the ones that Reset restores and
// that loading starts from. Call it once the game has set up its own.
func (b *Bindings) KeepAsDefaults() {
	defaults := b.layout
	b.defaults = &defaults
}

func check(c Control, to Binding) error {
	switch {
	case slotOf(c) == noSlot:
		return fmt.Errorf("input: the control is %v; it must be a Key, MouseButton or PadButton constant", c)
	case !to.Button.valid():
		return fmt.Errorf("input: Binding.Button is %v; it must be from %v to %v", to.Button, Up, LastButton)
	case to.Player >= MaxPlayers:
		return fmt.Errorf("input: Binding.Player is %d; it must be from 0 to %d", to.Player, MaxPlayers-1)
	}
	return nil
}

// Bind binds a control to a button, and removes the control's other bindings. The button
// keeps its other controls.
func (b *Bindings) Bind(c Control, to Binding) error {
	if err := check(c, to); err != nil {
		return err
	}
	slot := c.slot()
	if slot < firstPadSlot {
		b.Unbind(c)
	}
	b.set(slot, b.column(slot, to.Player), 1<<to.Button)
	return nil
}

// Add binds a control to a button, and keeps the control's other bindings, so that one
// key can be both a game's Jump and a menu's OK.
func (b *Bindings) Add(c Control, to Binding) error {
	err := check(c, to)
	if err == nil {
		b.put(c.slot(), to, true)
	}
	return err
}

// Replace binds a control to a button, and removes the button's other controls on the
// same device. The keyboard and the mouse count as one device. The control keeps its
// other bindings.
func (b *Bindings) Replace(c Control, of Binding) error {
	if err := check(c, of); err != nil {
		return err
	}
	for slot := range slotCount {
		if slot >= firstPadSlot == (c.slot() >= firstPadSlot) {
			b.put(slot, of, slot == c.slot())
		}
	}
	return nil
}

// Remove removes one binding of a control, if it has it.
func (b *Bindings) Remove(c Control, from Binding) {
	if check(c, from) == nil {
		b.put(c.slot(), from, false)
	}
}

// Unbind removes all the bindings of a control, for every player. The control still
// produces its own events, such as KindKey.
func (b *Bindings) Unbind(c Control) { b.table[slotOf(c)] = perPlayer{} }

// Lookup returns the binding of a control, or the first if it has several. The Button is
// zero if it has none.
func (b *Bindings) Lookup(c Control) Binding {
	for player := range uint8(MaxPlayers) {
		if set := b.buttons(slotOf(c), player); set != 0 {
			return Binding{Button: Button(bits.TrailingZeros64(uint64(set))), Player: player}
		}
	}
	return Binding{}
}

// Assign gives a device to a player. At first the keyboard belongs to player 0, and the
// pad in slot i to player i. So to make two players of a keyboard and one pad, call
//
//	Assign(input.PadDevice(0), 1)
//
// Assigning the keyboard shifts the players of all its bindings by the same amount: if
// it moves from player 0 to player 1, keys that were bound for player 1 now act for
// player 2. A pad that changes player releases what it held. Assignments are not saved.
func (b *Bindings) Assign(d Device, player int) error {
	switch {
	case d >= deviceCount:
		return fmt.Errorf("input: no such device; it must be Keyboard, or PadDevice of 0 to %d", MaxPlayers-1)
	case player < 0 || player >= MaxPlayers:
		return fmt.Errorf("input: the player is %d; it must be from 0 to %d", player, MaxPlayers-1)
	}
	b.shift[d] = uint8(player+MaxPlayers-firstPlayer(d)) % MaxPlayers
	return nil
}

// Player returns the player that a device is assigned to.
func (b *Bindings) Player(d Device) int {
	return (firstPlayer(d) + int(element(b.shift[:], int(d)))) % MaxPlayers
}

func firstPlayer(d Device) int { return max(int(d)-1, 0) }

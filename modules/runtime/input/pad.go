package input

import (
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Pad is one sample of a gamepad with the standard layout.
type Pad struct {
	// ID tells the pads that are plugged in apart. It may be reused later.
	ID int
	// Model identifies the kind of pad, if the host knows it, so that a pad
	// that comes back can be given the slot it had.
	Model string
	// Buttons holds the buttons that are down. Each is given as the [Button] that it is
	// bound to by default, so OK here means PadSouth, whatever the bindings are.
	Buttons Buttons
	// Sticks are raw, indexed by Stick, from -1 to 1 with Y growing downwards.
	Sticks [stickCount]geom.Vec
}

type padSlot struct {
	plugged bool
	id      int
	model   string // kept after unplugging
	player  uint8
	down    Buttons                   // a bit for each PadButton
	pressed [padButtonCount]perPlayer // what each of those holds
	sticks  [stickCount]geom.Vec
	rumble  Rumble
	rumbles bool // rumble is waiting for the host
}

// SetPads reports every pad that is plugged in now.
//
// A pad keeps its slot, and so its [Device], for as long as it is listed. A new
// one takes the first free slot that its model last had, or else the first free
// slot. One that is no longer listed has its sticks centred and its buttons released.
func (m *Manager) SetPads(pads []Pad) {
	m.followAssignments()
	for i := range m.pads {
		if slot := &m.pads[i]; slot.plugged && !slices.ContainsFunc(pads, slot.holds) {
			m.samplePad(i, Pad{})
			slot.plugged = false
			m.announcePad(i, false)
		}
	}
	for _, pad := range pads {
		i, ok := m.slotFor(pad)
		if !ok {
			continue
		}
		if slot := &m.pads[i]; !slot.plugged {
			*slot = padSlot{plugged: true, id: pad.ID, model: pad.Model, player: uint8(m.bindings.Player(PadDevice(i)))}
			m.announcePad(i, true)
		}
		m.samplePad(i, pad)
	}
}

func (m *Manager) announcePad(i int, arrived bool) {
	m.queue = append(m.queue, Event{Kind: KindPad, Player: m.pads[i].player, Device: PadDevice(i), Release: !arrived})
}

// followAssignments moves each pad to the player that it is now assigned to.
// What is down on it does nothing for that player until it is pressed again.
func (m *Manager) followAssignments() {
	for i := range m.pads {
		slot := &m.pads[i]
		if !slot.plugged {
			continue
		}
		from, to := slot.player, uint8(m.bindings.Player(PadDevice(i)))
		if from == to {
			continue
		}
		for b := range slot.pressed {
			m.press(&slot.pressed[b], perPlayer{}, false)
		}
		m.announcePad(i, false)
		slot.player = to
		m.announcePad(i, true)
		m.mergeSticks(from)
		m.mergeSticks(to)
	}
}

func (s *padSlot) holds(pad Pad) bool { return s.plugged && s.id == pad.ID && s.model == pad.Model }

func (m *Manager) slotFor(pad Pad) (at int, ok bool) {
	const free, familiar = 1, 2
	best := 0
	for i := range m.pads {
		switch slot := &m.pads[i]; {
		case slot.holds(pad):
			return i, true
		case slot.plugged:
		case slot.model == pad.Model && pad.Model != "" && best < familiar:
			at, best = i, familiar
		case best < free:
			at, best = i, free
		}
	}
	return at, best > 0
}

func (m *Manager) samplePad(i int, pad Pad) {
	slot := &m.pads[i]
	const physical = 1<<PadLeftStickUp - 1<<PadUp
	down, before := pad.Buttons&physical, slot.sticks
	for stick, first := range [stickCount]PadButton{PadLeftStickUp, PadRightStickUp} {
		slot.sticks[stick] = outsideDeadZone(pad.Sticks[stick], m.config.DeadZone)
		down |= directions(slot.sticks[stick], slot.down>>(first-PadUp)) << (first - PadUp)
	}
	if slot.sticks != before {
		m.mergeSticks(slot.player)
	}
	for bit := range (slot.down ^ down).All() {
		b, isDown := PadButton(bit), down.Has(bit)
		m.queue = append(m.queue, Event{Kind: KindPadButton, PadButton: b, Device: PadDevice(i), Player: slot.player, Release: !isDown})
		m.press(&slot.pressed[b], m.bindings.meaning(b, slot.player), isDown)
	}
	slot.down = down
}

// mergeSticks gives a player the first of their pads' sticks that is pushed.
func (m *Manager) mergeSticks(player uint8) {
	for stick := range stickCount {
		var value geom.Vec
		for i := range m.pads {
			if slot := &m.pads[i]; slot.player == player && value == (geom.Vec{}) {
				value = slot.sticks[stick]
			}
		}
		if last := &m.sticks[player][stick]; *last != value {
			*last = value
			m.queue = append(m.queue, Event{Kind: KindStick, Player: player, Stick: stick, Value: value})
		}
	}
}

// outsideDeadZone rescales a stick so that its length runs from 0 at the edge
// of a round dead zone to 1 at full lean. A round zone keeps the direction.
func outsideDeadZone(raw geom.Vec, deadZone float64) geom.Vec {
	length := raw.Len()
	if !(length > deadZone) || math.IsInf(length, 0) {
		return geom.Vec{}
	}
	return raw.Unit().Scale(min(1, (length-deadZone)/(1-deadZone)))
}

// directions returns the buttons that a stick holds. Letting go takes less
// lean than pressing, so a stick that trembles at the threshold does not chatter.
func directions(stick geom.Vec, before Buttons) (now Buttons) {
	const press, letGo = 0.5, 0.3
	for b, lean := range [...]float64{Up: -stick.Y, Down: stick.Y, Left: -stick.X, Right: stick.X} {
		now = now.With(Button(b), lean >= press || lean > letGo && before.Has(Button(b)))
	}
	return now
}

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
	Model   string
	Buttons Buttons
	// Sticks are raw, indexed by Stick, from -1 to 1 with Y growing downwards.
	Sticks [stickCount]geom.Vec
}

type padSlot struct {
	plugged bool
	id      int
	model   string // kept after unplugging
	buttons Buttons
	leaning Buttons // the directions that the left stick holds
	sticks  [stickCount]geom.Vec
}

// SetPads reports every pad that is plugged in now.
//
// A pad keeps its player for as long as it is listed. A new one takes the
// first free slot that its model last had, or else the first free slot. One
// that is no longer listed has its sticks centred and its buttons released.
func (m *Manager) SetPads(pads []Pad) {
	for player := range m.pads {
		if slot := &m.pads[player]; slot.plugged && !slices.ContainsFunc(pads, slot.holds) {
			m.samplePad(uint8(player), Pad{})
			slot.plugged = false
			m.queue = append(m.queue, Event{Kind: KindPad, Player: uint8(player), Release: true})
		}
	}
	for _, pad := range pads {
		player, ok := m.slotFor(pad)
		if !ok {
			continue
		}
		if slot := &m.pads[player]; !slot.plugged {
			*slot = padSlot{plugged: true, id: pad.ID, model: pad.Model}
			m.queue = append(m.queue, Event{Kind: KindPad, Player: player})
		}
		m.samplePad(player, pad)
	}
}

func (s *padSlot) holds(pad Pad) bool { return s.plugged && s.id == pad.ID && s.model == pad.Model }

func (m *Manager) slotFor(pad Pad) (player uint8, ok bool) {
	const free, familiar = 1, 2
	best := 0
	for i := range m.pads {
		switch slot := &m.pads[i]; {
		case slot.holds(pad):
			return uint8(i), true
		case slot.plugged:
		case slot.model == pad.Model && pad.Model != "" && best < familiar:
			player, best = uint8(i), familiar
		case best < free:
			player, best = uint8(i), free
		}
	}
	return player, best > 0
}

func (m *Manager) samplePad(player uint8, pad Pad) {
	slot := &m.pads[player]
	for stick, raw := range pad.Sticks {
		if value := outsideDeadZone(raw, m.config.DeadZone); value != slot.sticks[stick] {
			slot.sticks[stick] = value
			m.queue = append(m.queue, Event{Kind: KindStick, Player: player, Stick: Stick(stick), Value: value})
		}
	}
	m.setButtons(player, &slot.leaning, directions(slot.sticks[LeftStick], slot.leaning))
	m.setButtons(player, &slot.buttons, pad.Buttons)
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

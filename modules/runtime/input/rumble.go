package input

import (
	"fmt"
	"time"
)

// Rumble is one vibration of a pad. It replaces the one before, so the zero Rumble stops
// the motors.
type Rumble struct {
	// Strong and Weak are the strengths of the low-frequency and the high-frequency
	// motor, from 0 to 1.
	Strong, Weak float64
	Duration     time.Duration
}

// PadRumble is a Rumble for the pad that has this [Pad.ID].
type PadRumble struct {
	ID int
	Rumble
}

// AnyPlayer makes a rumble reach every player's pad. Use it in a single-player game,
// where the player may hold any of them.
const AnyPlayer = -1

// Check returns an error if r cannot be played for that player.
func (r Rumble) Check(player int) error {
	switch {
	case player < AnyPlayer || player >= MaxPlayers:
		return fmt.Errorf("input: the player is %d; it must be from 0 to %d, or AnyPlayer", player, MaxPlayers-1)
	case !(r.Strong >= 0 && r.Strong <= 1 && r.Weak >= 0 && r.Weak <= 1):
		return fmt.Errorf("input: Rumble.Strong and Weak are %v and %v; each must be from 0 to 1", r.Strong, r.Weak)
	case r.Duration < 0:
		return fmt.Errorf("input: Rumble.Duration is %v; it must be 0 or more", r.Duration)
	}
	return nil
}

// Rumble queues a rumble for a player's pads, which the host collects with DrainRumbles.
// It does not check r; a game calls Env.Rumble, which does.
func (m *Manager) Rumble(player int, r Rumble) {
	for i := range m.pads {
		if player == AnyPlayer || player == m.bindings.Player(PadDevice(i)) {
			m.pads[i].rumble, m.pads[i].rumbles = r, true
		}
	}
}

// DrainRumbles returns the latest request for each pad since the last call. The
// slice is valid until the next one.
func (m *Manager) DrainRumbles() []PadRumble {
	m.rumbles = m.rumbles[:0]
	for i := range m.pads {
		if slot := &m.pads[i]; slot.plugged && slot.rumbles {
			slot.rumbles = false
			m.rumbles = append(m.rumbles, PadRumble{ID: slot.id, Rumble: slot.rumble})
		}
	}
	return m.rumbles
}

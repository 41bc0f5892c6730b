package audio

import (
	"slices"
	"strings"
)

// Bus names a group of voices that share a volume, such as the one that a player
// sets for the music. A game adds a bus of its own just by using a new name:
//
//	const Speech audio.Bus = "speech"
//
// The empty name means [Effects].
type Bus string

// The buses that the engine itself plays on.
const (
	Effects Bus = "effects" // the default
	Music   Bus = "music"
)

// fader is a bus and its volume.
type fader struct {
	bus    Bus
	volume float64
}

// faderOf returns the index of a bus, which it adds if it is new.
func (m *Mixer) faderOf(bus Bus) int {
	if bus == "" {
		return 0
	}
	if i := slices.IndexFunc(m.faders, func(f fader) bool { return f.bus == bus }); i >= 0 {
		return i
	}
	// Keeping the caller's string would move all that its Options point to onto the heap.
	m.faders = append(m.faders, fader{Bus(strings.Clone(string(bus))), 1})
	return len(m.faders) - 1
}

// SetBusVolume scales every voice on a bus, now and from now on. The volume starts
// at 1 and can be from 0 to [MaxVolume]. It is a setting, which [Mixer.Restore]
// leaves alone.
func (m *Mixer) SetBusVolume(bus Bus, volume float64) error {
	if err := checkVolume(volume); err != nil {
		return err
	}
	m.forGame(func() {
		i := m.faderOf(bus)
		m.faders[i].volume = volume
	})
	return nil
}

// BusVolume returns the volume of a bus; 0 for a nil mixer.
func (m *Mixer) BusVolume(bus Bus) (volume float64) {
	m.forGame(func() {
		i := m.faderOf(bus)
		volume = m.faders[i].volume
	})
	return volume
}

package audio

import (
	"fmt"
	"time"
)

// control runs fn on a voice, unless it is stale.
func (m *Mixer) control(v Voice, fn func(*slot)) {
	m.forGame(func() {
		if s := m.slotOf(v); s != nil && s.busy {
			fn(s)
		}
	})
}

// slotOf returns nil if another voice has taken the slot.
func (m *Mixer) slotOf(v Voice) *slot {
	if int(v.slot) < len(m.slots) && m.slots[v.slot].generation == v.generation {
		return &m.slots[v.slot]
	}
	return nil
}

// Playing reports whether a voice is in use: sounding, fading out or paused.
// It goes by the time given to Tick. Keep it out of gameplay all the same,
// since with audio off it is always false.
func (m *Mixer) Playing(v Voice) (playing bool) {
	m.control(v, func(*slot) { playing = true })
	return playing
}

// Stop fades a voice out and ends it. With no fade, or if the voice is paused,
// its slot is free at once.
func (m *Mixer) Stop(v Voice, fade time.Duration) {
	m.forGame(func() {
		if s := m.slotOf(v); s != nil {
			m.stop(s, fade)
		}
	})
}

// StopAll stops every voice.
func (m *Mixer) StopAll(fade time.Duration) {
	m.forGame(func() {
		for i := range m.slots {
			m.stop(&m.slots[i], fade)
		}
	})
}

// stop applies to a free slot too: a device that lags may still be playing it.
func (m *Mixer) stop(s *slot, fade time.Duration) {
	if s.still() || m.paused {
		fade = 0
	}
	if !s.stopping || fadeFrames(fade) < s.gain.left {
		s.fade(0, fade, true)
	}
	s.stopping = true
	if fade <= 0 && s.busy {
		m.release(s)
	}
}

// Pause holds a voice where it is until Resume.
func (m *Mixer) Pause(v Voice) { m.control(v, func(s *slot) { s.paused = true }) }

// Resume lets a paused voice play on.
func (m *Mixer) Resume(v Voice) { m.control(v, func(s *slot) { s.paused = false }) }

// SetHeld pauses or resumes a voice independently of Pause and Resume: the voice plays
// only while it is neither held nor paused. A level holds its music during its pause
// screen, so that resuming does not undo a Pause by the game.
func (m *Mixer) SetHeld(v Voice, held bool) { m.control(v, func(s *slot) { s.held = held }) }

// SetVolume fades a voice to a volume from 0 to [MaxVolume]. A voice that has
// been stopped goes on fading out.
func (m *Mixer) SetVolume(v Voice, volume float64, fade time.Duration) error {
	if err := checkVolume(volume); err != nil {
		return err
	}
	m.control(v, func(s *slot) {
		if !s.stopping {
			s.fade(volume, fade, false)
		}
	})
	return nil
}

// SetPan moves a voice between left (-1) and right (1), by turning the other
// side down.
func (m *Mixer) SetPan(v Voice, pan float64) error {
	if err := checkPan(pan); err != nil {
		return err
	}
	m.control(v, func(s *slot) { s.pan = float32(pan) })
	return nil
}

func checkVolume(volume float64) error {
	if volume >= 0 && volume <= MaxVolume {
		return nil
	}
	return fmt.Errorf("audio: volume is %v; it must be from 0 to %d", volume, MaxVolume)
}

func checkPan(pan float64) error {
	if pan >= -1 && pan <= 1 {
		return nil
	}
	return fmt.Errorf("audio: pan is %v; it must be from -1 to 1", pan)
}

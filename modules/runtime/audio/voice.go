package audio

import (
	"errors"
	"fmt"
	"time"
)

// MaxVolume is the highest volume of a voice or of the mix. Volumes are linear:
// 1 plays a sound as it was recorded.
const MaxVolume = 4

// ErrFull is returned by Play when every voice is in use.
var ErrFull = errors.New("audio: every voice is in use; stop one or give the mixer more")

// Voice names one playing of a sound. It goes stale when that ends, and never
// controls another that takes its slot. The zero Voice is always stale.
type Voice struct{ slot, generation uint32 }

// Options say how to play a sound. The zero value plays it once, as it is.
type Options struct {
	Volume *float64      // from 0 to MaxVolume, as in new(0.5); nil means 1
	Pan    float64       // from -1 (left only) through 0 (both in full) to 1
	Loop   bool          // repeat without a gap until stopped
	FadeIn time.Duration // the time to rise from silence
}

// slot is a voice as the game sees it. The output copies what it needs.
type slot struct {
	generation uint32
	busy       bool
	sound      *Sound
	loop       bool
	paused     bool
	stopping   bool
	pan        float32
	gain       ramp
	position   int64
	endedAt    int64

	// What the output has yet to pick up.
	cued      bool
	cueAt     int64
	cueGain   float32
	feed      *feed
	faded     bool
	fadeTakes int64
}

// advance reports whether the voice is over.
func (s *slot) advance(frames int64) bool {
	s.gain.skip(frames)
	s.position += frames
	if s.loop {
		s.position %= s.sound.frames
	}
	return s.position >= s.sound.frames || s.stopping && s.gain.left == 0
}

func (s *slot) fade(volume float64, over time.Duration) {
	s.gain.to(float32(volume), fadeFrames(over))
	s.faded, s.fadeTakes = true, s.gain.left
}

// Play starts a sound. A full mixer returns [ErrFull] and counts the refusal:
// it never cuts another voice short.
func (m *Mixer) Play(sound *Sound, o Options) (v Voice, err error) {
	if m == nil {
		return Voice{}, nil
	}
	if sound == nil || sound.frames == 0 {
		return Voice{}, errors.New("audio: the sound is nil or empty")
	}
	volume := 1.0
	if o.Volume != nil {
		volume = *o.Volume
	}
	if err := errors.Join(checkVolume(volume), checkPan(o.Pan)); err != nil {
		return Voice{}, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.disposed || m.shut {
		return Voice{}, nil
	}
	if m.busy == len(m.slots) {
		m.refused++
		return Voice{}, ErrFull
	}
	i := m.next
	for m.slots[i].busy {
		i = (i + 1) % len(m.slots)
	}
	m.next = (i + 1) % len(m.slots)
	m.busy++
	s := &m.slots[i]
	s.feed.stop()
	*s = slot{generation: max(s.generation+1, 1), busy: true, sound: sound, loop: o.Loop, pan: float32(o.Pan)}
	if o.FadeIn > 0 {
		s.fade(volume, o.FadeIn)
	} else {
		s.gain.target = float32(volume)
	}
	m.cue(s)
	return Voice{uint32(i), s.generation}, nil
}

// cue tells the output to start on a voice from where it stands now.
func (m *Mixer) cue(s *slot) {
	if m.silent || !m.device && m.capture == nil {
		return
	}
	s.cued, s.cueAt, s.cueGain = true, s.position, s.gain.value()
	s.faded, s.fadeTakes = s.gain.left > 0, s.gain.left
	if s.sound.open != nil {
		s.feed = m.startFeed(s.sound, s.position, s.loop)
	}
}

func (m *Mixer) release(s *slot) {
	s.busy, s.endedAt = false, m.clock
	m.busy--
}

// control runs fn on a voice, unless it is stale.
func (m *Mixer) control(v Voice, fn func(*slot)) {
	m.locked(func() {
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
	m.locked(func() {
		if s := m.slotOf(v); s != nil {
			m.stop(s, fade)
		}
	})
}

// StopAll stops every voice.
func (m *Mixer) StopAll(fade time.Duration) {
	m.locked(func() {
		for i := range m.slots {
			m.stop(&m.slots[i], fade)
		}
	})
}

// stop applies to a free slot too: a device that lags may still be playing it.
func (m *Mixer) stop(s *slot, fade time.Duration) {
	if s.paused || m.paused {
		fade = 0
	}
	if !s.stopping || fadeFrames(fade) < s.gain.left {
		s.fade(0, fade)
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

// SetVolume fades a voice to a volume from 0 to [MaxVolume]. A voice that has
// been stopped goes on fading out.
func (m *Mixer) SetVolume(v Voice, volume float64, fade time.Duration) error {
	if err := checkVolume(volume); err != nil {
		return err
	}
	m.control(v, func(s *slot) {
		if !s.stopping {
			s.fade(volume, fade)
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

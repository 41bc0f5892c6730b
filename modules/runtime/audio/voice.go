package audio

import (
	"cmp"
	"errors"
	"time"
)

// MaxVolume is the highest volume of a voice or of the mix. Volumes are linear:
// 1 plays a sound as it was recorded.
const MaxVolume = 4

// ErrFull is returned by Play when every voice is in use, and none has a lower
// priority.
var ErrFull = errors.New("audio: every voice is in use; stop one or give the mixer more")

// Voice is a handle to one playing instance of a sound. When that ends the handle
// becomes stale, and the mixer ignores it. The zero Voice is always stale.
type Voice struct{ slot, generation uint32 }

// Options say how to play a sound. The zero value plays it once, as it is.
type Options struct {
	Volume *float64      // from 0 to MaxVolume, as in new(0.5); nil means 1
	Pan    float64       // from -1 (left only) through 0 (both in full) to 1
	Pitch  float64       // from MinPitch to MaxPitch; 0 means 1
	Bus    Bus           // the sound's own by default, or else Effects
	Loop   bool          // repeat between the sound's loop points, without a gap, until stopped
	FadeIn time.Duration // the time to rise from silence
}

// slot is a voice as the game sees it. The output copies what it needs.
type slot struct {
	generation     uint32
	busy           bool
	loop           bool
	paused, held   bool
	stopping       bool
	sound          *Sound
	fader          int32
	pan            float32
	step, fraction int32 // its pitch, and how far it is past position
	gain           ramp
	position       int64
	endedAt        int64

	// What the output has yet to pick up.
	cued, faded bool
	cueGain     float32
	cueAt       int64
	feed        *feed
	fadeTakes   int64
}

func (s *slot) still() bool { return s.paused || s.held }

// advance reports whether the voice is over.
func (s *slot) advance(frames int64) bool {
	s.gain.skip(frames)
	travel := int64(s.fraction) + frames%unit*int64(s.step)
	s.position, s.fraction = s.position+frames/unit*int64(s.step)+travel/unit, int32(travel%unit)
	if s.loop {
		s.position = s.sound.wrap(s.position)
	}
	return s.position >= s.sound.frames || s.stopping && s.gain.left == 0
}

func (s *slot) fade(volume float64, over time.Duration, arched bool) {
	s.gain.to(float32(volume), fadeFrames(over), arched)
	s.faded, s.fadeTakes = true, s.gain.left
}

// Play starts playing a sound, subject to its [Settings.Limit]. If every voice is in
// use, it takes over one with a lower [Settings.Priority]. If there is none, it returns
// [ErrFull] and counts the refusal.
func (m *Mixer) Play(sound *Sound, o Options) (Voice, error) {
	if m == nil || m.shut {
		return Voice{}, nil
	}
	if sound == nil || sound.clip == nil {
		return Voice{}, errNoSound
	}
	volume, pitch := 1.0, cmp.Or(o.Pitch, 1)
	if o.Volume != nil {
		volume = *o.Volume
	}
	if !(volume >= 0 && volume <= MaxVolume && o.Pan >= -1 && o.Pan <= 1 && pitch >= MinPitch && pitch <= MaxPitch) {
		return Voice{}, errors.Join(checkVolume(volume), checkPan(o.Pan), checkPitch(pitch))
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.disposed || !m.keepToLimit(sound, o.Loop, float32(volume)) {
		return Voice{}, nil
	}
	if m.busy == len(m.slots) && !m.evict(sound.priority) {
		m.refused++
		return Voice{}, ErrFull
	}
	if sound.jitter > 0 {
		pitch *= m.jitter(sound.jitter)
	}
	i := m.claim(sound)
	s := &m.slots[i]
	s.loop, s.pan, s.step, s.fader = o.Loop, float32(o.Pan), unit, int32(m.faderOf(cmp.Or(o.Bus, sound.bus)))
	if pitch != 1 {
		s.step = stepOf(pitch)
	}
	if o.FadeIn > 0 {
		s.fade(volume, o.FadeIn, true)
	} else {
		s.gain.target = float32(volume)
	}
	m.cue(s)
	return Voice{uint32(i), s.generation}, nil
}

// claim gives a sound a free slot, of which there must be one.
func (m *Mixer) claim(sound *Sound) (i int) {
	for taken := true; taken; taken = m.slots[i].busy {
		if i, m.next = m.next, m.next+1; m.next == len(m.slots) {
			m.next = 0
		}
	}
	m.busy++
	*m.tally.of(sound)++
	s := &m.slots[i]
	s.feed.stop()
	*s = slot{generation: max(s.generation+1, 1), busy: true, sound: sound}
	return i
}

// CrossFade stops a voice over the time o.FadeIn, while a sound rises in its place.
// The two keep a steady loudness between them. If the sound cannot be played, the
// old voice plays on.
func (m *Mixer) CrossFade(from Voice, to *Sound, o Options) (Voice, error) {
	v, err := m.Play(to, o)
	if err == nil {
		m.Stop(from, o.FadeIn)
	}
	return v, err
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
	*m.tally.of(s.sound)--
}

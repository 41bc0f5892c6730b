// Package audio mixes a fixed number of voices into one stereo signal. A game plays
// sounds on the [Mixer] in its Env, and loads them with package hs2d/sound.
//
// A voice's volume is multiplied by those of its sound, its [Bus] and the master volume,
// and a limiter keeps the sum from clipping. Every change of gain (a stop, a pause, a
// new volume or pan) takes at least 4 ms, so nothing clicks. The start and end of a
// sound are faded only if they fall in the middle of a wave.
//
// # Timing
//
// What a game can observe, such as whether a voice is playing or the mixer is full,
// follows the deltas given to [Mixer.Tick] and not the audio device. So it is the same
// with a device, with a capture and with neither. But a nil mixer plays nothing, and a
// replay may run with audio off, so gameplay must never depend on sound.
//
// # Costs
//
// Playing, controlling and mixing sounds that are in memory never allocates. Mixing
// takes time in proportion to the number of audible voices; with no device and no
// capture, nothing is mixed or decoded. An audible stream takes a goroutine and a 256 kB
// buffer from Play until it ends.
package audio

import (
	"fmt"
	"sync"
	"time"
)

// DefaultVoices is the number of voices in the mixers that the hosts make.
const DefaultVoices = 64

const maxVoices = 4096

// Mixer plays sounds. A nil *Mixer is valid and silent: every method succeeds
// and does nothing. Its methods belong to the frame's goroutine, except for
// Mix and SetDevice.
type Mixer struct {
	_ struct{} `snapshot:"-"`

	// rendering guards out and is taken before mu. The device only ever tries
	// either lock, so it never waits for the frame.
	rendering sync.Mutex
	out       output

	shut bool // belongs to the frame's goroutine

	mu       sync.Mutex
	slots    []slot
	next     int // where the search for a free slot starts, so the newest freed is reused last
	busy     int
	tally    tally
	random   uint64
	faders   []fader
	refused  int
	volume   float64
	paused   bool
	clock    int64 // frames ticked
	carry    int64 // billionths of a frame
	device   bool
	silent   bool
	capture  func([]float32)
	disposed bool
	err      error

	decoders sync.WaitGroup
	captured [2 * blockFrames]float32
}

// NewMixer returns a mixer that plays up to the given number of voices at once.
func NewMixer(voices int) (*Mixer, error) {
	if voices < 1 || voices > maxVoices {
		return nil, fmt.Errorf("audio: voices is %d; it must be from 1 to %d", voices, maxVoices)
	}
	const usualBuses = 16
	return &Mixer{
		slots: make([]slot, voices), volume: 1, faders: append(make([]fader, 0, usualBuses), fader{Effects, 1}),
		out: output{channels: make([]channel, 2*voices)},
	}, nil
}

// locked runs fn under the lock of the game's side, unless the mixer is nil.
func (m *Mixer) locked(fn func()) {
	if m != nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		fn()
	}
}

// forGame is locked for the calls of a game, which a shut mixer ignores.
func (m *Mixer) forGame(fn func()) {
	if m != nil && !m.shut {
		m.mu.Lock()
		defer m.mu.Unlock()
		fn()
	}
}

// SetMasterVolume scales the whole mix, ahead of the limiter. The volume starts
// at 1 and can be from 0 to [MaxVolume].
func (m *Mixer) SetMasterVolume(volume float64) error {
	if err := checkVolume(volume); err != nil {
		return err
	}
	m.forGame(func() { m.volume = volume })
	return nil
}

// MasterVolume returns the volume of the whole mix; 0 for a nil mixer.
func (m *Mixer) MasterVolume() (volume float64) {
	m.forGame(func() { volume = m.volume })
	return volume
}

// SetPaused holds or releases every voice, including those started meanwhile.
// Voices that were paused one by one stay paused.
func (m *Mixer) SetPaused(paused bool) { m.forGame(func() { m.paused = paused }) }

// Len returns the number of voices in use, paused or not.
func (m *Mixer) Len() (n int) {
	m.forGame(func() { n = m.busy })
	return n
}

// Refused returns how many times Play has found the mixer full.
func (m *Mixer) Refused() (n int) {
	m.forGame(func() { n = m.refused })
	return n
}

// Err returns the first failure of a stream's decoder. Such a voice falls
// silent where the damage begins.
func (m *Mixer) Err() (err error) {
	m.locked(func() { err = m.err })
	return err
}

// Tick advances the mixer's time by delta, so that fades progress and voices end. With a
// capture and no device it also mixes that much sound, waiting for any stream that has
// fallen behind. A negative delta counts as zero.
func (m *Mixer) Tick(delta time.Duration) {
	if m == nil {
		return
	}
	frames, part := framesIn(max(delta, 0))
	m.mu.Lock()
	frames += (m.carry + part) / 1e9
	m.carry = (m.carry + part) % 1e9
	capture := m.capture
	if capture != nil && !m.device && !m.silent {
		m.mu.Unlock()
		m.record(frames, capture)
		m.mu.Lock()
	}
	m.clock += frames
	if m.busy > 0 && !m.paused {
		for i := range m.slots {
			if s := &m.slots[i]; s.busy && !s.still() && s.advance(frames) {
				m.release(s)
				s.endedAt -= max(s.position-s.sound.frames, 0) * unit / int64(s.step)
			}
		}
	}
	m.mu.Unlock()
}

// Dispose ends every voice at once and waits for the decoders to close. The
// mixer is silent from then on.
func (m *Mixer) Dispose() {
	m.reroute(func() {
		clear(m.slots)
		m.busy, m.tally, m.disposed = 0, tally{}, true
	})
	if m != nil {
		m.decoders.Wait()
	}
}

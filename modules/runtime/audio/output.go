package audio

import "math"

const (
	// blockFrames is the most that is mixed between two looks at the voices.
	blockFrames = 512

	// staleFrames is how long after its end a voice that the device has not
	// begun is dropped, so a device that was suspended wakes without a burst.
	staleFrames = SampleRate / 4
)

// output is the side of the mixer that makes samples.
type output struct {
	// Two for each slot: its voice, then the voice before it, dying away.
	channels []channel
	master   ramp
	limiter  limiter
	scratch  scratch
}

// SetDevice tells the mixer whether a device is calling Mix. A host can say so
// at any time and from any goroutine, as when a browser allows sound only after
// a click: the voices are heard from where they stand by then.
func (m *Mixer) SetDevice(on bool) {
	same := true
	m.locked(func() { same = m.device == on })
	if !same {
		m.reroute(func() { m.device = on })
	}
}

// SetCapture has Tick pass the mix to fn, in pieces, for as long as there is no
// device. The same sounds, ticks and calls give the same samples everywhere.
// The slice is valid until fn returns. A nil fn ends the capture.
func (m *Mixer) SetCapture(fn func(samples []float32)) {
	m.reroute(func() { m.capture = fn })
}

// reroute makes a change to who listens, and starts the output afresh.
func (m *Mixer) reroute(change func()) {
	if m == nil {
		return
	}
	m.rendering.Lock()
	defer m.rendering.Unlock()
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range m.out.channels {
		m.out.channels[i].end()
	}
	for i := range m.slots {
		m.slots[i].uncue()
	}
	change()
	m.out.master, m.out.limiter = ramp{target: float32(m.volume)}, limiter{gain: 1}
	for i := range m.slots {
		if s := &m.slots[i]; s.busy {
			m.cue(s)
		}
	}
}

func (s *slot) uncue() {
	s.feed.stop()
	s.cued, s.feed = false, nil
}

// Mix fills out with the next interleaved stereo frames. It is for the device's
// goroutine: it never waits for the frame or for a decoder, and never
// allocates. It gives silence until SetDevice(true).
func (m *Mixer) Mix(out []float32) {
	clear(out)
	if m == nil || !m.rendering.TryLock() {
		return
	}
	defer m.rendering.Unlock()
	// m.device changes only under both locks.
	for m.device && len(out) >= 2 {
		block := out[:min(len(out)&^1, 2*blockFrames)]
		if m.mu.TryLock() { // or else the news waits for the next block
			m.pickUp()
			m.mu.Unlock()
		}
		m.out.mix(block, false)
		out = out[len(block):]
	}
}

// record mixes in virtual time.
func (m *Mixer) record(frames int64, capture func([]float32)) {
	for ; frames > 0; frames -= blockFrames {
		block := m.captured[:2*min(frames, blockFrames)]
		clear(block)
		m.rendering.Lock()
		m.locked(m.pickUp)
		m.out.mix(block, true)
		m.rendering.Unlock()
		capture(block)
	}
}

// pickUp brings the output up to date with the game's side, under both locks.
func (m *Mixer) pickUp() {
	m.out.master.follow(float32(m.volume))
	for i := range m.slots {
		s, c, tail := &m.slots[i], &m.out.channels[2*i], &m.out.channels[2*i+1]
		if s.cued || m.silent {
			if c.sound != nil {
				c.held, c.stopping = true, true
				if tail.sound != nil { // to cut that short would click
					continue
				}
				*tail, *c = *c, channel{}
			}
			if !m.silent && (s.busy || !s.stopping && m.clock-s.endedAt < staleFrames) {
				c.begin(s, float32(m.faders[s.fader].volume))
			}
			s.uncue()
		}
		if c.sound != nil {
			c.update(s, float32(m.faders[s.fader].volume), m.paused)
		}
	}
}

// mix adds every channel to a silent block.
func (o *output) mix(block []float32, wait bool) {
	for i := range o.channels {
		if c := &o.channels[i]; c.sound != nil {
			c.mix(block, &o.scratch, wait)
		}
	}
	var peak uint32 // magnitudes are in the same order as their bits
	for i := 0; i+1 < len(block); i += 2 {
		gain := o.master.next()
		left, right := block[i]*gain, block[i+1]*gain
		block[i], block[i+1] = left, right
		peak = max(peak, math.Float32bits(left)<<1, math.Float32bits(right)<<1)
	}
	o.limiter.apply(block, math.Float32frombits(peak>>1))
}

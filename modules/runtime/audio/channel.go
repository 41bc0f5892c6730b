package audio

import "math"

// endless is the number of frames left in a loop, or in a stream whose end is
// not in sight.
const endless = math.MaxInt64

// channel is a voice as the output plays it.
type channel struct {
	sound    *Sound // nil when idle
	feed     *feed
	position int64
	loop     bool
	held     bool // paused, or making way for the next voice
	stopping bool

	gain        ramp
	gate        ramp // opens at the start; closes for a pause or a dry stream
	left, right ramp
}

// begin takes over a slot's cue, and its feed.
func (c *channel) begin(s *slot) {
	*c = channel{sound: s.sound, feed: s.feed, position: s.cueAt, loop: s.loop, gain: ramp{target: s.cueGain}}
	c.left.target, c.right.target = balance(s.pan)
	s.feed = nil
}

func (c *channel) update(s *slot, paused bool) {
	c.held, c.stopping = paused || s.paused, s.stopping && (!s.busy || !paused && !s.paused)
	left, right := balance(s.pan)
	c.left.follow(left)
	c.right.follow(right)
	if s.faded {
		c.gain.to(s.gain.target, s.fadeTakes)
		s.faded = false
	}
}

func balance(pan float32) (left, right float32) { return min(1-pan, 1), min(1+pan, 1) }

func (c *channel) end() {
	c.feed.stop()
	*c = channel{}
}

// mix adds the channel to a block. With wait, a stream is never short of data.
func (c *channel) mix(block, scratch []float32, wait bool) {
	frames := int64(len(block) / 2)
	open, remaining := !c.held, c.sound.frames-c.position
	switch {
	case c.feed != nil:
		// The margin is what closing the gate will use if the feed runs dry.
		ready, final := c.feed.ready(frames+rampFrames, wait)
		remaining = ready
		if !final {
			open, remaining = open && ready >= frames+rampFrames, endless
		}
	case c.loop:
		remaining = endless
	}
	if open {
		c.gate.follow(1)
	} else {
		c.gate.follow(0)
		frames = min(frames, c.gate.left)
	}
	for frames = min(frames, remaining); frames > 0; {
		source := c.take(frames, scratch)
		c.add(block, source, remaining)
		block = block[len(source):]
		frames -= int64(len(source) / 2)
		remaining -= int64(len(source) / 2)
	}
	if remaining == 0 || c.stopping && (c.gain.left == 0 && c.gain.target == 0 || !open && c.gate.left == 0) {
		c.end()
	}
}

// take consumes up to the given number of frames.
func (c *channel) take(frames int64, scratch []float32) []float32 {
	if c.feed != nil {
		return c.feed.take(scratch[:2*frames])
	}
	from, to := c.position, min(c.position+frames, c.sound.frames)
	c.position = to % c.sound.frames
	return c.sound.samples[2*from : 2*to]
}

// add mixes source, which starts remaining frames before the sound's end.
func (c *channel) add(block, source []float32, remaining int64) {
	block = block[:len(source)]
	i := 0
	moving := max(c.gain.left, c.gate.left, c.left.left, c.right.left)
	if remaining-int64(len(source)/2) < rampFrames {
		moving = endless
	}
	for ; moving > 0 && i+1 < len(source); i, moving, remaining = i+2, moving-1, remaining-1 {
		gain := c.gain.next() * c.gate.next()
		if remaining < rampFrames {
			gain *= float32(remaining) / rampFrames
		}
		block[i] += float32(source[i] * (gain * c.left.next()))
		block[i+1] += float32(source[i+1] * (gain * c.right.next()))
	}
	gain := c.gain.target * c.gate.target
	left, right := gain*c.left.target, gain*c.right.target
	for ; i < len(source)-1; i += 2 {
		block[i] += float32(source[i] * left)
		block[i+1] += float32(source[i+1] * right)
	}
}

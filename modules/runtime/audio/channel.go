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
	fresh    bool // it is at the sound's first frame

	step, fraction int64      // its pitch, and how far it is past position
	before         [2]float32 // the frame before position
	release        int64      // the frames of the fade at the sound's end; 0 until that is near

	gain        ramp
	gate        ramp // opens at the start; closes for a pause or a dry stream
	left, right ramp
}

// scratch is the memory in which channels work.
type scratch struct {
	source [2 * (1 + MaxPitch*blockFrames + lookAhead)]float32
	out    [2 * blockFrames]float32
}

// begin takes over a slot's cue, and its feed.
func (c *channel) begin(s *slot, busVolume float32) {
	*c = channel{sound: s.sound, feed: s.feed, position: s.cueAt, fresh: s.cueAt == 0, loop: s.loop, gain: ramp{target: s.cueGain}}
	c.left.target, c.right.target = s.balance(busVolume)
	s.feed = nil
}

func (c *channel) update(s *slot, busVolume float32, paused bool) {
	c.held = paused || s.still()
	c.stopping, c.step = s.stopping && (!s.busy || !c.held), int64(s.step)
	left, right := s.balance(busVolume)
	c.left.follow(left)
	c.right.follow(right)
	if s.faded {
		c.gain.to(s.gain.target, s.fadeTakes, s.gain.bend != 0)
		s.faded = false
	}
}

func (s *slot) balance(busVolume float32) (left, right float32) {
	volume := busVolume * s.sound.volume
	if s.pan > 0 {
		return volume * (1 - s.pan), volume
	}
	return volume, volume * (1 + s.pan)
}

func (c *channel) end() {
	c.feed.stop()
	*c = channel{}
}

// mix adds the channel to a block. With wait, a stream is never short of data.
func (c *channel) mix(block []float32, work *scratch, wait bool) {
	frames := int64(len(block) / 2)
	open, stock := !c.held, c.sound.frames-c.position
	switch {
	case c.feed != nil:
		// The margin is what closing the gate will use if the feed runs dry.
		want := (frames+rampFrames)*max(c.step, unit)/unit + 1 + lookAhead
		ready, final := c.feed.ready(want, wait)
		if stock = ready; !final {
			open, stock = open && ready >= want, endless
		}
	case c.loop:
		stock = endless
	}
	remaining := stock // at the channel's pitch
	if stock != endless {
		remaining = max(stock*unit-c.fraction+c.step-1, 0) / c.step
	}
	if remaining > 0 && (c.fresh && open || c.release == 0 && remaining < frames+rampFrames) {
		c.measureEnds(open, stock, remaining < frames+rampFrames, work)
	}
	if open {
		c.gate.follow(1)
	} else {
		c.gate.follow(0)
		frames = min(frames, c.gate.left)
	}
	for frames = min(frames, remaining); frames > 0; {
		source := c.take(frames, work)
		c.add(block, source, remaining)
		block = block[len(source):]
		frames -= int64(len(source) / 2)
		remaining -= int64(len(source) / 2)
	}
	if remaining == 0 || c.stopping && (c.gain.left == 0 && c.gain.target == 0 || !open && c.gate.left == 0) {
		c.end()
	}
}

// measureEnds chooses the fades at the sound's start and, if it is ending, its end.
func (c *channel) measureEnds(open bool, stock int64, ending bool, work *scratch) {
	near := work.source[:2*min(stock, rampFrames)]
	if c.fresh && open {
		c.peek(near, 0)
		attack := edgeFrames(near, near)
		c.fresh, c.gate = false, ramp{target: 1, slope: 1 / float32(max(attack, 1)), left: attack}
	}
	if ending {
		c.peek(near, stock-int64(len(near)/2))
		c.release = max(edgeFrames(near[len(near)-2:], near), 1)
	}
}

// take consumes and returns up to the given number of frames, at the channel's pitch.
func (c *channel) take(frames int64, work *scratch) (out []float32) {
	if c.step != unit || c.fraction != 0 {
		travel := c.fraction + frames*c.step
		source := work.source[:2*(1+travel/unit+lookAhead)]
		copy(source, c.before[:])
		c.peek(source[2:], 0)
		out = work.out[:2*frames]
		resample(out, source, c.fraction, c.step)
		c.fraction = travel % unit
		c.consume(source[:2*(1+travel/unit)], travel/unit)
		return out
	}
	if c.feed != nil {
		out = work.out[:2*frames]
		c.feed.peek(out, 0)
	} else {
		out = c.run(c.position, frames)
	}
	c.consume(out, int64(len(out)/2))
	return out
}

// run returns up to the given number of frames of a sound in memory, as far as they
// follow one another.
func (c *channel) run(from, frames int64) []float32 {
	end := c.sound.frames
	if c.loop {
		end = c.sound.loopEnd
	}
	return c.sound.samples[2*min(from, end) : 2*min(from+frames, end)]
}

// peek fills samples with what lies ahead by the given number of frames, and with
// silence beyond the end.
func (c *channel) peek(samples []float32, ahead int64) {
	if c.feed != nil {
		c.feed.peek(samples, ahead)
		return
	}
	for at := c.position + ahead; len(samples) > 0; {
		if c.loop {
			at = c.sound.wrap(at)
		}
		n := copy(samples, c.run(at, int64(len(samples)/2)))
		if n == 0 {
			clear(samples)
			return
		}
		samples, at = samples[n:], at+int64(n/2)
	}
}

// consume moves on by some frames, the last of which ends passed.
func (c *channel) consume(passed []float32, frames int64) {
	c.before = [2]float32(passed[len(passed)-2:])
	if c.position += frames; c.feed != nil {
		c.feed.consume(frames)
	} else if c.loop {
		c.position = c.sound.wrap(c.position)
	}
}

// add mixes source, which starts remaining frames before the sound's end.
func (c *channel) add(block, source []float32, remaining int64) {
	block = block[:len(source)]
	i := 0
	moving := max(c.gain.left, c.gate.left, c.left.left, c.right.left)
	if remaining-int64(len(source)/2) < c.release {
		moving = endless
	}
	for ; moving > 0 && i+1 < len(source); i, moving, remaining = i+2, moving-1, remaining-1 {
		gain := c.gain.next() * c.gate.next()
		if remaining < c.release {
			gain *= float32(remaining) / float32(c.release)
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

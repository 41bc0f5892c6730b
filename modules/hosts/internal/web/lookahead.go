package web

import "github.com/hosanna-go/hosanna/modules/runtime/audio"

// Times on an audio device's clock, in frames.
const (
	// minLead covers a frame of 50 ms that comes without warning.
	minLead = audio.SampleRate * 60 / 1000
	// MaxLead is the most delay that is accepted for the sake of slow frames.
	MaxLead = audio.SampleRate * 300 / 1000
	// margin is how early a block must be queued, since the clock that a page
	// reads is behind the thread that plays.
	margin = audio.SampleRate * 20 / 1000
	// memory is how long a slow frame takes to be forgotten, by a factor of e.
	memory = audio.SampleRate * 8
)

// Lookahead decides how much sound a frame queues: enough to last through twice
// the longest recent wait for a frame. That is measured on the device's clock,
// so it covers a device that takes its samples in large gulps too.
type Lookahead struct {
	now, end int64   // the clock when last read, and where the queue ends
	longest  float64 // recent step of the clock
}

// Advance takes the device's clock, once in each frame. It reports whether the
// queue has run dry, so that the next block follows a silence.
func (l *Lookahead) Advance(now int64) (dry bool) {
	step := float64(now - l.now)
	l.now = now
	l.longest *= max(1-step/memory, 0)
	// No lead would have covered a longer stall, so it is no reason for more delay.
	if step < MaxLead {
		l.longest = max(l.longest, step)
	}
	if dry = l.end <= now; dry {
		l.end = now + margin
	}
	return dry
}

// Short reports whether the queue needs another block.
func (l *Lookahead) Short() bool {
	return l.end < l.now+min(max(2*int64(l.longest)+margin, minLead), MaxLead)
}

// Add returns the time at which a block of so many frames must start.
func (l *Lookahead) Add(frames int) (start int64) {
	start = l.end
	l.end += int64(frames)
	return start
}

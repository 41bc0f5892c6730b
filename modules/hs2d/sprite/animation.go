package sprite

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// Mode says what an animation does after its last frame.
type Mode uint8

const (
	// Loop starts again.
	Loop Mode = iota
	// Once stays on the last frame.
	Once
	// PingPong runs back to the first frame, and so on.
	PingPong
)

// Animation is a series of frames in time. It never changes, so any number of
// sprites share it.
type Animation struct {
	frames []*Frame `snapshot:"shallow"`
	each   time.Duration
	once   bool
}

// NewAnimation returns the animation that shows each frame for the same time.
// To hold a frame for longer, list it again.
func NewAnimation(mode Mode, each time.Duration, frames ...*Frame) (*Animation, error) {
	switch {
	case mode > PingPong:
		return nil, fmt.Errorf("sprite: the animation's mode is %d; it must be Loop, Once or PingPong", mode)
	case each <= 0 || each > time.Hour:
		return nil, fmt.Errorf("sprite: the time for each frame is %v; it must be above 0 and at most 1h", each)
	case len(frames) == 0 || slices.Contains(frames, nil):
		return nil, errors.New("sprite: an animation needs at least one frame, and none may be nil")
	}
	a := &Animation{frames: slices.Clone(frames), each: each, once: mode == Once}
	if mode == PingPong {
		for i := len(frames) - 2; i > 0; i-- {
			a.frames = append(a.frames, frames[i])
		}
	}
	return a, nil
}

// Animation is [NewAnimation] for the sheet's frames with the given numbers or,
// with no numbers, for all of them.
func (s *Sheet) Animation(mode Mode, each time.Duration, numbers ...int) (*Animation, error) {
	var frames []*Frame
	for _, n := range numbers {
		if n < 0 || n >= s.Len() {
			return nil, fmt.Errorf("sprite: the animation names frame %d; the sheet has 0 to %d", n, s.Len()-1)
		}
		frames = append(frames, s.Frame(n))
	}
	if len(numbers) == 0 {
		frames = s.Frames()
	}
	return NewAnimation(mode, each, frames...)
}

// Duration returns the time of one run, or of one trip there and back.
func (a *Animation) Duration() time.Duration { return a.each * time.Duration(len(a.frames)) }

// At returns the frame that shows at a time since the start.
func (a *Animation) At(elapsed time.Duration) *Frame {
	i, n := max(elapsed, 0)/a.each, time.Duration(len(a.frames))
	if a.once {
		return a.frames[min(i, n-1)]
	}
	return a.frames[i%n]
}

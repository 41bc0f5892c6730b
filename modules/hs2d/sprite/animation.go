package sprite

import (
	"errors"
	"fmt"
	"math"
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

// Cel is one frame of a [Clip].
type Cel struct {
	Frame    *Frame
	Duration time.Duration // above 0 and at most an hour
	// Events are raised each time that a sprite reaches the cel. See [Sprite.Events].
	Events []string
}

// Clip describes an animation whose frames each have their own duration and events.
type Clip struct {
	Cels []Cel
	Mode Mode
	// Repeat, if above zero, ends the animation after that many passes over the cels.
	// For PingPong, the way there is one pass and the way back another.
	Repeat int
}

// Animation is a timed sequence of frames. It never changes, so any number of sprites
// can share it.
type Animation struct {
	// A beat is one showing of a cel. Beats are counted from the start, through every cycle.
	cycle  []beat        `snapshot:"shallow"`
	each   time.Duration // of every beat, or 0 if they differ
	beats  int64         // in all, or 0 for ever
	length time.Duration // of all the beats, or of one cycle of those that go on for ever
	cels   int
	raises bool
}

type beat struct {
	frame  *Frame
	end    time.Duration // from the start of the cycle
	events []string
}

// Animation returns the animation that c describes. It keeps none of c's slices.
func (c Clip) Animation() (*Animation, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	n, passes := len(c.Cels), int64(c.Repeat)
	if c.Mode == Once {
		passes = max(passes, 1)
	}
	a := &Animation{cels: n, each: c.Cels[0].Duration, beats: passes * int64(n)}
	if c.Mode == PingPong && n > 1 {
		a.beats -= max(passes-1, 0) // the cel at which it turns shows once
		n += n - 2
	}
	a.cycle = make([]beat, n)
	for i := range a.cycle {
		cel := &c.Cels[a.celOf(i)]
		a.length += cel.Duration
		a.cycle[i] = beat{cel.Frame, a.length, slices.Clone(cel.Events)}
		a.raises = a.raises || len(cel.Events) > 0
		if cel.Duration != a.each {
			a.each = 0
		}
	}
	if a.beats > 0 {
		cycles, last := (a.beats-1)/int64(n), (a.beats-1)%int64(n)
		if cycles >= math.MaxInt64/int64(a.length) {
			return nil, fmt.Errorf("sprite: Repeat is %d, which makes the animation longer than a time.Duration", c.Repeat)
		}
		a.length = time.Duration(cycles)*a.length + a.cycle[last].end
	}
	return a, nil
}

func (c Clip) check() error {
	switch {
	case c.Mode > PingPong:
		return fmt.Errorf("sprite: the animation's mode is %d; it must be Loop, Once or PingPong", c.Mode)
	case c.Repeat < 0 || c.Repeat > math.MaxInt32:
		return fmt.Errorf("sprite: Repeat is %d; it must be from 0 to %d", c.Repeat, math.MaxInt32)
	case len(c.Cels) == 0 || slices.ContainsFunc(c.Cels, func(cel Cel) bool { return cel.Frame == nil }):
		return errors.New("sprite: an animation needs at least one frame, and none may be nil")
	case len(c.Cels) > MaxSheetFrames:
		return fmt.Errorf("sprite: the animation has %d frames; it can have at most %d", len(c.Cels), MaxSheetFrames)
	}
	for i, cel := range c.Cels {
		if cel.Duration <= 0 || cel.Duration > time.Hour {
			return fmt.Errorf("sprite: the time for frame %d is %v; it must be above 0 and at most 1h", i, cel.Duration)
		}
	}
	return nil
}

// NewAnimation returns the animation that shows each frame for the same time.
// A [Clip] gives each its own.
func NewAnimation(mode Mode, each time.Duration, frames ...*Frame) (*Animation, error) {
	cels := make([]Cel, len(frames))
	for i, frame := range frames {
		cels[i] = Cel{Frame: frame, Duration: each}
	}
	return Clip{Cels: cels, Mode: mode}.Animation()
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

// Duration returns the time from start to end. For an animation that loops for ever, it
// returns the length of one cycle, which for [PingPong] is there and back.
func (a *Animation) Duration() time.Duration { return a.length }

// Frames returns the frames that the animation was made from, in a new slice: for a
// particle effect, say.
func (a *Animation) Frames() []*Frame {
	frames := make([]*Frame, a.cels)
	for i := range frames {
		frames[i] = a.cycle[i].frame
	}
	return frames
}

// At returns the frame that shows at a time since the start.
func (a *Animation) At(elapsed time.Duration) *Frame {
	return a.cycle[a.place(a.beatAt(max(elapsed, 0)))].frame
}

// beatAt returns the beat at a time, which is -1 before the start.
func (a *Animation) beatAt(elapsed time.Duration) int64 {
	switch {
	case elapsed < 0:
		return -1
	case a.over(elapsed):
		return a.beats - 1
	case a.each > 0:
		return int64(elapsed / a.each)
	}
	period := a.cycle[len(a.cycle)-1].end
	into, low, high := elapsed%period, 0, len(a.cycle)-1
	for low < high {
		if middle := (low + high) / 2; a.cycle[middle].end > into {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return int64(elapsed/period)*int64(len(a.cycle)) + int64(low)
}

func (a *Animation) over(elapsed time.Duration) bool { return a.beats > 0 && elapsed >= a.length }

// place returns where a beat is in the cycle.
func (a *Animation) place(beat int64) int { return int(beat % int64(len(a.cycle))) }

// celOf returns the cel at a place in the cycle, which past the last is on the way back.
func (a *Animation) celOf(place int) int { return min(place, 2*a.cels-2-place) }

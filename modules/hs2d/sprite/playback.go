package sprite

import (
	"iter"
	"math"
	"time"
)

// passage is the beats of an animation that a sprite has reached in one step.
type passage struct {
	animation    *Animation // nil if there are none, or it has no events
	first, count int32      // first is a place in the cycle
}

// Play starts an animation unless it is the current one, so it can be called in
// every step. Nil stops on the current frame.
func (s *Sprite) Play(a *Animation) {
	if s.Animation != a {
		s.Animation = a
		s.Seek(0)
	}
}

// Seek moves to a time in the current animation; zero restarts it. The frames that
// it jumps over raise no events.
func (s *Sprite) Seek(elapsed time.Duration) {
	s.playing, s.elapsed, s.sought = s.Animation, elapsed, true
	if s.Animation != nil {
		s.Frame = s.Animation.At(elapsed)
	}
}

// Elapsed returns the time since the current animation started. To switch between two
// walk cycles in mid-stride, read it before [Sprite.Play] and pass it to [Sprite.Seek]
// afterwards.
func (s *Sprite) Elapsed() time.Duration {
	if s.playing != s.Animation {
		return 0
	}
	return s.elapsed
}

// Finished reports whether the current animation has reached its end. The sprite then
// stays on the last frame. It is never true of one that loops for ever.
func (s *Sprite) Finished() bool { return s.Animation != nil && s.Animation.over(s.Elapsed()) }

// FrameIndex returns the index of the current frame in the animation, or 0 if there is
// no animation. It counts down during the return pass of a [PingPong].
func (s *Sprite) FrameIndex() int {
	a := s.Animation
	if a == nil {
		return 0
	}
	return a.celOf(a.place(a.beatAt(max(s.Elapsed(), 0))))
}

// Events yields, in order, the events of the frames that the animation reached at the
// start of this step, including frames too short to be shown. Playing another animation
// does not change them; the events of its first frame come in the next step.
func (s *Sprite) Events() iter.Seq[string] {
	return func(yield func(string) bool) {
		p := s.passed
		for i := range int64(p.count) {
			for _, name := range p.animation.cycle[p.animation.place(int64(p.first)+i)].events {
				if !yield(name) {
					return
				}
			}
		}
	}
}

// Raised reports whether an event is among this step's [Sprite.Events].
func (s *Sprite) Raised(event string) bool {
	for name := range s.Events() {
		if name == event {
			return true
		}
	}
	return false
}

func (s *Sprite) animate(delta time.Duration) {
	a, from := s.Animation, s.Elapsed()
	to := from + delta
	if s.sought || s.playing != a {
		from-- // so that a frame which starts just there is reached
	}
	s.playing, s.elapsed, s.sought = a, to, false
	if s.passed.count != 0 {
		s.passed = passage{}
	}
	if a == nil {
		return
	}
	now := a.beatAt(to)
	s.Frame = a.cycle[a.place(max(now, 0))].frame
	if a.raises {
		if before := a.beatAt(from); now > before {
			s.passed = passage{a, int32(a.place(before + 1)), int32(min(now-before, math.MaxInt32))}
		}
	}
}

// cue shows the frame of a new sprite's animation.
func (s *Sprite) cue() {
	s.passed = passage{}
	s.Seek(s.Elapsed())
}

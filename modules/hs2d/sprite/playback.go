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

// Elapsed returns the time since the current animation started. Give it to [Sprite.Seek]
// after [Sprite.Play] to keep the stride when a walk changes its direction.
func (s *Sprite) Elapsed() time.Duration {
	if s.playing != s.Animation {
		return 0
	}
	return s.elapsed
}

// Finished reports whether an animation that has an end has run to it.
func (s *Sprite) Finished() bool { return s.Animation != nil && s.Animation.over(s.Elapsed()) }

// FrameIndex returns which of the animation's frames shows, counted from 0. It counts
// down on the way back of a [PingPong], and is 0 with no animation.
func (s *Sprite) FrameIndex() int {
	a := s.Animation
	if a == nil {
		return 0
	}
	return a.celOf(a.place(a.beatAt(max(s.Elapsed(), 0))))
}

// Events yields, in order, the events of every frame that the sprite's animation reached
// when this step began, including frames too brief to be shown. They stay the same all
// through the step, even if it plays another animation. The events of that one's first
// frame come in the next step.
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

// animated reports whether animate has anything to do.
func (s *Sprite) animated() bool { return s.Animation != nil || s.passed.count != 0 }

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

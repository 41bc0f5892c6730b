// Package tween moves numbers, points and colours to new values over time.
//
// A [Set] has room for a fixed number of tweens. Starting and cancelling one
// take constant time, a step visits each once, and nothing allocates. A function
// literal that captures variables does, though: make it once and keep it.
package tween

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Forever is the Options.Repeat of a tween that runs until it is cancelled.
const Forever = -1

// Options says how a tween runs.
type Options struct {
	// Duration is the time of one run. With none, the tween jumps to its end.
	Duration time.Duration
	// Delay comes before the first run. The starting value is read after it, so
	// tweens of one value can be lined up one behind another.
	Delay time.Duration
	// Ease shapes each run. Nil is Linear.
	Ease Ease
	// Repeat is the number of runs after the first, or Forever.
	Repeat int
	// Yoyo makes every second run go backwards: with a Repeat of 1, there and back.
	Yoyo bool
	// Done, unless nil, is called when the last run ends, and not on a cancel.
	Done func()
}

// Owner is a store whose values can be freed, such as a [pool.Pool] or a sprite set.
type Owner interface {
	LifeOf(pointer any) (pool.Life, bool)
}

// Set runs tweens. Its methods that start one return the zero handle if the set
// is full or the target is nil.
type Set struct {
	tweens *pool.Pool[tween]
	owners []Owner
	waking []pool.Handle // whose delay ends in this step
}

type tween struct {
	Options
	target             any // *float64, *geom.Vec, *gfx.Color, *gfx.Tint or func(float64)
	life               pool.Life
	from, to           geom.Vec
	fromColor, toColor gfx.Color
	elapsed            time.Duration
	started            bool
}

// NewSet returns a set with room for capacity tweens at a time.
func NewSet(capacity int) (*Set, error) {
	tweens, err := pool.New[tween]("tweens", capacity)
	if err != nil {
		return nil, err
	}
	return &Set{tweens: tweens, waking: make([]pool.Handle, 0, capacity)}, nil
}

// Guard cancels any later tween of a field of one of owner's values when that
// value is freed, so that it cannot move whatever takes the slot next.
func (s *Set) Guard(owner Owner) { s.owners = append(s.owners, owner) }

// Float moves a number.
func (s *Set) Float(target *float64, to float64, opts Options) pool.Handle {
	return s.start(target != nil, tween{Options: opts, target: target, to: geom.V(to, 0)})
}

// Vec moves a point.
func (s *Set) Vec(target *geom.Vec, to geom.Vec, opts Options) pool.Handle {
	return s.start(target != nil, tween{Options: opts, target: target, to: to})
}

// Color changes a colour.
func (s *Set) Color(target *gfx.Color, to gfx.Color, opts Options) pool.Handle {
	return s.start(target != nil, tween{Options: opts, target: target, toColor: to})
}

// Tint changes a tint, such as a sprite's.
func (s *Set) Tint(target *gfx.Tint, to gfx.Color, opts Options) pool.Handle {
	return s.start(target != nil, tween{Options: opts, target: target, toColor: to})
}

// Func calls fn in each step with the eased fraction of the way, ending on 1.
func (s *Set) Func(fn func(t float64), opts Options) pool.Handle {
	return s.start(fn != nil, tween{Options: opts, target: fn})
}

func (s *Set) start(hasTarget bool, t tween) pool.Handle {
	if !hasTarget {
		return 0
	}
	for _, owner := range s.owners {
		if life, ok := owner.LifeOf(t.target); ok {
			t.life = life
			break
		}
	}
	t.elapsed = -max(t.Delay, 0)
	h, _ := s.tweens.Add(t)
	return h
}

// Running reports whether a tween has yet to end.
func (s *Set) Running(h pool.Handle) bool { return s.tweens.Alive(h) && !s.tweens.Get(h).life.Over() }

// Cancel stops a tween where it is, and reports false if it had already ended.
func (s *Set) Cancel(h pool.Handle) bool { return s.Running(h) && s.tweens.Free(h) }

// Clear cancels every tween.
func (s *Set) Clear() { s.tweens.Clear() }

// Len returns the number of tweens.
func (s *Set) Len() int { return s.tweens.Len() }

// Gauge returns the set's counts, refusals among them.
func (s *Set) Gauge() *pool.Gauge { return s.tweens.Gauge() }

// Step moves every tween on. One that a callback starts waits for the next step.
func (s *Set) Step(delta time.Duration) {
	delta = max(delta, 0)
	for h, t := range s.tweens.All() {
		if t.life.Over() {
			s.tweens.Free(h)
		} else if t.elapsed += delta; t.started || t.elapsed > 0 && t.Delay <= 0 {
			s.advance(h, t)
		} else if t.elapsed > 0 {
			s.waking = append(s.waking, h)
		}
	}
	// These go last, to start from the final value of a tween that has just ended.
	for _, h := range s.waking {
		if s.Running(h) {
			s.advance(h, s.tweens.Get(h))
		}
	}
	s.waking = s.waking[:0]
}

func (s *Set) advance(h pool.Handle, t *tween) {
	if !t.started {
		t.begin()
	}
	fraction, last := t.progress()
	done := t.Done
	t.apply(fraction)
	if last && s.tweens.Alive(h) && s.tweens.Free(h) && done != nil {
		done()
	}
}

func (t *tween) begin() {
	t.started = true
	switch target := t.target.(type) {
	case *float64:
		t.from.X = *target
	case *geom.Vec:
		t.from = *target
	case *gfx.Color:
		t.fromColor = *target
	case *gfx.Tint:
		t.fromColor = target.Color()
	}
}

// progress returns the eased fraction of the way, and whether the tween is over.
func (t *tween) progress() (fraction float64, last bool) {
	run, into := time.Duration(0), t.elapsed
	if t.Duration > 0 && into >= t.Duration {
		run, into = into/t.Duration, into%t.Duration
	}
	if t.Duration <= 0 || t.Repeat >= 0 && run > time.Duration(t.Repeat) {
		if t.Yoyo && t.Repeat%2 == 1 {
			return 0, true
		}
		return 1, true
	}
	if t.Yoyo && run%2 == 1 {
		into = t.Duration - into
	}
	fraction = float64(into) / float64(t.Duration)
	if t.Ease != nil {
		fraction = t.Ease(fraction)
	}
	return fraction, false
}

func (t *tween) apply(fraction float64) {
	value := t.to // exactly, where a blend could be off by a bit
	if fraction != 1 {
		value = t.from.Lerp(t.to, fraction)
	}
	switch target := t.target.(type) {
	case *float64:
		*target = value.X
	case *geom.Vec:
		*target = value
	case *gfx.Color:
		*target = t.fromColor.Lerp(t.toColor, fraction)
	case *gfx.Tint:
		*target = t.fromColor.Lerp(t.toColor, fraction).Tint()
	case func(float64):
		target(fraction)
	}
}

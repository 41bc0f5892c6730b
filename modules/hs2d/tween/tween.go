// Package tween moves numbers, points and colours to new values over time.
//
// Starting and cancelling a tween take constant time, and a step takes time in
// proportion to the number of tweens. A [Set] allocates only when it grows. A function
// literal that captures variables also allocates, so create callbacks once and reuse
// them.
package tween

import (
	"iter"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// Forever is the Options.Repeat of a tween that runs until it is cancelled.
const Forever = -1

// Options says how a tween runs.
type Options struct {
	// Duration is the length of one run. At zero the tween jumps to its end.
	Duration time.Duration
	// Delay is the wait before the first run. The starting value is read after it, so
	// delays can sequence several tweens of one value.
	Delay time.Duration
	// Ease shapes each run. Nil is Linear.
	Ease Ease
	// Repeat is the number of runs after the first, or Forever.
	Repeat int
	// Yoyo makes every second run go backwards: with a Repeat of 1, there and back.
	Yoyo bool
	// Done, unless nil, is called when the last run ends, but not if the tween is
	// cancelled. A tween started from Done begins at the exact instant when this one
	// ended, so chains do not drift.
	Done func()
	// While cancels the tween when that life ends. Pass an actor's Life if a Func or
	// Done callback uses the actor. A tween of one of the actor's own fields does not
	// need it.
	While pool.Life
}

// Set runs tweens. The methods that start one return the zero handle if the set is full
// or the target is nil.
//
// When a tween begins, after its Delay, it cancels any other tween of the same value. If
// a tween of one coordinate takes over from a tween of the whole point, that one
// continues with the other coordinate.
type Set struct {
	tweens *pool.Pool[tween]
	owners pool.Owners   `snapshot:"shallow"`
	fresh  []pool.Handle // those that begin with the next step
	movers []mover       // by slot, and quicker to go through than the tweens
	// carry is, during a Done, the time from that tween's end to the step's.
	carry time.Duration
	// step is set with the first tween, so that a game with none does not link it.
	step func(*Set, time.Duration)

	waking  []pool.Handle `snapshot:"-"` // those that begin part of the way through this step
	claims  []claim       `snapshot:"-"`
	claimed sieve         `snapshot:"-"`
}

type tween struct {
	Options
	target             any // *float64, *geom.Vec, *gfx.Color, *gfx.Tint or func(float64)
	life               pool.Life
	from, to           geom.Vec
	fromColor, toColor gfx.Color
	elapsed            time.Duration
	address            uintptr // of the target, as span gives it
	parts              uint8
	started            bool
	beaten             bool    // it has lost its whole target before it could begin
	lost               [2]bool // the parts of the target that another has taken over
}

// NewSet returns a set with room for capacity tweens at a time or, for a capacity
// of 0, one that grows as a pool does.
func NewSet(capacity int) (*Set, error) {
	tweens, err := pool.New[tween]("tweens", capacity)
	if err != nil {
		return nil, err
	}
	s := &Set{tweens: tweens}
	s.makeRoom()
	return s, nil
}

func (s *Set) makeRoom() {
	if n := 2 * s.Gauge().Room(); n > min(cap(s.fresh), cap(s.claims), 2*cap(s.movers)) {
		s.fresh, s.waking, s.claims = pool.Fit(s.fresh, n), pool.Fit(s.waking, n), pool.Fit(s.claims, n)
		s.movers = pool.Fit(s.movers, n/2)
	}
}

// Guard makes later tweens of a field of one of owner's values end when that value is
// freed, so that they cannot change the value that reuses its memory. A level calls it
// for its own pools.
func (s *Set) Guard(owner pool.Owner) { s.owners = append(s.owners, owner) }

// Float starts a tween that changes *target to a number.
func (s *Set) Float(target *float64, to float64, opts Options) pool.Handle {
	return s.start(target != nil, tween{Options: opts, target: target, to: geom.V(to, 0)})
}

// Vec starts a tween that moves *target to a point.
func (s *Set) Vec(target *geom.Vec, to geom.Vec, opts Options) pool.Handle {
	return s.start(target != nil, tween{Options: opts, target: target, to: to})
}

// Color starts a tween that changes *target to a colour.
func (s *Set) Color(target *gfx.Color, to gfx.Color, opts Options) pool.Handle {
	return s.start(target != nil, tween{Options: opts, target: target, toColor: to})
}

// Tint starts a tween that changes a tint, such as a sprite's, to that of a colour.
func (s *Set) Tint(target *gfx.Tint, to gfx.Color, opts Options) pool.Handle {
	return s.start(target != nil, tween{Options: opts, target: target, toColor: to})
}

// Func starts a tween that calls fn in each step with the eased progress, from 0 to 1.
func (s *Set) Func(fn func(t float64), opts Options) pool.Handle {
	return s.start(fn != nil, tween{Options: opts, target: fn})
}

func (s *Set) start(hasTarget bool, t tween) pool.Handle {
	if !hasTarget {
		return 0
	}
	s.step = (*Set).stepAll
	t.life, _ = s.owners.LifeOf(t.target)
	t.elapsed = s.carry - max(t.Delay, 0)
	t.address, t.parts = span(t.target)
	h, added := s.tweens.Add(t)
	if added == nil {
		return 0
	}
	s.makeRoom()
	s.movers = s.movers[:max(len(s.movers), h.Index()+1)]
	s.movers[h.Index()] = mover{t.address, h}
	if t.elapsed > 0 {
		s.waking = append(s.waking, h)
	} else if t.Delay <= 0 {
		if len(s.fresh) >= 2*s.Gauge().Room() {
			s.fresh = slices.DeleteFunc(s.fresh, func(h pool.Handle) bool { return !s.tweens.Alive(h) })
		}
		s.fresh = append(s.fresh, h)
	}
	return h
}

// Running reports whether a tween has yet to end.
func (s *Set) Running(h pool.Handle) bool {
	t := s.tweens.Find(h)
	return t != nil && !t.orphaned()
}

// State describes a running tween, as [Set.All] yields it.
type State struct {
	Elapsed  time.Duration // since it began; negative during its Delay
	Duration time.Duration
	To       geom.Vec // X alone for a number
	ToColor  gfx.Color
}

// All yields every tween that is running.
func (s *Set) All() iter.Seq2[pool.Handle, State] {
	return func(yield func(pool.Handle, State) bool) {
		for h, t := range s.tweens.All() {
			if !t.orphaned() && !yield(h, State{t.elapsed, t.Duration, t.to, t.toColor}) {
				return
			}
		}
	}
}

// Cancel stops a tween where it is, and reports false if it had already ended.
func (s *Set) Cancel(h pool.Handle) bool { return s.Running(h) && s.tweens.Free(h) }

// Clear cancels every tween.
func (s *Set) Clear() { s.tweens.Clear() }

// Len returns the number of tweens.
func (s *Set) Len() int { return s.tweens.Len() }

// Gauge returns the set's usage counts, including refusals.
func (s *Set) Gauge() *pool.Gauge { return s.tweens.Gauge() }

// orphaned reports whether what t moves, or belongs to, is no more.
func (t *tween) orphaned() bool { return t.life.Gone() || t.While.Over() }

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

// position returns how far along its way the tween is, in time, or that it is over.
func (t *tween) position(elapsed time.Duration) (into time.Duration, over bool) {
	if elapsed < t.Duration {
		return elapsed, false
	}
	if t.Duration <= 0 {
		return 0, true
	}
	run, into := elapsed/t.Duration, elapsed%t.Duration
	if t.Yoyo && run&1 == 1 {
		into = t.Duration - into
	}
	return into, t.Repeat >= 0 && run > time.Duration(t.Repeat)
}

// end returns the fraction of the way at which the tween comes to rest.
func (t *tween) end() float64 {
	if t.Yoyo && t.Repeat%2 == 1 {
		return 0
	}
	return 1
}

func (t *tween) apply(fraction float64) {
	value := t.to // exactly, where a blend could be off by a bit
	if fraction != 1 {
		value = t.from.Lerp(t.to, fraction)
	}
	if t.lost[0] && t.parts == 1 {
		return
	}
	switch target := t.target.(type) {
	case *float64:
		*target = value.X
	case *geom.Vec:
		if !t.lost[0] {
			target.X = value.X
		}
		if !t.lost[1] {
			target.Y = value.Y
		}
	case *gfx.Color:
		*target = t.fromColor.Lerp(t.toColor, fraction)
	case *gfx.Tint:
		*target = t.fromColor.Lerp(t.toColor, fraction).Tint()
	case func(float64):
		target(fraction)
	}
}

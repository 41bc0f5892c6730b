package hs2d

import (
	"errors"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/timer"
)

// Timers is a level's timers. At a capacity that [LevelOptions] states they count
// the refusal, as its pools do, and return the zero handle. Other errors go to
// [LevelScene.Check].
type Timers struct {
	service *timer.Service
	level   *LevelScene `snapshot:"shallow"`
}

// After is [timer.Service.After]. For something that concerns one actor, use
// [Actor.After].
func (t Timers) After(delay time.Duration, fn func()) timer.Handle {
	t.level.mustHaveEntered()
	return t.checked(t.service.After(delay, fn))
}

// Every is [timer.Service.Every].
func (t Timers) Every(interval time.Duration, fn func()) timer.Handle {
	t.level.mustHaveEntered()
	return t.checked(t.service.Every(interval, fn))
}

// Cancel is [timer.Service.Cancel].
func (t Timers) Cancel(h timer.Handle) bool { return t.service.Cancel(h) }

// CancelAll is [timer.Service.CancelAll].
func (t Timers) CancelAll() { t.service.CancelAll() }

// Pause is [timer.Service.Pause].
func (t Timers) Pause(h timer.Handle) bool { return t.service.Pause(h) }

// Resume is [timer.Service.Resume].
func (t Timers) Resume(h timer.Handle) bool { return t.service.Resume(h) }

// SetPaused is [timer.Service.SetPaused].
func (t Timers) SetPaused(paused bool) { t.service.SetPaused(paused) }

// Remaining is [timer.Service.Remaining].
func (t Timers) Remaining(h timer.Handle) (time.Duration, bool) { return t.service.Remaining(h) }

// Len is [timer.Service.Len].
func (t Timers) Len() int { return t.service.Len() }

// Cap is [timer.Service.Cap].
func (t Timers) Cap() int { return t.service.Cap() }

// Gauge is [timer.Service.Gauge].
func (t Timers) Gauge() *pool.Gauge { return t.service.Gauge() }

func (t Timers) checked(h timer.Handle, err error) timer.Handle {
	if !errors.Is(err, timer.ErrFull) {
		t.level.Check(err)
	}
	return h
}

// Life returns what tells whether a has been killed, even after its place has gone
// to another actor. Like Handle, it must be called while a's pointer is good.
func (a *Actor[T]) Life() pool.Life {
	if !a.Alive() {
		return pool.Ended()
	}
	return a.group.actors.Life(a.handle)
}

// After calls fn with a once the delay has passed, unless a is killed first. The
// handle is one of the level's Timers, or zero for an actor that is not alive. One
// function serves any number of actors, so this need not allocate.
func (a *Actor[T]) After(delay time.Duration, fn func(a *Actor[T])) timer.Handle {
	if !a.Alive() {
		return 0
	}
	timers := a.timers()
	return timers.checked(timer.AfterFor(timers.service, a, a.Life(), delay, fn))
}

// Every is After at each multiple of an interval, for as long as a lives.
func (a *Actor[T]) Every(interval time.Duration, fn func(a *Actor[T])) timer.Handle {
	if !a.Alive() {
		return 0
	}
	timers := a.timers()
	return timers.checked(timer.EveryFor(timers.service, a, a.Life(), interval, fn))
}

// KillAfter is After with a function that kills a.
func (a *Actor[T]) KillAfter(delay time.Duration) timer.Handle {
	if !a.Alive() {
		return 0
	}
	return a.After(delay, a.group.kill)
}

func (a *Actor[T]) timers() Timers {
	a.timed = true
	return a.group.level.Timers
}

// envTimers ties the timers that a level's steps start in the Env to the level's past.
// Going back to a snapshot cancels those of the steps that it undoes, which start them
// again when they run again.
type envTimers struct {
	service  *timer.Service `snapshot:"shallow"`
	admitted uint64         // by the end of the latest step
}

func (e *envTimers) begin() (before any) { return e.service.SetStarter(e) }

func (e *envTimers) end(before any) {
	e.service.SetStarter(before)
	e.admitted = e.service.Gauge().Admitted()
}

// Restored is called by a snapshot.
func (e *envTimers) Restored() {
	if e.service != nil {
		e.service.CancelSince(e, e.admitted)
	}
}

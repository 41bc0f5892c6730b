package hs2d

import (
	"errors"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/timer"
)

// Timers runs functions after a delay, measured in the level's steps. The timers stop
// while the level is covered, and end when it exits.
//
// If the capacity in [LevelOptions] is reached, After and Every count a refusal and
// return the zero handle. Other errors end the game, through [LevelScene.Check].
type Timers struct {
	service *timer.Service
	level   *LevelScene `snapshot:"shallow"`
}

// After calls fn once, in the first step by which delay has passed. If fn uses an actor,
// prefer [Actor.After], which is cancelled when the actor is killed.
func (t Timers) After(delay time.Duration, fn func()) timer.Handle {
	t.level.mustHaveEntered()
	return t.checked(t.service.After(delay, fn))
}

// Every calls fn at each multiple of interval from now, until the timer is cancelled.
func (t Timers) Every(interval time.Duration, fn func()) timer.Handle {
	t.level.mustHaveEntered()
	return t.checked(t.service.Every(interval, fn))
}

// Cancel ends a timer. It reports false if the timer had already ended.
func (t Timers) Cancel(h timer.Handle) bool { return t.service.Cancel(h) }

// CancelAll ends every timer of the level, including those of actors.
func (t Timers) CancelAll() { t.service.CancelAll() }

// Pause stops one timer's clock until Resume. It reports false if the timer has ended.
func (t Timers) Pause(h timer.Handle) bool { return t.service.Pause(h) }

// Resume restarts a paused timer's clock. It reports false if the timer has ended.
func (t Timers) Resume(h timer.Handle) bool { return t.service.Resume(h) }

// SetPaused stops or restarts the clock of all the level's timers.
func (t Timers) SetPaused(paused bool) { t.service.SetPaused(paused) }

// Remaining returns the time until a timer next fires, or false if it has ended.
func (t Timers) Remaining(h timer.Handle) (time.Duration, bool) { return t.service.Remaining(h) }

// Len returns the number of timers, running or paused.
func (t Timers) Len() int { return t.service.Len() }

// Cap returns the most timers that the level can have at a time.
func (t Timers) Cap() int { return t.service.Cap() }

// Gauge returns the usage counts of the timers' pool, including refusals.
func (t Timers) Gauge() *pool.Gauge { return t.service.Gauge() }

func (t Timers) checked(h timer.Handle, err error) timer.Handle {
	if !errors.Is(err, timer.ErrFull) {
		t.level.Check(err)
	}
	return h
}

// Life returns a value that reports whether a is still alive, and stays correct after
// a's memory has been reused. Pass it to tween.Options.While. Like Handle, call it while
// the pointer a is valid.
func (a *Actor[T]) Life() pool.Life {
	if !a.Alive() {
		return pool.Ended()
	}
	return a.group.actors.Life(a.handle)
}

// After calls fn with a once the delay has passed, unless a is killed first. The handle
// works with the level's [Timers], and is zero if a is not alive. Since fn gets the
// actor, one function can serve a whole group without allocating.
func (a *Actor[T]) After(delay time.Duration, fn func(a *Actor[T])) timer.Handle {
	if !a.Alive() {
		return 0
	}
	timers := a.timers()
	return timers.checked(timer.AfterFor(timers.service, a, a.Life(), delay, fn))
}

// Every calls fn with a at each multiple of interval, until a is killed.
func (a *Actor[T]) Every(interval time.Duration, fn func(a *Actor[T])) timer.Handle {
	if !a.Alive() {
		return 0
	}
	timers := a.timers()
	return timers.checked(timer.EveryFor(timers.service, a, a.Life(), interval, fn))
}

// KillAfter kills a once the delay has passed.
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

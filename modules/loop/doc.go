// Package loop keeps time for games, simulations and ticking servers: a fixed
// step for the simulation, a free or capped rate for drawing, and a policy for
// the moments when the machine falls behind.
//
// [GameLoop] is the whole loop, driven by a [FrameSource]. [FrameScheduler] is
// its arithmetic alone, for a program that already gets a call each frame.
// [Smoother], [Pacer], [Governor], [Interpolated] and [FrameBudget] work with
// either, or by themselves.
//
// No frame allocates. Scheduling one costs a fraction of a clock read, or about
// two with smoothing, and a loop between frames is a parked goroutine. All loops
// share two of the system's timers, and hold two threads at most. Given the same
// times, the scheduler, smoother and pacer return the same bits on every platform.
//
// A value belongs to one goroutine unless its comment says otherwise.
package loop

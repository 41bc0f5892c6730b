// Package loop is a fixed-timestep loop for games, simulations and servers. It runs the
// simulation in steps of one length, draws at a free or capped rate, and limits how far
// it tries to catch up when the machine falls behind.
//
// Start with [GameLoop], which calls your [Callbacks] for each frame of a [FrameSource].
// If your program already gets a call in each frame, use [FrameScheduler], which only
// works out how many steps are due. [Smoother], [Pacer], [Governor], [Interpolated] and
// [FrameBudget] work with either, or by themselves.
//
// No frame allocates. Scheduling a frame costs a fraction of a clock read, or about two
// with smoothing, and between frames a loop is a parked goroutine. All the loops of a
// process share at most two system timers and two threads. Given the same times, the
// scheduler, smoother and pacer return the same bits on every platform.
//
// A value is not safe for concurrent use unless its comment says so.
package loop

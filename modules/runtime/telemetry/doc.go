// Package telemetry explains slow frames, in a build with the hosanna_telemetry
// tag. A [Recorder] times each frame's phases and the spans inside them, sums
// them up once a second in a [Window], and keeps the latest frames and the worst
// of the whole run in about 3 MB. A [Snapshot] of those can be written as a
// Chrome trace or as a page of HTML. A game reaches it through Env.Telemetry:
//
//	span := env.Telemetry.Begin("ai")
//	think()
//	span.End()
//
// [Attach] gives a loop.GameLoop a recorder of its own, in 64 kB.
//
// A frame costs five clock reads and a span two, plus a few stores. Neither
// allocates, locks or touches a file, and nothing listens on a port.
//
// Without the tag every function here is empty, so the two lines above compile
// to nothing. Put a call whose arguments do work behind variant.Telemetry.
package telemetry

// Package telemetry finds the causes of slow frames, in a build with the
// hosanna_telemetry tag. A game uses the [Recorder] in Env.Telemetry to time its own
// work:
//
//	span := env.Telemetry.Begin("ai")
//	think()
//	span.End()
//
// The recorder times the phases of each frame and the spans inside them, and summarizes
// them about once a second in a [Window]. It also keeps the latest frames and the worst
// frames of the run, in about 3 MB. A [Snapshot] of those can be written as a Chrome
// trace or as an HTML report. [Attach] gives a [loop.GameLoop] a recorder of its own, in
// 64 kB.
//
// A frame costs five clock reads and a span two, plus a few memory writes. Neither
// allocates, locks or touches a file, and nothing listens on a port.
//
// Without the tag every function here is empty, so the first and last lines above
// compile to nothing. Arguments are still evaluated, so guard a call that has costly
// ones with variant.Telemetry.
package telemetry

// Package debug holds the tools of a build with the hosanna_dev tag: an overlay
// of colliders, labels and the scene stack, control over time, and reports of
// misuse. A game reaches them through Env.Debug.
//
//	F1  the overlay (input.Options, which is also Select on a pad)
//	F2  the frame graph, if the build has hosanna_telemetry too
//	F4  held, rewind; while paused, one frame back
//	F6  pause and resume
//	F7  one frame forward
//	F8  slow motion: 1/2, 1/4, 1/8, off
//
// Without the tag every function here does nothing, and Tools has size zero.
// Arguments are still evaluated, so put calls behind variant.Dev.
//
// With the tag, queueing a shape costs one comparison while the overlay is off.
// Its memory is allocated once, when it is first switched on. Reporting a misuse
// walks the stack, and allocates only the first time at each place.
package debug

import _ "github.com/hosanna-go/hosanna/modules/runtime/input" // the stubs have its types, so every build links it

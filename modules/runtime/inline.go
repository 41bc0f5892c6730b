package runtime

import (
	"github.com/hosanna-go/hosanna/modules/runtime/debug"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
)

// The compiler can inline a method only if it gets the body from a direct import
// of the caller. Embedding makes this package pass the bodies on, so that the
// stubs vanish from a game that reaches them through its Env.
var _ struct {
	telemetry.Span
	*telemetry.Recorder
	*debug.Tools
}

package hs2d

import (
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/jump"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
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

// A game compiles the generic code of groups itself, and gets the body of a function
// that it does not import only if this package has inlined it.
var _ = func(s *sprite.Sprite) bool { return jump.Take(s) }

package loop

import (
	"context"
	"errors"
	"iter"
	"math"
	"syscall/js"
	"time"
)

// RAFFrameSource emits a browser's animation frames, stamped with the time that
// requestAnimationFrame reports. The consumer runs before the browser paints.
// A hidden tab emits nothing, and its return is one long frame.
//
// Each frame allocates a few small objects inside syscall/js.
type RAFFrameSource struct{}

// NewRAFFrameSource returns the source, or an error where JavaScript has no
// requestAnimationFrame, as in Node.
func NewRAFFrameSource() (*RAFFrameSource, error) {
	if js.Global().Get("requestAnimationFrame").Type() != js.TypeFunction {
		return nil, errors.New("loop: this JavaScript host has no requestAnimationFrame; use a timer source")
	}
	return new(RAFFrameSource), nil
}

// Frames yields the time of each animation frame.
func (*RAFFrameSource) Frames(ctx context.Context) iter.Seq[time.Duration] {
	return func(yield func(time.Duration) bool) {
		stamps := make(chan float64, 1) // one request is open at a time, so a send never blocks
		callback := js.FuncOf(func(_ js.Value, args []js.Value) any {
			stamps <- args[0].Float()
			return nil
		})
		defer callback.Release()
		for ctx.Err() == nil {
			request := js.Global().Call("requestAnimationFrame", callback)
			select {
			case <-ctx.Done():
				js.Global().Call("cancelAnimationFrame", request)
			case milliseconds := <-stamps:
				if !yield(time.Duration(math.Round(milliseconds * float64(time.Millisecond)))) {
					return
				}
			}
		}
	}
}

package runtime

import (
	"errors"
	"reflect"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/hook"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Controller is a game, usually an *hs2d.Game. It may also implement [Disposer],
// [StateHasher], [DetailHasher], [ShapeDrawer] or [WidgetLister].
//
// If a controller has a method with the name of one of the first four, but the wrong
// signature or receiver, the game ends with an error that says so.
type Controller interface {
	// Update advances the game. It gets all the time and input since the previous frame.
	// The slice is valid only during the call.
	Update(delta time.Duration, inputs []input.Event)
	// Render draws the game. It must not change the game's state.
	Render(screen gfx.Screen)
}

// Disposer is an optional interface of a [Controller]. Dispose is called once, when the
// controller is replaced or the runtime is disposed.
type Disposer interface{ Dispose() }

// StateHasher is an optional interface of a [Controller]. StateHash returns a hash of
// the game's state. A recording stores it for each frame, and a replay fails at the
// first frame whose hash differs.
type StateHasher interface{ StateHash() uint64 }

// DetailHasher is an optional interface of a [Controller]. DetailHash covers state that
// StateHash leaves out. The two are separate so that version 1 recordings, which hold
// StateHash alone, can still be checked.
type DetailHasher interface{ DetailHash() uint64 }

// ShapeDrawer is an optional interface of a [Controller] that draws the dev overlay's
// shapes itself, with [debug.Tools.DrawShapes]. If the method returns true, the runtime
// does not draw them.
type ShapeDrawer interface{ CollisionDebugRenderingHandled() bool }

// checkHooks names each optional method of c that would never be called.
func checkHooks(c Controller) error {
	const pkg = "runtime"
	return errors.Join(
		hook.Check[Disposer](pkg, c, "Dispose()",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Dispose") }),
		hook.Check[StateHasher](pkg, c, "StateHash() uint64",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("StateHash") }),
		hook.Check[DetailHasher](pkg, c, "DetailHash() uint64",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("DetailHash") }),
		hook.Check[ShapeDrawer](pkg, c, "CollisionDebugRenderingHandled() bool",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("CollisionDebugRenderingHandled") }),
	)
}

// controllers holds the installed controller and disposes those it replaces.
type controllers struct {
	current Controller
	// What else current can do, or nil. Asserting an interface in every frame
	// would allocate now and then, when Go decides to cache the answer.
	hasher StateHasher
	detail DetailHasher
	drawer ShapeDrawer

	// While inCall, one controller is in its Update or Render. It is current,
	// or it has been replaced and waits in displaced.
	inCall    bool
	displaced Controller
}

func (c *controllers) set(next Controller) {
	previous := c.current
	if same(previous, next) {
		return
	}
	c.current = next
	c.hasher, _ = next.(StateHasher)
	c.detail, _ = next.(DetailHasher)
	if variant.Dev {
		c.drawer, _ = next.(ShapeDrawer)
	}
	if c.inCall && c.displaced == nil {
		c.displaced = previous
		return
	}
	if same(next, c.displaced) {
		c.displaced = nil
	}
	dispose(previous)
}

// endCall follows every Update and Render.
func (c *controllers) endCall() {
	c.inCall = false
	if c.displaced != nil {
		c.disposeDisplaced()
	}
}

func (c *controllers) disposeDisplaced() {
	displaced := c.displaced
	c.displaced = nil
	dispose(displaced)
}

// stateHash returns the current controller's hash, if it has one. The old one
// is that of version 1 recordings.
func (c *controllers) stateHash(old bool) (hash uint64, ok bool) {
	if ok = c.hasher != nil; ok {
		hash = c.hasher.StateHash()
	}
	if c.detail != nil && !old {
		const odd = 0x9e3779b97f4a7c15 // so that a change in either part shows, and the same one in both does too
		return hash*odd + c.detail.DetailHash(), true
	}
	return hash, ok
}

func dispose(c Controller) {
	if d, ok := c.(Disposer); ok {
		d.Dispose()
	}
}

// same is == for controllers, except that values which cannot be compared,
// such as structs of functions, differ instead of panicking.
func same(a, b Controller) bool {
	return (a == nil || reflect.ValueOf(a).Comparable()) && a == b
}

package runtime

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Controller is a game, usually an *hs2d.Game. It may also have:
//
//	Dispose()                             // called once, when it is replaced or the runtime is disposed
//	CollisionDebugRenderingHandled() bool // true keeps the runtime from drawing the dev overlay's shapes
//	StateHash() uint64                    // a digest of gameplay state, which replays compare
//	DetailHash() uint64                   // more of that state, which version 1 recordings leave out
//
// A method with one of these names that could not be called, for its signature
// or its receiver, ends the game with an error that says so.
type Controller interface {
	// Update gets all the time and input since the last accepted frame. The
	// slice is valid only during the call.
	Update(delta time.Duration, inputs []input.Event)
	// Render draws the state that Update left, and changes none of it.
	Render(screen gfx.Screen)
}

type (
	disposer     interface{ Dispose() }
	stateHasher  interface{ StateHash() uint64 }
	detailHasher interface{ DetailHash() uint64 }
	shapeDrawer  interface{ CollisionDebugRenderingHandled() bool }
)

// checkHooks names each optional method of c that would never be called. The names
// are constants, since a variable makes the linker keep every exported method.
func checkHooks(c Controller) error {
	if c == nil {
		return nil
	}
	t := reflect.TypeOf(c)
	if t.Kind() != reflect.Pointer {
		t = reflect.PointerTo(t)
	}
	return errors.Join(
		checkHook[disposer](c, "Dispose()", func() (reflect.Method, bool) { return t.MethodByName("Dispose") }),
		checkHook[stateHasher](c, "StateHash() uint64", func() (reflect.Method, bool) { return t.MethodByName("StateHash") }),
		checkHook[detailHasher](c, "DetailHash() uint64", func() (reflect.Method, bool) { return t.MethodByName("DetailHash") }),
		checkHook[shapeDrawer](c, "CollisionDebugRenderingHandled() bool",
			func() (reflect.Method, bool) { return t.MethodByName("CollisionDebugRenderingHandled") }),
	)
}

func checkHook[Hook any](c Controller, signature string, lookup func() (reflect.Method, bool)) error {
	if _, ok := c.(Hook); ok {
		return nil
	}
	if m, found := lookup(); found {
		return fmt.Errorf("runtime: (%T).%s would never be called; declare it as %s, and pass a pointer if its receiver is one",
			c, m.Name, signature)
	}
	return nil
}

// controllers holds the installed controller and disposes those it replaces.
type controllers struct {
	current Controller
	// What else current can do, or nil. Asserting an interface in every frame
	// would allocate now and then, when Go decides to cache the answer.
	hasher stateHasher
	detail detailHasher
	drawer shapeDrawer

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
	c.hasher, _ = next.(stateHasher)
	c.detail, _ = next.(detailHasher)
	if variant.Dev {
		c.drawer, _ = next.(shapeDrawer)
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
	if d, ok := c.(disposer); ok {
		d.Dispose()
	}
}

// same is == for controllers, except that values which cannot be compared,
// such as structs of functions, differ instead of panicking.
func same(a, b Controller) bool {
	return (a == nil || reflect.ValueOf(a).Comparable()) && a == b
}

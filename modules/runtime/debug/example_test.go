package debug_test

import (
	"fmt"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/debug"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// The overlay is off until someone asks for it, in every variant.
func ExampleTools() {
	env := &runtime.Env{Debug: new(debug.Tools)}
	guard := geom.V(120, 80)

	if variant.Dev && env.Debug.Overlay() {
		env.Debug.Circle(guard, 48, 0xffd75eff)
		env.Debug.Label(guard, "patrolling")
	}

	fmt.Println("overlay:", env.Debug.Overlay())
	// Output: overlay: false
}

// A game that saves on F6 moves the pause shortcut to the Pause key.
func ExampleTools_SetKeys() {
	env := &runtime.Env{Debug: new(debug.Tools)}

	keys := env.Debug.Keys()
	keys.Pause = input.KeyPause
	fmt.Println(env.Debug.SetKeys(keys))
	// Output: <nil>
}

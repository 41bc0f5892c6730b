package hs2d

import (
	"reflect"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Scene is one screen of a game. It may also have any of these methods:
//
//	Enter(*Game) error    // it joins the stack; an error ends the game
//	Update(time.Duration) // follows HandleInputs, unless that changed the scene
//	Exit()                // it has left the stack; once for each time that it joined
//	Cover()               // another scene was pushed over it
//	Uncover()             // it is on top again; once for each Cover, and before Exit
//	Overlay() bool        // true lets the scenes below show through, frozen
//	HashState(*Hasher)    // adds its state to the digest that replays compare
//	String() string       // its name in the dev overlay, in place of its type
//
// A method with one of these names (String aside) that could not be called, for
// its signature or its receiver, ends the game with an error that says so.
type Scene interface {
	// HandleInputs gets the frame's events, if the scene is on top. It never
	// gets a repeat or a release without the press; if it got the press, it gets
	// the release, even one that came while it was covered. The slice is valid
	// only during the call.
	HandleInputs(inputs []input.Event)
	// Render draws the scene and changes nothing. Unless it is an overlay, it
	// must paint every pixel.
	Render(screen gfx.Screen)
}

// hooks holds the optional methods of a scene or of a level's gameplay.
type hooks struct {
	exiter    exiter
	coverer   coverer
	uncoverer uncoverer
	hasher    stateHasher
	namer     interface{ String() string }
}

// find sets *method to v, or to nil if v lacks it. A plain assertion to an
// interface has a cache, which allocates at a random moment; a generic one has none.
func find[T any](method *T, v any) { *method, _ = v.(T) }

func hooksOf(v any) (h hooks) {
	find(&h.exiter, v)
	find(&h.coverer, v)
	find(&h.uncoverer, v)
	find(&h.hasher, v)
	find(&h.namer, v)
	return h
}

func (h *hooks) exit() {
	if h.exiter != nil {
		h.exiter.Exit()
	}
}

func (h *hooks) cover() {
	if h.coverer != nil {
		h.coverer.Cover()
	}
}

func (h *hooks) uncover() {
	if h.uncoverer != nil {
		h.uncoverer.Uncover()
	}
}

func (h *hooks) hashState(into *Hasher) {
	if h.hasher != nil {
		h.hasher.HashState(into)
	}
}

// nameOf names the scene or the gameplay that the hooks are those of.
func (h *hooks) nameOf(v any) string {
	if h.namer != nil {
		return h.namer.String()
	}
	if v == nil {
		return "nil"
	}
	return reflect.TypeOf(v).String()
}

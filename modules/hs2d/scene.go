package hs2d

import (
	"reflect"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/hook"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Scene is one screen of a game. It may also be an [Enterer], an [Updater], an
// [Exiter], a [Coverer], an [Uncoverer], an [Overlayer] or a [StateHasher]. If it is
// a [fmt.Stringer], the dev overlay shows that name in place of its type.
//
// A method with the name of one of those hooks (String aside) that could not be
// called, for its signature or its receiver, ends the game with an error that says so.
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
	exiter    Exiter
	coverer   Coverer
	uncoverer Uncoverer
	hasher    StateHasher
	namer     interface{ String() string }
}

func hooksOf(v any) (h hooks) {
	hook.Find(&h.exiter, v)
	hook.Find(&h.coverer, v)
	hook.Find(&h.uncoverer, v)
	hook.Find(&h.hasher, v)
	hook.Find(&h.namer, v)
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

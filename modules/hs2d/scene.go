package hs2d

import (
	"reflect"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/hook"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Scene is one screen of a game. It may also implement [Enterer], [Updater], [Exiter],
// [Coverer], [Uncoverer], [Overlayer] and [StateHasher]. If it is a [fmt.Stringer], the
// dev overlay shows that name in place of its type.
//
// If a scene has a method named like one of those hooks, but with the wrong signature or
// receiver, the game ends with an error that gives the right one. String is exempt.
type Scene interface {
	// HandleInputs receives the frame's events while the scene is on top. The scene gets
	// a button's repeats and release only if it got the press. A release that happens
	// while the scene is covered is delivered when it is uncovered. The slice is valid
	// only during the call.
	HandleInputs(inputs []input.Event)
	// Render draws the scene, and must not change the game's state. Unless the scene is
	// an overlay, it must paint every pixel.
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

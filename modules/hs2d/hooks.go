package hs2d

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/hook"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Enterer is a [Scene] that is told when it joins the stack. Keep g to change the scene
// later. An error ends the game.
type Enterer interface{ Enter(g *Game) error }

// Updater is a [Scene] that gets each frame's elapsed time while it is on top. Update is
// called after HandleInputs, unless that changed the scene.
type Updater interface{ Update(delta time.Duration) }

// Overlayer is a [Scene] under which the scenes below are still drawn, while Overlay
// returns true. They get no input or time.
type Overlayer interface{ Overlay() bool }

// Exiter is a [Scene] or a [Gameplay] that is told when it has left the stack, once
// for each time that it joined.
type Exiter interface{ Exit() }

// Coverer is a [Scene] or a [Gameplay] that is told when a scene is pushed over it.
type Coverer interface{ Cover() }

// Uncoverer is a [Scene] or a [Gameplay] that is told when it is on top again. Each
// Cover is followed by one Uncover, even if the scene is about to exit.
type Uncoverer interface{ Uncover() }

// StateHasher is a [Scene] or a [Gameplay] that adds its state to the hash that replays
// compare.
type StateHasher interface{ HashState(h *Hasher) }

// AfterStepper is a [Gameplay] that is called a second time in each step, once
// everything has moved and collided.
type AfterStepper interface{ AfterStep(l *LevelScene) }

// Renderer is a [Gameplay] that draws over all the layers, in screen pixels.
type Renderer interface{ Render(screen gfx.Screen) }

// InputHandler is a [Gameplay] that gets each frame's events, even at a time scale of 0.
// It is not called by [LevelScene.Step].
type InputHandler interface{ HandleInputs(inputs []input.Event) }

const pkg = "hs2d"

// checkScene names each optional method of s that would never be called.
func checkScene(s Scene) error {
	var update error
	if !hook.Has[interface{ changing() bool }](s) { // one that embeds the Game has the Game's Update
		update = hook.Check[Updater](pkg, s, "Update(time.Duration)",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Update") })
	}
	return errors.Join(update, checkSharedHooks(s),
		hook.Check[Enterer](pkg, s, "Enter(*hs2d.Game) error",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Enter") }),
		hook.Check[Overlayer](pkg, s, "Overlay() bool",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Overlay") }),
	)
}

// checkGameplay is checkScene for a level's gameplay.
func checkGameplay(g Gameplay) error {
	return errors.Join(checkSharedHooks(g),
		hook.Check[AfterStepper](pkg, g, "AfterStep(*hs2d.LevelScene)",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("AfterStep") }),
		hook.Check[Renderer](pkg, g, "Render(gfx.Screen)",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Render") }),
		hook.Check[InputHandler](pkg, g, "HandleInputs([]input.Event)",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("HandleInputs") }),
		sceneOnly[Enterer](g, "Enter", "Start"),
		sceneOnly[Updater](g, "Update", "Step"),
		sceneOnly[Overlayer](g, "Overlay", "LevelOptions.Overlay"),
	)
}

func checkSharedHooks(v any) error {
	return errors.Join(
		hook.Check[Exiter](pkg, v, "Exit()",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Exit") }),
		hook.Check[Coverer](pkg, v, "Cover()",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Cover") }),
		hook.Check[Uncoverer](pkg, v, "Uncover()",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Uncover") }),
		hook.Check[StateHasher](pkg, v, "HashState(*hs2d.Hasher)",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("HashState") }),
	)
}

func sceneOnly[Hook any](g Gameplay, name, instead string) error {
	if hook.Has[Hook](g) {
		return fmt.Errorf("hs2d: (%T).%s would never be called, as only a scene has it; use %s, or rename it", g, name, instead)
	}
	return nil
}

// isNil reports whether v is nil or a nil pointer.
func isNil(v any) bool {
	value := reflect.ValueOf(v)
	return v == nil || value.Kind() == reflect.Pointer && value.IsNil()
}

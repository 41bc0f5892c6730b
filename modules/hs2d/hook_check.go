package hs2d

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// The optional methods of scenes and gameplay.
type (
	enterer      interface{ Enter(*Game) error }
	updater      interface{ Update(time.Duration) }
	overlayer    interface{ Overlay() bool }
	exiter       interface{ Exit() }
	coverer      interface{ Cover() }
	uncoverer    interface{ Uncover() }
	stateHasher  interface{ HashState(*Hasher) }
	afterStepper interface{ AfterStep(*LevelScene) }
	renderer     interface{ Render(gfx.Screen) }
	listener     interface{ HandleInputs([]input.Event) }
)

// lookup finds one method. Each spells out its name, since a name in a variable
// makes the linker keep every exported method of the program. Finding nothing
// allocates nothing.
type lookup = func(t reflect.Type) (reflect.Method, bool)

// checkScene names each optional method of s that would never be called.
func checkScene(s Scene) error {
	var update error
	if !has[interface{ changing() bool }](s) { // one that embeds the Game has the Game's Update
		update = checkHook[updater](s, "Update(time.Duration)",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Update") })
	}
	return errors.Join(update, checkSharedHooks(s),
		checkHook[enterer](s, "Enter(*hs2d.Game) error",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Enter") }),
		checkHook[overlayer](s, "Overlay() bool",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Overlay") }),
	)
}

// checkGameplay is checkScene for a level's gameplay.
func checkGameplay(g Gameplay) error {
	return errors.Join(checkSharedHooks(g),
		checkHook[afterStepper](g, "AfterStep(*hs2d.LevelScene)",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("AfterStep") }),
		checkHook[renderer](g, "Render(gfx.Screen)",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Render") }),
		checkHook[listener](g, "HandleInputs([]input.Event)",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("HandleInputs") }),
		sceneOnly[enterer](g, "Enter", "Start"),
		sceneOnly[updater](g, "Update", "Step"),
		sceneOnly[overlayer](g, "Overlay", "LevelOptions.Overlay"),
	)
}

func checkSharedHooks(v any) error {
	return errors.Join(
		checkHook[exiter](v, "Exit()",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Exit") }),
		checkHook[coverer](v, "Cover()",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Cover") }),
		checkHook[uncoverer](v, "Uncover()",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Uncover") }),
		checkHook[stateHasher](v, "HashState(*hs2d.Hasher)",
			func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("HashState") }),
	)
}

// checkHook fails if v has a method with the name of Hook's, yet is no Hook.
func checkHook[Hook any](v any, signature string, method lookup) error {
	if has[Hook](v) {
		return nil
	}
	t := reflect.TypeOf(v)
	m, found := method(t)
	if !found && t.Kind() != reflect.Pointer {
		if m, found = method(reflect.PointerTo(t)); found {
			return fmt.Errorf("hs2d: %v.%s would never be called, as it has a pointer receiver; pass a *%[1]v", t, m.Name)
		}
	}
	if found {
		return fmt.Errorf("hs2d: (%v).%s would never be called; declare it as %s, or rename it", t, m.Name, signature)
	}
	return nil
}

func sceneOnly[Hook any](g Gameplay, name, instead string) error {
	if has[Hook](g) {
		return fmt.Errorf("hs2d: (%T).%s would never be called, as only a scene has it; use %s, or rename it", g, name, instead)
	}
	return nil
}

func has[T any](v any) bool {
	_, ok := v.(T)
	return ok
}

// isNil reports whether v is nil or a nil pointer.
func isNil(v any) bool {
	value := reflect.ValueOf(v)
	return v == nil || value.Kind() == reflect.Pointer && value.IsNil()
}

// Package hook checks the optional methods of a game's types. It is for the engine, and
// for libraries that have optional interfaces of their own.
//
// An optional method is found by a type assertion. If it is declared with the wrong
// signature or receiver, the program still compiles and the method is never called.
// [Check] turns that mistake into an error.
package hook

import (
	"fmt"
	"reflect"
)

// Check returns an error if v has a method with the name that lookup finds, but does not
// implement the interface Hook. The error begins with pkg and shows the right signature.
// A check that passes allocates nothing.
//
// lookup should call MethodByName with a constant name, because a name in a variable
// makes the linker keep every exported method of the program.
func Check[Hook any](pkg string, v any, signature string, lookup func(reflect.Type) (reflect.Method, bool)) error {
	if v == nil || Has[Hook](v) {
		return nil
	}
	return misfit(pkg, reflect.TypeOf(v), signature, lookup)
}

// misfit is the part of Check that is the same for every Hook, and so is linked once.
func misfit(pkg string, t reflect.Type, signature string, lookup func(reflect.Type) (reflect.Method, bool)) error {
	m, found := lookup(t)
	if found {
		return fmt.Errorf("%s: (%v).%s would never be called; declare it as %s, or rename it", pkg, t, m.Name, signature)
	}
	if t.Kind() != reflect.Pointer {
		if m, found = lookup(reflect.PointerTo(t)); found {
			return fmt.Errorf("%s: %v.%s would never be called, as it has a pointer receiver; pass a *%[2]v", pkg, t, m.Name)
		}
	}
	return nil
}

// Has reports whether v implements the interface Hook.
func Has[Hook any](v any) bool {
	_, ok := v.(Hook)
	return ok
}

// Find sets *method to v if v implements the interface Hook, and to nil otherwise.
// Unlike a plain type assertion, whose cache Go allocates at a random moment, it never
// allocates.
func Find[Hook any](method *Hook, v any) { *method, _ = v.(Hook) }

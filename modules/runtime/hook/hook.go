// Package hook checks the optional methods of a game's types.
//
// An optional method is found by an interface, so one that is declared a little
// wrongly still compiles, and is never called. [Check] turns that into an error.
package hook

import (
	"fmt"
	"reflect"
)

// Lookup finds one method. Spell its name out in the call of MethodByName, since
// a name in a variable makes the linker keep every exported method of the program.
type Lookup = func(t reflect.Type) (reflect.Method, bool)

// Check fails if v has a method of the name that lookup finds, yet is no Hook. The
// error begins with pkg and shows the right signature. Passing allocates nothing.
func Check[Hook any](pkg string, v any, signature string, lookup Lookup) error {
	if v == nil || Has[Hook](v) {
		return nil
	}
	return misfit(pkg, reflect.TypeOf(v), signature, lookup)
}

// misfit is the part of Check that is the same for every Hook, and so is linked once.
func misfit(pkg string, t reflect.Type, signature string, lookup Lookup) error {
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

// Has reports whether v is a Hook.
func Has[Hook any](v any) bool {
	_, ok := v.(Hook)
	return ok
}

// Find sets *method to v, or to nil if v is no Hook. A plain assertion to an
// interface has a cache, which allocates at a random moment; this one has none.
func Find[Hook any](method *Hook, v any) { *method, _ = v.(Hook) }

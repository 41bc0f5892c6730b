package snapshot

import (
	"reflect"
	"runtime"
	"slices"
	"unsafe"
)

// Restorer is an optional interface of any value in a snapshot. Implement it to rebuild
// a cache that is kept in fields with the tag `snapshot:"-"`.
type Restorer interface {
	// Restored is called at least once by each restore, after all is back in place.
	Restored()
}

// hook is a Restorer within a value.
type hook struct {
	part
	embedded [][]int // the indexes of the pointers and interfaces that it may have the method from
}

// embeddedRestorers returns the embedded pointers and interfaces, at any depth, that
// have the method. Within lists the structs on the way to t.
func embeddedRestorers(t reflect.Type, within []reflect.Type) (indexes [][]int) {
	if t.Kind() != reflect.Struct || slices.Contains(within, t) {
		return nil
	}
	for i := range t.NumField() {
		f := t.Field(i)
		if !f.Anonymous {
			continue
		}
		inner, kind := f.Type, f.Type.Kind()
		if (kind == reflect.Pointer || kind == reflect.Interface) && inner.Implements(reflect.TypeFor[Restorer]()) {
			indexes = append(indexes, []int{i})
		}
		if kind == reflect.Pointer {
			inner = inner.Elem()
		}
		for _, index := range embeddedRestorers(inner, append(within, t)) {
			indexes = append(indexes, append([]int{i}, index...))
		}
	}
	return indexes
}

func (r *region) notify() {
	for h := range r.plan.hooks {
		hook := &r.plan.hooks[h]
		for i := range r.count {
			hook.call(reflect.NewAt(hook.typ, unsafe.Add(r.element(i), hook.offset)))
		}
	}
}

// call lets a method that is promoted from nil come to nothing. Only calling it
// tells whether it is promoted or the struct's own.
func (h *hook) call(pointer reflect.Value) {
	if slices.ContainsFunc(h.embedded, func(index []int) bool { return pointer.Elem().FieldByIndex(index).IsNil() }) {
		defer func() {
			cause := recover()
			if _, ofRuntime := cause.(runtime.Error); cause != nil && !ofRuntime {
				panic(cause)
			}
		}()
	}
	pointer.Interface().(Restorer).Restored()
}

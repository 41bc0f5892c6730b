package snapshot

import (
	"reflect"
	"unsafe"
)

// dynamicTypes remembers the plans of what interfaces have held lately, by their
// type words.
type dynamicTypes [128]struct {
	word unsafe.Pointer
	plan *plan
}

// contentOf returns the plan and the address of what an interface holds.
func (d *dynamicTypes) contentOf(holder reflect.Type, at unsafe.Pointer) (*plan, unsafe.Pointer) {
	word, data := *pointerAt(at, 0), pointerAt(at, wordSize)
	known := &d[uint64(uintptr(word))*golden>>57]
	if known.word != word {
		known.word, known.plan = word, planOf(reflect.NewAt(holder, at).Elem().Elem().Type())
	}
	if known.plan.boxed {
		return known.plan, *data
	}
	return known.plan, unsafe.Pointer(data)
}

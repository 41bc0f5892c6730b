package snapshot

import (
	"reflect"
	"runtime"
	"slices"
	"sync"
	"unsafe"
)

type tryLocker interface {
	TryLock() bool
	Unlock()
}

// isMutex reports whether t is a mutex or a pointer to one.
func isMutex(t reflect.Type) bool {
	return t == reflect.TypeFor[sync.Mutex]() || t == reflect.TypeFor[sync.RWMutex]() ||
		t == reflect.TypeFor[*sync.Mutex]() || t == reflect.TypeFor[*sync.RWMutex]()
}

// mutexIn returns the mutex that is a part of a value, or nil.
func mutexIn(value unsafe.Pointer, lock part) tryLocker {
	at, t := unsafe.Add(value, lock.offset), lock.typ
	if t.Kind() == reflect.Pointer {
		at, t = *pointerAt(at, 0), t.Elem()
	}
	switch {
	case at == nil:
		return nil
	case t == reflect.TypeFor[sync.RWMutex]():
		return (*sync.RWMutex)(at)
	}
	return (*sync.Mutex)(at)
}

// heldLocks is the mutexes that a save or a restore has taken, to keep other
// goroutines off what they guard.
type heldLocks struct {
	taken []tryLocker
	// callers is those that never came free, and so are most likely the caller's.
	// They are not waited for again.
	callers []tryLocker
}

// take locks the mutexes of some values.
func (h *heldLocks) take(k key) {
	for _, lock := range k.plan.locks {
		for i := range k.count {
			if mutex := mutexIn(k.element(i), lock); mutex != nil && (mutex.TryLock() || h.await(mutex)) {
				h.taken = append(h.taken, mutex)
			}
		}
	}
}

// await cannot wait without end, since the snapshot's caller may be the holder.
func (h *heldLocks) await(mutex tryLocker) (locked bool) {
	// A release reads no clock, so the wait is counted in turns of the scheduler.
	const briefly, patiently = 100, 1 << 20
	if slices.Contains(h.taken, mutex) {
		return false
	}
	for try := range patiently {
		if runtime.Gosched(); mutex.TryLock() {
			return true
		}
		if try == briefly && slices.Contains(h.callers, mutex) {
			return false
		}
	}
	h.callers = append(h.callers, mutex)
	return false
}

func (h *heldLocks) release() {
	for _, mutex := range h.taken {
		mutex.Unlock()
	}
	clear(h.taken)
	h.taken = h.taken[:0]
}

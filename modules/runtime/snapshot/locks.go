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

// heldLocks is the mutexes that a save or a restore has taken, to keep other
// goroutines off what they guard.
type heldLocks []tryLocker

// take locks the mutexes of some values. It cannot wait for one without end,
// since the snapshot's caller may be the one who holds it.
func (h *heldLocks) take(k key) {
	const patience = 100
	for _, lock := range k.plan.locks {
		for i := range k.count {
			at := unsafe.Add(k.element(i), lock.offset)
			var mutex tryLocker = (*sync.Mutex)(at)
			if lock.typ == reflect.TypeFor[sync.RWMutex]() {
				mutex = (*sync.RWMutex)(at)
			}
			for range patience {
				if mutex.TryLock() {
					*h = append(*h, mutex)
					break
				}
				if slices.Contains(*h, mutex) {
					break
				}
				runtime.Gosched()
			}
		}
	}
}

func (h *heldLocks) release() {
	for _, mutex := range *h {
		mutex.Unlock()
	}
	clear(*h)
	*h = (*h)[:0]
}

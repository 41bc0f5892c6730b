package pool

import "reflect"

// Life tells whether one value of a pool is still there, with no need to know
// the pool. The zero Life never ends.
type Life struct {
	slot   *Handle
	handle Handle
}

// Over reports whether the value has been freed.
func (l Life) Over() bool { return l.slot != nil && (*l.slot != l.handle || l.handle == 0) }

// LifeOf returns the life of the value that a pointer points into, or false if
// it points outside the pool. Whoever keeps such a pointer can then tell when
// to stop using it.
func (p *Pool[T]) LifeOf(pointer any) (Life, bool) {
	target, size := reflect.ValueOf(pointer), reflect.TypeFor[T]().Size()
	if target.Kind() != reflect.Pointer {
		return Life{}, false
	}
	offset := target.Pointer() - reflect.ValueOf(&p.values[0]).Pointer()
	if offset >= size*uintptr(len(p.values)) {
		return Life{}, false
	}
	slot := &p.handles[offset/size]
	return Life{slot, *slot}, true
}

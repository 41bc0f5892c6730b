package pool

import "reflect"

// Life is a weak reference to a value in a pool: it tells whether the value still
// exists, without the holder knowing the pool's type. Tweens, timers and the camera use
// it to stop when their target is gone. The zero Life never ends.
type Life struct {
	slots  *slots `snapshot:"shallow"`
	handle Handle
}

// nowhere is a pool that never holds anything.
var nowhere slots

// Ended returns a Life for which Over and Gone are both true.
func Ended() Life { return Life{slots: &nowhere} }

// Over reports whether the value has been retired or freed.
func (l Life) Over() bool {
	i := l.handle.Index()
	return l.slots != nil && (!l.slots.holds(l.handle) || l.slots.active[i>>6]&(1<<(i&63)) == 0)
}

// Gone reports whether the value has been freed, so that a pointer to it may now
// lead to another.
func (l Life) Gone() bool { return l.slots != nil && !l.slots.holds(l.handle) }

// Owner is a store whose values can be freed, such as a [Pool] or a sprite set.
type Owner interface {
	// LifeOf returns the Life of the value that contains the pointer's target, or false
	// if the target is not in this store.
	LifeOf(pointer any) (Life, bool)
}

// Owners combines several stores into one [Owner].
type Owners []Owner

// LifeOf asks each store in turn. If none has the target, it returns the zero Life and
// false.
func (o Owners) LifeOf(pointer any) (Life, bool) {
	for _, owner := range o {
		if life, ok := owner.LifeOf(pointer); ok {
			return life, true
		}
	}
	return Life{}, false
}

// Life returns the life of the value that h names. If there is none, it is over.
func (p *Pool[T]) Life(h Handle) Life { return Life{&p.slots, h} }

// LifeOf implements [Owner]. Code that keeps a pointer to a value or to one of its
// fields can use the Life to tell when to stop using it.
func (p *Pool[T]) LifeOf(pointer any) (Life, bool) {
	h, within := p.search(pointer)
	if !within {
		return Life{}, false
	}
	return p.Life(h), true
}

// HandleOf returns the handle of the value that place points to, or zero if that is not
// a value of p.
func (p *Pool[T]) HandleOf(place *T) Handle {
	h, _ := p.search(place)
	return h
}

func (p *Pool[T]) search(pointer any) (h Handle, within bool) {
	target, size := reflect.ValueOf(pointer), reflect.TypeFor[T]().Size()
	if target.Kind() != reflect.Pointer {
		return 0, false
	}
	for _, b := range p.blocks {
		if len(b.values) == 0 {
			break
		}
		if offset := target.Pointer() - reflect.ValueOf(&b.values[0]).Pointer(); offset < size*uintptr(len(b.values)) {
			return p.handles[b.first+int(offset/size)], true
		}
	}
	return 0, false
}

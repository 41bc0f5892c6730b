package snapshot

import (
	"errors"
	"hash/maphash"
	"reflect"
	"unsafe"
)

// cursor visits the entries of maps of one type without allocating.
type cursor struct {
	plan       *plan
	current    unsafe.Pointer // the map
	table      reflect.Value  // the same, as its type
	iter       reflect.MapIter
	key, value reflect.Value // the entry at hand
}

func (s *Snapshot) cursorOn(r *region) *cursor {
	p := r.plan
	c := s.cursors[p]
	if c == nil {
		c = &cursor{plan: p, key: reflect.New(p.key.typ).Elem(), value: reflect.New(p.value.typ).Elem()}
		c.table = reflect.NewAt(p.typ, unsafe.Pointer(&c.current)).Elem()
		s.cursors[p] = c
	}
	c.current = r.address
	return c
}

// visit calls f with each entry's key and value. It returns a digest of their
// bytes that does not depend on their order.
func (c *cursor) visit(f func(key, value unsafe.Pointer)) (digest uint64) {
	key, value := c.key.Addr().UnsafePointer(), c.value.Addr().UnsafePointer()
	for c.iter.Reset(c.table); c.iter.Next(); {
		c.key.SetIterKey(&c.iter)
		c.value.SetIterValue(&c.iter)
		digest += maphash.Comparable(c.plan.seed, [2]uint64{
			maphash.Bytes(c.plan.seed, c.plan.key.bytes(key)), maphash.Bytes(c.plan.seed, c.plan.value.bytes(value)),
		})
		f(key, value)
	}
	return digest
}

func (p *plan) bytes(value unsafe.Pointer) []byte { return bytesAt(value, span{0, p.size}) }

// entryLayout returns where a saved entry's value is, and the entry's size.
func (p *plan) entryLayout() (value, size int) {
	value = int(p.key.size+7) &^ 7
	return value, value + int(p.value.size+7)&^7
}

// entry returns a saved entry of a map.
func (s *Snapshot) entry(r *region, i int) (key, value reflect.Value) {
	offset, size := r.plan.entryLayout()
	at := r.at + i*size
	return reflect.NewAt(r.plan.key.typ, s.bytes.address(at)).Elem(), reflect.NewAt(r.plan.value.typ, s.bytes.address(at+offset)).Elem()
}

func (s *Snapshot) saveMap(i int) error {
	c := s.cursorOn(&s.regions[i])
	p, entries := c.plan, c.table.Len()
	offset, size := p.entryLayout()
	start, err := s.reserve(p, entries*size)
	if err = errors.Join(err, p.key.err, p.value.err); err != nil {
		return err
	}
	at := start
	digest := c.visit(func(key, value unsafe.Pointer) {
		copy(s.bytes[at:], p.key.bytes(key))
		copy(s.bytes[at+offset:], p.value.bytes(value))
		s.scan(p.key, key, 1)
		s.scan(p.value, value, 1)
		at += size
	})
	r := &s.regions[i]
	r.at, r.entries, r.digest = start, entries, digest
	return nil
}

func (s *Snapshot) restoreMap(r *region) {
	c := s.cursorOn(r)
	if c.table.Len() == r.entries && c.visit(func(_, _ unsafe.Pointer) {}) == r.digest {
		return
	}
	c.table.Clear()
	for i := range r.entries {
		c.table.SetMapIndex(s.entry(r, i))
	}
}

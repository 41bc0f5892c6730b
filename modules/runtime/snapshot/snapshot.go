package snapshot

import (
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"unsafe"
)

// Snapshot holds one saved state of some values. Use it on the goroutine that owns them.
// While a struct is saved or restored, its mutexes are locked. If one is already locked,
// the snapshot waits only briefly, since the caller may be the one holding it.
type Snapshot struct {
	roots   []region
	skipped []*plan `snapshot:"-"`
	err     error   `snapshot:"-"` // of the roots
	limit   int     `snapshot:"-"`

	regions []region
	index   index
	bytes   arena
	// alive has every pointer that is in bytes, where the collector cannot see it.
	alive []unsafe.Pointer
	saved bool

	dynamic  dynamicTypes      `snapshot:"-"`
	cursors  map[*plan]*cursor `snapshot:"-"` // by the type of map
	to, from sliceHeader       `snapshot:"-"` // of the copy at hand
	held     heldLocks         `snapshot:"-"`
}

// region is some values that lie side by side, or a map.
type region struct {
	key
	at      int    // in the snapshot's bytes
	entries int    // of a map
	digest  uint64 // of those entries
}

// key names a region.
type key struct {
	address unsafe.Pointer
	plan    *plan `snapshot:"shallow"`
	count   int   // of values, or isMap
}

const isMap = -1

// New returns a snapshot of the values that the roots point to, with nothing saved yet.
// If a root is not a pointer, Save returns an error. Other snapshots that the roots
// reach are not saved, so a value may hold a snapshot of itself.
func New(roots ...any) *Snapshot {
	s := &Snapshot{limit: MaxBytes, cursors: map[*plan]*cursor{}}
	s.Skip(reflect.TypeFor[Snapshot]())
	for _, root := range roots {
		v := reflect.ValueOf(root)
		if v.Kind() != reflect.Pointer || v.IsNil() {
			s.err = fmt.Errorf("snapshot: a root is %T; it must be a pointer that is not nil", root)
			break
		}
		s.roots = append(s.roots, region{key: key{v.UnsafePointer(), planOf(v.Type().Elem()), 1}})
	}
	return s
}

// Skip keeps later saves from following pointers to values of a type. A root of
// that type is still saved.
func (s *Snapshot) Skip(t reflect.Type) { s.skipped = append(s.skipped, planOf(t)) }

// SkipNothing undoes every Skip, and makes later saves include other snapshots too. Use
// it only if the roots cannot reach s itself.
func (s *Snapshot) SkipNothing() { s.skipped = nil }

// SetLimit sets the most bytes that later saves may copy, which is [MaxBytes] by default
// and at most. A save that would exceed it fails with [ErrTooLarge], before it copies
// the value that does not fit.
func (s *Snapshot) SetLimit(bytes int) { s.limit = min(bytes, MaxBytes) }

// Reserve allocates a little more room than another snapshot uses, so that the first
// Save of a similar state does not have to grow repeatedly.
func (s *Snapshot) Reserve(like *Snapshot) {
	s.bytes, s.alive, s.regions = withRoomFor(s.bytes, like.bytes), withRoomFor(s.alive, like.alive), withRoomFor(s.regions, like.regions)
}

func withRoomFor[S ~[]E, E any](s, other S) S {
	if cap(s) >= len(other) {
		return s
	}
	return slices.Grow(s, len(other)+len(other)/8-len(s))
}

// Save replaces the saved state with the current one. After an error the snapshot holds
// no state.
func (s *Snapshot) Save() (err error) {
	clear(s.regions)
	clear(s.alive)
	s.regions, s.alive, s.bytes, s.saved = s.regions[:0], s.alive[:0], s.bytes[:0], false
	s.index.reset()
	if s.err != nil {
		return s.err
	}
	defer s.held.release()
	for _, root := range s.roots {
		s.enqueue(root.key)
	}
	i := 0
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = s.unreadable(i, cause)
		}
	}()
	for ; i < len(s.regions); i++ { // saving one enqueues those that it leads to
		if err := s.save(i); err != nil {
			return err
		}
	}
	s.saved = true
	return nil
}

// unreadable turns a fault into an error. A value may well point to memory that was
// never Go's, and that a library has since given back.
func (s *Snapshot) unreadable(region int, cause any) error {
	if _, fault := cause.(interface{ Addr() uintptr }); !fault {
		panic(cause)
	}
	return fmt.Errorf("snapshot: the memory of some %s has been unmapped or freed; tag the field that leads there `snapshot:\"shallow\"`",
		typeName(s.regions[region].plan.typ))
}

// Restore puts the saved state back. It can be called any number of times, and
// in any order with the restoring of other snapshots.
func (s *Snapshot) Restore() error {
	if !s.saved {
		return errors.New("snapshot: there is nothing to restore until Save has succeeded")
	}
	for i := range s.regions {
		if r := &s.regions[i]; r.count == isMap {
			s.restoreMap(r)
		} else {
			s.restoreValues(r)
		}
	}
	s.held.release()
	for i := len(s.regions) - 1; i >= 0; i-- { // what an owner leads to comes before it
		s.regions[i].notify()
	}
	return nil
}

// Size returns the bytes of memory that the snapshot takes. Values that only it
// keeps from being collected are not counted.
func (s *Snapshot) Size() int {
	return cap(s.bytes) + cap(s.alive)*int(wordSize) + cap(s.regions)*int(unsafe.Sizeof(region{})) + s.index.size()
}

// Len returns the bytes of state that the last Save copied.
func (s *Snapshot) Len() (n int) {
	for i := range s.regions {
		r := &s.regions[i]
		if r.count == isMap {
			_, size := r.plan.entryLayout()
			n += r.entries * size
			continue
		}
		for _, kept := range r.plan.kept {
			n += r.count * int(kept.to-kept.from)
		}
	}
	return n
}

func (k *key) element(i int) unsafe.Pointer { return unsafe.Add(k.address, uintptr(i)*k.plan.size) }

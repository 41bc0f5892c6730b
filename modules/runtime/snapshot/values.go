package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// MaxBytes is the most state that a snapshot will hold.
const MaxBytes = 1 << 30

// ErrTooLarge is wrapped by the error of a save that passes the snapshot's limit.
var ErrTooLarge = errors.New("snapshot: the state is too large")

// batchBytes is how much is copied at a time, so that its pointers are looked at
// while it is still in the processor's nearest cache.
const batchBytes = 8 << 10

// arena is saved memory. Each value in it starts on a multiple of eight bytes.
type arena []byte

// take makes room for n bytes and returns their offset.
func (a *arena) take(n int) (at int) {
	at, n = len(*a), (n+7)&^7
	*a = slices.Grow(*a, n+8)[:at+n] // a value of no size still needs an address within it
	return at
}

func (a arena) address(at int) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(a)), at)
}

func bytesAt(p unsafe.Pointer, s span) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(p, s.from)), s.to-s.from)
}

func pointerAt(p unsafe.Pointer, offset uintptr) *unsafe.Pointer {
	return (*unsafe.Pointer)(unsafe.Add(p, offset))
}

// batch returns how many values to copy at a time.
func (p *plan) batch() int {
	if !p.whole() {
		return 1
	}
	if len(p.words) == 0 {
		return MaxBytes
	}
	return int(batchBytes/p.size) + 1
}

// spans returns the kept bytes of a batch of n values. One is its storage.
func (p *plan) spans(n int, one *[1]span) []span {
	if n == 1 {
		return p.kept
	}
	one[0] = span{0, uintptr(n) * p.size}
	return one[:]
}

func (s *Snapshot) enqueue(k key) {
	if s.index.add(k, s.regions) {
		s.regions = append(s.regions, region{key: k})
	}
}

func (s *Snapshot) save(i int) error {
	k := s.regions[i].key
	if k.count == isMap {
		return s.saveMap(i)
	}
	p := k.plan
	at, err := s.reserve(p, k.count*int(p.size))
	if err != nil {
		return err
	}
	s.regions[i].at = at
	s.held.take(k)
	var one [1]span
	for done, most := 0, p.batch(); done < k.count; done += most {
		n, live, saved := min(most, k.count-done), k.element(done), s.bytes.address(at+done*int(p.size))
		for _, kept := range p.spans(n, &one) {
			copy(bytesAt(saved, kept), bytesAt(live, kept))
		}
		s.scan(p, live, n)
	}
	return nil
}

// reserve makes room for values that p describes.
func (s *Snapshot) reserve(p *plan, size int) (at int, err error) {
	if size > s.limit-len(s.bytes) {
		return 0, fmt.Errorf("%w: it is over %s with %s of %s; tag fields that never change `snapshot:\"shallow\"`",
			ErrTooLarge, sizeText(s.limit), sizeText(size), typeName(p.typ))
	}
	return s.bytes.take(size), p.err
}

func sizeText(bytes int) string {
	if bytes >= 10<<20 {
		return fmt.Sprint(bytes>>20, " MiB")
	}
	return fmt.Sprint((bytes+1023)>>10, " KiB")
}

// scan notes every pointer in n values, and enqueues what they lead to.
// Neighbours in a store mostly point to the same things, which it passes over.
func (s *Snapshot) scan(p *plan, values unsafe.Pointer, n int) {
	for i := range p.words {
		w := &p.words[i]
		var last unsafe.Pointer
		var lastTag uintptr
		for offset, end := uintptr(0), uintptr(n)*p.size; offset < end; offset += p.size {
			target, tag := *pointerAt(values, offset+w.offset), *(*uintptr)(unsafe.Add(values, offset+w.tag))
			if target == nil || target == last && tag == lastTag {
				continue
			}
			last, lastTag = target, tag
			if s.alive = append(s.alive, target); w.leads != nowhere {
				s.follow(w, unsafe.Add(values, offset), target, int(tag))
			}
		}
	}
}

func (s *Snapshot) follow(w *word, value, target unsafe.Pointer, length int) {
	switch w.leads {
	case toValue:
		if !slices.Contains(s.skipped, w.target) {
			s.enqueue(key{target, w.target, 1})
		}
	case toElements:
		if length > 0 {
			s.enqueue(key{target, w.target, length})
		}
	case toMap:
		s.enqueue(key{target, w.target, isMap})
	case toDynamic:
		if length == 0 {
			return // a failed type assertion leaves a nil interface with a stray value
		}
		// A box never changes, so only what it leads to needs saving.
		p, content := s.dynamic.contentOf(w.holder, unsafe.Add(value, w.tag))
		s.scan(p, content, 1)
	}
}

func (s *Snapshot) restoreValues(r *region) {
	p, saved := r.plan, s.bytes.address(r.at)
	s.held.take(r.key)
	if all := (span{0, uintptr(r.count) * p.size}); r.count > 1 && p.whole() {
		if !bytes.Equal(bytesAt(r.address, all), bytesAt(saved, all)) {
			s.to, s.from = sliceHeader{r.address, r.count, r.count}, sliceHeader{saved, r.count, r.count}
			reflect.Copy(reflect.NewAt(p.slice, unsafe.Pointer(&s.to)).Elem(), reflect.NewAt(p.slice, unsafe.Pointer(&s.from)).Elem())
		}
		return
	}
	for i := range r.count {
		p.restore(r.element(i), unsafe.Add(saved, uintptr(i)*p.size))
	}
}

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// restore copies the kept bytes of one value. It stores the pointers first, as
// pointers, so that the collector hears of each change.
func (p *plan) restore(live, saved unsafe.Pointer) {
	for i := range p.words {
		if to, from := pointerAt(live, p.words[i].offset), *pointerAt(saved, p.words[i].offset); *to != from {
			*to = from
		}
	}
	for _, kept := range p.kept {
		if to, from := bytesAt(live, kept), bytesAt(saved, kept); !bytes.Equal(to, from) {
			copy(to, from)
		}
	}
}

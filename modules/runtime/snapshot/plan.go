package snapshot

import (
	"errors"
	"hash/maphash"
	"reflect"
	"sync"
	"unsafe"
)

const wordSize = unsafe.Sizeof(uintptr(0))

// plan says how to save a value of one type. It never changes once it is made.
type plan struct {
	typ   reflect.Type
	slice reflect.Type // of typ
	size  uintptr
	depth depth
	kept  []span // the bytes to save
	words []word // the pointers among them
	locks []part // to hold meanwhile
	hooks []hook // the Restorers
	err   error

	// boxed says that an interface holds a pointer to the value, not the value.
	boxed bool
	// key and value are of a map's entries.
	key, value *plan
	seed       maphash.Seed // of their digest
}

type span struct{ from, to uintptr }

// part is a value within another.
type part struct {
	offset uintptr
	typ    reflect.Type
}

// word is a pointer within a value.
type word struct {
	offset uintptr
	// tag is where the word is that says more about the target: a slice's length
	// or an interface's type. Other words are their own tags.
	tag    uintptr
	leads  lead
	target *plan        // of the pointer's or slice's elements, or of the map
	holder reflect.Type // the interface
}

// lead says what a word leads to.
type lead uint8

const (
	nowhere lead = iota // it only has to be kept from the collector
	toValue
	toElements
	toMap
	toDynamic
)

// whole reports whether every byte of the value is saved.
func (p *plan) whole() bool { return len(p.kept) == 1 && p.kept[0] == span{0, p.size} }

// planKey tells apart the two plans of a type. A map's entry can only be replaced
// whole, so what would be left out of it is saved shallowly.
type planKey struct {
	typ   reflect.Type
	entry bool
}

// plans holds every plan made so far. Like reflect's own caches, it changes no result.
var plans struct {
	sync.Mutex
	of map[planKey]*plan
}

func planOf(t reflect.Type) *plan {
	plans.Lock()
	defer plans.Unlock()
	if plans.of == nil {
		plans.of = map[planKey]*plan{}
	}
	return makePlan(planKey{typ: t})
}

func makePlan(key planKey) *plan {
	if p := plans.of[key]; p != nil {
		return p
	}
	t := key.typ
	p := &plan{typ: t, slice: reflect.SliceOf(t), size: t.Size(), depth: depthOfType(t), boxed: isBoxed(t)}
	plans.of[key] = p // before its fields, which may lead back to it
	if t.Kind() == reflect.Map {
		p.key, p.value = makePlan(planKey{t.Key(), true}), makePlan(planKey{t.Elem(), true})
		p.seed = maphash.MakeSeed()
	}
	(&planner{plan: p, entry: key.entry}).add(t, 0, deep)
	return p
}

// isBoxed goes by the zero value, which an interface holds as nil only if it
// holds values of that type directly.
func isBoxed(t reflect.Type) bool {
	if t.Size() != wordSize {
		return true
	}
	zero := reflect.Zero(t).Interface()
	return (*[2]unsafe.Pointer)(unsafe.Pointer(&zero))[1] != nil
}

// planner fills a plan in, from the lowest offset up.
type planner struct {
	*plan
	entry bool
	gap   bool // something was left out after the last kept span
}

func (p *planner) add(t reflect.Type, at uintptr, d depth) {
	if d = max(d, depthOfType(t)); d == leftOut && p.entry {
		d = shallow
	}
	if d == leftOut || t.Size() == 0 {
		p.gap = p.gap || t.Size() > 0
		return
	}
	if d == deep && !p.entry && reflect.PointerTo(t).Implements(reflect.TypeFor[Restorer]()) {
		p.hooks = append(p.hooks, hook{part{at, t}, embeddedRestorers(t, nil)})
	}
	switch t.Kind() {
	case reflect.Struct:
		p.addFields(t, at, d)
	case reflect.Array:
		p.addElements(t, at, d)
	default:
		p.keep(at, at+t.Size())
		p.addWord(t, at, d)
	}
}

func (p *planner) addFields(t reflect.Type, at uintptr, d depth) {
	for f := range t.Fields() {
		own, err := depthOfField(t, f)
		p.err = errors.Join(p.err, err)
		if own == deep && d == deep && isMutex(f.Type) {
			p.locks = append(p.locks, part{at + f.Offset, f.Type})
		}
		p.add(f.Type, at+f.Offset, max(d, own))
	}
	if !p.gap {
		p.keep(at+t.Size(), at+t.Size()) // the padding at its end
	}
}

func (p *planner) addElements(t reflect.Type, at uintptr, d depth) {
	notes := func() int { return len(p.words) + len(p.hooks) + len(p.locks) + len(p.kept) }
	for i := range uintptr(t.Len()) {
		before := notes()
		p.add(t.Elem(), at+i*t.Elem().Size(), d)
		if notes() == before && !p.gap {
			p.keep(at, at+t.Size()) // the rest are as plain as that one
			return
		}
	}
}

// keep adds some bytes, and the padding before them.
func (p *planner) keep(from, to uintptr) {
	if len(p.kept) == 0 || p.gap {
		p.kept, p.gap = append(p.kept, span{from: from}), false
	}
	p.kept[len(p.kept)-1].to = to
}

func (p *planner) addWord(t reflect.Type, at uintptr, d depth) {
	w := word{offset: at, tag: at}
	switch t.Kind() {
	case reflect.Interface:
		w.offset += wordSize
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.String, reflect.Func, reflect.Chan, reflect.UnsafePointer:
	default:
		return
	}
	switch kind := t.Kind(); {
	case d != deep:
	case kind == reflect.Interface:
		w.leads, w.holder = toDynamic, t
	case kind == reflect.Map:
		w.leads, w.target = toMap, makePlan(planKey{typ: t})
	case kind == reflect.Slice && t.Elem().Size() > 0:
		w.leads, w.tag, w.target = toElements, at+wordSize, makePlan(planKey{typ: t.Elem()})
	case kind == reflect.Pointer && worthFollowing(t.Elem()):
		w.leads, w.target = toValue, makePlan(planKey{typ: t.Elem()})
	}
	p.words = append(p.words, w)
}

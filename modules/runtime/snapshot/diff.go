package snapshot

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// Difference is a value that is not the same in two snapshots.
type Difference struct {
	// Field is the path to the value from the nearest enclosing struct that was reached
	// through a pointer, slice or map, such as "game.hero.Pos.X".
	Field string
	// A and B are its two values, as text.
	A, B string
}

// Diff returns the first differences between two saved states of the same roots,
// up to a limit, nearest to the roots first. It compares contents and not
// addresses. Of functions, channels and pointers that are not followed, it only
// compares whether they are nil.
func Diff(a, b *Snapshot, limit int) []Difference {
	d := differ{sides: [2]*Snapshot{a, b}, limit: limit, seen: map[[2]key]bool{}}
	if a.saved && b.saved && !identical(a, b) {
		for i := range min(len(a.roots), len(b.roots)) {
			d.enqueue(a.roots[i].key, b.roots[i].key, nil)
		}
	}
	for i := 0; i < len(d.queue) && len(d.found) < limit; i++ {
		d.compareRegions(d.queue[i])
	}
	return d.found
}

// identical reports whether a and b hold the same bytes of the same addresses, which
// is usual, and far quicker to tell than whether their contents are equal.
func identical(a, b *Snapshot) bool {
	var one [1]span
	for i := range a.regions {
		r := &a.regions[i]
		other := b.index.find(r.key, b.regions)
		if other == nil || other.digest != r.digest {
			return false
		}
		for done, most := 0, r.plan.batch(); done < r.count; done += most {
			offset := done * int(r.plan.size)
			for _, kept := range r.plan.spans(min(most, r.count-done), &one) {
				if !bytes.Equal(bytesAt(a.bytes.address(r.at+offset), kept), bytesAt(b.bytes.address(other.at+offset), kept)) {
					return false
				}
			}
		}
	}
	return len(a.regions) == len(b.regions)
}

type differ struct {
	sides [2]*Snapshot
	limit int
	seen  map[[2]key]bool
	queue []regionPair
	found []Difference
}

type regionPair struct {
	a, b *region
	path *path
}

// path is the way to a value. It is turned into text only for a difference.
type path struct {
	parent *path
	field  string
	index  any
}

func (p *path) String() string {
	switch {
	case p == nil:
		return ""
	case p.parent == nil:
		return p.field
	case p.index != nil:
		return fmt.Sprintf("%v[%v]", p.parent, p.index)
	}
	return p.parent.String() + "." + p.field
}

// from starts a path afresh at a struct that has a name, unless that says as
// little as the name of a point does.
func from(t reflect.Type, p *path) *path {
	if p == nil || t.Kind() == reflect.Struct && t.Name() != "" && t.PkgPath() != reflect.TypeFor[geom.Vec]().PkgPath() {
		return &path{field: typeName(t)}
	}
	return p
}

func (d *differ) report(p *path, a, b any) {
	difference := Difference{p.String(), fmt.Sprint(a), fmt.Sprint(b)}
	isSameField := func(old Difference) bool { return old.Field == difference.Field }
	if len(d.found) < d.limit && !slices.ContainsFunc(d.found, isSameField) {
		d.found = append(d.found, difference)
	}
}

func (d *differ) enqueue(a, b key, p *path) {
	ra, rb := d.sides[0].index.find(a, d.sides[0].regions), d.sides[1].index.find(b, d.sides[1].regions)
	if pair := [2]key{a, b}; ra != nil && rb != nil && a.plan == b.plan && !d.seen[pair] {
		d.seen[pair] = true
		d.queue = append(d.queue, regionPair{ra, rb, p})
	}
}

func (d *differ) compareRegions(pair regionPair) {
	if pair.a.count == isMap {
		d.compareMaps(pair)
		return
	}
	p := pair.a.plan
	for i := range pair.a.count {
		offset := i * int(p.size)
		a, b := d.sides[0].bytes.address(pair.a.at+offset), d.sides[1].bytes.address(pair.b.at+offset)
		if len(p.words) == 0 && bytes.Equal(p.bytes(a), p.bytes(b)) {
			continue
		}
		at := pair.path
		if pair.a.count > 1 {
			at = &path{parent: at, index: i}
		}
		d.compare(p.typ, a, b, deep, from(p.typ, at))
	}
}

func (d *differ) compareMaps(pair regionPair) {
	if pair.a.entries != pair.b.entries {
		d.report(pair.path, fmt.Sprint(pair.a.entries, " entries"), fmt.Sprint(pair.b.entries, " entries"))
		return
	}
	others := make(map[any]reflect.Value, pair.b.entries)
	for i := range pair.b.entries {
		key, value := d.sides[1].entry(pair.b, i)
		others[key.Interface()] = value
	}
	p := pair.a.plan
	byAddress := slices.ContainsFunc(p.key.words, func(w word) bool { return w.leads != nowhere })
	for i := range pair.a.entries {
		key, value := d.sides[0].entry(pair.a, i)
		at := &path{parent: pair.path, index: key.Interface()}
		if other, ok := others[key.Interface()]; ok {
			d.compare(p.value.typ, value.Addr().UnsafePointer(), other.Addr().UnsafePointer(), deep, at)
		} else if !byAddress && key.Equal(key) { //nolint:gocritic // a NaN is a key that nothing finds
			d.report(at, "present", "absent")
		}
	}
}

func (d *differ) compare(t reflect.Type, a, b unsafe.Pointer, how depth, p *path) {
	plan := planOf(t)
	if how = max(how, plan.depth); how == leftOut || t.Size() == 0 || t == reflect.TypeFor[Snapshot]() {
		return
	}
	leadsOn := func(w word) bool { return w.leads != nowhere && *(*unsafe.Pointer)(unsafe.Add(a, w.offset)) != nil }
	if whole := (span{0, t.Size()}); bytes.Equal(bytesAt(a, whole), bytesAt(b, whole)) && (how != deep || !slices.ContainsFunc(plan.words, leadsOn)) {
		return
	}
	switch t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			own, _ := depthOfField(t, f) // Save has refused a bad tag
			d.compare(f.Type, unsafe.Add(a, f.Offset), unsafe.Add(b, f.Offset), max(how, own), &path{parent: p, field: f.Name})
		}
	case reflect.Array:
		for i := range t.Len() {
			offset := uintptr(i) * t.Elem().Size()
			d.compare(t.Elem(), unsafe.Add(a, offset), unsafe.Add(b, offset), how, &path{parent: p, index: i})
		}
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		d.compareReferences(t, a, b, how, p)
	case reflect.String:
		if x, y := *(*string)(a), *(*string)(b); x != y {
			d.report(p, fmt.Sprintf("%q", x), fmt.Sprintf("%q", y))
		}
	default:
		if t == reflect.TypeFor[pool.Handle]() && (*pool.Handle)(a).Anonymous() == (*pool.Handle)(b).Anonymous() {
			return // a pool that is made again has another identity
		}
		if whole := (span{0, t.Size()}); !bytes.Equal(bytesAt(a, whole), bytesAt(b, whole)) {
			d.report(p, reflect.NewAt(t, a).Elem(), reflect.NewAt(t, b).Elem())
		}
	}
}

func (d *differ) compareReferences(t reflect.Type, a, b unsafe.Pointer, how depth, p *path) {
	x, y := reflect.NewAt(t, a).Elem(), reflect.NewAt(t, b).Elem()
	if was, is := outline(x), outline(y); was != is {
		d.report(p, was, is)
		return
	}
	if x.IsNil() || how != deep {
		return
	}
	switch t.Kind() {
	case reflect.Pointer:
		d.enqueue(key{x.UnsafePointer(), planOf(t.Elem()), 1}, key{y.UnsafePointer(), planOf(t.Elem()), 1}, p)
	case reflect.Slice:
		d.enqueue(key{x.UnsafePointer(), planOf(t.Elem()), x.Len()}, key{y.UnsafePointer(), planOf(t.Elem()), y.Len()}, p)
	case reflect.Map:
		d.enqueue(key{x.UnsafePointer(), planOf(t), isMap}, key{y.UnsafePointer(), planOf(t), isMap}, p)
	case reflect.Interface:
		content, inA := d.sides[0].dynamic.contentOf(t, a)
		_, inB := d.sides[1].dynamic.contentOf(t, b)
		d.compare(content.typ, inA, inB, deep, p)
	}
}

// shape is what can be told of a reference without following it.
type shape struct {
	set     bool
	length  int
	dynamic reflect.Type
}

func outline(v reflect.Value) shape {
	switch {
	case v.Kind() == reflect.Slice:
		return shape{set: true, length: v.Len() + 1}
	case v.Kind() == reflect.Interface && !v.IsNil():
		return shape{set: true, dynamic: v.Elem().Type()}
	}
	return shape{set: !v.IsNil()}
}

func (s shape) String() string {
	switch {
	case s.length > 0:
		return fmt.Sprint(s.length-1, " elements")
	case s.dynamic != nil:
		return "a " + typeName(s.dynamic)
	case s.set:
		return "not nil"
	}
	return "nil"
}

// typeName is t's name without the import paths in its type arguments.
func typeName(t reflect.Type) string {
	var name []byte
	start := 0 // of the identifier or path at hand
	for _, c := range []byte(t.String()) {
		if c == '/' {
			name = name[:start]
			continue
		}
		if name = append(name, c); bytes.IndexByte([]byte("[]*, "), c) >= 0 {
			start = len(name)
		}
	}
	return string(name)
}

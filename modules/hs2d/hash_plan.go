package hs2d

import (
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// hashPlan says how to hash a game's values of one type. It takes in numbers, text,
// arrays, slices and structs. Of a map it takes the length, and of a pointer, an
// interface or a function, whether it is nil. The nil plan takes in nothing.
type hashPlan struct {
	kind     reflect.Kind
	isHandle bool
	element  *hashPlan
	fields   []*hashPlan
}

// hashPlanOf returns the plan for t, which is part of the types in outer.
func hashPlanOf(t reflect.Type, outer ...reflect.Type) *hashPlan {
	if t.Size() == 0 || differsBetweenRuns(t) || slices.Contains(outer, t) {
		return nil
	}
	p := &hashPlan{kind: t.Kind(), isHandle: t == reflect.TypeFor[pool.Handle]()}
	switch outer = append(outer, t); p.kind {
	case reflect.Array, reflect.Slice:
		p.element = hashPlanOf(t.Elem(), outer...)
	case reflect.Struct:
		p.fields = make([]*hashPlan, t.NumField())
		for i := range p.fields {
			f := t.Field(i)
			if f.Tag.Get("snapshot") != "-" && f.Tag.Get("hash") != "-" {
				p.fields[i] = hashPlanOf(f.Type, outer...)
			} else if f.Name == "_" {
				return nil
			}
		}
	}
	return p
}

// differsBetweenRuns reports whether values of t depend on the time of day, the
// sound, the build variant or other goroutines.
func differsBetweenRuns(t reflect.Type) bool {
	name, ours := strings.CutPrefix(t.PkgPath(), reflect.TypeFor[runtime.Env]().PkgPath()+"/")
	return ours && slices.Contains([]string{"audio", "debug", "stats", "telemetry"}, name) ||
		t == reflect.TypeFor[time.Time]() || t.PkgPath() == "sync" || t.Kind() == reflect.Uintptr
}

// hash adds what a pointer points to.
func (p *hashPlan) hash(h *Hasher, pointer any) {
	if p != nil {
		p.add(h, reflect.ValueOf(pointer).Elem())
	}
}

func (p *hashPlan) add(h *Hasher, v reflect.Value) {
	switch {
	case p == nil:
	case p.isHandle:
		h.Handle(pool.Handle(v.Uint()))
	case v.CanInt():
		h.word(uint64(v.Int()))
	case v.CanUint():
		h.word(v.Uint())
	case v.CanFloat():
		h.Float(v.Float())
	case v.CanComplex():
		h.Float(real(v.Complex()), imag(v.Complex()))
	case p.kind == reflect.Bool:
		h.Bool(v.Bool())
	case p.kind == reflect.String:
		h.Text(v.String())
	case p.kind == reflect.Struct:
		for i, field := range p.fields {
			field.add(h, v.Field(i))
		}
	case p.kind == reflect.Array, p.kind == reflect.Slice, p.kind == reflect.Map:
		h.Int(v.Len())
		for i := 0; p.element != nil && i < v.Len(); i++ {
			p.element.add(h, v.Index(i))
		}
	default:
		h.Bool(v.IsNil())
	}
}

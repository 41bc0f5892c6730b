package text

import (
	"fmt"
	"reflect"
	"strings"
	"time"
	"unsafe"
)

// byFmt gives fmt copies of the values, so that the originals do not escape.
func byFmt(format string, values []any, markup bool) string {
	copies := make([]any, len(values))
	for i, boxed := range values {
		if boxed == nil {
			continue
		}
		value := reflect.ValueOf(boxed)
		if c := reflect.New(value.Type()).Elem(); copyValue(c, value, markup, 0) {
			copies[i] = c.Interface()
		} else {
			copies[i] = uncopied(value.Type().String())
		}
	}
	return fmt.Sprintf(strings.Clone(format), copies...)
}

// uncopied is the type of a value that cannot be copied.
type uncopied string

func (u uncopied) Format(w fmt.State, letter rune) {
	_, _ = fmt.Fprintf(w, "%%!%c(%s)", letter, string(u))
}

// maxDepth ends the copy of a value that holds itself.
const maxDepth = 100

// copyValue sets dst, which shares no memory with src afterwards. It reports
// false if src refers to something that has an identity.
func copyValue(dst, src reflect.Value, escape bool, depth int) bool {
	if depth > maxDepth || hasIdentity(src.Type()) {
		return false
	}
	switch kind := src.Kind(); {
	case src.CanInt():
		dst.SetInt(src.Int())
	case src.CanUint():
		dst.SetUint(src.Uint())
	case src.CanFloat():
		dst.SetFloat(src.Float())
	case src.CanComplex():
		dst.SetComplex(src.Complex())
	case kind == reflect.Bool:
		dst.SetBool(src.Bool())
	case kind == reflect.String:
		s := strings.Clone(src.String())
		if escape {
			s = Escape(s)
		}
		dst.SetString(s)
	case kind == reflect.Struct:
		for i := range src.NumField() {
			field := dst.Field(i) // which cannot be set as it is, if it is unexported
			if !copyValue(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem(), src.Field(i), escape, depth+1) {
				return false
			}
		}
	case kind != reflect.Array && src.IsNil():
	case kind == reflect.Array || kind == reflect.Slice:
		if kind == reflect.Slice {
			dst.Set(reflect.MakeSlice(dst.Type(), src.Len(), src.Len()))
		}
		for i := range src.Len() {
			if !copyValue(dst.Index(i), src.Index(i), escape, depth+1) {
				return false
			}
		}
		if escape && kind == reflect.Slice && dst.Type().Elem().Kind() == reflect.Uint8 {
			dst.SetBytes([]byte(Escape(string(dst.Bytes()))))
		}
	case kind == reflect.Interface:
		held := reflect.New(src.Elem().Type()).Elem()
		if !copyValue(held, src.Elem(), escape, depth+1) {
			return false
		}
		dst.Set(held)
	case src.Type() == reflect.TypeFor[*time.Location]() && src.UnsafePointer() == unsafe.Pointer(time.Local):
		dst.Set(reflect.ValueOf(time.Local))
	case kind == reflect.Pointer && (depth == 0 || src.Type().Implements(reflect.TypeFor[error]())):
		// Any other pointer may lead to the whole game, or be compared with another.
		dst.Set(reflect.New(src.Type().Elem()))
		return copyValue(dst.Elem(), src.Elem(), escape, depth+1)
	default:
		return false
	}
	return true
}

// hasIdentity reports whether a copy would not work: that of a lock might be held for
// ever, and Go finds a type's name by the type's address.
func hasIdentity(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && (t.PkgPath() == "sync" || t.PkgPath() == "sync/atomic" || t.PkgPath() == "reflect")
}

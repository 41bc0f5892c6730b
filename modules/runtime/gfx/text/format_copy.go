package text

import (
	"fmt"
	"reflect"
	"strings"
)

// byFmt gives fmt copies of the values, so that the originals do not escape.
func byFmt(format string, values []any, markup bool) string {
	copies := make([]any, len(values))
	for i, boxed := range values {
		if boxed == nil {
			continue
		}
		value := reflect.ValueOf(boxed)
		if c := reflect.New(value.Type()).Elem(); copyValue(c, value, markup) {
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

// copyValue sets dst, which shares no memory with src afterwards. It reports
// false if src refers to something that has an identity.
func copyValue(dst, src reflect.Value, escape bool) bool {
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
			if !copyValue(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem(), src.Field(i), escape) {
				return false
			}
		}
	case kind != reflect.Array && src.IsNil():
	case kind == reflect.Array || kind == reflect.Slice:
		if kind == reflect.Slice {
			dst.Set(reflect.MakeSlice(dst.Type(), src.Len(), src.Len()))
		}
		for i := range src.Len() {
			if !copyValue(dst.Index(i), src.Index(i), escape) {
				return false
			}
		}
		if escape && kind == reflect.Slice && dst.Type().Elem().Kind() == reflect.Uint8 {
			dst.SetBytes([]byte(Escape(string(dst.Bytes()))))
		}
	default:
		return false
	}
	return true
}

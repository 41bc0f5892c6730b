package text

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// appendValue writes one value, or reports false to leave it to fmt.
func appendValue(dst []byte, v verb, boxed any) ([]byte, bool) {
	value, start := reflect.ValueOf(boxed), len(dst)
	if v.letter == 'v' {
		v.plus = false // it asks for the names of fields
	}
	if _, own := boxed.(fmt.Formatter); own || v.sharp && !strings.ContainsRune("bxX", v.letter) {
		return dst, false
	}
	switch boxed.(type) {
	case error, fmt.Stringer:
		if strings.ContainsRune("vsqxX", v.letter) {
			if !value.CanInt() && !value.CanUint() && !value.CanFloat() {
				return dst, false
			}
			return v.appendString(dst, describe(boxed))
		}
	}
	switch kind := value.Kind(); {
	case value.CanInt() && value.Int() < 0:
		return v.appendInteger(dst, -uint64(value.Int()), true)
	case value.CanInt():
		return v.appendInteger(dst, uint64(value.Int()), false)
	case value.CanUint():
		return v.appendInteger(dst, value.Uint(), false)
	case kind == reflect.Float32:
		return v.appendFloat(dst, value.Float(), 32)
	case kind == reflect.Float64:
		return v.appendFloat(dst, value.Float(), 64)
	case kind == reflect.String:
		return v.appendString(dst, value.String())
	case kind == reflect.Bool:
		return v.pad(strconv.AppendBool(dst, value.Bool()), start, start), v.letter == 't' || v.letter == 'v'
	}
	if b, ok := boxed.([]byte); ok && v.letter != 'v' {
		return v.appendString(dst, view(b))
	}
	return dst, false
}

// describe calls the Error or String method of a number.
//
// The compiler assumes that a method may keep its receiver, and would move every
// value of every caller to the heap. A number's method gets a copy of it, so it
// is safe to hide the call by passing the interface through integers.
func describe(boxed any) string {
	var hidden any
	*(*[2]uintptr)(unsafe.Pointer(&hidden)) = *(*[2]uintptr)(unsafe.Pointer(&boxed))
	if err, ok := hidden.(error); ok {
		return err.Error()
	}
	return hidden.(fmt.Stringer).String()
}

func (v verb) appendString(dst []byte, s string) ([]byte, bool) {
	start, runes := len(dst), 0
	for i := range s {
		if runes++; v.precision >= 0 && runes > v.precision {
			s = s[:i]
			break
		}
	}
	switch {
	case v.letter == 's' || v.letter == 'v':
		dst = append(dst, s...)
	case v.letter == 'q' && !v.plus:
		dst = strconv.AppendQuote(dst, s)
	default:
		return dst, false
	}
	return v.pad(dst, start, start), true
}

func (v verb) appendSign(dst []byte, negative bool) []byte {
	switch {
	case negative:
		return append(dst, '-')
	case v.plus:
		return append(dst, '+')
	case v.space:
		return append(dst, ' ')
	}
	return dst
}

func (v verb) appendInteger(dst []byte, n uint64, negative bool) ([]byte, bool) {
	start, base := len(dst), 10
	switch v.letter {
	case 'd', 'v':
	case 'b':
		base = 2
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
	case 'c':
		return v.pad(utf8.AppendRune(dst, rune(n)), start, start), !negative && n <= utf8.MaxRune
	default:
		return dst, false
	}
	dst = v.appendSign(dst, negative)
	least := v.precision
	if least < 0 && v.zero {
		least = v.width - (len(dst) - start)
	}
	if v.sharp {
		dst = append(dst, '0', byte(v.letter))
	}
	digits := len(dst)
	dst = strconv.AppendUint(dst, n, base)
	for i := digits; v.letter == 'X' && i < len(dst); i++ {
		if dst[i] >= 'a' {
			dst[i] -= 'a' - 'A'
		}
	}
	v.zero = false
	return v.pad(insert(dst, digits, '0', least-(len(dst)-digits)), start, start), n != 0 || v.precision != 0
}

func (v verb) appendFloat(dst []byte, x float64, bits int) ([]byte, bool) {
	letter := byte(v.letter)
	switch v.letter {
	case 'v':
		letter = 'g'
	case 'g', 'G':
	case 'f', 'e', 'E':
		if v.precision < 0 {
			v.precision = 6
		}
	default:
		return dst, false
	}
	start := len(dst)
	switch {
	case math.IsNaN(x):
		dst, v.zero = append(v.appendSign(dst, false), "NaN"...), false
	case math.IsInf(x, 0):
		v.plus = v.plus || !v.space
		dst, v.zero = append(v.appendSign(dst, x < 0), "Inf"...), false
	default:
		dst = v.appendSign(dst, math.Signbit(x))
		return v.pad(strconv.AppendFloat(dst, math.Abs(x), letter, v.precision, bits), start, len(dst)), true
	}
	return v.pad(dst, start, start), true
}

// pad widens the value that dst has from start on. Zeros go in at digits.
func (v verb) pad(dst []byte, start, digits int) []byte {
	switch missing := v.width - utf8.RuneCount(dst[start:]); {
	case v.minus:
		return insert(dst, len(dst), ' ', missing)
	case v.zero:
		return insert(dst, digits, '0', missing)
	default:
		return insert(dst, start, ' ', missing)
	}
}

func insert(dst []byte, at int, fill byte, n int) []byte {
	if n <= 0 {
		return dst
	}
	dst = slices.Grow(dst, n)[:len(dst)+n]
	copy(dst[at+n:], dst[at:])
	for i := range n {
		dst[at+i] = fill
	}
	return dst
}

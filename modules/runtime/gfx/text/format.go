package text

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Drawf formats its values as package fmt does, and draws the result as [Font.Draw]
// does: "SCORE %07d", "%[2]s has %[1]d". With [Style.Markup], markup works in the format
// but not in the values.
//
// It does not allocate for numbers, booleans, strings and byte slices, with any flag,
// width, precision or index. It calls the String method of a numeric type. Rare verbs
// such as %U and %#v, structs, other slices and mistakes in the format are passed to
// fmt, and allocate.
//
// fmt is given copies, so that the caller's values need not move to the heap. That works
// for an error with all that it wraps, and for a pointer to plain data. A value that
// holds other pointers, or a map, channel, function or lock, is shown only by its type,
// so call its String method yourself.
func (f *Font) Drawf(screen gfx.Screen, pos geom.Vec, style Style, format string, values ...any) {
	f.mustExist()
	f.formatted = appendFormat(f.formatted[:0], format, values, style.Markup)
	f.DrawBytes(screen, f.formatted, pos, style)
}

// Appendf appends the text that [Font.Drawf] would draw without markup, at the same cost.
func Appendf(dst []byte, format string, values ...any) []byte {
	return appendFormat(dst, format, values, false)
}

// AppendMarkupf is like [Appendf], for text that will be drawn with [Style.Markup]. It
// escapes the values, so that only markup in the format has an effect.
func AppendMarkupf(dst []byte, format string, values ...any) []byte {
	return appendFormat(dst, format, values, true)
}

// appendFormat lets no value escape, so a caller boxes them on its stack.
func appendFormat(dst []byte, format string, values []any, markup bool) []byte {
	if text, ok := appendCommon(dst, format, values, markup); ok {
		return text
	}
	return append(dst, byFmt(format, values, markup)...)
}

// appendCommon reports false for anything that it would not write as fmt does.
func appendCommon(dst []byte, format string, values []any, markup bool) ([]byte, bool) {
	r := verbReader{rest: format}
	for {
		plain, rest, found := strings.Cut(r.rest, "%")
		if dst = append(dst, plain...); !found {
			return dst, r.indexed || r.next == len(values)
		}
		r.rest = rest
		v, ok := r.verb(values)
		if ok && v.letter == '%' {
			dst = append(dst, '%')
			continue
		}
		if !ok || r.next >= len(values) {
			return dst, false
		}
		start := len(dst)
		if dst, ok = appendValue(dst, v, values[r.next]); !ok {
			return dst, false
		}
		r.next++
		for i := len(dst) - 1; markup && i >= start; i-- {
			if dst[i] == '[' {
				dst = slices.Insert(dst, i, '[')
			}
		}
	}
}

// verb is what follows a percent sign.
type verb struct {
	letter                          rune
	width, precision                int // the precision is negative if there is none
	minus, plus, space, zero, sharp bool
}

// maxWidth is the greatest width or precision that is not left to fmt.
const maxWidth = 9999

// verbReader goes through a format.
type verbReader struct {
	rest    string
	next    int  // the index of the next value
	indexed bool // whether an index has been given
}

func (r *verbReader) take(c byte) bool {
	if r.rest == "" || r.rest[0] != c {
		return false
	}
	r.rest = r.rest[1:]
	return true
}

func (r *verbReader) number() (n int) {
	for ; r.rest != "" && '0' <= r.rest[0] && r.rest[0] <= '9'; r.rest = r.rest[1:] {
		n = min(10*n+int(r.rest[0]-'0'), maxWidth+1)
	}
	return n
}

// index reads [n] if that is next and names a value.
func (r *verbReader) index(values []any) {
	ahead := verbReader{rest: r.rest}
	if ahead.take('[') {
		if n := ahead.number(); ahead.take(']') && 1 <= n && n <= len(values) {
			r.rest, r.next, r.indexed = ahead.rest, n-1, true
		}
	}
}

// count reads a width or a precision: digits, or a star that takes a value.
func (r *verbReader) count(values []any) (n int, ok bool) {
	if before := len(r.rest); strings.HasPrefix(r.rest, "[") {
		if r.index(values); len(r.rest) == before || strings.IndexAny(r.rest, ".[") == 0 {
			return 0, false
		}
	} else {
		n = r.number()
	}
	if n == 0 && r.next < len(values) && r.take('*') {
		n, ok = values[r.next].(int)
		r.next++
		return n, ok && -maxWidth <= n && n <= maxWidth
	}
	return n, n <= maxWidth
}

func (r *verbReader) verb(values []any) (v verb, ok bool) {
	r.indexed = false
	for flags := true; flags; {
		switch {
		case r.take('-'):
			v.minus = true
		case r.take('+'):
			v.plus = true
		case r.take(' '):
			v.space = true
		case r.take('0'):
			v.zero = true
		case r.take('#'):
			v.sharp = true
		default:
			flags = false
		}
	}
	if v.width, ok = r.count(values); v.width < 0 {
		v.width, v.minus = -v.width, true
	}
	if v.precision = -1; ok && r.take('.') {
		v.precision, ok = r.count(values)
		ok = ok && v.precision >= 0
	}
	r.index(values)
	letter, size := utf8.DecodeRuneInString(r.rest)
	v.letter, v.zero, r.rest = letter, v.zero && !v.minus, r.rest[size:]
	return v, ok
}

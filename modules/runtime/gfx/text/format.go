package text

import (
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Drawf is [Font.Draw] for a text with values in it: "SCORE %07d". Unlike package
// fmt it makes no garbage, and it knows only these verbs:
//
//	%d  any integer
//	%f  any float, as [AppendFloat] writes it; %.1f gives one decimal
//	%s  any string
//	%%  a percent sign
//
// As there, a width pads on the left with spaces (%5d) or zeros (%05d), here up
// to [MaxDigits]. A verb without a value that suits it shows as "%!".
func (f *Font) Drawf(screen gfx.Screen, pos geom.Vec, style Style, format string, values ...any) {
	f.mustExist()
	f.formatted = appendFormat(f.formatted[:0], format, values)
	f.DrawBytes(screen, f.formatted, pos, style)
}

// verb is what follows a percent sign.
type verb struct {
	letter          rune
	width, decimals int
	zeros           bool
}

func appendFormat(dst []byte, format string, values []any) []byte {
	for {
		plain, rest, found := strings.Cut(format, "%")
		if dst = append(dst, plain...); !found {
			return dst
		}
		var v verb
		switch v, format = cutVerb(rest); {
		case v.letter == '%':
			dst = append(dst, '%')
		case len(values) == 0:
			dst = append(dst, "%!"...)
		default:
			dst = v.pad(v.appendValue(dst, reflect.ValueOf(values[0])), len(dst))
			values = values[1:]
		}
	}
}

func cutVerb(s string) (v verb, rest string) {
	v.zeros, v.decimals = strings.HasPrefix(s, "0"), 6
	v.width, s = cutCount(s)
	if after, precise := strings.CutPrefix(s, "."); precise {
		v.decimals, s = cutCount(after)
	}
	var size int
	v.letter, size = utf8.DecodeRuneInString(s)
	return v, s[size:]
}

func cutCount(s string) (n int, rest string) {
	for ; s != "" && '0' <= s[0] && s[0] <= '9'; s = s[1:] {
		n = min(10*n+int(s[0]-'0'), MaxDigits)
	}
	return n, s
}

// appendValue calls no method of the value, which would move it to the heap.
func (v verb) appendValue(dst []byte, value reflect.Value) []byte {
	switch {
	case v.letter == 'd' && value.CanInt():
		return strconv.AppendInt(dst, value.Int(), 10)
	case v.letter == 'd' && value.CanUint():
		return strconv.AppendUint(dst, value.Uint(), 10)
	case v.letter == 'f' && value.CanFloat():
		return AppendFloat(dst, value.Float(), v.decimals)
	case v.letter == 's' && value.Kind() == reflect.String:
		return append(dst, value.String()...)
	}
	return append(dst, "%!"...)
}

// pad widens the value that dst has from start on.
func (v verb) pad(dst []byte, start int) []byte {
	missing, fill := v.width-utf8.RuneCount(dst[start:]), byte(' ')
	if v.zeros {
		if fill = '0'; v.letter != 's' && dst[start] == '-' {
			start++
		}
	}
	for range missing {
		dst = append(dst, 0)
		copy(dst[start+1:], dst[start:])
		dst[start] = fill
	}
	return dst
}

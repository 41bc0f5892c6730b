package text

import (
	"bytes"
	"strconv"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// MaxDigits is the most digits that a number is padded to, and the most
// decimals it is given. Asking for more gives this many.
const MaxDigits = 32

// DrawInt draws n as [AppendInt] writes it.
func (f *Font) DrawInt(screen gfx.Screen, n, digits int, pos geom.Vec, style Style) {
	var buf [len("-") + MaxDigits]byte
	f.DrawBytes(screen, AppendInt(buf[:0], n, digits), pos, style)
}

// DrawFloat draws x as [AppendFloat] writes it.
func (f *Font) DrawFloat(screen gfx.Screen, x float64, decimals int, pos geom.Vec, style Style) {
	const wholeDigits = 309 // of the largest float64
	var buf [len("-.") + wholeDigits + MaxDigits]byte
	f.DrawBytes(screen, AppendFloat(buf[:0], x, decimals), pos, style)
}

// AppendInt appends n to dst, with zeros in front to make at least the given
// number of digits. A minus sign is not counted: -7 to three digits is "-007".
func AppendInt(dst []byte, n, digits int) []byte {
	var buf [len("-9223372036854775808")]byte
	number := strconv.AppendInt(buf[:0], int64(n), 10)
	if n < 0 {
		dst, number = append(dst, '-'), number[1:]
	}
	for i := len(number); i < min(digits, MaxDigits); i++ {
		dst = append(dst, '0')
	}
	return append(dst, number...)
}

// AppendFloat appends x to dst, rounded to the given number of decimals. What
// rounds to zero has no minus sign, so a reading near zero does not flicker.
func AppendFloat(dst []byte, x float64, decimals int) []byte {
	start := len(dst)
	dst = strconv.AppendFloat(dst, x, 'f', max(0, min(decimals, MaxDigits)), 64)
	if number := dst[start:]; number[0] == '-' && len(bytes.TrimLeft(number, "-0.")) == 0 {
		return append(dst[:start], number[1:]...)
	}
	return dst
}

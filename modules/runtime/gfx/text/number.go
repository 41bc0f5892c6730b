package text

import (
	"bytes"
	"strconv"
)

// maxDigits is the most digits that a number is padded to, and the most
// decimals it is given. Asking for more gives this many.
const maxDigits = 32

// AppendInt appends n to dst, padded with leading zeros to the given number of digits,
// which is 32 at most. A minus sign is not counted: -7 to three digits is "-007".
func AppendInt(dst []byte, n, digits int) []byte {
	var buf [len("-9223372036854775808")]byte
	number := strconv.AppendInt(buf[:0], int64(n), 10)
	if n < 0 {
		dst, number = append(dst, '-'), number[1:]
	}
	for i := len(number); i < min(digits, maxDigits); i++ {
		dst = append(dst, '0')
	}
	return append(dst, number...)
}

// AppendFloat appends x to dst, rounded to the given number of decimals, which is 32 at
// most. A value that rounds to zero has no minus sign, so a reading near zero does not
// flicker.
func AppendFloat(dst []byte, x float64, decimals int) []byte {
	start := len(dst)
	dst = strconv.AppendFloat(dst, x, 'f', max(0, min(decimals, maxDigits)), 64)
	if number := dst[start:]; number[0] == '-' && len(bytes.TrimLeft(number, "-0.")) == 0 {
		return append(dst[:start], number[1:]...)
	}
	return dst
}

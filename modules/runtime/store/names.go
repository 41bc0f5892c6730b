package store

import (
	"strconv"
	"strings"
)

// escape spells any name in characters that every file system keeps apart and
// allows: a to z, the digits, - and _. Any other byte is % and two hex digits.
func escape(name string) string {
	const hex = "0123456789abcdef"
	var text strings.Builder
	for _, c := range []byte(name) {
		if plain(rune(c)) {
			text.WriteByte(c)
		} else {
			text.Write([]byte{'%', hex[c>>4], hex[c&15]})
		}
	}
	return text.String()
}

func plain(r rune) bool { return r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '-' || r == '_' }

// unescape undoes escape, and reports false for text that escape cannot give.
func unescape(text string) (name string, ok bool) {
	var raw []byte
	for rest := text; rest != ""; rest = rest[1:] {
		c := rest[0]
		if c == '%' && len(rest) > 2 {
			value, _ := strconv.ParseUint(rest[1:3], 16, 8) // a wrong one fails the comparison below
			c, rest = byte(value), rest[2:]
		}
		raw = append(raw, c)
	}
	return string(raw), escape(string(raw)) == text
}

package text

// Appendf appends the text that [Font.Drawf] would draw. It allocates only to grow dst.
func Appendf(dst []byte, format string, values ...any) []byte {
	return appendFormat(dst, format, values)
}

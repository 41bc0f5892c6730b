package session

import (
	"image"
	"slices"
)

// Opaque returns a copy of a screen's premultiplied pixels as a window shows
// them: over black.
func Opaque(picture *image.RGBA) *image.RGBA {
	flat := *picture
	flat.Pix = slices.Clone(picture.Pix)
	for i := 3; i < len(flat.Pix); i += 4 {
		flat.Pix[i] = 0xff
	}
	return &flat
}
